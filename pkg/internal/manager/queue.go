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

// queue is a typed, rate-limited workqueue with its workers. The workqueue is made for its first key: it has buffers
// and timers, and most kinds are never used.
type queue[K comparable] struct {
	keys    func() workqueue.TypedRateLimitingInterface[K]
	used    chan struct{}
	name    string
	metrics *metrics
	// sync returns when the key wants another pass, or 0 if an event will bring it.
	sync func(context.Context, K) (time.Duration, error)
}

// addQueue makes a queue whose workers start once the caches have synced.
func addQueue[K comparable](m *Manager, name string, workers int, syncKey func(context.Context, K) (time.Duration, error)) *queue[K] {
	q := &queue[K]{used: make(chan struct{}), name: name, metrics: m.metrics, sync: syncKey}
	q.keys = sync.OnceValue(func() workqueue.TypedRateLimitingInterface[K] {
		keys := workqueue.NewTypedRateLimitingQueue(workqueue.NewTypedItemExponentialFailureRateLimiter[K](firstBackoff, lastBackoff))
		context.AfterFunc(m.ctx, keys.ShutDown)
		close(q.used)
		return keys
	})
	m.metrics.watchDepth(name, q.depth)
	m.starters = append(m.starters, func(running *sync.WaitGroup) {
		running.Go(func() {
			select {
			case <-q.used:
				q.dispatch(m.ctx, workers, running)
			case <-m.ctx.Done():
			}
		})
	})
	return q
}

func (q *queue[K]) depth() int {
	select {
	case <-q.used:
		return q.keys().Len()
	default:
		return 0
	}
}

func (q *queue[K]) Add(key K) { q.keys().Add(key) }

func (q *queue[K]) AddAfter(key K, delay time.Duration) { q.keys().AddAfter(key, delay) }

// soon enqueues a key for an event.
func (q *queue[K]) soon(key K) { q.AddAfter(key, gatherEvents) }

// dispatch starts a worker for each key, up to a limit, so that an idle queue holds no worker's stack.
func (q *queue[K]) dispatch(ctx context.Context, workers int, running *sync.WaitGroup) {
	for busy := make(chan struct{}, workers); ; {
		busy <- struct{}{}
		key, shutDown := q.keys().Get()
		if shutDown || ctx.Err() != nil {
			return
		}
		running.Go(func() {
			defer func() { <-busy }()
			q.work(ctx, key)
		})
	}
}

func (q *queue[K]) work(ctx context.Context, key K) {
	defer q.keys().Done(key)
	began := time.Now()
	again, err := q.guarded(ctx, key)
	if errors.Is(err, cluster.ErrTooSoon) { // which must leave the key's back-off as it is
		q.AddAfter(key, again)
		return
	}
	q.metrics.passes.WithLabelValues(q.name).Observe(time.Since(began).Seconds())
	if err != nil && !kube.IsStale(err) {
		q.metrics.failures.WithLabelValues(q.name).Inc()
	}
	if again > 0 {
		q.AddAfter(key, again)
	}
	if err == nil {
		q.keys().Forget(key)
		return
	}
	level := logrus.WarnLevel
	if kube.IsStale(err) || ctx.Err() != nil {
		level = logrus.DebugLevel
	}
	logrus.WithFields(logrus.Fields{"queue": q.name, "key": key}).WithError(err).Log(level, "A pass failed, and will be retried")
	q.keys().AddRateLimited(key)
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
