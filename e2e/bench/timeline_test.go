package bench

import (
	"fmt"
	"html"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/corvid-operator/corvid/e2e/harness"
)

// state is a stretch of a pod's life, as the API server shows it.
type state struct{ name, colour string }

var (
	starting = state{"scheduling and sandbox", "#c9ced6"}
	copying  = state{"init container", "#f2c14e"}
	running  = state{"running", "#4f8fd6"}
	ready    = state{"ready", "#62b36f"}
	ended    = state{}
)

func stateOf(pod *corev1.Pod) state {
	begun := func(s corev1.ContainerStatus) bool { return s.State.Waiting == nil }
	switch {
	case pod.DeletionTimestamp != nil || harness.PodEnded(*pod):
		return ended
	case harness.PodReady(*pod):
		return ready
	case slices.ContainsFunc(pod.Status.ContainerStatuses, begun):
		return running
	case slices.ContainsFunc(pod.Status.InitContainerStatuses, begun):
		return copying
	}
	return starting
}

type change struct {
	at time.Time
	to state
}

// timeline has a bar for each pod, in order of creation, and a line for each milestone.
type timeline struct {
	watcher watch.Interface
	done    sync.WaitGroup
	pods    []string
	changes map[string][]change
	marks   []change

	osdExists atomic.Bool
}

func watchPods(lab *harness.Lab) *timeline {
	// With an old etcd, a watch from "the latest" fails while no pod changes.
	watcher, err := lab.Kube.CoreV1().Pods(lab.Namespace).Watch(lab.Ctx, metav1.ListOptions{ResourceVersion: "0"})
	lab.Must(err)
	t := &timeline{watcher: watcher, changes: map[string][]change{}}
	t.done.Go(func() {
		for event := range watcher.ResultChan() {
			if pod, ok := event.Object.(*corev1.Pod); ok {
				t.observe(pod)
			} else if len(t.pods) == 0 {
				lab.T.Errorf("the watch on pods failed: %v", event.Object)
			}
		}
	})
	return t
}

func (t *timeline) observe(pod *corev1.Pod) {
	if pod.Labels["app"] == "rook-ceph-osd" {
		t.osdExists.Store(true)
	}
	past := t.changes[pod.Name]
	if len(past) == 0 {
		t.pods = append(t.pods, pod.Name)
	}
	if now := stateOf(pod); len(past) == 0 || past[len(past)-1].to != now {
		t.changes[pod.Name] = append(past, change{time.Now(), now})
	}
}

// mark notes the first time that a milestone is reached.
func (t *timeline) mark(name string, reached bool) {
	if reached && !slices.ContainsFunc(t.marks, func(m change) bool { return m.to.name == name }) {
		t.marks = append(t.marks, change{time.Now(), state{name: name}})
	}
}

// svg ends the watch and draws all that it saw.
func (t *timeline) svg(start time.Time) string {
	const left, plot, width, top, row = 330.0, 620.0, 980, 50, 16
	t.watcher.Stop()
	t.done.Wait()
	end := time.Now()
	x := func(at time.Time) float64 { return left + plot*at.Sub(start).Seconds()/end.Sub(start).Seconds() }
	bottom := top + row*len(t.pods)

	var out strings.Builder
	text := func(x float64, y int, anchor, s string) {
		fmt.Fprintf(&out, `<text x="%.1f" y="%d" text-anchor="%s">%s</text>`+"\n", x, y, anchor, html.EscapeString(s))
	}
	box := func(from, to float64, y, height int, colour string) {
		fmt.Fprintf(&out, `<rect x="%.1f" y="%d" width="%.1f" height="%d" fill="%s"/>`+"\n", from, y, to-from, height, colour)
	}
	height := bottom + row*(len(t.marks)+1)
	fmt.Fprintf(&out, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" font-family="sans-serif" font-size="11">`+"\n",
		width, height)
	box(0, width, 0, height, "#fff")
	for i, s := range []state{starting, copying, running, ready} {
		at := left + 160*float64(i)
		box(at, at+11, 8, 11, s.colour)
		text(at+16, 18, "start", s.name)
	}
	for tick := start; tick.Before(end); tick = tick.Add(5 * time.Second) {
		box(x(tick), x(tick)+1, top-4, bottom-top+4, "#e6e6e6")
		text(x(tick), top-8, "middle", fmt.Sprintf("%.0f s", tick.Sub(start).Seconds()))
	}
	for i, pod := range t.pods {
		text(left-8, top+row*i+10, "end", pod)
		changes := append(t.changes[pod], change{at: end})
		for j, c := range changes[:len(changes)-1] {
			if c.to != ended {
				box(x(c.at), x(changes[j+1].at), top+row*i, row-4, c.to.colour)
			}
		}
	}
	for i, m := range t.marks {
		y := bottom + row*(i+1)
		box(x(m.at), x(m.at)+1, top, y-top, "#333")
		text(x(m.at)-4, y, "end", fmt.Sprintf("%s, %.1f s", m.to.name, m.at.Sub(start).Seconds()))
	}
	return out.String() + "</svg>\n"
}
