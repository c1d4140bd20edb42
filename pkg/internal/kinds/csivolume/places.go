// Package csivolume says where in Ceph the volumes of ceph-csi are, and which nodes have them.
package csivolume

import (
	"context"
	"errors"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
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

// Kinds are those whose objects are Resources.
var Kinds = []*kinds.Info{kinds.RadosNamespaces.Info, kinds.SubVolumeGroups.Info}

// Resources lists those of a namespace, or of all for "".
func Resources(ctx context.Context, client *kube.Client, namespace string) ([]Resource, error) {
	return resources(ctx, namespace, kinds.RadosNamespaces.In(client).List, kinds.SubVolumeGroups.In(client).List)
}

// LiveResources is Resources as the server has them.
func LiveResources(ctx context.Context, client *kube.Client, namespace string) ([]Resource, error) {
	return resources(ctx, namespace, kinds.RadosNamespaces.In(client).ListLive, kinds.SubVolumeGroups.In(client).ListLive)
}

// resources takes a kind whose CRD is missing to have none, so that the cluster's own volumes do not depend on it.
func resources(ctx context.Context, namespace string, listNamespaces kube.Lister[*cephv1.CephBlockPoolRadosNamespace],
	listGroups kube.Lister[*cephv1.CephFilesystemSubVolumeGroup]) ([]Resource, error) {
	namespaces, namespacesErr := listNamespaces(ctx, namespace, nil)
	groups, groupsErr := listGroups(ctx, namespace, nil)
	failures := slices.DeleteFunc([]error{namespacesErr, groupsErr}, apierrors.IsNotFound)
	return append(sliceutil.Map(namespaces, OfNamespace), sliceutil.Map(groups, OfGroup)...), errors.Join(failures...)
}

// Places returns, by clusterID, the place of a namespace's cluster and those of its admitted resources.
func Places(ctx context.Context, client *kube.Client, namespace string) (map[string]Place, error) {
	all, err := Resources(ctx, client, namespace)
	places := map[string]Place{namespace: {Cluster: namespace, ClusterID: namespace}}
	for _, r := range all {
		if _, taken := places[r.ClusterID]; r.Admitted && !taken {
			places[r.ClusterID] = r.Place
		}
	}
	return places, err
}
