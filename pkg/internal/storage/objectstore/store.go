// Package objectstore reconciles CephObjectStores and CephObjectStoreUsers.
package objectstore

import (
	"context"

	"k8s.io/apimachinery/pkg/labels"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw/holder"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/rollout"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/kube/naming"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/rgwzone"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
)

const (
	// ReasonSettingUp means that a Job is at work on the store's zone.
	ReasonSettingUp pass.Reason = "ZoneJobRunning"
	// ReasonJobFailed means that this Job failed, and is being retried.
	ReasonJobFailed pass.Reason = "ZoneJobFailed"
	// ReasonSecretMissing means that a Secret that the spec names is missing, or lacks a key.
	ReasonSecretMissing pass.Reason = "SecretMissing"
	// ReasonWaitingForStore means that a user's or a claim's store is not there, or does not answer.
	ReasonWaitingForStore pass.Reason = "WaitingForStore"
	// ReasonGatewayRefused means that the gateway rejected a call.
	ReasonGatewayRefused pass.Reason = "GatewayRefused"
	// ReasonCapabilitiesWithheld means that a user asks for admin capabilities from a namespace that the store does not trust with them.
	ReasonCapabilitiesWithheld pass.Reason = "CapabilitiesWithheld"

	// LabelStore names the store on the objects that belong to it.
	LabelStore = holder.LabelStore

	storeKind   = "CephObjectStore"
	recordKind  = "objectstore"
	application = "rgw"
)

// Kind describes CephObjectStore to the loop.
func Kind() storage.Kind[*cephv1.CephObjectStore] {
	return storage.Kind[*cephv1.CephObjectStore]{
		Resource: kinds.ObjectStores, Queue: "objectstore",
		Daemons: &storage.Daemons{List: Daemons, OwnerLabel: LabelStore},
		Pools:   PoolNames,
		Usage:   usage,
		Lasting: lastingOfStore,
		Sync:    checkingServers(syncStore),
		Delete:  deleteStore,
		Release: release,
	}
}

// store is one pass over one CephObjectStore.
type store struct {
	*storage.Pass
	obj    *cephv1.CephObjectStore
	record *storage.Record
}

func load(ctx context.Context, p *storage.Pass, obj *cephv1.CephObjectStore) (*store, error) {
	record, err := storage.LoadRecord(ctx, p.Kube, recordKind, obj)
	return &store{Pass: p, obj: obj, record: record}, err
}

func (s *store) served() bool {
	return storage.HasServed(&s.obj.Status.ResourceStatus, s.obj.Status.Cephx)
}

func syncStore(ctx context.Context, p *storage.Pass, obj *cephv1.CephObjectStore) (pass.Report, error) {
	s, err := load(ctx, p, obj)
	if err != nil {
		return pass.Report{}, err
	}
	publish(obj)
	if obj.Spec.IsExternal() {
		return s.answers(ctx)
	}
	if report := storage.CanRunDaemons(p.Cluster); !report.IsDone() {
		return report, nil
	}
	if older, err := s.olderStore(ctx, kinds.ObjectStores.In(s.Kube).List, s.Kube.Clusters.List); err != nil {
		return pass.Report{}, err
	} else if older != nil {
		return pass.Blocked(storage.ReasonNameTaken,
			"zone %s belongs to CephObjectStore %s, which is on the same Ceph; choose another name, "+
				"or use its gateways through gateway.externalRgwEndpoints", obj.Name, holder.NameOf(older)), nil
	}
	build := s.ensureOwnZone
	if isMember(obj) {
		build = s.awaitZone
	}
	built, err := build(ctx)
	// A gateway that has served goes on doing so, whatever is refused.
	if (err != nil || !built.IsDone()) && (!s.served() || built.Reason == storage.ReasonVanished) {
		return built, err
	}
	serving, serveErr := s.serve(ctx)
	if err == nil {
		err = serveErr
	}
	if err == nil && built.IsDone() && serving.IsDone() {
		var answer pass.Report
		answer, err = s.answers(ctx)
		serving = pass.Worst(answer, serving)
	}
	return pass.Worst(serving, built).RetryIn(storage.RecheckDaemons), err
}

func (s *store) olderStore(
	ctx context.Context, stores kube.Lister[*cephv1.CephObjectStore], clusters kube.Lister[*cephv1.CephCluster],
) (*cephv1.CephObjectStore, error) {
	all, err := kube.ListIn(ctx, stores, s.Scope)
	if err != nil {
		return nil, err
	}
	return holder.OlderStore(ctx, all, clusters, s.FSID, s.obj)
}

// ensureOwnZone makes the pools and the zone of a store that names no CephObjectZone.
func (s *store) ensureOwnZone(ctx context.Context) (pass.Report, error) {
	if report, err := s.mayOwnZone(ctx); err != nil || !report.IsDone() {
		return report, err
	}
	built, err := s.pools().ensure(ctx)
	if err != nil || !built.IsDone() {
		return built, err
	}
	zone, err := s.ensureZone(ctx)
	return pass.Worst(built, zone), err
}

// ensureZone runs the Job whenever what it would do has changed.
func (s *store) ensureZone(ctx context.Context) (pass.Report, error) {
	key, err := s.ensureAdminKey(ctx)
	if _, taken := guard.Refused(err); taken {
		return notOurSecret(adminSecret(s.obj), "store"), nil
	} else if err != nil {
		return pass.Report{}, err
	}
	setup := poolsOfStore(s.obj).layout().setup
	setup.DefaultRealm, setup.Accounts = s.obj.Spec.DefaultRealm, s.Image.Version.Major >= 19
	hash := kube.Hash(setup) + naming.HashText(key.Access+key.Secret)
	if s.record.Value.Zone == hash {
		return pass.Done(""), s.Kube.Jobs.DeleteNamed(ctx, s.Namespace, jobName(s.obj))
	}
	_, hasGateways, err := s.Kube.Deployments.Get(ctx, s.Namespace, deploymentName(s.obj))
	if err != nil {
		return pass.Report{}, err
	}
	setup.Endpoint, setup.MustExist = Advertised(s.obj).URL(), s.served() || hasGateways
	result, report, err := s.runJob(ctx, rgwzone.Request{Setup: &setup}, hash)
	switch {
	case err != nil || !report.IsDone():
		return report, err
	case result.Refusal != "":
		if hasGateways && !s.served() {
			result.Refusal += ". If the store is new, Deployment " + deploymentName(s.obj) + " is from a backup: delete it"
		}
		return pass.Blocked(storage.ReasonCannotChange, "%s", result.Refusal), s.job().forgetAfter(ctx, recheckRefusal)
	}
	s.record.Value.Zone = hash
	if err := s.record.Save(ctx); err != nil {
		return report, err
	}
	return report, s.Kube.Jobs.DeleteNamed(ctx, s.Namespace, jobName(s.obj))
}

// serve runs the gateways of a zone that exists.
func (s *store) serve(ctx context.Context) (pass.Report, error) {
	if err := keyringOf(s.obj).Sync(ctx, s.Cluster); err != nil {
		return pass.Report{}, err
	}
	options, report, err := gatewayOptions(ctx, s.Cluster, s.obj)
	if err != nil || !report.IsDone() {
		return report, err
	}
	d, report, err := describe(ctx, s.Cluster, s.obj)
	if err != nil || !report.IsDone() {
		return report, err
	}
	configured, err := storage.SetOptions(ctx, s.Cluster, s.record, options)
	if err != nil {
		return report, err
	}
	report = pass.Worst(report, configured)
	if _, err := s.Kube.ConfigMaps.Ensure(ctx, mimeTypes(s.Cluster, s.obj)); err != nil {
		return report, err
	}
	deployment, err := rollout.Ensure(ctx, s.Cluster, d)
	if err != nil {
		return report, err
	}
	if err := storage.NoteDaemonKey(ctx, s.Cluster, &s.obj.Status.Cephx.Daemon, entity(s.obj)); err != nil {
		return report, err
	}
	s.obj.Status.Replicas, s.obj.Status.Selector = deployment.Status.Replicas, labels.Set(d.Selector).String()
	if _, err := s.Kube.Services.Apply(ctx, service(s.Cluster, s.obj, d, deployment.Spec.Template.Spec.HostNetwork)); err != nil {
		return report, err
	}
	err = storage.EnsureBudget(ctx, s.Cluster, serviceName(s.obj), map[string]string{"rgw": s.obj.Name}, int(*d.Replicas)-1)
	if err != nil {
		return report, err
	}
	if deployment.Status.ReadyReplicas >= *d.Replicas {
		return report, nil
	}
	missing, err := storage.WhyNotUp(ctx, s.Cluster, deployment)
	if silent, silentErr := whySilent(ctx, s.Cluster, d); silent != "" && silentErr == nil && missing.State != pass.StateBlocked {
		missing = pass.Blocked(storage.ReasonDaemonFailing, "%s", silent)
	}
	if deployment.Status.ReadyReplicas == 0 {
		return pass.Worst(missing, report), err
	}
	if missing.State == pass.StateBlocked {
		report = report.Warn(missing.Reason, "%s", missing.Message)
	}
	return report, err
}

// answers checks that the gateway takes the operator's key, which users and claims depend on, and who has admin capabilities.
func (s *store) answers(ctx context.Context) (pass.Report, error) {
	done := pass.Done("store %s is served at %s", s.obj.Name, Advertised(s.obj).URL())
	if !hasAdminAPI(s.obj) {
		return done, nil
	}
	gateway, report, err := connect(ctx, s.Pass, s.obj)
	if gateway == nil {
		return report, err
	}
	switch _, _, err := gateway.User(ctx, rgwzone.AdminUser); {
	case rgw.IsBadKey(err) && s.obj.Spec.IsExternal():
		return pass.Blocked(ReasonGatewayRefused,
			"%v; put the key of a user with the caps buckets=*;users=* in Secret %s", err, externalAdminSecret), nil
	case rgw.IsBadKey(err) && isMember(s.obj):
		return realmKeyUnknown(s.obj), nil
	case rgw.IsBadKey(err):
		s.record.Value.Zone = ""
		return pass.Waiting(ReasonSettingUp,
			"the gateway does not take the key of %s, which is being restored", rgwzone.AdminUser), s.record.Save(ctx)
	case err != nil:
		return pass.Waiting(storage.ReasonDaemonStarting,
			"%v; if that lasts, see the gateway's log and any network policy", err).RetryIn(recheckGateway), nil
	}
	tend := s.tendUsers
	if isMember(s.obj) {
		tend = s.tendUsersAtMaster
	}
	tended, err := tend(ctx, gateway)
	return pass.Worst(done, tended), err
}

func (s *store) tendUsers(ctx context.Context, gateway *rgw.Gateway) (pass.Report, error) {
	if err := s.withdrawCapabilities(ctx, gateway); err != nil {
		return pass.Done(""), err
	}
	return s.syncDashboard(ctx, gateway)
}
