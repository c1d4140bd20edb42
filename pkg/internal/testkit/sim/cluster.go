package sim

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// Patience is how much simulated time a wait allows.
const Patience = 20 * time.Minute

var clusters = cephv1.Resource("cephclusters")

// Cluster is a test's handle on one CephCluster, which is named after its namespace.
type Cluster struct {
	*World
	Namespace string
}

// NewSpec returns the usual spec: Ceph 20.2.4, three mons, one mgr, no storage and no node daemons.
func NewSpec(edits ...func(*cephv1.ClusterSpec)) cephv1.ClusterSpec {
	spec := cephv1.ClusterSpec{
		CephVersion: cephv1.CephVersionSpec{Image: Image("20.2.4")}, DataDirHostPath: "/var/lib/rook",
		Mon:            cephv1.MonSpec{Count: 3},
		CrashCollector: cephv1.CrashCollectorSpec{Disable: true}, Monitoring: cephv1.MonitoringSpec{MetricsDisabled: true},
	}
	for _, edit := range edits {
		edit(&spec)
	}
	return spec
}

// Create applies the usual CephCluster with these edits.
func (w *World) Create(edits ...func(*cephv1.ClusterSpec)) Cluster {
	return w.CreateIn(Namespace, edits...)
}

// CreateIn is Create in another namespace. Clusters that share nodes need a dataDirHostPath each.
func (w *World) CreateIn(namespace string, edits ...func(*cephv1.ClusterSpec)) Cluster {
	Must(w.store.create(clusters, &cephv1.CephCluster{
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: namespace}, Spec: NewSpec(edits...),
	}))
	return Cluster{w, namespace}
}

// Object returns a copy of the CephCluster, or nil if it is gone.
func (c Cluster) Object() *cephv1.CephCluster {
	obj, err := c.store.get(clusters, c.Namespace, c.Namespace)
	if err != nil {
		return nil
	}
	return copyOf(obj.(*cephv1.CephCluster))
}

// Edit changes the spec.
func (c Cluster) Edit(edit func(*cephv1.ClusterSpec)) {
	c.EditObject(func(object *cephv1.CephCluster) { edit(&object.Spec) })
}

// EditObject changes the spec or the metadata.
func (c Cluster) EditObject(edit func(*cephv1.CephCluster)) {
	mutate(c.store, clusters, c.Object(), edit)
}

// Delete deletes the CephCluster.
func (c Cluster) Delete() { c.store.remove(clusters, c.Object(), false) }

// WaitReady waits until the current generation is Ready or Connected. After a
// change that leaves the spec alone, first wait for the change to be noticed.
func (c Cluster) WaitReady() {
	c.T.Helper()
	c.Until("the cluster is ready", func() bool {
		object := c.Object()
		phase := object.Status.Phase
		return object.Status.ObservedGeneration == object.Generation && (phase == cephv1.PhaseReady || phase == cephv1.PhaseConnected)
	})
}

// WaitReason waits until a condition of the current generation, or a warning,
// has the reason. It returns the message.
func (c Cluster) WaitReason(reason pass.Reason) (message string) {
	c.T.Helper()
	c.Until("status gives the reason "+string(reason), func() (found bool) {
		message, found = c.Reason(reason)
		return found
	})
	return message
}

// Reason returns the message of the condition or warning that has the reason now.
func (c Cluster) Reason(reason pass.Reason) (string, bool) {
	object := c.Object()
	for _, condition := range object.Status.Conditions {
		if condition.Reason == string(reason) && condition.ObservedGeneration == object.Generation {
			return condition.Message, true
		}
	}
	for _, warning := range object.Status.Warnings {
		if warning.Reason == string(reason) {
			return warning.Message, true
		}
	}
	return "", false
}

// Pods returns the UID of each of the namespace's daemon pods, by its Deployment. Compare two to see what restarted.
func (c Cluster) Pods() map[string]string {
	uids := map[string]string{}
	for _, pod := range all[*corev1.Pod](c.World, pods) {
		if owner := metav1.GetControllerOf(pod); pod.Namespace == c.Namespace && owner != nil && owner.Kind == "ReplicaSet" {
			uids[owner.Name] = string(pod.UID)
		}
	}
	return uids
}

// SetSettings replaces the operator's settings.
func (w *World) SetSettings(data map[string]string) {
	settings := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: OperatorNamespace, Name: kube.SettingsName}}
	mutate(w.store, configMaps, Must(w.Kube.ConfigMaps.Ensure(w.Ctx, settings)), func(c *corev1.ConfigMap) { c.Data = data })
}

// Sleep lets simulated time pass, and returns when all is still.
func (w *World) Sleep(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

// Until lets time pass until holds does, and fails the test after Patience.
func (w *World) Until(what string, holds func() bool) {
	w.T.Helper()
	deadline := time.Now().Add(Patience)
	for synctest.Wait(); !holds(); w.Sleep(time.Second) {
		if time.Now().After(deadline) {
			w.T.Fatalf("after %s it is still not so that %s\n%s", Patience, what, w.Describe())
		}
	}
}

// Describe shows each cluster's conditions and every pod.
func (w *World) Describe() string {
	var lines []string
	for _, object := range all[*cephv1.CephCluster](w, clusters) {
		lines = append(lines,
			fmt.Sprintf("%s, generation %d: %s: %s", object.Namespace, object.Generation, object.Status.Phase, object.Status.Message))
		for _, c := range object.Status.Conditions {
			lines = append(lines, fmt.Sprintf("  %s=%s (%d) %s: %s", c.Type, c.Status, c.ObservedGeneration, c.Reason, c.Message))
		}
	}
	for _, pod := range all[*corev1.Pod](w, pods) {
		trouble, _ := kube.PodTrouble(pod)
		lines = append(lines, fmt.Sprintf("pod %s on %q: %s %s terminating=%t", pod.Name, pod.Spec.NodeName, pod.Status.Phase,
			trouble, pod.DeletionTimestamp != nil))
	}
	return strings.Join(lines, "\n")
}

// KillAfterEachWrite runs a flow again and again, killing the operator after
// its first write, then its second, and so on until it finishes unharmed. The
// flow calls arm where the writes start to count, and checks its own outcome.
func KillAfterEachWrite(t *testing.T, flow func(w *World, arm func())) {
	t.Helper()
	// The bound ends the loop when -run leaves out the subtest that would.
	const mostWrites = 1000
	for n, killed := 1, true; killed && n <= mostWrites; n++ {
		passed := t.Run(fmt.Sprintf("write %d", n), func(t *testing.T) {
			killed = false
			Run(t, func(w *World) {
				flow(w, func() { w.Operator.KillAfter(n) })
				killed = w.Operator.Kills() > 0
			})
			if n == 1 && !killed {
				t.Error("the flow made no write after it was armed")
			}
		})
		if !passed {
			return
		}
	}
}
