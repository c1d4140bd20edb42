package osd_test

import (
	"errors"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/resource"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/osd"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

func sized(size string) corev1.ResourceList {
	return corev1.ResourceList{corev1.ResourceStorage: resource.MustParse(size)}
}

func deviceSet(count int, portable bool, templates ...string) func(*cephv1.ClusterSpec) {
	return func(s *cephv1.ClusterSpec) {
		set := cephv1.StorageClassDeviceSet{Name: "set.1", Count: count, Portable: portable}
		for _, name := range templates {
			set.VolumeClaimTemplates = append(set.VolumeClaimTemplates, cephv1.VolumeClaimTemplate{
				Metadata: cephv1.ClaimMetadata{Name: name},
				Spec: corev1.PersistentVolumeClaimSpec{
					VolumeMode: new(corev1.PersistentVolumeBlock), Resources: corev1.VolumeResourceRequirements{Requests: sized("10Gi")},
				},
			})
		}
		s.Storage.StorageClassDeviceSets = []cephv1.StorageClassDeviceSet{set}
	}
}

func claims(w *sim.World) []*corev1.PersistentVolumeClaim {
	return sim.Must(w.Kube.Claims.List(w.Ctx, sim.Namespace, nil))
}

func claimIDs(w *sim.World) (ids []string) {
	for _, claim := range claims(w) {
		id := claim.Labels["ceph.rook.io/DeviceSetPVCId"]
		if ids = append(ids, id); !strings.HasPrefix(claim.Name, id) || claim.Labels["ceph.rook.io/DeviceSet"] != "set.1" {
			w.T.Errorf("claim %s has the labels %v", claim.Name, claim.Labels)
		}
	}
	slices.Sort(ids)
	return ids
}

func TestDeviceSetKilledAfterEachWrite(t *testing.T) {
	sim.KillAfterEachWrite(t, func(w *sim.World, arm func()) {
		c := w.Create(oneMon)
		c.WaitReady()
		w.Sleep(10 * time.Second)
		arm()
		c.Edit(deviceSet(1, false, "data", "metadata", "wal"))
		waitUp(w, 1)
		c.WaitReady()
		expect(w, "claims", []string{"set-1-data-0", "set-1-metadata-0", "set-1-wal-0"}, claimIDs(w))
		pod := deployments(w)[0].Spec.Template.Spec
		expect(w, "devices", 3, len(pod.Containers[0].VolumeDevices))
		expect(w, "the node", claims(w)[0].Annotations["volume.kubernetes.io/selected-node"], pod.NodeSelector[corev1.LabelHostname])
	})
}

func TestDeviceSetCountAndGrowth(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := w.Create(oneMon, deviceSet(1, true, ""))
		waitUp(w, 1)
		c.Edit(deviceSet(2, true, ""))
		uuids := waitUp(w, 2)
		c.WaitReady()
		pods := osdPods(c)
		c.Edit(deviceSet(1, true, ""))
		mentions(w, c.WaitReason(osd.ReasonNotSelected), "osd.1", "beyond its set's count")
		w.Sleep(time.Minute)
		expect(w, "claims", []string{"set-1-data-0", "set-1-data-1"}, claimIDs(w))
		expect(w, "pods", pods, osdPods(c))

		c.Edit(func(s *cephv1.ClusterSpec) {
			s.Storage.AllowOSDCrushWeightUpdate = true
			s.Storage.StorageClassDeviceSets[0].VolumeClaimTemplates[0].Spec.Resources.Requests = sized("1Ti")
		})
		w.Sleep(time.Minute)
		for _, claim := range claims(w) {
			sim.Must(w.Kube.Claims.PatchStatus(w.Ctx, claim, func(claim *corev1.PersistentVolumeClaim) {
				claim.Status.Capacity = claim.Spec.Resources.Requests
			}))
		}
		w.Until("both OSDs weigh 1 TiB", func() (grown bool) {
			w.Ceph().With(func(s *cephtest.State) { grown = s.Share(0).Weight == 1 && s.Share(1).Weight == 1 })
			return grown
		})
		expect(w, "OSDs", uuids, waitUp(w, 2))
	})
}

func TestPortableOSDMovesWithinItsZone(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		for node, zone := range map[string]string{"n1": "z1", "n2": "z1", "n3": "z2", "n4": "z2"} {
			w.EditNode(node, func(n *corev1.Node) { n.Labels[corev1.LabelTopologyZone] = zone })
		}
		c := w.Create(oneMon, deviceSet(1, true, "data"), func(s *cephv1.ClusterSpec) {
			s.Storage.StorageClassDeviceSets[0].PreparePlacement = &cephv1.Placement{NodeAffinity: &corev1.NodeAffinity{
				RequiredDuringSchedulingIgnoredDuringExecution: &corev1.NodeSelector{NodeSelectorTerms: []corev1.NodeSelectorTerm{{
					MatchExpressions: []corev1.NodeSelectorRequirement{
						{Key: corev1.LabelHostname, Operator: corev1.NodeSelectorOpIn, Values: []string{"n3"}},
					},
				}}},
			}}
		})
		uuids := waitUp(w, 1)
		c.WaitReady()
		w.Ceph().With(func(s *cephtest.State) {
			expect(w, "the location", map[string]string{"root": "default", "host": claims(w)[0].Name, "zone": "z2"},
				s.OSDMap.OSDs[0].Location)
		})
		w.DeleteNode("n3")
		w.Sleep(time.Minute)
		expect(w, "OSDs", uuids, waitUp(w, 1))
		expect(w, "pods on n4", 1, len(sim.Must(w.Kube.PodsOnNode(w.Ctx, sim.Namespace, "n4"))))

		must(w, w.Kube.Deployments.Delete(w.Ctx, deployments(w)[0]))
		c.Edit(deviceSet(1, true, "data"))
		w.Sleep(time.Minute)
		expect(w, "OSDs after the Deployment was lost", uuids, waitUp(w, 1))
		mentions(w, deployments(w)[0].Labels["topology-location-zone"], "z2")
	})
}

func TestADeviceSetWithSeveralOSDsPerClaimIsRefused(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := w.Create(oneMon, deviceSet(1, true, "data"), func(s *cephv1.ClusterSpec) {
			s.Storage.StorageClassDeviceSets[0].Config = map[string]string{"osdsPerDevice": "2"}
		})
		mentions(w, c.WaitReason(osd.ReasonDeviceSetRefused), "set.1", "one OSD")
		w.Sleep(time.Minute)
		expect(w, "claims", nil, claimIDs(w))
	})
}

func TestClaimThatCannotGrowIsNamedAndNotAskedAtEveryPass(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := w.Create(oneMon, deviceSet(1, true, "data"))
		waitUp(w, 1)
		var asked atomic.Int32
		w.Operator.SetFaults(sim.Faults{Fail: func(call sim.Call) error {
			if call.Verb != "patch" || call.Resource != "persistentvolumeclaims" {
				return nil
			}
			asked.Add(1)
			return apierrors.NewForbidden(corev1.Resource(call.Resource), call.Name, errors.New("the class does not support resizing"))
		}})
		c.Edit(func(s *cephv1.ClusterSpec) {
			s.Storage.StorageClassDeviceSets[0].VolumeClaimTemplates[0].Spec.Resources.Requests = sized("1Ti")
		})
		mentions(w, c.WaitReason(osd.ReasonClaimNotGrown), "set-1-data-0", "does not support resizing")
		c.WaitReady()
		w.Sleep(6 * time.Minute)
		expect(w, "times asked", 1, asked.Load())
	})
}

func TestPausedClaimIsNotGrown(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := w.Create(oneMon, deviceSet(2, true, "data"))
		waitUp(w, 2)
		sim.Must(w.Kube.Claims.Patch(w.Ctx, claims(w)[0], func(claim *corev1.PersistentVolumeClaim) {
			claim.Labels["ceph.rook.io/do-not-reconcile"] = "true"
		}))
		w.Sleep(time.Second)
		c.Edit(func(s *cephv1.ClusterSpec) {
			s.Storage.StorageClassDeviceSets[0].VolumeClaimTemplates[0].Spec.Resources.Requests = sized("1Ti")
		})
		w.Sleep(time.Minute)
		for i, want := range []string{"10Gi", "1Ti"} {
			expect(w, "the size", want, claims(w)[i].Spec.Resources.Requests.Storage().String())
		}
	})
}
