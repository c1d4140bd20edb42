package csi

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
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

// user is one of the driver's Ceph users. Its full name ends in its key's generation: csi-rbd-node.1.
type user struct {
	name string
	caps ceph.Caps
}

var (
	rbdProvisioner = user{"csi-rbd-provisioner", ceph.Caps{
		"mgr": "allow rw", "mon": "profile rbd, allow command 'osd blocklist'", "osd": "profile rbd",
	}}
	rbdNode           = user{"csi-rbd-node", ceph.Caps{"mgr": "allow rw", "mon": "profile rbd", "osd": "profile rbd"}}
	cephFSProvisioner = user{"csi-cephfs-provisioner", ceph.Caps{
		"mgr": "allow rw", "mon": "allow r, allow command 'osd blocklist'", "osd": "allow rw tag cephfs metadata=*", "mds": "allow *",
	}}
	cephFSNode = user{"csi-cephfs-node", ceph.Caps{
		"mgr": "allow rw", "mon": "allow r", "osd": "allow rwx tag cephfs metadata=*, allow rw tag cephfs data=*", "mds": "allow rw",
	}}
	users = []user{rbdProvisioner, rbdNode, cephFSProvisioner, cephFSNode}
)

func (u user) secret() string { return "rook-" + u.name }

func (u user) reference(namespace string) corev1.SecretReference {
	return corev1.SecretReference{Namespace: namespace, Name: u.secret()}
}

// answersTo reports whether id is this user in some generation.
func (u user) answersTo(id string) bool {
	generation, numbered := strings.CutPrefix(id, u.name+".")
	_, err := strconv.ParseUint(generation, 10, 32)
	return id == u.name || numbered && err == nil
}

func syncUsers(ctx context.Context, c *pass.Cluster) (pass.Report, error) {
	if c.Spec.CSI.SkipUserCreation {
		return pass.Report{}, removeSecrets(ctx, c)
	}
	if c.Ceph == nil {
		return pass.Waiting(pass.ReasonWaitingForCeph, "the CSI users wait for a connection to the mons"), nil
	}
	// The mons commit about once a second, and take all that is waiting by then.
	reports, errs := make([]pass.Report, len(users)), make([]error, len(users))
	var group sync.WaitGroup
	for i, u := range users {
		group.Go(func() { reports[i], errs[i] = u.sync(ctx, c) })
	}
	group.Wait()
	return pass.Worst(pass.Report{}, reports...), errors.Join(errs...)
}

// sync has the Secret name the user, and Ceph give the key.
func (u user) sync(ctx context.Context, c *pass.Cluster) (report pass.Report, err error) {
	secret, found, err := c.Kube.Secrets.Get(ctx, c.Namespace, u.secret())
	if err != nil || found && (kube.Paused(secret) || c.Spec.External.Enable) {
		return report, err
	}
	if !found {
		secret = &corev1.Secret{ObjectMeta: c.Meta(u.secret()), Type: kube.SecretType}
	}
	id := cmp.Or(string(secret.Data[idKey]), string(secret.Data[legacyIDKey]),
		fmt.Sprintf("%s.%d", u.name, max(c.Object.Status.Cephx.CSI.KeyGeneration, 1)))
	if !u.answersTo(id) {
		// It might be client.admin, whose caps must not become ours.
		return report.Warn(ReasonUserNotOurs, "Secret %s names the Ceph user %.60q, which corvid leaves alone; delete the Secret to get corvid's own, "+
			"or set csi.skipUserCreation", u.secret(), id), nil
	}
	made, err := u.ensureInCeph(ctx, c, id)
	if c.Spec.External.Enable && ceph.IsDenied(err) {
		return report.Warn(ReasonSecretMissing, "Secret %s is missing, and the external cluster's user may not make it; "+
			"create it with the keys userID and userKey", u.secret()), nil
	}
	if err != nil {
		return report, fmt.Errorf("make the CSI user %s: %w", id, err)
	}
	edit := func(next *corev1.Secret) { fill(c, next, id, made.Key, !found || madeByOperator(secret)) }
	if found {
		_, err = c.Kube.Secrets.Patch(ctx, secret, edit)
	} else {
		edit(secret)
		_, err = c.Kube.Secrets.Create(ctx, secret)
	}
	return report, err
}

func (u user) ensureInCeph(ctx context.Context, c *pass.Cluster, id string) (ceph.User, error) {
	if c.Spec.External.Enable {
		// Others may use this user too, so its caps are not ours to change.
		return c.Ceph.AuthGetOrCreate(ctx, ceph.ClientEntity(id), u.caps, keyType(c))
	}
	return c.Ceph.EnsureUser(ctx, ceph.ClientEntity(id), u.caps, keyType(c))
}

// keyType is aes where the spec allows it, since kernels before 7.0 read no other.
func keyType(c *pass.Cluster) ceph.KeyType {
	cephx := c.Spec.Security.Cephx
	if cephx.CSI.KeyType == "" && len(cephx.AllowedCiphers) > 0 && !slices.Contains(cephx.AllowedCiphers, string(ceph.AES)) {
		return ceph.AES256K
	}
	return cmp.Or(ceph.KeyType(cephx.CSI.KeyType), ceph.AES)
}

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
			// The admin may just have put their own content in its place.
			if secret, found, err = c.Kube.Secrets.Live(ctx, c.Namespace, u.secret()); found && madeByOperator(secret) {
				err = c.Kube.Secrets.Delete(ctx, secret)
			}
		}
		errs = append(errs, err)
	}
	return errors.Join(errs...)
}
