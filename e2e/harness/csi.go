package harness

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// csiFolder holds the programs of ceph-csi and its sidecars, and the snapshot CRDs in crds/.
func csiFolder() string { return os.Getenv("CORVID_LAB_CSI") }

// HasCSI reports whether the lab has the real driver.
func HasCSI() bool { return csiFolder() != "" }

// driverSettings give the operator the lab's images of the driver, or else no driver.
func (l *Lab) driverSettings() map[string]string {
	if !l.options.CSI {
		return map[string]string{"ROOK_CSI_DISABLE_DRIVER": "true"}
	}
	// The guest is there for a test that asks for it, and only its kernel has rbd.
	tolerations := "[]"
	if l.options.Guest {
		tolerations = "[{key: " + GuestToleration.Key + ", operator: Exists}]"
	}
	return map[string]string{
		"CSI_PLUGIN_TOLERATIONS":       tolerations,
		"CSI_RBD_PLUGIN_NODE_AFFINITY": corev1.LabelHostname + "=" + GuestNode,
		"CSI_PROVISIONER_REPLICAS":     "1",
		"ROOK_CSI_CEPH_IMAGE":          "lab.invalid/cephcsi:lab",
		"ROOK_CSI_PROVISIONER_IMAGE":   "lab.invalid/csi-provisioner:lab",
		"ROOK_CSI_ATTACHER_IMAGE":      "lab.invalid/csi-attacher:lab",
		"ROOK_CSI_RESIZER_IMAGE":       "lab.invalid/csi-resizer:lab",
		"ROOK_CSI_SNAPSHOTTER_IMAGE":   "lab.invalid/csi-snapshotter:lab",
		"ROOK_CSI_REGISTRAR_IMAGE":     "lab.invalid/csi-node-driver-registrar:lab",
	}
}

// InstallSnapshotCRDs applies them, and they stay.
func (l *Lab) InstallSnapshotCRDs() {
	l.T.Helper()
	crds := filepath.Join(csiFolder(), "crds")
	l.Kubectl("apply", "--server-side", "--force-conflicts", "-f", crds)
	l.WaitForCRDs()
}

// StartSnapshotController applies the snapshot CRDs, and runs their controller until the test ends.
func (l *Lab) StartSnapshotController() {
	l.T.Helper()
	l.InstallSnapshotCRDs()
	log, err := os.Create(filepath.Join(l.state, "log", "snapshot-controller.log"))
	l.Must(err)
	controller := exec.Command(filepath.Join(csiFolder(), "snapshot-controller"), "--kubeconfig", l.Kubeconfig(),
		"--leader-election", "--leader-election-namespace", l.Namespace)
	controller.Stdout, controller.Stderr = log, log
	l.Must(controller.Start())
	l.test.Cleanup(func() {
		l.Must(errors.Join(controller.Process.Kill(), log.Close()))
		_ = controller.Wait() // it was killed
	})
}

// unmountVolumes ends the pods that have claims while the driver and Ceph are still there to let go of them.
func (l *Lab) unmountVolumes(ctx context.Context, namespaces []string) {
	hasClaim := func(volume corev1.Volume) bool { return volume.PersistentVolumeClaim != nil }
	_ = poll(ctx, 40*time.Second, func() error { // a driver that is broken must not keep the rest from going
		var left []corev1.Pod
		for _, namespace := range namespaces {
			client := l.Kube.CoreV1().Pods(namespace)
			pods, err := client.List(ctx, metav1.ListOptions{LabelSelector: "!rook_cluster", FieldSelector: "spec.nodeName!=" + GuestNode})
			if err != nil {
				return err
			}
			for _, pod := range pods.Items {
				if slices.ContainsFunc(pod.Spec.Volumes, hasClaim) {
					left = append(left, pod)
					if err := IgnoreMissing(client.Delete(ctx, pod.Name, *metav1.NewDeleteOptions(1))); err != nil {
						return err
					}
				}
			}
		}
		return noPods(left)
	})
}

// ofDriver knows an attachment, a snapshot or a volume of a test's driver by the prefix of the driver's name.
func ofDriver(object unstructured.Unstructured, owner string) bool {
	for _, path := range [][]string{{"spec", "attacher"}, {"spec", "driver"}, {"spec", "csi", "driver"}, {"driver"}, {"provisioner"}} {
		if driver, _, _ := unstructured.NestedString(object.Object, path...); strings.HasPrefix(driver, owner) {
			return true
		}
	}
	return false
}
