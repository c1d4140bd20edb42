package objectstore

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw/holder"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgwmeta"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/rgwzone"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
	"github.com/corvid-operator/corvid/pkg/internal/storage/mirrorcheck"
)

// This file is about a store that names a CephObjectZone. It has gateways and nothing else, and the operator calls them
// with the realm's key.

const recheckArrival = 3 * time.Second

// awaitZone is done once a gateway can start in the zone.
func (s *store) awaitZone(ctx context.Context) (pass.Report, error) {
	name := s.obj.Spec.Zone.Name
	zone, found, err := kinds.Zones.In(s.Kube).Get(ctx, s.Namespace, name)
	switch {
	case !found:
		return missingParent(kinds.Zones.Kind, name, "spec.zone.name"), err
	case zone.DeletionTimestamp != nil && !s.served():
		return pass.Blocked(ReasonWaitingForSite, "CephObjectZone %s is being deleted; use another", name), nil
	case zone.Status.Info[infoZoneID] == "":
		return pass.Waiting(ReasonWaitingForSite, "CephObjectZone %s is not in its realm yet; see its status", name), nil
	}
	// A gateway would put an empty pool in the place of one that is lost.
	ready := cephv1.FindCondition(zone.Status.Conditions, cephv1.ConditionReady)
	if ready != nil && ready.Reason == string(storage.ReasonVanished) {
		return pass.Blocked(storage.ReasonVanished, "CephObjectZone %s has lost a pool; see its status", name), nil
	}
	if _, found, err := readRealmKey(ctx, s.Cluster, zone.Status.Info[infoRealm]); !found {
		return realmKeyMissing(zone.Status.Info[infoRealm]), err
	}
	return pass.Done(""), nil
}

// mayOwnZone keeps a new store from making its realm, zonegroup and zone where a resource stands for one of them.
func (s *store) mayOwnZone(ctx context.Context) (pass.Report, error) {
	name := s.obj.Name
	zone, hasZone, zoneErr := kinds.Zones.In(s.Kube).Get(ctx, s.Namespace, name)
	group, hasGroup, groupErr := kinds.ZoneGroups.In(s.Kube).Get(ctx, s.Namespace, name)
	realm, hasRealm, realmErr := kinds.Realms.In(s.Kube).Get(ctx, s.Namespace, name)
	yields := func(found bool, other metav1.Object) bool { return found && !storage.Precedes(s.obj, other) }
	if yields(hasZone, zone) || yields(hasGroup, group) || yields(hasRealm, realm) {
		return pass.Blocked(storage.ReasonNameTaken, "the store would have a realm, a zone group and a zone named %s, and an older "+
			"resource stands for one of those; set spec.zone.name, or choose another name", name), nil
	}
	return pass.Done(""), errors.Join(zoneErr, groupErr, realmErr)
}

// keepsZone refuses to point gateways at another zone, where their users and claims would find none of their buckets.
func keepsZone(ctx context.Context, c *pass.Cluster, obj *cephv1.CephObjectStore, flags []string) (pass.Report, error) {
	served, err := servedZone(ctx, c, obj)
	if wanted := holder.ZoneIn(flags); served != "" && served != wanted {
		return pass.Blocked(storage.ReasonCannotChange, "spec.zone.name: the gateways serve zone %s, whose buckets are not in zone %s; "+
			"restore the field, or to move them all the same, delete Deployment %s", served, wanted, deploymentName(obj)), nil
	}
	return pass.Done(""), err
}

// servedZone returns "" for a store that has no gateways.
func servedZone(ctx context.Context, c *pass.Cluster, obj *cephv1.CephObjectStore) (string, error) {
	have, found, err := c.Kube.Deployments.Get(ctx, c.Namespace, deploymentName(obj))
	if !found {
		return "", err
	}
	return holder.ZoneServedBy(have), nil
}

func realmKeyUnknown(obj *cephv1.CephObjectStore) pass.Report {
	return pass.Waiting(ReasonNotArrived, "the gateway does not know the realm's key yet, which comes from the master zone; "+
		"if that lasts, see the status of CephObjectZone %s, and check that the gateways reach the master's endpoints",
		obj.Spec.Zone.Name).RetryIn(recheckArrival)
}

func notArrived(store *cephv1.CephObjectStore, refused error) pass.Report {
	return pass.Waiting(ReasonNotArrived, "%v; what the master zone has made has not reached zone %s yet, and if that lasts, "+
		"see the status of that CephObjectZone", refused, store.Spec.Zone.Name).RetryIn(recheckArrival)
}

func notSystemUser(ctx context.Context, client *kube.Client, store *cephv1.CephObjectStore, uid string) (pass.Report, error) {
	at, _, err := siteOfStore(ctx, client, store)
	if isMember(store) && uid == rgwzone.SystemUser(at.realm) {
		return pass.Blocked(storage.ReasonNameTaken,
			"user %s is the one as which the realm's zones call each other; choose another name", uid), nil
	}
	return pass.Done(""), err
}

// followMaster sends a gateway's admin calls to the master zone. It asks each time which that is, since an admin may promote another.
func followMaster(
	ctx context.Context, p *storage.Pass, obj *cephv1.CephObjectStore, gateway *rgw.Gateway,
) (*rgw.Gateway, pass.Report, error) {
	r, err := openRealm(ctx, p, obj, gateway)
	switch {
	case rgw.IsBadKey(err):
		return nil, storeNotReady(obj), nil
	case err != nil:
		return nil, pass.Report{}, err
	case r.self.ID == r.period.MasterZone:
		return gateway, pass.Done(""), nil
	}
	group, master := r.period.Master()
	peer, err := r.peer(master)
	if err != nil {
		return nil, pass.Report{}, err
	}
	return gateway.Following(peer, group.ID == r.group.ID), pass.Done(""), nil
}

// tendUsersAtMaster does not let a master zone that is down keep the store from being ready.
func (s *store) tendUsersAtMaster(ctx context.Context, local *rgw.Gateway) (pass.Report, error) {
	gateway, report, err := followMaster(ctx, s.Pass, s.obj, local)
	if gateway != nil {
		report, err = s.tendUsers(ctx, gateway)
	}
	if errors.Is(err, errPeerSilent) {
		return report.Warn(mirrorcheck.ReasonPeerUnreachable, "%v; the store's users cannot be changed meanwhile", err), nil
	}
	return report, err
}

// sharesZone reports whether the store's zone is not its own to remove.
func (s *store) sharesZone(ctx context.Context) (bool, error) {
	if isMember(s.obj) || s.obj.Spec.IsExternal() {
		return isMember(s.obj), nil
	}
	site, err := guard.SiteNamed(ctx, s.Kube, s.Namespace, s.obj.Name)
	return site != "", err
}

// leaveZone removes the gateways, and nothing that the zone holds.
func (s *store) leaveZone(ctx context.Context) (pass.Report, error) {
	if s.record.Value.Removing != s.obj.UID {
		report, err := s.dependents(ctx)
		if err == nil && report.IsDone() && isMember(s.obj) && hasAdminAPI(s.obj) && s.served() && !storage.Forced(s.obj) {
			report, err = s.mayLeaveZone(ctx)
		}
		if err == nil && !report.IsDone() {
			err = s.keepServing(ctx)
		}
		if err != nil || !report.IsDone() {
			return report, err
		}
		s.record.Value.Removing, s.record.Value.PoolsToDelete = s.obj.UID, nil
		if err := s.record.Save(ctx); err != nil {
			return report, err
		}
	}
	return pass.Done(""), s.removeGateways(ctx)
}

// mayLeaveZone holds a zone's last store while other zones need its gateways, or nowhere else serves what is in its buckets.
func (s *store) mayLeaveZone(ctx context.Context) (pass.Report, error) {
	stores, err := members(ctx, kinds.ObjectStores.In(s.Kube).ListLive, s.Namespace, s.obj.Spec.Zone.Name)
	successor := func(other *cephv1.CephObjectStore) bool {
		return other.DeletionTimestamp == nil && (copies(other) || !copies(s.obj))
	}
	if err != nil || slices.ContainsFunc(stores, successor) {
		return pass.Done(""), err
	}
	held := func(format string, args ...any) (pass.Report, error) {
		return pass.Blocked(storage.ReasonHasDependents, "store %s has the last gateways of zone %s, and %s, or annotate the resource "+
			"with %s=true, which stops them and leaves the zone's data", s.obj.Name, s.obj.Spec.Zone.Name, fmt.Sprintf(format, args...),
			guard.ForceAnnotation), nil
	}
	gateway, _, err := connect(ctx, s.Pass, s.obj)
	if err != nil {
		return pass.Report{}, err
	} else if gateway == nil {
		return held("none is ready to say what it holds; mend that")
	}
	r, err := openRealm(ctx, s.Pass, s.obj, gateway)
	var buckets []string
	if err == nil {
		buckets, err = gateway.Buckets(ctx)
	}
	switch {
	case err != nil:
		return held("%v; mend that", err)
	case len(r.period.Followers(r.self.ID)) > 0:
		return held("that is the master of %s; make another zone the master", pass.Some(r.period.Followers(r.self.ID)))
	case len(buckets) == 0:
		return pass.Done(""), nil
	}
	others := slices.DeleteFunc(slices.Clone(r.group.Zones), func(other rgwmeta.Zone) bool { return !other.CopiesFrom(r.self) })
	if len(others) == 0 {
		return held("no other zone has its buckets %s; remove them", pass.Some(buckets))
	}
	if slices.ContainsFunc(others, func(other rgwmeta.Zone) bool { return r.hasCopied(ctx, other) }) {
		return pass.Done(""), nil
	}
	names := sliceutil.Map(others, func(other rgwmeta.Zone) string { return other.Name })
	return held("no other zone (%s) is known to have copied all that was written there; wait for that", pass.Some(names))
}
