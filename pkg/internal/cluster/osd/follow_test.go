package osd

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/rollout"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdpod"
)

// findings is all that an Orchestrator says of a cluster.
type findings struct {
	Report   pass.Report
	Storage  cephv1.StorageStatus
	Restless int
}

func (s settled) findingsOf(o *Orchestrator) (f findings) {
	standing, err := o.Standing(s.tb.Context(), s.Cluster)
	s.must(err)
	f.Report, err = o.Sync(s.tb.Context(), s.Cluster)
	s.must(err)
	var status cephv1.ClusterStatus
	f.Report.Status(&status)
	f.Report.Status, f.Storage, f.Restless = nil, status.Storage, standing.Restless
	return f
}

func edit[T kube.Object](s settled, resource *kube.Resource[T], namespace, name string, change func(T)) {
	object, _, err := resource.Live(s.tb.Context(), namespace, name)
	s.must(err)
	change(object)
	object.SetResourceVersion("2")
	_, err = resource.Update(s.tb.Context(), object)
	s.must(err)
}

func TestAPassVisitsOnlyWhatHasChangedAndFindsWhatANewProcessWould(t *testing.T) {
	const nodes, all = 14, 14 * 5
	for name, tc := range map[string]struct {
		change func(settled)
		visits int
	}{
		"a pod has gone": {func(s settled) {
			s.must(s.api.CoreV1().Pods("ns").Delete(s.tb.Context(), "rook-ceph-osd-7", metav1.DeleteOptions{}))
		}, 5},
		"a node is tainted": {func(s settled) {
			edit(s, s.Kube.Nodes, "", "n3", func(n *corev1.Node) { n.Spec.Taints = []corev1.Taint{{Key: "away"}} })
		}, 5},
		"a node has gone": {func(s settled) { s.must(s.api.CoreV1().Nodes().Delete(s.tb.Context(), "n3", metav1.DeleteOptions{})) }, 5},
		"a restart is asked for": {func(s settled) {
			edit(s, s.Kube.Deployments, "ns", "rook-ceph-osd-7", func(d *appsv1.Deployment) {
				d.Labels[kube.LabelPaused], d.Annotations[rollout.AnnotationRestart] = "true", "now"
			})
		}, 5},
		"Ceph has lost an OSD": {func(s settled) {
			s.View = &ceph.View{FSID: "ours", OSDs: ceph.OSDMap{OSDs: s.View.OSDs.OSDs[1:]}}
		}, 5},
		"an OSD is held": {func(s settled) {
			s.add("ConfigMap", &corev1.ConfigMap{
				ObjectMeta: metav1.ObjectMeta{Namespace: "ns", Name: osdpod.HoldsName},
				Data:       map[string]string{"uuid-7": "it is being removed"},
			})
		}, all},
		"the spec is another": {func(s settled) {
			s.Spec = s.Spec.DeepCopy()
			s.Spec.Storage.UseAllNodes = false
		}, all},
		"Ceph is silent": {func(s settled) { s.View = nil }, all},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				s := newSettled(t, nodes)
				before := s.findingsOf(s.Orchestrator)
				if s.Visited() != 0 {
					t.Fatalf("a pass at rest visited %d OSDs", s.Visited())
				}
				synctest.Wait() // for the watches, which would miss a deletion
				tc.change(s)
				synctest.Wait()
				got := s.findingsOf(s.Orchestrator)
				if diff := cmp.Diff(s.findingsOf(&Orchestrator{}), got); diff != "" || cmp.Equal(before, got) || s.Visited() != tc.visits {
					t.Errorf("it visited %d OSDs, and found %+v\n%s", s.Visited(), got, diff)
				}
			})
		})
	}
}

func TestAResyncVisitsEveryOSD(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSettled(t, 3)
		for _, step := range []struct {
			after  time.Duration
			visits int
		}{{time.Minute, 0}, {5 * time.Minute, 15}, {time.Minute, 0}} {
			time.Sleep(step.after)
			if s.findingsOf(s.Orchestrator); s.Visited() != step.visits {
				t.Errorf("after %s it visited %d OSDs, not %d", step.after, s.Visited(), step.visits)
			}
		}
	})
}
