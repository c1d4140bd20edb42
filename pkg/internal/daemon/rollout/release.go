package rollout

import (
	"context"
	"strconv"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// releaseLags reports whether the OSD map still admits a release older than the image's.
func (g *gate) releaseLags() bool {
	if g.c.View == nil || g.c.Spec.External.Enable || g.c.Image.Version.Release() == "" {
		return false
	}
	required := ceph.ReleaseMajor(g.c.View.OSDs.RequireOSDRelease)
	return required != 0 && required < g.c.Image.Version.Major
}

// finishUpgrade raises require-osd-release. That cannot be undone, so it waits
// for every OSD, even one that is down.
func (g *gate) finishUpgrade(ctx context.Context) (pass.Report, error) {
	done := pass.Done("No restart is pending")
	if !g.releaseLags() {
		return done, nil
	}
	wanted := g.c.Image.Version
	osds, err := g.c.Ceph.OSDMap(ctx)
	if err != nil || ceph.ReleaseMajor(osds.RequireOSDRelease) >= wanted.Major {
		return done, err
	}
	versions, err := g.c.Ceph.DaemonVersions(ctx, "osd")
	if err != nil {
		return pass.Report{}, err
	}
	var older []string
	for _, osd := range osds.OSDs {
		id := strconv.Itoa(osd.ID)
		if osd.UpFrom != 0 && !osd.Destroyed() && versions[id].Major < wanted.Major {
			older = append(older, "osd."+id)
		}
	}
	if len(older) > 0 {
		return pass.Waiting(ReasonFinishingUpgrade, "require-osd-release stays at %s until %s report Ceph %d; "+
			"start or remove any that are down",
			osds.RequireOSDRelease, pass.Some(older), wanted.Major).RetryIn(5 * recheck), nil
	}
	return done, g.c.Ceph.RequireOSDRelease(ctx, wanted.Release())
}
