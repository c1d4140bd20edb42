package mon_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/identity"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/mon"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/monpod"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

type edit = func(*cephv1.ClusterSpec)

// rig is a simulated cluster, with the questions that these tests ask of it.
type rig struct{ sim.Cluster }

func create(w *sim.World, edits ...edit) rig {
	return rig{w.Create(append([]edit{timeout("30s")}, edits...)...)}
}

func settled(w *sim.World, edits ...edit) rig {
	r := create(w, edits...)
	r.WaitReady()
	r.Sleep(5 * time.Second)
	return r
}

func timeout(d cephv1.Duration) edit {
	return func(s *cephv1.ClusterSpec) { s.HealthCheck.DaemonHealth.Mon.Timeout = d }
}

func count(n int) edit { return func(s *cephv1.ClusterSpec) { s.Mon.Count = n } }

func hostNetwork(s *cephv1.ClusterSpec) { s.Network.Provider = cephv1.NetworkProviderHost }

func onClaims(s *cephv1.ClusterSpec) {
	s.Mon.VolumeClaimTemplate = &cephv1.VolumeClaimTemplate{Spec: corev1.PersistentVolumeClaimSpec{StorageClassName: new(sim.LocalClass)}}
}

func (r rig) monmap() (names []string) {
	r.Ceph().With(func(s *cephtest.State) {
		for _, m := range s.MonMap.Members {
			names = append(names, m.Name)
		}
	})
	slices.Sort(names)
	return names
}

func (r rig) quorum() (names []string) {
	r.Ceph().With(func(s *cephtest.State) { names = slices.Sorted(slices.Values(s.Quorum)) })
	return names
}

func (r rig) quorumLosses() (n int) {
	r.Ceph().With(func(s *cephtest.State) { n = s.QuorumLosses })
	return n
}

func (r rig) endpoints() identity.Endpoints {
	return sim.Must(identity.LoadEndpoints(r.Ctx, r.Kube, r.Namespace))
}

func (r rig) credentials() identity.Credentials {
	return sim.Must(identity.LoadCredentials(r.Ctx, r.Kube, r.Namespace))
}

func get[T kube.Object](r rig, resource *kube.Resource[T], name string) T {
	r.T.Helper()
	obj, found, err := resource.Live(r.Ctx, r.Namespace, name)
	if !found {
		r.T.Fatalf("%s does not exist: %v", name, err)
	}
	return obj
}

func has[T kube.Object](r rig, resource *kube.Resource[T], name string) bool {
	_, found, _ := resource.Live(r.Ctx, r.Namespace, name)
	return found
}

// destroy deletes an object in spite of its finalizers, and returns it ready to be created again.
func destroy[T kube.Object](r rig, resource *kube.Resource[T], name string) T {
	obj := sim.Must(resource.Patch(r.Ctx, get(r, resource, name), func(o T) { o.SetFinalizers(nil) }))
	r.must(resource.Delete(r.Ctx, obj))
	obj.SetResourceVersion("")
	obj.SetUID("")
	return obj
}

func (r rig) must(err error) {
	r.T.Helper()
	if err != nil {
		r.T.Fatal(err)
	}
}

func (r rig) podOf(id string) *corev1.Pod {
	r.T.Helper()
	pods := sim.Must(r.Kube.Pods.ListLive(r.Ctx, r.Namespace, labels.Set{kube.LabelApp: daemon.Mon.App(), "mon": id}))
	if len(pods) != 1 {
		r.T.Fatalf("mon %s has %d pods", id, len(pods))
	}
	return pods[0]
}

func (r rig) nodeOf(id string) string { return r.podOf(id).Spec.NodeName }

func (r rig) restart(id string) { r.must(r.Kube.Pods.Delete(r.Ctx, r.podOf(id))) }

// waitMons waits until exactly these mons are in the monmap and in quorum, and checks that everything else says the same.
func (r rig) waitMons(ids ...string) {
	r.T.Helper()
	r.Until("the mons are "+strings.Join(ids, ", "), func() bool { return slices.Equal(r.monmap(), ids) && slices.Equal(r.quorum(), ids) })
	r.checkSettled()
}

func (r rig) checkSettled() {
	r.T.Helper()
	r.Sleep(45 * time.Second)
	if c := cephv1.FindCondition(r.Object().Status.Conditions, mon.Condition); c == nil || c.Status != corev1.ConditionTrue {
		r.T.Fatalf("the mons have not settled\n%s", r.Describe())
	}
	ids, endpoints := r.monmap(), r.endpoints()
	equal(r.T, "published mons", endpoints.IDs(), ids)
	equal(r.T, "mon_initial_members", string(get(r, r.Kube.Secrets, daemon.MonHostSecret).Data["mon_initial_members"]),
		strings.Join(ids, ","))
	r.Ceph().With(func(s *cephtest.State) {
		for _, m := range s.MonMap.Members {
			equal(r.T, "address of "+m.Name, endpoints.Mons[m.Name], m.Address)
		}
	})
	var want, have []string
	spec := r.Object().Spec
	for _, id := range ids {
		want = append(want, "deployments/"+mon.ObjectName(id))
		if !spec.Network.IsHost() {
			want = append(want, "services/"+mon.ObjectName(id))
		}
		if spec.Mon.VolumeClaimTemplate != nil {
			want = append(want, "persistentvolumeclaims/"+mon.ObjectName(id))
		}
	}
	for _, object := range r.Objects(r.Namespace) {
		kind, name, _ := strings.Cut(object, "/")
		ofMon := strings.HasPrefix(name, mon.ObjectName("")) && name != identity.EndpointsName && name != mon.BudgetName
		if kind == "pods" && ofMon {
			ofMon = strings.HasSuffix(name, "-canary") || !slices.Contains(ids, strings.Split(name, "-")[3])
		}
		if ofMon || name == monpod.SeedsName {
			have = append(have, object)
		}
	}
	slices.Sort(want)
	equal(r.T, "objects of mons", have, want)
}

func (r rig) checkQuorumHeld() {
	r.T.Helper()
	equal(r.T, "losses of quorum", r.quorumLosses(), 0)
}

// expect waits for a reason whose message names all of these.
func (r rig) expect(reason pass.Reason, words ...string) {
	r.T.Helper()
	r.Until("status gives "+string(reason)+" and names "+strings.Join(words, ", "), func() bool {
		message, found := r.Reason(reason)
		return found && !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(message, word) })
	})
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}
