// Package sliceutil has what package slices lacks.
package sliceutil

import (
	"cmp"
	"slices"
)

// Map converts each item. It returns nil for none.
func Map[From, To any](items []From, convert func(From) To) (converted []To) {
	for _, item := range items {
		converted = append(converted, convert(item))
	}
	return converted
}

// Find returns the first item that matches, or else the zero value.
func Find[T any](items []T, match func(T) bool) (item T, found bool) {
	if i := slices.IndexFunc(items, match); i >= 0 {
		return items[i], true
	}
	return item, false
}

// Union returns every item once, sorted.
func Union[T cmp.Ordered](lists ...[]T) []T {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(lists...))))
}

// Changes compares two lists that are sorted by order. An item that is no longer the same is both gone and come.
func Changes[T any](before, after []T, order func(a, b T) int, same func(a, b *T) bool) (gone, come []T) {
	if len(before) == len(after) && len(before) > 0 && &before[0] == &after[0] {
		return nil, nil
	}
	for len(before) > 0 && len(after) > 0 {
		if same(&before[0], &after[0]) {
			before, after = before[1:], after[1:]
		} else if order(before[0], after[0]) <= 0 {
			gone, before = append(gone, before[0]), before[1:]
		} else {
			come, after = append(come, after[0]), after[1:]
		}
	}
	return append(gone, before...), append(come, after...)
}
