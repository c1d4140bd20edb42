package kube

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"

	jsonpatch "gopkg.in/evanphx/json-patch.v4"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

const fieldManager = "corvid"

// ErrTerminating means that the object to be written is being deleted.
var ErrTerminating = errors.New("it is being deleted")

// IsStale reports whether err only means that another write came first.
func IsStale(err error) bool {
	return apierrors.IsConflict(err) || apierrors.IsAlreadyExists(err) || errors.Is(err, ErrTerminating)
}

// IgnoreTerminatingNamespace drops the refusal to make anything in a namespace that is being deleted.
func IgnoreTerminatingNamespace(err error) error {
	if apierrors.HasStatusCause(err, corev1.NamespaceTerminatingCause) {
		return nil
	}
	return err
}

func (r *resource[T]) Create(ctx context.Context, obj T) (T, error) {
	obj = r.labelled(obj)
	made, err := r.api(obj.GetNamespace()).Create(ctx, obj, metav1.CreateOptions{FieldManager: fieldManager})
	return r.wrote("create", obj.GetName()+obj.GetGenerateName(), made, err)
}

func (r *resource[T]) Update(ctx context.Context, obj T) (T, error) {
	updated, err := r.api(obj.GetNamespace()).Update(ctx, obj, metav1.UpdateOptions{FieldManager: fieldManager})
	return r.wrote("update", obj.GetName(), updated, err)
}

func (r *resource[T]) Patch(ctx context.Context, obj T, edit func(T)) (T, error) {
	return r.patch(ctx, obj, edit, true)
}

func (r *resource[T]) PatchAnyVersion(ctx context.Context, obj T, edit func(T)) (T, error) {
	return r.patch(ctx, obj, edit, false)
}

func (r *resource[T]) PatchStatus(ctx context.Context, obj T, edit func(T)) (T, error) {
	spec := specOf(obj)
	if !spec.IsValid() {
		return r.patch(ctx, obj, edit, true, "status")
	}
	// A spec may list a thousand nodes, so it is neither copied nor compared.
	bare := r.newObject()
	reflect.ValueOf(bare).Elem().Set(reflect.ValueOf(obj).Elem())
	specOf(bare).SetZero()
	patched, err := r.patch(ctx, bare, func(next T) {
		specOf(next).Set(spec)
		edit(next)
		specOf(next).SetZero()
	}, true, "status")
	if patched == bare {
		return obj, err
	}
	return patched, err
}

func specOf[T Object](obj T) reflect.Value { return reflect.ValueOf(obj).Elem().FieldByName("Spec") }

func (r *resource[T]) AddFinalizer(ctx context.Context, obj T, finalizer string) (T, error) {
	if slices.Contains(obj.GetFinalizers(), finalizer) {
		return obj, nil
	}
	return r.Patch(ctx, obj, func(o T) { o.SetFinalizers(append(o.GetFinalizers(), finalizer)) })
}

func (r *resource[T]) RemoveFinalizer(ctx context.Context, obj T, finalizer string) error {
	_, err := r.Patch(ctx, obj, func(o T) {
		o.SetFinalizers(slices.DeleteFunc(o.GetFinalizers(), func(f string) bool { return f == finalizer }))
	})
	if apierrors.IsNotFound(err) {
		return nil
	}
	return err
}

func (r *resource[T]) patch(ctx context.Context, obj T, edit func(T), guarded bool, subresources ...string) (T, error) {
	before, after := clone(obj), clone(obj)
	if edit(after); reflect.DeepEqual(before, after) {
		return obj, nil
	}
	if guarded {
		before.SetResourceVersion("")
	}
	patch, err := mergePatch(before, after)
	onlyTheGuard := `{"metadata":{"resourceVersion":"` + obj.GetResourceVersion() + `"}}`
	if err != nil || string(patch) == "{}" || string(patch) == onlyTheGuard {
		return obj, err
	}
	patched, err := r.api(obj.GetNamespace()).Patch(ctx, obj.GetName(), types.MergePatchType, patch,
		metav1.PatchOptions{FieldManager: fieldManager}, subresources...)
	return r.wrote("patch", obj.GetName(), patched, err)
}

func mergePatch[T Object](before, after T) ([]byte, error) {
	from, err := json.Marshal(before)
	if err != nil {
		return nil, fmt.Errorf("encode %s: %w", before.GetName(), err)
	}
	to, err := json.Marshal(after)
	if err != nil {
		return nil, fmt.Errorf("encode %s: %w", after.GetName(), err)
	}
	return jsonpatch.CreateMergePatch(from, to)
}

func (r *resource[T]) Delete(ctx context.Context, obj T) error {
	if obj.GetDeletionTimestamp() != nil {
		return nil
	}
	return r.delete(ctx, obj, nil)
}

func (r *resource[T]) ForceDelete(ctx context.Context, obj T) error {
	return r.delete(ctx, obj, new(int64(0)))
}

func (r *resource[T]) DeleteNamed(ctx context.Context, namespace, name string) error {
	obj, found, err := r.Get(ctx, namespace, name)
	if !found || Paused(obj) {
		return err
	}
	return r.Delete(ctx, obj)
}

func (r *resource[T]) delete(ctx context.Context, obj T, graceSeconds *int64) error {
	err := r.api(obj.GetNamespace()).Delete(ctx, obj.GetName(), metav1.DeleteOptions{
		Preconditions:      metav1.NewUIDPreconditions(string(obj.GetUID())),
		PropagationPolicy:  new(metav1.DeletePropagationBackground),
		GracePeriodSeconds: graceSeconds,
	})
	// With a UID precondition, a conflict means that the name has a new owner.
	gone := apierrors.IsNotFound(err) || apierrors.IsConflict(err)
	if err != nil && !gone {
		return r.failed("delete", obj.GetName(), err)
	}
	if c := r.cacheFor(obj.GetNamespace()); c != nil {
		_, isPod := any(obj).(*corev1.Pod)
		c.noteDeleted(obj, !gone && (len(obj.GetFinalizers()) > 0 || isPod && graceSeconds == nil))
	}
	return nil
}

func (r *resource[T]) wrote(verb, name string, obj T, err error) (T, error) {
	if err != nil {
		var none T
		return none, r.failed(verb, name, err)
	}
	r.remember(obj)
	return obj, nil
}

func (r *resource[T]) labelled(obj T) T {
	if _, has := obj.GetLabels()[LabelCluster]; has || r.kind.Labels != LabelCluster {
		return obj
	}
	obj = clone(obj)
	obj.SetLabels(Merged(obj.GetLabels(), map[string]string{LabelCluster: obj.GetNamespace()}))
	return obj
}
