package kube

import (
	"reflect"

	storagev1 "k8s.io/api/storage/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/apis/objectbucket/v1alpha1"
)

// Storage has a Resource for each kind through which applications get storage.
type Storage struct {
	BlockPools   *Resource[*cephv1.CephBlockPool]
	Filesystems  *Resource[*cephv1.CephFilesystem]
	ObjectStores *Resource[*cephv1.CephObjectStore]
	ObjectUsers  *Resource[*cephv1.CephObjectStoreUser]
	CephClients  *Resource[*cephv1.CephClient]
	BucketClaims *Resource[*v1alpha1.ObjectBucketClaim]

	// The namespace of these is "".
	Buckets        *Resource[*v1alpha1.ObjectBucket]
	StorageClasses *Resource[*storagev1.StorageClass]
}

func newStorage(sets Clientsets) Storage {
	ceph, buckets := sets.Rook.CephV1(), sets.Rook.ObjectbucketV1alpha1()
	return Storage{
		BlockPools: NewResource(sets.Rook, Kind[*cephv1.CephBlockPool]{},
			func(ns string) API[*cephv1.CephBlockPool, *cephv1.CephBlockPoolList] { return ceph.CephBlockPools(ns) }),
		Filesystems: NewResource(sets.Rook, Kind[*cephv1.CephFilesystem]{},
			func(ns string) API[*cephv1.CephFilesystem, *cephv1.CephFilesystemList] {
				return ceph.CephFilesystems(ns)
			}),
		ObjectStores: NewResource(sets.Rook, Kind[*cephv1.CephObjectStore]{},
			func(ns string) API[*cephv1.CephObjectStore, *cephv1.CephObjectStoreList] {
				return ceph.CephObjectStores(ns)
			}),
		ObjectUsers: NewResource(sets.Rook, Kind[*cephv1.CephObjectStoreUser]{},
			func(ns string) API[*cephv1.CephObjectStoreUser, *cephv1.CephObjectStoreUserList] {
				return ceph.CephObjectStoreUsers(ns)
			}),
		CephClients: NewResource(sets.Rook, Kind[*cephv1.CephClient]{},
			func(ns string) API[*cephv1.CephClient, *cephv1.CephClientList] { return ceph.CephClients(ns) }),
		BucketClaims: NewResource(sets.Rook, Kind[*v1alpha1.ObjectBucketClaim]{},
			func(ns string) API[*v1alpha1.ObjectBucketClaim, *v1alpha1.ObjectBucketClaimList] {
				return buckets.ObjectBucketClaims(ns)
			}),
		Buckets: NewResource(sets.Rook, Kind[*v1alpha1.ObjectBucket]{},
			func(string) API[*v1alpha1.ObjectBucket, *v1alpha1.ObjectBucketList] { return buckets.ObjectBuckets() }),
		StorageClasses: NewResource(sets.Core, Kind[*storagev1.StorageClass]{},
			func(string) API[*storagev1.StorageClass, *storagev1.StorageClassList] {
				return sets.Core.StorageV1().StorageClasses()
			}),
	}
}

func (c *Client) registerStorage() {
	c.registry.Store(reflect.TypeFor[*cephv1.CephBlockPool](), c.BlockPools)
	c.registry.Store(reflect.TypeFor[*cephv1.CephFilesystem](), c.Filesystems)
	c.registry.Store(reflect.TypeFor[*cephv1.CephObjectStore](), c.ObjectStores)
	c.registry.Store(reflect.TypeFor[*cephv1.CephObjectStoreUser](), c.ObjectUsers)
	c.registry.Store(reflect.TypeFor[*cephv1.CephClient](), c.CephClients)
	c.registry.Store(reflect.TypeFor[*v1alpha1.ObjectBucketClaim](), c.BucketClaims)
	c.registry.Store(reflect.TypeFor[*v1alpha1.ObjectBucket](), c.Buckets)
}
