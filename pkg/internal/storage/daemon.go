package storage

import (
	"cmp"
	"context"
	"sync"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// RecheckDaemons is how soon a resource with daemons is looked at again, since no event announces a rotated key.
const RecheckDaemons = time.Minute

// KeyringSecret returns the name of the Secret with the key of a Deployment's daemon.
func KeyringSecret(deployment string) string { return deployment + "-keyring" }

// Letters tell a resource's daemons apart by their index: a to z, then aa to zz.
func Letters(index int) string {
	letters := string(rune('a' + index%26))
	if index >= 26 {
		letters = string(rune('a'+index/26-1)) + letters
	}
	return letters
}

// NoteDaemonKey fills in the status of a daemon's key, which the CephCluster rotates with its own.
func NoteDaemonKey(ctx context.Context, c *pass.Cluster, status *cephv1.CephxStatus, entity string) error {
	user, err := c.Ceph.AuthGet(ctx, entity)
	if err != nil {
		return err
	}
	if rotated := c.Object.Status.Cephx.Mgr; rotated.KeyGeneration > status.KeyGeneration {
		*status = cephv1.CephxStatus{KeyGeneration: rotated.KeyGeneration}
	}
	NoteKey(c, status, user.Key)
	return nil
}

// NoteKey fills in the status of a key that exists.
func NoteKey(c *pass.Cluster, status *cephv1.CephxStatus, key string) {
	if keyType, err := ceph.KeyTypeOf(key); err == nil {
		status.KeyType = string(keyType)
	}
	status.KeyGeneration = max(status.KeyGeneration, 1)
	if mons := c.View.Versions.Of("mon"); status.KeyCephVersion == "" && len(mons) > 0 {
		status.KeyCephVersion = mons[0].String()
	}
}

// PodSettings are the fields that an MDS and a gateway both take from their own resource.
type PodSettings struct {
	Placement           cephv1.Placement
	Annotations, Labels map[string]string
	Resources           corev1.ResourceRequirements
	PriorityClass       string
	Startup             cephv1.ProbeSpec
}

// NewDaemon describes a daemon of a storage resource. As in Rook, the CephCluster's placement, labels and
// annotations do not reach it.
func NewDaemon(c *pass.Cluster, kind daemon.Kind, id, plural, owner string, s PodSettings) daemon.Daemon {
	d := daemon.New(c, kind, id)
	d.Labels["app.kubernetes.io/component"], d.Labels[daemon.LabelPartOf] = plural+".ceph.rook.io", owner
	in := &d.Inputs
	in.Placement, in.Annotations, in.Labels = daemon.MergePlacement(cephv1.Placement{}, s.Placement), s.Annotations, s.Labels
	in.Resources, in.PriorityClass, in.Startup = s.Resources, s.PriorityClass, s.Startup
	return d
}

// WhyNotUp reports on a daemon that is not serving yet.
func WhyNotUp(ctx context.Context, c *pass.Cluster, deployment *appsv1.Deployment) (pass.Report, error) {
	why, err := daemon.WhyNotRunning(ctx, c, deployment)
	if why != "" {
		return pass.Blocked(ReasonDaemonFailing, "Deployment %s: %s", deployment.Name, why), err
	}
	return pass.Waiting(ReasonDaemonStarting, "Deployment %s is starting", deployment.Name), err
}

// EnsureBudget keeps minAvailable of the matching pods through a drain, if the cluster manages budgets.
// One that is not ready serves nobody, and may always go.
func EnsureBudget(ctx context.Context, c *pass.Cluster, name string, match map[string]string, minAvailable int) error {
	alone, err := daemon.OnOneNode(ctx, c, daemon.OSD)
	if err != nil {
		return err
	}
	if c.Spec.DisruptionManagement.WantsPodBudgets() && minAvailable > 0 && !alone {
		_, err := c.Kube.Budgets.Apply(ctx, &policyv1.PodDisruptionBudget{
			ObjectMeta: c.Meta(name),
			Spec: policyv1.PodDisruptionBudgetSpec{
				Selector: &metav1.LabelSelector{MatchLabels: match}, MinAvailable: new(intstr.FromInt(minAvailable)),
				UnhealthyPodEvictionPolicy: new(policyv1.AlwaysAllow),
			},
		})
		return err
	}
	return c.Kube.Budgets.DeleteNamed(ctx, c.Namespace, name)
}

// InParallel runs steps side by side, so that the mons can commit their changes in one round.
func InParallel[T any](items []T, step func(T) (pass.Report, error)) (pass.Report, error) {
	reports, errs := make([]pass.Report, len(items)), make([]error, len(items))
	var running sync.WaitGroup
	for i, item := range items {
		running.Go(func() { reports[i], errs[i] = step(item) })
	}
	running.Wait()
	return pass.Worst(pass.Done(""), reports...), cmp.Or(errs...)
}
