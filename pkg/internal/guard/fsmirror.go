package guard

import (
	"context"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// filesystemSpecIsLive holds if the spec on which the caller acts is the API server's now.
func filesystemSpecIsLive(ctx context.Context, c *pass.Cluster, obj *cephv1.CephFilesystem) check {
	return func() (string, error) {
		live, found, err := kinds.Filesystems.In(c.Kube).Live(ctx, obj.Namespace, obj.Name)
		if !found || live.UID != obj.UID || live.Generation != obj.Generation {
			return "CephFilesystem " + obj.Name + " has changed since it was read", err
		}
		return "", nil
	}
}

// RemoveFSPeer stops the copying of snapshots to a peer, which keeps those that it has.
//
// Proof: the spec that no longer lists the peer, or lists it with another token, is the live one.
func RemoveFSPeer(ctx context.Context, c *pass.Cluster, obj *cephv1.CephFilesystem, uuid string) error {
	if err := prove("remove the mirroring peer "+uuid, filesystemSpecIsLive(ctx, c, obj)); err != nil {
		return err
	}
	return c.Ceph.RemoveFSPeer(ctx, obj.Name, uuid)
}

// ForgetFSPeer removes the key with which a peer was reached.
//
// Proof: the filesystem has no such peer.
func ForgetFSPeer(ctx context.Context, c *pass.Cluster, filesystem, uuid string) error {
	err := prove("remove the key of the mirroring peer "+uuid, func() (string, error) {
		fsMap, err := c.Ceph.FSMap(ctx)
		if fs, _ := fsMap.Filesystem(filesystem); fs.Mirroring != nil {
			if _, exists := fs.Mirroring.Peers[uuid]; exists {
				return "filesystem " + filesystem + " still has it", nil
			}
		}
		return "", err
	})
	if err != nil {
		return err
	}
	return c.Ceph.ConfigKeyRemove(ctx, ceph.FSPeerKey(filesystem, uuid))
}

// AddSnapRetention may let Ceph prune snapshots, since a directory with no retention keeps as many as it can.
//
// Proof: the spec that asks for it is the live one.
func AddSnapRetention(ctx context.Context, c *pass.Cluster, obj *cephv1.CephFilesystem, dir string, counts ceph.Retention) error {
	if err := prove("set the retention of "+dir, filesystemSpecIsLive(ctx, c, obj)); err != nil {
		return err
	}
	return c.Ceph.AddSnapRetention(ctx, obj.Name, dir, counts)
}

// RemoveSnapRetention lets Ceph prune the snapshots that only these periods kept.
//
// Proof: the spec that no longer asks for them is the live one.
func RemoveSnapRetention(ctx context.Context, c *pass.Cluster, obj *cephv1.CephFilesystem, dir string, counts ceph.Retention) error {
	if err := prove("shorten the retention of "+dir, filesystemSpecIsLive(ctx, c, obj)); err != nil {
		return err
	}
	return c.Ceph.RemoveSnapRetention(ctx, obj.Name, dir, counts)
}
