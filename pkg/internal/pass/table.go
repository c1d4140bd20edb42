package pass

import (
	"context"
	"errors"
	"sync"

	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

// Table is a map that passes may use side by side. The zero value is empty.
type Table[K comparable, V any] struct{ entries sync.Map }

// Get returns the zero value for a key that is absent.
func (t *Table[K, V]) Get(key K) V {
	entry, _ := t.entries.Load(key)
	value, _ := entry.(V)
	return value
}

// Set stores a value.
func (t *Table[K, V]) Set(key K, value V) { t.entries.Store(key, value) }

// Add stores a value unless the key has one, and reports whether it did.
func (t *Table[K, V]) Add(key K, value V) bool {
	_, present := t.entries.LoadOrStore(key, value)
	return !present
}

// Delete removes a key.
func (t *Table[K, V]) Delete(key K) { t.entries.Delete(key) }

// All returns a copy of the entries.
func (t *Table[K, V]) All() map[K]V {
	all := map[K]V{}
	t.entries.Range(func(key, value any) bool {
		all[key.(K)] = value.(V)
		return true
	})
	return all
}

// Failures has the last error of each piece of work that runs outside the steps, for a step to report.
type Failures struct{ Table[string, string] }

// Note stores the outcome of a piece of work, and reports whether that is news. A lost race is no outcome.
func (f *Failures) Note(work string, err error) (changed bool) {
	before := f.Get(work)
	switch {
	case kube.IsStale(err) || errors.Is(err, context.Canceled):
	case err == nil:
		f.Delete(work)
	default:
		f.Set(work, err.Error())
	}
	return f.Get(work) != before
}
