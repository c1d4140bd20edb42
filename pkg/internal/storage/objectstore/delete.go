package objectstore

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/apis/validation"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw/holder"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/rgwzone"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
	"github.com/corvid-operator/corvid/pkg/internal/storage/pool"
)

// measuredBuckets bounds the calls that it takes to say how much a store holds.
const measuredBuckets = 20

// unmeasured is the loss when no gateway can be asked.
const unmeasured = "all their objects"

func deleteStore(ctx context.Context, p *storage.Pass, obj *cephv1.CephObjectStore) (pass.Report, error) {
	s, err := load(ctx, p, obj)
	if err != nil {
		return pass.Report{}, err
	}
	older, err := s.olderStore(ctx, kinds.ObjectStores.In(s.Kube).ListLive, s.Kube.Clusters.ListLive)
	if err != nil || older != nil && !obj.Spec.IsExternal() {
		return pass.Done(""), err
	}
	if shared, err := s.sharesZone(ctx); err != nil {
		return pass.Report{}, err
	} else if shared {
		return s.leaveZone(ctx)
	}
	if s.record.Value.Removing != obj.UID {
		report, err := s.dependents(ctx)
		// A zone that somebody else runs is not ours to remove.
		if err == nil && report.IsDone() && !obj.Spec.IsExternal() {
			report, err = s.removeZone(ctx)
		}
		if err == nil && report.Reason == storage.ReasonHasDependents {
			err = s.keepServing(ctx)
		}
		if err != nil || !report.IsDone() || s.record.Value.Removing != obj.UID {
			return report, err
		}
	}
	if err := s.removeGateways(ctx); err != nil {
		return pass.Report{}, err
	}
	if obj.Spec.PreservePoolsOnDelete {
		return pass.Done(""), nil
	}
	return pool.RemoveOwn(ctx, s.Cluster, s.record, obj, application, s.pools().ownNames(), func(names []string) error {
		return guard.DeleteStorePools(ctx, s.Cluster, obj, names)
	})
}

func (s *store) removeGateways(ctx context.Context) error {
	return errors.Join(storage.UnsetOptions(ctx, s.Cluster, s.record),
		guard.RemoveDaemon(ctx, s.Cluster, deploymentName(s.obj), entity(s.obj)))
}

// keepServing lets users and claims be removed from a store whose deletion they hold up.
func (s *store) keepServing(ctx context.Context) error {
	if s.obj.Spec.IsExternal() || !s.served() || !storage.CanRunDaemons(s.Cluster).IsDone() ||
		len(validation.ObjectStore(s.obj).Errors()) > 0 {
		return nil
	}
	if _, found, err := readAdminKey(ctx, s.Cluster, s.obj); err != nil {
		return err
	} else if !isMember(s.obj) && (!found || s.record.Value.Zone == "") {
		if _, err := s.ensureZone(ctx); err != nil {
			return err
		}
	}
	_, err := s.serve(ctx)
	return err
}

func (s *store) dependents(ctx context.Context) (pass.Report, error) {
	users, err := kube.ListIn(ctx, kinds.ObjectUsers.In(s.Kube).List, s.Scope)
	if err != nil {
		return pass.Report{}, err
	}
	bindings, err := kinds.Buckets.In(s.Kube).List(ctx, "", nil)
	if err != nil {
		return pass.Report{}, err
	}
	accounts, err := accountsOf(ctx, s.Kube, s.obj)
	if err != nil {
		return pass.Report{}, err
	}
	names := append(holder.Dependents(s.obj, users, bindings), accounts...)
	stores, err := kinds.ObjectStores.In(s.Kube).ListLive(ctx, s.Namespace, nil)
	if err != nil {
		return pass.Report{}, err
	}
	isOwn := func(name string) bool { return slices.Contains(s.pools().ownNames(), name) }
	for _, other := range stores {
		if other.Name != s.obj.Name && !isMember(s.obj) && slices.ContainsFunc(other.Spec.SharedPools.Names(), isOwn) {
			names = append(names, "CephObjectStore "+other.Name+" (which shares its pools)")
		}
	}
	if len(names) > 0 {
		return pass.Blocked(storage.ReasonHasDependents, "store %s is used by %s; delete them first", s.obj.Name, pass.Some(names)), nil
	}
	return pass.Done(""), err
}

func (s *store) heldBy(buckets []string, loss string) pass.Report {
	return pass.Blocked(storage.ReasonHasDependents, "store %s holds the buckets %s; %s would be lost; remove them, %s",
		s.obj.Name, pass.Some(buckets), loss, guard.OrForce)
}

// measure says how much the buckets hold.
func measure(ctx context.Context, gateway *rgw.Gateway, buckets []string) string {
	var objects, size uint64
	for _, name := range buckets[:min(len(buckets), measuredBuckets)] {
		bucket, err := gateway.Bucket(ctx, name)
		if err != nil {
			return unmeasured
		}
		objects, size = objects+bucket.Objects, size+bucket.Bytes
	}
	amount := fmt.Sprintf("%s of %s", english.Plural(int(objects), "object", ""), humanize.IBytes(size))
	if len(buckets) > measuredBuckets {
		return "at least " + amount
	}
	return amount
}

// poolsMayGo asks before the zone goes what is asked again before the pools do, since a store with no zone cannot serve.
func (s *store) poolsMayGo(ctx context.Context) (pass.Report, error) {
	if s.obj.Spec.PreservePoolsOnDelete {
		return pass.Done(""), nil
	}
	names, err := pool.Own(ctx, s.Cluster, s.obj, application, s.pools().ownNames())
	if err != nil {
		return pass.Report{}, err
	}
	return Held(guard.ProveStorePoolsUnused(ctx, s.Cluster, s.obj, names))
}

// removeZone stops the gateways, so that no bucket can appear, and then has the Job look for buckets before it acts.
func (s *store) removeZone(ctx context.Context) (pass.Report, error) {
	request, report, err := s.planRemoval(ctx)
	if err == nil && report.IsDone() && request != nil {
		report, err = s.poolsMayGo(ctx)
	}
	if err != nil || !report.IsDone() {
		return report, err
	}
	if err := s.Kube.Deployments.DeleteNamed(ctx, s.Namespace, deploymentName(s.obj)); err != nil {
		return report, err
	}
	pods, err := s.Kube.Pods.List(ctx, s.Namespace, map[string]string{kube.LabelApp: daemon.RGW.App(), LabelStore: s.obj.Name})
	if err != nil || anyAlive(pods) {
		return pass.Waiting(storage.ReasonRemoving, "the pods of Deployment %s are stopping", deploymentName(s.obj)), err
	}
	var result rgwzone.Result
	if request != nil {
		if result, report, err = s.runJob(ctx, rgwzone.Request{Remove: request}, ""); err != nil || !report.IsDone() {
			return report, err
		}
	}
	s.record.Value.Held = result.Buckets
	if len(result.Buckets) > 0 {
		return s.heldBy(result.Buckets, unmeasured), s.record.Save(ctx)
	}
	s.record.Value.Removing, s.record.Value.PoolsToDelete = s.obj.UID, nil
	if result.Checked {
		s.record.Value.PoolsToDelete = s.pools().ownNames()
	}
	return report, s.record.Save(ctx)
}

// planRemoval holds a store that is known to have buckets. Its request is nil if there is no zone to remove.
func (s *store) planRemoval(ctx context.Context) (*rgwzone.Removal, pass.Report, error) {
	spec := &s.obj.Spec
	request := &rgwzone.Removal{Force: storage.Forced(s.obj), CheckOnly: spec.PreservePoolsOnDelete}
	if spec.SharedPools.PreserveRadosNamespaceDataOnDelete && spec.UsesSharedPools() {
		request.CheckOnly = request.CheckOnly || !spec.MetadataPool.IsReplicated()
	} else {
		request.Purge = spec.SharedPools.Names()
	}
	if !request.Force {
		if report, err := s.mayStopGateways(ctx); err != nil || !report.IsDone() {
			return nil, report, err
		}
	}
	if s.served() {
		return request, storage.CanRunDaemons(s.Cluster), nil
	}
	// The Job may be what could never run.
	objects, err := s.Ceph.SomeObjects(ctx, rootPool)
	switch {
	case ceph.IsTimeout(err) && !request.Force:
		return nil, rootUnread(), nil
	case err != nil && !ceph.IsNotFound(err) && !ceph.IsTimeout(err):
		return nil, pass.Report{}, err
	case slices.ContainsFunc(objects, func(o ceph.Object) bool { return o.Name == "realms_names."+s.obj.Name }):
		return request, storage.CanRunDaemons(s.Cluster), nil
	}
	return nil, pass.Done(""), nil
}

func rootUnread() pass.Report {
	return pass.Blocked(storage.ReasonPoolInactive,
		"pool %s cannot be read while its PGs are not active; bring them up, %s", rootPool, guard.OrForce)
}

// mayStopGateways is done once something has said that there are no buckets, or if there is no gateway to stop.
func (s *store) mayStopGateways(ctx context.Context) (pass.Report, error) {
	gateway, _, err := connect(ctx, s.Pass, s.obj)
	if err != nil {
		return pass.Report{}, err
	}
	if gateway != nil {
		if buckets, err := gateway.Buckets(ctx); len(buckets) > 0 {
			return s.heldBy(buckets, measure(ctx, gateway, buckets)), nil
		} else if err == nil {
			return s.stillHeld(ctx, 0)
		}
	}
	if report, err := s.stillHeld(ctx, recheckRefusal); err != nil || !report.IsDone() {
		return report, err
	}
	if _, running, err := s.Kube.Deployments.Get(ctx, s.Namespace, deploymentName(s.obj)); !running {
		return pass.Done(""), err
	}
	// A gateway that does not answer the operator may well be serving others.
	result, report, err := s.runJob(ctx, rgwzone.Request{Remove: &rgwzone.Removal{CheckOnly: true}}, "beside the gateways")
	if len(result.Buckets) == 0 {
		return report, err
	}
	s.record.Value.Held = result.Buckets
	return s.heldBy(result.Buckets, unmeasured), s.record.Save(ctx)
}

// stillHeld lets what the Job last found stand until it is this old.
func (s *store) stillHeld(ctx context.Context, age time.Duration) (pass.Report, error) {
	if len(s.record.Value.Held) == 0 {
		return pass.Done(""), nil
	}
	if err := s.job().forgetAfter(ctx, age); err != nil {
		return pass.Report{}, err
	}
	if _, found, err := s.Kube.Jobs.Get(ctx, s.Namespace, jobName(s.obj)); found || err != nil {
		return s.heldBy(s.record.Value.Held, unmeasured), err
	}
	s.record.Value.Held = nil
	return pass.Done(""), s.record.Save(ctx)
}

func release(ctx context.Context, client *kube.Client, obj *cephv1.CephObjectStore) error {
	namespace := obj.Namespace
	err := errors.Join(
		client.Jobs.DeleteNamed(ctx, namespace, jobName(obj)),
		guard.DeleteDaemon(ctx, client, namespace, deploymentName(obj)),
		client.Services.DeleteNamed(ctx, namespace, serviceName(obj)),
		client.Budgets.DeleteNamed(ctx, namespace, serviceName(obj)),
		deleteMimeTypes(ctx, client, obj),
	)
	if err == nil && !obj.Spec.IsExternal() {
		err = guard.DeleteSecret(ctx, client, adminSecretMaker(obj), adminSecret(obj))
	}
	if err != nil {
		return err
	}
	return storage.DeleteRecord(ctx, client, recordKind, obj)
}

// deleteMimeTypes leaves a ConfigMap of that name that was made for something else.
func deleteMimeTypes(ctx context.Context, client *kube.Client, obj *cephv1.CephObjectStore) error {
	configMap, found, err := client.ConfigMaps.Get(ctx, obj.Namespace, mimeName(obj))
	if !found || configMap.Data["mime.types"] == "" || kube.Paused(configMap) {
		return err
	}
	return client.ConfigMaps.Delete(ctx, configMap)
}
