package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/corvid-operator/corvid/e2e/harness"
)

// Neither Rook nor ceph-csi-operator runs in the lab. Their drivers are the real one, under their names and owners.
type theirDriver struct {
	driverRig
	plugin, controller corev1.PodSpec
}

const driverCRD = `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: drivers.csi.ceph.io}
spec:
  group: csi.ceph.io
  scope: Namespaced
  names: {kind: Driver, plural: drivers}
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]`

func TestDriversOfOthersAreTakenOver(t *testing.T) {
	lab := harness.New(t, harness.Options{CSI: true, Budget: 15 * time.Minute, Settings: twoPlugins(nil)})
	r := startDriverRig(lab, harness.Small)
	r.Apply(driverFilesystem)
	class := r.c.FileClass("files", "files", nil)
	r.awaitDriver("with ceph-csi")
	apps := r.Kube.AppsV1()
	set, err := apps.DaemonSets(r.Namespace).Get(r.Ctx, "csi-cephfsplugin", metav1.GetOptions{})
	r.Must(err)
	controller, err := apps.Deployments(r.Namespace).Get(r.Ctx, "csi-cephfsplugin-provisioner", metav1.GetOptions{})
	r.Must(err)
	d := theirDriver{r, set.Spec.Template.Spec, controller.Spec.Template.Spec}
	d.turnOff()
	d.ofRook(class)
	d.turnOff()
	d.ofOperator(class)
}

func (d theirDriver) turnOff() {
	d.SetSettings(twoPlugins(map[string]string{"ROOK_CSI_DISABLE_DRIVER": "true"}))
	d.awaitDriver("corvid runs no CSI driver")
	d.Kubectl("wait", "--for=delete", "--timeout=1m", "csidriver/"+d.DriverName("cephfs"))
	// The next controller need not wait for the leases of the last.
	d.Kubectl("wait", "--for=delete", "--timeout=1m", "pods", "--selector", "app=csi-cephfsplugin-provisioner")
	d.Kubectl("delete", "leases", "--all")
}

// deploy runs the driver, and grants its accounts what their own manifests would.
func (d theirDriver) deploy(plugin, controller string, owner metav1.OwnerReference, annotations map[string]string) {
	template := func(app string, pod corev1.PodSpec) (metav1.ObjectMeta, *metav1.LabelSelector, corev1.PodTemplateSpec) {
		labels := map[string]string{"app": app}
		return metav1.ObjectMeta{Name: app, OwnerReferences: []metav1.OwnerReference{owner}}, &metav1.LabelSelector{MatchLabels: labels},
			corev1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{Labels: labels}, Spec: pod}
	}
	for role, pod := range map[string]corev1.PodSpec{"node": d.plugin, "controller": d.controller, "leases": d.controller} {
		_, err := d.Kube.RbacV1().ClusterRoleBindings().Update(d.Ctx, &rbacv1.ClusterRoleBinding{
			ObjectMeta: metav1.ObjectMeta{Name: d.Namespace + "-" + role},
			RoleRef:    rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "ClusterRole", Name: "corvid-csi-" + role},
			Subjects:   []rbacv1.Subject{{Kind: rbacv1.ServiceAccountKind, Namespace: d.Namespace, Name: pod.ServiceAccountName}},
		}, metav1.UpdateOptions{})
		d.Must(err)
	}
	_, err := d.Kube.StorageV1().CSIDrivers().Create(d.Ctx,
		&storagev1.CSIDriver{ObjectMeta: metav1.ObjectMeta{Name: d.DriverName("cephfs"), Annotations: annotations}}, metav1.CreateOptions{})
	d.Must(err)
	set, deployment := &appsv1.DaemonSet{}, &appsv1.Deployment{}
	set.ObjectMeta, set.Spec.Selector, set.Spec.Template = template(plugin, d.plugin)
	deployment.ObjectMeta, deployment.Spec.Selector, deployment.Spec.Template = template(controller, d.controller)
	_, err = d.Kube.AppsV1().DaemonSets(d.Namespace).Create(d.Ctx, set, metav1.CreateOptions{})
	d.Must(err)
	_, err = d.Kube.AppsV1().Deployments(d.Namespace).Create(d.Ctx, deployment, metav1.CreateOptions{})
	d.Must(err)
	d.Kubectl("rollout", "status", "--timeout=2m", "daemonset/"+plugin)
}

// idleOperator makes a Deployment that stands for one, and returns a reference to it.
func (d theirDriver) idleOperator(name, labels string, replicas int) metav1.OwnerReference {
	d.Apply(fmt.Sprintf(`
apiVersion: apps/v1
kind: Deployment
metadata: {name: %s}
spec:
  replicas: %d
  selector: {matchLabels: %s}
  template:
    metadata: {labels: %[3]s}
    spec: {terminationGracePeriodSeconds: 1, containers: [{name: idle, image: %q, command: [sleep, infinity]}]}`,
		name, replicas, labels, d.CephImage("20")))
	return d.referenceTo("apps/v1", "Deployment", name)
}

func (d theirDriver) referenceTo(apiVersion, kind, name string) metav1.OwnerReference {
	uid := d.Kubectl("get", kind, name, "-o", "jsonpath={.metadata.uid}")
	return metav1.OwnerReference{APIVersion: apiVersion, Kind: kind, Name: name, UID: types.UID(uid), Controller: new(true)}
}

func (d theirDriver) ofRook(class string) {
	const plugin = "csi-cephfsplugin"
	d.deploy(plugin, plugin+"-provisioner", d.idleOperator("rook-ceph-operator", "{stands-for: rook}", 0), nil)
	d.Claim("rooks", class, "1Gi")
	d.ClaimPod("rooks", "rooks", "n1")
	writer, before := d.StartFileWriter("rooks"), d.plugins(plugin)

	d.SetSettings(twoPlugins(nil))
	d.awaitDriver("as Rook made it")
	d.Kubectl("delete", "deployment", "rook-ceph-operator", "--cascade=foreground")
	writer.GoesOn()
	if diff := cmp.Diff(before, d.plugins(plugin)); diff != "" {
		d.T.Errorf("the adoption restarted node plugins:\n%s", diff)
	}
	d.SetSettings(twoPlugins(map[string]string{"CSI_LOG_LEVEL": "1"}))
	d.awaitNewPlugin(plugin, "n2", before["n2"])
	d.awaitWarning("NodePluginUpdateHeld", "on nodes n1,")
	writer.GoesOn()
	d.RemovePod("rooks")
	d.DeleteClaim("rooks")
}

func (d theirDriver) ofOperator(class string) {
	name := d.DriverName("cephfs")
	d.Apply(driverCRD)
	defer d.Kubectl("delete", "crd", "drivers.csi.ceph.io")
	d.WaitForCRDs()
	d.Apply("apiVersion: csi.ceph.io/v1\nkind: Driver\nmetadata: {name: " + name + "}")
	d.idleOperator("ceph-csi-controller-manager", "{control-plane: ceph-csi-op-controller-manager}", 1)
	d.Kubectl("create", "configmap", "ceph-csi-config", "--from-literal",
		"config.json="+d.Kubectl("get", "configmap", "rook-ceph-csi-config", "-o", "jsonpath={.data.csi-cluster-config-json}"))
	for _, pod := range []*corev1.PodSpec{&d.plugin, &d.controller} {
		for i, volume := range pod.Volumes {
			if volume.Name == "ceph-csi-configs" {
				pod.Volumes[i].VolumeSource = corev1.VolumeSource{
					ConfigMap: &corev1.ConfigMapVolumeSource{LocalObjectReference: corev1.LocalObjectReference{Name: "ceph-csi-config"}},
				}
			}
		}
	}
	d.deploy(name+"-nodeplugin", name+"-ctrlplugin", d.referenceTo("csi.ceph.io/v1", "Driver", name),
		map[string]string{"csi.ceph.io/ownerref": fmt.Sprintf(`{"Namespace":%q,"Name":%q}`, d.Namespace, name)})
	d.SetSettings(twoPlugins(nil))
	d.awaitDriver("is run by ceph-csi-operator")
	d.Claim("theirs", class, "1Gi", harness.Shared)
	d.ClaimPod("theirs", "theirs", "n1")
	writer, before := d.StartFileWriter("theirs"), d.plugins(name+"-nodeplugin")

	said := d.CLI("adopt", "--csi", "--yes")
	d.Logf("%s", said)
	after := d.plugins("csi-cephfsplugin")
	if after["n1"] != before["n1"] || after["n2"] == before["n2"] || after["n2"] == "" || !strings.Contains(said, "on nodes n1,") {
		d.T.Errorf("the plugins were %v and are %v; only that of n2 should be new, and the command should say so", before, after)
	}
	left := d.Kubectl("get", "daemonsets,deployments,drivers", "-o", "name")
	if replicas := d.Kubectl("get", "deployment", "ceph-csi-controller-manager", "-o", "jsonpath={.spec.replicas}"); replicas != "1" ||
		strings.Contains(left, name) {
		d.T.Errorf("ceph-csi-operator has %s replicas, and these are left:\n%s", replicas, left)
	}
	writer.GoesOn()
	d.ClaimPod("ours", "theirs", "n2")
	d.InPod("ours", "test -s /data/written-theirs")
	d.RemovePod("theirs")
	d.awaitNewPlugin("csi-cephfsplugin", "n1", before["n1"])
	d.Claim("ours", class, "1Gi")
	d.WaitBound("ours")
}
