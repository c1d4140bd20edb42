package sim

import (
	"cmp"
	"maps"
	"reflect"
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// Saved is an object as a backup holds it.
type Saved struct {
	resource resourceID
	object   object
}

// Resource is such as "configmaps".
func (s Saved) Resource() string { return s.resource.Resource }

// Name is the object's.
func (s Saved) Name() string { return s.object.GetName() }

// Object must not be changed.
func (s Saved) Object() runtime.Object { return s.object }

func (s Saved) String() string { return s.Resource() + "/" + s.Name() }

// Revision counts the writes to the API server so far. It names a moment for Backup.
func (w *World) Revision() int {
	w.store.mu.Lock()
	defer w.store.mu.Unlock()
	return w.store.revision
}

// Backup returns what a namespace held at a revision, sorted. It leaves out pods, Events and what was being deleted.
func (w *World) Backup(namespace string, revision int) []Saved {
	type key struct {
		resource resourceID
		name     string
	}
	history, _ := w.store.since(0)
	held := map[key]Saved{}
	for _, c := range history[:revision] {
		switch obj := cmp.Or(c.after, c.before); {
		case obj.GetNamespace() != namespace || c.resource == pods || c.resource == events:
		case c.after == nil || obj.GetDeletionTimestamp() != nil:
			delete(held, key{c.resource, obj.GetName()})
		default:
			held[key{c.resource, obj.GetName()}] = Saved{c.resource, obj}
		}
	}
	return slices.SortedFunc(maps.Values(held), func(a, b Saved) int {
		return cmp.Or(cmp.Compare(a.Resource(), b.Resource()), cmp.Compare(a.Name(), b.Name()))
	})
}

// Versions returns each version that an object, such as "configmaps/corvid-mons", has had, oldest first.
func (w *World) Versions(namespace, resourceAndName string) (versions []Saved) {
	history, _ := w.store.since(0)
	for _, c := range history {
		saved := Saved{c.resource, c.after}
		if c.after != nil && c.after.GetNamespace() == namespace && saved.String() == resourceAndName {
			versions = append(versions, saved)
		}
	}
	return versions
}

// Differs reports whether to restore the object would change anything.
func (w *World) Differs(saved Saved) bool {
	live, err := w.store.get(saved.resource, saved.object.GetNamespace(), saved.Name())
	if err != nil {
		return true
	}
	if live == saved.object || isImmutable(live) || live.GetDeletionTimestamp() != nil {
		return false
	}
	for _, name := range []string{"Spec", "Data"} {
		if now := field(live, name); now.IsValid() && !equality.Semantic.DeepEqual(now.Interface(), field(saved.object, name).Interface()) {
			return true
		}
	}
	return !maps.Equal(live.GetLabels(), saved.object.GetLabels()) || !maps.Equal(live.GetAnnotations(), saved.object.GetAnnotations())
}

func isImmutable(obj object) bool {
	switch obj.(type) {
	case *corev1.PersistentVolumeClaim, *batchv1.Job:
		return true
	}
	return false
}

// Restore puts an object back, as a backup tool or GitOps does. One that exists keeps its UID, status, owners and
// finalizers. One that has gone is made anew. It reports whether the API server took it.
func (w *World) Restore(saved Saved) bool {
	_, err := w.store.update(saved.resource, saved.object.GetNamespace(), saved.Name(), false, func(live object) (object, error) {
		if isImmutable(live) {
			return copyOf(live), nil
		}
		next := copyOf(saved.object)
		next.SetUID("")
		next.SetResourceVersion("")
		next.SetFinalizers(live.GetFinalizers())
		next.SetOwnerReferences(live.GetOwnerReferences())
		return next, nil
	})
	return err == nil || w.CopyTo(saved.object.GetNamespace(), saved)
}

// CopyTo makes the object anew in a namespace: with a new UID, no status and no owner. A claim gets an empty volume.
// It reports whether the API server took it.
func (w *World) CopyTo(namespace string, saved Saved) bool {
	fresh := copyOf(saved.object)
	if saved.resource == clusters { // see Cluster
		fresh.SetName(namespace)
	}
	fresh.SetNamespace(namespace)
	fresh.SetOwnerReferences(nil)
	if status := field(fresh, "Status"); status.IsValid() {
		status.Set(reflect.Zero(status.Type()))
	}
	if claim, isClaim := fresh.(*corev1.PersistentVolumeClaim); isClaim {
		claim.Spec.VolumeName = ""
		delete(claim.Annotations, annotationSelectedNode)
	}
	_, err := w.store.create(saved.resource, fresh)
	return err == nil
}

// Lose deletes an object in spite of its finalizers.
func (w *World) Lose(saved Saved) {
	if live, err := w.store.get(saved.resource, saved.object.GetNamespace(), saved.Name()); err == nil {
		mutate(w.store, saved.resource, live, func(obj object) { obj.SetFinalizers(nil) })
		w.store.remove(saved.resource, live, true)
	}
}

// LastWrite returns an object before and after its latest change. Either is nil where it did not exist.
func (w *World) LastWrite(call Call) (before, after metav1.Object) {
	history, _ := w.store.since(0)
	for _, c := range slices.Backward(history) {
		obj := cmp.Or(c.after, c.before)
		if c.resource.Resource == call.Resource && obj.GetNamespace() == call.Namespace && obj.GetName() == call.Name {
			return c.before, c.after
		}
	}
	return nil, nil
}
