// Package csi gives ceph-csi all that it needs to reach a cluster. Package csidriver runs the driver.
package csi

import (
	"cmp"
	"context"
	"errors"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/internal/cluster/identity"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// Reasons that Sync gives.
const (
	// ReasonClusterIDTaken means that a RADOS namespace or subvolume group has the clusterID of another cluster's.
	ReasonClusterIDTaken pass.Reason = "ClusterIDTaken"
	// ReasonConfigDamaged means that the CSI ConfigMap cannot be parsed, and so is not updated.
	ReasonConfigDamaged pass.Reason = "CSIConfigDamaged"
	// ReasonUserNotOurs means that a CSI Secret names a Ceph user that corvid does not manage.
	ReasonUserNotOurs pass.Reason = "CSIUserNotManaged"
	// ReasonSecretMissing means that an external cluster lacks a CSI Secret, and its user may not make one.
	ReasonSecretMissing pass.Reason = "CSISecretMissing"
	// ReasonUserRemoved means that a CSI user of an earlier key generation was removed.
	ReasonUserRemoved pass.Reason = "CSIUserRemoved"
)

// Orchestrator serves the CSI driver for one cluster.
type Orchestrator struct {
	publishing pass.Pace
	classes    pass.Pace
	prior      pruned
}

// Sync publishes the mons and the spec's options, and makes the driver's users. drivers are the namespaces where corvid runs one.
func (o *Orchestrator) Sync(ctx context.Context, c *pass.Cluster, drivers []string) (pass.Report, error) {
	endpoints, err := identity.LoadEndpoints(ctx, c.Kube, c.Namespace)
	switch {
	// The mons' step reports these. Until it is mended, the last good list stays published.
	case identity.IsAbsent(err), identity.IsDamaged(err), err == nil && len(endpoints.Mons) == 0:
		return pass.Waiting(pass.ReasonWaitingForCeph, "the CSI configuration waits for the mons' addresses"), nil
	case err != nil:
		return pass.Report{}, err
	}
	// The mons' addresses go out even while Ceph is unreachable: they may be why it is.
	want := describe(c, endpoints.Addresses())
	if want.Areas, err = areas(ctx, c); err != nil {
		return pass.Report{}, err
	}
	published, publishErr := o.publishing.Do(kube.Hash(want)+kube.Hash(drivers)+c.Settings.CSINamespace, func() (pass.Report, error) {
		return publish(ctx, c, want, drivers)
	})
	users, usersErr := o.syncUsers(ctx, c)
	classes, classesErr := o.checkClasses(ctx, c)
	keys, keysErr := checkExternalKeys(ctx, c)
	report := pass.Worst(published, users, classes, keys)
	if report.IsDone() && c.Spec.CSI.SkipUserCreation && c.Object.Status.Cephx.CSI.KeyGeneration > 0 {
		report.Message += ". The CSI users from before csi.skipUserCreation stay in Ceph, since mounted volumes use their keys"
	}
	return report, errors.Join(publishErr, usersErr, classesErr, keysErr)
}

func publish(ctx context.Context, c *pass.Cluster, want access, drivers []string) (pass.Report, error) {
	connections, connectionErr := syncOperatorObjects(ctx, c, want)
	report, configErr := syncConfigMaps(ctx, c, want, connections, drivers)
	return report, errors.Join(connectionErr, configErr)
}

// Withdraw removes what Sync has published, once the cluster is gone for good.
func Withdraw(ctx context.Context, c *pass.Cluster) error {
	return errors.Join(removeOperatorObjects(ctx, c), removeEntries(ctx, c), removeSecrets(ctx, c))
}

// defaultNamespace is where objects that exist nowhere are made.
func defaultNamespace(c *pass.Cluster) string { return cmp.Or(c.Settings.CSINamespace, c.Namespace) }

// needsDefault reports whether an object must be made, given the namespaces that have one.
// A namespace that the setting names always gets its own.
func needsDefault(c *pass.Cluster, existing []string) bool {
	return !slices.Contains(existing, defaultNamespace(c)) && (len(existing) == 0 || c.Settings.CSINamespace != "")
}

// everywhere lists in all namespaces, or in the default one if the operator may not.
func everywhere[T any](c *pass.Cluster, list func(namespace string) ([]T, error)) ([]T, error) {
	found, err := list(metav1.NamespaceAll)
	if apierrors.IsForbidden(err) {
		return list(defaultNamespace(c))
	}
	return found, err
}
