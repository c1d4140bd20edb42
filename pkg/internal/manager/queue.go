package manager

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"sync"
	"time"

	"github.com/sirupsen/logrus"
	"k8s.io/client-go/util/workqueue"

	"github.com/corvid-operator/corvid/pkg/internal/cluster"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

const (
	firstBackoff = 50 * time.Millisecond
	lastBackoff  = 30 * time.Second
	// gatherEvents lets a burst of events cause one pass.
	gatherEvents = 50 * time.Millisecond
	// passTimeout bounds a pass, and with it every call that the pass makes.
	passTimeout = 2 * time.Minute
)

// queue is a typed, rate-limited workqueue with its workers.
type queue[K comparable] struct {
	workqueue.TypedRateLimitingInterface[K]
	name    string
	metrics *metrics
	// sync returns when the key wants another pass, or 0 if an event will bring it.
	sync func(context.Context, K) (time.Duration, error)
}

// addQueue makes a queue whose workers start once the caches have synced.
func addQueue[K comparable](m *Manager, name string, workers int, syncKey func(context.Context, K) (time.Duration, error)) *queue[K] {
	q := &queue[K]{
		TypedRateLimitingInterface: workqueue.NewTypedRateLimitingQueue(
			workqueue.NewTypedItemExponentialFailureRateLimiter[K](firstBackoff, lastBackoff)),
		name: name, metrics: m.metrics, sync: syncKey,
	}
	m.metrics.watchDepth(name, q.Len)
	context.AfterFunc(m.ctx, q.ShutDown)
	m.starters = append(m.starters, func(running *sync.WaitGroup) {
		for range workers {
			running.Go(func() {
				for q.next(m.ctx) {
				}
			})
		}
	})
	return q
}

// soon enqueues a key for an event.
func (q *queue[K]) soon(key K) { q.AddAfter(key, gatherEvents) }

func (q *queue[K]) next(ctx context.Context) bool {
	key, shutDown := q.Get()
	if shutDown {
		return false
	}
	defer q.Done(key)
	if ctx.Err() != nil {
		return false
	}
	began := time.Now()
	again, err := q.guarded(ctx, key)
	if errors.Is(err, cluster.ErrTooSoon) { // which must leave the key's back-off as it is
		q.AddAfter(key, again)
		return true
	}
	q.metrics.passes.WithLabelValues(q.name).Observe(time.Since(began).Seconds())
	if err != nil && !kube.IsStale(err) {
		q.metrics.failures.WithLabelValues(q.name).Inc()
	}
	if again > 0 {
		q.AddAfter(key, again)
	}
	if err == nil {
		q.Forget(key)
		return true
	}
	level := logrus.WarnLevel
	if kube.IsStale(err) || ctx.Err() != nil {
		level = logrus.DebugLevel
	}
	logrus.WithFields(logrus.Fields{"queue": q.name, "key": key}).WithError(err).Log(level, "A pass failed, and will be retried")
	q.AddRateLimited(key)
	return true
}

func (q *queue[K]) guarded(ctx context.Context, key K) (again time.Duration, err error) {
	ctx, cancel := context.WithTimeout(ctx, passTimeout)
	defer cancel()
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
			logrus.WithFields(logrus.Fields{"queue": q.name, "key": key}).Errorf("A pass panicked: %v\n%s", cause, debug.Stack())
		}
	}()
	return q.sync(ctx, key)
}
