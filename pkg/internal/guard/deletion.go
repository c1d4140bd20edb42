package guard

import (
	"context"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

// ForceAnnotation on a resource lets its deletion destroy the data that would hold it up.
const ForceAnnotation = "rook.io/force-deletion"

// OrForce ends the message of a deletion that data holds up.
const OrForce = "or annotate the resource with " + ForceAnnotation + "=true to delete it whatever it holds"

// Hold is the kind of thing that keeps a pool or a filesystem from being deleted.
type Hold int

const (
	// HeldByData means that files, images, buckets or objects would be lost.
	HeldByData Hold = iota
	// HeldByUser means that a filesystem or an object store is built on the pool.
	HeldByUser
	// HeldUnread means that Ceph does not say in time what is stored.
	HeldUnread
	// HeldWithoutMDS means that no MDS is active to say what is stored.
	HeldWithoutMDS
)

// Held is a Refusal for which status has a more precise reason.
type Held struct {
	*Refusal
	By Hold
}

// Unwrap lets Refused find the refusal.
func (h *Held) Unwrap() error { return h.Refusal }

func proveUnheld(by Hold, act string, checks ...check) error {
	err := prove(act, checks...)
	if refusal, refused := Refused(err); refused {
		return &Held{refusal, by}
	}
	return err
}

// proveNoData passes over the checks if the deletion is forced.
func proveNoData(act, what string, forced bool, checks ...check) error {
	if forced {
		return nil
	}
	err := proveUnheld(HeldByData, act, checks...)
	if ceph.IsTimeout(err) {
		objection := what + " cannot be checked for data while its PGs are not active or Ceph is slow; see ceph status, " + OrForce
		return &Held{&Refusal{Act: act, Objection: objection}, HeldUnread}
	}
	return err
}

// proveDeleted proves that this very resource is being deleted, and not its whole kind; and that its spec does not keep
// what the act destroys.
func proveDeleted[T kube.Object](
	ctx context.Context, act string, client *kube.Client, kind *kinds.Resource[T], obj T, keeps func(T) bool,
) (forced bool, err error) {
	err = prove(act, func() (string, error) {
		live, found, err := kind.In(client).Live(ctx, obj.GetNamespace(), obj.GetName())
		switch {
		case !found || live.GetUID() != obj.GetUID() || live.GetDeletionTimestamp() == nil:
			return "the resource " + obj.GetName() + " is not being deleted", err
		case keeps != nil && keeps(live):
			return "the spec of " + obj.GetName() + " preserves it", nil
		}
		forced = live.GetAnnotations()[ForceAnnotation] == "true"
		return "", nil
	}, definitionStays(ctx, client, kind.GroupVersionResource().GroupResource().String()))
	return forced, err
}

var definitions = schema.GroupVersionResource{Group: "apiextensions.k8s.io", Version: "v1", Resource: "customresourcedefinitions"}

// definitionStays objects while a CRD is being deleted. Kubernetes then deletes every resource of the kind, and whoever
// uninstalls an operator has not asked for all buckets and keys to go.
func definitionStays(ctx context.Context, client *kube.Client, name string) check {
	return func() (string, error) {
		crd, err := client.Dynamic.Resource(definitions).Get(ctx, name, metav1.GetOptions{})
		switch {
		case apierrors.IsNotFound(err):
			return "", nil
		case err == nil && crd.GetDeletionTimestamp() != nil:
			return "the CRD " + name + " is being deleted, and takes the resource with it; save the resource, and remove its finalizer, " +
				"which leaves everything in Ceph", nil
		}
		return "", err
	}
}
