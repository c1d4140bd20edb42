package objectstore

import (
	"cmp"
	"slices"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/rgwzone"
	"github.com/corvid-operator/corvid/pkg/internal/storage/pool"
)

const (
	rootPool    = ".rgw.root"
	metadataPGs = 8
)

// layout is where a store keeps things.
type layout struct {
	// own are the pools that the store makes, and borrowed those that must exist.
	own      []pool.Want
	borrowed []string
	setup    rgwzone.Setup
}

func ownPool(obj *cephv1.CephObjectStore, suffix string) string { return obj.Name + ".rgw." + suffix }

func layoutOf(obj *cephv1.CephObjectStore) layout {
	spec, shared := &obj.Spec, obj.Spec.SharedPools
	l := layout{borrowed: shared.Names()}
	if spec.MetadataPool.IsReplicated() {
		l.own, l.setup.OwnPools = ownPools(obj), true
	}
	in := func(pool, namespace string) string { return pool + ":" + obj.Name + "." + namespace }
	if l.setup.SharedMetadata = shared.MetadataPoolName; shared.MetadataPoolName != "" {
		l.setup.Placements = []rgwzone.Placement{{
			Name: rgwzone.DefaultPlacement, Index: in(shared.MetadataPoolName, "buckets.index"),
			NonEC: in(shared.MetadataPoolName, "buckets.non-ec"),
			Data:  map[string]string{rgwzone.Standard: in(shared.DataPoolName, "buckets.data")},
		}}
	}
	for _, p := range shared.PoolPlacements {
		placement := rgwzone.Placement{
			Name: p.Name, Default: p.Default, Index: in(p.MetadataPoolName, p.Name+".index"),
			NonEC: in(cmp.Or(p.DataNonECPoolName, p.MetadataPoolName), p.Name+".data.non-ec"),
			Data:  map[string]string{rgwzone.Standard: in(p.DataPoolName, p.Name+".data")},
		}
		for _, class := range p.StorageClasses {
			placement.Data[class.Name] = in(class.DataPoolName, class.Name)
		}
		l.setup.Placements = append(slices.DeleteFunc(l.setup.Placements, func(other rgwzone.Placement) bool {
			return other.Name == p.Name
		}), placement)
		if p.Default && !l.setup.OwnPools {
			l.setup.SharedMetadata = cmp.Or(l.setup.SharedMetadata, p.MetadataPoolName)
		}
	}
	// Left to itself, the gateway would make these with whatever size and rule Ceph has by default.
	if !l.setup.OwnPools && l.setup.SharedMetadata == "" {
		for _, want := range ownPools(obj) {
			l.borrowed = append(l.borrowed, want.Name)
		}
	}
	return l
}

func ownPools(obj *cephv1.CephObjectStore) []pool.Want {
	metadata := pool.Want{
		Name: rootPool, Path: "spec.metadataPool", Spec: obj.Spec.MetadataPool, Application: application, PGs: metadataPGs, Shared: true,
	}
	wants := []pool.Want{metadata}
	for _, suffix := range pool.StoreMetadata {
		metadata.Name, metadata.Shared = ownPool(obj, suffix), false
		wants = append(wants, metadata)
	}
	return append(wants, pool.Want{
		Name: ownPool(obj, pool.StoreData), Path: "spec.dataPool", Spec: obj.Spec.DataPool, Application: application,
	})
}
