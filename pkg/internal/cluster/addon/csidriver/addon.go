// Package csidriver runs ceph-csi. One set of drivers serves every cluster, and package csi feeds it.
package csidriver

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/settings"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// cacheWait is the pause until informers that have just started are asked again.
const cacheWait = 100 * time.Millisecond

// ErrNothingYet means that this process has not looked at the drivers, so that what status says of them should stay.
var ErrNothingYet = errors.New("the CSI drivers have not been looked at yet")

// Addon is one process's hold on the drivers. One goroutine at a time may call Sync.
type Addon struct {
	Kube     *kube.Client
	Operator pass.Operator
	// Scope lists the watched namespaces, or "" for all.
	Scope []string
	// Running reports whether corvid manages the cluster of a namespace, and Rook no longer does.
	Running func(namespace string) bool
	// Watch starts the informers that only a driver needs, and reports whether they have synced.
	Watch func() bool
	// Changed is called when Check or Namespaces has something new to say.
	Changed func()

	outcome atomic.Pointer[outcome]

	// What follows only spares the API server.
	awake     bool
	survey    memo[survey]
	snapshots memo[snapshotSupport]
	memories  map[string]*driverMemory
}

// outcome is what the last pass found.
type outcome struct {
	report pass.Report
	// warnings are by the cluster's namespace.
	warnings   map[string][]pass.Warning
	namespaces []string
	err        error
}

// Check is a cluster's step. It reports what the last Sync found.
func (a *Addon) Check(namespace string) (pass.Report, error) {
	last := a.outcome.Load()
	if last == nil {
		return pass.Report{}, ErrNothingYet
	}
	return pass.Worst(last.report, pass.Report{Warnings: last.warnings[namespace]}), last.err
}

// Namespaces lists those whose ConfigMaps corvid's drivers mount.
func (a *Addon) Namespaces() []string {
	if last := a.outcome.Load(); last != nil {
		return last.namespaces
	}
	return nil
}

// Sync runs the drivers that are needed and that nobody else runs, and returns when it wants another pass.
func (a *Addon) Sync(ctx context.Context, s settings.Settings) (time.Duration, error) {
	w, err := a.observe(ctx, s)
	if err != nil {
		return 0, err
	}
	if a.awake = a.awake || len(w.drivers) > 0 || !s.CSI.Disabled && len(w.storage)+len(w.classes) > 0; a.awake {
		if !a.Watch() {
			return cacheWait, nil
		}
		if err := w.observeVolumes(ctx); err != nil {
			return 0, err
		}
	}
	if len(w.clusters) > 0 && len(w.running) == 0 {
		// The drivers may still be Rook's. No event says that a paused cluster runs again.
		return time.Minute, nil
	}
	report, err := w.syncDrivers(ctx)
	retry := pass.Sooner(report.Retry, w.retry)
	if !kube.IsStale(err) && ctx.Err() == nil {
		report.Retry = 0
		a.publish(&outcome{report: report, warnings: w.unserved(), namespaces: w.namespaces(), err: err})
	}
	return retry, err
}

func (a *Addon) publish(next *outcome) {
	last := a.outcome.Swap(next)
	if last == nil || last.report.Reason != next.report.Reason || last.report.Message != next.report.Message ||
		!slices.Equal(last.report.Warnings, next.report.Warnings) || !maps.EqualFunc(last.warnings, next.warnings, slices.Equal) ||
		!slices.Equal(last.namespaces, next.namespaces) || (last.err == nil) != (next.err == nil) {
		a.Changed()
	}
}

// syncDrivers goes on after a failure, since each driver stands alone.
func (w *world) syncDrivers(ctx context.Context) (pass.Report, error) {
	report := w.choosePrefix()
	names := slices.Collect(maps.Keys(w.records))
	for _, t := range driverTypes {
		if name := kube.CephDriverName(w.prefix, t.name); w.needs(name) {
			names = append(names, name)
		}
	}
	var states []string
	var errs []error
	for _, name := range sliceutil.Union(names) {
		one, err := w.driver(name).sync(ctx)
		if one.IsDone() && one.Message != "" {
			states = append(states, one.Message)
		}
		report, errs = pass.Worst(report, one), append(errs, err)
	}
	maps.DeleteFunc(w.memories, func(name string, _ *driverMemory) bool { return !slices.Contains(names, name) })
	if w.awake {
		errs = append(errs, w.dropProbes(ctx))
	}
	if len(states) == 0 {
		states = []string{"corvid runs no CSI driver"}
	}
	return pass.Worst(pass.Done("%s", strings.Join(states, "; ")), report), errors.Join(errs...)
}

// memo keeps the answer to a question that no informer can answer.
type memo[T any] struct {
	value T
	key   string
	due   time.Time
}

// get asks again once key has changed or the answer is as old as lifetime, and has the pass come back by then.
func (m *memo[T]) get(w *world, key string, lifetime time.Duration, ask func() (T, error)) (T, error) {
	if key != m.key || !time.Now().Before(m.due) {
		value, err := ask()
		if err != nil {
			m.forget()
			return value, err
		}
		*m = memo[T]{value: value, key: key, due: time.Now().Add(lifetime)}
	}
	w.retry = pass.Sooner(w.retry, time.Until(m.due))
	return m.value, nil
}

func (m *memo[T]) forget() { m.due = time.Time{} }
