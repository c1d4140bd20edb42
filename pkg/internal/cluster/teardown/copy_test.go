package teardown_test

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/cluster"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/identity"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/teardown"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

const drill = "drill"

// copyObjects does what a restore into another namespace does. It keeps finalizers and, as the simulation lets it, status.
func copyObjects[T kube.Object](w *sim.World, kind *kube.Resource[T], wanted func(name string) bool) {
	for _, obj := range sim.Must(kind.ListLive(w.Ctx, sim.Namespace, nil)) {
		if !wanted(obj.GetName()) {
			continue
		}
		if obj.GetName() == sim.Namespace {
			obj.SetName(drill)
		}
		obj.SetNamespace(drill)
		obj.SetOwnerReferences(nil)
		sim.Must(kind.Create(w.Ctx, obj))
	}
}

func everyName(string) bool { return true }

func isIdentity(name string) bool {
	return name == identity.SecretName || name == identity.EndpointsName
}

func copyCluster(w *sim.World, wanted func(name string) bool) sim.Cluster {
	copyObjects(w, w.Kube.Secrets, wanted)
	copyObjects(w, w.Kube.ConfigMaps, wanted)
	copyObjects(w, w.Kube.Clusters, everyName)
	twin := sim.Cluster{World: w, Namespace: drill}
	twin.Edit(destroy)
	return twin
}

func dropNow[T kube.Object](w *sim.World, kind *kube.Resource[T], namespace, name string) T {
	obj, _, err := kind.Live(w.Ctx, namespace, name)
	sim.Must(0, kind.Delete(w.Ctx, sim.Must(kind.Patch(w.Ctx, sim.Must(obj, err), func(o T) { o.SetFinalizers(nil) }))))
	return obj
}

func requireNothingErased(w *sim.World) {
	w.T.Helper()
	if len(w.Erasures()) > 0 || blank(w, "n1") || len(w.MonStores().Places()) == 0 {
		w.T.Fatalf("erasures: %v; mon stores left: %v", w.Erasures(), w.MonStores().Places())
	}
}

func TestK1ACopyTouchesNothingAndErasesNothing(t *testing.T) {
	for name, wanted := range map[string]func(string) bool{"the identity": isIdentity, "every record too": everyName} {
		t.Run(name, func(t *testing.T) {
			sim.Run(t, func(w *sim.World) {
				c, fsid := ready(w, oneMon, w.AddOSDDisks(1, "n1", "n2", "n3"))
				addPool(w)
				w.Sleep(2 * time.Minute)
				pods := c.Pods()
				w.Operator.Writes()

				twin := copyCluster(w, wanted)
				copyObjects(w, kinds.BlockPools.In(w.Kube), everyName)
				w.Sleep(2 * time.Minute)
				requireAll(w.T, twin.Object().Status.Message, "CephCluster rook-ceph/rook-ceph", fsid)
				sim.Must(0, kinds.BlockPools.In(w.Kube).DeleteNamed(w.Ctx, drill, "replicapool"))
				if w.Sleep(2 * time.Minute); slices.Contains(w.Objects(drill), "cephblockpools/replicapool") {
					w.T.Error("the copy's pool cannot be deleted")
				}
				copyObjects(w, kinds.BlockPools.In(w.Kube), everyName)
				twin.Delete()
				awaitGone(twin)

				requireNothingErased(w)
				for _, call := range w.Operator.Writes() {
					if call.Verb == "ceph" || call.Namespace != drill || call.Verb == "create" && call.Resource != "configmaps" {
						w.T.Errorf("for the copy, the operator did: %v in %q", call, call.Namespace)
					}
				}
				if c.WaitReady(); !maps.Equal(pods, c.Pods()) {
					w.T.Error("a daemon of the first cluster has restarted")
				}
			})
		})
	}
}

func TestK1CopiedDeploymentsAreStopped(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c, _ := ready(w, oneMon, w.AddOSDDisks(1, "n1"))
		w.Sleep(2 * time.Minute)
		pods := c.Pods()
		copyCluster(w, isIdentity).WaitReason(cluster.ReasonCopyOfCluster)
		originals := sim.Must(w.Kube.Deployments.ListLive(w.Ctx, c.Namespace, nil))
		for _, deployment := range originals {
			deployment.Namespace, deployment.OwnerReferences = drill, nil
			deployment.Spec.Template.Spec.NodeSelector = map[string]string{corev1.LabelHostname: "nowhere"}
			sim.Must(w.Kube.Deployments.Create(w.Ctx, deployment))
		}
		w.Sleep(time.Minute)
		copies := sim.Must(w.Kube.Deployments.ListLive(w.Ctx, drill, nil))
		if len(copies) == 0 || len(copies) != len(originals) {
			w.T.Fatalf("%d of %d Deployments are left", len(copies), len(originals))
		}
		for _, deployment := range copies {
			if replicas := deployment.Spec.Replicas; replicas == nil || *replicas != 0 {
				w.T.Errorf("the copy of %s may run", deployment.Name)
			}
		}
		if c.WaitReady(); !maps.Equal(pods, c.Pods()) {
			w.T.Error("a daemon of the first cluster has restarted")
		}
	})
}

func TestK1ACopyStaysACopy(t *testing.T) {
	for name, meanwhile := range map[string]func(c sim.Cluster){
		"the first is made again": func(c sim.Cluster) {
			c.Operator.Stop()
			sim.Must(c.Kube.Secrets.Create(c.Ctx, dropNow(c.World, c.Kube.Secrets, c.Namespace, identity.SecretName)))
			sim.Must(c.Kube.Clusters.Create(c.Ctx, dropNow(c.World, c.Kube.Clusters, c.Namespace, c.Namespace)))
			c.Operator.Start()
			c.Edit(func(spec *cephv1.ClusterSpec) { spec.Mgr.Count = 2 })
			c.WaitReady()
		},
		"the first is deleted":             func(c sim.Cluster) { c.Delete(); awaitGone(c) },
		"the first's namespace is deleted": func(c sim.Cluster) { c.DeleteNamespace(c.Namespace); awaitGone(c) },
		"the copy has only its status left": func(c sim.Cluster) {
			c.Operator.Stop()
			dropNow(c.World, c.Kube.Secrets, drill, identity.SecretName)
			for _, record := range sim.Must(c.Kube.ConfigMaps.ListLive(c.Ctx, drill, map[string]string{kube.LabelRecord: "true"})) {
				sim.Must(0, c.Kube.ConfigMaps.Delete(c.Ctx, record))
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			sim.Run(t, func(w *sim.World) {
				c, _ := ready(w, oneMon, w.AddOSDDisks(1, "n1"))
				twin := copyCluster(w, isIdentity)
				w.Sleep(time.Minute)
				meanwhile(c)
				w.Operator.Start()
				if w.Sleep(time.Minute); len(twin.Pods()) > 0 {
					w.T.Errorf("the copy runs %v", twin.Pods())
				}
				twin.Delete()
				awaitGone(twin)
				requireNothingErased(w)
			})
		})
	}
}

// An earlier corvid left no record of the owner, and the first's Secret may be the younger of the two.
func TestK1WithNoRecordTheMonsTellTheFirst(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c, _ := ready(w, oneMon, w.AddOSDDisks(1, "n1"))
		w.Operator.Stop()
		sim.Must(0, w.Kube.ConfigMaps.DeleteNamed(w.Ctx, c.Namespace, guard.OwnerRecord.Name))
		twin := copyCluster(w, everyName)
		w.Sleep(time.Minute)
		sim.Must(w.Kube.Secrets.Create(w.Ctx, dropNow(w, w.Kube.Secrets, c.Namespace, identity.SecretName)))
		c.EditObject(func(object *cephv1.CephCluster) { object.Labels = map[string]string{kube.LabelPaused: "true"} })
		w.Operator.Start()
		requireAll(w.T, twin.WaitReason(cluster.ReasonCopyOfCluster), "rook-ceph/rook-ceph")
		twin.Delete()
		awaitGone(twin)
		requireNothingErased(w)
	})
}

func onNodes(names ...string) func(*cephv1.ClusterSpec) {
	return func(spec *cephv1.ClusterSpec) {
		rule := corev1.NodeSelectorRequirement{Key: corev1.LabelHostname, Operator: corev1.NodeSelectorOpIn, Values: names}
		terms := []corev1.NodeSelectorTerm{{MatchExpressions: []corev1.NodeSelectorRequirement{rule}}}
		spec.Placement = map[string]cephv1.Placement{"all": {NodeAffinity: &corev1.NodeAffinity{
			RequiredDuringSchedulingIgnoredDuringExecution: &corev1.NodeSelector{NodeSelectorTerms: terms},
		}}}
	}
}

func TestK1ADataDirectoryOnANodeHasOneCluster(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		ready(w, oneMon, onNodes("n1", "n2"))
		second := w.CreateIn("second", oneMon, onNodes("n2", "n3"))
		requireAll(w.T, second.WaitReason(cluster.ReasonDataDirInUse), "rook-ceph/rook-ceph", "/var/lib/rook", "n2")
		if w.Sleep(time.Minute); !slices.Equal(w.Objects("second"), []string{"cephclusters/second"}) {
			w.T.Errorf("the second cluster has %v", w.Objects("second"))
		}
		second.Edit(onNodes("n3"))
		second.WaitReady()

		// Clusters that run already are only warned.
		second.Edit(onNodes("n2", "n3"))
		w.Operator.Start()
		requireAll(w.T, second.WaitReason(cluster.ReasonDataDirShared), "rook-ceph/rook-ceph")
		second.WaitReady()
	})
}

func TestK10NoAdvicePromisesToKeepWhatItDestroys(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c, _ := ready(w, oneMon)
		addPool(w)
		addVolume(w, "pv-1", csiOf(c.Namespace))
		c.Delete()
		message := c.WaitReason(teardown.ReasonHasDependents)
		requireAll(w.T, message, "CephBlockPool replicapool, which DESTROYS", "pv-1, which DESTROYS", "corvid recover undelete")
		if strings.Contains(message, "data is kept") {
			w.T.Errorf("status says: %s", message)
		}
	})
}
