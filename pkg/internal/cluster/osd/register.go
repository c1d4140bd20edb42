package osd

import (
	"context"
	"slices"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
)

// register gives a disk's UUID its id in Ceph, unless it has one.
func (p *preparer) register(ctx context.Context, t *target, v decision) (int, error) {
	if err := p.readCeph(ctx); err != nil {
		return 0, err
	}
	class := v.config.classOf(v.disk)
	osd, known := p.inCeph[v.uuid]
	if !known {
		var err error
		if osd, err = p.newOSD(ctx, t, v, class); err != nil {
			p.fresh = false // it may have happened all the same
			return 0, err
		}
	}
	if osd.UpFrom > 0 { // the id still has the class of the OSD that it replaces
		if err := p.Ceph.SetDeviceClass(ctx, osd.ID, class); err != nil {
			return 0, err
		}
	}
	if affinity, set := v.config.number(keyAffinity, 1); set {
		return osd.ID, p.Ceph.SetPrimaryAffinity(ctx, osd.ID, affinity)
	}
	return osd.ID, nil
}

func (p *preparer) newOSD(ctx context.Context, t *target, v decision, class string) (ceph.OSD, error) {
	key, err := p.newKey(ctx)
	if err != nil {
		return ceph.OSD{}, err
	}
	wanted := ceph.NewOSD{UUID: v.uuid, Key: key, DeviceClass: class}
	osd, replaces, err := p.destroyedOn(ctx, t, v)
	if err != nil {
		return osd, err
	}
	if replaces {
		wanted.Replaces = &osd.ID
	}
	id, err := p.Ceph.OSDNew(ctx, wanted)
	if replaces {
		p.fresh = false // so that the id is not given out twice
	}
	return ceph.OSD{ID: id, UUID: v.uuid, UpFrom: osd.UpFrom}, err
}

// newKey makes a key of the spec's type, or else of the admin's, which the mons are sure to accept.
func (p *preparer) newKey(ctx context.Context) (string, error) {
	if keyType := p.Spec.Security.Cephx.Daemon.KeyType; keyType != "" {
		return ceph.NewKey(ceph.KeyType(keyType))
	}
	admin, err := p.Ceph.AuthGet(ctx, "client.admin")
	if err != nil {
		return "", err
	}
	keyType, err := ceph.KeyTypeOf(admin.Key)
	if err != nil {
		return "", err
	}
	return ceph.NewKey(keyType)
}

// destroyedOn finds the id that is kept for a new OSD: that of the OSD whose database it takes over, or else any other of its target's.
func (p *preparer) destroyedOn(ctx context.Context, t *target, v decision) (ceph.OSD, bool, error) {
	if v.replaces.uuid != "" && p.destroyed[v.replaces.id] {
		osd, _ := p.osdMap.OSD(v.replaces.id)
		return osd, true, nil
	}
	for _, osd := range p.osdMap.OSDs {
		promised := func(other decision) bool { return other.replaces.uuid != "" && other.replaces.id == osd.ID }
		switch i := slices.IndexFunc(t.instances, func(i *instance) bool { return i.id == osd.ID && i.toRebuild() }); {
		case !osd.Destroyed() || slices.ContainsFunc(t.decisions, promised):
			continue
		case i >= 0 && t.survey().onAnyDisk(t.instances[i].uuid): // the id waits for its own disk, which has yet to be erased
			continue
		case i >= 0:
			return osd, true, nil
		case t.host == "":
			continue
		}
		where, err := p.Ceph.OSDLocation(ctx, osd.ID)
		if err != nil {
			return ceph.OSD{}, false, err
		}
		if where["host"] == crushName(t.host) {
			return osd, true, nil
		}
	}
	return ceph.OSD{}, false, nil
}
