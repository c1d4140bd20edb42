package nodedaemon_test

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/nodedaemon"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/kube/naming"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

const collector, exporter = "rook-ceph-crashcollector", "rook-ceph-exporter"

func both(s *cephv1.ClusterSpec) {
	s.CrashCollector.Disable, s.Monitoring.MetricsDisabled = false, false
}

func on(hosts ...string) cephv1.Placement {
	return cephv1.Placement{NodeAffinity: &corev1.NodeAffinity{RequiredDuringSchedulingIgnoredDuringExecution: &corev1.NodeSelector{
		NodeSelectorTerms: []corev1.NodeSelectorTerm{{MatchExpressions: []corev1.NodeSelectorRequirement{
			{Key: corev1.LabelHostname, Operator: corev1.NodeSelectorOpIn, Values: hosts},
		}}},
	}}}
}

// placed puts one mon and one mgr on these hosts.
func placed(mon, mgr string) func(*cephv1.ClusterSpec) {
	return func(s *cephv1.ClusterSpec) {
		s.Mon.Count, s.Placement = 1, map[string]cephv1.Placement{"mon": on(mon), "mgr": on(mgr)}
	}
}

func settle(c sim.Cluster) sim.Cluster {
	c.T.Helper()
	c.WaitReady()
	c.Sleep(time.Minute)
	c.WaitReady()
	return c
}

func deployments(c sim.Cluster, app string) []*appsv1.Deployment {
	return sim.Must(c.Kube.Deployments.List(c.Ctx, c.Namespace, map[string]string{"app": app}))
}

func expectOn(c sim.Cluster, app string, want ...string) {
	c.T.Helper()
	var nodes []string
	for _, pod := range sim.Must(c.Kube.Pods.List(c.Ctx, c.Namespace, map[string]string{"app": app})) {
		nodes = append(nodes, pod.Spec.NodeName)
	}
	if slices.Sort(nodes); !slices.Equal(nodes, want) || len(deployments(c, app)) != len(want) {
		c.T.Fatalf("%s of %s runs on %v, want %v\n%s", app, c.Namespace, nodes, want, c.Describe())
	}
}

func expectQuiet(w *sim.World) {
	w.T.Helper()
	w.Operator.Writes()
	w.Sleep(10 * time.Minute)
	w.Operator.Start()
	w.Sleep(time.Minute)
	if writes := w.Operator.Writes(); len(writes) > 0 {
		w.T.Errorf("a settled cluster was written to: %v", writes)
	}
}

func TestG2TwoClustersOnOverlappingNodes(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		first := w.Create(both, placed("n1", "n2"))
		second := w.CreateIn("second", both, placed("n2", "n3"), func(s *cephv1.ClusterSpec) { s.DataDirHostPath = "/var/lib/second" })
		settle(first)
		settle(second)
		expectQuiet(w)
		for _, app := range []string{collector, exporter} {
			expectOn(first, app, "n1", "n2")
			expectOn(second, app, "n2", "n3")
		}
		second.Edit(func(s *cephv1.ClusterSpec) { s.CrashCollector.Disable = true })
		expectOn(settle(second), collector)
		for _, write := range w.Operator.Writes() {
			if write.Namespace == first.Namespace {
				w.T.Errorf("a change to one cluster wrote to the other: %v", write)
			}
		}
	})
}

func TestG3LongNodeNames(t *testing.T) {
	stem := strings.Repeat("x", 62)
	sim.Run(t, func(w *sim.World) {
		w.AddNode(stem + "1")
		// A node's own name may be longer than any label.
		w.AddNode(stem+"2.example.com", func(n *corev1.Node) { n.Labels[corev1.LabelHostname] = stem + "2" })
		w.AddNode("odd", func(n *corev1.Node) { n.Labels[corev1.LabelHostname] = "Odd_One" })
		c := settle(w.Create(both, placed(stem+"1", ""), func(s *cephv1.ClusterSpec) {
			s.Mgr.Count, s.Placement["mgr"] = 2, on(stem+"2", "Odd_One")
		}))
		expectOn(c, collector, "odd", stem+"1", stem+"2.example.com")
		expectOn(c, exporter, "odd", stem+"1", stem+"2.example.com")
		expectQuiet(w)
	})
}

func TestG3AdoptsWhatRookMade(t *testing.T) {
	long := strings.Repeat("x", 62) + "1"
	sim.Run(t, func(w *sim.World) {
		w.AddNode(long)
		c := settle(w.Create(both, placed(long, long)))
		w.Operator.Stop()
		name := collector + "-" + naming.HashText(long)
		if err := w.Kube.Deployments.DeleteNamed(w.Ctx, c.Namespace, name); err != nil {
			w.T.Fatal(err)
		}
		selector := map[string]string{"app": collector, corev1.LabelHostname: long, "node_name": long}
		labels := kube.Merged(selector, map[string]string{"rook_cluster": c.Namespace})
		sim.Must(w.Kube.Deployments.Create(w.Ctx, &appsv1.Deployment{
			ObjectMeta: metav1.ObjectMeta{Namespace: c.Namespace, Name: name, Labels: labels},
			Spec: appsv1.DeploymentSpec{Replicas: new(int32(1)), Selector: &metav1.LabelSelector{MatchLabels: selector},
				Template: corev1.PodTemplateSpec{
					ObjectMeta: metav1.ObjectMeta{Labels: labels},
					Spec: corev1.PodSpec{
						NodeSelector: map[string]string{corev1.LabelHostname: long},
						Containers:   []corev1.Container{{Name: "ceph-crash", Image: sim.Image("20.2.4")}},
					},
				}},
		}))
		w.Sleep(10 * time.Second)
		before := c.Pods()
		w.Operator.Start()
		if expectOn(settle(c), collector, long); !maps.Equal(before, c.Pods()) {
			w.T.Errorf("pods went from %v to %v", before, c.Pods())
		}
	})
}

func TestKilledWhileFollowingPods(t *testing.T) {
	sim.KillAfterEachWrite(t, func(w *sim.World, arm func()) {
		c := settle(w.Create(placed("n1", "n2")))
		arm()
		c.Edit(func(s *cephv1.ClusterSpec) { s.CrashCollector = cephv1.CrashCollectorSpec{DaysToRetain: 30} })
		expectOn(settle(c), collector, "n1", "n2")
		pruner := sim.Must(w.Kube.CronJobs.List(w.Ctx, c.Namespace, nil))[0].Spec
		args := pruner.JobTemplate.Spec.Template.Spec.Containers[0].Args
		if !strings.HasSuffix(strings.Join(args, " "), "ceph crash prune 30") {
			w.T.Errorf("the pruner runs %v", args)
		}
		c.Edit(placed("n1", "n3"))
		expectOn(settle(c), collector, "n1", "n3")
		c.Edit(func(s *cephv1.ClusterSpec) { s.CrashCollector = cephv1.CrashCollectorSpec{Disable: true} })
		if expectOn(settle(c), collector); len(sim.Must(w.Kube.CronJobs.List(w.Ctx, c.Namespace, nil))) > 0 {
			w.T.Error("the pruner is left")
		}
	})
}

func TestFollowsTolerationsAndNodes(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		w.EditNode("n2", func(n *corev1.Node) {
			n.Spec.Taints = []corev1.Taint{{Key: "storage", Effect: corev1.TaintEffectNoSchedule}}
		})
		tolerate := func(keys ...string) func(*cephv1.ClusterSpec) {
			return func(s *cephv1.ClusterSpec) {
				placement := on("n2")
				for _, key := range keys {
					placement.Tolerations = append(placement.Tolerations, corev1.Toleration{Key: key, Operator: corev1.TolerationOpExists})
				}
				s.Placement["mgr"] = placement
			}
		}
		c := settle(w.Create(both, placed("n1", "n2"), tolerate("storage")))
		expectOn(c, collector, "n1", "n2")

		before := deployments(c, collector)[1]
		c.Edit(tolerate("storage", "another"))
		after := deployments(settle(c), collector)[1]
		if tolerations := after.Spec.Template.Spec.Tolerations; after.UID != before.UID || tolerations[0].Key != "another" {
			w.T.Errorf("the Deployment was replaced, or has the tolerations %v", tolerations)
		}

		w.DeleteNode("n2")
		w.Sleep(10 * time.Second)
		expectOn(c, collector, "n1")
		expectOn(c, exporter, "n1")
	})
}

func TestFailingDaemonIsNamedAndLeavesTheClusterReady(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		w.Crash(func(p *sim.Process) error {
			if p.Pod.Labels["app"] == exporter {
				return errors.New("address in use")
			}
			return nil
		})
		c := w.Create(both, placed("n1", "n1"))
		if message := c.WaitReason(nodedaemon.ReasonNotRunning); !strings.Contains(message, "address in use") {
			w.T.Errorf("status says %q", message)
		}
		c.WaitReady()
	})
}

func TestANodeThatSucceedsAnotherOfItsHostnameKeepsItsDaemons(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := settle(w.Create(both, placed("n1", "n1")))
		sim.Must(w.Kube.Deployments.PatchAnyVersion(w.Ctx, deployments(c, collector)[0], func(d *appsv1.Deployment) {
			d.Labels[kube.LabelNode] = "predecessor"
		}))
		w.Sleep(20 * time.Second)
		expectOn(c, collector, "n1")
	})
}
