package kube

import (
	"cmp"
	"slices"

	"k8s.io/client-go/tools/cache"
)

const (
	// keptFrom is the number of objects from which a list is worth keeping up to date, rather than made anew at each call.
	keptFrom = 64
	// mostKept bounds what each change of an object costs. The list that was asked for longest ago gives way.
	mostKept = 32
)

// Filter picks objects by what they hold, and by nothing else. The cache knows it by its address, so declare it once.
type Filter[T Object] struct{ Picks func(T) bool }

// question tells one list from another.
type question[T Object] struct {
	namespace, node, labels string
	filter                  *Filter[T]
}

// listing is the answer to a question, sorted by name.
type listing[T Object] struct {
	question[T]
	keep    func(T) bool
	objects []T
	// bodiless are the objects of which only the metadata is known.
	bodiless map[cache.ObjectName]bool
	// lent is set while a caller may hold objects, which must then be copied before a change.
	lent bool
}

// list returns a slice that nobody may change, and the places in it of the objects that lack their body.
// The index and its value name a superset of what keep picks.
func (c *objectCache[T]) list(q question[T], index, value string, keep func(T) bool) (objects []T, bodiless []int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.dropCaughtUp()
	var l *listing[T]
	if i := slices.IndexFunc(c.kept, func(l *listing[T]) bool { return l.question == q }); i >= 0 {
		l = c.kept[i]
		c.kept = append(slices.Delete(c.kept, i, i+1), l)
	} else {
		l = &listing[T]{question: q, keep: keep, bodiless: map[cache.ObjectName]bool{}}
		if looked := c.fill(l, index, value); looked >= keptFrom {
			c.kept = append(slices.Delete(c.kept, 0, len(c.kept)/mostKept), l)
		}
	}
	for key := range l.bodiless {
		at, _ := l.find(key)
		bodiless = append(bodiless, at)
	}
	slices.Sort(bodiless)
	l.lent = true
	return slices.Clip(l.objects), bodiless
}

// fill returns the number of objects that it had to look at.
func (c *objectCache[T]) fill(l *listing[T], index, value string) int {
	var items []any
	if value == "" {
		items = c.informer.GetStore().List()
	} else {
		// The only error is an unknown index, and the callers name fixed ones.
		items, _ = c.informer.GetIndexer().ByIndex(index, value)
	}
	add := func(obj T) {
		if obj, found := c.afterDeletion(obj); found && l.keep(obj) {
			obj, whole := c.bodyOf(obj)
			if l.objects = append(l.objects, obj); !whole {
				l.bodiless[cache.MetaObjectToName(obj)] = true
			}
		}
	}
	for _, item := range items {
		if _, newer := c.ahead[cache.MetaObjectToName(item.(T))]; !newer {
			add(item.(T))
		}
	}
	for _, obj := range c.ahead {
		add(obj)
	}
	sortByName(l.objects)
	return len(items)
}

// relist brings the kept lists up to date with what is now known of one object.
func (c *objectCache[T]) relist(key cache.ObjectName) {
	if len(c.kept) == 0 {
		return
	}
	obj, found := c.current(key)
	whole := true
	if found {
		obj, whole = c.bodyOf(obj)
	}
	for _, l := range c.kept {
		l.set(key, obj, found && l.keep(obj), whole)
	}
}

func (l *listing[T]) set(key cache.ObjectName, obj T, belongs, whole bool) {
	if delete(l.bodiless, key); belongs && !whole {
		l.bodiless[key] = true
	}
	at, listed := l.find(key)
	if !belongs && !listed || belongs && listed && l.objects[at] == obj {
		return
	}
	if l.lent {
		l.objects, l.lent = slices.Clone(l.objects), false
	}
	switch {
	case !belongs:
		l.objects = slices.Delete(l.objects, at, at+1)
	case listed:
		l.objects[at] = obj
	default:
		l.objects = slices.Insert(l.objects, at, obj)
	}
}

func (l *listing[T]) find(key cache.ObjectName) (at int, found bool) {
	return slices.BinarySearchFunc(l.objects, key, func(obj T, key cache.ObjectName) int {
		return cmp.Or(cmp.Compare(obj.GetNamespace(), key.Namespace), cmp.Compare(obj.GetName(), key.Name))
	})
}

func compareNames[T Object](a, b T) int {
	return cmp.Or(cmp.Compare(a.GetNamespace(), b.GetNamespace()), cmp.Compare(a.GetName(), b.GetName()))
}

func sortByName[T Object](objects []T) { slices.SortFunc(objects, compareNames) }
