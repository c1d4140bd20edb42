package objectstore

import (
	"context"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
	"github.com/corvid-operator/corvid/pkg/internal/storage/pool"
)

// poolOwner is one pass over the pools of a CephObjectZone, or of a store's own zone.
type poolOwner struct {
	*storage.Pass
	zonePools
	obj    metav1.Object
	status *cephv1.ResourceStatus
	record *storage.Record
	// noun is "store" or "zone".
	noun string
	// trace says what shows, outside the pools, that the resource has had them. It returns "" if nothing does.
	trace func(context.Context) (string, error)
}

func (o poolOwner) ensure(ctx context.Context) (pass.Report, error) {
	have, err := o.Ceph.PoolDetails(ctx)
	if err != nil {
		return pass.Report{}, err
	}
	layout := o.layout()
	for _, name := range layout.borrowed {
		if _, exists := have[name]; !exists {
			return pass.Blocked(storage.ReasonWaitingForCluster,
				"pool %s does not exist; make it with a CephBlockPool whose application is rgw, "+
					"or give the %s a metadataPool and a dataPool", name, o.noun), nil
		}
	}
	if report, err := o.lostPools(ctx, layout.own, have); err != nil || !report.IsDone() {
		return report, err
	}
	sole, err := o.isSole(ctx)
	if err != nil {
		return pass.Report{}, err
	}
	for i := range layout.own {
		layout.own[i].Sole, layout.own[i].SpecChanged = sole, !storage.IsSettled(o.status, o.obj.GetGeneration())
	}
	if report, err := pool.SoleOwner(ctx, o.Cluster, o.obj, layout.own...); err != nil || !report.IsDone() {
		return report, err
	}
	return pool.Ensure(ctx, o.Cluster, o.record, layout.own...)
}

// isSole reports whether no other zone is in .rgw.root. An external cluster may have some of which nothing is known here.
func (o poolOwner) isSole(ctx context.Context) (bool, error) {
	stores, err := kinds.ObjectStores.In(o.Kube).List(ctx, o.Namespace, nil)
	if err != nil {
		return false, err
	}
	zones, err := kinds.Zones.In(o.Kube).List(ctx, o.Namespace, nil)
	return len(zones)+len(slices.DeleteFunc(slices.Clone(stores), isMember)) == 1 && !o.Spec.External.Enable, err
}

// lostPools names the pools that a zone has had and Ceph has no more.
func (o poolOwner) lostPools(ctx context.Context, wanted []pool.Want, have map[string]ceph.PoolDetail) (pass.Report, error) {
	var missing []string
	for _, want := range wanted {
		// Early releases of Rook made no pool for one-time passwords, and a gateway makes that for uploads when it first needs it.
		lazy := want.Name == o.name("otp") || o.noun == "zone" && want.Name == o.name("buckets.non-ec")
		if _, exists := have[want.Name]; !exists && (!lazy || o.record.Value.Zone != "") {
			missing = append(missing, want.Name)
		}
	}
	if len(missing) == 0 {
		return pass.Done(""), nil
	}
	trace, err := o.trace(ctx)
	if trace == "" && err == nil {
		rest := slices.DeleteFunc(o.ownNames(), func(name string) bool { return slices.Contains(missing, name) })
		var empty bool
		// A pool that has just been made may not answer yet.
		if empty, err = pool.AreEmpty(ctx, o.Cluster, rest...); empty || ceph.IsTimeout(err) {
			return pass.Done(""), nil
		}
		trace = "the " + o.noun + "'s other pools hold objects"
	}
	if err != nil {
		return pass.Done(""), err
	}
	return pass.Blocked(storage.ReasonVanished, "%s, but Ceph has no pool %s; rename it back, or restore the spec's shared pools; "+
		"to do without what it held, create it by hand, or delete this resource and create it again", trace, pass.Some(missing)), nil
}

func (s *store) pools() poolOwner {
	return poolOwner{s.Pass, poolsOfStore(s.obj), s.obj, &s.obj.Status.ResourceStatus, s.record, "store", s.trace}
}

// trace does not go by status alone: a restore drops it, and Rook's says nothing of the past.
func (s *store) trace(ctx context.Context) (string, error) {
	if s.served() || s.record.Value.Zone != "" {
		return "the store has been set up before", nil
	}
	if _, found, err := s.Kube.Deployments.Live(ctx, s.Namespace, deploymentName(s.obj)); found || err != nil {
		return "the store has the Deployment " + deploymentName(s.obj), err
	}
	if _, err := s.Ceph.AuthGet(ctx, entity(s.obj)); !ceph.IsNotFound(err) {
		return "the store has the Ceph user " + entity(s.obj), err
	}
	return "", nil
}
