package guard

import (
	"cmp"
	"context"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

func csiUserIn(secret *corev1.Secret) string {
	return ceph.ClientEntity(cmp.Or(secretText(secret, "userID"), secretText(secret, "adminID")))
}

// StoreCSIKey edits one of the CSI driver's Secrets.
//
// Proof: if its user or key changes, Ceph hands out that key for that user now.
func StoreCSIKey(ctx context.Context, c *pass.Cluster, secret *corev1.Secret, edit func(*corev1.Secret)) error {
	next := secret.DeepCopy()
	edit(next)
	if !maps.EqualFunc(next.Data, secret.Data, slices.Equal) {
		works := isCurrentKey(ctx, c, csiUserIn(next), secretText(next, "userKey"))
		if err := prove("replace the key in Secret "+secret.Name, works); err != nil {
			return err
		}
	}
	_, err := c.Kube.Secrets.Patch(ctx, secret, edit)
	return err
}

// LabelCSISecret marks a CSI Secret that the operator made. It stands in for an owner reference, with which
// a foreground deletion of the cluster would take the keys from volumes that are still in use.
const LabelCSISecret = "corvid/csi-user"

// IsOperatorsCSISecret tells a CSI Secret that corvid or Rook made from one of the admin's.
func IsOperatorsCSISecret(secret *corev1.Secret) bool {
	return secret.Labels[LabelCSISecret] != "" ||
		slices.ContainsFunc(secret.OwnerReferences, func(ref metav1.OwnerReference) bool { return ref.Kind == "CephCluster" })
}

// DeleteCSISecret deletes one of the CSI driver's Secrets. Its user stays in Ceph, since mounted volumes go on using the key.
//
// Proof: the operator made it, and the admin has not made it their own since.
func DeleteCSISecret(ctx context.Context, client *kube.Client, namespace, name string) error {
	secret, found, err := client.Secrets.Live(ctx, namespace, name)
	if !found {
		return err
	}
	err = prove("delete Secret "+name, func() (string, error) {
		if !IsOperatorsCSISecret(secret) || kube.Paused(secret) {
			return "it is the admin's", nil
		}
		return "", nil
	})
	if err != nil {
		return err
	}
	return client.Secrets.Delete(ctx, secret)
}
