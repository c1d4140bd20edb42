package recovery

import (
	"context"
	"fmt"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/retry"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

// shelfOf implements shelf.
type shelfOf[T kube.Object] struct {
	kind, namespace string
	resource        *kube.Resource[T]
	items           *[]T
	// finish, if set, ends the pause in which an object is created.
	finish func(ctx context.Context, saved T) error
}

func (s shelfOf[T]) collect(ctx context.Context, wanted func(metav1.Object) bool) error {
	objects, err := s.resource.ListLive(ctx, s.namespace, nil)
	for _, obj := range objects {
		if wanted(obj) && !slices.ContainsFunc(*s.items, func(have T) bool { return sameObject(have, obj) }) {
			obj.SetManagedFields(nil)
			*s.items = append(slices.DeleteFunc(*s.items, func(older T) bool { return older.GetName() == obj.GetName() }), obj)
		}
	}
	return err
}

func sameObject(a, b metav1.Object) bool {
	return a.GetName() == b.GetName() && a.GetUID() == b.GetUID()
}

func (s shelfOf[T]) check() error {
	var none T
	for _, obj := range *s.items {
		if obj == none || obj.GetName() == "" || obj.GetNamespace() != s.namespace {
			return fmt.Errorf("it holds a %s that is empty or of another namespace", s.kind)
		}
	}
	return nil
}

func (s shelfOf[T]) names() (names []string) {
	for _, obj := range *s.items {
		names = append(names, s.kind+" "+obj.GetName())
	}
	return names
}

func isCollectorFinalizer(name string) bool {
	return name == metav1.FinalizerOrphanDependents || name == metav1.FinalizerDeleteDependents
}

func (s shelfOf[T]) release(ctx context.Context, client *kube.Client) (pending string, err error) {
	for _, saved := range *s.items {
		obj, found, err := s.resource.Live(ctx, s.namespace, saved.GetName())
		if err != nil {
			return "", err
		}
		if !found || obj.GetDeletionTimestamp() == nil {
			continue
		}
		pending = s.kind + " " + obj.GetName()
		if err := s.orphan(ctx, client, obj); err != nil && !kube.IsStale(err) && !apierrors.IsNotFound(err) {
			return "", err
		}
	}
	return pending, nil
}

// orphan lets an object go in spite of its finalizers, and keeps what it owns.
func (s shelfOf[T]) orphan(ctx context.Context, client *kube.Client, obj T) error {
	if slices.Equal(obj.GetFinalizers(), []string{metav1.FinalizerOrphanDependents}) {
		return nil
	}
	if strings.HasPrefix(s.kind, "Ceph") {
		// A second deletion is the only way to add the garbage collector's finalizer now.
		api := client.Dynamic.Resource(cephv1.SchemeGroupVersion.WithResource(strings.ToLower(s.kind) + "s")).Namespace(s.namespace)
		err := api.Delete(ctx, obj.GetName(), metav1.DeleteOptions{
			Preconditions: metav1.NewUIDPreconditions(string(obj.GetUID())), PropagationPolicy: new(metav1.DeletePropagationOrphan),
		})
		if err != nil {
			return err
		}
	}
	now, found, err := s.resource.Live(ctx, s.namespace, obj.GetName())
	if !found || now.GetUID() != obj.GetUID() {
		return err
	}
	return guard.LetGo(ctx, client, s.resource, now)
}

func (s shelfOf[T]) restore(ctx context.Context) error {
	for _, saved := range *s.items {
		obj, found, err := s.resource.Live(ctx, s.namespace, saved.GetName())
		if err == nil && !found {
			obj, err = s.resource.Create(ctx, s.fresh(saved))
		}
		if err == nil && s.finish != nil && obj.GetAnnotations()[annotationRestoring] != "" {
			err = retryStale(func() error { return s.finish(ctx, saved) })
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// annotationRestoring marks an object that is paused until its status is back.
const annotationRestoring = "corvid/restoring"

func (s shelfOf[T]) fresh(saved T) T {
	obj := saved.DeepCopyObject().(T)
	obj.SetUID("")
	obj.SetResourceVersion("")
	obj.SetGeneration(0)
	obj.SetCreationTimestamp(metav1.Time{})
	obj.SetDeletionTimestamp(nil)
	obj.SetDeletionGracePeriodSeconds(nil)
	obj.SetOwnerReferences(nil)
	obj.SetFinalizers(slices.DeleteFunc(obj.GetFinalizers(), isCollectorFinalizer))
	if s.finish != nil {
		obj.SetLabels(kube.Merged(obj.GetLabels(), map[string]string{kube.LabelPaused: "true"}))
		obj.SetAnnotations(kube.Merged(obj.GetAnnotations(), map[string]string{annotationRestoring: "true"}))
	}
	return obj
}

// withStatus returns a shelf that gives each object its status, and then the pause, or the lack of one, that its copy has.
// keep carries over what only status knows: the keys' generations, and what in Ceph is the resource's own.
func withStatus[T kube.Object](kind, namespace string, resource *kube.Resource[T], items *[]T, keep func(to, from T)) shelf {
	return shelfOf[T]{kind, namespace, resource, items, func(ctx context.Context, saved T) error {
		now, found, err := resource.Live(ctx, namespace, saved.GetName())
		if !found {
			return err
		}
		if now, err = resource.PatchStatus(ctx, now, func(next T) { keep(next, saved) }); err != nil {
			return err
		}
		_, err = resource.PatchAnyVersion(ctx, now, func(next T) {
			delete(next.GetAnnotations(), annotationRestoring)
			if !kube.Paused(saved) {
				delete(next.GetLabels(), kube.LabelPaused)
			}
		})
		return err
	}}
}

// retryStale repeats a write that lost a race with the operator's.
func retryStale(write func() error) error {
	return retry.OnError(retry.DefaultRetry, kube.IsStale, write)
}
