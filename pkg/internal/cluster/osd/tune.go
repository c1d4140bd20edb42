package osd

import (
	"context"
	"errors"
	"fmt"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/kube/naming"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

const kibPerTiB = 1 << 30

// tune applies the spec's classes and raises the weights of grown OSDs, where the spec allows that.
func tune(ctx context.Context, p *provisioner) error {
	if storage := &p.Spec.Storage; !p.cephReady() || !storage.AllowDeviceClassUpdate && !storage.AllowOSDCrushWeightUpdate {
		return nil
	}
	circumstances := fmt.Sprint(p.Object.Generation, p.osdMap.Epoch, p.View.Capacity.Total)
	if p.memory.tunedUnder == circumstances {
		return nil
	}
	shares, err := p.Ceph.OSDUsages(ctx)
	if errors.Is(err, ceph.ErrNoMgr) {
		return nil // a mgr's return starts another pass
	} else if err != nil {
		return err
	}
	for _, t := range p.targets {
		for _, osd := range t.instances {
			if share, placed := shares[osd.id]; placed && p.active(osd) {
				if err := tuneShare(ctx, p.snapshot, t, osd, share); err != nil {
					return err
				}
			}
		}
	}
	p.memory.tunedUnder = circumstances
	return nil
}

func tuneShare(ctx context.Context, s *snapshot, t *target, osd *instance, share ceph.OSDUsage) error {
	if class := s.configuredClass(t, osd); class != "" && class != share.Class {
		if err := s.Ceph.SetDeviceClass(ctx, osd.id, class); err != nil {
			return err
		}
		s.Announce(ctx, ReasonRetuned, fmt.Sprintf("Changed the device class of %s to %s", osd, class))
	}
	// A weight of zero, or one that the spec gave, is somebody's decision.
	size := float64(share.SizeKiB) / kibPerTiB
	if !s.Spec.Storage.AllowOSDCrushWeightUpdate || osd.weight != "" || share.Weight == 0 || size < share.Weight*1.01 {
		return nil
	}
	if err := s.Ceph.SetCrushWeight(ctx, osd.id, size); err != nil {
		return err
	}
	s.Announce(ctx, ReasonRetuned, fmt.Sprintf("Raised the CRUSH weight of %s to %.4f, since it has grown", osd, size))
	return nil
}

// configuredClass is the class that the spec names for an existing OSD, if it may be changed to that.
func (s *snapshot) configuredClass(t *target, osd *instance) string {
	if !s.Spec.Storage.AllowDeviceClassUpdate {
		return ""
	}
	return s.namedClass(t, osd)
}

func (s *snapshot) namedClass(t *target, osd *instance) string {
	if !t.named {
		return ""
	}
	c := t.selection.Config
	if t.claim == "" {
		d, found := s.holds(t, osd.uuid)
		chosen, selected := t.selection.picks(d, t.disks(), s.filters)
		if !found || !selected {
			return ""
		}
		c = chosen.config
	}
	if !validClass(c[keyClass]) {
		return ""
	}
	return c[keyClass]
}

// reportKeptClasses warns of the OSDs that an edit of deviceClass has not reached.
func reportKeptClasses(s *snapshot, targets []*target) (report pass.Report) {
	if s.Spec.Storage.AllowDeviceClassUpdate {
		return report
	}
	var kept []string
	for _, t := range targets {
		for _, osd := range t.instances {
			class := s.namedClass(t, osd)
			if class != "" && osd.class != "" && osd.class != class && osd.class != naming.LabelValue(class) && s.active(osd) {
				kept = append(kept, fmt.Sprintf("%s (%s, not %s)", osd, osd.class, class))
			}
		}
	}
	if len(kept) == 0 {
		return report
	}
	return report.Warn(ReasonClassKept, "these OSDs keep their device class, since a change moves data: %s. "+
		"To change it, set storage.allowDeviceClassUpdate", pass.Some(kept))
}
