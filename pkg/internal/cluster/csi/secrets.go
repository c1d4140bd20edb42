package csi

import (
	"context"
	"errors"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

const (
	idKey, keyKey = "userID", "userKey"
	// Older CephFS Secrets have these instead.
	legacyIDKey, legacyKeyKey = "adminID", "adminKey"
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
		secret.Labels = kube.Merged(secret.Labels, map[string]string{kube.LabelCluster: c.Namespace, guard.LabelCSISecret: "true"})
		secret.OwnerReferences = slices.DeleteFunc(secret.OwnerReferences, isCluster)
	}
}

func isCluster(ref metav1.OwnerReference) bool { return ref.Kind == "CephCluster" }

// removeSecrets leaves the users in Ceph: mounted volumes go on using their keys.
func removeSecrets(ctx context.Context, c *pass.Cluster) error {
	var errs []error
	for _, u := range users {
		secret, found, err := c.Kube.Secrets.Get(ctx, c.Namespace, u.secret())
		if found && guard.IsOperatorsCSISecret(secret) && !kube.Paused(secret) {
			err = guard.DeleteCSISecret(ctx, c.Kube, c.Namespace, secret.Name)
		}
		errs = append(errs, err)
	}
	return errors.Join(errs...)
}
