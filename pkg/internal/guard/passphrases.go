package guard

import (
	"context"
	"fmt"
	"maps"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdkey"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdpod"
)

// PassphraseRotation names the entries of one claim, and the Job that has worked on its disks.
type PassphraseRotation struct {
	Store      osdkey.Store
	Claim, Job string
}

// settled reads the entries, and holds if the Job has succeeded for just these. The current and the next passphrase
// then open every disk of the OSD.
func (r PassphraseRotation) settled(ctx context.Context, c *pass.Cluster, held *osdkey.Passphrases) check {
	return func() (_ string, err error) {
		if *held, err = osdkey.Load(ctx, r.Store, r.Claim); err != nil {
			return "", err
		}
		job, found, err := c.Kube.Jobs.Live(ctx, c.Namespace, r.Job)
		if !found || job.Status.Succeeded == 0 || job.Annotations[osdkey.AnnotationPassphrases] != held.Fingerprint() {
			return "no Job has tried the passphrases that are stored now on its disks; one will", err
		}
		return "", err
	}
}

// PromotePassphrase makes a claim's next passphrase its current one.
//
// Proof: the cluster is this namespace's; a Job has seen that the next one opens the disks; and the one that is
// overwritten is kept as the previous.
func PromotePassphrase(ctx context.Context, c *pass.Cluster, r PassphraseRotation) error {
	var held osdkey.Passphrases
	err := prove("replace the passphrase of claim "+r.Claim, ownsCeph(ctx, c), r.settled(ctx, c, &held), func() (string, error) {
		if !held.Pending() || held[osdkey.Previous] != held[osdkey.Current] {
			return "the store lacks the next one, or a copy of the current one; the rotation will make them", nil
		}
		return "", nil
	})
	if err != nil {
		return err
	}
	return r.Store.Replace(ctx, osdkey.Current.Entry(r.Claim), held[osdkey.Next])
}

// DropSparePassphrases deletes a claim's previous passphrase, and the next unless that has yet to become the current one.
//
// Proof: the cluster is this namespace's, and a Job has seen that the current one opens the disks.
func DropSparePassphrases(ctx context.Context, c *pass.Cluster, r PassphraseRotation) error {
	var held osdkey.Passphrases
	if err := prove("delete the spare passphrases of claim "+r.Claim, ownsCeph(ctx, c), r.settled(ctx, c, &held)); err != nil {
		return err
	}
	if err := r.Store.Delete(ctx, osdkey.Previous.Entry(r.Claim)); err != nil || held.Pending() {
		return err
	}
	return r.Store.Delete(ctx, osdkey.Next.Entry(r.Claim))
}

// DeletePassphrases deletes from the stores all entries of the claims of one erased OSD.
//
// Proof: the CephCluster is deleted with the phrase, and the fsid is its own; and its own cleanup Job has succeeded on these
// very claims. That the Job left none of them alone is the caller's to read from its result.
func DeletePassphrases(ctx context.Context, c *pass.Cluster, fsid, job string, claims []string, stores []osdkey.Store) error {
	erased := func() (string, error) {
		live, found, err := c.Kube.Jobs.Live(ctx, c.Namespace, job)
		if !found || live.Status.Succeeded == 0 || !metav1.IsControlledBy(live, c.Object) {
			return "Job " + job + " has not erased the disks; wait for it", err
		}
		attached := osdpod.ClaimsIn(&live.Spec.Template.Spec)
		if slices.ContainsFunc(claims, func(claim string) bool { return !slices.Contains(attached, claim) }) {
			return "Job " + job + " has erased other claims; delete it, and it runs again", nil
		}
		return "", nil
	}
	err := prove("delete the passphrase of "+pass.Some(claims), erasureIsConfirmed(ctx, c), ownsFSID(ctx, c.Kube, c.Namespace, fsid),
		erased)
	if err != nil {
		return err
	}
	for _, claim := range claims {
		for _, slot := range slices.Backward(osdkey.Slots) {
			if err := deleteEntry(ctx, c, slot.Entry(claim), stores); err != nil {
				return err
			}
		}
	}
	return nil
}

func deleteEntry(ctx context.Context, c *pass.Cluster, entry string, stores []osdkey.Store) error {
	secret, found, err := c.Kube.Secrets.Live(ctx, c.Namespace, entry)
	if found {
		err = c.Kube.Secrets.RemoveFinalizer(ctx, secret, ProtectionFinalizer)
	}
	for _, store := range stores {
		if err == nil {
			err = store.Delete(ctx, entry)
		}
	}
	return err
}

// DropExportedPassphrases deletes the Secret in which an import has brought the passphrases of OSDs on hosts.
//
// Proof: the mons have every one of them.
func DropExportedPassphrases(ctx context.Context, c *pass.Cluster) error {
	secret, found, err := c.Kube.Secrets.Live(ctx, c.Namespace, osdkey.ExportedSecret)
	if !found {
		return err
	}
	err = prove("delete Secret "+secret.Name, func() (string, error) {
		stored, err := c.Ceph.OSDPassphrases(ctx)
		for _, uuid := range slices.Sorted(maps.Keys(secret.Data)) {
			if stored[uuid] != string(secret.Data[uuid]) {
				return fmt.Sprintf("Ceph does not have the OSD with UUID %s under that passphrase; "+
					"delete the Secret if that OSD was removed since the export", uuid), err
			}
		}
		return "", err
	})
	if err != nil {
		return err
	}
	return c.Kube.Secrets.Delete(ctx, secret)
}
