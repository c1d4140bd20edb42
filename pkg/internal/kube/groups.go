package kube

import (
	"cmp"
	"iter"
	"maps"
	"slices"

	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// Groups keeps the objects of a list by a key, such as pods by their node, and tells which groups a later list has changed.
// It needs no event, and so can miss none: a cached object is never changed, only replaced. The zero value is empty.
type Groups[K comparable, T Object] struct {
	named Named[T]
	byKey map[K][]T
}

// Update takes the latest list, as Select or ListLive return it. It returns the keys, some perhaps twice, whose objects have come,
// gone or changed. Every call must give an object the same key.
func (g *Groups[K, T]) Update(list []T, keyOf func(T) K) (changed []K) {
	if g.byKey == nil {
		g.byKey = map[K][]T{}
	}
	gone, come := g.named.replace(list)
	for _, obj := range gone {
		key := keyOf(obj)
		if g.byKey[key] = slices.DeleteFunc(g.byKey[key], func(other T) bool { return other == obj }); len(g.byKey[key]) == 0 {
			delete(g.byKey, key)
		}
		changed = append(changed, key)
	}
	for _, obj := range come {
		key := keyOf(obj)
		at, _ := slices.BinarySearchFunc(g.byKey[key], obj, compareNames)
		g.byKey[key], changed = slices.Insert(g.byKey[key], at, obj), append(changed, key)
	}
	return changed
}

// Of returns a group, sorted by name. It holds until the next Update.
func (g *Groups[K, T]) Of(key K) []T { return g.byKey[key] }

// Keys gives those of all groups, in no order.
func (g *Groups[K, T]) Keys() iter.Seq[K] { return maps.Keys(g.byKey) }

// Named is Groups by name, for the objects of one namespace. It keeps nothing but the list.
type Named[T Object] struct{ last []T }

// Update is as that of Groups.
func (n *Named[T]) Update(list []T) (changed []string) {
	gone, come := n.replace(list)
	return sliceutil.Map(append(gone, come...), T.GetName)
}

func (n *Named[T]) replace(list []T) (gone, come []T) {
	gone, come = sliceutil.Changes(n.last, list, compareNames, func(a, b *T) bool { return *a == *b })
	n.last = list
	return gone, come
}

// Get returns the object of a name, or nil.
func (n *Named[T]) Get(name string) (obj T) {
	if at, found := slices.BinarySearchFunc(n.last, name, func(obj T, name string) int { return cmp.Compare(obj.GetName(), name) }); found {
		return n.last[at]
	}
	return obj
}
