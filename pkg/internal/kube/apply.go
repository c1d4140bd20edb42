package kube

import (
	"context"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// These annotations list the keys that corvid set, so that it can remove one
// that is no longer wanted and leave everybody else's.
const (
	annotationOwnLabels      = "corvid/own-labels"
	annotationOwnAnnotations = "corvid/own-annotations"
)

func (r *resource[T]) Apply(ctx context.Context, want T) (T, error) {
	want = r.labelled(want)
	have, created, err := r.ensure(ctx, want, func(fresh T) { r.merge(fresh, want) })
	if err != nil || created || Paused(have) {
		return have, err
	}
	merged := clone(have)
	r.merge(merged, want)
	if equality.Semantic.DeepEqual(have, merged) {
		return have, nil
	}
	return r.Update(ctx, merged)
}

func (r *resource[T]) merge(have, want T) {
	MergeMetadata(have, want)
	if r.kind.Merge != nil {
		r.kind.Merge(have, clone(want))
	}
}

func (r *resource[T]) Ensure(ctx context.Context, want T) (T, error) {
	have, _, err := r.ensure(ctx, want, func(T) {})
	if err != nil {
		return have, err
	}
	if visible := r.labelled(have); visible != have && !Paused(have) {
		return r.Update(ctx, visible)
	}
	return have, nil
}

func (r *resource[T]) ensure(ctx context.Context, want T, prepare func(T)) (obj T, created bool, err error) {
	obj, found, err := r.Get(ctx, want.GetNamespace(), want.GetName())
	if found || err != nil {
		return obj, false, err
	}
	fresh := clone(want)
	prepare(fresh)
	obj, createErr := r.Create(ctx, fresh)
	// A Service that exists fails on its own IP or node port before its name is checked.
	if !apierrors.IsAlreadyExists(createErr) && !apierrors.IsInvalid(createErr) {
		return obj, createErr == nil, createErr
	}
	if obj, found, err = r.Live(ctx, want.GetNamespace(), want.GetName()); !found && err == nil {
		err = createErr
	}
	return obj, false, err
}

// MergeMetadata gives have the labels, annotations, finalizers and owners of
// want. It drops keys that an earlier call set and owners of Rook's kinds that
// are not wanted any more.
func MergeMetadata(have, want metav1.Object) {
	record := have.GetAnnotations()
	ownLabels, ownAnnotations := record[annotationOwnLabels], record[annotationOwnAnnotations]
	wantLabels, wantAnnotations := want.GetLabels(), want.GetAnnotations()

	annotations := Merged(without(record, ownAnnotations), wantAnnotations)
	for key, set := range map[string]map[string]string{annotationOwnLabels: wantLabels, annotationOwnAnnotations: wantAnnotations} {
		delete(annotations, key)
		if len(set) > 0 {
			annotations[key] = strings.Join(slices.Sorted(maps.Keys(set)), ",")
		}
	}
	have.SetAnnotations(annotations)
	have.SetLabels(Merged(without(have.GetLabels(), ownLabels), wantLabels))

	for _, finalizer := range want.GetFinalizers() {
		if have.GetDeletionTimestamp() == nil && !slices.Contains(have.GetFinalizers(), finalizer) {
			have.SetFinalizers(append(have.GetFinalizers(), finalizer))
		}
	}
	wantOwners := want.GetOwnerReferences()
	others := slices.DeleteFunc(slices.Clone(have.GetOwnerReferences()), func(ref metav1.OwnerReference) bool {
		return IsRookOwner(ref) ||
			slices.ContainsFunc(wantOwners, func(w metav1.OwnerReference) bool { return w.Kind == ref.Kind && w.Name == ref.Name })
	})
	have.SetOwnerReferences(append(others, wantOwners...))
}

func without(set map[string]string, keys string) map[string]string {
	rest := maps.Clone(set)
	for key := range strings.SplitSeq(keys, ",") {
		delete(rest, key)
	}
	return rest
}
