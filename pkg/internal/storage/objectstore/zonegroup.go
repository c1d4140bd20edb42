package objectstore

import (
	"context"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
)

// ZoneGroupKind describes CephObjectZoneGroup to the loop. The zonegroup in Ceph is made with its first zone, since no
// period can be committed while a realm has one without a zone.
func ZoneGroupKind() storage.Kind[*cephv1.CephObjectZoneGroup] {
	return storage.Kind[*cephv1.CephObjectZoneGroup]{
		Resource: kinds.ZoneGroups, Queue: "objectzonegroup", Workers: 1, FailurePhase: cephv1.PhaseReconcileFailed,
		Sync: syncZoneGroup, Delete: deleteZoneGroup,
	}
}

func syncZoneGroup(ctx context.Context, p *storage.Pass, obj *cephv1.CephObjectZoneGroup) (pass.Report, error) {
	zones, err := kinds.Zones.In(p.Kube).List(ctx, p.Namespace, nil)
	if err != nil {
		return pass.Report{}, err
	}
	for _, zone := range zones {
		if info := zone.Status.Info; info[infoZoneGroup] == obj.Name && info[infoRealm] != obj.Spec.Realm {
			return pass.Blocked(storage.ReasonCannotChange,
				"spec.realm: the group has zone %s in realm %s, and cannot move; restore the field",
				zone.Name, info[infoRealm]), nil
		}
	}
	if _, report, err := readyRealm(ctx, p.Kube, p.Namespace, obj.Spec.Realm); err != nil || !report.IsDone() {
		return report, err
	}
	return pass.Done("zones can join zone group %s of realm %s", obj.Name, obj.Spec.Realm), nil
}

// readyRealm returns the realm if it exists, and is done if it can be used.
func readyRealm(ctx context.Context, client *kube.Client, namespace, name string) (*cephv1.CephObjectRealm, pass.Report, error) {
	realm, found, err := kinds.Realms.In(client).Get(ctx, namespace, name)
	switch {
	case !found:
		return nil, missingParent(kinds.Realms.Kind, name, "the zone group's spec.realm"), err
	case realm.Status.Info[infoRealmID] == "":
		return realm, pass.Waiting(ReasonWaitingForSite, "CephObjectRealm %s is not ready; see its status", name), nil
	}
	return realm, pass.Done(""), nil
}

func deleteZoneGroup(ctx context.Context, p *storage.Pass, obj *cephv1.CephObjectZoneGroup) (pass.Report, error) {
	zones, err := kinds.Zones.In(p.Kube).ListLive(ctx, p.Namespace, nil)
	names := namesOf(zones, func(zone *cephv1.CephObjectZone) bool {
		return zone.Spec.ZoneGroup == obj.Name || zone.Status.Info[infoZoneGroup] == obj.Name
	})
	if len(names) > 0 {
		return pass.Blocked(storage.ReasonHasDependents, "zone group %s has the zones %s; delete them first",
			obj.Name, pass.Some(names)), nil
	}
	return pass.Done(""), err
}
