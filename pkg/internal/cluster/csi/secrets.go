package csi

import (
	"context"
	"errors"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

const (
	idKey, keyKey = "userID", "userKey"
	// Older CephFS Secrets have these instead.
	legacyIDKey, legacyKeyKey = "adminID", "adminKey"

	// labelMade marks a Secret that the operator made. It stands in for an owner reference, with which
	// a foreground deletion of the cluster would take the keys from volumes that are still in use.
	labelMade = "corvid/csi-user"
)

func fill(c *pass.Cluster, secret *corev1.Secret, id, key string, ours bool) {
	if secret.Data == nil {
		secret.Data = map[string][]byte{}
	}
	secret.Data[idKey], secret.Data[keyKey] = []byte(id), []byte(key)
	if _, legacy := secret.Data[legacyIDKey]; legacy {
		secret.Data[legacyIDKey], secret.Data[legacyKeyKey] = []byte(id), []byte(key)
	}
	if ours {
		secret.Labels = kube.Merged(secret.Labels, map[string]string{kube.LabelCluster: c.Namespace, labelMade: "true"})
		secret.OwnerReferences = slices.DeleteFunc(secret.OwnerReferences, isCluster)
	}
}

func isCluster(ref metav1.OwnerReference) bool { return ref.Kind == "CephCluster" }

func madeByOperator(secret *corev1.Secret) bool {
	return secret.Labels[labelMade] != "" || slices.ContainsFunc(secret.OwnerReferences, isCluster)
}

// removeSecrets leaves the users in Ceph: mounted volumes go on using their keys.
func removeSecrets(ctx context.Context, c *pass.Cluster) error {
	var errs []error
	for _, u := range users {
		secret, found, err := c.Kube.Secrets.Get(ctx, c.Namespace, u.secret())
		if found && madeByOperator(secret) && !kube.Paused(secret) {
			// The admin may just have made it their own.
			if secret, found, err = c.Kube.Secrets.Live(ctx, c.Namespace, u.secret()); found && madeByOperator(secret) {
				err = c.Kube.Secrets.Delete(ctx, secret)
			}
		}
		errs = append(errs, err)
	}
	return errors.Join(errs...)
}
