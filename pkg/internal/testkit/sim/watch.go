package sim

import (
	"strconv"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/watch"
)

// selection is what a list or a watch asks for.
type selection struct {
	resource  resourceID
	namespace string
	labels    labels.Selector
	fields    fields.Selector
}

func (s selection) has(obj object) bool {
	return obj != nil && (s.namespace == "" || obj.GetNamespace() == s.namespace) &&
		(s.labels == nil || s.labels.Matches(labels.Set(obj.GetLabels()))) &&
		(s.fields == nil || s.fields.Empty() || s.fields.Matches(fieldsOf(obj)))
}

func fieldsOf(obj object) fields.Set {
	set := fields.Set{"metadata.name": obj.GetName(), "metadata.namespace": obj.GetNamespace()}
	if pod, isPod := obj.(*corev1.Pod); isPod {
		set["spec.nodeName"] = pod.Spec.NodeName
	}
	return set
}

// event is how a change looks through the selection.
func (s selection) event(c change) (watch.EventType, object) {
	if c.resource != s.resource {
		return "", nil
	}
	switch had, has := s.has(c.before), s.has(c.after); {
	case !had && !has:
		return "", nil
	case !has:
		gone := copyOf(c.before)
		gone.SetResourceVersion(strconv.Itoa(c.revision))
		return watch.Deleted, gone
	case had:
		return watch.Modified, copyOf(c.after)
	default:
		return watch.Added, copyOf(c.after)
	}
}

// watch sends the changes since a version, each batch after lag. Without a version it starts with what exists.
func (s *store) watch(asked selection, version string, lag func() time.Duration, shape func(object) runtime.Object) watch.Interface {
	var pending []change
	revision, _ := strconv.Atoi(version)
	if revision == 0 {
		var existing []object
		existing, revision = s.list(asked.resource, asked.namespace)
		for _, obj := range existing {
			pending = append(pending, change{resource: asked.resource, after: obj})
		}
	}
	out := make(chan watch.Event)
	watcher := watch.NewProxyWatcher(out)
	send := func(changes []change) bool {
		delay := lag
		for _, c := range changes {
			kind, obj := asked.event(c)
			if obj == nil {
				continue
			}
			if delay != nil && !sleep(watcher.StopChan(), delay()) {
				return false
			}
			delay = nil
			select {
			case out <- watch.Event{Type: kind, Object: shape(obj)}:
			case <-watcher.StopChan():
				return false
			}
		}
		return true
	}
	go func() {
		defer close(out)
		for send(pending) {
			var next <-chan struct{}
			if pending, next = s.sinceOf(asked.resource, revision); len(pending) > 0 {
				revision += len(pending)
				continue
			}
			select {
			case <-next:
			case <-watcher.StopChan():
				return
			}
		}
	}()
	return watcher
}

// sleep reports whether the whole time passed.
func sleep(stop <-chan struct{}, d time.Duration) bool {
	if d <= 0 {
		return true
	}
	select {
	case <-time.After(d):
		return true
	case <-stop:
		return false
	}
}
