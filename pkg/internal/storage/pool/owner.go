package pool

import (
	"context"
	"errors"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
)

// StoreMetadata are the ends of the names of an object store's own pools, apart from StoreData.
var StoreMetadata = []string{"control", "meta", "log", "buckets.index", "buckets.non-ec", "otp"}

// StoreData is the end of the name of an object store's data pool.
const StoreData = "buckets.data"

// olderOwners names, by pool, the resources of any kind that asked for a pool before obj did.
func olderOwners(ctx context.Context, c *pass.Cluster, obj metav1.Object) (map[string]string, error) {
	owners := map[string]string{}
	add := func(kind string, other metav1.Object, pool string) {
		if storage.Precedes(other, obj) {
			owners[pool] = kind + " " + other.GetName()
		}
	}
	blockPools, poolsErr := kinds.BlockPools.In(c.Kube).List(ctx, c.Namespace, nil)
	for _, other := range blockPools {
		add("CephBlockPool", other, other.PoolName())
	}
	filesystems, filesystemsErr := kinds.Filesystems.In(c.Kube).List(ctx, c.Namespace, nil)
	for _, other := range filesystems {
		for _, pool := range other.Pools() {
			if len(other.Spec.DataPools) > 0 {
				add("CephFilesystem", other, pool.Name)
			}
		}
	}
	stores, storesErr := kinds.ObjectStores.In(c.Kube).List(ctx, c.Namespace, nil)
	for _, other := range stores {
		for _, role := range append([]string{StoreData}, StoreMetadata...) {
			if other.Spec.MetadataPool.IsReplicated() && other.Spec.Zone.Name == "" {
				add("CephObjectStore", other, other.Name+".rgw."+role)
			}
		}
	}
	zones, zonesErr := kinds.Zones.In(c.Kube).List(ctx, c.Namespace, nil)
	for _, other := range zones {
		for _, role := range append([]string{StoreData}, StoreMetadata...) {
			if other.Spec.MetadataPool.IsReplicated() {
				add("CephObjectZone", other, other.Name+".rgw."+role)
			}
		}
	}
	return owners, errors.Join(poolsErr, filesystemsErr, storesErr, zonesErr)
}

// SoleOwner refuses the younger of two resources that ask for one pool.
func SoleOwner(ctx context.Context, c *pass.Cluster, obj metav1.Object, wants ...Want) (pass.Report, error) {
	owners, err := olderOwners(ctx, c, obj)
	for _, want := range wants {
		if other := owners[want.Name]; other != "" && !want.Shared {
			return pass.Blocked(storage.ReasonNameTaken, "%s already has the pool %s; rename or delete this resource, "+
				"which leaves that pool as it is", other, want.Name), nil
		}
	}
	return pass.Done(""), err
}

// Own leaves out the pools that were never the resource's: those of an older one, and those of another application.
func Own(ctx context.Context, c *pass.Cluster, obj metav1.Object, application string, names []string) ([]string, error) {
	owners, err := olderOwners(ctx, c, obj)
	if err != nil {
		return nil, err
	}
	pools, err := c.Ceph.PoolDetails(ctx)
	isOthers := func(name string) bool { return owners[name] != "" || !servesAs(pools[name], application) }
	return slices.DeleteFunc(slices.Clone(names), isOthers), err
}
