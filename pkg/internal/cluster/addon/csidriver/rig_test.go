package csidriver_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/yaml"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/addon/csidriver"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

const (
	files  = "rook-ceph.cephfs.csi.ceph.com"
	blocks = "rook-ceph.rbd.csi.ceph.com"
	plugin = "csi-cephfsplugin"
)

var fuse = map[string]string{"fsName": "files", "mounter": "fuse"}

type rig struct{ sim.Cluster }

// start makes the least of clusters, with the driver allowed.
func start(w *sim.World) rig {
	r := rig{w.Create(func(s *cephv1.ClusterSpec) { s.Mon.Count = 1 })}
	r.set()
	r.WaitReady()
	return r
}

// set takes keys and values in turn.
func (r rig) set(pairs ...string) {
	settings := map[string]string{"ROOK_CSI_DISABLE_DRIVER": "false"}
	for pair := range slices.Chunk(pairs, 2) {
		settings[pair[0]] = pair[1]
	}
	r.SetSettings(settings)
}

func (r rig) class(driver string) *storagev1.StorageClass {
	return sim.Must(r.Kube.StorageClasses.Create(r.Ctx, &storagev1.StorageClass{
		ObjectMeta: metav1.ObjectMeta{Name: driver}, Provisioner: driver, Parameters: map[string]string{"clusterID": r.Namespace},
	}))
}

func (r rig) settled(text string) {
	r.T.Helper()
	r.Sleep(5 * time.Second)
	r.Until("the driver's condition is true and says "+text, func() bool {
		c := cephv1.FindCondition(r.Object().Status.Conditions, csidriver.Condition)
		return c != nil && c.Status == corev1.ConditionTrue && strings.Contains(c.Message, text)
	})
}

func (r rig) says(reason pass.Reason, text string) {
	r.T.Helper()
	r.Until(fmt.Sprintf("%s says %q", reason, text), func() bool {
		message, _ := r.Reason(reason)
		return strings.Contains(message, text)
	})
}

// plugins gives the UID of each pod of an app, by node.
func (r rig) plugins(app string) map[string]types.UID {
	uids := map[string]types.UID{}
	for _, pod := range sim.Must(r.Kube.Pods.ListLive(r.Ctx, "", map[string]string{"app": app})) {
		uids[pod.Spec.NodeName] = pod.UID
	}
	return uids
}

// expectRestarted checks that of all four nodes, exactly these have another plugin than before.
func (r rig) expectRestarted(before map[string]types.UID, nodes ...string) {
	r.T.Helper()
	now := r.plugins(plugin)
	changed := slices.DeleteFunc(slices.Sorted(maps.Keys(now)), func(node string) bool { return now[node] == before[node] })
	if !slices.Equal(changed, nodes) || len(now) != 4 {
		r.T.Errorf("of %d plugins, those on %v have restarted; want %v", len(now), changed, nodes)
	}
}

func (r rig) daemonSet(namespace string) *appsv1.DaemonSet {
	return sim.Must(r.Kube.Core.AppsV1().DaemonSets(namespace).Get(r.Ctx, plugin, metav1.GetOptions{}))
}

func (r rig) controller() corev1.PodSpec {
	return sim.Must(r.Kube.Core.AppsV1().Deployments(r.Namespace).Get(r.Ctx, plugin+"-provisioner", metav1.GetOptions{})).Spec.Template.Spec
}

// arguments lists those of all containers as "container argument".
func arguments(pod corev1.PodSpec) (all []string) {
	for _, c := range pod.Containers {
		for _, arg := range c.Args {
			all = append(all, c.Name+" "+arg)
		}
	}
	return all
}

// driverObjects lists the workloads, CSIDrivers and cluster-wide bindings that exist.
func (r rig) driverObjects() (names []string) {
	for _, set := range sim.Must(r.Kube.Driver.DaemonSets.ListLive(r.Ctx, "", nil)) {
		names = append(names, set.Namespace+"/"+set.Name)
	}
	for _, d := range sim.Must(r.Kube.Deployments.ListLive(r.Ctx, "", nil)) {
		if strings.Contains(d.Name, "plugin") {
			names = append(names, d.Namespace+"/"+d.Name)
		}
	}
	for _, driver := range sim.Must(r.Kube.CSIDrivers.ListLive(r.Ctx, "", nil)) {
		names = append(names, driver.Name)
	}
	for _, binding := range sim.Must(r.Kube.Driver.ClusterBindings.ListLive(r.Ctx, "", nil)) {
		names = append(names, binding.Name)
	}
	return names
}

func objectsOf(driver, namespace string) []string {
	return []string{
		namespace + "/" + plugin, namespace + "/" + plugin + "-provisioner", driver,
		"corvid-csi-controller-cephfs-" + namespace, "corvid-csi-node-cephfs-" + namespace,
	}
}

func (r rig) expectObjects(want ...string) {
	r.T.Helper()
	if got := r.driverObjects(); !slices.Equal(got, want) {
		r.T.Errorf("there are %v, want %v", got, want)
	}
}

// mount makes a volume and a pod that uses it on a node, and returns what ends the pod.
func (r rig) mount(name, node string, attributes map[string]string) (unmount func()) {
	r.Attach(r.AddCSIVolume(name, attributes), node)
	pod := sim.Must(r.Kube.Core.CoreV1().Pods("apps").Create(r.Ctx, &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{Name: name},
		Spec: corev1.PodSpec{
			NodeName: node, Containers: []corev1.Container{{Name: "user", Image: sim.ImageWithoutCeph}},
			Volumes: []corev1.Volume{{Name: "data", VolumeSource: corev1.VolumeSource{
				PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: name},
			}}},
		},
	}, metav1.CreateOptions{}))
	return func() {
		sim.Must(0, r.Kube.Pods.ForceDelete(r.Ctx, pod))
		r.Detach(name, node)
	}
}

func parse[T any](text string) *T {
	object := new(T)
	return sim.Must(object, yaml.UnmarshalStrict([]byte(text), object))
}

func (r rig) createForeign(resource schema.GroupVersionResource, namespace, text string) *unstructured.Unstructured {
	return sim.Must(r.Kube.Dynamic.Resource(resource).Namespace(namespace).Create(r.Ctx,
		&unstructured.Unstructured{Object: *parse[map[string]any](text)}, metav1.CreateOptions{}))
}

// theirs is a CephFS driver that somebody else has deployed, for k0s and with a few settings of their own.
type theirs struct {
	namespace, set, controller, account, config string
	owner                                       []metav1.OwnerReference
}

func (r rig) deploy(d theirs) {
	for _, node := range []string{"n1", "n2", "n3", "n4"} {
		r.EditNode(node, func(n *corev1.Node) { n.Labels[sim.LabelKubelet] = "var.lib.k0s.kubelet" })
	}
	sim.Must(r.Kube.CSIDrivers.Ensure(r.Ctx, &storagev1.CSIDriver{ObjectMeta: metav1.ObjectMeta{
		Name: files, Annotations: map[string]string{"csi.ceph.io/ownerref": "theirs"},
	}}))
	set := parse[appsv1.DaemonSet](fmt.Sprintf(`
spec:
  selector: {matchLabels: {app: %[1]s}}
  template:
    metadata: {labels: {app: %[1]s, team: storage}}
    spec:
      hostNetwork: true
      serviceAccountName: %[2]s
      tolerations: [{key: gpu, operator: Exists}]
      containers:
        - name: csi-cephfsplugin
          image: quay.io/cephcsi/cephcsi:v3.14.2
          args: [--nodeserver=true, --type=cephfs, --drivername=%[3]s, --instanceid=old, --forcecephkernelclient=true]
          volumeMounts: [{name: config, mountPath: /etc/ceph-csi-config/}, {name: nix, mountPath: /nix}]
        - {name: driver-registrar, image: registrar:1, args: [--kubelet-registration-path=/var/lib/k0s/kubelet/plugins/%[3]s/csi.sock]}
      volumes:
        - {name: socket, hostPath: {path: /var/lib/k0s/kubelet/plugins/%[3]s}}
        - {name: registry, hostPath: {path: /var/lib/k0s/kubelet/plugins_registry/}}
        - {name: nix, hostPath: {path: /nix}}
        - {name: config, configMap: {name: %[4]s, optional: true}}`, d.set, d.account, files, d.config))
	set.ObjectMeta = metav1.ObjectMeta{Namespace: d.namespace, Name: d.set, OwnerReferences: d.owner}
	sim.Must(r.Kube.Driver.DaemonSets.Create(r.Ctx, set))
	controller := parse[appsv1.Deployment](fmt.Sprintf(`
spec:
  selector: {matchLabels: {app: %[1]s}}
  template:
    metadata: {labels: {app: %[1]s}}
    spec:
      containers:
        - name: csi-cephfsplugin
          image: quay.io/cephcsi/cephcsi:v3.14.2
          args: [--controllerserver=true, --drivername=$(NAME)]
          env: [{name: NAME, value: %[2]s}]
        - {name: csi-provisioner, image: provisioner:1}`, d.controller, files))
	controller.ObjectMeta = metav1.ObjectMeta{Namespace: d.namespace, Name: d.controller, OwnerReferences: d.owner}
	sim.Must(r.Kube.Driver.Deployments.Create(r.Ctx, controller))
	r.Sleep(5 * time.Second)
}

// idle makes a Deployment that stands for another operator.
func (r rig) idle(namespace, name string, labels map[string]string) *appsv1.Deployment {
	return sim.Must(r.Kube.Driver.Deployments.Create(r.Ctx, &appsv1.Deployment{
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name},
		Spec: appsv1.DeploymentSpec{
			Replicas: new(int32(1)), Selector: &metav1.LabelSelector{MatchLabels: labels},
			Template: corev1.PodTemplateSpec{
				ObjectMeta: metav1.ObjectMeta{Labels: labels},
				Spec:       corev1.PodSpec{Containers: []corev1.Container{{Name: "idle", Image: sim.ImageWithoutCeph}}},
			},
		},
	}))
}

// expectInherited checks corvid's own DaemonSet for what deploy set.
func (r rig) expectInherited(namespace string) {
	r.T.Helper()
	template := r.daemonSet(namespace).Spec.Template
	c := template.Spec.Containers[0]
	if c.Image != "quay.io/cephcsi/cephcsi:v3.14.2" || !slices.Contains(c.Args, "--instanceid=old") ||
		template.Labels["team"] != "storage" ||
		!slices.Contains(c.Args, "--stagingpath=/var/lib/k0s/kubelet/plugins/kubernetes.io/csi/") ||
		c.VolumeMounts[len(c.VolumeMounts)-1].MountPath != "/nix" || template.Spec.Tolerations[0].Key != "gpu" {
		r.T.Errorf("the new pod has lost a setting of the old: %+v", template)
	}
}
