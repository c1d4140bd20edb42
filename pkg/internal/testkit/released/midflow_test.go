package released

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

// endings start today's operator on a flow that a release left, and check an outcome that depends on its stored intent.
var endings = map[string]func(c sim.Cluster, before sim.Snapshot){
	"founding":          endFounding,
	"hosts+canary":      endFailover,
	"hosts+failover":    endFailover,
	"hosts+rollout":     endRollout,
	"hosts+drain":       endDrain,
	"hosts+removal":     cancelRemoval,
	"hosts+removed":     endRemoval,
	"hosts+replacement": endReplacement,
	"hosts+rotation":    endRotation,
	"small+prepare":     endPrepare,
	"small+image":       endUpgrade,
	"small+zone":        endZone,
	"small+cleanup":     endCleanup,
}

func TestAFlowThatAReleaseBeganIsFinished(t *testing.T) {
	for _, pattern := range []string{"founding.yaml", "*+*.yaml"} {
		eachRelease(t, pattern, func(t *testing.T, path string) {
			end := endings[strings.TrimSuffix(filepath.Base(path), ".yaml")]
			if end == nil {
				t.Fatal("this flow has no ending")
			}
			sim.Run(t, func(w *sim.World) {
				before := fixture(path).read()
				end(load(w, before), before)
			})
		})
	}
}

// finish runs the operator until all is ready, and checks that it restarted no daemon.
func finish(c sim.Cluster, before sim.Snapshot) sim.Snapshot {
	c.T.Helper()
	c.Operator.Start()
	after := awaitReady(c)
	now := templates(after)
	for name, was := range templates(before) {
		// The daemons that serve a node come and go with its pods.
		perNode := strings.Contains(name, "-crashcollector-") || strings.Contains(name, "-exporter-")
		if template, found := now[name]; found && !perNode {
			expect(c.T, "the template of "+name, was, template)
		}
	}
	return after
}

func mons(c sim.Cluster) (names []string) {
	c.Ceph().With(func(s *cephtest.State) {
		for _, member := range s.MonMap.Members {
			names = append(names, member.Name)
		}
	})
	return slices.Sorted(slices.Values(names))
}

func endFounding(c sim.Cluster, before sim.Snapshot) {
	secret := objectsOf[corev1.Secret](before, "secrets/")["secrets/rook-ceph/rook-ceph-mon"]
	expect(c.T, "the fsid", string(secret.Data["fsid"]), cephOf(finish(c, before)).FSID)
	expect(c.T, "the mons", []string{"a", "b", "c"}, mons(c))
}

func endFailover(c sim.Cluster, before sim.Snapshot) {
	c.Operator.Start()
	c.Until("mon d has replaced mon a", func() bool { return slices.Equal(mons(c), []string{"b", "c", "d"}) })
	c.Heal("n1")
	if _, left := templates(finish(c, before))["rook-ceph-mon-a"]; left {
		c.T.Error("mon a still has a Deployment")
	}
	expect(c.T, "the mons", []string{"b", "c", "d"}, mons(c))
}

func endRollout(c sim.Cluster, before sim.Snapshot) {
	c.Operator.Start()
	was := templates(before)
	for name, template := range templates(awaitReady(c)) {
		if was[name].Spec.PriorityClassName != "" {
			expect(c.T, name+" had restarted already, and its template", was[name], template)
		} else if strings.HasPrefix(name, "rook-ceph-osd-") {
			expect(c.T, "the priority class of "+name, "system-node-critical", template.Spec.PriorityClassName)
		}
	}
}

// endDrain shows that the noout is known as corvid's own, since an admin's is never lifted.
func endDrain(c sim.Cluster, before sim.Snapshot) {
	c.Operator.Start()
	c.Sleep(time.Minute)
	expect(c.T, "the flags of n4 in the drain", []string{"noout"}, cephOf(c.TakeSnapshot()).OSDMap.BucketFlags["n4"])
	c.EditNode("n4", func(n *corev1.Node) { n.Spec.Unschedulable = false })
	expect(c.T, "the flags of n4 after it", 0, len(cephOf(finish(c, before)).OSDMap.BucketFlags["n4"]))
}

// cancelRemoval needs the record, which alone says that the OSD was in.
func cancelRemoval(c sim.Cluster, before sim.Snapshot) {
	c.Ceph().With(func(s *cephtest.State) { s.OSDMap.OSDs[0].In = false })
	deployments := c.Kube.Core.AppsV1().Deployments(c.Namespace)
	d := sim.Must(deployments.Get(c.Ctx, "rook-ceph-osd-0", metav1.GetOptions{}))
	delete(d.Annotations, "corvid/remove")
	sim.Must(deployments.Update(c.Ctx, d, metav1.UpdateOptions{}))
	if osd := cephOf(finish(c, before)).OSDMap.OSDs[0]; osd == nil || !osd.Up || !osd.In {
		c.T.Errorf("osd.0 is %+v", osd)
	}
}

func endRemoval(c sim.Cluster, before sim.Snapshot) {
	after := finish(c, before)
	expect(c.T, "the OSDs", []int{1, 2, 3}, slices.Sorted(maps.Keys(cephOf(after).OSDMap.OSDs)))
	expect(c.T, "the Deployments of osd.0", 0, len(objectsOf[appsv1.Deployment](after, "deployments.apps/rook-ceph/rook-ceph-osd-0")))
}

func endReplacement(c sim.Cluster, before sim.Snapshot) {
	old := cephOf(before).OSDMap.OSDs[0]
	node := old.Location["host"]
	c.Operator.Start()
	c.Sleep(time.Minute)
	c.Disks(node).Remove("sdb")
	c.Disks(node).Add("sdc", sim.DiskSize)
	c.AnnounceDisk(node, "sdc")
	osds := cephOf(awaitReady(c)).OSDMap.OSDs
	if now := osds[0]; len(osds) != 4 || now == nil || !now.Up || now.UUID == old.UUID {
		c.T.Errorf("of %d OSDs, the one with the old id is %+v", len(osds), now)
	}
}

// endRotation checks that each key is replaced once, by the release or by today's corvid.
func endRotation(c sim.Cluster, before sim.Snapshot) {
	c.Operator.Start()
	after := cephOf(awaitReady(c)).Users
	expect(c.T, "the keys' generation", 2, c.Object().Status.Cephx.Admin.KeyGeneration)
	for entity, was := range cephOf(before).Users {
		due := strings.HasPrefix(entity, "osd.") && was.Retiring == ""
		if now := after[entity]; (now.Key != was.Key) != due || now.Retiring != "" {
			c.T.Errorf("%s: another key %t, two keys %t", entity, now.Key != was.Key, now.Retiring != "")
		}
	}
}

func endPrepare(c sim.Cluster, before sim.Snapshot) {
	after := finish(c, before)
	ordered := string(before.Objects["configmaps/rook-ceph/corvid-osd-node-n2"])
	if label := after.Disks["n2/sdb"].Label; label == nil || !strings.Contains(ordered, label.UUID) {
		c.T.Errorf("the disk is not the OSD that was ordered: %+v", label)
	}
	expect(c.T, "the OSDs", 2, len(cephOf(after).OSDMap.OSDs))
}

func endUpgrade(c sim.Cluster, _ sim.Snapshot) {
	c.Operator.Start()
	for name, template := range templates(awaitReady(c)) {
		expect(c.T, "the image of "+name, sim.Image("20.2.5"), template.Spec.Containers[0].Image)
	}
}

func endZone(c sim.Cluster, before sim.Snapshot) {
	const key = "secrets/rook-ceph/corvid-rgw-admin-objects"
	after := finish(c, before)
	expect(c.T, "the gateway admin's key", objectsOf[corev1.Secret](before, key)[key].Data, objectsOf[corev1.Secret](after, key)[key].Data)
}

func endCleanup(c sim.Cluster, _ sim.Snapshot) {
	c.Operator.Start()
	c.Until("the CephCluster is gone", func() bool { return c.Object() == nil })
	if after := c.TakeSnapshot(); after.Disks["n1/sdb"].Label != nil || len(after.MonStores) > 0 {
		c.T.Errorf("the disks are %v, and the mons' stores %v", after.Disks, after.MonStores)
	}
}
