package csi

import (
	"context"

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
func areas(context.Context, *pass.Cluster) ([]Area, error) { return nil, nil }
