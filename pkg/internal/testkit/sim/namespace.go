package sim

// EndNamespaceDeletion stands for a deleted namespace that has gone and is made again.
func (w *World) EndNamespaceDeletion(namespace string) {
	w.store.mu.Lock()
	defer w.store.mu.Unlock()
	delete(w.store.terminating, namespace)
}
