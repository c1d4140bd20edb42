package objectstore

import (
	"cmp"
	"context"
	"slices"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw/holder"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/rgwzone"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
	"github.com/corvid-operator/corvid/pkg/internal/storage/pool"
)

const (
	rootPool    = ".rgw.root"
	metadataPGs = 8
)

// zonePools is what a CephObjectZone, or a store with a zone of its own, says of its pools.
type zonePools struct {
	zone           string
	metadata, data cephv1.PoolSpec
	shared         cephv1.SharedPoolsSpec
}

func poolsOfStore(obj *cephv1.CephObjectStore) zonePools {
	return zonePools{obj.Name, obj.Spec.MetadataPool, obj.Spec.DataPool, obj.Spec.SharedPools}
}

func poolsOfZone(obj *cephv1.CephObjectZone) zonePools {
	return zonePools{obj.Name, obj.Spec.MetadataPool, obj.Spec.DataPool, obj.Spec.SharedPools}
}

// layout is where a zone keeps things.
type layout struct {
	// own are the pools that its resource makes, and borrowed those that must exist.
	own      []pool.Want
	borrowed []string
	setup    rgwzone.Setup
}

func (z zonePools) name(suffix string) string { return z.zone + ".rgw." + suffix }

func (z zonePools) layout() layout {
	shared := z.shared
	l := layout{borrowed: shared.Names()}
	if z.metadata.IsReplicated() {
		l.own, l.setup.OwnPools = z.wants(), true
	}
	in := func(pool, namespace string) string { return pool + ":" + z.zone + "." + namespace }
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
		for _, want := range z.wants() {
			l.borrowed = append(l.borrowed, want.Name)
		}
	}
	return l
}

// names lists the pools that the zone's gateways need.
func (z zonePools) names() []string {
	l := z.layout()
	return sliceutil.Union(sliceutil.Map(l.own, func(want pool.Want) string { return want.Name }), l.borrowed, []string{rootPool})
}

// ownNames leaves out .rgw.root, which all zones share.
func (z zonePools) ownNames() (names []string) {
	for _, want := range z.layout().own {
		if !want.Shared {
			names = append(names, want.Name)
		}
	}
	return names
}

// PoolNames lists the pools that the store's gateways need.
func PoolNames(ctx context.Context, client *kube.Client, obj *cephv1.CephObjectStore) ([]string, error) {
	switch {
	case obj.Spec.IsExternal():
		return nil, nil
	case !isMember(obj):
		return poolsOfStore(obj).names(), nil
	}
	zone, found, err := kinds.Zones.In(client).Get(ctx, obj.Namespace, obj.Spec.Zone.Name)
	if !found {
		return nil, err
	}
	return poolsOfZone(zone).names(), nil
}

// usage is not given for shared pools, where Ceph does not tell one store's data from another's.
func usage(obj *cephv1.CephObjectStore) (*cephv1.Usage, []string) {
	return &obj.Status.Usage, []string{zonePools{zone: holder.ZoneOf(obj)}.name(pool.StoreData)}
}

func (z zonePools) wants() []pool.Want {
	metadata := pool.Want{
		Name: rootPool, Path: "spec.metadataPool", Spec: z.metadata, Application: application, PGs: metadataPGs, Shared: true,
	}
	wants := []pool.Want{metadata}
	for _, suffix := range pool.StoreMetadata {
		metadata.Name, metadata.Shared = z.name(suffix), false
		wants = append(wants, metadata)
	}
	return append(wants, pool.Want{Name: z.name(pool.StoreData), Path: "spec.dataPool", Spec: z.data, Application: application})
}
