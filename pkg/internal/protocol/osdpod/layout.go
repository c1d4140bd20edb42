package osdpod

import (
	"context"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"

	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdkey"
)

// Rook's label and variables for an OSD's layout. corvid writes the same, so that either can read what the other made.
const (
	LabelEncrypted = "encrypted"
	EnvDB          = "ROOK_METADATA_DEVICE"
	EnvWAL         = "ROOK_WAL_DEVICE"
	EnvEncrypted   = "ROOK_ENCRYPTED_DEVICE"
)

// AnnotationRebuild, on the stopped Deployment of a destroyed OSD and with that OSD's UUID as the value, has its devices
// erased. They then become the OSD that the spec asks for, under the same id.
const AnnotationRebuild = "corvid/rebuild"

// Layout is how an OSD lies on its devices.
type Layout struct {
	// LVM is set if the devices are logical volumes, which are found by ceph-volume's tags.
	LVM bool
	// Encrypted is set if there is LUKS under BlueStore.
	Encrypted bool
	// Key is where the passphrase of an OSD on claims is. The mons have that of one on a host.
	Key osdkey.Place
	// Data, DB and WAL are where the devices were last seen.
	Data, DB, WAL string
}

// LayoutOf reads the layout from a Deployment of Rook's or of any corvid's.
//
// For an OSD on LVM that Rook made, Encrypted repeats what a spec once asked, and Data may name the database's volume.
// Its tags have the truth, and its pod goes by those.
func LayoutOf(d *appsv1.Deployment) Layout {
	// An old Rook made only LVM OSDs, and set no mode.
	l := Layout{LVM: Env(d, EnvMode) != "raw", Key: KeyPlace(d), Data: Env(d, EnvData), DB: Env(d, EnvDB), WAL: Env(d, EnvWAL)}
	// Rook labels an older OSD as the spec once had it. A raw one is encrypted only if its pod opens it.
	l.Encrypted = l.LVM && (d.Labels[LabelEncrypted] == "true" || Env(d, EnvEncrypted) == "true") ||
		l.Key != osdkey.Place{} || strings.Contains(l.Data, "-dmcrypt")
	return l
}

// Encrypted is that of the Deployment's Layout.
func Encrypted(d *appsv1.Deployment) bool { return LayoutOf(d).Encrypted }

// Removed lists the UUIDs of the OSDs that were removed on request, the latest last. Their logical volumes may go.
// That Ceph lacks an OSD is not enough for that, since the mons may have been put back from a backup.
var Removed = kube.Record[[]string]{Name: "corvid-osd-removed", Version: 1}

// maxRemoved keeps the record small. An OSD's volumes go within minutes, unless its node is away.
const maxRemoved = 1000

// NoteRemoved adds an OSD to Removed.
func NoteRemoved(ctx context.Context, client *kube.Client, namespace, uuid string) error {
	stored, err := Removed.Load(ctx, client, namespace)
	if err != nil || slices.Contains(stored.Value, uuid) {
		return err
	}
	stored.Value = slices.Concat(stored.Value[max(0, len(stored.Value)+1-maxRemoved):], []string{uuid})
	return stored.Save(ctx)
}
