package v1

import (
	"cmp"
	"fmt"
	"slices"
)

// PoolName returns the name of the pool in Ceph.
func (p *CephBlockPool) PoolName() string { return cmp.Or(p.Spec.Name, p.Name) }

// Pools returns the filesystem's pools under their names in Ceph: the metadata pool, then the data pools.
func (f *CephFilesystem) Pools() []NamedPoolSpec {
	named := func(pool NamedPoolSpec, fallback string) NamedPoolSpec {
		if pool.Name == "" || !f.Spec.PreservePoolNames {
			pool.Name = f.Name + "-" + cmp.Or(pool.Name, fallback)
		}
		return pool
	}
	pools := []NamedPoolSpec{named(f.Spec.MetadataPool, "metadata")}
	for i, pool := range f.Spec.DataPools {
		pools = append(pools, named(pool, fmt.Sprintf("data%d", i)))
	}
	return pools
}

// UserName returns the Ceph user's name, without "client.".
func (c *CephClient) UserName() string { return cmp.Or(c.Spec.Name, c.Name) }

// StoreNamespace returns the namespace of the user's CephObjectStore.
func (u *CephObjectStoreUser) StoreNamespace() string {
	return cmp.Or(u.Spec.ClusterNamespace, u.Namespace)
}

// IsExternal reports whether the gateways are run by somebody else.
func (s *ObjectStoreSpec) IsExternal() bool { return len(s.Gateway.ExternalRGWEndpoints) > 0 }

// UsesSharedPools reports whether any of the store's data lives in pools made by other resources.
func (s *ObjectStoreSpec) UsesSharedPools() bool {
	return s.SharedPools.MetadataPoolName != "" || s.SharedPools.DataPoolName != "" || len(s.SharedPools.PoolPlacements) > 0
}

// Names lists the pools that an object store borrows.
func (s SharedPoolsSpec) Names() []string {
	names := []string{s.MetadataPoolName, s.DataPoolName}
	for _, placement := range s.PoolPlacements {
		names = append(names, placement.MetadataPoolName, placement.DataPoolName, placement.DataNonECPoolName)
		for _, class := range placement.StorageClasses {
			names = append(names, class.DataPoolName)
		}
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == "" })
}

// AllowsUsersIn reports whether a CephObjectStoreUser in the namespace may use the store.
func (s *CephObjectStore) AllowsUsersIn(namespace string) bool {
	for _, allowed := range s.Spec.AllowUsersInNamespaces {
		if allowed == "*" || allowed == namespace {
			return true
		}
	}
	return namespace == s.Namespace
}
