package objectstore

import (
	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
	"github.com/corvid-operator/corvid/pkg/internal/storage/pool"
)

func lastingOfStore(obj *cephv1.CephObjectStore) storage.Lasting {
	lasting := storage.Lasting{}
	if obj.Spec.IsExternal() {
		return lasting
	}
	pool.AddLasting(lasting, "spec.metadataPool", obj.Spec.MetadataPool)
	pool.AddLasting(lasting, "spec.dataPool", obj.Spec.DataPool)
	if obj.Spec.DefaultRealm {
		lasting["spec.defaultRealm"] = "the realm stays the default until another store asks to be"
	}
	const defaultPath = "spec.sharedPools.poolPlacements.default"
	for _, placement := range obj.Spec.SharedPools.PoolPlacements {
		path := "spec.sharedPools.poolPlacements[" + placement.Name + "]"
		lasting[path] = "the zone keeps that placement, since buckets may be in it"
		if placement.Default {
			lasting[defaultPath] = "new buckets still go to placement " + placement.Name + " until another is the default"
		}
		for _, class := range placement.StorageClasses {
			lasting[path+".storageClasses["+class.Name+"]"] = "the zone keeps that class, since objects may be in it"
		}
	}
	return lasting
}

func lastingOfUser(obj *cephv1.CephObjectStoreUser) storage.Lasting {
	if len(obj.Spec.Keys) == 0 {
		return nil
	}
	return storage.Lasting{"spec.keys": "the user keeps those keys, since applications may use them"}
}
