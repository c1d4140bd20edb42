package storage

import (
	"context"
	"slices"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/kinds/csivolume"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// ReasonWaitingForParent means that the pool of a RADOS namespace, or the filesystem of a subvolume group, is not there yet.
const ReasonWaitingForParent pass.Reason = "WaitingForPoolOrFilesystem"

// OwnsClusterID is done unless the resource's clusterID stands for another place. One driver serves all clusters, and would
// look there for the volumes of both. The id stays with whoever has been admitted, and else goes to the older.
func OwnsClusterID(ctx context.Context, p *Pass, own csivolume.Resource) (pass.Report, error) {
	const wayOn = "delete this resource, and create it with another spec.clusterID"
	clusters, err := kube.ListIn(ctx, p.Kube.Clusters.List, p.Scope)
	if slices.ContainsFunc(clusters, func(c *cephv1.CephCluster) bool { return c.Namespace == own.ClusterID }) && !own.Admitted {
		return pass.Blocked(ReasonNameTaken, "the clusterID %s is that of the CephCluster in that namespace; %s", own.ClusterID, wayOn), nil
	} else if err != nil {
		return pass.Report{}, err
	}
	for _, namespace := range p.Scope {
		others, err := csivolume.Resources(ctx, p.Kube, namespace)
		if err != nil {
			return pass.Report{}, err
		}
		for _, other := range others {
			wins := other.Admitted && !own.Admitted || other.Admitted == own.Admitted && Precedes(other, own)
			if other.ClusterID == own.ClusterID && other.Place != own.Place && wins {
				return pass.Blocked(ReasonNameTaken, "%s %s/%s already has the clusterID %s; %s",
					other.Kind, other.GetNamespace(), other.GetName(), own.ClusterID, wayOn), nil
			}
		}
	}
	return pass.Done(""), nil
}

// SharersOf lists the resources that name the same namespace or group in Ceph as own does, and are to stay.
func SharersOf(ctx context.Context, p *Pass, own csivolume.Resource) ([]csivolume.Resource, error) {
	all, err := csivolume.Resources(ctx, p.Kube, p.Namespace)
	return slices.DeleteFunc(all, func(other csivolume.Resource) bool {
		return other.GetUID() == own.GetUID() || other.GetDeletionTimestamp() != nil || !other.SameInCeph(own.Place)
	}), err
}

// HasNoPlaces is done once no resource that matches is left, or if the deletion is forced.
func HasNoPlaces(ctx context.Context, p *Pass, forced bool, within func(csivolume.Place) bool) (pass.Report, error) {
	all, err := csivolume.Resources(ctx, p.Kube, p.Namespace)
	var names []string
	for _, resource := range all {
		if within(resource.Place) && !forced {
			names = append(names, resource.Kind+" "+resource.GetName())
		}
	}
	if len(names) > 0 {
		return pass.Blocked(ReasonHasDependents, "delete what is built on it first: %s", pass.Some(names)), err
	}
	return pass.Done(""), err
}
