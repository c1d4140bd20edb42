package csi

import (
	"context"
	"maps"
	"slices"

	"github.com/corvid-operator/corvid/pkg/internal/kinds/csivolume"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// Area is a RADOS namespace or a subvolume group, which a StorageClass names by a clusterID of its own.
type Area struct {
	ClusterID string
	// RadosNamespace holds RBD images.
	RadosNamespace string
	// SubvolumeGroup holds subvolumes, and MetadataNamespace the driver's journal of them.
	SubvolumeGroup, MetadataNamespace string
}

// areas lists the cluster's Areas, in a stable order.
func areas(ctx context.Context, c *pass.Cluster) (all []Area, err error) {
	places, err := csivolume.Places(ctx, c.Kube, c.Namespace)
	delete(places, c.Namespace)
	for _, id := range slices.Sorted(maps.Keys(places)) {
		place := places[id]
		all = append(all, Area{
			ClusterID: id, RadosNamespace: place.RadosNamespace, SubvolumeGroup: place.Group, MetadataNamespace: place.JournalNamespace,
		})
	}
	return all, err
}
