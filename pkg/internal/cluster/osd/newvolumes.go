package osd

import (
	"slices"
	"strings"

	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// newVolumes names the devices that were provisioned for corvid's own claims, from no source, and have never held an OSD.
// Their unwritten blocks may read as noise, as those of an encrypted cloud volume do.
func (t *target) newVolumes() (devices []string) {
	if t.group == nil || len(t.Made) > 0 || len(t.instances) > 0 {
		return nil
	}
	for _, role := range claimRoles {
		claim := t.group.claims[role]
		// A provisioner names a volume after the UID of the claim that it is made for, which a restored claim has lost.
		if claim != nil && strings.HasSuffix(claim.Spec.VolumeName, "-"+string(claim.UID)) && claim.Annotations[annotationOwnClaim] != "" &&
			claim.Spec.DataSource == nil && claim.Spec.DataSourceRef == nil {
			devices = append(devices, role.device())
		}
	}
	return devices
}

// annotationOwnClaim marks the claims that corvid made.
const annotationOwnClaim = "corvid/made-for-osd"

// withoutNoise shows as blank the new volumes that hold nothing of a known format.
func withoutNoise(disks []disk.Disk, newVolumes []string) []disk.Disk {
	if len(newVolumes) == 0 {
		return disks
	}
	return sliceutil.Map(disks, func(d disk.Disk) disk.Disk {
		if d.Signature == disk.SignatureUnknown && slices.Contains(newVolumes, d.Name) {
			d.Signature = ""
		}
		return d
	})
}
