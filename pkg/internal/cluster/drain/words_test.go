package drain_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/drain"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

func TestT10MaintenanceIsCalledMaintenance(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := start(w)
		c.EditObject(func(o *cephv1.CephCluster) {
			metav1.SetMetaDataAnnotation(&o.ObjectMeta, drain.MaintenanceAnnotation, "n2")
		})
		c.WaitReason(drain.ReasonDraining)
		began := metav1.Now()
		w.EditNode("n2", func(node *corev1.Node) {
			node.Spec.Unschedulable = true
			node.Spec.Taints = []corev1.Taint{{Key: corev1.TaintNodeUnschedulable, Effect: corev1.TaintEffectNoSchedule, TimeAdded: &began}}
		})
		for _, pod := range c.osdsOn("n2") {
			w.Until("an OSD is evicted", func() bool { return w.Evict(pod) })
		}
		w.Sleep(time.Minute)
		status := c.Object().Status
		want := "node n2 is in maintenance since " + began.UTC().Format(time.RFC3339) + "; to end that, run corvid maintenance leave n2"
		if all := fmt.Sprint(status); !strings.Contains(status.Message, want) || status.State == cephv1.StateError ||
			strings.Contains(all, "osd remove") || !strings.Contains(c.WaitReason(drain.ReasonInMaintenance), want) {
			w.T.Error(w.Describe())
		}
	})
}
