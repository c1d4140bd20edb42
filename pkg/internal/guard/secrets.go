package guard

import (
	"context"
	"fmt"
	"maps"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

// Maker is the resource on whose behalf a Secret is kept, in the resource's namespace.
type Maker struct {
	Kind   string
	Object metav1.Object
	// Recognises, if set, knows the resource's Secret by its content when it has no owner, as after a restore.
	Recognises func(*corev1.Secret) bool
	// Finalizer, if set, is the resource's own on the Secret, and is lifted when the Secret is deleted.
	Finalizer string
}

// Made reports whether the Secret is the resource's, or was that of its namesake before a restore changed its UID.
func (m Maker) Made(secret *corev1.Secret) bool {
	if len(secret.OwnerReferences) == 0 {
		return m.Recognises != nil && m.Recognises(secret)
	}
	return ControlledByNamesake(secret, m.Kind, m.Object)
}

// ControlledByNamesake reports whether obj's controller has the resource's kind and name, whatever its UID.
func ControlledByNamesake(obj metav1.Object, kind string, resource metav1.Object) bool {
	owner := metav1.GetControllerOf(obj)
	return owner != nil && owner.Kind == kind && owner.Name == resource.GetName()
}

// WriteSecret creates a resource's Secret, or merges want into it as Apply does. The proof is that the live Secret is
// absent or was made for this very resource. The write fails if the Secret has changed since.
func WriteSecret(ctx context.Context, client *kube.Client, maker Maker, want *corev1.Secret) error {
	have, found, err := client.Secrets.Get(ctx, want.Namespace, want.Name)
	if err != nil || found && maker.Made(have) && (kube.Paused(have) || equality.Semantic.DeepEqual(have, mergedSecret(have, want))) {
		return err
	}
	// That a Create succeeds is proof enough.
	if !found {
		if _, err := client.Secrets.Create(ctx, mergedSecret(want, want)); !apierrors.IsAlreadyExists(err) {
			return err
		}
	}
	err = prove("write Secret "+want.Name, func() (string, error) {
		if have, found, err = client.Secrets.Live(ctx, want.Namespace, want.Name); !found || maker.Made(have) {
			return "", err
		}
		return fmt.Sprintf("it exists and was not made for %s %s; choose another name", maker.Kind, maker.Object.GetName()), nil
	})
	switch {
	case err != nil:
	case !found:
		_, err = client.Secrets.Create(ctx, mergedSecret(want, want))
	case !kube.Paused(have):
		_, err = client.Secrets.Update(ctx, mergedSecret(have, want))
	}
	return err
}

func mergedSecret(have, want *corev1.Secret) *corev1.Secret {
	merged := have.DeepCopy()
	kube.MergeMetadata(merged, want)
	if merged.Data == nil {
		merged.Data = map[string][]byte{}
	}
	maps.Copy(merged.Data, want.Data)
	return merged
}

// DeleteSecret deletes a resource's Secret. The proof is that the live Secret was made for this very resource. Any other
// stays, as does a paused one, and that is no error: the resource has nothing of that name to delete.
func DeleteSecret(ctx context.Context, client *kube.Client, maker Maker, name string) error {
	namespace := maker.Object.GetNamespace()
	if _, found, err := client.Secrets.Get(ctx, namespace, name); !found {
		return err
	}
	secret, found, err := client.Secrets.Live(ctx, namespace, name)
	if !found || !maker.Made(secret) || kube.Paused(secret) {
		return err
	}
	if maker.Finalizer != "" {
		if err := client.Secrets.RemoveFinalizer(ctx, secret, maker.Finalizer); err != nil {
			return err
		}
		secret.Finalizers = nil
	}
	return client.Secrets.Delete(ctx, secret)
}
