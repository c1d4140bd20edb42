package csidriver_test

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/addon/csidriver"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

func TestDriverComesWithAClassAndStaysForAVolume(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := start(w)
		r.settled("corvid runs no CSI driver")
		class := r.class(files)
		r.settled(files + " runs in namespace rook-ceph, with ceph-csi v3.17.1")
		r.expectObjects(objectsOf(files, r.Namespace)...)
		volume, before := r.AddCSIVolume("data", fuse), r.plugins(plugin)

		w.Sleep(2 * time.Minute)
		w.Operator.Writes()
		w.Operator.Image += "-next"
		w.Operator.Start()
		w.Sleep(6 * time.Minute)
		for _, write := range w.Operator.Writes() {
			if strings.Contains(write.Name, "csi") {
				t.Errorf("a new corvid made the call %v", write)
			}
		}
		sim.Must(0, w.Kube.StorageClasses.Delete(w.Ctx, class))
		r.set("CSI_DRIVER_NAME_PREFIX", "other", "CORVID_CSI_NAMESPACE", "drivers")
		r.says(csidriver.ReasonSettingHeld, "CSI_DRIVER_NAME_PREFIX=other is not in force")
		r.set("ROOK_CSI_DISABLE_DRIVER", "true")
		r.says(csidriver.ReasonSettingHeld, "ROOK_CSI_DISABLE_DRIVER turns "+files+" off, but it has volumes")
		r.expectRestarted(before)

		r.set()
		sim.Must(0, w.Kube.Volumes.Delete(w.Ctx, volume))
		r.settled("corvid runs no CSI driver")
		r.expectObjects()
	})
}

func TestOneSetServesEveryClusterAndOutlivesTheFirst(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := start(w)
		second := rig{w.CreateIn("second", func(s *cephv1.ClusterSpec) { s.Mon.Count, s.DataDirHostPath = 1, "/var/lib/second" })}
		second.WaitReady()
		sim.Must(kinds.BlockPools.In(w.Kube).Create(w.Ctx,
			&cephv1.CephBlockPool{ObjectMeta: metav1.ObjectMeta{Namespace: "second", Name: "p"}}))
		second.settled(blocks + " runs in namespace rook-ceph")
		config := sim.Must(w.Kube.Core.CoreV1().ConfigMaps(r.Namespace).Get(w.Ctx, "rook-ceph-csi-config", metav1.GetOptions{}))
		if list := config.Data["csi-cluster-config-json"]; !strings.Contains(list, `"clusterID":"second"`) {
			t.Errorf("the driver knows only %s", list)
		}
		// With no volume yet, the prefix follows the first class.
		second.class("rbd.csi.ceph.com")
		second.Until("the driver has the class's name", func() bool {
			objects := second.driverObjects()
			return slices.Contains(objects, "rbd.csi.ceph.com") && !slices.Contains(objects, blocks)
		})
		second.settled("rbd.csi.ceph.com runs in namespace rook-ceph")
		second.class("second.rbd.csi.ceph.com")
		second.says(csidriver.ReasonNoDriver, "so use rbd.csi.ceph.com")

		w.DeleteNamespace(r.Namespace)
		second.settled("rbd.csi.ceph.com runs in namespace second")
	})
}

func TestKilledWhileMakingAndRemovingADriver(t *testing.T) {
	sim.KillAfterEachWrite(t, func(w *sim.World, arm func()) {
		r := start(w)
		arm()
		class := r.class(files)
		r.settled("with ceph-csi")
		r.expectObjects(objectsOf(files, r.Namespace)...)
		sim.Must(0, w.Kube.StorageClasses.Delete(w.Ctx, class))
		r.settled("corvid runs no CSI driver")
		r.expectObjects()
	})
}

func TestAnUpdateSparesNodesWithFUSEMounts(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := start(w)
		r.class(files)
		r.settled("with ceph-csi")
		unmount := r.mount("fused", "n1", fuse)
		r.mount("kernel", "n2", map[string]string{"fsName": "files"})
		before := r.plugins(plugin)
		w.Operator.AfterEachWrite(func(call sim.Call) {
			if registered := r.registered(); call.Resource == "pods" && registered < 3 {
				t.Errorf("after %v only %d nodes have a plugin", call, registered)
			}
		})
		r.set("CSI_LOG_LEVEL", "2")
		r.says(csidriver.ReasonUpdateHeld, "on nodes n1, since a restart would cut off mounts that they serve (FUSE or NBD), "+
			"such as that of claim apps/fused")
		r.settled("with ceph-csi")
		r.expectRestarted(before, "n2", "n3", "n4")

		before = r.plugins(plugin)
		r.set("CSI_LOG_LEVEL", "2", "CSI_PLUGIN_NODE_AFFINITY", "kubernetes.io/hostname=n1,n3")
		r.says(csidriver.ReasonSettingHeld, "off nodes with mounted volumes: n2;")
		r.set("CSI_LOG_LEVEL", "2", "CSI_PROVISIONER_REPLICAS", "1")
		r.settled("with ceph-csi")
		r.expectRestarted(before)

		unmount()
		w.Sleep(time.Minute)
		r.expectRestarted(before, "n1")

		before = r.plugins(plugin)
		sim.Must(w.Kube.Driver.DaemonSets.Patch(w.Ctx, r.daemonSet(r.Namespace), func(set *appsv1.DaemonSet) {
			set.Spec.Template.Annotations["kubectl.kubernetes.io/restartedAt"] = "now"
		}))
		w.Sleep(2 * time.Minute)
		r.expectRestarted(before, "n1", "n2", "n3", "n4")
	})
}

func (r rig) registered() (count int) {
	for _, node := range sim.Must(r.Kube.CSINodes.ListLive(r.Ctx, "", nil)) {
		count += len(node.Spec.Drivers)
	}
	return count
}

func TestMistakesStopAtTheFirstNode(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := start(w)
		r.class(files)
		r.settled("with ceph-csi")
		before := r.plugins(plugin)
		r.set("ROOK_CSI_CEPH_IMAGE", "quay.io/cephcsi/typo:v1")
		r.says(csidriver.ReasonImageNotRun, "cannot pull image quay.io/cephcsi/typo:v1")
		r.set("ROOK_CSI_CEPH_IMAGE", sim.ImageWithoutCeph)
		r.says(csidriver.ReasonImageNotRun, "holds no ceph-csi")
		r.expectRestarted(before)

		r.set("ROOK_CSI_KUBELET_DIR_PATH", "/wrong")
		r.says(csidriver.ReasonNotRegistered, "if the kubelet's directory there is not /wrong, set ROOK_CSI_KUBELET_DIR_PATH")
		r.says(csidriver.ReasonUpdating, "has halted")
		if registered := r.registered(); registered != 3 {
			t.Errorf("%d nodes have a plugin, want 3", registered)
		}
		r.set()
		r.settled("with ceph-csi")
		if registered := r.registered(); registered != 4 || len(r.plugins("corvid-csi-version")) > 0 {
			t.Errorf("once the setting is gone, %d nodes have a plugin, or the pod that ran the image is left", registered)
		}
	})
}

func TestFlagsAreThoseOfTheImage(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := start(w)
		r.class(files)
		const fencing = plugin + " --enable-fencing=true"
		r.set("CSI_ENABLE_FENCING", "true", "CSI_CLUSTER_NAME", "$(POD_IP)")
		r.settled("v3.17.1")
		if args := arguments(r.controller()); !slices.Contains(args, fencing) ||
			!slices.Contains(args, plugin+" --clustername=$$(POD_IP)") {
			t.Errorf("the controller has %q", args)
		}
		r.set("CSI_ENABLE_FENCING", "true", "ROOK_CSI_CEPH_IMAGE", sim.DriverImages+"3.12.3")
		r.says(csidriver.ReasonSettingHeld, "ceph-csi v3.12.3 has no fencing")
		if slices.Contains(append(arguments(r.controller()), arguments(r.daemonSet(r.Namespace).Spec.Template.Spec)...), fencing) {
			t.Error("an image gets a flag that it lacks")
		}
	})
}

func TestAKernelWithoutRBDIsNamed(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		w.Crash(func(p *sim.Process) error {
			if p.Pod.Labels["app"] == "csi-rbdplugin" && p.Node.Name == "n3" {
				return errors.New("an error (exit status 1) occurred while running modprobe args: [rbd]")
			}
			return nil
		})
		r := start(w)
		r.class(blocks)
		r.says(csidriver.ReasonKernelLacksRBD, "on nodes n3,")
		r.set("CSI_LOG_LEVEL", "1")
		r.says(csidriver.ReasonUpdating, "Updating")
		r.settled("with ceph-csi")
	})
}

func TestSnapshotterFollowsTheCRDs(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := start(w)
		class := r.class(files)
		r.settled("with ceph-csi")
		has := func(argument string) func() bool {
			return func() bool { return slices.Contains(arguments(r.controller()), "csi-snapshotter "+argument) }
		}
		if has("--leader-election=true")() {
			t.Error("the snapshotter runs without its CRDs")
		}
		before, api := r.plugins(plugin), schema.GroupVersion{Group: "snapshot.storage.k8s.io", Version: "v1"}
		w.InstallCRDs(api.Group)
		w.Until("the snapshotter runs", has("--feature-gates=CSIVolumeGroupSnapshot=false"))
		w.InstallCRDs("groupsnapshot.storage.k8s.io")
		w.Until("it takes groups", has("--feature-gates=CSIVolumeGroupSnapshot=true"))

		r.createForeign(api.WithResource("volumesnapshotclasses"), "",
			"{kind: VolumeSnapshotClass, metadata: {name: daily}, driver: "+files+"}")
		r.says(csidriver.ReasonNoSnapshotController, "VolumeSnapshotClass daily")
		sim.Must(w.Kube.Core.CoordinationV1().Leases("kube-system").Create(w.Ctx, &coordinationv1.Lease{
			ObjectMeta: metav1.ObjectMeta{Name: "snapshot-controller-leader"},
			Spec:       coordinationv1.LeaseSpec{LeaseDurationSeconds: new(int32(3600)), RenewTime: new(metav1.NowMicro())},
		}, metav1.CreateOptions{}))
		r.createForeign(api.WithResource("volumesnapshotcontents"), "",
			"{kind: VolumeSnapshotContent, metadata: {name: kept}, spec: {driver: "+files+"}}")
		sim.Must(0, w.Kube.StorageClasses.Delete(w.Ctx, class))
		w.Sleep(2 * time.Minute)
		if message, still := r.Reason(csidriver.ReasonNoSnapshotController); still {
			t.Error(message)
		}
		r.expectRestarted(before)
	})
}

func TestADeletedCSIDriverComesBackWithItsRecord(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := start(w)
		r.set("CORVID_CSI_NAMESPACE", "drivers")
		r.class(files)
		r.settled("in namespace drivers")
		r.mount("fused", "n1", fuse)
		r.set()
		before := r.plugins(plugin)
		sim.Must(0, w.Kube.CSIDrivers.DeleteNamed(w.Ctx, "", files))
		r.settled("in namespace drivers")
		r.expectObjects(objectsOf(files, "drivers")...)
		r.expectRestarted(before)
		if pod := r.daemonSet("drivers").Spec.Template.Spec; !pod.HostNetwork || pod.DNSPolicy != corev1.DNSClusterFirstWithHostNet {
			t.Error("the plugin is not on the host's network")
		}
	})
}
