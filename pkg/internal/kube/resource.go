// Package kube gives typed, cached access to the API server, and the one way
// in which corvid writes objects.
package kube

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"sync"

	"golang.org/x/sync/singleflight"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/tools/pager"
)

// Object is a pointer to an API type.
type Object interface {
	comparable
	metav1.Object
	runtime.Object
}

// API is the part of a generated client that a Resource uses.
type API[T Object, L runtime.Object] interface {
	objectAPI[T]
	List(ctx context.Context, opts metav1.ListOptions) (L, error)
}

type objectAPI[T Object] interface {
	Get(ctx context.Context, name string, opts metav1.GetOptions) (T, error)
	Watch(ctx context.Context, opts metav1.ListOptions) (watch.Interface, error)
	Create(ctx context.Context, obj T, opts metav1.CreateOptions) (T, error)
	Update(ctx context.Context, obj T, opts metav1.UpdateOptions) (T, error)
	Patch(ctx context.Context, name string, pt types.PatchType, data []byte, opts metav1.PatchOptions, subresources ...string) (T, error)
	Delete(ctx context.Context, name string, opts metav1.DeleteOptions) error
}

// Kind says how one API type is cached and applied.
type Kind[T Object] struct {
	// Labels and Fields select what is cached.
	Labels, Fields string
	// Trim drops, in place, what corvid never reads.
	Trim func(T)
	// Merge copies corvid's fields, apart from metadata, from want to have.
	Merge func(have, want T)

	indexers cache.Indexers
	// metadata, if set, is watched instead, and bodies are fetched by name.
	metadata func(namespace string) cache.ListerWatcher
}

// Clientset is any generated clientset, real or fake.
type Clientset interface {
	Discovery() discovery.DiscoveryInterfaces
}

type resource[T Object] struct {
	kind      Kind[T]
	goType    reflect.Type
	clientset Clientset
	selector  labels.Selector
	api       func(namespace string) objectAPI[T]
	list      func(ctx context.Context, namespace string, opts metav1.ListOptions) (runtime.Object, error)

	siblings siblings[T]
	fetches  singleflight.Group
	// unused has the namespaces in which a bare watch has yet to see an object.
	unused sync.Map

	mu       sync.Mutex
	caches   map[string]*objectCache[T]
	handlers []func(before, after T)
}

// NewResource wraps a generated client. It caches nothing until Watch is called.
func NewResource[T Object, L runtime.Object, A API[T, L]](clientset Clientset, kind Kind[T], api func(namespace string) A) *Resource[T] {
	selector, err := labels.Parse(kind.Labels)
	if err != nil {
		panic(fmt.Sprintf("selector %q: %v", kind.Labels, err))
	}
	r := &resource[T]{
		kind:      kind,
		goType:    reflect.TypeFor[T]().Elem(),
		clientset: clientset,
		selector:  selector,
		api:       func(namespace string) objectAPI[T] { return api(namespace) },
		list: func(ctx context.Context, namespace string, opts metav1.ListOptions) (runtime.Object, error) {
			return api(namespace).List(ctx, opts)
		},
		caches: map[string]*objectCache[T]{},
	}
	return r.public()
}

// ClusterWide gives NewResource the client of a kind that has no namespace.
func ClusterWide[A any](api func() A) func(namespace string) A {
	return func(string) A { return api() }
}

func (r *resource[T]) Get(ctx context.Context, namespace, name string) (obj T, found bool, err error) {
	c := r.syncedCache(namespace)
	if c == nil && r.isUnused(namespace) {
		return obj, false, nil
	} else if c == nil {
		return r.Live(ctx, namespace, name)
	}
	if obj, found = c.get(cache.NewObjectName(namespace, name)); !found {
		return obj, false, nil
	}
	if obj, found, err = r.withBody(ctx, c, obj); !found {
		return obj, false, err
	}
	return clone(obj), true, nil
}

func (r *resource[T]) Live(ctx context.Context, namespace, name string) (obj T, found bool, err error) {
	var none T
	c := r.cacheFor(namespace)
	cached, wasCached := none, false
	if c != nil {
		cached, wasCached = c.get(cache.NewObjectName(namespace, name))
	}
	obj, err = r.api(namespace).Get(ctx, name, metav1.GetOptions{})
	switch {
	case apierrors.IsNotFound(err):
		if wasCached {
			c.noteDeleted(cached, false)
		}
		return none, false, nil
	case err != nil:
		return none, false, r.failed("get", name, err)
	}
	r.remember(obj)
	return obj, true, nil
}

func (r *resource[T]) List(ctx context.Context, namespace string, match labels.Set) ([]T, error) {
	objects, err := r.Select(ctx, namespace, match, nil)
	return slices.Clone(objects), err
}

func (r *resource[T]) Select(ctx context.Context, namespace string, match labels.Set, filter *Filter[T]) ([]T, error) {
	selector := labels.SelectorFromValidatedSet(match)
	picks := func(obj T) bool { return filter == nil || filter.Picks(obj) }
	c := r.syncedCache(namespace)
	if c == nil && r.isUnused(namespace) {
		return nil, nil
	} else if c == nil {
		ours, _ := r.selector.Requirements()
		opts := metav1.ListOptions{LabelSelector: selector.Add(ours...).String(), FieldSelector: r.kind.Fields}
		objects, err := r.listLive(ctx, namespace, opts)
		return slices.DeleteFunc(objects, func(obj T) bool { return !picks(obj) }), err
	}
	index, value := cache.NamespaceIndex, namespace
	if i := slices.IndexFunc(indexedLabels, match.Has); i >= 0 && namespace != "" {
		index, value = indexedLabels[i], namespace+"/"+match[indexedLabels[i]]
	}
	q := question[T]{namespace: namespace, labels: match.String(), filter: filter}
	listed, bodiless := c.list(q, index, value, func(obj T) bool {
		return (namespace == "" || obj.GetNamespace() == namespace) && selector.Matches(labels.Set(obj.GetLabels())) && picks(obj)
	})
	if len(bodiless) == 0 {
		return listed, nil
	}
	listed = slices.Clone(listed)
	var none T
	for _, at := range bodiless {
		var err error
		if listed[at], _, err = r.withBody(ctx, c, listed[at]); err != nil {
			return nil, err
		}
	}
	return slices.DeleteFunc(listed, func(obj T) bool { return obj == none }), nil
}

func (r *resource[T]) ListLive(ctx context.Context, namespace string, match labels.Set) ([]T, error) {
	return r.listLive(ctx, namespace, metav1.ListOptions{LabelSelector: match.String()})
}

// listInPages trims each page before it asks for the next, so that a list of thousands takes little memory.
func (r *resource[T]) listInPages(ctx context.Context, namespace string, opts metav1.ListOptions) (runtime.Object, error) {
	trimmed := r.cacheFor(namespace) != nil
	list, _, err := pager.New(func(ctx context.Context, opts metav1.ListOptions) (runtime.Object, error) {
		page, err := r.list(ctx, namespace, opts)
		if err == nil && trimmed {
			err = meta.EachListItem(page, func(item runtime.Object) error { r.trim(item.(T)); return nil })
		}
		return page, err
	}).List(ctx, opts)
	return list, err
}

// listLive gives a process that caches the kind its objects as trimmed as the cache's.
func (r *resource[T]) listLive(ctx context.Context, namespace string, opts metav1.ListOptions) ([]T, error) {
	var objects []T
	list, err := r.listInPages(ctx, namespace, opts)
	if err == nil {
		err = meta.EachListItem(list, func(item runtime.Object) error { objects = append(objects, item.(T)); return nil })
	}
	if err != nil {
		return nil, r.failed("list", "objects", err)
	}
	sortByName(objects)
	return objects, nil
}

func (r *resource[T]) withBody(ctx context.Context, c *objectCache[T], obj T) (T, bool, error) {
	if r.kind.metadata == nil {
		return obj, true, nil
	}
	if body, ok := c.body(obj); ok {
		return body, true, nil
	}
	// Several lanes meet a change at once, and share one call.
	shared, err, _ := r.fetches.Do(cache.MetaObjectToName(obj).String()+"@"+obj.GetResourceVersion(), func() (any, error) {
		live, _, err := r.Live(ctx, obj.GetNamespace(), obj.GetName())
		return live, err
	})
	var none T
	live := shared.(T)
	found := live != none
	if body, ok := c.body(obj); found && ok { // the copy that later lists will have, so that it does not look like a change
		return body, true, nil
	}
	return live, found, err
}

func (r *resource[T]) failed(verb, name string, err error) error {
	return fmt.Errorf("%s %s %s: %w", verb, r.goType.Name(), name, err)
}

func (r *resource[T]) newObject() T { return reflect.New(r.goType).Interface().(T) }

func clone[T Object](obj T) T { return obj.DeepCopyObject().(T) }

// Lister is the List or the ListLive of a Resource.
type Lister[T Object] func(ctx context.Context, namespace string, match labels.Set) ([]T, error)

// ListIn lists a kind in each of the namespaces.
func ListIn[T Object](ctx context.Context, list Lister[T], namespaces []string) (all []T, err error) {
	for _, namespace := range namespaces {
		some, err := list(ctx, namespace, nil)
		if err != nil {
			return nil, err
		}
		all = append(all, some...)
	}
	return all, nil
}
