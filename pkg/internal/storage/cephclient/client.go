// Package cephclient reconciles CephClients: a Ceph user, and a Secret with its key.
package cephclient

import (
	"cmp"
	"context"
	"maps"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/apis/validation"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/kube/naming"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
)

const (
	kindName   = "CephClient"
	recordKind = storage.ClientRecord
	// workers are many, since most wait for the mons to commit their users together.
	workers = 192
	// These keys of status.info name the Ceph user that is known to be the resource's own, and its Secret.
	infoEntity = guard.InfoEntity
	infoSecret = "secretName"
)

// Kind describes CephClient to the loop.
func Kind() storage.Kind[*cephv1.CephClient] {
	return storage.Kind[*cephv1.CephClient]{
		Resource: kinds.CephClients, Queue: "client", Workers: workers,
		Sync:   syncClient,
		Delete: deleteClient,
		Release: func(ctx context.Context, client *kube.Client, obj *cephv1.CephClient) error {
			return storage.DeleteRecord(ctx, client, recordKind, obj)
		},
	}
}

// observed is all that decides whose a user is.
type observed struct {
	client *cephv1.CephClient
	// user has no key if Ceph lacks it, and secret is nil if there is none.
	user   ceph.User
	secret *corev1.Secret
	record *storage.Record
}

func entityOf(client *cephv1.CephClient) string { return "client." + client.UserName() }

func secretName(client *cephv1.CephClient) string {
	return cmp.Or(client.Spec.SecretName, naming.NameWithin(253, "rook-ceph-client-%s", client.Name))
}

func observe(ctx context.Context, c *pass.Cluster, client *cephv1.CephClient, entity string) (o observed, err error) {
	o.client = client
	if o.user, err = c.Ceph.AuthGet(ctx, entity); err != nil && !ceph.IsNotFound(err) {
		return o, err
	}
	if o.record, err = storage.LoadRecord(ctx, c.Kube, recordKind, client); err != nil {
		return o, err
	}
	o.secret, _, err = c.Kube.Secrets.Get(ctx, c.Namespace, secretName(client))
	return o, err
}

func (o observed) keyIn(secret *corev1.Secret) string {
	return cmp.Or(string(secret.Data["userKey"]), string(secret.Data[o.client.UserName()]))
}

// maker also knows a Secret that is nobody's and holds the user's key.
func (o observed) maker() guard.Maker {
	return guard.Maker{Kind: kindName, Object: o.client, Recognises: func(secret *corev1.Secret) bool {
		return o.user.Key != "" && string(secret.Data[o.client.UserName()]) == o.user.Key && o.keyIn(secret) == o.user.Key
	}}
}

// secretKey returns the key in the Secret, if that is the client's.
func (o observed) secretKey() (key string, usable bool) {
	if o.secret == nil || !o.maker().Made(o.secret) {
		return "", o.secret == nil
	}
	return o.keyIn(o.secret), true
}

// ownsUser reports whether there is proof that the user that Ceph has was made for this resource.
func (o observed) ownsUser() bool {
	status := &o.client.Status.ResourceStatus
	if key, _ := o.secretKey(); key != "" && key == o.user.Key || o.record.Value.Owns == storage.UserWithKey(o.user.Entity, o.user.Key) {
		return true
	}
	// With removeSecret, Rook's status is the only trace.
	generation, underRook := storage.ReadyUnderRook(status)
	return status.Info[infoEntity] == o.user.Entity || o.client.Spec.RemoveSecret && underRook && generation == o.client.Generation
}

func (o observed) admit(others []*cephv1.CephClient) pass.Report {
	client, entity := o.client, entityOf(o.client)
	if known := client.Status.Info[infoEntity]; known != "" && known != entity {
		return pass.Blocked(storage.ReasonCannotChange,
			"spec.name: Ceph cannot rename %s to %s; restore the name, or make another CephClient", known, entity)
	}
	for _, other := range others {
		if other.Name != client.Name && other.Status.Info[infoEntity] == entity {
			return pass.Blocked(storage.ReasonNameTaken, "%s belongs to CephClient %s; choose another name", entity, other.Name)
		}
	}
	if _, usable := o.secretKey(); !usable {
		return pass.Blocked(storage.ReasonNameTaken,
			"Secret %s exists and is not this client's; delete it, or use another secretName", secretName(client))
	}
	if o.user.Key != "" && !o.ownsUser() && !storage.AsksToAdopt(client) {
		return pass.Blocked(storage.ReasonNameTaken,
			"%s exists in Ceph and was not made for this resource; choose another name, or annotate it "+
				"with %s=true to replace that user's caps and delete it with the resource", entity, storage.AdoptAnnotation)
	}
	return pass.Done("")
}

func syncClient(ctx context.Context, p *storage.Pass, client *cephv1.CephClient) (pass.Report, error) {
	entity, status := entityOf(client), &client.Status.ResourceStatus
	o, err := observe(ctx, p.Cluster, client, entity)
	if err != nil {
		return pass.Report{}, err
	}
	others, err := kinds.CephClients.In(p.Kube).List(ctx, p.Namespace, nil)
	if report := o.admit(others); err != nil || !report.IsDone() {
		return report, err
	}
	recorded := status.Info[infoEntity] == entity
	if o.user.Key != "" && !recorded {
		if err := guard.ProveAdoptable(ctx, p.Cluster, entity); err != nil {
			return pass.Report{}, err
		}
	}
	if err := o.recallGeneration(ctx, p.Cluster); err != nil {
		return pass.Report{}, err
	}
	if o.user.Key != "" && !recorded && rotationDue(client) {
		// The Secret cannot be the proof of ownership while the key changes.
		storage.SetInfo(status, infoEntity, entity)
		return recording("the key of %s is about to be replaced", entity), nil
	}
	if old := status.Info[infoSecret]; old != "" && old != secretName(client) {
		// Status names the new Secret before it is made, so that it too is found if the name changes again.
		if err := guard.DeleteSecret(ctx, p.Kube, o.maker(), old); err != nil {
			return pass.Report{}, err
		}
		storage.SetInfo(status, infoSecret, secretName(client))
		return recording("Secret %s is about to be made", secretName(client)), nil
	}
	wantedType := ceph.KeyType(client.Spec.Security.Cephx.KeyType)
	if ciphers := p.View.Quorum.Ciphers; wantedType == ceph.AES && !ciphers.Allows(wantedType) &&
		(o.user.Key == "" || rotationDue(client)) {
		return pass.Blocked(storage.ReasonCephRefused, "spec.security.cephx.keyType: the cluster takes no keys of type aes; "+
			"remove the field, or set the CephCluster's security.cephx.allowedCiphers to [aes, aes256k]"), nil
	}
	key, err := ensureUser(ctx, p.Cluster, o)
	if err != nil {
		return pass.Report{}, err
	}
	storage.SetInfo(status, infoEntity, entity)
	o.record.Value.Owns = storage.UserWithKey(entity, key)
	if err := o.record.Save(ctx); err != nil {
		return pass.Report{}, err
	}
	storage.NoteKey(p.Cluster, &client.Status.Cephx, key)
	report := pass.Done("%s is ready", entity)
	if have := client.Status.Cephx; wantedType != "" && have.KeyType != string(wantedType) {
		report = report.Warn(storage.ReasonCannotChange, "spec.security.cephx.keyType: the key stays of type %s, since a new one cuts off "+
			"its users; to replace it, set keyRotationPolicy to KeyGeneration and keyGeneration to %d", have.KeyType, have.KeyGeneration+1)
	}
	if !client.Spec.RemoveSecret {
		storage.SetInfo(status, infoSecret, secretName(client))
		return report, o.writeSecret(ctx, p.Cluster, key)
	}
	delete(status.Info, infoSecret)
	return report, guard.DeleteSecret(ctx, p.Kube, o.maker(), secretName(client))
}

func recording(format, name string) pass.Report {
	return pass.Waiting(storage.ReasonRecording, format, name).RetryIn(time.Millisecond)
}

// recallGeneration has status and Ceph agree on the key's generation, so that a lost or old status replaces no key.
func (o observed) recallGeneration(ctx context.Context, c *pass.Cluster) error {
	status := &o.client.Status.Cephx
	if o.user.Key == "" || max(o.client.Spec.Security.Cephx.KeyGeneration, status.KeyGeneration) <= 1 {
		return nil
	}
	noted, err := guard.ClientKeyGeneration(ctx, c, o.user)
	switch {
	case err != nil:
		return err
	case noted > status.KeyGeneration:
		*status = cephv1.CephxStatus{KeyGeneration: noted}
	case noted < status.KeyGeneration && status.KeyGeneration > 1 && !rotationDue(o.client):
		return guard.NoteClientKey(ctx, c, o.user, status.KeyGeneration)
	}
	return nil
}

// ensureUser makes, updates or rotates the user, and returns its key.
func ensureUser(ctx context.Context, c *pass.Cluster, o observed) (string, error) {
	client := o.client
	want := ceph.User{Entity: entityOf(client), Key: o.user.Key, Caps: ceph.Caps{}}
	for daemon, caps := range client.Spec.Caps {
		want.Caps[daemon] = strings.TrimSpace(caps)
	}
	if want.Key == "" {
		return createUser(ctx, c, o, want)
	}
	storage.SetInfo(&client.Status.ResourceStatus, infoEntity, want.Entity)
	if !maps.Equal(want.Caps, o.user.Caps) {
		if err := c.Ceph.AuthCaps(ctx, want.Entity, want.Caps); err != nil {
			return "", err
		}
	}
	if !rotationDue(client) {
		return want.Key, nil
	}
	return rotate(ctx, c, o, want)
}

func rotationDue(client *cephv1.CephClient) bool {
	cephx := client.Spec.Security.Cephx
	return cephx.KeyRotationPolicy == "KeyGeneration" && cephx.KeyGeneration > max(client.Status.Cephx.KeyGeneration, 1)
}

// createUser stores the key before Ceph learns it, so that a later pass can tell that the user is ours.
func createUser(ctx context.Context, c *pass.Cluster, o observed, want ceph.User) (key string, err error) {
	want.Key, _ = o.secretKey()
	// A user that was there once may have been removed to revoke its key.
	if _, damaged := ceph.KeyTypeOf(want.Key); damaged != nil || o.client.Status.Info[infoEntity] != "" || o.record.Found() {
		if want.Key, err = newKey(c, o.client); err != nil {
			return "", err
		}
	}
	if err := o.writeSecret(ctx, c, want.Key); err != nil {
		return "", err
	}
	generation := o.client.Spec.Security.Cephx.KeyGeneration
	if generation > 1 {
		if err := guard.NoteClientKey(ctx, c, want, generation); err != nil {
			return "", err
		}
	}
	o.client.Status.Cephx = cephv1.CephxStatus{KeyGeneration: generation}
	return want.Key, c.Ceph.AuthAdd(ctx, want)
}

func rotate(ctx context.Context, c *pass.Cluster, o observed, want ceph.User) (key string, err error) {
	// A Secret with no owner is known only by the key that is about to go.
	if o.secret != nil {
		if err := o.writeSecret(ctx, c, o.user.Key); err != nil {
			return "", err
		}
	}
	if want.Key, err = newKey(c, o.client); err != nil {
		return "", err
	}
	if err := guard.ReplaceClientKey(ctx, c, o.client, want); err != nil {
		return "", err
	}
	o.client.Status.Cephx = cephv1.CephxStatus{KeyGeneration: o.client.Spec.Security.Cephx.KeyGeneration}
	return want.Key, nil
}

func newKey(c *pass.Cluster, client *cephv1.CephClient) (string, error) {
	return ceph.NewKey(cmp.Or(ceph.KeyType(client.Spec.Security.Cephx.KeyType), c.View.Quorum.Ciphers.Preferred, ceph.AES))
}

func (o observed) writeSecret(ctx context.Context, c *pass.Cluster, key string) error {
	client := o.client
	return guard.WriteSecret(ctx, c.Kube, o.maker(), &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{Namespace: c.Namespace, Name: secretName(client), OwnerReferences: kube.OwnedBy(kindName, client)},
		Type:       kube.SecretType,
		Data:       map[string][]byte{client.UserName(): []byte(key), "userID": []byte(client.UserName()), "userKey": []byte(key)},
	})
}

func deleteClient(ctx context.Context, p *storage.Pass, client *cephv1.CephClient) (pass.Report, error) {
	entity := client.Status.Info[infoEntity]
	if entity == "" && len(validation.Client(client).Errors()) > 0 {
		return pass.Done(""), nil
	}
	o, err := observe(ctx, p.Cluster, client, cmp.Or(entity, entityOf(client)))
	// A key that may not even read users has made none.
	if ceph.IsDenied(err) && entity == "" {
		return pass.Done(""), nil
	}
	if err != nil || o.user.Key == "" || !o.ownsUser() {
		return pass.Done(""), err
	}
	return pass.Done(""), guard.RemoveClientUser(ctx, p.Cluster, client, o.user.Entity)
}
