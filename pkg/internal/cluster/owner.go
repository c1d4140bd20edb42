package cluster

import (
	"context"

	"github.com/google/uuid"

	"github.com/corvid-operator/corvid/pkg/internal/cluster/identity"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// shownFSID is the fsid by which the namespace could reach a cluster or its disks. It is empty for a new cluster.
func shownFSID(ctx context.Context, c *pass.Cluster) (string, error) {
	secret, found, err := c.Kube.Secrets.Get(ctx, c.Namespace, identity.SecretName)
	if found {
		if fsid := guard.FSIDIn(secret); uuid.Validate(fsid) == nil {
			return fsid, nil
		}
	}
	return c.Object.Status.Ceph.FSID, err
}

// findOwner says whose the cluster is. Any number of external CephClusters may share one. It writes nothing.
func (r *Runner) findOwner(ctx context.Context, c *pass.Cluster) (guard.Owner, error) {
	self := guard.Owner{Namespace: c.Namespace}
	if c.Spec.External.Enable {
		return self, nil
	}
	fsid, err := shownFSID(ctx, c)
	if err != nil || fsid == "" {
		return self, err
	}
	record, err := guard.OwnerRecord.Load(ctx, c.Kube, c.Namespace)
	if err != nil {
		return self, err
	}
	if record.Value.FSID == fsid && record.Value.Namespace != c.Namespace {
		return record.Value, nil
	}
	if last := r.owner.Load(); last != nil && last.FSID == fsid {
		return *last, nil
	}
	owner, err := guard.OwnerOf(ctx, c.Kube, c.Namespace, fsid)
	if err == nil && owner.Namespace == c.Namespace {
		owner.Name = c.Object.Name
		r.owner.Store(&owner)
	}
	return owner, err
}

// recordOwner writes nothing for an owner that is being deleted, whose teardown may just have removed the record.
func recordOwner(ctx context.Context, c *pass.Cluster, owner guard.Owner) error {
	if owner.FSID == "" || c.Object.DeletionTimestamp != nil && owner.Namespace == c.Namespace {
		return nil
	}
	record, err := guard.OwnerRecord.Load(ctx, c.Kube, c.Namespace)
	if err != nil {
		return err
	}
	record.Value = owner
	return kube.IgnoreTerminatingNamespace(record.Save(ctx))
}

// awaitsOwner reports whether an identity has appeared since the cluster queue's pass. It may be a copy.
func (r *Runner) awaitsOwner(ctx context.Context, c *pass.Cluster) (bool, error) {
	if c.Spec.External.Enable {
		return false, nil
	}
	fsid, err := shownFSID(ctx, c)
	last := r.owner.Load()
	return fsid != "" && (last == nil || last.FSID != fsid), err
}

func reportCopy(owner guard.Owner) pass.Report {
	return pass.Blocked(ReasonCopyOfCluster,
		"Cluster %s belongs to %s, and this is a copy, so nothing is done for it in Ceph or on a host. "+
			"Delete the copy, which erases nothing, and drill restores on other machines. If the first is gone for good, delete its "+
			"CephCluster and its Secret %s, and then ConfigMap %s here", owner.FSID, owner, identity.SecretName, guard.OwnerRecord.Name)
}
