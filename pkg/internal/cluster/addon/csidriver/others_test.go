package csidriver_test

import (
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/cli/operate"
	"github.com/corvid-operator/corvid/pkg/internal/cli/session"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/addon/csidriver"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

var (
	byHand  = theirs{namespace: "csi", set: "nodeplugin", controller: "ctrlplugin", account: "theirs", config: "ceph-csi-config"}
	drivers = schema.GroupVersionResource{Group: "csi.ceph.io", Version: "v1", Resource: "drivers"}
)

func (r rig) request() []metav1.OwnerReference {
	r.InstallCRDs("csi.ceph.io")
	driver := r.createForeign(drivers, "csi", "{apiVersion: csi.ceph.io/v1, kind: Driver, metadata: {name: "+files+"}}")
	return []metav1.OwnerReference{*metav1.NewControllerRef(driver, driver.GroupVersionKind())}
}

func TestADriverOfAnotherIsOnlyFed(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := start(w)
		r.deploy(byHand)
		r.class(files)
		sim.Must(kinds.BlockPools.In(w.Kube).Create(w.Ctx,
			&cephv1.CephBlockPool{ObjectMeta: metav1.ObjectMeta{Namespace: r.Namespace, Name: "p"}}))
		r.settled(files + " is run by DaemonSet csi/nodeplugin, and corvid feeds it")
		w.Sleep(5 * time.Minute)
		r.expectObjects("csi/nodeplugin", "csi/ctrlplugin", files)

		// Once it has gone for good, corvid steps in.
		sim.Must(0, w.Kube.Driver.Deployments.DeleteNamed(w.Ctx, "csi", "ctrlplugin"))
		sim.Must(0, w.Kube.Driver.DaemonSets.DeleteNamed(w.Ctx, "csi", "nodeplugin"))
		r.set("ROOK_CSI_KUBELET_DIR_PATH", "/var/lib/k0s/kubelet")
		r.settled(files + " runs in namespace rook-ceph")
	})
}

func TestADriverThatTheCSIOperatorIsAskedForIsLeftToIt(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := start(w)
		r.request()
		r.class(files)
		r.settled("is run by ceph-csi-operator in namespace csi")
		r.expectObjects()
	})
}

func TestASecondDaemonSetIsNamedAndCanTakeOver(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := start(w)
		r.class(files)
		r.settled("with ceph-csi")
		r.AddCSIVolume("data", fuse)
		rival := r.daemonSet(r.Namespace)
		rival.ObjectMeta = metav1.ObjectMeta{Namespace: sim.OperatorNamespace, Name: "rival"}
		rival.Spec.Template.Spec.NodeSelector = map[string]string{"not": "yet"}
		sim.Must(w.Kube.Driver.DaemonSets.Create(w.Ctx, rival))
		r.says(csidriver.ReasonConflict, "DaemonSet "+sim.OperatorNamespace+"/rival serves the socket")

		r.set("ROOK_CSI_DISABLE_DRIVER", "true")
		r.says(csidriver.ReasonSettingHeld, "to run the driver yourself")
		sim.Must(0, w.Kube.Driver.DaemonSets.DeleteNamed(w.Ctx, r.Namespace, plugin))
		r.settled("corvid runs no CSI driver")
		r.expectObjects(sim.OperatorNamespace+"/rival", files)
	})
}

func TestADriverOfAnOlderRookIsAdoptedInPlace(t *testing.T) {
	sim.KillAfterEachWrite(t, func(w *sim.World, arm func()) {
		r := start(w)
		rook := r.idle("rook", "rook-ceph-operator", map[string]string{"stands-for": "rook"})
		owner := []metav1.OwnerReference{*metav1.NewControllerRef(rook, appsv1.SchemeGroupVersion.WithKind("Deployment"))}
		r.deploy(theirs{"rook", plugin, plugin + "-provisioner", "rook-csi-cephfs-plugin-sa", "rook-ceph-csi-config", owner})
		holder := r.daemonSet("rook")
		holder.ObjectMeta = metav1.ObjectMeta{Namespace: "rook", Name: plugin + "-holder-rook-ceph", OwnerReferences: owner}
		holder.Spec.Selector.MatchLabels["app"], holder.Spec.Template.Labels["app"] = "holder", "holder"
		holder.Spec.Template.Spec.Containers = []corev1.Container{{Name: "holder", Image: sim.ImageWithoutCeph}}
		holder.Spec.Template.Spec.Volumes = holder.Spec.Template.Spec.Volumes[:1]
		sim.Must(w.Kube.Driver.DaemonSets.Create(w.Ctx, holder))
		r.mount("fused", "n1", fuse)
		r.settled("is run by Rook in namespace rook")
		before, holders := r.plugins(plugin), r.plugins("holder")

		arm()
		sim.Must(w.Kube.Deployments.PatchAnyVersion(w.Ctx, rook, func(d *appsv1.Deployment) { d.Spec.Replicas = new(int32(0)) }))
		r.settled("runs in namespace rook as Rook made it")
		sim.Must(0, w.Kube.Deployments.Delete(w.Ctx, rook))
		// What it has already changes nothing, and nor do the images of sidecars that it lacks.
		r.set("ROOK_CSI_KUBELET_DIR_PATH", "/var/lib/k0s/kubelet", "ROOK_CSI_ENABLE_CEPHFS", "true", "CSI_PROVISIONER_REPLICAS", "1",
			"ROOK_CSI_ATTACHER_IMAGE", "attacher:1", "ROOK_CSI_RESIZER_IMAGE", "resizer:1", "ROOK_CSI_SNAPSHOTTER_IMAGE", "snapshotter:1",
			"ROOK_CSIADDONS_IMAGE", "addons:1")
		w.Sleep(time.Minute)
		r.settled("as Rook made it")
		r.expectRestarted(before)
		if w.Operator.Kills() > 0 {
			return
		}
		w.Operator.KillAfter(0)

		// This reaches the controller alone.
		r.set("CSI_GRPC_TIMEOUT_SECONDS", "99", "ROOK_CSI_KUBELET_DIR_PATH", "/var/lib/k0s/kubelet", "ROOK_CSIADDONS_IMAGE", "addons:1")
		r.settled("with ceph-csi v3.14.2")
		w.Sleep(time.Minute)
		r.expectRestarted(before)

		r.set("CSI_LOG_LEVEL", "1")
		r.says(csidriver.ReasonUpdateHeld, "on nodes n1,")
		r.settled("with ceph-csi v3.14.2")
		r.expectRestarted(before, "n2", "n3", "n4")
		r.expectInherited("rook")
		if now := r.plugins("holder"); len(now) != 4 || now["n2"] != holders["n2"] || !r.daemonSet("rook").Spec.Template.Spec.HostPID {
			w.T.Error("a holder pod has gone, or the plugin cannot enter its network")
		}
	})
}

func TestALookalikeWhosePodsDoNotRunGetsNoRights(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := start(w)
		w.Crash(func(p *sim.Process) error {
			if p.Pod.Namespace == "tenant" {
				return io.EOF
			}
			return nil
		})
		r.deploy(theirs{"tenant", plugin, plugin + "-provisioner", "rook-csi-cephfs-plugin-sa", "none", nil})
		r.class(files)
		r.settled("is run by DaemonSet tenant/" + plugin)
		r.expectObjects("tenant/"+plugin, "tenant/"+plugin+"-provisioner", files)
	})
}

func TestALookalikeCountsOnlyOnceAPodOfItHasTheSocket(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := start(w)
		set := sim.Must(w.Kube.Driver.DaemonSets.Create(w.Ctx, parse[appsv1.DaemonSet](`
metadata: {namespace: tenant, name: `+plugin+`}
spec:
  selector: {matchLabels: {app: lookalike}}
  updateStrategy: {type: OnDelete}
  template:
    metadata: {labels: {app: lookalike}}
    spec:
      serviceAccountName: rook-csi-cephfs-plugin-sa
      containers: [{name: idle, image: "`+sim.ImageWithoutCeph+`"}]`)))
		w.Until("its ordinary pods are ready", func() bool { return r.daemonSet("tenant").Status.NumberReady == 4 })
		sim.Must(w.Kube.Driver.DaemonSets.PatchAnyVersion(w.Ctx, set, func(next *appsv1.DaemonSet) {
			next.Spec.Template.Spec.Volumes = *parse[[]corev1.Volume](`
- {name: socket, hostPath: {path: /var/lib/kubelet/plugins/` + files + `}}
- {name: registry, hostPath: {path: /var/lib/kubelet/plugins_registry}}`)
		}))
		r.class(files)
		w.Sleep(20 * time.Second)
		r.expectObjects(slices.Insert(objectsOf(files, r.Namespace), 1, "tenant/"+plugin)...)
		r.settled(files + " runs in namespace rook-ceph")

		sim.Must(0, w.Kube.Pods.ForceDelete(w.Ctx, sim.Must(w.Kube.Pods.ListLive(w.Ctx, "tenant", nil))[0]))
		r.says(csidriver.ReasonConflict, "DaemonSet tenant/"+plugin+" serves the socket")
	})
}

func (r rig) adopt(args ...string) string {
	r.T.Helper()
	app := session.NewApp()
	app.Connect = func() (*session.Connection, error) {
		return &session.Connection{Kube: kube.NewClient(r.NewClientsets(sim.Hooks{})), ContextNamespace: r.Namespace}, nil
	}
	var out strings.Builder
	command := operate.AdoptCommand(app)
	command.SetArgs(append([]string{"--csi"}, args...))
	command.SetOut(&out)
	command.SetErr(&out)
	if err := command.ExecuteContext(r.Ctx); err != nil {
		r.T.Fatalf("%v\n%s", err, &out)
	}
	return out.String()
}

func TestAdoptTakesOverFromTheCSIOperator(t *testing.T) {
	sim.KillAfterEachWrite(t, func(w *sim.World, arm func()) {
		r, driver := start(w), byHand
		driver.owner = r.request()
		operator := r.idle("csi", "manager", map[string]string{"control-plane": "ceph-csi-op-controller-manager"})
		sim.Must(w.Kube.ConfigMaps.Create(w.Ctx, &corev1.ConfigMap{
			ObjectMeta: metav1.ObjectMeta{Namespace: "csi", Name: driver.config},
			Data: map[string]string{"config.json": `[{"clusterID":"rook-ceph","monitors":["192.0.2.1:6789"]},` +
				`{"clusterID":"group","monitors":["192.0.2.1:6789"],"cephFS":{"subvolumeGroup":"g"}},` +
				`{"clusterID":"far","monitors":["192.0.2.9:6789"]}]`},
		}))
		r.deploy(driver)
		r.mount("fused", "n1", fuse)
		r.settled("is run by ceph-csi-operator")
		before := r.plugins(driver.set)
		if plan := r.adopt("--dry-run"); !strings.Contains(plan, "ROOK_CSI_KUBELET_DIR_PATH=/var/lib/k0s/kubelet") {
			w.T.Errorf("the plan is:\n%s", plan)
		}
		r.expectObjects("csi/nodeplugin", "csi/ctrlplugin", files)

		arm()
		if said := r.adopt("--yes"); !strings.Contains(said, "on nodes n1,") {
			w.T.Errorf("the command said:\n%s", said)
		}
		r.expectRestarted(before, "n2", "n3", "n4")
		r.expectObjects(objectsOf(files, "csi")...)
		r.expectInherited("csi")
		operator = sim.Must(w.Kube.Core.AppsV1().Deployments("csi").Get(w.Ctx, operator.Name, metav1.GetOptions{}))
		object, _, _ := w.Kube.CSIDrivers.Live(w.Ctx, "", files)
		if *operator.Spec.Replicas != 1 || object.Annotations["csi.ceph.io/ownerref"] != "" {
			w.T.Error("ceph-csi-operator is still stopped, or could run the driver again")
		}
		config := sim.Must(w.Kube.Core.CoreV1().ConfigMaps("csi").Get(w.Ctx, "rook-ceph-csi-config", metav1.GetOptions{}))
		list := config.Data["csi-cluster-config-json"]
		if strings.Contains(list, "192.0.2.1:") || !strings.Contains(list, `"subvolumeGroup":"g"`) ||
			!strings.Contains(list, "192.0.2.9:") {
			w.T.Errorf("the driver's clusters are %s", list)
		}
	})
}
