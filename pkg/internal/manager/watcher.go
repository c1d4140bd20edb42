package manager

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/cluster"
)

const (
	restingPoll = 5 * time.Second
	hurriedPoll = 500 * time.Millisecond
	// hurryFor is how long after an event Ceph is likely to change.
	hurryFor = 15 * time.Second
	// A mon that has gone silent keeps its clients for half a minute. A new connection finds another at once.
	silentMon = 5 * time.Second
	// librados backs off from mons that refuse it, so while mons are starting a fresh try is quicker.
	hurriedDial = 2 * time.Second
)

// watcher holds one cluster's connection, polls it, and says when its view
// changes. Only its own goroutine ever waits for a connection.
type watcher struct {
	dial    ceph.Dialer
	changed func()
	calls   prometheus.Observer
	wake    chan struct{}

	mu         sync.Mutex
	target     *ceph.Target
	reading    cluster.Reading
	hurryUntil time.Time
	// monsStartingUntil is set when a mon starts while there is no connection.
	monsStartingUntil time.Time
	cancelDial        context.CancelFunc
}

func newWatcher(dial ceph.Dialer, changed func(), calls prometheus.Observer) *watcher {
	return &watcher{dial: dial, changed: changed, calls: calls, wake: make(chan struct{}, 1), cancelDial: func() {}}
}

// Aim implements cluster.Watcher.
func (w *watcher) Aim(target ceph.Target) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.target != nil && sameUser(*w.target, target) && slices.Equal(w.target.Mons, target.Mons) {
		return
	}
	w.target = &target
	w.cancelDial()
	w.signal()
}

// A live connection follows the monmap by itself, so new mons alone need no new one.
func sameUser(a, b ceph.Target) bool {
	return a.FSID == b.FSID && a.User == b.User && a.Key == b.Key && a.Timeout == b.Timeout
}

// Reading implements cluster.Watcher.
func (w *watcher) Reading() cluster.Reading {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.reading
}

func (w *watcher) hurry() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if time.Now().After(w.hurryUntil) {
		w.signal()
	}
	w.hurryUntil = time.Now().Add(hurryFor)
}

// redial tries afresh, if there is no connection, because a mon has started.
func (w *watcher) redial() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.reading.View == nil {
		w.monsStartingUntil = time.Now().Add(hurryFor)
		w.cancelDial()
		w.signal()
	}
}

func (w *watcher) signal() {
	select {
	case w.wake <- struct{}{}:
	default:
	}
}

func (w *watcher) run(ctx context.Context) {
	defer func() { w.publish(cluster.Reading{Err: ceph.ErrClosed}) }()
	var connectedAs ceph.Target
	for {
		w.mu.Lock()
		target, last := w.target, w.reading
		w.mu.Unlock()
		if target != nil && (last.Client == nil || !sameUser(connectedAs, *target) || !w.poll(ctx, last)) {
			connectedAs = w.connect(ctx, connectedAs)
		}
		select {
		case <-ctx.Done():
			return
		case <-w.wake:
		case <-time.After(w.pause()):
		}
	}
}

func (w *watcher) pause() time.Duration {
	w.mu.Lock()
	defer w.mu.Unlock()
	if time.Now().Before(w.hurryUntil) {
		return max(hurriedPoll, w.reading.Pause())
	}
	return restingPoll
}

func (w *watcher) poll(ctx context.Context, last cluster.Reading) bool {
	ctx, cancel := context.WithTimeout(ctx, silentMon)
	defer cancel()
	view, err := last.Client.Observe(ctx, last.View)
	if err == nil {
		w.publish(cluster.Reading{Client: last.Client, View: view})
	}
	return err == nil
}

// connect replaces the connection, and returns the target that the one in place was made for.
func (w *watcher) connect(ctx context.Context, before ceph.Target) ceph.Target {
	w.mu.Lock()
	target, limit := *w.target, w.target.CallTimeout()
	if time.Now().Before(w.monsStartingUntil) {
		limit = hurriedDial
	}
	attempt, cancel := context.WithCancel(ctx)
	defer cancel()
	w.cancelDial = cancel
	w.mu.Unlock()

	reading := w.open(attempt, target, limit)
	if reading.Err != nil && attempt.Err() != nil {
		return before
	}
	w.publish(reading)
	return target
}

func (w *watcher) open(ctx context.Context, target ceph.Target, limit time.Duration) cluster.Reading {
	dialing, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	conn, err := w.dial(dialing, target)
	if err != nil {
		return cluster.Reading{Err: err}
	}
	client := ceph.NewClient(conn)
	client.Timed = func(took time.Duration) { w.calls.Observe(took.Seconds()) }
	view, err := client.Observe(ctx, nil)
	if err != nil {
		client.Close()
		return cluster.Reading{Err: err}
	}
	return cluster.Reading{Client: client, View: view}
}

func (w *watcher) publish(next cluster.Reading) {
	w.mu.Lock()
	last := w.reading
	w.reading = next
	w.mu.Unlock()
	if last.Client != nil && last.Client != next.Client {
		last.Client.Close()
	}
	if last.Pending() || next.View.Differs(last.View) {
		w.hurry()
		w.changed()
	}
}
