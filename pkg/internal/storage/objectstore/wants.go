package objectstore

import (
	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/storage/pool"
)

// Wants returns the pools that a store makes.
func Wants(obj *cephv1.CephObjectStore) []pool.Want {
	if obj.Spec.IsExternal() || isMember(obj) {
		return nil
	}
	return poolsOfStore(obj).layout().own
}

// ZoneWants returns the pools that a CephObjectZone makes.
func ZoneWants(obj *cephv1.CephObjectZone) []pool.Want { return poolsOfZone(obj).layout().own }
