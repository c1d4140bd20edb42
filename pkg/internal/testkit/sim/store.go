package sim

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"sync"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/cache"
)

type object interface {
	metav1.Object
	runtime.Object
}

type resourceID = schema.GroupResource

// store is the API server: versions, UIDs, generations, finalizers and
// watches. An object is never changed once it is stored.
type store struct {
	mu       sync.Mutex
	objects  map[resourceID]map[cache.ObjectName]object
	revision int
	history  []change
	// changed is closed, and replaced, at every write.
	changed chan struct{}
	// changedOf has such a channel for each resource that a watch waits for.
	changedOf map[resourceID]chan struct{}
	// missingGroups are those whose CRDs are not installed.
	missingGroups map[string]bool
	terminating   map[string]bool
	lastAddress   int
	admitPod      func(*corev1.Pod) error
}

// change has no before for a new object, and no after for a deleted one.
type change struct {
	resource      resourceID
	revision      int
	before, after object
}

func newStore() *store {
	return &store{
		objects: map[resourceID]map[cache.ObjectName]object{}, changed: make(chan struct{}), terminating: map[string]bool{},
		changedOf: map[resourceID]chan struct{}{},
		missingGroups: map[string]bool{
			"monitoring.coreos.com": true, "csi.ceph.io": true, "snapshot.storage.k8s.io": true, "groupsnapshot.storage.k8s.io": true,
		},
	}
}

func copyOf[T object](obj T) T { return obj.DeepCopyObject().(T) }

func (s *store) get(resource resourceID, namespace, name string) (object, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if resource == corev1.Resource("namespaces") { // every namespace exists
		found := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name}}
		if s.terminating[name] {
			found.DeletionTimestamp = new(metav1.Now())
		}
		return found, nil
	}
	return s.find(resource, namespace, name)
}

func (s *store) find(resource resourceID, namespace, name string) (object, error) {
	obj, ok := s.objects[resource][cache.NewObjectName(namespace, name)]
	if !ok {
		return nil, apierrors.NewNotFound(resource, name)
	}
	return obj, nil
}

func (s *store) list(resource resourceID, namespace string) (objects []object, revision int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for key, obj := range s.objects[resource] {
		if namespace == "" || key.Namespace == namespace {
			objects = append(objects, obj)
		}
	}
	slices.SortFunc(objects, func(a, b object) int {
		return cmp.Or(cmp.Compare(a.GetNamespace(), b.GetNamespace()), cmp.Compare(a.GetName(), b.GetName()))
	})
	return objects, s.revision
}

func (s *store) create(resource resourceID, obj object) (object, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	obj = copyOf(obj)
	if obj.GetName() == "" {
		obj.SetName(fmt.Sprintf("%.58s%05d", obj.GetGenerateName(), s.revision+1))
	}
	if s.terminating[obj.GetNamespace()] {
		refusal := apierrors.NewForbidden(resource, obj.GetName(), errors.New("the namespace is being terminated"))
		refusal.ErrStatus.Details.Causes = []metav1.StatusCause{{Type: corev1.NamespaceTerminatingCause}}
		return nil, refusal
	}
	if _, err := s.find(resource, obj.GetNamespace(), obj.GetName()); err == nil {
		return nil, apierrors.NewAlreadyExists(resource, obj.GetName())
	}
	obj.SetUID(types.UID("uid-" + strconv.Itoa(s.revision+1)))
	obj.SetCreationTimestamp(metav1.Now().Rfc3339Copy())
	obj.SetGeneration(1)
	obj.SetDeletionTimestamp(nil)
	if err := s.admit(resource, nil, obj); err != nil {
		return nil, err
	}
	return s.commit(resource, nil, obj), nil
}

// update stores what edit makes of the current object. It changes either the status or all else.
func (s *store) update(resource resourceID, namespace, name string, statusOnly bool, edit func(object) (object, error)) (object, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	old, err := s.find(resource, namespace, name)
	if err != nil {
		return nil, err
	}
	next, err := edit(old)
	if err != nil {
		return nil, err
	}
	if v, uid := next.GetResourceVersion(), next.GetUID(); v != "" && v != old.GetResourceVersion() || uid != "" && uid != old.GetUID() {
		return nil, apierrors.NewConflict(resource, name, errors.New("the object has been modified"))
	}
	if statusOnly {
		next = withStatus(copyOf(old), next)
	} else {
		next = withStatus(next, old)
	}
	return s.replace(resource, old, next)
}

func (s *store) replace(resource resourceID, old, next object) (object, error) {
	next.SetUID(old.GetUID())
	next.SetResourceVersion(old.GetResourceVersion())
	next.SetCreationTimestamp(old.GetCreationTimestamp())
	next.SetDeletionTimestamp(old.GetDeletionTimestamp())
	next.SetGeneration(old.GetGeneration())
	if err := s.admit(resource, old, next); err != nil {
		return nil, err
	}
	if equality.Semantic.DeepEqual(old, next) {
		return old, nil
	}
	if spec := field(old, "Spec"); spec.IsValid() && !equality.Semantic.DeepEqual(spec.Interface(), field(next, "Spec").Interface()) {
		next.SetGeneration(old.GetGeneration() + 1)
	}
	if next.GetDeletionTimestamp() != nil && len(old.GetFinalizers()) > 0 && len(next.GetFinalizers()) == 0 {
		s.commit(resource, old, nil)
		return next, nil
	}
	return s.commit(resource, old, next), nil
}

// mutate is a write by Kubernetes itself, to any part of the object as it is now.
func mutate[T object](s *store, resource resourceID, obj T, edit func(T)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if old, err := s.find(resource, obj.GetNamespace(), obj.GetName()); err == nil && old.GetUID() == obj.GetUID() {
		next := copyOf(old.(T))
		edit(next)
		if _, err := s.replace(resource, old, next); err != nil {
			panic(err)
		}
	}
}

func (s *store) delete(resource resourceID, namespace, name string, opts metav1.DeleteOptions) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	old, err := s.find(resource, namespace, name)
	if err != nil {
		return err
	}
	if p := opts.Preconditions; p != nil &&
		(p.UID != nil && *p.UID != old.GetUID() || p.ResourceVersion != nil && *p.ResourceVersion != old.GetResourceVersion()) {
		return apierrors.NewConflict(resource, name, errors.New("a precondition failed"))
	}
	if p := opts.PropagationPolicy; p != nil && *p == metav1.DeletePropagationOrphan {
		s.orphan(old)
	}
	grace := gracePeriod(old, opts)
	switch {
	case grace == 0 && len(old.GetFinalizers()) == 0:
		s.commit(resource, old, nil)
	case old.GetDeletionTimestamp() == nil:
		next := copyOf(old)
		next.SetDeletionTimestamp(new(metav1.NewTime(metav1.Now().Add(grace)).Rfc3339Copy()))
		next.SetGeneration(old.GetGeneration() + 1)
		s.commit(resource, old, next)
	}
	return nil
}

// remove is a deletion by Kubernetes itself, of this very object.
func (s *store) remove(resource resourceID, obj object, force bool) {
	opts := metav1.DeleteOptions{Preconditions: metav1.NewUIDPreconditions(string(obj.GetUID()))}
	if force {
		opts.GracePeriodSeconds = new(int64(0))
	}
	// It fails only if the object has gone already.
	_ = s.delete(resource, obj.GetNamespace(), obj.GetName(), opts)
}

func (s *store) commit(resource resourceID, before, after object) object {
	s.revision++
	if s.objects[resource] == nil {
		s.objects[resource] = map[cache.ObjectName]object{}
	}
	if after == nil {
		delete(s.objects[resource], cache.MetaObjectToName(before))
	} else {
		after.SetResourceVersion(strconv.Itoa(s.revision))
		s.objects[resource][cache.MetaObjectToName(after)] = after
	}
	s.history = append(s.history, change{resource, s.revision, before, after})
	close(s.changed)
	s.changed = make(chan struct{})
	if awaited := s.changedOf[resource]; awaited != nil {
		close(awaited)
		delete(s.changedOf, resource)
	}
	return after
}

// since returns the changes after a revision, and a channel that is closed at the next.
func (s *store) since(revision int) ([]change, <-chan struct{}) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.history[revision:], s.changed
}

// sinceOf is since with a channel that only a change of one resource closes.
func (s *store) sinceOf(resource resourceID, revision int) ([]change, <-chan struct{}) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.changedOf[resource] == nil {
		s.changedOf[resource] = make(chan struct{})
	}
	return s.history[revision:], s.changedOf[resource]
}

func field(obj object, name string) reflect.Value {
	return reflect.ValueOf(obj).Elem().FieldByName(name)
}

func withStatus(obj, from object) object {
	if status := field(obj, "Status"); status.IsValid() {
		status.Set(field(from, "Status"))
	}
	return obj
}
