package cluster_test

import (
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/cluster"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/image"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

func mentions(t *testing.T, message string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(message, part) {
			t.Errorf("%q does not mention %q", message, part)
		}
	}
}

func useImage(name string) func(*cephv1.ClusterSpec) {
	return func(s *cephv1.ClusterSpec) { s.CephVersion.Image = name }
}

func TestC4ABlockerIsNamedUntilItIsCorrected(t *testing.T) {
	nowhere := func(s *cephv1.ClusterSpec) {
		s.Placement = map[string]cephv1.Placement{"mon": {NodeAffinity: &corev1.NodeAffinity{
			RequiredDuringSchedulingIgnoredDuringExecution: &corev1.NodeSelector{NodeSelectorTerms: []corev1.NodeSelectorTerm{{
				MatchExpressions: []corev1.NodeSelectorRequirement{{Key: "role", Operator: corev1.NodeSelectorOpExists}},
			}}},
		}}}
	}
	for name, tc := range map[string]struct {
		fault  func(*cephv1.ClusterSpec)
		reason pass.Reason
		says   []string
	}{
		"image cannot be pulled": {
			useImage("ceph.invalid/cpeh:v20"), image.ReasonImagePullFailed, []string{"cpeh:v20", "not found", "spec.cephVersion.image"},
		},
		"image holds no Ceph": {
			useImage(sim.ImageWithoutCeph), image.ReasonImageNotRun, []string{"holds no Ceph", "spec.cephVersion.image"},
		},
		"unsupported release":   {useImage(sim.Image("17.2.8")), image.ReasonImageRefused, []string{"17.2.8", "allowUnsupported"}},
		"no node fits the mons": {nowhere, image.ReasonImageNotRun, []string{"0/4 nodes are available", "spec.placement"}},
		"invalid spec": {
			func(s *cephv1.ClusterSpec) { s.DataDirHostPath = "var/lib" }, cluster.ReasonInvalidSpec, []string{"spec.dataDirHostPath"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			sim.Run(t, func(w *sim.World) {
				c := w.Create(tc.fault)
				message := c.WaitReason(tc.reason)
				mentions(w.T, message, tc.says...)
				w.Sleep(time.Minute)

				w.Operator.Start()
				for range 30 {
					w.Sleep(time.Second)
					if status := c.Object().Status; status.Message != message || status.State != cephv1.StateError {
						w.T.Fatalf("after a restart status is %s: %q", status.State, status.Message)
					}
				}
				events := sim.Must(w.Kube.Core.CoreV1().Events(c.Namespace).List(w.Ctx, metav1.ListOptions{}))
				mentions(w.T, events.String(), string(tc.reason))

				c.Edit(func(s *cephv1.ClusterSpec) { *s = sim.NewSpec() })
				c.WaitReady()
				if left, found := c.Reason(tc.reason); found {
					w.T.Errorf("status still says %q", left)
				}
			})
		})
	}
}

func TestAnInvalidEditChangesNothing(t *testing.T) {
	for path, edit := range map[string]func(*cephv1.ClusterSpec){
		"spec.storage.deviceFilter": func(s *cephv1.ClusterSpec) { s.Storage.DeviceFilter = "sd[" },
		"spec.dataDirHostPath":      func(s *cephv1.ClusterSpec) { s.DataDirHostPath = "/srv/ceph" },
	} {
		t.Run(path, func(t *testing.T) {
			sim.Run(t, func(w *sim.World) {
				c := w.Create()
				c.WaitReady()
				w.Sleep(time.Minute)
				w.Operator.Writes()
				c.Edit(func(s *cephv1.ClusterSpec) {
					edit(s)
					s.Mon.Count, s.Annotations = 1, map[string]map[string]string{"all": {"team": "storage"}}
				})
				mentions(w.T, c.WaitReason(cluster.ReasonInvalidSpec), path, "last valid spec")
				w.Operator.Start()
				w.Sleep(10 * time.Minute)
				if writes := w.Operator.Writes(); len(writes) > 0 {
					w.T.Errorf("an invalid spec caused %v", writes)
				}
			})
		})
	}
}

func TestASecondClusterIsRefusedWhileTheFirstCarriesOn(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := w.Create()
		c.WaitReady()
		pods := c.Pods()
		sim.Must(w.Kube.Clusters.Create(w.Ctx, &cephv1.CephCluster{
			ObjectMeta: metav1.ObjectMeta{Namespace: c.Namespace, Name: "another"},
			Spec:       sim.NewSpec(useImage(sim.Image("19.2.6"))),
		}))
		w.Sleep(time.Minute)
		second, _, err := w.Kube.Clusters.Live(w.Ctx, c.Namespace, "another")
		if err != nil || len(second.Finalizers) > 0 {
			w.T.Fatalf("second cluster: finalizers %v, error %v", second.Finalizers, err)
		}
		mentions(w.T, second.Status.Message, "already has CephCluster rook-ceph")
		c.WaitReady()
		if diff := cmp.Diff(pods, c.Pods()); diff != "" {
			w.T.Errorf("the first cluster's pods changed:\n%s", diff)
		}
	})
}

func TestAPausedClusterIsLeftAlone(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := w.Create()
		c.WaitReady()
		c.EditObject(func(o *cephv1.CephCluster) { o.Labels = map[string]string{kube.LabelPaused: ""} })
		c.WaitReason(cluster.ReasonPaused)
		w.Operator.Writes()
		c.Edit(func(s *cephv1.ClusterSpec) { s.Mgr.Count = 2 })
		w.Sleep(10 * time.Minute)
		if writes := w.Operator.Writes(); len(writes) > 0 {
			w.T.Errorf("a paused cluster got %v", writes)
		}
		c.EditObject(func(o *cephv1.CephCluster) { o.Labels = nil })
		c.WaitReady()
		w.Until("the second mgr runs", func() bool { return c.Pods()["rook-ceph-mgr-b"] != "" })
	})
}

func TestAnImageIsInspectedAgainIfItsNodeDies(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := w.Create(func(s *cephv1.ClusterSpec) { s.Mon.Count = 1 })
		c.WaitReady()
		w.EditNode("n1", func(n *corev1.Node) { n.Spec.Unschedulable = true })
		w.Cut("n2")
		c.Edit(useImage(sim.Image("20.2.5")))
		w.Sleep(time.Minute)
		c.WaitReason(image.ReasonInspectingImage)
		w.Until("the image is accepted", func() bool { return c.Object().Status.Version.Version == "20.2.5-0" })
	})
}
