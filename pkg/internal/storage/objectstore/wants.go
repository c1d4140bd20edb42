package objectstore

import (
	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/storage/pool"
)

// Wants returns the pools that a store makes.
func Wants(obj *cephv1.CephObjectStore) []pool.Want {
	if obj.Spec.IsExternal() {
		return nil
	}
	return layoutOf(obj).own
}
