package objectstore

import (
	"errors"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
)

// Try makes an attempt for a user or a claim. A refusal that no retry can mend stands, with no further call, until the
// resource, its store, Ceph's image or the further input changes.
func Try(
	p *storage.Pass, obj metav1.Object, store *cephv1.CephObjectStore, input string, attempt func() (pass.Report, error),
) (pass.Report, error) {
	inputs := kube.Hash([]int64{obj.GetGeneration(), store.Generation}) + kube.Hash(obj.GetAnnotations()) +
		kube.Hash(store.Annotations) + kube.Hash([]string{string(store.UID), p.Spec.CephVersion.Image, input})
	standing := &p.Gateways.Refusals
	if last := standing.Get(obj.GetUID()); last.Inputs == inputs {
		return last.Report, nil
	}
	standing.Delete(obj.GetUID())
	report, err := attempt()
	refused, _ := errors.AsType[*rgw.Error](err)
	switch {
	case isMember(store) && rgw.Is(err, "InvalidAccessKeyId", "NoSuchBucket"):
		return notArrived(store, refused), nil
	case rgw.IsConflict(err):
		return pass.Blocked(ReasonGatewayRefused, "%v; correct the spec", refused), nil
	case rgw.IsBadInput(err):
		report, err = pass.Blocked(ReasonGatewayRefused, "%v; correct the spec, as this is not tried again until it changes", refused), nil
	}
	if err == nil && report.Reason == ReasonGatewayRefused {
		standing.Set(obj.GetUID(), storage.Refusal{Inputs: inputs, Report: report})
	}
	return report, err
}

// Forget drops what Try keeps for a resource that is being deleted.
func Forget(p *storage.Pass, obj metav1.Object) { p.Gateways.Refusals.Delete(obj.GetUID()) }

// Held reports on a deletion whose act guard may have refused.
func Held(err error) (pass.Report, error) {
	if held, is := errors.AsType[*guard.Held](err); is && held.By == guard.HeldUnread {
		return pass.Blocked(storage.ReasonPoolInactive, "%v", held), nil
	}
	if refused, is := guard.Refused(err); is {
		return pass.Blocked(storage.ReasonHasDependents, "%v", refused), nil
	}
	return pass.Done(""), err
}
