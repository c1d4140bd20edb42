package released

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

var record = flag.String("record", "", "the commit under whose name TestRecord writes fixtures")

// moment is a point in a flow at which the operator is stopped for a snapshot.
type moment struct {
	name    string
	begin   func(sim.Cluster)
	reached func(sim.Cluster) bool
}

var moments = []moment{
	{"hosts+canary", cutMonA, exists("/rook-ceph-mon-d-canary")},
	{"hosts+failover", cutMonA, holds("corvid-mons", `"started"`)},
	{"hosts+rollout", func(c sim.Cluster) {
		c.Edit(func(s *cephv1.ClusterSpec) { s.PriorityClassNames = map[string]string{"all": "system-node-critical"} })
	}, holds("corvid-rollout", `"kind":"osd"`)},
	{"hosts+drain", drainN4, holds("corvid-noout", `"Set"`)},
	{"hosts+removal", func(c sim.Cluster) {
		c.Ceph().With(func(s *cephtest.State) { s.Removals().Lingering = map[int]int{0: 7} })
		removeOSD0(c)
	}, holds("corvid-osd-removals", `"Draining"`)},
	{"hosts+removed", removeOSD0, exists("configmaps/corvid-osd-holds")},
	{"hosts+replacement", func(c sim.Cluster) {
		annotateOSD0(c, "osd.rook.io/replace", "yes-really-replace-osd-0")
	}, holds("corvid-osd-removals", `"Destroyed"`)},
	{"hosts+rotation", func(c sim.Cluster) {
		c.Edit(func(s *cephv1.ClusterSpec) {
			s.Security.Cephx.Daemon.KeyRotationPolicy, s.Security.Cephx.Daemon.KeyGeneration = "KeyGeneration", 2
		})
	}, holds("corvid-rollout", `"kind":"mgr"`)},
	{"small+prepare", func(c sim.Cluster) { c.Edit(c.AddOSDDisks(1, "n2")) }, holds("", `"formats":[{`)},
	{"small+image", func(c sim.Cluster) {
		c.Edit(func(s *cephv1.ClusterSpec) { s.CephVersion.Image = sim.Image("20.2.5") })
	}, exists("pods/rook-ceph-detect-version")},
	{"small+zone", func(c sim.Cluster) {
		apply(c.World, `{apiVersion: ceph.rook.io/v1, kind: CephObjectStore, metadata: {name: objects, namespace: rook-ceph},
			spec: {metadataPool: {replicated: {size: 1}}, dataPool: {replicated: {size: 1}}, gateway: {port: 80}}}`)
	}, exists("jobs/corvid-rgw")},
	{"small+cleanup", func(c sim.Cluster) {
		c.Edit(func(s *cephv1.ClusterSpec) { s.CleanupPolicy.Confirmation = cephv1.DestroyDataConfirmation })
		c.Delete()
	}, exists("jobs/cluster-cleanup")},
}

func TestRecord(t *testing.T) {
	if *record == "" {
		t.Skip("only -record writes fixtures")
	}
	if err := os.MkdirAll(filepath.Join("testdata", *record), 0o755); err != nil {
		t.Fatal(err)
	}
	recordAs(t, "founding", func(w *sim.World) {
		stopAt(sim.Cluster{World: w, Namespace: sim.Namespace}, func(sim.Cluster) { w.Create() }, exists("deployments/rook-ceph-mon-b"))
	})
	for name, nodes := range map[string][]string{"hosts": {"n1", "n2", "n3", "n4"}, "claims": nil, "options": {"n1"}, "small": {"n1"}} {
		recordAs(t, name, func(w *sim.World) {
			w.AddOSDDisks(1, nodes...)
			if name == "hosts" {
				w.SetSettings(map[string]string{"ROOK_ENABLE_DISCOVERY_DAEMON": "true"})
			}
			for document := range strings.SplitSeq(string(sim.Must(os.ReadFile("testdata/specs/"+name+".yaml"))), "\n---\n") {
				apply(w, document)
			}
			w.Sleep(5 * time.Minute)
			sim.Cluster{World: w, Namespace: sim.Namespace}.WaitReady()
			w.Operator.Stop()
		})
	}
	for _, m := range moments {
		recordAs(t, m.name, func(w *sim.World) {
			w.LoadSnapshot(fixtureOf(*record, m.name).base().read())
			w.Operator.Start()
			w.Sleep(30 * time.Second)
			stopAt(sim.Cluster{World: w, Namespace: sim.Namespace}, m.begin, m.reached)
		})
	}
}

func recordAs(t *testing.T, name string, play func(*sim.World)) {
	t.Run(name, func(t *testing.T) {
		sim.Run(t, func(w *sim.World) {
			play(w)
			w.Sleep(0)
			if err := fixtureOf(*record, name).write(w.TakeSnapshot()); err != nil {
				w.T.Fatal(err)
			}
		})
	})
}

func stopAt(c sim.Cluster, begin func(sim.Cluster), reached func(sim.Cluster) bool) {
	var stopped atomic.Bool
	c.Operator.AfterEachWrite(func(sim.Call) {
		if reached(c) {
			c.Operator.Stop()
			stopped.Store(true)
		}
	})
	begin(c)
	c.Until("the moment has come", stopped.Load)
}

func cutMonA(c sim.Cluster) { c.Cut(c.PodsWith("rook-ceph-mon")[0].Spec.NodeName) }

func drainN4(c sim.Cluster) {
	c.EditNode("n4", func(n *corev1.Node) { n.Spec.Unschedulable = true })
	osds := c.PodsWith("rook-ceph-osd")
	pod := osds[slices.IndexFunc(osds, func(pod *corev1.Pod) bool { return pod.Spec.NodeName == "n4" })]
	c.Until("the OSD is evicted", func() bool { return c.Evict(pod) })
}

func removeOSD0(c sim.Cluster) { annotateOSD0(c, "corvid/remove", "yes-really-remove-osd-0") }

func annotateOSD0(c sim.Cluster, key, value string) {
	deployments := c.Kube.Core.AppsV1().Deployments(c.Namespace)
	d := sim.Must(deployments.Get(c.Ctx, "rook-ceph-osd-0", metav1.GetOptions{}))
	d.Annotations[key] = value
	sim.Must(deployments.Update(c.Ctx, d, metav1.UpdateOptions{}))
}

// exists asks for an object whose "resource/name" holds a text.
func exists(text string) func(sim.Cluster) bool {
	return func(c sim.Cluster) bool {
		return slices.ContainsFunc(c.Objects(c.Namespace), func(name string) bool { return strings.Contains(name, text) })
	}
}

// holds asks for a text in a ConfigMap whose name has a prefix.
func holds(prefix, text string) func(sim.Cluster) bool {
	return func(c sim.Cluster) bool {
		for _, configMap := range sim.Must(c.Kube.Core.CoreV1().ConfigMaps(c.Namespace).List(c.Ctx, metav1.ListOptions{})).Items {
			for _, value := range configMap.Data {
				if strings.HasPrefix(configMap.Name, prefix) && strings.Contains(value, text) {
					return true
				}
			}
		}
		return false
	}
}

func apply(w *sim.World, document string) {
	w.CreateFromJSON(sim.Must(yaml.YAMLToJSON([]byte(strings.ReplaceAll(document, "\t", " ")))))
}
