package sim

// LoseKubernetes drops every object but the nodes, as a rebuild from nothing does. Disks and host directories stay.
func (w *World) LoseKubernetes() {
	for resource, objects := range w.store.everything(func(obj object) bool { return obj.GetNamespace() != "" }) {
		for _, obj := range objects {
			mutate(w.store, resource, obj, func(obj object) { obj.SetFinalizers(nil) })
			w.store.remove(resource, obj, true)
		}
	}
}
