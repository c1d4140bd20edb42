package kinds

import (
	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/apis/validation"
	"github.com/corvid-operator/corvid/pkg/client/clientset/versioned"
	cephclient "github.com/corvid-operator/corvid/pkg/client/clientset/versioned/typed/ceph/v1"
)

// Realms is the entry of CephObjectRealm.
var Realms = add(Resource[*cephv1.CephObjectRealm]{
	Info:          &Info{Kind: "CephObjectRealm", Plural: "cephobjectrealms", ExportKey: "objectRealms", RefersTo: []*Info{Clusters.Info}},
	In:            through(versioned.Interface.CephV1, cephclient.CephV1Interface.CephObjectRealms),
	Validate:      validation.Realm,
	Status:        func(obj *cephv1.CephObjectRealm) *cephv1.ResourceStatus { return &obj.Status },
	RestoreStatus: func(to, from *cephv1.CephObjectRealm) { to.Status.Info = from.Status.Info },
})

// ZoneGroups is the entry of CephObjectZoneGroup.
var ZoneGroups = add(Resource[*cephv1.CephObjectZoneGroup]{
	Info: &Info{
		Kind: "CephObjectZoneGroup", Plural: "cephobjectzonegroups", ExportKey: "objectZoneGroups",
		RefersTo: []*Info{Clusters.Info, Realms.Info},
	},
	In:            through(versioned.Interface.CephV1, cephclient.CephV1Interface.CephObjectZoneGroups),
	Validate:      validation.ZoneGroup,
	Status:        func(obj *cephv1.CephObjectZoneGroup) *cephv1.ResourceStatus { return &obj.Status },
	RestoreStatus: func(to, from *cephv1.CephObjectZoneGroup) { to.Status.Info = from.Status.Info },
})

// Zones is the entry of CephObjectZone.
var Zones = add(Resource[*cephv1.CephObjectZone]{
	Info: &Info{
		Kind: "CephObjectZone", Plural: "cephobjectzones", ExportKey: "objectZones",
		RefersTo: []*Info{Clusters.Info, Realms.Info, ZoneGroups.Info},
	},
	In:            through(versioned.Interface.CephV1, cephclient.CephV1Interface.CephObjectZones),
	Validate:      validation.Zone,
	Status:        func(obj *cephv1.CephObjectZone) *cephv1.ResourceStatus { return &obj.Status.ResourceStatus },
	RestoreStatus: func(to, from *cephv1.CephObjectZone) { to.Status.Info = from.Status.Info },
	Lag:           func(obj *cephv1.CephObjectZone) *cephv1.MirroringLag { return obj.Status.MirroringLag },
})
