package osd_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/google/go-cmp/cmp"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/osd"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

func oneMon(spec *cephv1.ClusterSpec) { spec.Mon.Count = 1 }

func must(w *sim.World, err error) {
	w.T.Helper()
	if err != nil {
		w.T.Fatal(err)
	}
}

func expect[T any](w *sim.World, what string, want, got T) {
	w.T.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		w.T.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func mentions(w *sim.World, message string, parts ...string) {
	w.T.Helper()
	for _, part := range parts {
		if !strings.Contains(message, part) {
			w.T.Errorf("%q does not mention %q", message, part)
		}
	}
}

// inCeph returns the UUID of each OSD in the map by id, and how many are up and in.
func inCeph(w *sim.World) (uuids map[int]string, up int) {
	uuids = map[int]string{}
	w.Ceph().With(func(s *cephtest.State) {
		for id, o := range s.OSDMap.OSDs {
			if uuids[id] = o.UUID; o.Up && o.In {
				up++
			}
		}
	})
	return uuids, up
}

// waitUp waits until the map has that many OSDs, all up, and returns their UUIDs by id.
func waitUp(w *sim.World, n int) (uuids map[int]string) {
	w.T.Helper()
	w.Until(fmt.Sprintf("Ceph has %d OSDs, all up", n), func() bool {
		var up int
		uuids, up = inCeph(w)
		return up == n && len(uuids) == n
	})
	return uuids
}

// onDisks returns the UUID of each finished OSD on the nodes' disks, by id.
func onDisks(w *sim.World, nodes ...string) map[int]string {
	uuids := map[int]string{}
	for _, node := range nodes {
		for _, d := range sim.Must(w.Disks(node).Inspect()) {
			if d.Label == nil || !d.Label.Ready {
				continue
			}
			if uuids[d.Label.ID] != "" {
				w.T.Errorf("two disks are osd.%d", d.Label.ID)
			}
			uuids[d.Label.ID] = d.Label.UUID
		}
	}
	return uuids
}

// addUsedDisks gives a node selected disks that hold something, and returns a check that they are as they were.
func addUsedDisks(w *sim.World, node string) (check func()) {
	shelf, names := w.Disks(node), []string{"sdx", "sdy", "sdz"}
	for _, name := range names {
		shelf.Add(name, sim.DiskSize)
	}
	shelf.WriteFilesystem("sdx")
	shelf.Write("sdy", 600, []byte("somebody's data"))
	const theirs = "99999999-0000-0000-0000-000000000000"
	shelf.WriteLabel("sdz", disk.Label{UUID: theirs, FSID: theirs, Role: disk.RoleData, ID: 99})
	return unchanged(w, node, names...)
}

func unchanged(w *sim.World, node string, names ...string) (check func()) {
	digests := func() (all []string) {
		for _, name := range names {
			all = append(all, w.Disks(node).Digest(name))
		}
		return all
	}
	before := digests()
	return func() {
		w.T.Helper()
		expect(w, "the contents of "+strings.Join(names, ", "), before, digests())
	}
}

func deployments(w *sim.World) []*appsv1.Deployment {
	return sim.Must(w.Kube.Deployments.List(w.Ctx, sim.Namespace, labels.Set{"app": "rook-ceph-osd"}))
}

func osdPods(c sim.Cluster) map[string]string {
	pods := c.Pods()
	maps.DeleteFunc(pods, func(name, _ string) bool { return !strings.HasPrefix(name, "rook-ceph-osd-") })
	return pods
}

func deleteOSDPods(w *sim.World) {
	for _, pod := range sim.Must(w.Kube.Pods.List(w.Ctx, sim.Namespace, labels.Set{"app": "rook-ceph-osd"})) {
		must(w, w.Kube.Pods.Delete(w.Ctx, pod))
	}
}

func rescan(w *sim.World, node string) {
	w.EditNode(node, func(n *corev1.Node) {
		metav1.SetMetaDataAnnotation(&n.ObjectMeta, osd.AnnotationRescan, n.Annotations[osd.AnnotationRescan]+"x")
	})
}

// waitProblem waits until status gives the reason for a device, and returns the message.
func waitProblem(c sim.Cluster, device string, reason osd.Cause) (message string) {
	c.T.Helper()
	c.Until(fmt.Sprintf("status gives %s as %s", device, reason), func() bool {
		return slices.ContainsFunc(c.Object().Status.Storage.Disks.Problems, func(p cephv1.DiskProblem) bool {
			message = p.Message
			return p.Device == device && p.Reason == string(reason)
		})
	})
	return message
}

func isPrepare(p *sim.Process) bool { return p.Pod.Labels["app"] == "rook-ceph-osd-prepare" }
