package kube_test

import (
	"sync/atomic"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

func TestAKindIsCachedFromItsFirstObject(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		w.Operator.Stop()
		var calls, events atomic.Int32
		claims := kube.NewClient(w.NewClientsets(sim.Hooks{After: func(sim.Call) error { calls.Add(1); return nil }})).Claims
		claims.OnChange(func(_, _ *corev1.PersistentVolumeClaim) { events.Add(1) })
		claims.WatchOnceUsed(w.Ctx, "")
		expect := func(count int) {
			t.Helper()
			w.Sleep(time.Minute)
			calls.Store(0)
			_, found, err := claims.Get(w.Ctx, ns, "first")
			if listed := sim.Must(claims.List(w.Ctx, ns, nil)); err != nil || found != (count > 0) || len(listed) != count {
				t.Errorf("found %t and listed %d, want %d: %v", found, len(listed), count, err)
			}
			if calls.Load() > 0 || int(events.Load()) != count {
				t.Errorf("with %d objects there were %d calls and %d events", count, calls.Load(), events.Load())
			}
		}
		expect(0)
		for i, name := range []string{"first", "second"} {
			sim.Must(w.Kube.Claims.Create(w.Ctx, &corev1.PersistentVolumeClaim{ObjectMeta: named(name)}))
			expect(i + 1)
		}
	})
}
