package kube

import (
	"context"
	"maps"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/tools/cache"
)

const (
	nodeIndex = "node"
	// bulkyPage is for the kinds that are trimmed. A whole Node takes tens of KiB.
	bulkyPage = 100
	// kubectl keeps a whole copy of the object here, a Secret's data included.
	lastApplied = "kubectl.kubernetes.io/last-applied-configuration"
)

// indexedLabels spare a List that names one of them a look at every object. The most selective comes first.
var indexedLabels = []string{LabelNode, LabelApp}

// Watched is a Resource of any kind.
type Watched interface {
	// Watch caches one namespace, or all for "", until ctx ends or Unwatch is called.
	Watch(ctx context.Context, namespace string) cache.DoneChecker
	// WatchOnceUsed is Watch for a kind that most users never have, that corvid does not create, and that is never unwatched.
	WatchOnceUsed(ctx context.Context, namespace string)
	// Unwatch drops the cache of one namespace.
	Unwatch(namespace string)
}

func (r *resource[T]) OnChange(handler func(before, after T)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.caches) > 0 {
		panic("a handler that is added to a watched kind would miss its first objects")
	}
	r.handlers = append(r.handlers, handler)
}

// Either returns whichever of a handler's arguments is set, the newer first.
func Either[T Object](before, after T) T {
	var none T
	if after == none {
		return before
	}
	return after
}

func (r *resource[T]) Watch(ctx context.Context, namespace string) cache.DoneChecker {
	r.mu.Lock()
	defer r.mu.Unlock()
	if c, ok := r.caches[namespace]; ok {
		return c.informer.HasSyncedChecker()
	}
	ctx, stop := context.WithCancel(ctx)
	c := newObjectCache[T](r.newInformer(namespace), stop, r.kind.metadata != nil)
	r.caches[namespace] = c

	var none T
	changed := func(before, after T) {
		c.noteEvent(before, after)
		for _, handler := range r.handlers {
			handler(before, after)
		}
	}
	// Neither call can fail on an informer that has not started.
	_ = c.informer.SetTransform(r.transform)
	_, _ = c.informer.AddEventHandler(cache.ResourceEventHandlerFuncs{
		AddFunc:    func(obj any) { changed(none, obj.(T)) },
		UpdateFunc: func(before, after any) { changed(before.(T), after.(T)) },
		DeleteFunc: func(obj any) {
			if missed, ok := obj.(cache.DeletedFinalStateUnknown); ok {
				obj = missed.Obj
			}
			if gone, ok := obj.(T); ok {
				changed(gone, none)
			}
		},
	})
	go c.informer.RunWithContext(ctx)
	return c.informer.HasSyncedChecker()
}

func (r *resource[T]) Unwatch(namespace string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if c, ok := r.caches[namespace]; ok {
		c.stop()
		delete(r.caches, namespace)
	}
}

func (r *resource[T]) newInformer(namespace string) cache.SharedIndexInformer {
	indexers := cache.Indexers{cache.NamespaceIndex: cache.MetaNamespaceIndexFunc}
	for _, label := range indexedLabels {
		indexers[label] = func(obj any) ([]string, error) {
			o := obj.(T)
			if value, has := o.GetLabels()[label]; has {
				return []string{o.GetNamespace() + "/" + value}, nil
			}
			return nil, nil
		}
	}
	maps.Copy(indexers, r.kind.indexers)
	if r.kind.metadata != nil {
		return cache.NewSharedIndexInformer(r.kind.metadata(namespace), &metav1.PartialObjectMetadata{}, 0, indexers)
	}
	narrow := func(opts metav1.ListOptions) metav1.ListOptions {
		opts.LabelSelector, opts.FieldSelector = r.kind.Labels, r.kind.Fields
		return opts
	}
	source := &cache.ListWatch{
		ListWithContextFunc: func(ctx context.Context, opts metav1.ListOptions) (runtime.Object, error) {
			if r.kind.Trim == nil {
				return r.list(ctx, namespace, narrow(opts))
			}
			// A server that cannot stream a list sends it in one piece too, unless it is asked for the latest.
			return r.listInPages(ctx, namespace, narrow(metav1.ListOptions{Limit: bulkyPage}))
		},
		WatchFuncWithContext: func(ctx context.Context, opts metav1.ListOptions) (watch.Interface, error) {
			return r.api(namespace).Watch(ctx, narrow(opts))
		},
	}
	return cache.NewSharedIndexInformer(cache.ToListWatcherWithWatchListSemantics(source, r.clientset), r.newObject(), 0, indexers)
}

func (r *resource[T]) transform(item any) (any, error) {
	if partial, ok := item.(*metav1.PartialObjectMetadata); ok {
		delete(partial.Annotations, lastApplied)
		obj := r.newObject()
		*any(obj).(metav1.ObjectMetaAccessor).GetObjectMeta().(*metav1.ObjectMeta) = partial.ObjectMeta
		item = obj
	}
	if obj, ok := item.(T); ok {
		// A copy has none of the spare room that decoding leaves in slices, and does not pin a whole list.
		// It is the copy that is trimmed: an object of a streamed list comes twice, and by then shares parts with cached ones.
		obj.SetManagedFields(nil)
		obj = clone(obj)
		r.trim(obj)
		r.siblings.compact(obj)
		return obj, nil
	}
	return item, nil
}

func (r *resource[T]) trim(obj T) {
	obj.SetManagedFields(nil)
	if r.kind.Trim != nil {
		r.kind.Trim(obj)
	}
}

func (r *resource[T]) cacheFor(namespace string) *objectCache[T] {
	r.mu.Lock()
	defer r.mu.Unlock()
	if c, ok := r.caches[namespace]; ok {
		return c
	}
	return r.caches[""]
}

func (r *resource[T]) syncedCache(namespace string) *objectCache[T] {
	if c := r.cacheFor(namespace); c != nil && c.informer.HasSynced() {
		return c
	}
	return nil
}

// remember lets later reads see what the server has just returned.
func (r *resource[T]) remember(obj T) {
	c := r.cacheFor(obj.GetNamespace())
	if c == nil || !r.selector.Matches(labels.Set(obj.GetLabels())) {
		return
	}
	obj = clone(obj)
	r.trim(obj)
	c.noteSeen(obj)
}
