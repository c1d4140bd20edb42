package guard

import (
	"context"
	"errors"
	"fmt"

	batchv1 "k8s.io/api/batch/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw/holder"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// SiteNamed returns, as "Kind name", the live zone, zone group or realm of this name, or "". A store's own zone has all three.
func SiteNamed(ctx context.Context, client *kube.Client, namespace, name string) (string, error) {
	_, zone, zoneErr := kinds.Zones.In(client).Live(ctx, namespace, name)
	_, group, groupErr := kinds.ZoneGroups.In(client).Live(ctx, namespace, name)
	_, realm, realmErr := kinds.Realms.In(client).Live(ctx, namespace, name)
	switch {
	case zone:
		return kinds.Zones.Kind + " " + name, nil
	case group:
		return kinds.ZoneGroups.Kind + " " + name, nil
	case realm:
		return kinds.Realms.Kind + " " + name, nil
	}
	return "", errors.Join(zoneErr, groupErr, realmErr)
}

// StartLeavingRealm creates the Job that takes a CephObjectZone's zone out of its realm and removes it. The Job itself
// refuses a zone that others follow and, unless it is forced, one that lists a bucket.
//
// Proof: that of ProveZonePoolsUnused, for the zone's own pools.
func StartLeavingRealm(
	ctx context.Context, c *pass.Cluster, scope []string, zone *cephv1.CephObjectZone, pools []string, job *batchv1.Job,
) error {
	if err := ProveZonePoolsUnused(ctx, c, scope, zone, pools); err != nil {
		return err
	}
	_, err := c.Kube.Jobs.Create(ctx, job)
	return err
}

// DeleteZonePools deletes pools of a CephObjectZone.
//
// Proof: that of ProveZonePoolsUnused; and the admin allows pools to go.
func DeleteZonePools(ctx context.Context, c *pass.Cluster, scope []string, zone *cephv1.CephObjectZone, names []string) error {
	pools, err := unservedZonePools(ctx, c, scope, zone, names)
	if err != nil {
		return err
	}
	return deletePools(ctx, c, "delete the pools of zone "+zone.Name, pools, nil)
}

// ProveZonePoolsUnused proves that the live resource is being deleted and does not preserve its pools, that no other
// resource on this Ceph stands for the zone or serves it, and of the pools what ProveStorePoolsUnused does of a store's.
func ProveZonePoolsUnused(ctx context.Context, c *pass.Cluster, scope []string, zone *cephv1.CephObjectZone, names []string) error {
	_, err := unservedZonePools(ctx, c, scope, zone, names)
	return err
}

func unservedZonePools(
	ctx context.Context, c *pass.Cluster, scope []string, zone *cephv1.CephObjectZone, names []string,
) ([]ceph.PoolDetail, error) {
	act := "remove zone " + zone.Name
	keeps := func(live *cephv1.CephObjectZone) bool { return live.Spec.PreservesPools() }
	forced, err := proveDeleted(ctx, act, c.Kube, kinds.Zones, zone, keeps)
	if err != nil {
		return nil, err
	}
	unserved := noOtherOnCeph(ctx, c, scope, kinds.ObjectStores, func(store *cephv1.CephObjectStore) bool {
		return holder.ZoneOf(store) == zone.Name && !store.Spec.IsExternal()
	})
	unshared := noOtherOnCeph(ctx, c, scope, kinds.Zones, func(other *cephv1.CephObjectZone) bool {
		return other.Name == zone.Name && other.Namespace != zone.Namespace
	})
	stopped := func() (string, error) {
		deployments, err := c.Kube.Deployments.ListLive(ctx, c.Namespace, map[string]string{kube.LabelApp: kinds.RGW.App()})
		for _, gateways := range deployments {
			if holder.ZoneServedBy(gateways) == zone.Name {
				return "Deployment " + gateways.Name + " still serves it; delete that Deployment", nil
			}
		}
		return "", err
	}
	if err := proveUnheld(HeldByUser, act, unserved, unshared, stopped); err != nil {
		return nil, err
	}
	return unusedZonePools(ctx, c, act, zone.Name, forced, names)
}

// noOtherOnCeph looks in every namespace whose CephCluster is connected to this Ceph.
func noOtherOnCeph[T kube.Object](ctx context.Context, c *pass.Cluster, scope []string, kind *kinds.Resource[T], uses func(T) bool) check {
	return func() (string, error) {
		all, err := kube.ListIn(ctx, kind.In(c.Kube).ListLive, scope)
		for _, other := range all {
			if !uses(other) {
				continue
			}
			sameCeph, err := holder.IsOnCeph(ctx, c.Kube.Clusters.ListLive, other.GetNamespace(), c.FSID)
			if err != nil {
				return "", err
			}
			if sameCeph || other.GetNamespace() == c.Namespace {
				return fmt.Sprintf("%s %s/%s uses it; delete that first, or set preservePoolsOnDelete",
					kind.Kind, other.GetNamespace(), other.GetName()), nil
			}
		}
		return "", err
	}
}
