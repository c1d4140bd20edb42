// Package csivolume says where in Ceph the volumes of ceph-csi are, and which nodes have them.
package csivolume

import (
	"context"
	"errors"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

const (
	// DefaultGroup is the subvolume group, and the namespace of the journal, that ceph-csi uses unless it is given another.
	DefaultGroup = "csi"
	// InfoClusterID is in a resource's status.info once its place may be used.
	InfoClusterID = "clusterID"
)

// Place is what a clusterID stands for. A cluster's own has neither a pool nor a filesystem.
type Place struct {
	// Cluster is the namespace of the CephCluster.
	Cluster, ClusterID string
	// Pool is the name of a CephBlockPool.
	Pool, RadosNamespace string
	// JournalNamespace is empty for the default.
	Filesystem, Group, JournalNamespace string
}

// SameInCeph reports whether both are one namespace or one group.
func (p Place) SameInCeph(other Place) bool {
	other.ClusterID, other.JournalNamespace = p.ClusterID, p.JournalNamespace
	return p == other
}

// Resource is a CephBlockPoolRadosNamespace or a CephFilesystemSubVolumeGroup.
type Resource struct {
	metav1.Object
	Place
	Kind string
	// Admitted means that the clusterID is the resource's own, and that Ceph has had the place.
	Admitted bool
}

// OfNamespace describes a CephBlockPoolRadosNamespace.
func OfNamespace(n *cephv1.CephBlockPoolRadosNamespace) Resource {
	return Resource{
		Object: n, Kind: kinds.RadosNamespaces.Kind, Admitted: n.Status.Info[InfoClusterID] == n.ClusterID(),
		Place: Place{Cluster: n.Namespace, ClusterID: n.ClusterID(), Pool: n.Spec.BlockPoolName, RadosNamespace: n.RadosNamespace()},
	}
}

// OfGroup describes a CephFilesystemSubVolumeGroup.
func OfGroup(g *cephv1.CephFilesystemSubVolumeGroup) Resource {
	return Resource{
		Object: g, Kind: kinds.SubVolumeGroups.Kind, Admitted: g.Status.Info[InfoClusterID] == g.ClusterID(),
		Place: Place{
			Cluster: g.Namespace, ClusterID: g.ClusterID(),
			Filesystem: g.Spec.FilesystemName, Group: g.GroupName(), JournalNamespace: g.Spec.CSIMetadataRadosNamespace,
		},
	}
}

// Resources lists those of a namespace, or of all for "".
func Resources(ctx context.Context, client *kube.Client, namespace string) (all []Resource, err error) {
	namespaces, namespacesErr := kinds.RadosNamespaces.In(client).List(ctx, namespace, nil)
	for _, n := range namespaces {
		all = append(all, OfNamespace(n))
	}
	groups, groupsErr := kinds.SubVolumeGroups.In(client).List(ctx, namespace, nil)
	for _, g := range groups {
		all = append(all, OfGroup(g))
	}
	return all, errors.Join(namespacesErr, groupsErr)
}

// Places returns, by clusterID, the place of a namespace's cluster and those of its admitted resources.
func Places(ctx context.Context, client *kube.Client, namespace string) (map[string]Place, error) {
	resources, err := Resources(ctx, client, namespace)
	places := map[string]Place{namespace: {Cluster: namespace, ClusterID: namespace}}
	for _, r := range resources {
		if _, taken := places[r.ClusterID]; r.Admitted && !taken {
			places[r.ClusterID] = r.Place
		}
	}
	return places, err
}
