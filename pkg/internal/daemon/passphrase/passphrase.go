// Package passphrase makes and finds the passphrases of encrypted OSDs on claims, and gives them to pods.
package passphrase

import (
	"context"
	"fmt"

	appsv1 "k8s.io/api/apps/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/keystore"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdkey"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdpod"
)

// InSecrets is the place of a cluster that names no key store.
var InSecrets = osdkey.Place{Provider: osdkey.Secrets}

// Wanted is where the spec wants new passphrases.
func Wanted(spec *cephv1.ClusterSpec) osdkey.Place {
	return osdkey.PlaceFor(spec.Security.KMS.ConnectionDetails, spec.Security.KMS.TokenSecretName)
}

// Refusal says why no encrypted OSD can be made on a claim, after "it", or returns "".
func Refusal(spec *cephv1.ClusterSpec) string {
	if err := Wanted(spec).Check(); err != nil {
		return "is to be encrypted, and " + err.Error()
	}
	return ""
}

// PlaceOf says where an OSD's passphrase is, and is zero unless the OSD is encrypted and on claims. An OSD stays with its
// provider. It follows the spec's details while the spec names that provider, and otherwise keeps those of its pod.
func PlaceOf(d *appsv1.Deployment, spec *cephv1.ClusterSpec) osdkey.Place {
	place := osdpod.KeyPlace(d)
	if wanted := Wanted(spec); wanted.Provider == place.Provider {
		return wanted
	}
	return place
}

// Store returns the cluster's one client of a store.
func Store(c *pass.Cluster, place osdkey.Place) (osdkey.Store, error) {
	if store := c.Memory.KeyStores.Get(place); store != nil {
		return store, nil
	}
	store, err := keystore.Open(place, keystore.InCluster{Kube: c.Kube, Namespace: c.Namespace, Account: daemon.OSDAccount})
	if err != nil {
		return nil, err
	}
	if c.Operator.KeyStore != nil && place.Outside() {
		store = c.Operator.KeyStore
	}
	c.Memory.KeyStores.Set(place, store)
	return store, nil
}

// Ensure gives a blank claim a passphrase in the spec's store, unless it has one there, and reads it back.
func Ensure(ctx context.Context, c *pass.Cluster, claim string) (osdkey.Place, error) {
	place, entry := Wanted(c.Spec), osdkey.Current.Entry(claim)
	store, err := Store(c, place)
	if err != nil {
		return place, err
	}
	stored, err := store.Get(ctx, entry)
	if err == nil && stored == "" {
		err = Add(ctx, store, entry, osdkey.New())
	}
	if err == nil {
		err = protect(ctx, c, entry)
	}
	if err != nil {
		return place, fmt.Errorf("store the passphrase of claim %s: %w", claim, err)
	}
	return place, nil
}

// Add creates an entry and reads it back.
func Add(ctx context.Context, store osdkey.Store, entry, passphrase string) error {
	if err := store.Create(ctx, entry, passphrase); err != nil {
		return err
	}
	stored, err := store.Get(ctx, entry)
	if err == nil && stored != passphrase {
		return fmt.Errorf("the entry %s does not read back as it was written; check the key store", entry)
	}
	return err
}

// protect keeps an entry's Secret, if it has one, through the deletion of the namespace.
func protect(ctx context.Context, c *pass.Cluster, entry string) error {
	secret, found, err := c.Kube.Secrets.Live(ctx, c.Namespace, entry)
	switch {
	case !found:
	case secret.DeletionTimestamp != nil:
		err = fmt.Errorf("the Secret %s is being deleted; remove its finalizers if no disk needs it", entry)
	default:
		_, err = c.Kube.Secrets.AddFinalizer(ctx, secret, guard.ProtectionFinalizer)
	}
	return err
}

// Find looks for the passphrase of a claim whose OSD has no Deployment: in the spec's store, then in Secrets. It makes none.
func Find(ctx context.Context, c *pass.Cluster, claim string) (osdkey.Place, bool, error) {
	for _, place := range []osdkey.Place{Wanted(c.Spec), InSecrets} {
		if !place.Usable() {
			continue
		}
		if stored, err := get(ctx, c, place, claim); err != nil || stored != "" {
			return place, err == nil, err
		}
	}
	return osdkey.Place{}, false, nil
}

// Read returns a claim's passphrase. That there is none is an error.
func Read(ctx context.Context, c *pass.Cluster, place osdkey.Place, claim string) (string, error) {
	stored, err := get(ctx, c, place, claim)
	if err == nil && stored == "" {
		err = Missing(place, claim)
	}
	return stored, err
}

// Missing is the error for a passphrase that its store does not have.
func Missing(place osdkey.Place, claim string) error {
	return fmt.Errorf("there is no entry %s in %s; restore it, or correct spec.security.kms", osdkey.Current.Entry(claim), place)
}

func get(ctx context.Context, c *pass.Cluster, place osdkey.Place, claim string) (string, error) {
	store, err := Store(c, place)
	if err != nil {
		return "", err
	}
	return store.Get(ctx, osdkey.Current.Entry(claim))
}
