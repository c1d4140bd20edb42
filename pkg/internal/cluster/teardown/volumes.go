package teardown

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdkey"
)

const (
	// ReasonVolumesKept means that no new cluster is made, because the volumes of a deleted one wait in its namespace's name.
	ReasonVolumesKept pass.Reason = "VolumesKept"
	// ReasonVolumeUnclaimed warns of a mon's or OSD's volume that is kept, and whose claim was deleted by somebody else.
	ReasonVolumeUnclaimed pass.Reason = "VolumeUnclaimed"
)

// No informer watches volumes.
const (
	recheckKeptVolumes = 10 * time.Minute
	recheckNewVolumes  = 15 * time.Second
)

const howToLetVolumesGo = "If their data is not wanted, set their persistentVolumeReclaimPolicy to Delete, which DESTROYS it, " +
	"or take their label " + guard.LabelKeptFor + " off"

var allKept = pass.Done("The volumes of mons and OSDs, if any, outlive their claims")

// VolumeKeeper remembers its last look at the volumes. Only one lane uses it.
type VolumeKeeper struct {
	claims string
	due    time.Time
	report pass.Report
}

// Sync makes the volumes of mons and OSDs outlive their claims, which go with the namespace.
func (k *VolumeKeeper) Sync(ctx context.Context, c *pass.Cluster) (pass.Report, error) {
	claims, err := c.Kube.Claims.List(ctx, c.Namespace, nil)
	if err != nil {
		return pass.Report{}, err
	}
	claims = slices.DeleteFunc(claims, func(claim *corev1.PersistentVolumeClaim) bool {
		return !IsDaemonsClaim(claim) || claim.Spec.VolumeName == ""
	})
	if len(claims) == 0 && c.Ceph == nil && c.Object.Status.Ceph.FSID == "" { // the founding has just looked
		return allKept, nil
	}
	inputs := []string{strconv.FormatBool(c.Ceph != nil)}
	for _, claim := range claims {
		inputs = append(inputs, claim.ResourceVersion)
	}
	if kube.Hash(inputs) == k.claims && time.Now().Before(k.due) {
		return k.report, nil
	}
	report, err := keepVolumes(ctx, c, claims)
	if err == nil && c.Ceph != nil && c.Object.DeletionTimestamp == nil {
		err = guard.DropKeptIdentity(ctx, c)
	}
	if err == nil {
		*k = VolumeKeeper{kube.Hash(inputs), time.Now().Add(cmp.Or(report.Retry, recheckKeptVolumes)), report}
	}
	return report, err
}

func keepVolumes(ctx context.Context, c *pass.Cluster, claims []*corev1.PersistentVolumeClaim) (pass.Report, error) {
	volumes, err := c.Kube.Volumes.ListLive(ctx, "", labels.Set{guard.LabelKeptFor: c.Namespace})
	if err != nil {
		return pass.Report{}, err
	}
	byName := map[string]*corev1.PersistentVolume{}
	for _, volume := range volumes {
		byName[volume.Name] = volume
	}
	report := allKept
	var failures []error
	for _, claim := range claims {
		kept, err := keepVolumeOf(ctx, c, claim, byName[claim.Spec.VolumeName])
		if failures = append(failures, err); !kept {
			report = report.RetryIn(recheckNewVolumes)
		}
	}
	if left := unclaimed(volumes, claims); len(left) > 0 {
		report = report.Warn(ReasonVolumeUnclaimed, "The PersistentVolumes %s hold a mon or an OSD, and have lost their claims. "+
			"To bind them again, run corvid recover volumes. %s", pass.Some(left), howToLetVolumesGo)
	}
	return report, errors.Join(failures...)
}

// keepVolumeOf looks the volume up if it is nil.
func keepVolumeOf(
	ctx context.Context, c *pass.Cluster, claim *corev1.PersistentVolumeClaim, volume *corev1.PersistentVolume,
) (bool, error) {
	// An encrypted volume is lost without its key.
	key, found, err := c.Kube.Secrets.Get(ctx, c.Namespace, osdkey.Prefix+claim.Name)
	if found && key.DeletionTimestamp == nil && claim.DeletionTimestamp == nil {
		_, err = c.Kube.Secrets.AddFinalizer(ctx, key, guard.ProtectionFinalizer)
	}
	if err == nil && volume == nil {
		volume, _, err = c.Kube.Volumes.Live(ctx, "", claim.Spec.VolumeName)
	}
	if err != nil || volume == nil {
		return false, err
	}
	return guard.KeepVolume(ctx, c, volume, claim)
}

// unclaimed names the kept volumes that none of the claims has.
func unclaimed(volumes []*corev1.PersistentVolume, claims []*corev1.PersistentVolumeClaim) (names []string) {
	claimed := map[string]bool{}
	for _, claim := range claims {
		claimed[claim.Spec.VolumeName] = true
	}
	for _, volume := range volumes {
		if !claimed[volume.Name] && volume.Spec.PersistentVolumeReclaimPolicy == corev1.PersistentVolumeReclaimRetain {
			names = append(names, volume.Name)
		}
	}
	return names
}

// CheckNoVolumesAreKept is done unless a new cluster would take the names of claims whose volumes still hold an earlier one.
func CheckNoVolumesAreKept(ctx context.Context, c *pass.Cluster) (pass.Report, error) {
	volumes, volumesErr := c.Kube.Volumes.ListLive(ctx, "", labels.Set{guard.LabelKeptFor: c.Namespace})
	claims, claimsErr := c.Kube.Claims.List(ctx, c.Namespace, nil)
	left, err := unclaimed(volumes, claims), errors.Join(volumesErr, claimsErr)
	if err != nil || len(left) == 0 {
		return pass.Report{}, err
	}
	return pass.Blocked(ReasonVolumesKept,
		"No new cluster is made, because the PersistentVolumes %s hold an earlier cluster of this namespace. "+
			"To bring it back, run corvid recover namespace, or corvid identity import. %s", pass.Some(left), howToLetVolumesGo), nil
}
