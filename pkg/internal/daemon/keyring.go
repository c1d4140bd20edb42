package daemon

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// KeyringKey holds the keyring in a Secret.
const KeyringKey = "keyring"

// Keyring is a daemon's Ceph user, and the Secret that carries its key to the pod.
type Keyring struct {
	Secret, Entity string
	Caps           ceph.Caps
	// MadeElsewhere is for a user that must exist already, as an OSD's does from `osd new`. Caps are then ignored.
	MadeElsewhere bool
	Labels        map[string]string
	// Files are further keys of the Secret.
	Files map[string][]byte
}

// Sync makes the user if need be, and has the Secret follow the key that Ceph holds.
// The Secret has no owner: a pod must be able to restart while the cluster's deletion is blocked.
func (k Keyring) Sync(ctx context.Context, c *pass.Cluster) error {
	_, _, err := k.Store(ctx, c)
	return err
}

// Store is Sync that returns the Secret, and whether it is as Ceph has the user. A paused one may not be.
func (k Keyring) Store(ctx context.Context, c *pass.Cluster) (secret *corev1.Secret, current bool, err error) {
	user, err := k.user(ctx, c)
	if err != nil {
		return nil, false, fmt.Errorf("get the key of %s: %w", k.Entity, err)
	}
	text, err := ceph.Keyring{user}.Format()
	if err != nil {
		return nil, false, err
	}
	secret = &corev1.Secret{ObjectMeta: c.Meta(k.Secret), Type: kube.SecretType, Data: map[string][]byte{KeyringKey: []byte(text)}}
	maps.Copy(secret.Data, k.Files)
	secret.Labels = kube.Merged(k.Labels, map[string]string{kube.LabelCluster: c.Namespace})
	if secret, err = guard.StoreKeyring(ctx, c, secret); err != nil {
		return nil, false, err
	}
	return secret, string(secret.Data[KeyringKey]) == text, nil
}

func (k Keyring) user(ctx context.Context, c *pass.Cluster) (ceph.User, error) {
	if k.MadeElsewhere {
		return c.Ceph.AuthGet(ctx, k.Entity)
	}
	// The mons prefer the image's best type once every daemon can read it.
	return c.Ceph.EnsureUser(ctx, k.Entity, k.Caps, KeyType(c.Spec.Security.Cephx, c.View.Quorum.Ciphers.Preferred))
}

// ID returns the KeyID of the key in the Secret, or "" while there is none.
func (k Keyring) ID(ctx context.Context, c *pass.Cluster) (string, error) {
	secret, found, err := c.Kube.Secrets.Get(ctx, c.Namespace, k.Secret)
	if !found {
		return "", err
	}
	// Sync mends a damaged keyring, which until then is as good as none.
	if keyring, err := ceph.ParseKeyring(string(secret.Data[KeyringKey])); err == nil {
		if user, found := keyring.Find(k.Entity); found {
			return KeyID(user.Key), nil
		}
	}
	return "", nil
}

// KeyType is the type of new daemon keys: the spec's, else the best that Ceph has if the spec allows it, else aes.
func KeyType(spec cephv1.ClusterCephxSpec, best ceph.KeyType) ceph.KeyType {
	if len(spec.AllowedCiphers) > 0 && !slices.Contains(spec.AllowedCiphers, string(best)) {
		best = ceph.AES
	}
	return cmp.Or(ceph.KeyType(spec.Daemon.KeyType), best, ceph.AES)
}

// PeerKeyType is the type of a new key for RBD mirroring peers.
func PeerKeyType(c *pass.Cluster) ceph.KeyType {
	return cmp.Or(ceph.KeyType(c.Spec.Security.Cephx.RBDMirrorPeer.KeyType), c.View.Quorum.Ciphers.Preferred, ceph.AES)
}
