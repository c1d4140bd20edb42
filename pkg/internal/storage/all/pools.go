package all

import (
	"k8s.io/apimachinery/pkg/runtime"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/storage/filesystem"
	"github.com/corvid-operator/corvid/pkg/internal/storage/objectstore"
	"github.com/corvid-operator/corvid/pkg/internal/storage/pool"
)

// PoolsOf returns the pools whose shape a resource's spec gives.
func PoolsOf(obj runtime.Object) []pool.Want {
	switch obj := obj.(type) {
	case *cephv1.CephBlockPool:
		return []pool.Want{pool.WantOf(obj)}
	case *cephv1.CephFilesystem:
		return filesystem.Wants(obj)
	case *cephv1.CephObjectStore:
		return objectstore.Wants(obj)
	case *cephv1.CephObjectZone:
		return objectstore.ZoneWants(obj)
	}
	return nil
}
