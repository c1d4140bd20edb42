package kube_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/cache"

	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/kube/naming"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

const (
	ns  = "team"
	lag = time.Minute
)

// rig is a client whose caches trail the server by a minute.
type rig struct {
	*sim.World
	client *kube.Client
	calls  []sim.Call
}

func withRig(t *testing.T, test func(*rig)) {
	t.Helper()
	sim.Run(t, func(w *sim.World) {
		w.Operator.Stop()
		r := &rig{World: w}
		r.client = kube.NewClient(w.NewClientsets(sim.Hooks{
			Lag: func() time.Duration { return lag },
			After: func(call sim.Call) error {
				if call.Verb != "list" {
					r.calls = append(r.calls, call)
				}
				return nil
			},
		}))
		c := r.client
		cache.WaitFor(w.Ctx, "", c.Services.Watch(w.Ctx, ""), c.Secrets.Watch(w.Ctx, ns),
			c.ConfigMaps.Watch(w.Ctx, ns), c.DaemonSets.Watch(w.Ctx, ns))
		test(r)
	})
}

func (r *rig) expectCalls(want ...string) {
	r.T.Helper()
	var verbs []string
	for _, call := range r.calls {
		verbs = append(verbs, call.Verb)
	}
	r.calls = nil
	if diff := cmp.Diff(want, verbs); diff != "" {
		r.T.Errorf("calls:\n%s", diff)
	}
}

func named(name string) metav1.ObjectMeta { return metav1.ObjectMeta{Namespace: ns, Name: name} }

func service(port int32, labels map[string]string) *corev1.Service {
	s := &corev1.Service{ObjectMeta: named("web"), Spec: corev1.ServiceSpec{Ports: []corev1.ServicePort{{Name: "http", Port: port}}}}
	s.Labels = labels
	return s
}

func TestReadsIncludeOwnWritesBeforeTheInformerDoes(t *testing.T) {
	withRig(t, func(r *rig) {
		services := r.client.Services
		count := func() int { return len(sim.Must(services.List(r.Ctx, ns, nil))) }
		first := sim.Must(services.Create(r.Ctx, service(80, nil)))
		if count() != 1 {
			r.T.Fatal("a new object is not listed")
		}
		if err := services.Delete(r.Ctx, first); err != nil || count() != 0 {
			r.T.Fatalf("a deleted object is listed; error %v", err)
		}
		second := sim.Must(services.Create(r.Ctx, service(81, nil)))
		for range 6 {
			got, found, err := services.Get(r.Ctx, ns, "web")
			if err != nil || !found || got.UID != second.UID || count() != 1 {
				r.T.Fatalf("got %v, %t, %v; want the second object", got, found, err)
			}
			r.Sleep(lag / 2)
		}
		if err := services.Delete(r.Ctx, first); err != nil || count() != 1 {
			r.T.Errorf("deleting the first again took the second; error %v", err)
		}
	})
}

func TestAnUnsyncedCacheIsNotAbsence(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		sim.Must(w.Kube.Secrets.Create(w.Ctx, &corev1.Secret{ObjectMeta: named("key")}))
		client := kube.NewClient(w.NewClientsets(sim.Hooks{Before: func(call sim.Call) error {
			if call.Verb == "get" {
				return nil
			}
			return errors.New("unavailable")
		}}))
		client.Secrets.Watch(w.Ctx, ns)
		w.Sleep(time.Minute)
		if _, found, err := client.Secrets.Get(w.Ctx, ns, "key"); !found || err != nil {
			w.T.Errorf("found %t, error %v", found, err)
		}
		if listed, err := client.Secrets.List(w.Ctx, ns, nil); err == nil {
			w.T.Errorf("a failed list gave %v and no error", listed)
		}
	})
}

func TestAHandlerCannotBeAddedToAWatchedKind(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		w.Operator.Stop()
		claims := kube.NewClient(w.NewClientsets(sim.Hooks{})).Claims
		claims.Watch(w.Ctx, "")
		defer func() {
			if recover() == nil {
				t.Error("the handler was taken, and has missed the first objects")
			}
		}()
		claims.OnChange(func(_, _ *corev1.PersistentVolumeClaim) {})
	})
}

func TestABodyIsFetchedOncePerChange(t *testing.T) {
	withRig(t, func(r *rig) {
		for _, text := range []string{"one", "two"} {
			sim.Must(r.Kube.Secrets.Apply(r.Ctx, &corev1.Secret{ObjectMeta: named("key"), StringData: map[string]string{"k": text}}))
			r.Sleep(2 * lag)
			r.expectCalls()
			for range 3 {
				if got, _, err := r.client.Secrets.Get(r.Ctx, ns, "key"); err != nil || string(got.Data["k"]) != text {
					r.T.Fatalf("got %v, %v; want %s", got, err, text)
				}
			}
			r.expectCalls("get")
		}
	})
}

func TestApplyUndoesEditsToOurFieldsAndKeepsOthers(t *testing.T) {
	withRig(t, func(r *rig) {
		apply := func(labels map[string]string) *corev1.Service {
			return sim.Must(r.client.Services.Apply(r.Ctx, service(80, labels)))
		}
		made := apply(map[string]string{"ours": "1"})
		apply(map[string]string{"ours": "1"})
		r.expectCalls("create")

		edited := sim.Must(r.Kube.Services.Patch(r.Ctx, made, func(s *corev1.Service) {
			s.Labels["theirs"], s.Spec.Type, s.Spec.Ports[0].NodePort, s.Spec.Ports[0].Port = "1", corev1.ServiceTypeNodePort, 30080, 8080
		}))
		r.Sleep(3 * lag)
		got := apply(nil)
		if diff := cmp.Diff(map[string]string{"theirs": "1", kube.LabelCluster: ns}, got.Labels); diff != "" {
			r.T.Error(diff)
		}
		if port := got.Spec.Ports[0]; port.Port != 80 || port.NodePort != 30080 ||
			got.Spec.Type != edited.Spec.Type || got.Spec.ClusterIP != made.Spec.ClusterIP {
			r.T.Errorf("got %+v", got.Spec)
		}

		sim.Must(r.Kube.Services.Patch(r.Ctx, got, func(s *corev1.Service) { s.Labels[kube.LabelPaused], s.Spec.Ports[0].Port = "", 8080 }))
		r.Sleep(3 * lag)
		if port := apply(nil).Spec.Ports[0].Port; port != 8080 {
			r.T.Errorf("a paused Service was changed to port %d", port)
		}
	})
}

func TestApplyAdoptsAnObjectThatTheCacheCannotSee(t *testing.T) {
	withRig(t, func(r *rig) {
		rooks := service(80, nil)
		rooks.OwnerReferences = kube.OwnedBy("CephCluster",
			sim.Must(r.Kube.Secrets.Create(r.Ctx, &corev1.Secret{ObjectMeta: named("owner")})))
		rooks = sim.Must(r.Kube.Core.CoreV1().Services(ns).Create(r.Ctx, rooks, metav1.CreateOptions{}))
		got := sim.Must(r.client.Services.Apply(r.Ctx, service(80, nil)))
		if got.UID != rooks.UID || got.Labels[kube.LabelCluster] != ns || len(got.OwnerReferences) > 0 {
			r.T.Errorf("got %+v", got.ObjectMeta)
		}
	})
}

func TestApplyTellsTheServersDefaultsFromEdits(t *testing.T) {
	withRig(t, func(r *rig) {
		want := &appsv1.DaemonSet{ObjectMeta: named("discover")}
		want.Labels = map[string]string{kube.LabelApp: "rook-discover"}
		want.Spec.Selector = &metav1.LabelSelector{MatchLabels: want.Labels}
		want.Spec.Template.Labels = want.Labels
		want.Spec.Template.Spec.Containers = []corev1.Container{{Name: "main", Image: "one", Args: []string{"--a"}}}
		change := func(edit func(*corev1.Container)) *corev1.Container {
			have, _, _ := r.Kube.DaemonSets.Live(r.Ctx, ns, want.Name)
			sim.Must(r.Kube.DaemonSets.Patch(r.Ctx, have, func(d *appsv1.DaemonSet) { edit(&d.Spec.Template.Spec.Containers[0]) }))
			r.Sleep(3 * lag)
			return &sim.Must(r.client.DaemonSets.Apply(r.Ctx, want)).Spec.Template.Spec.Containers[0]
		}
		sim.Must(r.client.DaemonSets.Apply(r.Ctx, want))
		change(func(c *corev1.Container) { c.TerminationMessagePath = "/dev/termination-log" })
		r.expectCalls("create")
		if got := change(func(c *corev1.Container) { c.Image = "two" }); got.Image != "one" {
			r.T.Errorf("the edited image %s stayed", got.Image)
		}
		want.Spec.Template.Spec.Containers[0].Args = nil
		if got := change(func(*corev1.Container) {}); len(got.Args) > 0 {
			r.T.Errorf("the unwanted arguments %v stayed", got.Args)
		}
	})
}

func TestOnlyOneOfTwoWritersSavesARecord(t *testing.T) {
	withRig(t, func(r *rig) {
		record := kube.Record[[]string]{Name: "corvid-plan", Version: 2}
		for _, round := range []string{"create", "update"} {
			first, second := sim.Must(record.LoadLive(r.Ctx, r.Kube, ns)), sim.Must(record.LoadLive(r.Ctx, r.client, ns))
			first.Value, second.Value = []string{round}, []string{"late"}
			if err := first.Save(r.Ctx); err != nil {
				r.T.Fatal(err)
			}
			if err := second.Save(r.Ctx); !kube.IsStale(err) {
				r.T.Errorf("%s: the second writer got %v", round, err)
			}
		}
		record.Version = 1
		if _, err := record.Load(r.Ctx, r.Kube, ns); err == nil || !strings.Contains(err.Error(), `format version "2"`) {
			r.T.Errorf("an older corvid read a newer record: %v", err)
		}
	})
}

func TestG3LongNamesAreHashedAsRookDoes(t *testing.T) {
	long := strings.Repeat("n", 62)
	for name, want := range map[string]string{
		"n1":       "rook-ceph-exporter-n1",
		long + "a": "rook-ceph-exporter-e2cc026c3aac60fc6b45478c949f031d",
		long + "b": "rook-ceph-exporter-8247a25d44b8785810fb5205b9667cc9",
	} {
		if got := naming.NameFor("rook-ceph-exporter-%s", name); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

func TestOnlyCephsAttachmentsCountAsVolumesOnANode(t *testing.T) {
	withRig(t, func(r *rig) {
		for node, driver := range map[string]string{"n1": "rook-ceph.rbd.csi.ceph.com", "n2": "disk.example.com"} {
			sim.Must(r.Kube.Attachments.Create(r.Ctx, &storagev1.VolumeAttachment{
				ObjectMeta: metav1.ObjectMeta{Name: node}, Spec: storagev1.VolumeAttachmentSpec{Attacher: driver, NodeName: node},
			}))
		}
		cache.WaitFor(r.Ctx, "", r.client.Attachments.Watch(r.Ctx, ""))
		for node, want := range map[string]bool{"n1": true, "n2": false, "n3": false} {
			if got := r.client.HasVolumesOn(node); got != want {
				t.Errorf("%s has volumes: %t", node, got)
			}
		}
	})
}
