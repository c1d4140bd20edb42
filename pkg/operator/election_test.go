package operator

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes/fake"
	"k8s.io/client-go/tools/leaderelection"
	"k8s.io/client-go/tools/leaderelection/resourcelock"
)

// stallingLock hangs, once it is cut, as a connection to a lost API server does.
type stallingLock struct {
	resourcelock.Interface
	cut atomic.Bool
}

func (l *stallingLock) reach(ctx context.Context) error {
	if !l.cut.Load() {
		return nil
	}
	<-ctx.Done()
	return errors.New("timed out")
}

func (l *stallingLock) Get(ctx context.Context) (*resourcelock.LeaderElectionRecord, []byte, error) {
	if err := l.reach(ctx); err != nil {
		return nil, nil, err
	}
	return l.Interface.Get(ctx)
}

func (l *stallingLock) Update(ctx context.Context, record resourcelock.LeaderElectionRecord) error {
	if err := l.reach(ctx); err != nil {
		return err
	}
	return l.Interface.Update(ctx, record)
}

func TestOnlyOneOperatorWorksThroughAHandover(t *testing.T) {
	for name, within := range map[string]time.Duration{"shutdown": leaseDuration / 2, "cut off": 2 * leaseDuration} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				client := fake.NewSimpleClientset()
				var working, terms atomic.Int32
				var running sync.WaitGroup
				start := func(identity string) (*stallingLock, context.CancelFunc) {
					lock := &stallingLock{Interface: &resourcelock.LeaseLock{
						LeaseMeta: metav1.ObjectMeta{Namespace: "ns", Name: leaseName}, Client: client.CoordinationV1(),
						LockConfig: resourcelock.ResourceLockConfig{Identity: identity},
					}}
					ctx, stop := context.WithCancel(t.Context())
					running.Go(func() {
						e := election{lock: lock, watchdog: leaderelection.NewLeaderHealthzAdaptor(leaseDuration)}
						err := e.lead(ctx, func(ctx context.Context) {
							if terms.Add(1); working.Add(1) > 1 {
								t.Error("two operators work at once")
							}
							<-ctx.Done()
							time.Sleep(time.Second)
							working.Add(-1)
						})
						if err != nil {
							t.Error(err)
						}
					})
					time.Sleep(time.Minute)
					return lock, stop
				}
				lock, stopFirst := start("first")
				_, stopSecond := start("second")
				if name == "shutdown" {
					stopFirst()
				} else {
					lock.cut.Store(true)
				}
				time.Sleep(within)
				if terms.Load() != 2 || working.Load() != 1 {
					t.Errorf("%d terms, %d at work", terms.Load(), working.Load())
				}
				stopFirst()
				stopSecond()
				running.Wait()
			})
		})
	}
}
