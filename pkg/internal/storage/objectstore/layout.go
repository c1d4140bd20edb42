package objectstore

import (
	"cmp"
	"context"
	"slices"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/rgwzone"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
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

// PoolNames lists the pools that the store's gateways need.
func PoolNames(obj *cephv1.CephObjectStore) []string {
	if obj.Spec.IsExternal() {
		return nil
	}
	l := layoutOf(obj)
	return sliceutil.Union(sliceutil.Map(l.own, func(want pool.Want) string { return want.Name }), l.borrowed, []string{rootPool})
}

// usage is not given for shared pools, where Ceph does not tell one store's data from another's.
func usage(obj *cephv1.CephObjectStore) (*cephv1.Usage, []string) {
	return &obj.Status.Usage, []string{ownPool(obj, pool.StoreData)}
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

// lostPools names the pools that a store has had and Ceph has no more.
func (s *store) lostPools(ctx context.Context, wanted []pool.Want, have map[string]ceph.PoolDetail) (pass.Report, error) {
	var missing []string
	for _, want := range wanted {
		// Early releases of Rook made no pool for one-time passwords.
		if _, exists := have[want.Name]; !exists && (want.Name != ownPool(s.obj, "otp") || s.record.Value.Zone != "") {
			missing = append(missing, want.Name)
		}
	}
	if len(missing) == 0 {
		return pass.Done(""), nil
	}
	trace, err := s.trace(ctx, missing)
	if trace == "" || err != nil {
		return pass.Done(""), err
	}
	return pass.Blocked(storage.ReasonVanished, "%s, but Ceph has no pool %s; rename it back, or restore the spec's shared pools; "+
		"to do without what it held, create it by hand, or delete this resource and create it again", trace, pass.Some(missing)), nil
}

// trace says what shows that the store has had its pools. Status alone is not enough: a restore drops it, and Rook's
// says nothing of the past.
func (s *store) trace(ctx context.Context, missing []string) (string, error) {
	if s.served() || s.record.Value.Zone != "" {
		return "the store has been set up before", nil
	}
	if _, found, err := s.Kube.Deployments.Live(ctx, s.Namespace, deploymentName(s.obj)); found || err != nil {
		return "the store has the Deployment " + deploymentName(s.obj), err
	}
	if _, err := s.Ceph.AuthGet(ctx, entity(s.obj)); !ceph.IsNotFound(err) {
		return "the store has the Ceph user " + entity(s.obj), err
	}
	rest := slices.DeleteFunc(s.ownPoolNames(), func(name string) bool { return slices.Contains(missing, name) })
	// A pool that has just been made may not answer yet.
	if empty, err := pool.AreEmpty(ctx, s.Cluster, rest...); !empty && !ceph.IsTimeout(err) {
		return "the store's other pools hold objects", err
	}
	return "", nil
}
