package rollout

import (
	"context"
	"fmt"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
)

// refuseDowngrade lets a daemon go back a major release only if Ceph says now that no mon or OSD has run a later one.
// That the image was accepted proves nothing: the spec and its record may have been put back together.
func (g *gate) refuseDowngrade(ctx context.Context, t target) error {
	have, _ := ceph.ParseVersion(t.have.Labels[daemon.LabelCephVersion])
	wanted := g.c.Image.Version
	if have.Major <= wanted.Major || g.c.Spec.External.Enable {
		return nil
	}
	refuse := func(why string) error {
		return fmt.Errorf("%s is not taken back from Ceph %s to %s, since %s; restore spec.cephVersion.image", t, have, wanted, why)
	}
	if g.c.Ceph == nil {
		return refuse("Ceph cannot be asked what has run")
	}
	for _, kind := range []daemon.Kind{daemon.Mon, daemon.OSD} {
		versions, err := g.c.Ceph.DaemonVersions(ctx, string(kind))
		if err != nil {
			return err
		}
		for _, version := range versions {
			if version.Major > wanted.Major {
				return refuse("daemons have run the later release")
			}
		}
	}
	return nil
}
