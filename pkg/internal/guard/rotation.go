package guard

import (
	"context"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// keyHeldIn returns the entity's key in a keyring Secret or in the identity's, as it is now.
func keyHeldIn(ctx context.Context, c *pass.Cluster, name, entity string) (string, error) {
	secret, found, err := c.Kube.Secrets.Live(ctx, c.Namespace, name)
	if !found {
		return "", err
	}
	if name == identitySecretName && entity == ceph.AdminEntity {
		return adminKeyIn(secret), nil
	}
	user, _ := keyringIn(secret).Find(entity)
	return user.Key, nil
}

// IssueKey gives a user a second key. The first use of that key ends the old one.
//
// Proof: the Secret through which the new key will reach its holder has a key of that user.
func IssueKey(ctx context.Context, c *pass.Cluster, entity, secret string) error {
	err := prove("give "+entity+" a new key", func() (string, error) {
		key, err := keyHeldIn(ctx, c, secret, entity)
		if key == "" {
			return "Secret " + secret + " does not hold that user's keyring", err
		}
		return "", err
	})
	if err != nil {
		return err
	}
	return c.Ceph.AuthRotate(ctx, entity)
}

// StoreRotatedKey puts a user in its keyring Secret, and changes nothing else of that.
//
// Proof: Ceph hands out this key now.
func StoreRotatedKey(ctx context.Context, c *pass.Cluster, secret *corev1.Secret, user ceph.User) error {
	file, err := ceph.Keyring{user}.Format()
	if err != nil {
		return err
	}
	if err := prove("replace the key in Secret "+secret.Name, isCurrentKey(ctx, c, user.Entity, user.Key)); err != nil {
		return err
	}
	_, err = c.Kube.Secrets.Patch(ctx, secret, func(next *corev1.Secret) { next.Data[keyringField] = []byte(file) })
	return err
}

// RetireKey ends a user's old key without waiting for the first use of the new one.
//
// Proof: the Secret has the new key.
func RetireKey(ctx context.Context, c *pass.Cluster, entity, secret string) error {
	err := prove("end the old key of "+entity, func() (string, error) {
		key, err := keyHeldIn(ctx, c, secret, entity)
		if err != nil {
			return "", err
		}
		user, err := c.Ceph.AuthGet(ctx, entity)
		if user.Key != key {
			return "Secret " + secret + " does not have the new one yet", err
		}
		return "", err
	})
	if err != nil {
		return err
	}
	return c.Ceph.AuthCommit(ctx, entity)
}

// ReplaceMonKey gives the mons a new key, with no overlap of old and new. A mon learns it by being in quorum.
//
// Proof: every mon of the monmap is in quorum, and the endpoints list just those, so that none is about to start.
func ReplaceMonKey(ctx context.Context, c *pass.Cluster, keyType ceph.KeyType) error {
	key, err := ceph.NewKey(keyType)
	if err != nil {
		return err
	}
	err = prove("replace the mons' key", func() (string, error) {
		published, err := publishedMons(ctx, c)
		if err != nil {
			return "", err
		}
		quorum, err := liveMonmap(ctx, c)
		if len(quorum.Out()) > 0 || !slices.Equal(quorum.In(), slices.Sorted(maps.Keys(published))) {
			return "a mon is out of quorum, joining or leaving", err
		}
		return "", err
	})
	if err != nil {
		return err
	}
	return c.Ceph.AuthImport(ctx, ceph.User{Entity: ceph.MonEntity, Key: key, Caps: ceph.Caps{"mon": "allow *"}})
}
