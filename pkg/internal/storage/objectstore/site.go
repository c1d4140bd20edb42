package objectstore

import (
	"context"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

const (
	// ReasonWaitingForSite means that the realm, zone group or zone that a resource names is missing or not ready.
	ReasonWaitingForSite pass.Reason = "WaitingForZone"
	// ReasonRealmKeyRefused means that the master zone does not take the keys in a realm's Secret.
	ReasonRealmKeyRefused pass.Reason = "RealmKeyRefused"
	// ReasonNotArrived means that a user, a key or a bucket has not yet been copied from the realm's master zone.
	ReasonNotArrived pass.Reason = "WaitingForMetadataSync"
	// ReasonRealmSplit means that another zone has dropped this one from the realm, or follows another master.
	ReasonRealmSplit pass.Reason = "RealmSplit"
	// ReasonEndpointsByHand means that a zone has endpoints that no resource gives, and which corvid leaves.
	ReasonEndpointsByHand pass.Reason = "EndpointsSetByHand"
)

// Keys of status.info. A zone has them all once it is in its realm's period.
const (
	infoRealm     = "realm"
	infoRealmID   = "realmID"
	infoZoneGroup = "zoneGroup"
	infoZoneID    = "zoneID"
	infoMaster    = "masterZone"
)

// site is a zone's place, by the names that Ceph knows.
type site struct {
	realm, zonegroup, zone string
	customEndpoints        []string
}

// isMember reports whether the store's gateways serve a CephObjectZone.
func isMember(obj *cephv1.CephObjectStore) bool {
	return obj.Spec.Zone.Name != "" && !obj.Spec.IsExternal()
}

func missingParent(kind, name, field string) pass.Report {
	return pass.Waiting(ReasonWaitingForSite, "there is no %s %s; create it, or correct %s", kind, name, field)
}

func siteOfStore(ctx context.Context, client *kube.Client, obj *cephv1.CephObjectStore) (site, pass.Report, error) {
	if !isMember(obj) {
		return site{realm: obj.Name, zonegroup: obj.Name, zone: obj.Name}, pass.Done(""), nil
	}
	zone, found, err := kinds.Zones.In(client).Get(ctx, obj.Namespace, obj.Spec.Zone.Name)
	if !found {
		return site{}, missingParent(kinds.Zones.Kind, obj.Spec.Zone.Name, "spec.zone.name"), err
	}
	return siteOfZone(ctx, client, zone)
}

// siteOfZone goes by where the zone is once that is known, so that an edit which Ceph cannot follow does not reach the gateways.
func siteOfZone(ctx context.Context, client *kube.Client, zone *cephv1.CephObjectZone) (site, pass.Report, error) {
	if info := zone.Status.Info; info[infoZoneID] != "" {
		return site{info[infoRealm], info[infoZoneGroup], zone.Name, zone.Spec.CustomEndpoints}, pass.Done(""), nil
	}
	return wantedSite(ctx, client, zone)
}

func wantedSite(ctx context.Context, client *kube.Client, zone *cephv1.CephObjectZone) (site, pass.Report, error) {
	group, found, err := kinds.ZoneGroups.In(client).Get(ctx, zone.Namespace, zone.Spec.ZoneGroup)
	if !found {
		return site{}, missingParent(kinds.ZoneGroups.Kind, zone.Spec.ZoneGroup, "spec.zoneGroup of zone "+zone.Name), err
	}
	return site{group.Spec.Realm, group.Name, zone.Name, zone.Spec.CustomEndpoints}, pass.Done(""), nil
}

// withHosts adds the names under which other sites call. A gateway that has names of its own takes any other for a bucket's.
func (s site) withHosts(names []string) []string {
	for _, endpoint := range s.customEndpoints {
		parsed, err := url.Parse(endpoint)
		if err != nil || parsed.Hostname() == "" || slices.Contains(names, parsed.Hostname()) {
			continue
		}
		if _, notAddress := netip.ParseAddr(parsed.Hostname()); notAddress != nil {
			names = append(names, parsed.Hostname())
		}
	}
	return names
}

// members lists the stores that serve a zone, by name.
func members(ctx context.Context, list kube.Lister[*cephv1.CephObjectStore], namespace, zone string) ([]*cephv1.CephObjectStore, error) {
	stores, err := list(ctx, namespace, nil)
	stores = slices.DeleteFunc(slices.Clone(stores), func(s *cephv1.CephObjectStore) bool {
		return !isMember(s) || s.Spec.Zone.Name != zone
	})
	slices.SortFunc(stores, func(a, b *cephv1.CephObjectStore) int { return strings.Compare(a.Name, b.Name) })
	return stores, err
}

// copies reports whether the store's gateways copy from other zones, and can be copied from.
func copies(obj *cephv1.CephObjectStore) bool {
	return !obj.Spec.Gateway.DisableMultisiteSyncTraffic && hasAdminAPI(obj)
}

func hasAdminAPI(obj *cephv1.CephObjectStore) bool {
	apis := obj.Spec.Protocols.EnableAPIs
	return len(apis) == 0 || slices.Contains(apis, "admin")
}

// signsAmiss holds for the releases whose master zone refuses what their own gateways pass on to it under a signature
// of version 4, such as a new bucket. Version 2 gets through, and rgw_sigv4_insecure can stay off.
func signsAmiss(version ceph.Version) bool {
	version.Build = 0
	return version == ceph.Version{Major: ceph.Squid, Minor: 2, Patch: 6} ||
		version == ceph.Version{Major: ceph.Tentacle, Minor: 2, Patch: 4}
}
