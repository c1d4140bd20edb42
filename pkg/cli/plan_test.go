package cli

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/cli/preflight"
	"github.com/corvid-operator/corvid/pkg/internal/cli/session"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/identity"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

// simulatedRig runs commands against the real operator in a simulated Kubernetes.
func simulatedRig(w *sim.World, hooks sim.Hooks) *rig {
	// The simulated operator has no pod, and commands read its settings from its Deployment.
	operator := runningOperator()
	operator.Namespace, operator.Spec.Replicas = sim.OperatorNamespace, new(int32(0))
	if _, err := w.Kube.Core.AppsV1().Deployments(operator.Namespace).Create(w.Ctx, operator, metav1.CreateOptions{}); err != nil {
		w.T.Fatal(err)
	}
	return &rig{t: w.T, Connection: &session.Connection{
		Kube: kube.NewClient(w.NewClientsets(hooks)), ContextNamespace: sim.Namespace,
		DialCeph: func(ctx context.Context) (ceph.Conn, error) {
			target, err := identity.Target(ctx, w.Kube, sim.Namespace)
			if err != nil {
				return nil, err
			}
			return w.Ceph().Dial(ctx, target)
		},
	}}
}

// planFor gives plan a List, as kubectl get prints it.
func (r *rig) planFor(cluster *cephv1.CephCluster, edit func(*cephv1.ClusterSpec), flags ...string) result {
	cluster.APIVersion, cluster.Kind = cephv1.SchemeGroupVersion.String(), "CephCluster"
	edit(&cluster.Spec)
	text, err := json.Marshal(cephv1.CephClusterList{TypeMeta: metav1.TypeMeta{Kind: "List"}, Items: []cephv1.CephCluster{*cluster}})
	if err != nil {
		r.t.Fatal(err)
	}
	r.stdin = string(text)
	return r.run(append([]string{"plan", "-f", "-"}, flags...)...)
}

func failOnWrite(t *testing.T) sim.Hooks {
	return sim.Hooks{Before: func(call sim.Call) error {
		if call.Write {
			t.Errorf("plan wrote: %+v", call)
		}
		return nil
	}}
}

func TestPlanListsTheRestartsThatThenHappen(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := w.Create(func(s *cephv1.ClusterSpec) { s.Mgr.Count, s.CrashCollector.Disable = 2, false })
		c.WaitReady()
		w.Sleep(time.Minute)
		r := simulatedRig(w, failOnWrite(w.T))
		for _, step := range []struct {
			name string
			none bool
			edit func(*cephv1.ClusterSpec)
		}{
			{"nothing", true, func(*cephv1.ClusterSpec) {}},
			{"an option", true, func(s *cephv1.ClusterSpec) {
				s.CephConfig = map[string]map[string]string{"osd": {"osd_max_scrubs": "2"}}
			}},
			{"the mgrs' labels", false, func(s *cephv1.ClusterSpec) { s.Labels = map[string]map[string]string{"mgr": {"a": "b"}} }},
			{"the mons' priority", false, func(s *cephv1.ClusterSpec) { s.PriorityClassNames = map[string]string{"mon": "high"} }},
			{"all annotations", false, func(s *cephv1.ClusterSpec) { s.Annotations = map[string]map[string]string{"all": {"a": "b"}} }},
			{"log files", false, func(s *cephv1.ClusterSpec) { s.LogCollector.Enabled = true }},
			{"the dashboard", false, func(s *cephv1.ClusterSpec) { s.Dashboard.Enabled, s.Mgr.AllowMultiplePerNode = true, true }},
			{"more mons", true, func(s *cephv1.ClusterSpec) { s.Mon.Count = 4 }},
		} {
			var p preflight.Plan
			res := r.planFor(c.Object(), step.edit, "-o", "json")
			if err := json.Unmarshal([]byte(res.out), &p); err != nil || len(p.Notes) > 0 || (len(p.Restarts) == 0) != step.none {
				w.T.Fatalf("%s: %+v", step.name, res)
			}
			before := c.Pods()
			c.Edit(step.edit)
			c.WaitReady()
			w.Sleep(time.Minute)
			after := c.Pods()
			maps.DeleteFunc(before, func(name, uid string) bool { return after[name] == uid || after[name] == "" })
			planned := sliceutil.Map(p.Restarts, func(r preflight.PlannedRestart) string { return r.Deployment })
			slices.Sort(planned)
			if happened := slices.Sorted(maps.Keys(before)); !slices.Equal(planned, happened) {
				w.T.Errorf("%s: %s", step.name, cmp.Diff(planned, happened))
			}
		}
	})
}

func TestPlanExplainsChangesAndRefusals(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := simulatedRig(w, failOnWrite(w.T))
		draft := &cephv1.CephCluster{ObjectMeta: metav1.ObjectMeta{Name: "draft"}, Spec: sim.NewSpec()}
		r.planFor(draft, func(*cephv1.ClusterSpec) {}).want(w.T, 0, "mon c", "no CephCluster yet")

		c := w.Create()
		c.WaitReady()
		r.planFor(c.Object(), func(*cephv1.ClusterSpec) {}).want(w.T, 0, "no daemon would restart")
		r.planFor(c.Object(), func(s *cephv1.ClusterSpec) {
			s.Mon.Count, s.CephVersion.Image = 1, "example.test/ceph:next"
			s.CephConfig = map[string]map[string]string{"osd": {"osd_max_scrubs": "2"}}
		}).want(w.T, 0, "remove", "osd/osd_max_scrubs", "1. mon.", "2. mgr.a", "first runs example.test/ceph:next")
		r.planFor(c.Object(), func(s *cephv1.ClusterSpec) { s.Mon.Count = 11 }).want(w.T, 1, "spec.mon.count", "refused")
		r.planFor(c.Object(), func(s *cephv1.ClusterSpec) { s.DataDirHostPath = "/srv/other" }).want(w.T, 1, "cannot change", "refused")
		r.planFor(draft, func(*cephv1.ClusterSpec) {}).want(w.T, 1, "already holds CephCluster")
		r.planFor(c.Object(), func(*cephv1.ClusterSpec) {}, "-n", "other").wantOneLineError(w.T, "leave -n out")

		r.DialCeph = func(context.Context) (ceph.Conn, error) { return nil, context.DeadlineExceeded }
		r.planFor(c.Object(), func(s *cephv1.ClusterSpec) { s.LogCollector.Enabled = true }).
			want(w.T, 0, "mon.a", "Ceph could not be asked")
	})
}
