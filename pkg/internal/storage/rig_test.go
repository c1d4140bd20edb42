package storage_test

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

// start gives the smallest cluster that stores data.
func start(w *sim.World, edits ...func(*cephv1.ClusterSpec)) sim.Cluster {
	small := func(s *cephv1.ClusterSpec) { s.Mon.Count = 1 }
	c := w.Create(append([]func(*cephv1.ClusterSpec){small, w.AddOSDDisks(1, "n1")}, edits...)...)
	c.WaitReady()
	return c
}

// connect gives an external cluster, which is much cheaper to start. With no caps, the operator has the admin's key and an image.
func connect(w *sim.World, caps ceph.Caps) sim.Cluster {
	remote, target := cephtest.Running(w.T, cephtest.Shape{Mons: 1, Mgrs: 1, Hosts: 1, OSDsPerHost: 1})
	w.SetCeph(sim.Namespace, remote)
	spec := cephv1.ClusterSpec{External: cephv1.ExternalSpec{Enable: true}}
	if caps == nil {
		spec.CephVersion.Image, spec.DataDirHostPath = sim.Image("20.2.4"), "/var/lib/rook"
		spec.CrashCollector.Disable, spec.Monitoring.MetricsDisabled = true, true
	} else {
		target.User = "client.healthchecker"
		remote.With(func(s *cephtest.State) {
			s.Users[target.User] = ceph.User{Entity: target.User, Key: target.Key, Caps: caps}
		})
	}
	for key, value := range map[string]string{"fsid": target.FSID, "ceph-username": target.User, "ceph-secret": target.Key} {
		putSecret(w, sim.Namespace, "rook-ceph-mon", key, value)
	}
	sim.Must(w.Kube.ConfigMaps.Create(w.Ctx, &corev1.ConfigMap{
		ObjectMeta: named("rook-ceph-mon-endpoints"),
		Data:       map[string]string{"data": "a=" + target.Mons[0], "mapping": "{}", "maxMonId": "0"},
	}))
	c := w.Create(func(s *cephv1.ClusterSpec) { *s = spec })
	c.WaitReady()
	return c
}

func run(t *testing.T, test func(sim.Cluster)) {
	t.Helper()
	sim.Run(t, func(w *sim.World) { test(start(w)) })
}

func named(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: sim.Namespace, Name: name}
}

func oneCopy() cephv1.PoolSpec { return cephv1.PoolSpec{Replicated: cephv1.ReplicatedSpec{Size: 1}} }

// handle is a test's hold on one resource.
type handle[T kube.Object] struct {
	w               *sim.World
	resource        *kube.Resource[T]
	namespace, name string
	conditions      func(T) []cephv1.Condition
}

func create[T kube.Object](w *sim.World, resource *kube.Resource[T], obj T, conditions func(T) []cephv1.Condition) handle[T] {
	sim.Must(resource.Create(w.Ctx, obj))
	return handle[T]{w, resource, obj.GetNamespace(), obj.GetName(), conditions}
}

func lookUp[T kube.Object](w *sim.World, resource *kube.Resource[T], namespace, name string) (T, bool) {
	w.T.Helper()
	obj, found, err := resource.Get(w.Ctx, namespace, name)
	if err != nil {
		w.T.Fatal(err)
	}
	return obj, found
}

func (h handle[T]) get() T {
	h.w.T.Helper()
	obj, found := lookUp(h.w, h.resource, h.namespace, h.name)
	if !found {
		h.w.T.Fatalf("%s is gone", h.name)
	}
	return obj
}

func (h handle[T]) edit(edit func(T)) { sim.Must(h.resource.PatchAnyVersion(h.w.Ctx, h.get(), edit)) }

func (h handle[T]) annotate(key string) {
	h.edit(func(obj T) { obj.SetAnnotations(map[string]string{key: "true"}) })
}

// await waits for the reason in the current generation, and checks that its message says these things.
func (h handle[T]) await(reason pass.Reason, says ...string) {
	h.w.T.Helper()
	var ready *cephv1.Condition
	for deadline := time.Now().Add(10 * time.Minute); time.Now().Before(deadline); h.w.Sleep(time.Second) {
		obj := h.get()
		ready = cephv1.FindCondition(h.conditions(obj), cephv1.ConditionReady)
		lacks := func(text string) bool { return !strings.Contains(ready.Message, text) }
		if ready != nil && ready.Reason == string(reason) && ready.ObservedGeneration == obj.GetGeneration() &&
			!slices.ContainsFunc(says, lacks) {
			return
		}
	}
	h.w.T.Fatalf("%s never gave the reason %s with %q: %+v\n%s", h.name, reason, says, ready, h.w.Describe())
}

func (h handle[T]) ready() handle[T] {
	h.w.T.Helper()
	h.await(pass.ReasonSettled)
	return h
}

func (h handle[T]) delete() {
	if err := h.resource.Delete(h.w.Ctx, h.get()); err != nil {
		h.w.T.Fatal(err)
	}
}

func (h handle[T]) gone() {
	h.w.T.Helper()
	for deadline := time.Now().Add(10 * time.Minute); time.Now().Before(deadline); h.w.Sleep(time.Second) {
		if _, found := lookUp(h.w, h.resource, h.namespace, h.name); !found {
			return
		}
	}
	h.w.T.Fatalf("%s is still there: %+v", h.name, h.conditions(h.get()))
}

func (h handle[T]) remove() {
	h.w.T.Helper()
	h.delete()
	h.gone()
}

func secretData(w *sim.World, namespace, name, key string) string {
	if secret, found := lookUp(w, w.Kube.Secrets, namespace, name); found {
		return string(secret.Data[key])
	}
	return ""
}

func putSecret(w *sim.World, namespace, name, key, value string) {
	sim.Must(w.Kube.Secrets.Apply(w.Ctx, &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name}, Data: map[string][]byte{key: []byte(value)},
	}))
}

func inCeph[T any](w *sim.World, read func(*cephtest.State) T) (value T) {
	w.Ceph().With(func(s *cephtest.State) { value = read(s) })
	return value
}

// footprint lists all that storage could leave behind, in Ceph and in the cluster's namespace.
func footprint(w *sim.World) []string {
	found := slices.DeleteFunc(w.Objects(sim.Namespace), func(name string) bool { return name == "configmaps/corvid-rollout" })
	w.Ceph().With(func(s *cephtest.State) {
		add := func(kind string, names []string) {
			for _, name := range names {
				// All stores share this pool, so it stays.
				if name != ".rgw.root" {
					found = append(found, kind+" "+name)
				}
			}
		}
		add("pool", slices.Collect(maps.Keys(s.OSDMap.Pools)))
		add("rule", slices.Collect(maps.Keys(s.Placements().Rules)))
		add("profile", slices.Collect(maps.Keys(s.Placements().Profiles)))
		add("user", slices.Collect(maps.Keys(s.Users)))
		add("filesystem", slices.Collect(maps.Keys(s.Filesystems())))
		for who, options := range s.Config {
			add("option of "+who, slices.Collect(maps.Keys(options)))
		}
	})
	slices.Sort(found)
	return found
}

// leavesNothing returns a check that the footprint is again what it is now.
func leavesNothing(w *sim.World) func() {
	w.Sleep(5 * time.Second)
	before := footprint(w)
	return func() {
		w.T.Helper()
		w.Sleep(5 * time.Second)
		expect(w, "left behind",
			slices.DeleteFunc(footprint(w), func(name string) bool { return slices.Contains(before, name) }), []string{})
	}
}

func isQuiet(w *sim.World) {
	w.T.Helper()
	w.Sleep(70 * time.Second) // a new pool's use comes with the next round
	w.Operator.Calls()
	w.Operator.Start()
	w.Sleep(70 * time.Second)
	if writes := w.Operator.Writes(); len(writes) > 0 {
		w.T.Errorf("a new operator wrote to settled storage: %v", writes)
	}
}

func expect[T any](w *sim.World, what string, got, want T) {
	w.T.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		w.T.Errorf("%s (-want +got):\n%s", what, diff)
	}
}
