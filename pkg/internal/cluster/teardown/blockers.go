package teardown

import (
	"context"
	"errors"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kinds/csivolume"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// Check is done once nothing depends on a deleted cluster. It reads live, and changes nothing.
func Check(ctx context.Context, c *pass.Cluster) (pass.Report, error) {
	plan, err := planRecord.LoadLive(ctx, c.Kube, c.Namespace)
	if err != nil {
		return pass.Report{}, err
	}
	if plan.Value.Cluster == c.Object.UID {
		return pass.Done("The cluster is being erased"), nil // a half-erased cluster is never started again
	}
	dependents, err := dependentsOf(ctx, c)
	if err != nil {
		return pass.Report{}, err
	}
	var volumes []string
	if !c.Object.Spec.CleanupPolicy.AllowUninstallWithVolumes {
		if volumes, err = volumesOf(ctx, c); err != nil {
			return pass.Report{}, err
		}
	}
	if len(dependents)+len(volumes) == 0 {
		return pass.Done("Nothing depends on the cluster"), nil
	}
	namespace, err := getNamespace(ctx, c)
	if err != nil {
		return pass.Report{}, err
	}
	report := pass.Blocked(ReasonHasDependents, "%s", explain(c, namespace.DeletionTimestamp != nil, dependents, volumes)).RetryIn(recheck)
	return withBlockedCondition(c, report, corev1.ConditionTrue, report.Reason, report.Message), nil
}

// explain says what each way on destroys.
func explain(c *pass.Cluster, namespaceGoing bool, dependents, volumes []string) string {
	var steps []string
	if len(dependents) > 0 {
		steps = append(steps, "delete "+pass.Some(dependents)+", which DESTROYS the data and the keys that each has in Ceph "+
			"(to leave those there, label it "+kube.LabelPaused+" and remove its finalizer first)")
	}
	if len(volumes) > 0 {
		steps = append(steps, "delete the PersistentVolumes "+pass.Some(volumes)+
			", which DESTROYS their data unless they are set to Retain "+
			"(or set cleanupPolicy.allowUninstallWithVolumes, which deletes none)")
	}
	state := "The cluster is still in use, and keeps running. To undo it, run corvid recover undelete"
	outcome := "The daemons then stop, and nothing more is destroyed"
	switch erasing := c.Object.Spec.CleanupPolicy.DestroysData(); {
	case c.Spec.External.Enable:
		outcome = "Nothing more is then done to the external cluster"
	case erasing && namespaceGoing:
		outcome = "The volumes of mons and OSDs are then DELETED, as cleanupPolicy.confirmation asks"
	case erasing:
		outcome = "All other data is then ERASED, as cleanupPolicy.confirmation asks"
	}
	if namespaceGoing {
		state = "The namespace is being deleted, and the cluster is still in use. To undo it, remove any cleanupPolicy.confirmation, " +
			"set cleanupPolicy.allowUninstallWithVolumes, and run corvid recover namespace when the namespace has gone"
	}
	return fmt.Sprintf("%s. To finish the deletion, %s. %s", state, strings.Join(steps, ", and "), outcome)
}

func withBlockedCondition(c *pass.Cluster, report pass.Report, status corev1.ConditionStatus,
	reason pass.Reason, message string) pass.Report {
	condition := cephv1.Condition{
		Type: cephv1.ConditionDeletionIsBlocked, Status: status, Reason: string(reason), Message: message,
		ObservedGeneration: c.Object.Generation,
	}
	report.Status = func(status *cephv1.ClusterStatus) { pass.SetCondition(&status.Conditions, condition) }
	return report
}

func dependentsOf(ctx context.Context, c *pass.Cluster) ([]string, error) {
	var dependents []string
	for _, kind := range kinds.Storage() {
		objects, err := kind.In(c.Kube).ListLive(ctx, c.Namespace, nil)
		if err != nil {
			return nil, err
		}
		for _, object := range objects {
			dependents = append(dependents, kind.Kind+" "+object.GetName())
		}
	}
	return dependents, nil
}

func volumesOf(ctx context.Context, c *pass.Cluster) ([]string, error) {
	volumes, volumesErr := c.Kube.Volumes.ListLive(ctx, "", nil)
	places, placesErr := csivolume.Places(ctx, c.Kube, c.Namespace)
	var names []string
	for _, volume := range volumes {
		if csivolume.IsOf(volume, c.Namespace, places) || isFlexVolumeOf(volume, c.Namespace) {
			names = append(names, volume.Name)
		}
	}
	return names, errors.Join(volumesErr, placesErr)
}

func isFlexVolumeOf(volume *corev1.PersistentVolume, namespace string) bool {
	flex := volume.Spec.FlexVolume
	return flex != nil && strings.Contains(flex.Driver, "rook.io/") &&
		(flex.Options["clusterNamespace"] == namespace || flex.Options["clusterName"] == namespace)
}

func getNamespace(ctx context.Context, c *pass.Cluster) (*corev1.Namespace, error) {
	namespace, err := c.Kube.Core.CoreV1().Namespaces().Get(ctx, c.Namespace, metav1.GetOptions{})
	if err != nil {
		return nil, fmt.Errorf("get namespace %s: %w", c.Namespace, err)
	}
	return namespace, nil
}
