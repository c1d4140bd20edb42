package objectstore

import (
	"context"
	"errors"
	"fmt"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/rgwzone"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
	"github.com/corvid-operator/corvid/pkg/internal/storage/pool"
)

// deleteZone changes nothing in Ceph for a zone that preserves its pools. One that had left its realm could never catch up
// again, since the other zones would trim their logs.
func deleteZone(ctx context.Context, p *storage.Pass, obj *cephv1.CephObjectZone) (pass.Report, error) {
	stores := kinds.ObjectStores.In(p.Kube)
	z, err := loadZone(ctx, p, obj, stores.ListLive)
	if err != nil {
		return pass.Report{}, err
	}
	if len(z.stores) > 0 {
		names := sliceutil.Map(z.stores, (*cephv1.CephObjectStore).GetName)
		return pass.Blocked(storage.ReasonHasDependents, "zone %s is served by CephObjectStore %s; delete that first",
			obj.Name, pass.Some(names)), nil
	}
	if owned, err := z.owningStore(ctx, stores.Live); err != nil || owned || obj.Spec.PreservesPools() {
		return pass.Done(""), err
	}
	if z.record.Value.Removing != obj.UID {
		if report, err := z.leave(ctx); err != nil || !report.IsDone() {
			return report, err
		}
	}
	return pool.RemoveOwn(ctx, z.Cluster, z.record, obj, application, z.pools().ownNames(), func(names []string) error {
		return guard.DeleteZonePools(ctx, z.Cluster, z.Scope, obj, names)
	})
}

func (z *zone) ownPools(ctx context.Context) ([]string, error) {
	return pool.Own(ctx, z.Cluster, z.obj, application, z.pools().ownNames())
}

// leave has the Job take the zone out of its realm and remove it, if it is in Ceph.
func (z *zone) leave(ctx context.Context) (pass.Report, error) {
	at, placed, err := siteOfZone(ctx, z.Kube, z.obj)
	if err != nil {
		return pass.Report{}, err
	}
	var result rgwzone.Result
	exists, report, err := z.isInCeph(ctx)
	if exists && !placed.IsDone() {
		// Only the Job can tell whether other zones follow this one, and it needs the realm.
		return placed, err
	}
	if exists {
		result, report, err = z.runLeave(ctx, at)
	}
	if err != nil || !report.IsDone() {
		return report, err
	}
	z.record.Value.Removing, z.record.Value.PoolsToDelete = z.obj.UID, nil
	if result.Checked {
		z.record.Value.PoolsToDelete = z.pools().ownNames()
	}
	return report, z.record.Save(ctx)
}

// isInCeph spares a zone that was never made a Job, which may be what could never run.
func (z *zone) isInCeph(ctx context.Context) (bool, pass.Report, error) {
	if z.joined() {
		return true, pass.Done(""), nil
	}
	found, err := z.Ceph.FindObjects(ctx, rootPool, func(o ceph.Object) bool { return o.Name == "zone_names."+z.obj.Name })
	switch {
	case ceph.IsTimeout(err) && !storage.Forced(z.obj):
		return false, rootUnread(), nil
	case ceph.IsTimeout(err) || ceph.IsNotFound(err):
		return false, pass.Done(""), nil
	}
	return len(found) > 0, pass.Done(""), err
}

func (z *zone) runLeave(ctx context.Context, at site) (result rgwzone.Result, report pass.Report, err error) {
	want := rgwzone.Leave{Removal: rgwzone.Removal{Force: storage.Forced(z.obj)}, OldSignature: signsAmiss(z.Image.Version)}
	if shared := z.obj.Spec.SharedPools; !shared.PreserveRadosNamespaceDataOnDelete {
		want.Purge = shared.Names()
	}
	realm, report, err := readyRealm(ctx, z.Kube, z.Namespace, at.realm)
	if realm == nil {
		return result, report, err
	}
	want.Realm = realmRequest(realm)
	key, found, err := readRealmKey(ctx, z.Cluster, at.realm)
	if !found {
		return result, realmKeyMissing(at.realm), err
	}
	job, err := z.job(ctx, at.realm)
	if report = storage.CanRunDaemons(z.Cluster); err != nil || !report.IsDone() {
		return result, report, err
	}
	request := rgwzone.Request{Realm: at.realm, Zonegroup: at.zonegroup, Zone: at.zone, Leave: &want}
	result, report, err = job.run(ctx, request, kube.Hash(key))
	if held, is := errors.AsType[*guard.Held](err); is && held.By == guard.HeldByData {
		return result, z.mayBeOnlyCopy(held.Objection), nil
	}
	switch {
	case err != nil || !report.IsDone():
		return result, report, err
	case len(result.Buckets) > 0:
		objection := fmt.Sprintf("it lists the buckets %s; remove them, %s", pass.Some(result.Buckets), guard.OrForce)
		return result, z.mayBeOnlyCopy(objection), job.forgetAfter(ctx, recheckRefusal)
	}
	if report, err = job.outcome(ctx, at.realm, result); result.Unreached != "" {
		report.Message += "; to remove the zone from this site alone, annotate the resource with " + guard.ForceAnnotation + "=true"
	}
	return result, report, err
}

// mayBeOnlyCopy holds any zone with buckets. With its gateways gone, nothing can show that another zone has all that is in them.
func (z *zone) mayBeOnlyCopy(objection string) pass.Report {
	return pass.Blocked(storage.ReasonHasDependents, "zone %s may hold the only copy of some objects: %s. "+
		"To keep its data instead, set spec.preservePoolsOnDelete to true", z.obj.Name, objection)
}

func releaseZone(ctx context.Context, client *kube.Client, obj *cephv1.CephObjectZone) error {
	if err := client.Jobs.DeleteNamed(ctx, obj.Namespace, zoneJobName(obj.Name)); err != nil {
		return err
	}
	return storage.DeleteRecord(ctx, client, zoneRecordKind, obj)
}
