package scale

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

const (
	churnRounds, passesPerRound = 4, 25
	// Were the unrelated objects cached, each namespace would add 48 KiB.
	payloadKiB     = 16
	heapSlackMiB   = 2
	goroutineSlack = 5
	// The operator's own timer starts a pass this often.
	resyncPeriod = 5 * time.Minute
)

// BenchmarkS3 puts a settled cluster among unrelated namespaces, and has some come and go.
func BenchmarkS3(b *testing.B) {
	crowd := scaled(b, 3000, 100)
	r := newRig(b, 3)
	r.addCluster(sim.Namespace, 1, r.nodes)
	r.awaitReady(3)
	r.forcePasses("warm-up")
	alone := r.usage(true)

	passes := r.withoutPasses(func() { r.inParallel(crowd, func(i int) error { return r.addUnrelated(fmt.Sprint("crowd-", i)) }) })
	crowded, last := r.usage(true), alone
	for round := range churnRounds {
		passes += r.withoutPasses(func() { r.churn(fmt.Sprint("round-", round, "-"), crowd/10) })
		r.forcePasses(fmt.Sprint(round))
		last = r.usage(true)
		if last.LiveHeapMiB > alone.LiveHeapMiB+heapSlackMiB || last.Goroutines > alone.Goroutines+goroutineSlack {
			b.Errorf("after round %d the operator has %.1f MiB and %d goroutines, against %.1f and %d before",
				round+1, last.LiveHeapMiB, last.Goroutines, alone.LiveHeapMiB, alone.Goroutines)
		}
	}
	for unit, value := range map[string]float64{
		"ns/op": 0, "namespaces": float64(crowd), "timer-passes": float64(passes), "peak-MiB": last.PeakMiB,
		"heap-alone-MiB": alone.LiveHeapMiB, "heap-crowded-MiB": crowded.LiveHeapMiB, "heap-last-MiB": last.LiveHeapMiB,
		"goroutines-alone": float64(alone.Goroutines), "goroutines-last": float64(last.Goroutines),
	} {
		b.ReportMetric(value, unit)
	}
}

// withoutPasses fails if work starts more passes than the operator's timers explain: the resync, and one look for Rook after a busy spell.
func (r *rig) withoutPasses(work func()) (passes int64) {
	before, began := r.usage(false), time.Now()
	work()
	passes = r.usage(false).since(before).Passes
	if passes > 1+int64(time.Since(began)/resyncPeriod) {
		r.b.Errorf("unrelated objects started %d passes", passes)
	}
	return passes
}

func (r *rig) addUnrelated(namespace string) error {
	if err := r.addNamespace(namespace); err != nil {
		return err
	}
	payload, api := strings.Repeat("x", payloadKiB<<10), r.Kube.Core.CoreV1()
	// In the metadata, so that a cache of metadata alone would show too.
	meta := metav1.ObjectMeta{
		Name: "unrelated", Labels: map[string]string{"app": "shop"}, Annotations: map[string]string{"payload": payload},
	}
	_, secretErr := api.Secrets(namespace).Create(r.Ctx, &corev1.Secret{ObjectMeta: meta}, metav1.CreateOptions{})
	_, configErr := api.ConfigMaps(namespace).Create(r.Ctx, &corev1.ConfigMap{ObjectMeta: meta}, metav1.CreateOptions{})
	pod := &corev1.Pod{
		ObjectMeta: meta,
		Spec:       corev1.PodSpec{SchedulerName: "none", Containers: []corev1.Container{{Name: "shop", Image: sim.ImageWithoutCeph}}},
	}
	_, podErr := api.Pods(namespace).Create(r.Ctx, pod, metav1.CreateOptions{})
	return errors.Join(secretErr, configErr, podErr)
}

func (r *rig) churn(prefix string, count int) {
	namespaces := r.Kube.Core.CoreV1().Namespaces()
	r.inParallel(count, func(i int) error {
		name := fmt.Sprint(prefix, i)
		return errors.Join(r.addUnrelated(name), namespaces.Delete(r.Ctx, name, metav1.DeleteOptions{}))
	})
	r.until("the namespaces have gone", func() (bool, string) {
		left, err := namespaces.List(r.Ctx, metav1.ListOptions{FieldSelector: "status.phase=Terminating"})
		must(r.b, err)
		return len(left.Items) == 0, fmt.Sprint(len(left.Items), " are left")
	})
}

func (r *rig) forcePasses(token string) {
	cluster, _, err := r.Kube.Clusters.Live(r.Ctx, sim.Namespace, sim.Namespace)
	must(r.b, err)
	for i := range passesPerRound {
		before := r.usage(false)
		cluster, err = r.Kube.Clusters.PatchAnyVersion(r.Ctx, cluster, func(c *cephv1.CephCluster) {
			metav1.SetMetaDataAnnotation(&c.ObjectMeta, "example.com/touched", fmt.Sprint(token, "-", i))
		})
		must(r.b, err)
		r.until("a pass has run", func() (bool, string) { return r.usage(false).Passes > before.Passes, "none yet" })
	}
	r.settled()
}
