package guard

import (
	"context"
	"fmt"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// RemoveNFSGroup removes what the servers of a CephNFS keep in Ceph, by which their clients get their locks back.
// Exports always stay.
//
// Proof: the resource is being deleted, and has no export unless that is forced.
func RemoveNFSGroup(ctx context.Context, c *pass.Cluster, obj *cephv1.CephNFS) error {
	act := "remove the servers of CephNFS " + obj.Name
	forced, err := proveDeleted(ctx, act, c.Kube, kinds.NFSes, obj, nil)
	if err != nil {
		return err
	}
	err = proveNoData(act, "pool "+ceph.NFSPool, forced, func() (string, error) {
		exports, err := c.Ceph.NFSExports(ctx, obj.Name)
		if len(exports) == 0 {
			return "", err
		}
		return fmt.Sprintf("clients may be using its exports (%s); delete their claims, remove what ceph nfs export ls %s still lists, %s",
			pass.Some(exports), obj.Name, OrForce), nil
	})
	if err == nil {
		err = c.Ceph.RemoveNFSGroup(ctx, obj.Name)
	}
	if ceph.IsNotFound(err) || forced && ceph.IsTimeout(err) {
		return nil
	}
	return err
}

// DismissNFSServer takes a server out of the grace database, so that its clients can no longer reclaim their locks.
//
// Proof: the live resource asks for no server of that index.
func DismissNFSServer(ctx context.Context, c *pass.Cluster, obj *cephv1.CephNFS, index int, member string) error {
	err := prove("remove the NFS server "+member, func() (string, error) {
		live, found, err := kinds.NFSes.In(c.Kube).Live(ctx, obj.Namespace, obj.Name)
		if !found || live.UID != obj.UID || index < live.Spec.Server.Active {
			return "CephNFS " + obj.Name + " has changed since it was read", err
		}
		return "", nil
	})
	if err != nil {
		return err
	}
	return c.Ceph.LeaveNFSGrace(ctx, obj.Name, member)
}
