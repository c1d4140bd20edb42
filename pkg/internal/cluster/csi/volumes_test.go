package csi_test

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/csi"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

func expectRBDNodeUsers(c sim.Cluster, generations ...string) {
	c.T.Helper()
	var got []string
	for _, name := range slices.Sorted(maps.Keys(cephUsers(settle(c)))) {
		if generation, is := strings.CutPrefix(name, "client.csi-rbd-node."); is {
			got = append(got, generation)
		}
	}
	if !slices.Equal(got, generations) {
		c.T.Fatalf("Ceph has the generations %v, want %v", got, generations)
	}
}

func TestAKeyStaysWhileAMountMayUseIt(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := settle(w.Create(small))
		w.Attach(c.AddCSIVolume("first", map[string]string{"pool": "block"}), "n1")
		c.Edit(rotated(2, 0))
		expectRBDNodeUsers(c, "1", "2")
		if message := c.WaitReason(csi.ReasonKeyInUse); !strings.Contains(message, "apps/first") || !strings.Contains(message, "n1") {
			w.T.Errorf("status does not say what to remount: %s", message)
		}
		if _, left := cephUsers(c)["client.csi-cephfs-node.1"]; left || c.Object().Status.Cephx.CSI.PriorKeyCount != 1 {
			w.T.Error("a key that no volume uses is left, or the kept one is not counted")
		}

		w.Attach(c.AddCSIVolume("second", map[string]string{"pool": "block"}), "n2")
		c.Edit(rotated(3, 0))
		expectRBDNodeUsers(c, "1", "2", "3")
		w.Operator.Start()
		w.Ceph().With(func(s *cephtest.State) {
			s.Clients().Running = []cephtest.Client{{Address: "192.0.2.1:0/1", User: "client.csi-rbd-node.1"}}
		})
		w.Detach("first", "n1")
		expectRBDNodeUsers(c, "1", "2", "3")
		w.Ceph().With(func(s *cephtest.State) { s.Clients().Running = nil })
		expectRBDNodeUsers(c, "2", "3")
		w.Detach("second", "n2")
		expectRBDNodeUsers(c, "3")
		if _, warns := c.Reason(csi.ReasonKeyInUse); warns || slices.Contains(c.Objects(c.Namespace), "configmaps/corvid-csi-keys") {
			w.T.Error("the warning or the record is left")
		}
	})
}

func TestAKeyStaysForPodsOfADriverThatDoesNotAttach(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := settle(w.Create(small))
		sim.Must(w.Kube.CSIDrivers.Create(w.Ctx, &storagev1.CSIDriver{
			ObjectMeta: metav1.ObjectMeta{Name: "rook-ceph.rbd.csi.ceph.com"}, Spec: storagev1.CSIDriverSpec{AttachRequired: new(false)},
		}))
		c.AddCSIVolume("db-data", map[string]string{"pool": "block"})
		pod := sim.Must(w.Kube.Pods.Create(w.Ctx, &corev1.Pod{
			ObjectMeta: metav1.ObjectMeta{Namespace: "apps", Name: "db"},
			Spec: corev1.PodSpec{NodeName: "n2", Containers: []corev1.Container{{Name: "db"}}, Volumes: []corev1.Volume{
				{Name: "data", VolumeSource: corev1.VolumeSource{Ephemeral: &corev1.EphemeralVolumeSource{}}},
			}},
		}))
		c.Edit(rotated(2, 0))
		expectRBDNodeUsers(c, "1", "2")
		sim.Must(0, w.Kube.Pods.ForceDelete(w.Ctx, pod))
		expectRBDNodeUsers(c, "2")
	})
}

func TestStatusNamesAClassThatCannotWork(t *testing.T) {
	const secret = "csi.storage.k8s.io/node-stage-secret-"
	cases := map[string]struct{ kind, parameter, value, says string }{
		"good":          {"rbd", "imageFeatures", "layering", ""},
		"templated":     {"rbd", secret + "namespace", "${pvc.namespace}", ""},
		"admins-id":     {"rbd", "clusterID", "by-hand", ""},
		"no-id":         {"rbd", "clusterID", "", "it has no clusterID"},
		"wrong-id":      {"rbd", "clusterID", "rook", `no clusterID "rook"; use rook-ceph`},
		"wrong-pool":    {"rbd", "pool", "blocks", `pool "blocks" is not in Ceph`},
		"wrong-data":    {"rbd", "dataPool", "ec", `dataPool "ec" is not in Ceph`},
		"no-secret":     {"rbd", secret + "name", "", "needs " + secret + "name"},
		"absent-secret": {"rbd", secret + "namespace", "default", "default/rook-csi-rbd-node does not exist"},
		"bad-secret":    {"rbd", secret + "name", "a/b", "cannot name a Secret"},
		"other-type":    {"rbd", secret + "name", "rook-csi-cephfs-node", "another type of volume; use rook-csi-rbd-node"},
		"keyless":       {"rbd", secret + "name", "rook-ceph-mon", "lacks userID or userKey"},
		"wrong-fs":      {"cephfs", "fsName", "myfs", `fsName "myfs" is not in Ceph`},
	}
	sim.Run(t, func(w *sim.World) {
		putConfig(w, sim.Namespace, `[{"clusterID":"by-hand"}]`)
		c := settle(w.Create(small))
		w.Ceph().With(func(s *cephtest.State) { s.AddPool("block", 1) })
		for name, wrong := range cases {
			parameters := map[string]string{"clusterID": c.Namespace, "pool": "block"}
			for use, user := range map[string]string{"provisioner": "provisioner", "node-stage": "node"} {
				parameters["csi.storage.k8s.io/"+use+"-secret-name"] = "rook-csi-" + wrong.kind + "-" + user
				parameters["csi.storage.k8s.io/"+use+"-secret-namespace"] = c.Namespace
			}
			parameters[wrong.parameter] = wrong.value
			sim.Must(w.Kube.StorageClasses.Create(w.Ctx, &storagev1.StorageClass{
				ObjectMeta: metav1.ObjectMeta{Name: name}, Provisioner: "any." + wrong.kind + ".csi.ceph.com", Parameters: parameters,
			}))
		}
		w.Sleep(70 * time.Second)
		for name, wrong := range cases {
			var said string
			for _, warning := range c.Object().Status.Warnings {
				if strings.HasPrefix(warning.Message, "StorageClass "+name+" cannot work") {
					said = warning.Message
				}
			}
			if !strings.Contains(said, wrong.says) || wrong.says == "" && said != "" {
				w.T.Errorf("of %s, status says %q, want %q", name, said, wrong.says)
			}
		}
	})
}
