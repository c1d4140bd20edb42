package guard

import (
	"context"
	"fmt"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// ProveNotMirrored proves that no image of a pool or a RADOS namespace is mirrored, and with namespacesToo that none of
// the pool's namespaces is.
func ProveNotMirrored(ctx context.Context, c *pass.Cluster, space ceph.ImageSpace, namespacesToo bool) error {
	return prove("end the mirroring of "+space.String(), func() (string, error) {
		info, err := c.Ceph.MirrorInfo(ctx, space)
		if err != nil || !info.HasImages() {
			return "", err
		}
		status, err := c.Ceph.MirrorStatus(ctx, space)
		if len(status.Images) == 0 {
			return "", err
		}
		names := sliceutil.Map(status.Images, func(image ceph.MirroredImage) string { return image.Name })
		return fmt.Sprintf("the images %s are mirrored; restore the spec, or in the mode image run for each, at its primary site: "+
			"corvid rbd mirror image disable %s/IMAGE, which deletes the other site's copy", pass.Some(names), space), err
	}, func() (string, error) {
		if !namespacesToo {
			return "", nil
		}
		mirrored, err := c.Ceph.MirroredNamespaces(ctx, space.Pool)
		if len(mirrored) == 0 {
			return "", err
		}
		return fmt.Sprintf("its RADOS namespaces %s are mirrored; restore the spec, or end their mirroring first",
			pass.Some(sliceutil.Map(mirrored, func(m ceph.MirroredSpace) string { return m.Namespace }))), err
	})
}

// StopMirroring gives a pool or a RADOS namespace the mode disabled or init-only.
//
// Proof: that of ProveNotMirrored.
func StopMirroring(ctx context.Context, c *pass.Cluster, space ceph.ImageSpace, mode string) error {
	if err := ProveNotMirrored(ctx, c, space, space.Namespace == "" && mode == ceph.MirrorDisabled); err != nil {
		return err
	}
	info, err := c.Ceph.MirrorInfo(ctx, space)
	// In the mode image Ceph itself refuses to go on if an image has been added since.
	if err == nil && info.Mode == ceph.MirrorPool {
		err = c.Ceph.EnableMirroring(ctx, space, ceph.MirrorImage, info.Remote)
	}
	if err != nil {
		return err
	}
	return c.Ceph.StopMirroring(ctx, space, mode)
}

// RemoveMirrorPeer removes a peer that the pool's spec no longer names. Its copies stay, and fall behind.
//
// Proof: the live resource has the very spec from which that was read.
func RemoveMirrorPeer(ctx context.Context, c *pass.Cluster, pool *cephv1.CephBlockPool, peer ceph.MirrorPeer) error {
	err := prove("remove the peer "+peer.Site+" of pool "+pool.PoolName(), func() (string, error) {
		live, found, err := kinds.BlockPools.In(c.Kube).Live(ctx, pool.Namespace, pool.Name)
		if !found || live.UID != pool.UID || live.Generation != pool.Generation {
			return "the pool's spec has just changed", err
		}
		return "", err
	})
	if err != nil {
		return err
	}
	return c.Ceph.RemoveMirrorPeer(ctx, pool.PoolName(), peer.UUID)
}

// ReplacePeerKey gives the user of RBD mirroring peers the key of next, and the old key stops working.
//
// Proof: the live CephCluster asks for this rotation, and Ceph has on record neither that generation nor, if the spec
// names a type, a key of it.
func ReplacePeerKey(ctx context.Context, c *pass.Cluster, next ceph.User, generation uint32) error {
	spec := c.Spec.Security.Cephx.RBDMirrorPeer
	err := prove("replace the key of "+next.Entity, func() (string, error) {
		live, found, err := c.Kube.Clusters.Live(ctx, c.Namespace, c.Object.Name)
		if !found || live.Spec.Security.Cephx.RBDMirrorPeer != spec {
			return "the CephCluster's latest spec does not ask for that", err
		}
		user, err := c.Ceph.AuthGet(ctx, next.Entity)
		if err != nil {
			return "", err
		}
		noted, err := ClientKeyGeneration(ctx, c, user)
		if have, _ := ceph.KeyTypeOf(user.Key); noted >= generation && (spec.KeyType == "" || string(have) == spec.KeyType) {
			return fmt.Sprintf("its key is of generation %d already", noted), err
		}
		return "", err
	})
	if err != nil {
		return err
	}
	if err := NoteClientKey(ctx, c, next, generation); err != nil {
		return err
	}
	return c.Ceph.AuthImport(ctx, next)
}
