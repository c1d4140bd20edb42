package rollout_test

import (
	"slices"
	"strings"
	"sync"
	"time"

	appsv1 "k8s.io/api/apps/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

const (
	reef     = "18.2.7"
	tentacle = "20.2.4"
)

var threeHosts = []string{"n1", "n2", "n3"}

// rig is a settled cluster with a pool, and a list of the restarts since.
type rig struct {
	sim.Cluster
	losses, outages int

	mu        sync.Mutex
	restarted []string
}

func settled(w *sim.World, version string, edits ...func(*cephv1.ClusterSpec)) *rig {
	w.T.Helper()
	r := &rig{Cluster: w.Create(append(edits, useVersion(version))...)}
	r.WaitReady()
	w.Ceph().With(func(s *cephtest.State) { s.AddPool("data", 3) })
	w.Sleep(20 * time.Second)
	w.Ceph().With(func(s *cephtest.State) { r.losses, r.outages = s.QuorumLosses, s.Outages })
	w.Operator.AfterEachWrite(func(call sim.Call) {
		if call.Verb == "update" && call.Resource == "deployments" {
			r.mu.Lock()
			defer r.mu.Unlock()
			r.restarted = append(r.restarted, strings.TrimPrefix(call.Name, "rook-ceph-"))
		}
	})
	return r
}

func useVersion(version string) func(*cephv1.ClusterSpec) {
	return func(s *cephv1.ClusterSpec) { s.CephVersion.Image = sim.Image(version) }
}

func annotate(role, value string) func(*cephv1.ClusterSpec) {
	return func(s *cephv1.ClusterSpec) { s.Annotations = map[string]map[string]string{role: {"note": value}} }
}

// restarts lists those whose name has the prefix, such as "osd", in order.
func (r *rig) restarts(prefix string) []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(r.restarted), func(name string) bool { return !strings.HasPrefix(name, prefix) })
}

func (r *rig) expectRestarts(prefix string, count int) {
	r.T.Helper()
	if got := r.restarts(prefix); len(got) != count {
		r.T.Fatalf("restarted %v, want %d\n%s", got, count, r.Describe())
	}
}

func (r *rig) expectNoOutage() {
	r.T.Helper()
	r.Ceph().With(func(s *cephtest.State) {
		if s.QuorumLosses != r.losses || s.Outages != r.outages {
			r.T.Errorf("quorum was lost %d times and data was out of reach %d times", s.QuorumLosses-r.losses, s.Outages-r.outages)
		}
	})
}

func (r *rig) expectVersion(version, release string) {
	r.T.Helper()
	r.Ceph().With(func(s *cephtest.State) {
		for name, d := range s.Daemons {
			if d.Version.String() != version+"-0" {
				r.T.Errorf("%s runs %s", name, d.Version)
			}
		}
	})
	if got := r.release(); got != release {
		r.T.Errorf("require-osd-release is %s, want %s", got, release)
	}
}

func (r *rig) release() (release string) {
	r.Ceph().With(func(s *cephtest.State) { release = s.OSDMap.RequireOSDRelease })
	return release
}

func (r *rig) waitFor(reason pass.Reason, parts ...string) {
	r.T.Helper()
	r.Until("status gives "+string(reason)+" with "+strings.Join(parts, ", "), func() bool {
		message, found := r.Reason(reason)
		return found && !slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(message, part) })
	})
}

// linger lets a long time pass, with a new operator half way.
func (r *rig) linger() {
	r.Sleep(11 * time.Minute)
	r.Operator.Start()
	r.Sleep(time.Minute)
}

func (r *rig) editDeployment(name string, edit func(*appsv1.Deployment)) {
	r.T.Helper()
	deployment, found, err := r.Kube.Deployments.Live(r.Ctx, r.Namespace, "rook-ceph-"+name)
	if !found {
		r.T.Fatalf("no Deployment for %s: %v", name, err)
	}
	sim.Must(r.Kube.Deployments.PatchAnyVersion(r.Ctx, deployment, edit))
}
