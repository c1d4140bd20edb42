// Package storage is the loop that pools, filesystems, object stores, users, clients and bucket claims share:
// the finalizer, the wait for the cluster, and status. Each subpackage adds one kind's own logic.
package storage

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/cache"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// Reasons that any storage kind may give.
const (
	// ReasonInvalidSpec means that validation refused the spec.
	ReasonInvalidSpec pass.Reason = "InvalidSpec"
	// ReasonSpecWarning means that a field is doubtful or has no effect.
	ReasonSpecWarning pass.Reason = "SpecWarning"
	// ReasonWaitingForCluster means that the CephCluster is missing, paused or not fit for use.
	ReasonWaitingForCluster pass.Reason = "WaitingForCluster"
	// ReasonCephRefused means that Ceph rejected a command.
	ReasonCephRefused pass.Reason = "CephRefused"
	// ReasonCannotChange means that the spec asks for what Ceph cannot do in place.
	ReasonCannotChange pass.Reason = "CannotChangeInPlace"
	// ReasonNameTaken means that something of the wanted name belongs to somebody else.
	ReasonNameTaken pass.Reason = "NameTaken"
	// ReasonVanished means that Ceph has lost what the resource stood for, and corvid will not put an empty one in its place.
	ReasonVanished pass.Reason = "MissingInCeph"
	// ReasonHasDependents means that something holds up the deletion.
	ReasonHasDependents pass.Reason = "ObjectHasDependents"
	// ReasonDaemonStarting means that an MDS or a gateway is on its way.
	ReasonDaemonStarting pass.Reason = "DaemonStarting"
	// ReasonDaemonFailing means that the pod of an MDS or a gateway cannot run.
	ReasonDaemonFailing pass.Reason = "DaemonFailing"
	// ReasonRecording means that status is being written ahead of a change that depends on it.
	ReasonRecording pass.Reason = "RecordingIntent"
	// ReasonPoolInactive means that a pool's PGs do not serve reads and writes.
	ReasonPoolInactive pass.Reason = "PoolInactive"
	// ReasonRemoving means that the resource's daemons are being stopped.
	ReasonRemoving pass.Reason = "Removing"
)

// ErrBusy means that the pass over another resource is changing something that both share. It asks for a retry.
var ErrBusy = errors.New("another resource is being changed")

// Pass is one pass over one resource. Its cluster is connected.
type Pass struct {
	*pass.Cluster
	Scope    Scope
	Gateways *Gateways
	// Transport, if set, carries the calls to gateways in place of the network.
	Transport http.RoundTripper
	// Dial reaches other clusters.
	Dial ceph.Dialer
}

// Step brings one resource nearer to what is wanted. It may fill in the status fields that are the kind's own.
type Step[T kube.Object] func(ctx context.Context, p *Pass, obj T) (pass.Report, error)

// Kind is what the loop needs to know about one kind of resource.
type Kind[T kube.Object] struct {
	*kinds.Resource[T]
	// Queue names the kind in metrics and logs, and is its plural if empty.
	Queue string
	// Workers is how many resources are reconciled at once; a few if 0.
	Workers int
	// Daemons is nil for a kind that has none.
	Daemons *Daemons

	// Finalizer is <lower-case name>.ceph.rook.io if empty.
	Finalizer string
	// FailurePhase is Failure if empty.
	FailurePhase cephv1.Phase
	// BlockedCondition is the condition that names what holds up a deletion; DeletionIsBlocked if empty.
	BlockedCondition cephv1.ConditionType

	// Labels, if set, returns labels that go on the resource with its finalizer.
	Labels func(ctx context.Context, client *kube.Client, obj T) (map[string]string, error)

	// ClusterOf returns the namespace of the resource's CephCluster, or "" for a resource that is not corvid's.
	// If it is nil, that is the resource's own namespace.
	ClusterOf func(ctx context.Context, env *Env, obj T) (string, error)

	// Unserved, if set, says why a resource for which ClusterOf gave "" is nobody's. That becomes an Event, since its status
	// may be another controller's to write.
	Unserved func(ctx context.Context, client *kube.Client, obj T) (pass.Report, error)

	// Needs, if set, is asked before the cluster is, for a kind that has its cluster from a resource which may be missing.
	Needs func(ctx context.Context, client *kube.Client, obj T) (pass.Report, error)

	// Pools, if set, names the pools without which clients cannot use the resource. It is not Ready while one of them takes
	// no writes. It must read only caches.
	Pools func(ctx context.Context, client *kube.Client, obj T) ([]string, error)
	// Usage, for a kind that has pools of its own, returns its field of status and the pools that hold clients' data.
	Usage func(obj T) (shown *cephv1.Usage, dataPools []string)

	// Lasting, if set, lists the fields whose effect no edit takes back. Any other edit must end as if the resource had
	// been made so, or be reported by Sync.
	Lasting func(obj T) Lasting

	Sync Step[T]
	// Delete is done once Ceph holds nothing more that must go. It is also called for a spec that is invalid.
	Delete Step[T]
	// Release, if set, removes the Kubernetes objects that garbage collection will not. It follows Delete, or
	// stands alone when the cluster is gone.
	Release func(ctx context.Context, client *kube.Client, obj T) error
}

// Daemons says how a kind's daemons reach the restart gate, and what wakes their resource.
type Daemons struct {
	// List returns those that the cluster's resources should have now. It changes nothing.
	List func(context.Context, *pass.Cluster) ([]daemon.Daemon, error)
	// OwnerLabel holds the resource's name on its Deployments and Services.
	OwnerLabel string
	// Epoch, if set, returns that of a Ceph map whose every change concerns all the resources.
	Epoch func(*ceph.View) int
}

// SetInfo stores one entry of status.info.
func SetInfo(status *cephv1.ResourceStatus, key, value string) {
	status.Info = kube.Merged(status.Info, map[string]string{key: value})
}

// conditionApplied is there while the spec has been carried out, and the resource is not Ready all the same.
const conditionApplied cephv1.ConditionType = "Applied"

// IsSettled reports whether the spec as it stands has been carried out in full. A pool may still keep the resource from being Ready.
func IsSettled(status *cephv1.ResourceStatus, generation int64) bool {
	return status.ObservedGeneration == generation &&
		(status.Phase == cephv1.PhaseReady || cephv1.FindCondition(status.Conditions, conditionApplied) != nil)
}

// Precedes reports whether a has the better right to a name that both want, by being older.
func Precedes(a, b metav1.Object) bool {
	return cmp.Or(
		a.GetCreationTimestamp().Compare(b.GetCreationTimestamp().Time),
		cmp.Compare(a.GetNamespace(), b.GetNamespace()),
		cmp.Compare(a.GetName(), b.GetName()),
	) < 0
}

// Forced reports whether the resource has guard.ForceAnnotation.
func Forced(obj metav1.Object) bool { return obj.GetAnnotations()[guard.ForceAnnotation] == "true" }

// AdoptAnnotation lets a resource take a user that somebody else made.
const AdoptAnnotation = "corvid/adopt"

// AsksToAdopt reports whether the resource has AdoptAnnotation.
func AsksToAdopt(obj metav1.Object) bool { return obj.GetAnnotations()[AdoptAnnotation] == "true" }

// The mons commit about once a second, all that is then pending. So clients are made many at a time, though fewer
// than a connection has room for.
const (
	fewWorkers = 8
	// ManyWorkers is for kinds that come by the hundred.
	ManyWorkers = 24
)

// Reconciler is a Kind with its type hidden.
type Reconciler struct {
	*kinds.Info
	Queue   string
	Workers int
	Daemons *Daemons
	// HasPools is set for a kind whose status follows Ceph's pools.
	HasPools bool
	NewLoop  func(*Env) AnyLoop
}

// AnyLoop is the Loop of any kind.
type AnyLoop interface {
	kube.Watched
	Sync(context.Context, cache.ObjectName) (time.Duration, error)
	Select(ctx context.Context, namespace string, which Which) ([]cache.ObjectName, error)
	OnChange(handler func(before, after metav1.Object))
}

// Reconciler hides the kind's type.
func (k Kind[T]) Reconciler() Reconciler {
	return Reconciler{
		Info: k.Info, Queue: cmp.Or(k.Queue, k.Plural), Workers: cmp.Or(k.Workers, fewWorkers), Daemons: k.Daemons,
		HasPools: k.Pools != nil, NewLoop: func(env *Env) AnyLoop { return newLoop(env, k) },
	}
}

// OnChange is that of the kind's Resource. The missing object is a plain nil.
func (l *Loop[T]) OnChange(handler func(before, after metav1.Object)) {
	orNil := func(obj T) metav1.Object {
		if obj == *new(T) {
			return nil
		}
		return obj
	}
	l.resource.OnChange(func(before, after T) { handler(orNil(before), orNil(after)) })
}
