package bench

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/e2e/harness"
)

const (
	crowdNodes, crowdObjects = 1000, 5000
	// memoryReturn is how long after its last work an operator is at rest.
	memoryReturn = 25 * time.Second
)

// crowd records the larger of two readings, less the one before it: the operator that saw the crowd arrive, and one started beside it.
func (r run) crowd() {
	r.settle()
	time.Sleep(memoryReturn)
	alone := r.lab.OperatorUsage().Private
	namespace, core := r.lab.Namespace+"-crowd", r.lab.Kube.CoreV1()
	r.lab.CreateNamespace(namespace)
	r.lab.Eventually("pods can be made", time.Minute, func() error {
		_, err := core.ServiceAccounts(namespace).Get(r.lab.Ctx, "default", metav1.GetOptions{})
		return err
	})
	defer r.disperse(namespace)

	filler, create := strings.Repeat("x", 2048), metav1.CreateOptions{}
	r.inParallel(crowdObjects, func(meta metav1.ObjectMeta) error {
		_, err := core.Secrets(namespace).Create(r.lab.Ctx, &corev1.Secret{
			ObjectMeta: meta, StringData: map[string]string{"data": filler},
		}, create)
		if err == nil {
			_, err = core.ConfigMaps(namespace).Create(r.lab.Ctx, &corev1.ConfigMap{
				ObjectMeta: meta, Data: map[string]string{"data": filler},
			}, create)
		}
		if err == nil {
			spec := corev1.PodSpec{SchedulerName: "nobody", Containers: []corev1.Container{{Name: "main", Image: "lab.invalid/pause:1"}}}
			_, err = core.Pods(namespace).Create(r.lab.Ctx, &corev1.Pod{ObjectMeta: meta, Spec: spec}, create)
		}
		return err
	})
	r.inParallel(crowdNodes, func(meta metav1.ObjectMeta) error {
		meta.Labels = map[string]string{harness.OwnerLabel: r.lab.Namespace, corev1.LabelHostname: meta.Name}
		_, err := core.Nodes().Create(r.lab.Ctx, crowdNode(meta), create)
		return err
	})
	r.lab.Logf("the crowd is there")

	time.Sleep(memoryReturn)
	saw := r.lab.OperatorUsage().Private
	r.lab.StopOperator()
	r.lab.StartOperator()
	r.lab.WaitForPass()
	time.Sleep(memoryReturn)
	r.record(crowdMemory, float64(max(saw, r.lab.OperatorUsage().Private)-alone)/mebibyte)
}

// crowdNode lists as many images as a kubelet would, which is most of a real Node's size.
func crowdNode(meta metav1.ObjectMeta) *corev1.Node {
	node := &corev1.Node{ObjectMeta: meta}
	node.Spec.Taints = []corev1.Taint{{Key: "example.com/crowd", Effect: corev1.TaintEffectNoSchedule}}
	for i := range 50 {
		name := fmt.Sprint("registry.example.com/team/application-", i)
		node.Status.Images = append(node.Status.Images, corev1.ContainerImage{
			Names: []string{fmt.Sprintf("%s@sha256:%064d", name, i), name + ":v1"},
		})
	}
	return node
}

// disperse is quicker than the harness's own cleaning, which takes objects one at a time.
func (r run) disperse(namespace string) {
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Minute)
	defer cancel()
	core, now := r.lab.Kube.CoreV1(), metav1.DeleteOptions{}
	r.inParallel(crowdNodes, func(meta metav1.ObjectMeta) error {
		return harness.IgnoreMissing(core.Nodes().Delete(ctx, meta.Name, now))
	})
	r.inParallel(crowdObjects, func(meta metav1.ObjectMeta) error {
		return errors.Join(
			harness.IgnoreMissing(core.Pods(namespace).Delete(ctx, meta.Name, now)),
			harness.IgnoreMissing(core.Secrets(namespace).Delete(ctx, meta.Name, now)),
			harness.IgnoreMissing(core.ConfigMaps(namespace).Delete(ctx, meta.Name, now)))
	})
}

func (r run) inParallel(count int, do func(metav1.ObjectMeta) error) {
	var group errgroup.Group
	group.SetLimit(16)
	for i := range count {
		group.Go(func() error { return do(metav1.ObjectMeta{Name: fmt.Sprint("crowd-", i)}) })
	}
	r.lab.Must(group.Wait())
}
