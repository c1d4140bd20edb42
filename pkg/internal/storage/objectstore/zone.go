package objectstore

import (
	"cmp"
	"context"
	"fmt"

	batchv1 "k8s.io/api/batch/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw/holder"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/kube/naming"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/rgwzone"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
	"github.com/corvid-operator/corvid/pkg/internal/storage/pool"
)

const zoneRecordKind = "zone"

// ZoneKind describes CephObjectZone to the loop.
func ZoneKind() storage.Kind[*cephv1.CephObjectZone] {
	return storage.Kind[*cephv1.CephObjectZone]{
		Resource: kinds.Zones, Queue: "objectzone", Workers: 4, FailurePhase: cephv1.PhaseReconcileFailed,
		Pools: func(_ context.Context, _ *kube.Client, obj *cephv1.CephObjectZone) ([]string, error) {
			return poolsOfZone(obj).names(), nil
		},
		Usage: func(obj *cephv1.CephObjectZone) (*cephv1.Usage, []string) {
			return &obj.Status.Usage, []string{poolsOfZone(obj).name(pool.StoreData)}
		},
		Lasting: func(obj *cephv1.CephObjectZone) storage.Lasting { return poolsOfZone(obj).lasting() },
		Sync:    syncZone,
		Delete:  deleteZone,
		Release: releaseZone,
	}
}

// zone is one pass over one CephObjectZone.
type zone struct {
	*storage.Pass
	obj    *cephv1.CephObjectZone
	record *storage.Record
	// stores name the zone. Those of them that are copying serve no other, and take part in copying between zones.
	stores, copying []*cephv1.CephObjectStore
}

func loadZone(ctx context.Context, p *storage.Pass, obj *cephv1.CephObjectZone, list kube.Lister[*cephv1.CephObjectStore]) (*zone, error) {
	record, err := storage.LoadRecord(ctx, p.Kube, zoneRecordKind, obj)
	if err != nil {
		return nil, err
	}
	z := &zone{Pass: p, obj: obj, record: record}
	z.stores, err = members(ctx, list, p.Namespace, obj.Name)
	for _, store := range z.stores {
		served, err := servedZone(ctx, p.Cluster, store)
		if err != nil {
			return nil, err
		}
		if copies(store) && cmp.Or(served, obj.Name) == obj.Name {
			z.copying = append(z.copying, store)
		}
	}
	return z, err
}

func zoneJobName(zone string) string { return naming.NameFor("corvid-rgw-join-%s", zone) }

// joined reports whether the zone has ever been in its realm, under corvid or under Rook.
func (z *zone) joined() bool {
	_, underRook := storage.ReadyUnderRook(&z.obj.Status.ResourceStatus)
	return underRook || z.obj.Status.Info[infoZoneID] != "" || z.record.Value.Zone != ""
}

func (z *zone) pools() poolOwner {
	return poolOwner{z.Pass, poolsOfZone(z.obj), z.obj, &z.obj.Status.ResourceStatus, z.record, "zone", z.trace}
}

func (z *zone) trace(context.Context) (string, error) {
	if z.joined() {
		return "the zone has been set up before", nil
	}
	return "", nil
}

func (z *zone) job(ctx context.Context, realm string) (zoneJob, error) {
	job, err := realmJob(ctx, z.Pass, realm)
	job.name, job.obj, job.status = zoneJobName(z.obj.Name), z.obj, &z.obj.Status.ResourceStatus
	job.working, job.needs = "the zone", "the zone's pools"
	job.startRemoval = func(ctx context.Context, removal *batchv1.Job) error {
		pools, err := z.ownPools(ctx)
		if err != nil {
			return err
		}
		return guard.StartLeavingRealm(ctx, z.Cluster, z.Scope, z.obj, pools, removal)
	}
	return job, err
}

func syncZone(ctx context.Context, p *storage.Pass, obj *cephv1.CephObjectZone) (pass.Report, error) {
	z, err := loadZone(ctx, p, obj, kinds.ObjectStores.In(p.Kube).List)
	if err != nil {
		return pass.Report{}, err
	}
	if report, err := z.isUntaken(ctx); err != nil || !report.IsDone() {
		return report, err
	}
	report, err := z.pools().ensure(ctx)
	if err == nil && report.IsDone() {
		var joined pass.Report
		joined, err = z.join(ctx)
		report = pass.Worst(joined, report)
	}
	if err != nil || obj.Status.Info[infoZoneID] == "" {
		return report, err
	}
	// A change that has to wait does not stop the copying, nor the watch over it.
	checked, err := z.check(ctx, report.IsDone())
	if report.IsDone() {
		report.Message = fmt.Sprintf("zone %s is in realm %s, whose master zone is %s",
			obj.Name, obj.Status.Info[infoRealm], obj.Status.Info[infoMaster])
	}
	if len(z.endpoints().Wanted) == 0 && len(z.record.Value.Endpoints) > 0 {
		report = report.Warn(storage.ReasonEffectStays, "the zone keeps the endpoints %s, since it has no others; "+
			"give it a CephObjectStore or spec.customEndpoints", pass.Some(z.record.Value.Endpoints))
	}
	return pass.Worst(report, checked), err
}

// isUntaken refuses the younger of two resources that stand for one zone. Two CephClusters may be connected to one Ceph.
func (z *zone) isUntaken(ctx context.Context) (pass.Report, error) {
	if owned, err := z.owningStore(ctx, kinds.ObjectStores.In(z.Kube).Get); owned || err != nil {
		return pass.Blocked(storage.ReasonNameTaken, "zone %s is CephObjectStore %[1]s's own; to hand it over, set that store's "+
			"spec.zone.name to %[1]s, or else give this resource another name", z.obj.Name), err
	}
	zones, err := kube.ListIn(ctx, kinds.Zones.In(z.Kube).List, z.Scope)
	for _, other := range zones {
		if other.Name != z.obj.Name || !storage.Precedes(other, z.obj) {
			continue
		}
		if same, err := holder.IsOnCeph(ctx, z.Kube.Clusters.List, other.Namespace, z.FSID); same || err != nil {
			return pass.Blocked(storage.ReasonNameTaken, "zone %s belongs to the CephObjectZone in namespace %s, "+
				"which is on the same Ceph; choose another name", other.Name, other.Namespace), err
		}
	}
	return pass.Done(""), err
}

// owningStore reports whether the zone is that of a store which names no CephObjectZone.
func (z *zone) owningStore(
	ctx context.Context, get func(ctx context.Context, namespace, name string) (*cephv1.CephObjectStore, bool, error),
) (bool, error) {
	store, found, err := get(ctx, z.Namespace, z.obj.Name)
	return found && !isMember(store) && !store.Spec.IsExternal() && storage.Precedes(store, z.obj), err
}

func (z *zone) endpoints() rgwzone.Endpoints {
	if custom := z.obj.Spec.CustomEndpoints; len(custom) > 0 {
		return rgwzone.Endpoints{Wanted: sliceutil.Union(custom), Stated: true}
	}
	endpoints := rgwzone.Endpoints{Earlier: z.record.Value.Endpoints, Namespace: z.Namespace}
	for _, store := range z.copying {
		if len(kinds.ObjectStores.Validate(store).Errors()) == 0 {
			endpoints.Wanted = sliceutil.Union(endpoints.Wanted, []string{Advertised(store).URL()})
		}
	}
	return endpoints
}

// join runs the Job whenever what it would do has changed.
func (z *zone) join(ctx context.Context) (pass.Report, error) {
	at, realm, report, err := z.admit(ctx)
	if err != nil || !report.IsDone() {
		return report, err
	}
	key, found, err := readRealmKey(ctx, z.Cluster, at.realm)
	if !found {
		return realmKeyMissing(at.realm), err
	}
	want := rgwzone.Join{Layout: poolsOfZone(z.obj).layout().setup, Endpoints: z.endpoints()}
	endpoints := want.Endpoints.Wanted
	if len(endpoints) == 0 {
		// A zone that has lost its last store keeps the endpoints that it has.
		endpoints = z.record.Value.Endpoints
	}
	hash := kube.Hash(want.Layout) + kube.Hash(endpoints) + naming.HashText(key.Access+key.Secret)
	if z.record.Value.Zone == hash && z.obj.Status.Info[infoZoneID] != "" {
		return pass.Done(""), z.Kube.Jobs.DeleteNamed(ctx, z.Namespace, zoneJobName(z.obj.Name))
	}
	if report := storage.CanRunDaemons(z.Cluster); !report.IsDone() {
		return report, nil
	}
	job, err := z.job(ctx, at.realm)
	if err != nil {
		return pass.Report{}, err
	}
	want.Realm, want.Layout.MustExist, want.OldSignature = realmRequest(realm), z.joined(), signsAmiss(z.Image.Version)
	result, report, err := job.run(ctx, rgwzone.Request{Realm: at.realm, Zonegroup: at.zonegroup, Zone: at.zone, Join: &want}, hash)
	if err == nil && report.IsDone() {
		report, err = job.outcome(ctx, at.realm, result)
	}
	if err != nil || !report.IsDone() {
		return report, err
	}
	z.record.Value.Zone, z.record.Value.Endpoints = hash, endpoints
	if err := z.record.Save(ctx); err != nil {
		return report, err
	}
	z.obj.Status.Info = kube.Merged(z.obj.Status.Info, map[string]string{
		infoRealm: at.realm, infoZoneGroup: at.zonegroup, infoZoneID: result.ZoneID, infoMaster: result.Master,
	})
	return report, z.Kube.Jobs.DeleteNamed(ctx, z.Namespace, job.name)
}

// admit returns the place that the spec gives the zone, if it can have it.
func (z *zone) admit(ctx context.Context) (at site, realm *cephv1.CephObjectRealm, report pass.Report, err error) {
	info := z.obj.Status.Info
	if info[infoZoneID] != "" && info[infoZoneGroup] != z.obj.Spec.ZoneGroup {
		return at, nil, pass.Blocked(storage.ReasonCannotChange,
			"spec.zoneGroup: the zone is in zone group %s, and cannot move; restore the field", info[infoZoneGroup]), nil
	}
	if at, report, err = siteOfZone(ctx, z.Kube, z.obj); err != nil || !report.IsDone() {
		return at, nil, report, err
	}
	realm, report, err = readyRealm(ctx, z.Kube, z.Namespace, at.realm)
	return at, realm, report, err
}
