package rbdmirror

import (
	"cmp"
	"context"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
)

// namespace is one pass over the mirroring of a CephBlockPoolRadosNamespace.
type namespace struct {
	space
	obj    *cephv1.CephBlockPoolRadosNamespace
	poolID int
}

func newNamespace(p *storage.Pass, obj *cephv1.CephBlockPoolRadosNamespace, pool string) *namespace {
	images := ceph.ImageSpace{Pool: pool, Namespace: obj.RadosNamespace()}
	return &namespace{obj: obj, space: space{
		Pass: p, ImageSpace: images, level: images.Level(), generation: obj.Generation,
		resource: &obj.Status.ResourceStatus, status: &obj.Status.RBDMirroringStatus,
	}}
}

// SyncNamespace is SyncPool for a RADOS namespace that exists. parent is nil for a pool that was made by hand.
func SyncNamespace(
	ctx context.Context, p *storage.Pass, obj *cephv1.CephBlockPoolRadosNamespace, pool string, parent *cephv1.CephBlockPool,
) pass.Report {
	n := newNamespace(p, obj, pool)
	if parent != nil {
		n.checks = parent.Spec.StatusCheck
	}
	return n.run(ctx, n.sync)
}

// ReleaseNamespace follows the removal of a namespace. If that stays for others, so does mirroring that their images use.
func ReleaseNamespace(ctx context.Context, p *storage.Pass, obj *cephv1.CephBlockPoolRadosNamespace, pool string) error {
	n := newNamespace(p, obj, pool)
	if err := n.load(ctx); err != nil {
		return err
	}
	err := n.turnOff(ctx)
	if _, refused := guard.Refused(err); refused {
		return n.ledger.remove(ctx, n.Cluster)
	}
	return err
}

func (n *namespace) load(ctx context.Context) error {
	pools, err := n.Ceph.PoolDetails(ctx)
	if err == nil {
		n.poolID = pools[n.Pool].ID
		n.ledger, err = loadLedger(ctx, n.Cluster, n.poolID, n.obj.Name)
	}
	return err
}

func (n *namespace) sync(ctx context.Context) (mirrored bool, err error) {
	spec := n.obj.Spec.Mirroring
	if err := n.load(ctx); err != nil {
		return spec != nil || n.status.MirroringInfo != nil, err
	}
	if spec == nil {
		err := n.turnOff(ctx)
		return n.ledger.found(), err
	}
	if err := n.refresh(ctx); err != nil {
		return true, err
	}
	if n.info.Mode == ceph.MirrorDisabled {
		if pool, err := n.Ceph.MirrorInfo(ctx, ceph.ImageSpace{Pool: n.Pool}); err != nil {
			return true, err
		} else if pool.Mode == ceph.MirrorDisabled {
			n.warn(ReasonPoolNotMirrored, "pool %s is not mirrored; set spec.mirroring in CephBlockPool %s", n.Pool,
				n.obj.Spec.BlockPoolName)
			return true, nil
		}
	}
	mode, remote := cmp.Or(spec.Mode, ceph.MirrorImage), *cmp.Or(spec.RemoteNamespace, &n.Namespace)
	if remote == cephv1.ImplicitRadosNamespace {
		remote = ""
	}
	if remote != n.Namespace {
		if err := n.needTentacle("spec.mirroring.remoteNamespace"); err != nil {
			return true, err
		}
	}
	schedules := schedulesOf(spec.SnapshotSchedules)
	n.adoptFromRook(n.info.HasImages() && n.status.MirroringInfo != nil, schedules)
	// The mgr touches a namespace's schedules only in the mode image.
	if mode == ceph.MirrorPool && n.info.Mode == ceph.MirrorImage {
		n.note(n.setSchedules(ctx, nil))
	}
	if n.note(n.setMode(ctx, mode, remote)); n.info.Mode == ceph.MirrorImage && mode == ceph.MirrorImage {
		n.note(n.setSchedules(ctx, schedules))
	}
	return true, n.mapVolumes(ctx, remote)
}

// mapVolumes takes the peer's resource to be like this one: with the same clusterID, or else with the default.
func (n *namespace) mapVolumes(ctx context.Context, remote string) error {
	pool, err := loadLedger(ctx, n.Cluster, n.poolID, "")
	if err != nil {
		return err
	}
	for _, peer := range pool.Peers {
		if peer.ClusterID == "" {
			continue
		}
		theirs := n.obj.DeepCopy()
		theirs.Namespace, theirs.Spec.Name = peer.ClusterID, cmp.Or(remote, cephv1.ImplicitRadosNamespace)
		if err := mapVolumes(ctx, n.Cluster, theirs.ClusterID(), n.obj.ClusterID(), peer.PoolID, n.poolID); err != nil {
			return err
		}
	}
	return nil
}

// turnOff never disables the unnamed namespace, whose mode is the pool's too.
func (n *namespace) turnOff(ctx context.Context) error {
	disable := n.ledger.Enabled && n.Namespace != ""
	if !disable && len(n.ledger.Schedules) == 0 {
		return n.ledger.remove(ctx, n.Cluster)
	}
	if err := n.refresh(ctx); ceph.IsNotFound(err) {
		return n.ledger.remove(ctx, n.Cluster)
	} else if err != nil {
		return err
	}
	if n.Namespace != "" {
		if err := guard.ProveNotMirrored(ctx, n.Cluster, n.ImageSpace, false); err != nil {
			return err
		}
	}
	if n.info.Mode == ceph.MirrorImage || n.Namespace == "" {
		if err := n.setSchedules(ctx, nil); err != nil {
			return err
		}
	}
	if disable && n.info.Mode != ceph.MirrorDisabled {
		if err := guard.StopMirroring(ctx, n.Cluster, n.ImageSpace, ceph.MirrorDisabled); err != nil {
			return err
		}
	}
	return n.ledger.remove(ctx, n.Cluster)
}
