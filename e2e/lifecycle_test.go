package e2e

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/e2e/harness"
	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

func awaitDeletion(lab *harness.Lab, namespace, name string) {
	lab.T.Helper()
	clusters := lab.Corvid.CephV1().CephClusters(namespace)
	lab.Must(clusters.Delete(lab.Ctx, name, metav1.DeleteOptions{PropagationPolicy: new(metav1.DeletePropagationForeground)}))
	lab.Eventually("the CephCluster is gone", 4*time.Minute, func() error {
		object, err := clusters.Get(lab.Ctx, name, metav1.GetOptions{})
		if err != nil {
			return harness.IgnoreMissing(err)
		}
		return errors.New(object.Status.Message)
	})
}

func fsidOf(c *harness.Cluster) string { return strings.TrimSpace(c.Ceph("fsid")) }

// TestDeletion deletes a cluster and gets it back, then erases it and makes another in its place.
func TestDeletion(t *testing.T) {
	lab := harness.New(t, harness.Options{Budget: 12 * time.Minute})
	c := lab.Cluster(harness.Small)
	c.Create()
	c.WaitReady()
	c.WriteData()
	fsid := fsidOf(c)

	awaitDeletion(lab, c.Namespace, c.Name)
	// A pod's object outlasts its containers for a moment.
	for _, pod := range c.Pods("ceph_daemon_type") {
		if !harness.PodEnded(pod) {
			t.Errorf("%s is still %s", pod.Name, pod.Status.Phase)
		}
	}
	c.Create()
	c.WaitReady()
	c.CheckData()

	c.Edit(func(spec *cephv1.ClusterSpec) { spec.CleanupPolicy.Confirmation = cephv1.DestroyDataConfirmation })
	awaitDeletion(lab, c.Namespace, c.Name)
	for _, node := range harness.Nodes {
		if left, err := os.ReadDir(lab.HostPath(node, c.Spec.DataDirHostPath)); len(left) > 0 || err != nil && !os.IsNotExist(err) {
			t.Errorf("%s still holds %v: %v", node, left, err)
		}
	}
	c.Create()
	c.WaitReady()
	if again := fsidOf(c); again == fsid || !strings.Contains(c.Ceph("osd", "stat"), "1 up") {
		t.Errorf("the new cluster has fsid %s after %s, and %s", again, fsid, c.Ceph("osd", "stat"))
	}
}

// TestKeyRotation rotates every daemon's key and the admin's, and kills the operator on the way.
func TestKeyRotation(t *testing.T) {
	lab := harness.New(t, harness.Options{Budget: 12 * time.Minute})
	c := lab.Cluster(harness.Size{Mons: 3, Mgrs: 1, OSDs: 1})
	c.Create()
	c.WaitReady()
	c.WriteData()
	rotateKeys(lab, c)
}

// TestKeyTypeAfterUpgrade moves a cluster that was born with aes keys to aes256k.
func TestKeyTypeAfterUpgrade(t *testing.T) {
	lab := harness.New(t, harness.Options{Budget: 15 * time.Minute})
	c := lab.Cluster(harness.Size{Mons: 3, Mgrs: 1, OSDs: 1})
	c.Spec.CephVersion.Image = lab.CephImage("18")
	c.Create()
	c.WaitReady()
	c.WriteData()
	c.Edit(func(spec *cephv1.ClusterSpec) { spec.CephVersion.Image = lab.CephImage("20") })
	c.WaitFor("the upgrade has ended", 8*time.Minute, func(s cephv1.ClusterStatus) bool {
		return s.Phase == cephv1.PhaseReady && strings.HasPrefix(s.Version.Version, "20.")
	})
	rotateKeys(lab, c)
}

func rotateKeys(lab *harness.Lab, c *harness.Cluster) {
	keyOf := func(entity string) string { return c.Ceph("auth", "get-key", entity) }
	before := map[string]string{}
	for _, entity := range []string{"client.admin", "mon.", "mgr.a", "osd.0"} {
		before[entity] = keyOf(entity)
	}

	c.Edit(func(spec *cephv1.ClusterSpec) {
		spec.Security.Cephx.Daemon = cephv1.CephxSpec{KeyRotationPolicy: "KeyGeneration", KeyGeneration: 2}
	})
	c.WaitForReason("RotatingKeys", time.Minute)
	lab.KillOperator()
	c.WaitFor("the keys are of generation 2", 8*time.Minute, func(s cephv1.ClusterStatus) bool {
		return s.Cephx.Admin.KeyGeneration == 2 && s.Cephx.Mon.KeyGeneration == 2 && s.Phase == cephv1.PhaseReady
	})
	for entity, old := range before {
		if key := keyOf(entity); key == old || !strings.HasPrefix(key, "Ag") {
			lab.T.Errorf("%s has its old key, or one that is not aes256k", entity)
		}
	}
	c.CheckData()
}

// TestExternal connects a second namespace to a cluster, as a user that may only read.
func TestExternal(t *testing.T) {
	lab := harness.New(t, harness.Options{ExtraNamespaces: []string{"consumer"}})
	c := lab.Cluster(harness.Small)
	c.Create()
	c.WaitReady()
	namespace, core := lab.Namespace+"-consumer", lab.Kube.CoreV1()
	clusters := lab.Corvid.CephV1().CephClusters(namespace)
	await := func(what string, check func(cephv1.ClusterStatus) bool) {
		lab.Eventually(what, 3*time.Minute, func() error {
			object, err := clusters.Get(lab.Ctx, "external", metav1.GetOptions{})
			if err == nil && !check(object.Status) {
				err = fmt.Errorf("%+v", object.Status)
			}
			return err
		})
	}
	monsOf := func(namespace string) string {
		endpoints, err := core.ConfigMaps(namespace).Get(lab.Ctx, "rook-ceph-mon-endpoints", metav1.GetOptions{})
		lab.Must(err)
		return endpoints.Data["data"]
	}

	spec := cephv1.ClusterSpec{External: cephv1.ExternalSpec{Enable: true}, Monitoring: cephv1.MonitoringSpec{Enabled: true}}
	_, err := clusters.Create(lab.Ctx, &cephv1.CephCluster{
		ObjectMeta: metav1.ObjectMeta{Name: "external"}, Spec: spec,
	}, metav1.CreateOptions{})
	lab.Must(err)
	await("the missing Secret is named", func(s cephv1.ClusterStatus) bool { return strings.Contains(s.Message, "Secret rook-ceph-mon") })
	fsid := fsidOf(c)
	_, err = core.Secrets(namespace).Create(lab.Ctx,
		&corev1.Secret{ObjectMeta: metav1.ObjectMeta{Name: "rook-ceph-mon"}, StringData: map[string]string{
			"fsid": fsid, "ceph-username": "client.healthchecker", "mon-secret": "mon-secret", "admin-secret": "admin-secret",
			"ceph-secret": c.Ceph("auth", "get-or-create-key", "client.healthchecker", "mon", "allow r"),
		}}, metav1.CreateOptions{})
	lab.Must(err)
	_, err = core.ConfigMaps(namespace).Create(lab.Ctx, &corev1.ConfigMap{
		ObjectMeta: metav1.ObjectMeta{Name: "rook-ceph-mon-endpoints"},
		Data:       map[string]string{"data": monsOf(c.Namespace), "mapping": "{}", "maxMonId": "0"},
	}, metav1.CreateOptions{})
	lab.Must(err)
	await("it is connected", func(s cephv1.ClusterStatus) bool { return s.Phase == cephv1.PhaseConnected && s.Ceph.FSID == fsid })
	_, err = lab.Kube.DiscoveryV1().EndpointSlices(namespace).Get(lab.Ctx, "rook-ceph-mgr-external", metav1.GetOptions{})
	lab.Must(err)

	c.Edit(func(spec *cephv1.ClusterSpec) { spec.Mon.Count = 3 })
	c.WaitReady()
	await("it follows the new mons", func(cephv1.ClusterStatus) bool { return monsOf(namespace) == monsOf(c.Namespace) })

	awaitDeletion(lab, namespace, "external")
	if _, err := core.Secrets(namespace).Get(lab.Ctx, "rook-ceph-mon", metav1.GetOptions{}); apierrors.IsNotFound(err) {
		t.Error("the imported Secret was deleted")
	}
	c.WriteData()
}
