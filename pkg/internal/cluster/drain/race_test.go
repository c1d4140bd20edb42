package drain_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

// Three admins drain a host each, whenever they like and between any two calls of the operator's.
// It has stale caches, failing calls and kills, and restarts OSDs itself. With two hosts away, PGs go offline.
func TestRivalDrainsAndRestartsNeverTakeTwoHosts(t *testing.T) {
	for seed := range uint64(3) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			sim.Run(t, func(w *sim.World) {
				c := start(w)
				var mu sync.Mutex
				random, evictions := rand.New(rand.NewPCG(seed, 1)), 0
				anyHost := func() string { return fmt.Sprint("n", 1+random.IntN(3)) }
				tryToEvict := func() {
					if pods := c.osdsOn(anyHost()); len(pods) > 0 && pods[0].Status.Phase == corev1.PodRunning && w.Evict(pods[0]) {
						evictions++
					}
				}
				w.Operator.SetFaults(sim.Faults{Seed: seed, Lag: 4 * time.Second, FailRate: 0.03, Fail: func(call sim.Call) error {
					mu.Lock()
					defer mu.Unlock()
					if call.Write && call.Resource != "events" && !strings.HasSuffix(call.Resource, "status") && random.IntN(2) == 0 ||
						random.IntN(40) == 0 {
						tryToEvict()
					}
					return nil
				}})
				for round := range 300 {
					mu.Lock()
					action, host, cordon, writes := random.IntN(20), anyHost(), random.IntN(4) == 0, 1+random.IntN(3)
					if action < 3 {
						tryToEvict()
					}
					mu.Unlock()
					switch {
					case round%100 == 0:
						c.Edit(func(spec *cephv1.ClusterSpec) {
							spec.PriorityClassNames = map[string]string{"osd": fmt.Sprint("class-", round)}
						})
					case action == 3:
						w.Operator.KillAfter(writes)
					case action > 14:
						c.cordon(host, cordon)
					}
					w.Sleep(time.Second)
				}
				w.Operator.SetFaults(sim.Faults{})
				for _, host := range []string{"n1", "n2", "n3"} {
					c.cordon(host, false)
				}
				c.WaitReady()
				c.wantNormal()
				if evictions < 2 {
					w.T.Errorf("only %d evictions were granted, which shows nothing", evictions)
				}
			})
		})
	}
}
