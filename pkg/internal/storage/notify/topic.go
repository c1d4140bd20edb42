// Package notify sends the events of claims' buckets to receivers. A CephBucketTopic's pass makes the topic. A claim's pass
// puts notifications on its bucket, and that of a CephBucketNotification only sums up how far they are.
package notify

import (
	"context"
	"slices"
	"strconv"
	"time"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/apis/validation"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw/holder"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/rgwzone"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
	"github.com/corvid-operator/corvid/pkg/internal/storage/objectstore"
)

const (
	// ReasonWaitingForTopic means that the CephBucketTopic which a notification names is missing or not ready.
	ReasonWaitingForTopic pass.Reason = "WaitingForTopic"
	// ReasonPending means that a notification is yet to be put on a claim's bucket, changed there or taken off.
	ReasonPending pass.Reason = "NotificationPending"
	// ReasonRefused means that a claim's bucket cannot have a notification for which it has the label.
	ReasonRefused pass.Reason = "NotificationRefused"
	// ReasonNeedsTLS means that the gateway takes a receiver's password only over TLS.
	ReasonNeedsTLS pass.Reason = "GatewayNeedsTLS"
	// ReasonSilent warns that the operator cannot connect to a topic's receiver.
	ReasonSilent pass.Reason = "ReceiverSilent"
)

// No event says that a receiver has gone, and Secrets outside a cluster's namespace are not watched.
const recheckTopic = time.Minute

// TopicKind describes CephBucketTopic to the loop.
func TopicKind() storage.Kind[*cephv1.CephBucketTopic] {
	return storage.Kind[*cephv1.CephBucketTopic]{
		Resource: kinds.BucketTopics, Queue: "buckettopic",
		FailurePhase: cephv1.PhaseReconcileFailed,
		ClusterOf: func(_ context.Context, env *storage.Env, obj *cephv1.CephBucketTopic) (string, error) {
			return env.Scope.Within(holder.StoreOfTopic(obj).Namespace), nil
		},
		Sync:   syncTopic,
		Delete: deleteTopic,
	}
}

// topic is one pass over one CephBucketTopic.
type topic struct {
	*storage.Pass
	obj     *cephv1.CephBucketTopic
	store   *cephv1.CephObjectStore
	gateway *rgw.Gateway
}

func syncTopic(ctx context.Context, p *storage.Pass, obj *cephv1.CephBucketTopic) (pass.Report, error) {
	home := holder.StoreOfTopic(obj)
	if home.Namespace != obj.Spec.ObjectStoreNamespace || home.Name != obj.Spec.ObjectStoreName {
		return pass.Blocked(storage.ReasonCannotChange,
			"spec.objectStoreName: the topic is in store %s and cannot move; restore the fields, or make another topic", home), nil
	}
	store, found, err := kinds.ObjectStores.In(p.Kube).Get(ctx, home.Namespace, home.Name)
	if !found {
		return pass.Waiting(objectstore.ReasonWaitingForStore,
			"there is no CephObjectStore %s; create it, or correct spec.objectStoreName", home), err
	}
	t := &topic{Pass: p, obj: obj, store: store}
	to, report, err := t.receiver(ctx)
	if err != nil || !report.IsDone() {
		return report, err
	}
	if t.gateway, report, err = objectstore.Open(ctx, p, store); t.gateway == nil {
		return report, err
	}
	if report, err = t.ensure(ctx, to); err != nil || !report.IsDone() {
		return t.explain(report, err, to.user != "")
	}
	obj.Status.Secrets = to.secrets
	return t.probe(ctx, to).RetryIn(recheckTopic), nil
}

func (t *topic) ensure(ctx context.Context, to receiver) (pass.Report, error) {
	obj := t.obj
	inHand, id := &t.Gateways.TopicsInHand, holder.NameOf(t.store).String()+"/"+obj.Name
	if !inHand.Add(id, true) {
		return pass.Report{}, storage.ErrBusy
	}
	defer inHand.Delete(id)
	have, err := t.gateway.Topic(ctx, obj.Name)
	if err != nil {
		return pass.Report{}, err
	}
	if report, err := t.mayHave(ctx, have, to); err != nil || !report.IsDone() {
		return report, err
	}
	if obj.Status.Info[holder.InfoStore] == "" {
		storage.SetInfo(&obj.Status.ResourceStatus, holder.InfoStore, holder.NameOf(t.store).String())
		return pass.Waiting(storage.ReasonRecording, "topic %s is about to be set up", obj.Name).RetryIn(time.Millisecond), nil
	}
	publishers, err := t.publishers(ctx)
	if err != nil {
		return pass.Report{}, err
	}
	arn, err := t.gateway.SetTopic(ctx, have, rgw.TopicSpec{
		Name: obj.Name, Namespace: obj.Namespace, Zone: t.store.Spec.Zone.Name, URI: to.uri(), Attributes: to.attributes,
		OpaqueData: obj.Spec.OpaqueData, Persistent: obj.Spec.Persistent,
		// A policy must name somebody.
		Publishers: append(publishers, rgwzone.AdminUser),
	})
	if err == nil {
		obj.Status.ARN = arn
		// Its change wakes the claims that wait to be let in.
		storage.SetInfo(&obj.Status.ResourceStatus, "publishers", strconv.Itoa(len(publishers)))
	}
	return pass.Done(""), err
}

// mayHave keeps one namespace from the topic of another, since all share the names of a store's topics.
func (t *topic) mayHave(ctx context.Context, have rgw.Topic, to receiver) (pass.Report, error) {
	obj, owner := t.obj, have.Namespace()
	if have.IsElsewhere(t.store.Spec.Zone.Name) && (owner != obj.Namespace || !storage.AsksToAdopt(obj)) {
		return pass.Blocked(storage.ReasonNameTaken, "topic %s belongs to a resource in namespace %s of another site; choose another "+
			"name, or to move it within that namespace annotate this one with %s=true", obj.Name, owner, storage.AdoptAnnotation), nil
	}
	if have.ARN == "" || owner == obj.Namespace {
		return pass.Done(""), nil
	}
	topics, err := kube.ListIn(ctx, kinds.BucketTopics.In(t.Kube).ListLive, t.Scope)
	if err != nil {
		return pass.Report{}, err
	}
	// Under Rook, the last to be reconciled had the topic. It stays with one that sends where it does, and else with the oldest.
	for _, rival := range holder.Rivals(topics, obj) {
		theirs, ours := sendsTo(have, receiverOf(rival)), sendsTo(have, to)
		if owner == "" && (obj.Status.ARN == "" || theirs && !ours || theirs == ours && storage.Precedes(rival, obj)) {
			owner = rival.Namespace
		}
	}
	switch {
	case owner != "":
		return pass.Blocked(storage.ReasonNameTaken, "topic %s of store %s belongs to namespace %s; choose another name",
			obj.Name, t.store.Name, owner), nil
	case obj.Status.ARN == "" && !validation.MayAdminister(t.store, obj.Namespace):
		return pass.Blocked(storage.ReasonNameTaken, "store %s already has a topic %s; choose another name, or to take it over %s",
			t.store.Name, obj.Name, validation.HowToAdminister(t.store, obj.Namespace)), nil
	}
	return pass.Done(""), nil
}

func sendsTo(have rgw.Topic, to receiver) bool {
	parsed, _ := validation.ParseReceiver(have.URI)
	return parsed.Host == to.Host && parsed.Path == to.Path
}

// publishers returns who may name the topic in a notification.
func (t *topic) publishers(ctx context.Context) ([]string, error) {
	users, err := kinds.ObjectUsers.In(t.Kube).List(ctx, t.obj.Namespace, nil)
	if err != nil {
		return nil, err
	}
	ns, err := readNamespace(ctx, t.Kube, t.obj.Namespace)
	uids := holder.Publishers(t.obj, users)
	for _, c := range ns.claims {
		if holder.StoreOfBinding(c.binding) == holder.NameOf(t.store) && slices.ContainsFunc(holder.Asked(c.obj), ns.sendsTo(t.obj.Name)) {
			uids = append(uids, c.binding.Spec.AdditionalState[holder.StateUser])
		}
	}
	return sliceutil.Union(uids), err
}

// explain turns a refusal of the gateway into its cause.
func (t *topic) explain(report pass.Report, err error, hasPassword bool) (pass.Report, error) {
	plain := t.store.Spec.Gateway.SecurePort == 0
	switch {
	case rgw.NeedsTLS(err) || rgw.IsBareRefusal(err) && hasPassword && plain:
		return pass.Blocked(ReasonNeedsTLS, "the gateways of store %s take and show a receiver's password only over TLS; give the store "+
			"a gateway.securePort, or set rgw_allow_notification_secrets_in_cleartext in its gateway.rgwConfig", t.store.Name), nil
	case rgw.Is(err, "AccessDenied"):
		return pass.Blocked(storage.ReasonNameTaken, "%v; another user of store %s has made a topic of this name, so choose another",
			err, t.store.Name), nil
	case rgw.IsBadInput(err):
		return pass.Blocked(objectstore.ReasonGatewayRefused, "%v; correct the resource, or check that the store has the API notifications",
			err), nil
	}
	return report, err
}

func deleteTopic(ctx context.Context, p *storage.Pass, obj *cephv1.CephBucketTopic) (report pass.Report, err error) {
	home := holder.StoreOfTopic(obj)
	t := &topic{Pass: p, obj: obj}
	if t.store, _, err = kinds.ObjectStores.In(p.Kube).Live(ctx, home.Namespace, home.Name); t.store == nil {
		return pass.Done(""), err
	}
	ns, err := readNamespace(ctx, p.Kube, obj.Namespace)
	if err != nil {
		return report, err
	}
	senders := ns.claimsWith(ns.sendsTo(obj.Name))
	if len(senders) > 0 && !storage.Forced(obj) {
		return stillAttached(senders), nil
	}
	if t.gateway, report, err = objectstore.Open(ctx, p, t.store); t.gateway == nil {
		return report, err
	}
	err = guard.RemoveTopic(ctx, objectstore.Guarded(p, t.store, t.gateway), obj)
	denied := rgw.Is(err, "AccessDenied")
	neverMade, anothers := obj.Status.ARN == "" && (denied || rgw.IsBadInput(err)), denied && !rgw.NeedsTLS(err) && !rgw.IsBareRefusal(err)
	if neverMade || anothers {
		return pass.Done(""), nil
	}
	return t.explain(pass.Done(""), err, true)
}
