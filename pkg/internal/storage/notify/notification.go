package notify

import (
	"context"
	"slices"

	"github.com/dustin/go-humanize/english"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw/holder"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
)

// NotificationKind describes CephBucketNotification to the loop.
func NotificationKind() storage.Kind[*cephv1.CephBucketNotification] {
	return storage.Kind[*cephv1.CephBucketNotification]{
		Resource: kinds.BucketNotifications, Queue: "bucketnotification", Workers: 2,
		FailurePhase: cephv1.PhaseReconcileFailed,
		ClusterOf:    clusterOfNotification,
		Needs: func(ctx context.Context, client *kube.Client, obj *cephv1.CephBucketNotification) (pass.Report, error) {
			topic, _, err := kinds.BucketTopics.In(client).Get(ctx, obj.Namespace, obj.Spec.Topic)
			return usable(topic, obj.Spec.Topic), err
		},
		Sync:   syncNotification,
		Delete: deleteNotification,
	}
}

func is(id string) func(string) bool { return func(other string) bool { return other == id } }

func clusterOfNotification(ctx context.Context, env *storage.Env, obj *cephv1.CephBucketNotification) (string, error) {
	if topic, found, err := kinds.BucketTopics.In(env.Kube).Get(ctx, obj.Namespace, obj.Spec.Topic); err != nil {
		return "", err
	} else if found && obj.DeletionTimestamp == nil {
		return env.Scope.Within(holder.StoreOfTopic(topic).Namespace), nil
	}
	ns, err := readNamespace(ctx, env.Kube, obj.Namespace)
	for _, c := range ns.claimsWith(is(obj.Name)) {
		if namespace := holder.StoreOfBinding(c.binding).Namespace; namespace != "" {
			return env.Scope.Within(namespace), nil
		}
	}
	// There is nothing in Ceph to undo, and any namespace without a cluster lets the finalizer go.
	return obj.Namespace, err
}

func syncNotification(ctx context.Context, p *storage.Pass, obj *cephv1.CephBucketNotification) (pass.Report, error) {
	ns, err := readNamespace(ctx, p.Kube, obj.Namespace)
	if err != nil {
		return pass.Report{}, err
	}
	ns.notifications[obj.Name] = obj
	var attached, behind []claim
	for _, c := range ns.claims {
		switch warning := warningOf(c.obj, obj.Name); {
		case !slices.Contains(holder.Concerning(c.obj, c.binding), obj.Name):
		case warning.Reason == string(ReasonRefused):
			return pass.Blocked(ReasonRefused, "ObjectBucketClaim %s: %s", c.obj.Name, warning.Message), nil
		case ns.isBehind(c, obj.Name) || warning.Message != "":
			behind = append(behind, c)
		default:
			attached = append(attached, c)
		}
	}
	switch {
	case len(behind) > 0:
		return pass.Waiting(ReasonPending, "the buckets of the claims %s are being changed; if this lasts, see their status",
			namesOf(behind)), nil
	case len(attached) == 0:
		return pass.Done("no bound claim has the label %s%s=%[2]s yet", cephv1.NotificationLabelPrefix, obj.Name), nil
	}
	return pass.Done("topic %s gets the events of the %s %s", obj.Spec.Topic, english.PluralWord(len(attached), "claim", ""),
		namesOf(attached)), nil
}

func deleteNotification(ctx context.Context, p *storage.Pass, obj *cephv1.CephBucketNotification) (pass.Report, error) {
	ns, err := readNamespace(ctx, p.Kube, obj.Namespace)
	if claims := ns.claimsWith(is(obj.Name)); len(claims) > 0 {
		return stillAttached(claims), nil
	}
	return pass.Done(""), err
}
