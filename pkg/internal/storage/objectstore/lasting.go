package objectstore

import (
	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
	"github.com/corvid-operator/corvid/pkg/internal/storage/pool"
)

func lastingOfStore(obj *cephv1.CephObjectStore) storage.Lasting {
	lasting := storage.Lasting{}
	switch {
	case obj.Spec.IsExternal():
	case isMember(obj):
		// What the store had of its own has passed to its CephObjectZone.
		return storage.NothingLasts(&obj.Status.ResourceStatus)
	default:
		if lasting = poolsOfStore(obj).lasting(); obj.Spec.DefaultRealm {
			lasting["spec.defaultRealm"] = "the realm stays the default until another store asks to be"
		}
	}
	return lasting
}

func lastingOfRealm(obj *cephv1.CephObjectRealm) storage.Lasting {
	if !obj.Spec.DefaultRealm {
		return nil
	}
	return storage.Lasting{"spec.defaultRealm": "the realm stays the default until another asks to be"}
}

func (z zonePools) lasting() storage.Lasting {
	lasting := storage.Lasting{}
	pool.AddLasting(lasting, "spec.metadataPool", z.metadata)
	pool.AddLasting(lasting, "spec.dataPool", z.data)
	const defaultPath = "spec.sharedPools.poolPlacements.default"
	for _, placement := range z.shared.PoolPlacements {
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
	lasting := storage.Lasting{}
	if len(obj.Spec.Keys) > 0 {
		lasting["spec.keys"] = "the user keeps those keys, since applications may use them"
	}
	if obj.Spec.AccountRef.Name != "" {
		lasting["spec.accountRef"] = "the user stays in its account, which no user can leave"
	}
	return lasting
}

func lastingOfAccount(obj *cephv1.CephObjectStoreAccount) storage.Lasting {
	if obj.Spec.AccountID == "" {
		return nil
	}
	return storage.Lasting{"spec.accountID": "the account keeps the id " + obj.Spec.AccountID}
}
