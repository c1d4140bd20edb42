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

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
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

// generationOf reports whether id is this user, and in which generation. An older Rook's name has none, and is the first.
func (u user) generationOf(id string) (uint32, bool) {
	if id == u.name {
		return 1, true
	}
	digits, numbered := strings.CutPrefix(id, u.name+".")
	generation, err := strconv.ParseUint(digits, 10, 32)
	return uint32(generation), numbered && err == nil
}

// wantedID returns the name that the Secret should hold, given the one that it holds or "".
func (u user) wantedID(c *pass.Cluster, id string) string {
	current, _ := u.generationOf(id)
	next := current
	if id == "" {
		next = max(c.Object.Status.Cephx.CSI.KeyGeneration, 1)
	}
	if spec := c.Spec.Security.Cephx.CSI; spec.KeyRotationPolicy == cephv1.KeyGenerationPolicy {
		next = max(next, spec.KeyGeneration)
	}
	if next == current {
		return id
	}
	return fmt.Sprintf("%s.%d", u.name, next)
}

// outcome is what one user's Secret holds after a pass.
type outcome struct {
	report pass.Report
	err    error
	// generation is 0 if corvid does not manage the user.
	generation uint32
	keyType    ceph.KeyType
}

func (o *Orchestrator) syncUsers(ctx context.Context, c *pass.Cluster) (pass.Report, error) {
	if c.Spec.CSI.SkipUserCreation {
		return pass.Report{}, removeSecrets(ctx, c)
	}
	if c.Ceph == nil {
		return pass.Waiting(pass.ReasonWaitingForCeph, "the CSI users wait for a connection to the mons"), nil
	}
	// The mons commit about once a second, and take all that is waiting by then.
	outcomes := make([]outcome, len(users))
	var group sync.WaitGroup
	for i, u := range users {
		group.Go(func() { outcomes[i].err = u.sync(ctx, c, &outcomes[i]) })
	}
	group.Wait()
	var report pass.Report
	var err error
	for _, o := range outcomes {
		report, err = pass.Worst(report, o.report), errors.Join(err, o.err)
	}
	if err != nil || c.Spec.External.Enable {
		return report, err
	}
	keys, err := o.syncGenerations(ctx, c, outcomes)
	return pass.Worst(report, keys), err
}

// sync has the Secret name the user, and Ceph give the key.
func (u user) sync(ctx context.Context, c *pass.Cluster, o *outcome) error {
	secret, found, err := c.Kube.Secrets.Get(ctx, c.Namespace, u.secret())
	if err != nil || found && (kube.Paused(secret) || c.Spec.External.Enable) {
		return err
	}
	if !found {
		secret = &corev1.Secret{ObjectMeta: c.Meta(u.secret()), Type: kube.SecretType}
	}
	id := cmp.Or(string(secret.Data[idKey]), string(secret.Data[legacyIDKey]))
	if _, ours := u.generationOf(id); id != "" && !ours {
		// It might be client.admin, whose caps must not become ours.
		o.report = o.report.Warn(ReasonUserNotOurs, "Secret %s names the Ceph user %.60q, which corvid leaves alone; "+
			"delete the Secret to get corvid's own, or set csi.skipUserCreation", u.secret(), id)
		return nil
	}
	id = u.wantedID(c, id)
	made, err := u.ensureInCeph(ctx, c, id)
	if c.Spec.External.Enable && ceph.IsDenied(err) {
		o.report = o.report.Warn(ReasonSecretMissing, "Secret %s is missing, and the external cluster's user may not make it; "+
			"create it with the keys userID and userKey", u.secret())
		return nil
	}
	// Another type is not tried: a newly elected mon refuses aes for a moment too, and old kernels could not mount.
	if ceph.IsInvalid(err) && keyType(c) == ceph.AES && strings.Contains(err.Error(), "key type") {
		err = fmt.Errorf("%w; if that lasts, allow aes keys in Ceph or set security.cephx.csi.keyType to aes256k", err)
	}
	if err != nil {
		return fmt.Errorf("make the CSI user %s: %w", id, err)
	}
	o.generation, _ = u.generationOf(id)
	if o.keyType, err = ceph.KeyTypeOf(made.Key); err != nil {
		return err
	}
	edit := func(next *corev1.Secret) { fill(c, next, id, made.Key, !found || guard.IsOperatorsCSISecret(secret)) }
	if found {
		return guard.StoreCSIKey(ctx, c, secret, edit)
	}
	edit(secret)
	_, err = c.Kube.Secrets.Create(ctx, secret)
	return err
}

func (u user) ensureInCeph(ctx context.Context, c *pass.Cluster, id string) (ceph.User, error) {
	if c.Spec.External.Enable {
		// Others may use this user too, so its caps are not ours to change.
		return c.Ceph.AuthGetOrCreate(ctx, ceph.ClientEntity(id), u.caps, keyType(c))
	}
	return c.Ceph.EnsureUser(ctx, ceph.ClientEntity(id), u.caps, keyType(c))
}

// keyType is aes where the cluster allows it, since kernels before 7.0 read no other.
func keyType(c *pass.Cluster) ceph.KeyType {
	cephx := c.Spec.Security.Cephx
	allowed := slices.Contains(cephx.AllowedCiphers, string(ceph.AES)) ||
		len(cephx.AllowedCiphers) == 0 && c.View.Quorum.Ciphers.Allows(ceph.AES)
	if cephx.CSI.KeyType == "" && !allowed {
		return ceph.AES256K
	}
	return cmp.Or(ceph.KeyType(cephx.CSI.KeyType), ceph.AES)
}

const (
	idKey, keyKey = "userID", "userKey"
	// ceph-csi 3.12 and older read these for CephFS instead.
	legacyIDKey, legacyKeyKey = "adminID", "adminKey"
)

func fill(c *pass.Cluster, secret *corev1.Secret, id, key string, ours bool) {
	if secret.Data == nil {
		secret.Data = map[string][]byte{}
	}
	secret.Data[idKey], secret.Data[keyKey] = []byte(id), []byte(key)
	if _, legacy := secret.Data[legacyIDKey]; legacy || secret.Name == cephFSProvisioner.secret() || secret.Name == cephFSNode.secret() {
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
