package kube

import (
	"context"

	"k8s.io/apimachinery/pkg/labels"
)

// Resource reads and writes one kind. Reads come from an informer where one
// has synced and from the server elsewhere, so an empty cache never looks like
// an absent object. They always include this process's own writes.
//
// Its operations are fields, because every importing package would compile methods again for every kind.
type Resource[T Object] struct {
	// Get returns a copy of the object, which the caller may change.
	Get func(ctx context.Context, namespace, name string) (obj T, found bool, err error)
	// Live asks the server. Use it before a step that cannot be undone.
	Live func(ctx context.Context, namespace, name string) (obj T, found bool, err error)
	// List returns the objects that have all the given labels, sorted by name.
	// They belong to the cache: copy one before changing it.
	List func(ctx context.Context, namespace string, match labels.Set) ([]T, error)
	// Select is List for thousands of objects. It lends the cache's own slice, which nobody may change, and the cache keeps that up
	// to date, so a call costs nothing for the objects that have not changed. A filter, if given, sees no data of a Secret or ConfigMap.
	Select func(ctx context.Context, namespace string, match labels.Set, filter *Filter[T]) ([]T, error)
	// ListLive asks the server, and so also finds objects that are never cached.
	ListLive func(ctx context.Context, namespace string, match labels.Set) ([]T, error)

	// Create makes the object, with the label that lets the cache see it.
	Create func(ctx context.Context, obj T) (T, error)
	// Update replaces the object, unless it has changed since it was read.
	Update func(ctx context.Context, obj T) (T, error)
	// Patch sends what edit changes in a copy of obj, and nothing if it changes
	// nothing. It fails if the object has changed since it was read.
	Patch func(ctx context.Context, obj T, edit func(T)) (T, error)
	// PatchAnyVersion is Patch for an edit that is right whatever else has changed,
	// such as one label.
	PatchAnyVersion func(ctx context.Context, obj T, edit func(T)) (T, error)
	// PatchStatus is Patch for the status subresource. The edit may read the spec, and must not change it.
	PatchStatus func(ctx context.Context, obj T, edit func(T)) (T, error)
	// AddFinalizer adds the finalizer if it is missing.
	AddFinalizer func(ctx context.Context, obj T, finalizer string) (T, error)
	// RemoveFinalizer removes the finalizer if the object still has it.
	RemoveFinalizer func(ctx context.Context, obj T, finalizer string) error
	// Delete deletes this very object and never a newer one of its name. One that
	// is gone or going already is no error.
	Delete func(ctx context.Context, obj T) error
	// ForceDelete deletes a pod without waiting for its kubelet.
	ForceDelete func(ctx context.Context, obj T) error
	// DeleteNamed deletes the object if the cache knows it and it is not paused.
	DeleteNamed func(ctx context.Context, namespace, name string) error

	// Apply makes the object as wanted, and writes nothing if it is so already.
	// Fields that others own stay, and so does a paused object.
	Apply func(ctx context.Context, want T) (T, error)
	// Ensure creates the object if it is missing. One that exists is left as it
	// is, apart from the label that lets the cache see it.
	Ensure func(ctx context.Context, want T) (T, error)

	// OnChange adds a handler, before the first Watch. before is nil for a new
	// object and after for a deleted one. Secrets and ConfigMaps come without data.
	OnChange func(handler func(before, after T))

	Watched
}

func (r *resource[T]) public() *Resource[T] {
	return &Resource[T]{
		Get: r.Get, Live: r.Live, List: r.List, Select: r.Select, ListLive: r.ListLive,
		Create: r.Create, Update: r.Update, Patch: r.Patch, PatchAnyVersion: r.PatchAnyVersion, PatchStatus: r.PatchStatus,
		AddFinalizer: r.AddFinalizer, RemoveFinalizer: r.RemoveFinalizer,
		Delete: r.Delete, ForceDelete: r.ForceDelete, DeleteNamed: r.DeleteNamed,
		Apply: r.Apply, Ensure: r.Ensure,
		OnChange: r.OnChange, Watched: r,
	}
}
