package e2e

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/e2e/harness"
	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

// TestCopyAndNamespaceDeletion runs a restore drill beside a live cluster, and then deletes the cluster's namespace.
// The mon and one OSD are on claims, and another OSD is on a host's disk.
func TestCopyAndNamespaceDeletion(t *testing.T) {
	lab := harness.New(t, harness.Options{ExtraNamespaces: []string{"drill"}, Budget: 12 * time.Minute})
	c := lab.Cluster(harness.Small)
	c.Spec.CephVersion.Image = lab.CephImage("18") // the oldest BlueStore guards its devices least
	lab.AddFilesystemVolume("n2")
	lab.AddBlockVolume("n2")
	lab.Kubectl("patch", "pv", lab.Namespace+"-2", lab.Namespace+"-3", "-p", `{"spec":{"persistentVolumeReclaimPolicy":"Delete"}}`)
	var claim cephv1.VolumeClaimTemplate
	claim.Spec = corev1.PersistentVolumeClaimSpec{
		StorageClassName: new(lab.StorageClass()), AccessModes: []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce},
		Resources: corev1.VolumeResourceRequirements{Requests: corev1.ResourceList{corev1.ResourceStorage: resource.MustParse("10Gi")}},
	}
	c.Spec.Mon.VolumeClaimTemplate = claim.DeepCopy()
	claim.Spec.VolumeMode = new(corev1.PersistentVolumeBlock)
	c.Spec.Storage.StorageClassDeviceSets = []cephv1.StorageClassDeviceSet{
		{Name: "set", Count: 1, VolumeClaimTemplates: []cephv1.VolumeClaimTemplate{claim}},
	}
	c.Create()
	c.WaitReady()
	c.WaitForCeph("both OSDs are up", time.Minute, func(s harness.CephStatus) bool { return s.OSDMap.Up == 2 })
	c.WriteData()

	drillBeside(lab, c)
	eraseUnderRunningDaemons(lab, c)
	c.CheckData()

	awaitVolumes(lab, "Retain Bound")
	lab.Kubectl("delete", "namespace", lab.Namespace, "--timeout=3m")
	awaitVolumes(lab, "Retain Released")
	lab.CLI("recover", "namespace", "--yes")
	awaitVolumes(lab, "Retain Bound")
	c.WaitReady()
	c.CheckData()
	if claims := strings.Fields(lab.Kubectl("get", "pvc", "-o", "name")); len(claims) != 2 {
		t.Errorf("the claims are %v", claims)
	}

	c.Edit(func(spec *cephv1.ClusterSpec) { spec.CleanupPolicy.Confirmation = cephv1.DestroyDataConfirmation })
	awaitDeletion(lab, c.Namespace, c.Name)
	// The lab has no provisioner to delete them, so Kubernetes' attempt fails.
	awaitVolumes(lab, "Delete Failed")
	if kept := lab.Kubectl("-n", lab.OperatorNamespace, "get", "secrets", "-l", "corvid/kept-for", "-o", "name"); kept != "" {
		t.Errorf("%s is left", kept)
	}
}

// awaitVolumes waits until both volumes have this reclaim policy and phase.
func awaitVolumes(lab *harness.Lab, want string) {
	lab.T.Helper()
	lab.Eventually("the volumes are "+want, 2*time.Minute, func() error {
		ours := metav1.ListOptions{LabelSelector: harness.OwnerLabel + "=" + lab.Namespace}
		volumes, err := lab.Kube.CoreV1().PersistentVolumes().List(lab.Ctx, ours)
		if err != nil {
			return err
		}
		var got []string
		for _, volume := range volumes.Items {
			got = append(got, fmt.Sprint(volume.Spec.PersistentVolumeReclaimPolicy, " ", volume.Status.Phase))
		}
		if !slices.Equal(got, []string{want, want}) {
			return fmt.Errorf("they are %q", got)
		}
		return nil
	})
}

func drillBeside(lab *harness.Lab, c *harness.Cluster) {
	drill, core, create := lab.Namespace+"-drill", lab.Kube.CoreV1(), metav1.CreateOptions{}
	moved := func(meta metav1.ObjectMeta) metav1.ObjectMeta {
		return metav1.ObjectMeta{Name: meta.Name, Finalizers: meta.Finalizers}
	}
	keys, pods := c.Ceph("auth", "ls"), monOtherPods(c)

	secret, err := core.Secrets(c.Namespace).Get(lab.Ctx, "rook-ceph-mon", metav1.GetOptions{})
	lab.Must(err)
	endpoints, err := core.ConfigMaps(c.Namespace).Get(lab.Ctx, "rook-ceph-mon-endpoints", metav1.GetOptions{})
	lab.Must(err)
	twin := c.Get()
	secret.ObjectMeta, endpoints.ObjectMeta, twin.ObjectMeta = moved(secret.ObjectMeta), moved(endpoints.ObjectMeta), moved(twin.ObjectMeta)
	twin.Spec.CleanupPolicy.Confirmation = cephv1.DestroyDataConfirmation
	_, secretErr := core.Secrets(drill).Create(lab.Ctx, secret, create)
	_, endpointsErr := core.ConfigMaps(drill).Create(lab.Ctx, endpoints, create)
	_, clusterErr := lab.Corvid.CephV1().CephClusters(drill).Create(lab.Ctx, twin, create)
	lab.Must(errors.Join(secretErr, endpointsErr, clusterErr))

	lab.Eventually("the copy names the first", time.Minute, func() error {
		object, err := lab.Corvid.CephV1().CephClusters(drill).Get(lab.Ctx, c.Name, metav1.GetOptions{})
		if err == nil && !strings.Contains(object.Status.Message, "belongs to CephCluster "+c.Namespace+"/"+c.Name) {
			err = errors.New(object.Status.Message)
		}
		return err
	})
	awaitDeletion(lab, drill, c.Name)
	if made := lab.Kubectl("-n", drill, "get", "pods,jobs,deployments,pvc", "-o", "name"); made != "" {
		lab.T.Errorf("the copy has %s", made)
	}
	if c.Ceph("auth", "ls") != keys || !slices.Equal(monOtherPods(c), pods) {
		lab.T.Error("the copy has changed a key, or a daemon has restarted")
	}
	c.CheckData()
}

// eraseUnderRunningDaemons runs the agent beside a mon and an OSD, to show that it sees the locks of the real ones.
func eraseUnderRunningDaemons(lab *harness.Lab, c *harness.Cluster) {
	fsid := "--fsid=" + fsidOf(c)
	for selector, args := range map[string][]string{
		"app=rook-ceph-mon":                   {"mon", "isolate", fsid, "--id=a", "--backup=copy"},
		"app=rook-ceph-osd,!ceph.rook.io/pvc": {"cleanup", fsid, "--device=" + c.Disks[0].Path},
	} {
		pod := c.Pods(selector)[0]
		exec := []string{"exec", pod.Name, "-c", pod.Spec.Containers[0].Name, "--", "/corvid/corvid", "agent"}
		out, err := lab.KubectlCommand(append(exec, args...)...).CombinedOutput()
		if lab.Logf("%s: %s", args[0], out); err == nil || !regexp.MustCompile("locked by a program|is in use").Match(out) {
			lab.T.Errorf("the agent's %s was not refused: %v", args[0], err)
		}
	}
}
