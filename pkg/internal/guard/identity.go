package guard

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/google/uuid"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// A value restored by hand often ends in a line break.
func secretText(secret *corev1.Secret, field string) string {
	return strings.TrimSpace(string(secret.Data[field]))
}

func adminKeyIn(identity *corev1.Secret) string {
	return cmp.Or(secretText(identity, "ceph-secret"), secretText(identity, "admin-secret"))
}

// StoreIdentityKey replaces the key of the admin or of the mons in the identity's Secret.
//
// Proof: Ceph hands out this key now, and is the cluster whose fsid the Secret holds.
func StoreIdentityKey(ctx context.Context, c *pass.Cluster, user ceph.User) error {
	secret, found, err := c.Kube.Secrets.Live(ctx, c.Namespace, identitySecretName)
	if !found {
		return cmp.Or(err, fmt.Errorf("the Secret %s does not exist", identitySecretName))
	}
	sameCluster := func() (string, error) {
		quorum, err := liveMonmap(ctx, c)
		if !strings.EqualFold(secretText(secret, "fsid"), quorum.FSID) {
			return "it belongs to another cluster than " + quorum.FSID, err
		}
		return "", err
	}
	if err := prove("replace a key in Secret "+identitySecretName, sameCluster, isCurrentKey(ctx, c, user.Entity, user.Key)); err != nil {
		return err
	}
	_, err = c.Kube.Secrets.Patch(ctx, secret, func(next *corev1.Secret) {
		if user.Entity == ceph.MonEntity {
			next.Data["mon-secret"] = []byte(user.Key)
			return
		}
		next.Data["ceph-username"], next.Data["ceph-secret"] = []byte(user.Entity), []byte(user.Key)
		if _, legacy := next.Data["admin-secret"]; legacy {
			next.Data["admin-secret"] = []byte(user.Key)
		}
	})
	return err
}

// RecoverIdentity writes the identity's Secret with no Ceph to ask, in place of one that is lost, damaged or out of date.
//
// Proof: the mons' Deployments run with this fsid and are no copies, the Secret names no other, and no key in it is
// newer than its successor.
func RecoverIdentity(ctx context.Context, client *kube.Client, want *corev1.Secret) error {
	fsid := secretText(want, "fsid")
	ofTheseMons := func() (string, error) {
		mons, err := client.Deployments.ListLive(ctx, want.Namespace, labels.Set{kube.LabelApp: monAppLabel})
		for _, mon := range mons {
			if slices.Contains(mon.Spec.Template.Spec.Containers[0].Args, "--fsid="+fsid) {
				return "", nil
			}
		}
		return "no mon's Deployment has the fsid " + fsid, err
	}
	_, err := applyProved(ctx, client, want, func(have *corev1.Secret) error {
		return prove("replace Secret "+want.Name, ofTheseMons, ownsFSID(ctx, client, want.Namespace, fsid), func() (string, error) {
			if held := secretText(have, "fsid"); len(held) == len(fsid) && uuid.Validate(held) == nil && held != uuid.Nil.String() &&
				!strings.EqualFold(held, fsid) {
				return "it belongs to cluster " + held, nil
			}
			if ceph.KeyIsNewer(adminKeyIn(have), adminKeyIn(want)) ||
				ceph.KeyIsNewer(secretText(have, "mon-secret"), secretText(want, "mon-secret")) {
				return "it holds a newer key than the one found; mend its damaged value by hand", nil
			}
			return "", nil
		})
	})
	return err
}

// AmendSecret edits a Secret's metadata, and adds to its data.
//
// Proof: every value that the Secret holds stays as it is.
func AmendSecret(ctx context.Context, client *kube.Client, secret *corev1.Secret, edit func(*corev1.Secret)) error {
	next := secret.DeepCopy()
	edit(next)
	err := prove("edit Secret "+secret.Name, func() (string, error) {
		for _, field := range slices.Sorted(maps.Keys(secret.Data)) {
			if secretText(secret, field) != "" && !slices.Equal(secret.Data[field], next.Data[field]) {
				return fmt.Sprintf("the value of %q would be lost", field), nil
			}
		}
		return "", nil
	})
	if err == nil {
		_, err = client.Secrets.Patch(ctx, secret, edit)
	}
	return err
}
