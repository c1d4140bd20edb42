package storage

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/cache"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/apis/validation"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/settings"
)

// No event announces a change made in Ceph by hand, or the removal of what holds up a deletion.
const (
	recheckSettled = 10 * time.Minute
	recheckBlocked = 30 * time.Second
	recheckWaiting = 10 * time.Second
	recheckBusy    = 200 * time.Millisecond
)

const (
	// firstMoments is about how long a healthy cluster takes to connect. Nothing at all is said of the wait.
	firstMoments    = 2 * time.Second
	connectGrace    = time.Minute
	recheckStarting = 3 * time.Second
)

// Env is what the manager lends to the loops.
type Env struct {
	Kube     *kube.Client
	Scope    Scope
	Settings func() settings.Settings
	// WithCluster calls work with the namespace's CephCluster, or with nil if none may be worked on.
	WithCluster func(namespace string, work func(*pass.Cluster))
	// RookRuns reports whether Rook's operator manages the namespace's cluster.
	RookRuns  func(ctx context.Context, client *kube.Client, namespace string) (bool, error)
	Transport http.RoundTripper
	Dial      ceph.Dialer

	gateways Gateways
}

// Scope is the namespaces that the operator watches, or "" alone for all.
type Scope []string

// Within returns the namespace if it is watched, and "" if it is another operator's.
func (s Scope) Within(namespace string) string {
	if slices.Contains(s, "") || slices.Contains(s, namespace) {
		return namespace
	}
	return ""
}

// Loop reconciles the resources of one kind.
type Loop[T kube.Object] struct {
	kube.Watched
	kind     Kind[T]
	env      *Env
	resource *kube.Resource[T]
	started  time.Time
	// unserved has the last Event of each resource that is nobody's, so that it is given once.
	unserved pass.Table[types.UID, string]
}

// newLoop fills in the kind's defaults.
func newLoop[T kube.Object](env *Env, kind Kind[T]) *Loop[T] {
	kind.Finalizer = cmp.Or(kind.Finalizer, strings.ToLower(kind.Kind)+".ceph.rook.io")
	kind.FailurePhase = cmp.Or(kind.FailurePhase, cephv1.PhaseFailure)
	kind.BlockedCondition = cmp.Or(kind.BlockedCondition, cephv1.ConditionDeletionIsBlocked)
	if kind.ClusterOf == nil {
		kind.ClusterOf = func(_ context.Context, _ *Env, obj T) (string, error) { return obj.GetNamespace(), nil }
	}
	resource := kind.In(env.Kube)
	l := &Loop[T]{Watched: resource, kind: kind, env: env, resource: resource, started: time.Now()}
	if kind.Unserved != nil {
		l.OnChange(func(before, after metav1.Object) {
			if after == nil {
				l.unserved.Delete(before.GetUID())
			}
		})
	}
	return l
}

// Sync makes one pass over a resource, and says when to make the next. Zero means never.
func (l *Loop[T]) Sync(ctx context.Context, key cache.ObjectName) (time.Duration, error) {
	obj, found, err := l.resource.Get(ctx, key.Namespace, key.Name)
	if !found || kube.Paused(obj) {
		return 0, err
	}
	namespace, err := l.kind.ClusterOf(ctx, l.env, obj)
	if err != nil {
		return 0, err
	} else if namespace == "" {
		return 0, l.announceUnserved(ctx, obj)
	}
	var again time.Duration
	l.env.WithCluster(namespace, func(c *pass.Cluster) {
		if c == nil {
			var rooks bool
			if rooks, err = l.env.RookRuns(ctx, l.env.Kube, namespace); rooks || err != nil {
				again = recheckBlocked
				return
			}
		}
		if obj.GetDeletionTimestamp() == nil {
			again, err = l.apply(ctx, c, namespace, obj)
		} else if slices.Contains(obj.GetFinalizers(), l.kind.Finalizer) {
			again, err = l.remove(ctx, c, namespace, key)
		}
	})
	return again, err
}

func (l *Loop[T]) apply(ctx context.Context, c *pass.Cluster, namespace string, obj T) (time.Duration, error) {
	// The takeover is not over, and what worked under Rook goes on working.
	if c == nil && isRooksReady(l.kind.Status(obj)) {
		return recheckBlocked, nil
	}
	findings := l.kind.Validate(obj)
	if refused := findings.Errors(); len(refused) > 0 {
		return 0, l.writeStatus(ctx, obj, obj, pass.Blocked(ReasonInvalidSpec, "%s", refused))
	}
	if l.kind.Needs != nil {
		if report, err := l.kind.Needs(ctx, l.env.Kube, obj); err != nil {
			return 0, err
		} else if !report.IsDone() {
			return recheckBlocked, l.writeStatus(ctx, obj, obj, report)
		}
	}
	p, report := l.connect(c, namespace)
	if p == nil {
		// What works is not called in question by trouble that the cluster's own status explains.
		if l.IsSettled(obj) {
			return recheckBlocked, nil
		}
		return l.awaitCluster(ctx, obj, report)
	}
	protected, err := l.protect(ctx, obj)
	if err != nil {
		return l.run(ctx, c, obj, findings, func(T) (pass.Report, error) { return pass.Report{}, err })
	}
	obj = protected
	return l.run(ctx, c, obj, findings, func(next T) (pass.Report, error) {
		report, err := l.kind.Sync(ctx, p, next)
		if l.kind.Lasting != nil && err == nil {
			report = followLasting(l.kind.Status(next), next.GetAnnotations(), l.kind.Lasting(next), report)
		}
		for _, finding := range findings {
			report = report.Warn(ReasonSpecWarning, "%s", finding)
		}
		return report, err
	})
}

// awaitCluster gives a new process time to connect, before it replaces what the last one had to say.
func (l *Loop[T]) awaitCluster(ctx context.Context, obj T, report pass.Report) (time.Duration, error) {
	if time.Since(l.started) < firstMoments {
		return recheckBusy, nil
	}
	if time.Since(l.started) < connectGrace && l.kind.Status(obj).ObservedGeneration == obj.GetGeneration() {
		return recheckStarting, nil
	}
	return recheckWaiting, l.writeStatus(ctx, obj, obj, report)
}

func (l *Loop[T]) protect(ctx context.Context, obj T) (T, error) {
	if slices.Contains(obj.GetFinalizers(), l.kind.Finalizer) {
		return obj, nil
	}
	labels := obj.GetLabels()
	if l.kind.Labels != nil {
		ours, err := l.kind.Labels(ctx, l.env.Kube, obj)
		if err != nil {
			return obj, err
		}
		labels = kube.Merged(labels, ours)
	}
	return l.resource.Patch(ctx, obj, func(next T) {
		next.SetLabels(labels)
		next.SetFinalizers(append(next.GetFinalizers(), l.kind.Finalizer))
	})
}

func (l *Loop[T]) remove(ctx context.Context, c *pass.Cluster, namespace string, key cache.ObjectName) (time.Duration, error) {
	// A preserve field or a finalizer may have changed a moment ago.
	obj, found, err := l.resource.Live(ctx, key.Namespace, key.Name)
	if !found || obj.GetDeletionTimestamp() == nil || !slices.Contains(obj.GetFinalizers(), l.kind.Finalizer) {
		return 0, err
	}
	p, report := l.connect(c, namespace)
	gone, err := clusterIsGone(ctx, l.env.Kube, namespace, p != nil)
	switch {
	case err != nil:
		return 0, err
	case gone:
		return 0, l.release(ctx, obj)
	case p == nil:
		report.Message += l.wayOut()
		return l.awaitCluster(ctx, obj, report)
	}
	return l.run(ctx, c, obj, nil, func(next T) (pass.Report, error) {
		report, err := l.kind.Delete(ctx, p, next)
		if err == nil && report.IsDone() {
			err = l.release(ctx, obj)
		}
		return report.RetryIn(recheckWaiting), err
	})
}

func (l *Loop[T]) wayOut() string {
	return "; to leave everything in Ceph as it is, remove the finalizer " + l.kind.Finalizer
}

func (l *Loop[T]) release(ctx context.Context, obj T) error {
	if l.kind.Release != nil {
		if err := l.kind.Release(ctx, l.env.Kube, obj); err != nil {
			return err
		}
	}
	return l.resource.RemoveFinalizer(ctx, obj, l.kind.Finalizer)
}

// run gives the step a copy of obj, and writes what it reports.
func (l *Loop[T]) run(ctx context.Context, c *pass.Cluster, obj T, findings validation.Findings,
	step func(next T) (pass.Report, error)) (time.Duration, error) {
	next := obj.DeepCopyObject().(T)
	report, err := step(next)
	unsafe, isUnsafe := guard.Refused(err)
	switch {
	case kube.IsStale(err) || ctx.Err() != nil:
		return 0, err
	case errors.Is(err, ErrBusy) || errors.Is(err, guard.ErrDeletingPools):
		return recheckBusy, nil
	case isUnsafe:
		report, err = pass.Worst(explain(unsafe, err), report), nil
	case isRefusal(err):
		if report, err = refusal(err), nil; obj.GetDeletionTimestamp() != nil {
			report.Message += l.wayOut()
		}
	case err != nil && l.IsSettled(obj):
		report = pass.Done("%s", lastDone(l.kind.Status(obj))).
			Warn(pass.ReasonCallFailed, "the last check failed, and is being retried: %v", err)
	case err != nil:
		report = pass.Waiting(pass.ReasonCallFailed, "%v; this is being retried", err)
	case report.IsDone() && obj.GetDeletionTimestamp() != nil:
		return 0, nil
	}
	recheck := map[pass.State]time.Duration{
		pass.StateDone: recheckSettled, pass.StateWaiting: recheckWaiting, pass.StateBlocked: recheckBlocked,
	}
	report, usable := report.RetryIn(recheck[report.State]), pass.Done("")
	if obj.GetDeletionTimestamp() == nil {
		var unknown error
		// Without a verdict, status stays as it is rather than say Ready.
		if usable, unknown = l.judge(ctx, c, next); unknown != nil && report.IsDone() {
			return 0, errors.Join(err, unknown)
		}
		usable = pass.Worst(usable, pass.Promises(findings))
	} else if report.State == pass.StateBlocked && report.Reason != ReasonCephRefused && l.kind.NeedsCluster() {
		report.Message += HowToUndelete(obj)
	}
	return report.Retry, errors.Join(err, l.writeVerdict(ctx, obj, next, report, usable))
}

// HowToUndelete ends the message of a deletion that is held up.
func HowToUndelete(obj metav1.Object) string {
	return ". To keep the resource instead, run: corvid recover undelete -n " + obj.GetNamespace()
}

var reasonsOfHolds = map[guard.Hold]pass.Reason{
	guard.HeldByData: ReasonHasDependents, guard.HeldByUser: ReasonHasDependents,
	guard.HeldUnread: ReasonPoolInactive, guard.HeldWithoutMDS: ReasonDaemonFailing,
}

func explain(unsafe *guard.Refusal, err error) pass.Report {
	if held, is := errors.AsType[*guard.Held](err); is {
		return pass.Blocked(reasonsOfHolds[held.By], "%s", held.Objection)
	}
	return unsafe.Report()
}

func isRefusal(err error) bool {
	return ceph.IsInvalid(err) || ceph.IsDenied(err) || ceph.IsNotFound(err)
}

func refusal(err error) pass.Report {
	if ceph.IsDenied(err) {
		return pass.Blocked(ReasonCephRefused, "%v; allow this in Ceph or in the caps of the operator's user, or do it there by hand", err)
	}
	return pass.Blocked(ReasonCephRefused, "%v; correct the spec, or give Ceph what it lacks", err)
}

// Which picks the resources that an event concerns.
type Which int

// Each of these includes those before it, and the resources whose pools have changed.
const (
	// Waiting are those that wait for something.
	Waiting Which = iota
	// Unsettled are also those that are new, blocked or being deleted.
	Unsettled
	// All are all.
	All
)

// Select returns the keys of resources that use the cluster in a namespace, or any cluster for "".
func (l *Loop[T]) Select(ctx context.Context, namespace string, which Which) ([]cache.ObjectName, error) {
	objects, err := kube.ListIn(ctx, l.resource.List, l.env.Scope)
	var keys []cache.ObjectName
	for _, obj := range objects {
		settled := l.IsSettled(obj)
		picked := which == All || !settled && (which == Unsettled || l.kind.Status(obj).Phase == cephv1.PhaseProgressing)
		if !picked && (!settled || l.kind.Pools == nil) {
			continue
		}
		cluster, err := l.kind.ClusterOf(ctx, l.env, obj)
		if (err != nil || cluster == namespace || namespace == "") && (picked || l.isOutdated(ctx, cluster, obj)) {
			keys = append(keys, cache.MetaObjectToName(obj))
		}
	}
	return keys, err
}
