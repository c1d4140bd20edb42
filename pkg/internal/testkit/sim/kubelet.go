package sim

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

const (
	podStart     = time.Second
	crashBackOff = 10 * time.Second
	// A node is marked NotReady this long after it was cut off.
	nodeGrace         = 40 * time.Second
	defaultToleration = 300 * time.Second
)

// worker runs one pod.
type worker struct {
	stop context.CancelFunc
	done chan struct{}
}

// runNodes starts and stops pods. It reports whether something waits for time to pass.
func (w *World) runNodes() (ticking bool) {
	byName := map[string]*corev1.Node{}
	for _, node := range all[*corev1.Node](w, nodes) {
		byName[node.Name] = node
		ticking = w.markNode(node) || ticking
	}
	running := map[types.UID]bool{}
	for _, pod := range all[*corev1.Pod](w, pods) {
		node := byName[pod.Spec.NodeName]
		switch {
		case pod.Spec.NodeName == "":
		case node == nil:
			w.store.remove(pods, pod, true)
		case !w.cutSince(node.Name).IsZero():
			ticking = w.evict(pod, node) || ticking
		case pod.DeletionTimestamp != nil:
			if w.workers[pod.UID] == nil {
				w.store.remove(pods, pod, true)
			}
		case !finished(pod):
			running[pod.UID] = true
		}
	}
	// Old pods stop before new ones start, or a successor's daemon would be stopped in their place.
	for uid, worker := range w.workers {
		if !running[uid] {
			worker.stop()
			<-worker.done
			delete(w.workers, uid)
			w.wake()
		}
	}
	for _, pod := range all[*corev1.Pod](w, pods) {
		if running[pod.UID] && w.workers[pod.UID] == nil {
			ctx, stop := context.WithCancel(w.ctx)
			started := &worker{stop: stop, done: make(chan struct{})}
			w.workers[pod.UID] = started
			w.running.Go(func() {
				defer close(started.done)
				w.runPod(ctx, pod, byName[pod.Spec.NodeName])
			})
		}
	}
	return ticking
}

// markNode plays the node controller, and reports whether it has more to do.
func (w *World) markNode(node *corev1.Node) bool {
	cut := w.cutSince(node.Name)
	lost := !cut.IsZero() && time.Since(cut) >= nodeGrace
	if lost == kube.NodeReady(node) {
		mutate(w.store, nodes, node, func(node *corev1.Node) {
			node.Spec.Taints = slices.DeleteFunc(node.Spec.Taints, func(t corev1.Taint) bool {
				return t.Key == corev1.TaintNodeUnreachable
			})
			status := corev1.ConditionTrue
			if lost {
				status = corev1.ConditionUnknown
				for _, effect := range []corev1.TaintEffect{corev1.TaintEffectNoSchedule, corev1.TaintEffectNoExecute} {
					node.Spec.Taints = append(node.Spec.Taints, corev1.Taint{Key: corev1.TaintNodeUnreachable, Effect: effect})
				}
			}
			node.Status.Conditions = []corev1.NodeCondition{{Type: corev1.NodeReady, Status: status, LastTransitionTime: metav1.Now()}}
		})
	}
	return !cut.IsZero() && !lost
}

// evict deals with a pod on a node that is cut off, and reports whether it has more to do.
func (w *World) evict(pod *corev1.Pod, node *corev1.Node) bool {
	if kube.NodeReady(node) || finished(pod) || pod.DeletionTimestamp != nil {
		return false
	}
	if podReady(pod) {
		mutate(w.store, pods, pod, func(pod *corev1.Pod) { pod.Status.Conditions = scheduled() })
	}
	tolerated := defaultToleration
	if t := toleration(pod, corev1.Taint{Key: corev1.TaintNodeUnreachable, Effect: corev1.TaintEffectNoExecute}); t != nil {
		if t.TolerationSeconds == nil {
			return false
		}
		tolerated = time.Duration(*t.TolerationSeconds) * time.Second
	}
	if time.Since(w.cutSince(node.Name)) >= nodeGrace+tolerated {
		w.store.remove(pods, pod, false)
	}
	return true
}

func (w *World) runPod(ctx context.Context, pod *corev1.Pod, node *corev1.Node) {
	p := &Process{World: w, Ctx: ctx, Pod: pod, Node: node, outputs: map[string]string{}}
	for wait := podStart; sleep(ctx.Done(), wait); {
		if waiting := p.obstacle(); waiting != nil {
			p.setState(corev1.PodPending, corev1.ContainerState{Waiting: waiting}, nil)
			continue
		}
		p.setState(corev1.PodRunning, corev1.ContainerState{Running: &corev1.ContainerStateRunning{StartedAt: metav1.Now()}}, nil)
		err := p.run()
		if ctx.Err() != nil {
			return
		}
		ended := &corev1.ContainerStateTerminated{
			Reason: "Completed", Message: p.outputs[pod.Spec.Containers[0].Name], FinishedAt: metav1.Now(),
		}
		phase := corev1.PodSucceeded
		if err != nil {
			phase, ended.ExitCode, ended.Reason, ended.Message = corev1.PodFailed, 1, "Error", err.Error()
		}
		if policy := pod.Spec.RestartPolicy; policy == corev1.RestartPolicyNever || policy == corev1.RestartPolicyOnFailure && err == nil {
			p.setState(phase, corev1.ContainerState{Terminated: ended}, nil)
			return
		}
		p.setState(corev1.PodRunning, corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{Reason: "CrashLoopBackOff"}}, ended)
		wait = crashBackOff
	}
}

func (p *Process) run() error {
	p.World.mu.Lock()
	crash := p.World.crash
	p.World.mu.Unlock()
	if crash != nil {
		if err := crash(p); err != nil {
			return err
		}
	}
	if driver := driverOf(p.Pod, p.Node); driver != "" {
		return runNodePlugin(p, driver)
	}
	if behave, ok := behaviours[p.Pod.Labels[kube.LabelApp]]; ok {
		return behave(p)
	}
	if p.Pod.Spec.RestartPolicy == corev1.RestartPolicyNever {
		return errors.New("the simulation has no behaviour for this pod")
	}
	<-p.Ctx.Done()
	return nil
}

// obstacle is what keeps the pod's containers from starting.
func (p *Process) obstacle() *corev1.ContainerStateWaiting {
	image := p.Pod.Spec.Containers[0].Image
	var known bool
	if p.Version, known = imageVersion(image); !known {
		return &corev1.ContainerStateWaiting{
			Reason: "ImagePullBackOff", Message: fmt.Sprintf("Back-off pulling image %q: not found", image),
		}
	}
	missing := func(resource resourceID, name string, optional *bool) bool {
		_, err := p.World.store.get(resource, p.Pod.Namespace, name)
		return err != nil && (optional == nil || !*optional)
	}
	for _, v := range p.Pod.Spec.Volumes {
		if v.Secret != nil && missing(secrets, v.Secret.SecretName, v.Secret.Optional) ||
			v.ConfigMap != nil && missing(configMaps, v.ConfigMap.Name, v.ConfigMap.Optional) {
			return &corev1.ContainerStateWaiting{Reason: "ContainerCreating"}
		}
	}
	for _, env := range p.Pod.Spec.Containers[0].Env {
		if from := env.ValueFrom; from != nil && from.SecretKeyRef != nil &&
			missing(secrets, from.SecretKeyRef.Name, from.SecretKeyRef.Optional) {
			return &corev1.ContainerStateWaiting{
				Reason: "CreateContainerConfigError", Message: fmt.Sprintf("secret %q not found", from.SecretKeyRef.Name),
			}
		}
	}
	return nil
}

func (p *Process) setState(phase corev1.PodPhase, state corev1.ContainerState, last *corev1.ContainerStateTerminated) {
	mutate(p.World.store, pods, p.Pod, func(pod *corev1.Pod) {
		status := &pod.Status
		*status = corev1.PodStatus{Phase: phase, Conditions: scheduled(), HostIP: p.Node.Status.Addresses[0].Address, PodIP: p.IP()}
		if state.Running != nil {
			status.Conditions = append(status.Conditions, corev1.PodCondition{Type: corev1.PodReady, Status: corev1.ConditionTrue})
		}
		for _, c := range pod.Spec.InitContainers {
			done := corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{Reason: "Completed", Message: p.outputs[c.Name]}}
			// An init container's report arrives with Process.Report.
			if phase == corev1.PodPending && c.Image == pod.Spec.Containers[0].Image {
				done = state
			} else if _, reported := p.outputs[c.Name]; !reported && c.Image == pod.Spec.Containers[0].Image {
				continue
			}
			status.InitContainerStatuses = append(status.InitContainerStatuses, corev1.ContainerStatus{
				Name: c.Name, Image: c.Image, State: done,
			})
		}
		for _, c := range pod.Spec.Containers {
			status.ContainerStatuses = append(status.ContainerStatuses, corev1.ContainerStatus{
				Name: c.Name, Image: c.Image, State: state, Ready: state.Running != nil,
				LastTerminationState: corev1.ContainerState{Terminated: last},
			})
		}
	})
}
