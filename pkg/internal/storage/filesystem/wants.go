package filesystem

import (
	"fmt"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/storage/pool"
)

// Wants returns the metadata pool and then the data pools, or none for a filesystem that was made by hand.
func Wants(obj *cephv1.CephFilesystem) (wants []pool.Want) {
	if len(obj.Spec.DataPools) == 0 {
		return nil
	}
	for i, spec := range obj.Pools() {
		want := pool.Want{Name: spec.Name, Path: "spec.metadataPool", Spec: spec.PoolSpec, Application: application}
		if i > 0 {
			want.Path = fmt.Sprintf("spec.dataPools[%d]", i-1)
		}
		wants = append(wants, want)
	}
	return wants
}
