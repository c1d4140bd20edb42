package objectstore

import (
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"strings"
	"time"
	"unicode"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/kube/naming"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/rgwzone"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
	"github.com/corvid-operator/corvid/pkg/internal/storage/mirrorcheck"
)

const (
	// labelRealm names the realm on its Jobs, and on a Secret of keys that corvid has made.
	labelRealm = "corvid/realm"

	realmRecordKind = "realm"
	realmKeyDir     = "/etc/corvid/realm-key"
	// appliedTogether is the time within which the resources of one manifest appear.
	appliedTogether = 5 * time.Second
	recheckPeer     = 30 * time.Second
)

// RealmKind describes CephObjectRealm to the loop.
func RealmKind() storage.Kind[*cephv1.CephObjectRealm] {
	return storage.Kind[*cephv1.CephObjectRealm]{
		Resource: kinds.Realms, Queue: "objectrealm", Workers: 2, FailurePhase: cephv1.PhaseReconcileFailed,
		Lasting: lastingOfRealm,
		Sync:    syncRealm,
		Delete:  deleteRealm,
		Release: releaseRealm,
	}
}

func realmJobName(realm string) string { return naming.NameFor("corvid-rgw-realm-%s", realm) }

// realmKeyring is that of the Jobs of a realm and its zones. Its names are such that the cluster rotates it with the gateways'.
func realmKeyring(realm string) daemon.Keyring {
	return daemon.Keyring{
		Secret: storage.KeyringSecret(daemon.RGW.App() + "-" + realm + "-multisite"), Entity: "client.rgw." + realm + ".multisite",
		Caps: gatewayCaps(),
	}
}

func realmSecretMaker(obj *cephv1.CephObjectRealm) guard.Maker {
	return guard.Maker{Kind: kinds.Realms.Kind, Object: obj, Recognises: func(secret *corev1.Secret) bool {
		return secret.Labels[labelRealm] == naming.LabelValue(obj.Name) && obj.Spec.Pull.Endpoint == ""
	}}
}

func readRealmKey(ctx context.Context, c *pass.Cluster, realm string) (key rgw.Key, found bool, err error) {
	secret, found, err := c.Kube.Secrets.Get(ctx, c.Namespace, rgwzone.RealmSecret(realm))
	if found {
		key = rgw.Key{Access: string(secret.Data[rgwzone.RealmAccessKey]), Secret: string(secret.Data[rgwzone.RealmSecretKey])}
	}
	unfit := func(r rune) bool { return r <= ' ' || r >= unicode.MaxASCII }
	return key, key.Access != "" && key.Secret != "" && !strings.ContainsFunc(key.Access+key.Secret, unfit), err
}

func realmKeyMissing(realm string) pass.Report {
	return pass.Blocked(ReasonSecretMissing, "Secret %s must have the keys %s and %s of the realm's system user, with no space or "+
		"newline in them; copy it from the site of the master zone",
		rgwzone.RealmSecret(realm), rgwzone.RealmAccessKey, rgwzone.RealmSecretKey)
}

// ensureRealmKey makes the key of a realm that is not pulled. Its Secret has no owner, so that a copy of it lasts at another site.
func ensureRealmKey(ctx context.Context, c *pass.Cluster, obj *cephv1.CephObjectRealm) (rgw.Key, pass.Report, error) {
	key, usable, err := readRealmKey(ctx, c, obj.Name)
	if usable || err != nil {
		return key, pass.Done(""), err
	}
	name := rgwzone.RealmSecret(obj.Name)
	if _, exists, err := c.Kube.Secrets.Get(ctx, c.Namespace, name); exists || err != nil || obj.Spec.Pull.Endpoint != "" {
		return key, realmKeyMissing(obj.Name), err
	}
	key = rgw.Key{Access: rand.Text()[:20], Secret: (rand.Text() + rand.Text())[:40]}
	_, err = c.Kube.Secrets.Create(ctx, &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: c.Namespace, Name: name, Labels: map[string]string{labelRealm: naming.LabelValue(obj.Name)},
		},
		Type: kube.SecretType,
		Data: map[string][]byte{rgwzone.RealmAccessKey: []byte(key.Access), rgwzone.RealmSecretKey: []byte(key.Secret)},
	})
	return key, pass.Done(""), err
}

func realmRequest(obj *cephv1.CephObjectRealm) rgwzone.Realm {
	return rgwzone.Realm{Pull: obj.Spec.Pull.Endpoint, Default: obj.Spec.DefaultRealm}
}

// realmJob is the part that the Jobs of a realm and of its zones share. They run where the realm's first store does, and trust
// what it does.
func realmJob(ctx context.Context, p *storage.Pass, realm string) (zoneJob, error) {
	first := &cephv1.CephObjectStore{ObjectMeta: metav1.ObjectMeta{Name: realm}}
	stores, err := kinds.ObjectStores.In(p.Kube).List(ctx, p.Namespace, nil)
	if err != nil {
		return zoneJob{}, err
	}
	for _, store := range stores {
		at, _, err := siteOfStore(ctx, p.Kube, store)
		if err != nil {
			return zoneJob{}, err
		}
		fits := at.realm == realm && isMember(store) && len(kinds.ObjectStores.Validate(store).Errors()) == 0
		if fits && (!isMember(first) || storage.Precedes(store, first)) {
			first = store
		}
	}
	bundle := first.Spec.Gateway.CABundleRef
	if _, report, err := caBundle(ctx, p.Cluster, first); err != nil {
		return zoneJob{}, err
	} else if !report.IsDone() {
		bundle = "" // the store's status names the Secret
	}
	return zoneJob{
		Pass: p, like: gatewayDaemon(p.Cluster, first).Inputs, labels: map[string]string{labelRealm: naming.LabelValue(realm)},
		keyring: realmKeyring(realm),
		mount: func(pod *daemon.Pod, _ rgwzone.Request) []string {
			pod.MountSecret("realm-key", rgwzone.RealmSecret(realm), realmKeyDir)
			if bundle == "" {
				return []string{"--realm-key=" + realmKeyDir}
			}
			pod.MountSecret("ca-bundle", bundle, bundleDir)
			return []string{"--realm-key=" + realmKeyDir, "--ca-bundle=" + bundleDir + "/cabundle"}
		},
	}, nil
}

// outcome words a result that is not a success, and has the Job run again after a while.
func (j zoneJob) outcome(ctx context.Context, realm string, result rgwzone.Result) (pass.Report, error) {
	switch {
	case result.Refusal != "":
		return pass.Blocked(storage.ReasonCannotChange, "%s", result.Refusal), j.forgetAfter(ctx, recheckFailure)
	case result.KeyRefused:
		return pass.Blocked(ReasonRealmKeyRefused,
			"the master zone of realm %s, at %s; copy Secret %s from that site, once its zone is ready",
			realm, result.Unreached, rgwzone.RealmSecret(realm)).RetryIn(recheckPeer / 3), j.forgetAfter(ctx, recheckPeer)
	case result.Unreached != "":
		return pass.Waiting(mirrorcheck.ReasonPeerUnreachable, "the master zone of realm %s, at %s; check that site's gateways, "+
			"and the way to them", realm, result.Unreached), j.forgetAfter(ctx, recheckPeer)
	}
	return pass.Done(""), nil
}

func syncRealm(ctx context.Context, p *storage.Pass, obj *cephv1.CephObjectRealm) (pass.Report, error) {
	key, report, err := ensureRealmKey(ctx, p.Cluster, obj)
	if err != nil || !report.IsDone() {
		return report, err
	}
	record, err := storage.LoadRecord(ctx, p.Kube, realmRecordKind, obj)
	if err != nil {
		return report, err
	}
	hash := kube.Hash(realmRequest(obj)) + naming.HashText(key.Access+key.Secret)
	// No event announces a change of the Secret.
	done := pass.Done("realm %s is ready, and its keys are in Secret %s", obj.Name, rgwzone.RealmSecret(obj.Name)).RetryIn(recheckKeys)
	if record.Value.Zone == hash && obj.Status.Info[infoRealmID] != "" {
		return done, p.Kube.Jobs.DeleteNamed(ctx, p.Namespace, realmJobName(obj.Name))
	}
	report, err = foundRealm(ctx, p, obj, hash)
	switch {
	case err != nil:
		return report, err
	case report.IsDone():
		record.Value.Zone = hash
		return done.RetryIn(recheckGateway), record.Save(ctx)
	case obj.Status.Info[infoRealmID] != "" && report.Reason == mirrorcheck.ReasonPeerUnreachable:
		// A realm that is in use goes on without the other site.
		return done.Warn(report.Reason, "%s", report.Message), nil
	case storage.IsSettled(&obj.Status, obj.Generation) && report.Reason == ReasonSettingUp:
		done.Warnings = warningsOf(&obj.Status, mirrorcheck.ReasonPeerUnreachable)
		return done.RetryIn(recheckPeer / 3), nil
	}
	return report, nil
}

func foundRealm(ctx context.Context, p *storage.Pass, obj *cephv1.CephObjectRealm, hash string) (pass.Report, error) {
	report, err := awaitRootPool(ctx, p, obj)
	if report = pass.Worst(storage.CanRunDaemons(p.Cluster), storage.HasOSDs(p.Cluster), report); err != nil || !report.IsDone() {
		return report, err
	}
	job, err := realmJob(ctx, p, obj.Name)
	if err != nil {
		return report, err
	}
	job.name, job.obj, job.status, job.working, job.needs = realmJobName(obj.Name), obj, &obj.Status, "the realm", "the PGs of "+rootPool
	result, report, err := job.run(ctx, rgwzone.Request{Realm: obj.Name, Found: new(realmRequest(obj))}, hash)
	if err != nil || !report.IsDone() {
		return report, err
	}
	if delete(obj.Status.Info, infoRealmID); result.RealmID != "" {
		storage.SetInfo(&obj.Status, infoRealmID, result.RealmID)
	}
	return job.outcome(ctx, obj.Name, result)
}

// awaitRootPool lets a zone make the pool as its spec says. Left to itself, radosgw-admin makes it with Ceph's defaults.
func awaitRootPool(ctx context.Context, p *storage.Pass, obj *cephv1.CephObjectRealm) (pass.Report, error) {
	pools, err := p.Ceph.PoolDetails(ctx)
	if _, exists := pools[rootPool]; exists || err != nil {
		return pass.Done(""), err
	}
	zones, err := kinds.Zones.In(p.Kube).List(ctx, p.Namespace, nil)
	if at := slices.IndexFunc(zones, func(z *cephv1.CephObjectZone) bool { return z.Spec.MetadataPool.IsReplicated() }); at >= 0 {
		return pass.Waiting(ReasonWaitingForSite, "the realm is kept in pool %s, which CephObjectZone %s is to make; see its status",
			rootPool, zones[at].Name).RetryIn(recheckGateway), err
	}
	if time.Since(obj.CreationTimestamp.Time).Abs() < appliedTogether {
		return pass.Waiting(ReasonWaitingForSite, "the realm is kept in pool %s, which a CephObjectZone may be about to make", rootPool).
			RetryIn(recheckGateway), err
	}
	return pass.Done(""), err
}

// warningsOf returns those of a status that have one of these reasons, for a pass that has not looked again.
func warningsOf(status *cephv1.ResourceStatus, reasons ...pass.Reason) (kept []pass.Warning) {
	for _, warning := range status.Warnings {
		if reason := pass.Reason(warning.Reason); slices.Contains(reasons, reason) {
			kept = append(kept, pass.Warning{Reason: reason, Message: warning.Message})
		}
	}
	return kept
}

// deleteRealm leaves the realm in Ceph, where it holds no data, and other sites may share it.
func deleteRealm(ctx context.Context, p *storage.Pass, obj *cephv1.CephObjectRealm) (pass.Report, error) {
	groups, err := kinds.ZoneGroups.In(p.Kube).ListLive(ctx, p.Namespace, nil)
	if err != nil {
		return pass.Report{}, err
	}
	names := namesOf(groups, func(group *cephv1.CephObjectZoneGroup) bool { return group.Spec.Realm == obj.Name })
	zones, err := kinds.Zones.In(p.Kube).ListLive(ctx, p.Namespace, nil)
	if len(names) == 0 {
		names = namesOf(zones, func(zone *cephv1.CephObjectZone) bool { return zone.Status.Info[infoRealm] == obj.Name })
	}
	if err != nil || len(names) > 0 {
		return pass.Blocked(storage.ReasonHasDependents, "realm %s is used by %s; delete its zones and zone groups first",
			obj.Name, pass.Some(names)), err
	}
	if err := p.Kube.Jobs.DeleteNamed(ctx, p.Namespace, realmJobName(obj.Name)); err != nil {
		return pass.Report{}, err
	}
	pods, err := p.Kube.Pods.List(ctx, p.Namespace, map[string]string{kube.LabelApp: JobApp, labelRealm: naming.LabelValue(obj.Name)})
	if err != nil || anyAlive(pods) {
		return pass.Waiting(storage.ReasonRemoving, "the realm's Job is stopping"), err
	}
	return pass.Done(""), guard.RemoveUser(ctx, p.Cluster, realmKeyring(obj.Name).Entity)
}

func namesOf[T metav1.Object](objects []T, keep func(T) bool) (names []string) {
	for _, obj := range objects {
		if keep(obj) {
			names = append(names, obj.GetName())
		}
	}
	slices.Sort(names)
	return names
}

func releaseRealm(ctx context.Context, client *kube.Client, obj *cephv1.CephObjectRealm) error {
	err := errors.Join(
		client.Jobs.DeleteNamed(ctx, obj.Namespace, realmJobName(obj.Name)),
		guard.DeleteKeyring(ctx, client, obj.Namespace, realmKeyring(obj.Name).Secret),
		guard.DeleteSecret(ctx, client, realmSecretMaker(obj), rgwzone.RealmSecret(obj.Name)),
	)
	if err != nil {
		return err
	}
	return storage.DeleteRecord(ctx, client, realmRecordKind, obj)
}
