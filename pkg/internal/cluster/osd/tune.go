package osd

import (
	"context"
	"errors"
	"fmt"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
)

const kibPerTiB = 1 << 30

// tune applies the spec's classes and raises the weights of grown OSDs, where the spec allows that.
func (p *provisioner) tune(ctx context.Context) error {
	if storage := &p.Spec.Storage; !p.cephReady() || !storage.AllowDeviceClassUpdate && !storage.AllowOSDCrushWeightUpdate {
		return nil
	}
	circumstances := fmt.Sprint(p.Object.Generation, p.osdMap.Epoch, p.View.Capacity.Total)
	p.memory.Lock()
	unchanged := p.memory.tuned == circumstances
	p.memory.Unlock()
	if unchanged {
		return nil
	}
	listed, err := p.Ceph.OSDShares(ctx)
	if errors.Is(err, ceph.ErrNoMgr) {
		return nil // a mgr's return starts another pass
	} else if err != nil {
		return err
	}
	shares := make(map[int]ceph.OSDShare, len(listed))
	for _, share := range listed {
		shares[share.ID] = share
	}
	for _, t := range p.targets {
		for _, osd := range t.instances {
			if share, placed := shares[osd.id]; placed && p.active(osd) {
				if err := p.tuneShare(ctx, t, osd, share); err != nil {
					return err
				}
			}
		}
	}
	p.memory.Lock()
	defer p.memory.Unlock()
	p.memory.tuned = circumstances
	return nil
}

func (p *provisioner) tuneShare(ctx context.Context, t *target, osd *instance, share ceph.OSDShare) error {
	if class := p.configuredClass(t, osd); class != "" && class != share.Class {
		if err := p.Ceph.SetDeviceClass(ctx, osd.id, class); err != nil {
			return err
		}
		p.Announce(ctx, ReasonRetuned, fmt.Sprintf("Changed the device class of %s to %s", osd, class))
	}
	// A weight of zero, or one that the spec gave, is somebody's decision.
	size := float64(share.KiB) / kibPerTiB
	if !p.Spec.Storage.AllowOSDCrushWeightUpdate || osd.weight != "" || share.Weight == 0 || size < share.Weight*1.01 {
		return nil
	}
	if err := p.Ceph.SetCrushWeight(ctx, osd.id, size); err != nil {
		return err
	}
	p.Announce(ctx, ReasonRetuned, fmt.Sprintf("Raised the CRUSH weight of %s to %.4f, since it has grown", osd, size))
	return nil
}

func (p *provisioner) wantedClass(t *target, osd *instance) string {
	if class := p.configuredClass(t, osd); class != "" {
		return class
	}
	return osd.class
}

// configuredClass is the class that the spec names for an existing OSD, if it may be changed to that.
func (p *provisioner) configuredClass(t *target, osd *instance) string {
	if !p.Spec.Storage.AllowDeviceClassUpdate || !t.named {
		return ""
	}
	c := t.selection.Config
	if t.claim == "" {
		d, found := p.holds(t, osd.uuid)
		chosen, _, err := t.selection.choose([]disk.Disk{d}, p.filters)
		if !found || err != nil || len(chosen) == 0 {
			return ""
		}
		c = chosen[0].config
	}
	if !validClass.MatchString(c[keyClass]) {
		return ""
	}
	return c[keyClass]
}
