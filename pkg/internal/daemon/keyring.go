package daemon

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

const keyringKey = "keyring"

// Keyring is a daemon's Ceph user, and the Secret that carries its key to the pod.
type Keyring struct {
	Secret, Entity string
	Caps           ceph.Caps
}

// Sync makes the user if need be, and has the Secret follow the key that Ceph holds.
// The Secret has no owner: a pod must be able to restart while the cluster's deletion is blocked.
func (k Keyring) Sync(ctx context.Context, c *pass.Cluster) error {
	user, err := c.Ceph.EnsureUser(ctx, k.Entity, k.Caps, newKeyType(c))
	if err != nil {
		return fmt.Errorf("make the key of %s: %w", k.Entity, err)
	}
	text, err := ceph.Keyring{user}.Format()
	if err != nil {
		return err
	}
	secret := &corev1.Secret{ObjectMeta: c.Meta(k.Secret), Type: kube.SecretType, Data: map[string][]byte{keyringKey: []byte(text)}}
	secret.Labels = map[string]string{kube.LabelCluster: c.Namespace}
	_, err = guard.StoreKeyring(ctx, c, secret)
	return err
}

// ID returns the KeyID of the key in the Secret, or "" while there is none.
func (k Keyring) ID(ctx context.Context, c *pass.Cluster) (string, error) {
	secret, found, err := c.Kube.Secrets.Get(ctx, c.Namespace, k.Secret)
	if !found {
		return "", err
	}
	// Sync mends a damaged keyring, which until then is as good as none.
	if keyring, err := ceph.ParseKeyring(string(secret.Data[keyringKey])); err == nil {
		if user, found := keyring.Find(k.Entity); found {
			return KeyID(user.Key), nil
		}
	}
	return "", nil
}
