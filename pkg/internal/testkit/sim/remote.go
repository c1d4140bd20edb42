package sim

import (
	"context"
	"encoding/json"
	"testing"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

const statusWriters = 8

// Kubelets plays every kubelet of a real API server, in real time, until the test ends. Of the
// World that it returns, only the disks, the Ceph clusters and Kube are of use.
//
// Pods read their volumes from the World's store and write their state there, as in a simulation.
// So what they read is copied in from the server, and their state is copied out.
func Kubelets(t testing.TB, sets kube.Clientsets) *World {
	quiet()
	ctx, cancel := context.WithCancel(context.Background())
	w := &World{
		tb: t, Ctx: ctx, ctx: ctx, Kube: kube.NewClient(sets), remote: &sets,
		store: newStore(), workers: map[types.UID]*worker{}, cephs: map[string]*cephtest.Cluster{},
	}
	factory := informers.NewSharedInformerFactory(sets.Core, 0)
	core := factory.Core().V1()
	for resource, informer := range map[resourceID]cache.SharedIndexInformer{
		secrets: core.Secrets().Informer(), configMaps: core.ConfigMaps().Informer(), services: core.Services().Informer(),
	} {
		follow(informer, func(obj object, gone bool) { w.store.mirror(resource, obj, gone) })
	}
	follow(core.Pods().Informer(), func(obj object, gone bool) { w.syncRemotePod(obj.(*corev1.Pod), gone) })
	factory.Start(ctx.Done())
	w.running.Go(w.publishPodStates)
	t.TempDir() // registers its removal first, so that the pods have stopped before their disks go
	t.Cleanup(func() {
		cancel()
		factory.Shutdown()
		w.running.Wait()
	})
	return w
}

// Dialer reaches the world's Ceph clusters with no faults.
func (w *World) Dialer() ceph.Dialer {
	pass := func(Call) error { return nil }
	return w.dialer(Hooks{Before: pass, After: pass})
}

func follow(informer cache.SharedIndexInformer, handle func(obj object, gone bool)) {
	Must(informer.AddEventHandler(cache.ResourceEventHandlerFuncs{
		AddFunc:    func(obj any) { handle(obj.(object), false) },
		UpdateFunc: func(_, obj any) { handle(obj.(object), false) },
		DeleteFunc: func(obj any) {
			if missed, ok := obj.(cache.DeletedFinalStateUnknown); ok {
				obj = missed.Obj
			}
			handle(obj.(object), true)
		},
	}))
}

func (s *store) mirror(resource resourceID, obj object, gone bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if gone {
		s.commit(resource, obj, nil)
	} else {
		s.commit(resource, nil, copyOf(obj))
	}
}

func (w *World) syncRemotePod(pod *corev1.Pod, gone bool) {
	running := w.workers[pod.UID]
	switch {
	case pod.Spec.NodeName == "":
	case gone || pod.DeletionTimestamp != nil:
		if running != nil {
			running.stop()
			<-running.done
			delete(w.workers, pod.UID)
			w.store.mirror(pods, pod, true)
		}
		if !gone {
			w.running.Go(func() { w.checkRemote(w.Kube.Pods.ForceDelete(w.ctx, pod)) })
		}
	case running == nil:
		ctx, stop := context.WithCancel(w.ctx)
		started := &worker{stop: stop, done: make(chan struct{})}
		w.workers[pod.UID] = started
		w.store.mirror(pods, pod, false)
		node := &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: pod.Spec.NodeName}}
		node.Status.Addresses = []corev1.NodeAddress{{Type: corev1.NodeInternalIP, Address: "192.0.2.100"}}
		w.running.Go(func() {
			defer close(started.done)
			w.runPod(ctx, pod, node)
		})
	}
}

func (w *World) publishPodStates() {
	queue := workqueue.NewTyped[cache.ObjectName]()
	defer queue.ShutDown()
	for range statusWriters {
		w.running.Go(func() {
			for name, over := queue.Get(); !over; name, over = queue.Get() {
				w.publishPodState(name)
				queue.Done(name)
			}
		})
	}
	for revision := 0; w.ctx.Err() == nil; {
		changes, more := w.store.since(revision)
		for _, c := range changes {
			if revision = c.revision; c.resource == pods && c.before != nil && c.after != nil {
				queue.Add(cache.MetaObjectToName(c.after))
			}
		}
		select {
		case <-more:
		case <-w.ctx.Done():
		}
	}
}

func (w *World) publishPodState(name cache.ObjectName) {
	stored, err := w.store.get(pods, name.Namespace, name.Name)
	if err != nil {
		return // it has been deleted since
	}
	patch := Must(json.Marshal(struct {
		Metadata metav1.ObjectMeta `json:"metadata"`
		Status   corev1.PodStatus  `json:"status"`
	}{metav1.ObjectMeta{UID: stored.GetUID()}, stored.(*corev1.Pod).Status}))
	_, err = w.Kube.Core.CoreV1().Pods(name.Namespace).Patch(w.ctx, name.Name, types.MergePatchType, patch, metav1.PatchOptions{}, "status")
	w.checkRemote(err)
}

func (w *World) checkRemote(err error) {
	if err != nil && w.ctx.Err() == nil && !apierrors.IsNotFound(err) && !apierrors.IsConflict(err) {
		w.tb.Errorf("a simulated kubelet failed: %v", err)
	}
}
