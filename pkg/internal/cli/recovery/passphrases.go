package recovery

import (
	"context"
	"fmt"
	"maps"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/cli/session"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/passphrase"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/cephpod"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdkey"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdpod"
)

// copyOSDs adds what opens the OSDs' disks and is neither on them nor in the Secrets that every export has.
func copyOSDs(ctx context.Context, s *session.Session, saved *backup, skipMons bool) error {
	all, err := s.Kube.Deployments.ListLive(ctx, s.Namespace, map[string]string{kube.LabelApp: osdpod.App})
	if err != nil {
		return err
	}
	// An old Rook's Deployment does not say that its OSD is encrypted, and a lost one says nothing.
	keyrings, err := s.Kube.Secrets.ListLive(ctx, s.Namespace, map[string]string{kube.LabelApp: osdpod.App})
	if err != nil {
		return err
	}
	onHosts := encryptsHosts(&s.Cluster.Spec.Storage) ||
		slices.ContainsFunc(keyrings, func(keyring *corev1.Secret) bool { return len(keyring.Data[cephpod.LockboxFile]) > 0 })
	outside, credentials := map[string]int{}, map[string]bool{}
	for _, d := range all {
		place := passphrase.PlaceOf(d, &s.Cluster.Spec)
		onHosts = onHosts || passphrase.InMons(d)
		if place != (osdkey.Place{}) && place != passphrase.InSecrets {
			outside[place.String()]++
		}
		for _, source := range place.Sources() {
			credentials[source.Secret] = true
		}
		// Either corvid could not build this pod again, or only this pod knows its key store.
		if osdpod.OnlyRookBuilds(d) || place.Outside() && place != passphrase.Wanted(&s.Cluster.Spec) {
			d.Status = appsv1.DeploymentStatus{}
			saved.put(deployments, d)
		}
	}
	for _, store := range slices.Sorted(maps.Keys(outside)) {
		s.Note("The passphrases of %d OSDs stay in %s. Back that up too.", outside[store], store)
	}
	if err := saved.collect(ctx, s.Kube, secrets, func(obj metav1.Object) bool { return credentials[obj.GetName()] }); err != nil {
		return err
	}
	if !onHosts {
		return nil
	}
	if skipMons {
		s.Note("The passphrases of encrypted OSDs on hosts are left out. Keep an earlier export that has them.")
		return nil
	}
	if err := copyFromMons(ctx, s, saved); err != nil {
		return fmt.Errorf("read the passphrases of encrypted OSDs on hosts from the mons: %w; to export without them, pass --skip-mons",
			err)
	}
	return nil
}

// encryptsHosts finds the OSDs that have lost their Deployments too.
func encryptsHosts(storage *cephv1.StorageSpec) bool {
	nodes := append([]cephv1.StorageNode{{Config: storage.Config, Selection: storage.Selection}}, storage.Nodes...)
	asks := func(config map[string]string) bool { return config["encryptedDevice"] == "true" }
	return slices.ContainsFunc(nodes, func(node cephv1.StorageNode) bool {
		return asks(node.Config) || slices.ContainsFunc(node.Devices, func(device cephv1.Device) bool { return asks(device.Config) })
	})
}

// copyFromMons saves the passphrases as a Secret. After an import the operator gives them to the mons, and deletes it.
func copyFromMons(ctx context.Context, s *session.Session, saved *backup) error {
	client, err := s.ConnectThroughMon(ctx)
	if err != nil {
		return err
	}
	defer client.Close()
	passphrases, err := client.OSDPassphrases(ctx)
	if len(passphrases) == 0 {
		return err
	}
	secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: s.Namespace, Name: osdkey.ExportedSecret}, Data: map[string][]byte{}}
	if earlier, found := saved.find(secrets, secret.Name).(*corev1.Secret); found {
		maps.Copy(secret.Data, earlier.Data)
	}
	for uuid, passphrase := range passphrases {
		secret.Data[uuid] = []byte(passphrase)
	}
	saved.put(secrets, secret)
	return nil
}
