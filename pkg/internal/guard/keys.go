package guard

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

const (
	keyringField       = "keyring"
	identitySecretName = "rook-ceph-mon"
)

// StoreKeyring is Apply for a Secret with the key "keyring".
//
// Proof: each key that takes the place of another is the one that Ceph hands out now. A Secret that is missing or
// unreadable holds no key, and needs none.
func StoreKeyring(ctx context.Context, c *pass.Cluster, want *corev1.Secret) (*corev1.Secret, error) {
	users, err := ceph.ParseKeyring(string(want.Data[keyringField]))
	if err != nil {
		return nil, fmt.Errorf("write Secret %s: %w", want.Name, err)
	}
	return applyProved(ctx, c.Kube, want, func(have *corev1.Secret) error {
		held := keyringIn(have)
		var checks []check
		for _, user := range users {
			if old, found := held.Find(user.Entity); len(held) > 0 && (!found || old.Key != user.Key) {
				checks = append(checks, isCurrentKey(ctx, c, user.Entity, user.Key))
			}
		}
		return prove("replace the key in Secret "+want.Name, checks...)
	})
}

// applyProved applies a Secret. One that exists changes only if proved accepts it, and only in that very version.
func applyProved(ctx context.Context, client *kube.Client, want *corev1.Secret, proved func(*corev1.Secret) error) (*corev1.Secret, error) {
	have, found, err := client.Secrets.Get(ctx, want.Namespace, want.Name)
	if err != nil {
		return nil, err
	}
	if !found {
		fresh := want.DeepCopy()
		kube.MergeMetadata(fresh, want)
		made, createErr := client.Secrets.Create(ctx, fresh)
		if !apierrors.IsAlreadyExists(createErr) {
			return made, createErr
		}
		if have, found, err = client.Secrets.Live(ctx, want.Namespace, want.Name); !found {
			return nil, errors.Join(createErr, err)
		}
	}
	next := have.DeepCopy()
	kube.MergeMetadata(next, want)
	if next.Data == nil {
		next.Data = map[string][]byte{}
	}
	maps.Copy(next.Data, want.Data)
	if kube.Paused(have) || maps.EqualFunc(have.Data, next.Data, slices.Equal) &&
		equality.Semantic.DeepEqual(have.ObjectMeta, next.ObjectMeta) {
		return have, nil
	}
	if err := proved(have); err != nil {
		return nil, err
	}
	return client.Secrets.Update(ctx, next)
}

// keyringIn is empty for a Secret that holds no keyring, or a damaged one.
func keyringIn(secret *corev1.Secret) ceph.Keyring {
	keyring, err := ceph.ParseKeyring(string(secret.Data[keyringField]))
	if err != nil {
		return nil
	}
	return keyring
}

func isCurrentKey(ctx context.Context, c *pass.Cluster, entity, key string) check {
	return func() (string, error) {
		if c.Ceph == nil {
			return "Ceph cannot be asked which key of " + entity + " works", nil
		}
		user, err := c.Ceph.AuthGet(ctx, entity)
		switch {
		case ceph.IsNotFound(err):
			return "Ceph has no user " + entity, nil
		case err == nil && user.Key != key:
			return "Ceph has another key for " + entity, nil
		}
		return "", err
	}
}

// RemoveUser removes a Ceph user. One that is gone already is no error.
//
// Proof: it is not the mons', the admin's or the operator's own, and no Deployment or pod mounts its keyring.
func RemoveUser(ctx context.Context, c *pass.Cluster, entity string) error {
	return removeUserOf(ctx, c, entity, "")
}

func removeUserOf(ctx context.Context, c *pass.Cluster, entity, deployment string, more ...check) error {
	if _, err := c.Ceph.AuthGet(ctx, entity); ceph.IsNotFound(err) {
		return nil
	} else if err != nil {
		return err
	}
	unused := func() (string, error) {
		secrets, err := c.Kube.Secrets.ListLive(ctx, c.Namespace, nil)
		if err != nil {
			return "", err
		}
		var holders []string
		for _, secret := range secrets {
			if _, holds := keyringIn(secret).Find(entity); holds {
				holders = append(holders, secret.Name)
			}
		}
		return keyringUnmounted(ctx, c.Kube, c.Namespace, deployment, holders...)()
	}
	if err := prove("remove the Ceph user "+entity, append(more, notOperatorsUser(ctx, c, entity), unused)...); err != nil {
		return err
	}
	return c.Ceph.AuthRemove(ctx, entity)
}

func notOperatorsUser(ctx context.Context, c *pass.Cluster, entity string) check {
	return func() (string, error) {
		if entity == ceph.AdminEntity || entity == ceph.MonEntity {
			return "the cluster cannot be run without it", nil
		}
		for name, field := range map[string]string{identitySecretName: "ceph-username", "rook-ceph-operator-creds": "userID"} {
			secret, found, err := c.Kube.Secrets.Live(ctx, c.Namespace, name)
			if err != nil {
				return "", err
			}
			if found && ceph.ClientEntity(secretText(secret, field)) == entity {
				return "the operator connects as that user, as Secret " + name + " says", nil
			}
		}
		return "", nil
	}
}

// keyringUnmounted holds if nothing but one Deployment, if that is named, mounts any of the Secrets.
// A Deployment answers for its pods: once it has gone, they are on their way out.
func keyringUnmounted(ctx context.Context, client *kube.Client, namespace, but string, secrets ...string) check {
	mounted := func(pod corev1.PodSpec) string {
		for _, volume := range pod.Volumes {
			if volume.Secret != nil && slices.Contains(secrets, volume.Secret.SecretName) {
				return volume.Secret.SecretName
			}
		}
		return ""
	}
	return func() (string, error) {
		if len(secrets) == 0 {
			return "", nil
		}
		deployments, err := client.Deployments.ListLive(ctx, namespace, nil)
		if err != nil {
			return "", err
		}
		for _, d := range deployments {
			if secret := mounted(d.Spec.Template.Spec); secret != "" && d.Name != but && d.DeletionTimestamp == nil {
				return fmt.Sprintf("Deployment %s mounts Secret %s; delete that Deployment if it is not needed", d.Name, secret), nil
			}
		}
		// Pods that come through kube.Client have lost their Secret volumes.
		pods, err := client.Core.CoreV1().Pods(namespace).List(ctx, metav1.ListOptions{LabelSelector: "!pod-template-hash"})
		if err != nil {
			return "", err
		}
		for _, pod := range pods.Items {
			owner := metav1.GetControllerOf(&pod)
			runs := pod.DeletionTimestamp == nil && pod.Status.Phase != corev1.PodSucceeded && pod.Status.Phase != corev1.PodFailed
			if secret := mounted(pod.Spec); secret != "" && runs && (owner == nil || owner.Kind == "Job" || owner.Kind == "StatefulSet") {
				return fmt.Sprintf("pod %s mounts Secret %s; wait for that pod, or delete it", pod.Name, secret), nil
			}
		}
		return "", nil
	}
}

// DeleteKeyring deletes a daemon's keyring Secret, unless it is missing or paused.
//
// Proof: the admin's key, with which Ceph gives any other again, is not in it; and no Deployment or pod mounts it.
func DeleteKeyring(ctx context.Context, client *kube.Client, namespace, name string) error {
	return deleteKeyringOf(ctx, client, namespace, name, "")
}

func deleteKeyringOf(ctx context.Context, client *kube.Client, namespace, name, deployment string) error {
	if _, found, err := client.Secrets.Get(ctx, namespace, name); !found {
		return err
	}
	secret, found, err := client.Secrets.Live(ctx, namespace, name)
	if !found || kube.Paused(secret) {
		return err
	}
	replaceable := func() (string, error) {
		if _, admin := keyringIn(secret).Find(ceph.AdminEntity); admin || name == identitySecretName {
			return "it holds the admin's key, which Ceph cannot be asked for again", nil
		}
		return "", nil
	}
	if err := prove("delete Secret "+name, replaceable, keyringUnmounted(ctx, client, namespace, deployment, name)); err != nil {
		return err
	}
	return client.Secrets.Delete(ctx, secret)
}

// RemoveDaemon removes a mgr, an MDS or a gateway: its Ceph user first, and then all that DeleteDaemon deletes.
//
// Proof: that of RemoveUser, for everything but this Deployment, which must not be a mon's or an OSD's.
func RemoveDaemon(ctx context.Context, c *pass.Cluster, deployment, entity string) error {
	if err := removeUserOf(ctx, c, entity, deployment, keepsNoData(deployment)); err != nil {
		return err
	}
	return DeleteDaemon(ctx, c.Kube, c.Namespace, deployment)
}

// DeleteDaemon deletes the Secret DEPLOYMENT-keyring and then the Deployment, by which a later pass finds what is left.
//
// Proof: that of DeleteKeyring, for everything but this Deployment, which must not be a mon's or an OSD's.
func DeleteDaemon(ctx context.Context, client *kube.Client, namespace, deployment string) error {
	if err := prove("delete Deployment "+deployment, keepsNoData(deployment)); err != nil {
		return err
	}
	if have, found, err := client.Deployments.Get(ctx, namespace, deployment); err != nil || found && kube.Paused(have) {
		return err
	}
	if err := deleteKeyringOf(ctx, client, namespace, deployment+"-keyring", deployment); err != nil {
		return err
	}
	return client.Deployments.DeleteNamed(ctx, namespace, deployment)
}

func keepsNoData(deployment string) check {
	return func() (string, error) {
		if strings.HasPrefix(deployment, "rook-ceph-mon-") || strings.HasPrefix(deployment, "rook-ceph-osd-") {
			return "Deployment " + deployment + " runs a daemon that holds data", nil
		}
		return "", nil
	}
}
