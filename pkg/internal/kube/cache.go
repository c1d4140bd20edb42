package kube

import (
	"context"
	"strconv"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/cache"
)

// objectCache is an informer's store, overlaid with what this process knows
// and the informer has not heard yet.
type objectCache[T Object] struct {
	informer cache.SharedIndexInformer
	stop     context.CancelFunc

	mu      sync.Mutex
	ahead   map[cache.ObjectName]T
	deleted map[cache.ObjectName]deletion
	// bodies is nil unless the informer holds metadata alone.
	bodies map[cache.ObjectName]T
	// kept are the lists that follow each change, the one that was last asked for at the end.
	kept []*listing[T]
}

type deletion struct {
	uid types.UID
	// lingering is set if a finalizer or a grace period keeps the object for now.
	lingering *metav1.Time
}

func newObjectCache[T Object](informer cache.SharedIndexInformer, stop context.CancelFunc, keepBodies bool) *objectCache[T] {
	c := &objectCache[T]{informer: informer, stop: stop, ahead: map[cache.ObjectName]T{}, deleted: map[cache.ObjectName]deletion{}}
	if keepBodies {
		c.bodies = map[cache.ObjectName]T{}
	}
	return c
}

func (c *objectCache[T]) get(key cache.ObjectName) (T, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.dropCaughtUp()
	return c.current(key)
}

func (c *objectCache[T]) current(key cache.ObjectName) (T, bool) {
	obj, found := c.ahead[key]
	if !found {
		obj, found = c.stored(key)
	}
	if !found {
		return obj, false
	}
	return c.afterDeletion(obj)
}

// body returns the whole object, if it is at least as new as its metadata.
func (c *objectCache[T]) body(metadata T) (T, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.bodyOf(metadata)
}

func (c *objectCache[T]) bodyOf(metadata T) (obj T, whole bool) {
	if c.bodies == nil {
		return metadata, true
	}
	if body, ok := c.bodies[cache.MetaObjectToName(metadata)]; ok && revisionOf(body) >= revisionOf(metadata) {
		if body, found := c.afterDeletion(body); found {
			return body, true
		}
	}
	return metadata, false
}

func (c *objectCache[T]) noteSeen(obj T) {
	c.mu.Lock()
	defer c.mu.Unlock()
	key := cache.MetaObjectToName(obj)
	for _, known := range []map[cache.ObjectName]T{c.ahead, c.bodies} {
		if old, ok := known[key]; known != nil && (!ok || revisionOf(old) < revisionOf(obj)) {
			known[key] = obj
		}
	}
	c.relist(key)
}

func (c *objectCache[T]) noteDeleted(obj T, lingers bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	d := deletion{uid: obj.GetUID()}
	if lingers {
		d.lingering = new(metav1.Now())
	}
	key := cache.MetaObjectToName(obj)
	c.deleted[key] = d
	c.relist(key)
}

// noteEvent forgets what an informer's event has made needless. Until then the kept lists may lag behind the store.
func (c *objectCache[T]) noteEvent(before, after T) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.dropCaughtUp()
	var none T
	key := cache.MetaObjectToName(Either(before, after))
	if body, ok := c.bodies[key]; ok && after == none && body.GetUID() == before.GetUID() {
		delete(c.bodies, key)
	}
	c.relist(key)
}

func (c *objectCache[T]) dropCaughtUp() {
	if len(c.ahead)+len(c.deleted) == 0 {
		return
	}
	reached := parseRevision(c.informer.GetStore().LastStoreSyncResourceVersion())
	for key, obj := range c.ahead {
		stored, found := c.stored(key)
		if revisionOf(obj) <= reached || found && revisionOf(obj) <= revisionOf(stored) {
			delete(c.ahead, key)
			c.relist(key)
		}
	}
	for key, d := range c.deleted {
		_, pending := c.ahead[key]
		if stored, found := c.stored(key); !pending && (!found || stored.GetUID() != d.uid) {
			delete(c.deleted, key)
			c.relist(key)
		}
	}
}

func (c *objectCache[T]) stored(key cache.ObjectName) (obj T, found bool) {
	item, found, _ := c.informer.GetStore().GetByKey(key.String())
	if found {
		obj = item.(T)
	}
	return obj, found
}

func (c *objectCache[T]) afterDeletion(obj T) (T, bool) {
	d, ok := c.deleted[cache.MetaObjectToName(obj)]
	switch {
	case !ok || d.uid != obj.GetUID():
		return obj, true
	case d.lingering == nil:
		var none T
		return none, false
	case obj.GetDeletionTimestamp() == nil:
		obj = clone(obj)
		obj.SetDeletionTimestamp(d.lingering)
	}
	return obj, true
}

func revisionOf(obj metav1.Object) uint64 { return parseRevision(obj.GetResourceVersion()) }

// Kubernetes promises that the versions of one resource are comparable numbers.
func parseRevision(version string) uint64 {
	n, _ := strconv.ParseUint(version, 10, 64)
	return n
}
