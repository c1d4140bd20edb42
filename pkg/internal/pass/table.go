package pass

import "sync"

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
