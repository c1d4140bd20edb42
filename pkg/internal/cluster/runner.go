package cluster

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sirupsen/logrus"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/addon/csidriver"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/settings"
)

const (
	// busyRetry is the wait for another queue to finish with the cluster.
	busyRetry       = 100 * time.Millisecond
	defaultMonCheck = 5 * time.Second
)

// ErrNotRunning means that the namespace has no CephCluster on which work may be done: there is
// none, or it is not accepted yet, is paused, still belongs to Rook or is being torn down.
var ErrNotRunning = errors.New("no CephCluster is running in the namespace")

// Reading is the watcher's latest word.
type Reading struct {
	Client *ceph.Client
	View   *ceph.View
	Err    error
}

// Pending reports whether the first attempt to connect is still under way.
func (r Reading) Pending() bool { return r.View == nil && r.Err == nil }

// Watcher holds a cluster's connection to Ceph. Neither method blocks.
type Watcher interface {
	Aim(ceph.Target)
	Reading() Reading
}

// Runner is one process's hold on one CephCluster.
type Runner struct {
	Orchestrators
	Kube     *kube.Client
	Operator pass.Operator
	Settings func() settings.Settings
	Watcher  Watcher
	// AddonFailures are those of what serves all clusters, by add-on. It may be nil.
	AddonFailures *pass.Failures
	// Accepted is called in each pass, once other queues may work on the cluster.
	Accepted func()
	// Reported is called when status may need writing.
	Reported func()

	memory        pass.Memory
	reports       stepReports
	lastRun       pass.Table[Lane, laneRun]
	validated     validated
	accepted      lastAccepted
	sharedDataDir sharedDataDir
	// statusWritten is the status queue's.
	statusWritten time.Time
	// owner is the last answer to whose the namespace's fsid is. A namespace that comes later can never win against
	// the record, so the answer is sought once. Only the cluster queue writes it.
	owner atomic.Pointer[guard.Owner]

	mu sync.Mutex
	// current is what other queues start from, and nil while they must keep off.
	current *pass.Cluster
	users   int
}

func (r *Runner) newPass(object *cephv1.CephCluster) *pass.Cluster {
	c := &pass.Cluster{
		Namespace: object.Namespace, Object: object, Spec: &object.Spec,
		Kube: r.Kube, Settings: r.Settings(), Operator: r.Operator, Memory: &r.memory,
		Log: logrus.WithField("cluster", object.Namespace),
	}
	r.readCeph(c)
	return c
}

func (r *Runner) readCeph(c *pass.Cluster) {
	reading := r.Watcher.Reading()
	c.Ceph, c.View, c.CephError = reading.Client, reading.View, reading.Err
}

// publish sets what other queues start from, and returns how many are at work.
func (r *Runner) publish(c *pass.Cluster) int {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.current = c
	return r.users
}

// Suspend keeps further work off the cluster until its next pass.
func (r *Runner) Suspend() { r.publish(nil) }

// With calls work with the cluster as last accepted, and Ceph as last seen. Teardown waits until it returns.
func (r *Runner) With(work func(*pass.Cluster) error) error {
	r.mu.Lock()
	if r.current == nil {
		r.mu.Unlock()
		return ErrNotRunning
	}
	c := *r.current
	r.users++
	r.mu.Unlock()
	defer func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.users--
	}()
	r.readCeph(&c)
	return work(&c)
}

// Run takes one lane's steps, and returns when they want to run again.
func (r *Runner) Run(ctx context.Context, lane Lane) (retry time.Duration, err error) {
	if left := r.pauseLeft(lane); left > 0 {
		return left, ErrTooSoon
	}
	under := r.circumstances()
	defer func() {
		r.lastRun.Set(lane, laneRun{time.Now(), under, err == nil && (retry == 0 || retry >= routinePause)})
	}()
	if lane == LaneMons {
		// The holder may have read the world before the event that brought us here, so come back.
		if !r.memory.MonScheduling.TryLock() {
			return busyRetry, nil
		}
		defer r.memory.MonScheduling.Unlock()
	}
	err = r.With(func(c *pass.Cluster) error {
		var failures []error
		for _, s := range r.lanes()[lane] {
			if !s.appliesTo(c.Spec) {
				continue
			}
			if waits, err := r.awaitsOwner(ctx, c); err != nil || waits {
				retry = busyRetry
				return errors.Join(append(failures, err)...)
			}
			report, err := s.run(ctx, c)
			if errors.Is(err, csidriver.ErrNothingYet) {
				continue
			}
			failures = append(failures, r.report(c, s.condition, report, err))
			retry = pass.Sooner(retry, report.Retry)
		}
		return errors.Join(failures...)
	})
	if errors.Is(err, ErrNotRunning) {
		return 0, nil
	}
	return retry, err
}

// CheckMons is the mon-health queue's pass.
func (r *Runner) CheckMons(ctx context.Context) (time.Duration, error) {
	settled := false
	if r.memory.MonScheduling.TryLock() {
		// With fails only while nothing runs, which Run finds too.
		_ = r.With(func(c *pass.Cluster) error { settled = r.Mons.StillSettled(c); return nil })
		r.memory.MonScheduling.Unlock()
	}
	if settled {
		return 0, nil
	}
	return r.Run(ctx, LaneMons)
}

// MonCheckInterval is how often the mon-health queue looks at the cluster.
func (r *Runner) MonCheckInterval() time.Duration {
	interval := defaultMonCheck
	// With fails only while nothing runs, and then the default will do.
	_ = r.With(func(c *pass.Cluster) error {
		interval = checkInterval(c.Settings.MonCheckInterval, c.Spec.HealthCheck.DaemonHealth.Mon, interval)
		return nil
	})
	return interval
}

func checkInterval(setting *time.Duration, check cephv1.CheckSpec, fallback time.Duration) time.Duration {
	if setting != nil {
		return *setting
	}
	if interval := check.Interval.Or(fallback); interval > 0 {
		return max(interval, time.Second)
	}
	return fallback
}
