package manager

import (
	"context"
	"errors"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sirupsen/logrus"

	"github.com/corvid-operator/corvid/pkg/internal/cluster"
)

func TestAPanicOrAnErrorIsRetriedWithCappedBackoff(t *testing.T) {
	// The simulation's hook would end the test binary at this test's panic.
	logger := logrus.StandardLogger()
	defer logger.ReplaceHooks(logger.ReplaceHooks(logrus.LevelHooks{}))
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		m := &Manager{ctx: ctx}
		m.metrics = newMetrics(m)
		const failures = 15
		var passes []time.Time
		paused := false // a large cluster's lane is, before each retry
		q := addQueue(m, "test", 1, func(ctx context.Context, _ string) (time.Duration, error) {
			if _, bounded := ctx.Deadline(); !bounded {
				t.Error("a pass has no deadline")
			}
			if paused = !paused; paused {
				return time.Millisecond, cluster.ErrTooSoon
			}
			switch passes = append(passes, time.Now()); {
			case len(passes) == 1:
				panic("boom")
			case len(passes) <= failures:
				return 0, errors.New("unavailable")
			}
			return 0, nil
		})
		var running sync.WaitGroup
		m.starters[0](&running)
		q.Add("key")
		time.Sleep(time.Hour)
		cancel()
		running.Wait()

		var gaps []time.Duration
		for i := 1; i < len(passes); i++ {
			gaps = append(gaps, passes[i].Sub(passes[i-1]))
		}
		if len(gaps) != failures || !slices.IsSorted(gaps) || gaps[failures-1] != lastBackoff+time.Millisecond {
			t.Errorf("retried after %v", gaps)
		}
	})
}
