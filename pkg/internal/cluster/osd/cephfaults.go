package osd

import (
	"context"
	"errors"
	"slices"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/options"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
)

// The warnings about faults of early releases of Ceph 19.
const (
	// ReasonFaultyCeph means that the Ceph version has a fault that harms OSDs, and should be upgraded.
	ReasonFaultyCeph pass.Reason = "CephVersionHarmsOSDs"
	// ReasonGrowthDeferred means that an OSD keeps its size, because this Ceph version would break it by growing it.
	ReasonGrowthDeferred pass.Reason = "OSDGrowthDeferred"
)

const elasticBlobs = "bluestore_elastic_shared_blobs"

// elasticBlobsCrash is Ceph's bug 70390. The option is fixed at mkfs, so an OSD that has it must be made anew.
func elasticBlobsCrash(v ceph.Version) bool {
	return v.Major == ceph.Squid && !v.AtLeast(ceph.Squid, 2, 4)
}

// growthAborts holds where bluefs-bdev-expand stops half done once it passes the place of a label's copy.
func growthAborts(v ceph.Version) bool { return v.Major == ceph.Squid && !v.AtLeast(ceph.Squid, 2, 3) }

// addSafeDefaults yields to any value of the user's, since "global" is the weakest section.
func addSafeDefaults(usable map[options.Key]string, v ceph.Version) {
	if k := options.NewKey("global", elasticBlobs); elasticBlobsCrash(v) && usable[k] == "" {
		usable[k] = "false"
	}
}

func reportCephFaults(ctx context.Context, p *provisioner) (report pass.Report, err error) {
	if !elasticBlobsCrash(p.Image.Version) || len(p.instances) == 0 {
		return report, nil
	}
	report = report.Warn(ReasonFaultyCeph, "on Ceph %s an OSD that was made with %s can crash under erasure coding: "+
		"upgrade to 19.2.4 or later. New OSDs get it off unless you set it; replace those that crash", p.Image.Version, elasticBlobs)
	if !growthAborts(p.Image.Version) || !p.cephReady() {
		return report, nil
	}
	held, err := heldBack(ctx, p.snapshot)
	if len(held) > 0 {
		report = report.Warn(ReasonGrowthDeferred, "Ceph %s would break %s by growing into the larger device, "+
			"so the size stays until you upgrade to 19.2.3 or later", p.Image.Version, pass.Some(held))
	}
	return report, err
}

// heldBack names the OSDs whose devices have grown past the place of a label.
func heldBack(ctx context.Context, s *snapshot) (names []string, err error) {
	sizes := map[int]uint64{}
	for _, osd := range s.instances {
		t := s.targetOf(osd)
		i := slices.IndexFunc(t.disks(), func(d disk.Disk) bool { return s.ours(d) && d.Label.UUID == osd.uuid })
		if i < 0 {
			continue
		}
		d := t.disks()[i]
		if t.group != nil { // a claim is not inspected again
			d.Size = uint64(t.group.claims[roleData].Status.Capacity.Storage().Value())
		}
		if d.OutgrowsLabels() {
			sizes[osd.id] = d.Size
		}
	}
	if len(sizes) == 0 {
		return nil, nil
	}
	usages, err := s.Ceph.OSDUsages(ctx)
	if errors.Is(err, ceph.ErrNoMgr) {
		return nil, nil
	}
	for _, osd := range s.instances {
		// It may have grown under another version since it was inspected.
		if kib := usages[osd.id].SizeKiB; kib > 0 && kib<<10 < sizes[osd.id]/100*99 {
			names = append(names, osd.String())
		}
	}
	return names, err
}
