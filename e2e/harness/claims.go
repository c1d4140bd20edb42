package harness

import (
	"context"
	"fmt"
	"maps"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
)

// claimContainer is the one container of a ClaimPod.
const claimContainer = "user"

// DriverName is the name of the test's own CSI driver of a type: rbd, cephfs or nfs.
func (l *Lab) DriverName(kind string) string { return l.Namespace + "." + kind + ".csi.ceph.com" }

// BlockClass makes a StorageClass for an RBD pool, and returns its name, which is unique in the lab. parameters beat the usual ones.
func (c *Cluster) BlockClass(name, pool string, parameters map[string]string) string {
	c.lab.T.Helper()
	return c.Class(name, "rbd", map[string]string{"pool": pool, "imageFeatures": "layering"}, parameters)
}

// FileClass is BlockClass for a filesystem. It mounts through FUSE, which every node can; on the guest, pass "mounter": "kernel".
func (c *Cluster) FileClass(name, filesystem string, parameters map[string]string) string {
	c.lab.T.Helper()
	return c.Class(name, "cephfs", map[string]string{"fsName": filesystem, "mounter": "fuse"}, parameters)
}

// Class is BlockClass for any type of driver. It fills in the clusterID and the Secrets.
func (c *Cluster) Class(name, kind string, parameters ...map[string]string) string {
	l := c.lab
	l.T.Helper()
	class := &storagev1.StorageClass{
		ObjectMeta:  metav1.ObjectMeta{Name: l.Namespace + "-" + name, Labels: l.owned()},
		Provisioner: l.DriverName(kind), AllowVolumeExpansion: new(true), Parameters: map[string]string{"clusterID": c.Namespace},
	}
	for use, user := range map[string]string{
		"provisioner": "provisioner", "controller-expand": "provisioner", "controller-publish": "provisioner", "node-stage": "node",
	} {
		class.Parameters["csi.storage.k8s.io/"+use+"-secret-name"] = "rook-csi-" + strings.Replace(kind, "nfs", "cephfs", 1) + "-" + user
		class.Parameters["csi.storage.k8s.io/"+use+"-secret-namespace"] = c.Namespace
	}
	for _, more := range parameters {
		maps.Copy(class.Parameters, more)
	}
	_, err := l.Kube.StorageV1().StorageClasses().Create(l.Ctx, class, metav1.CreateOptions{})
	l.Must(err)
	return class.Name
}

// Shared makes a claim ReadWriteMany.
func Shared(spec *corev1.PersistentVolumeClaimSpec) {
	spec.AccessModes = []corev1.PersistentVolumeAccessMode{corev1.ReadWriteMany}
}

// Claim makes a ReadWriteOnce claim in the test's namespace, and does not wait.
func (l *Lab) Claim(name, class, size string, edits ...func(*corev1.PersistentVolumeClaimSpec)) {
	l.T.Helper()
	l.Must(l.TryClaim(name, class, size, edits...))
}

// TryClaim is Claim for any goroutine.
func (l *Lab) TryClaim(name, class, size string, edits ...func(*corev1.PersistentVolumeClaimSpec)) error {
	claim := &corev1.PersistentVolumeClaim{ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: corev1.PersistentVolumeClaimSpec{
		StorageClassName: &class, AccessModes: []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce},
		Resources: corev1.VolumeResourceRequirements{Requests: corev1.ResourceList{corev1.ResourceStorage: resource.MustParse(size)}},
	}}
	for _, edit := range edits {
		edit(&claim.Spec)
	}
	_, err := l.Kube.CoreV1().PersistentVolumeClaims(l.Namespace).Create(l.Ctx, claim, metav1.CreateOptions{})
	return err
}

// WaitBound returns a claim's volume once it has one.
func (l *Lab) WaitBound(name string) (volume *corev1.PersistentVolume) {
	l.T.Helper()
	l.Eventually("claim "+name+" is Bound", 3*time.Minute, func() error {
		claim, err := l.Kube.CoreV1().PersistentVolumeClaims(l.Namespace).Get(l.Ctx, name, metav1.GetOptions{})
		if err != nil {
			return err
		}
		if claim.Status.Phase != corev1.ClaimBound {
			return fmt.Errorf("it is %s:%s", claim.Status.Phase, l.eventsOf(name))
		}
		volume, err = l.Kube.CoreV1().PersistentVolumes().Get(l.Ctx, claim.Spec.VolumeName, metav1.GetOptions{})
		return err
	})
	return volume
}

// DeleteClaim returns when the claim and its volume have gone.
func (l *Lab) DeleteClaim(name string) {
	l.T.Helper()
	volume := l.WaitBound(name)
	l.Kubectl("delete", "pvc", name, "--timeout=2m")
	l.Eventually("the volume of "+name+" has gone", 3*time.Minute, func() error {
		_, err := l.Kube.CoreV1().PersistentVolumes().Get(l.Ctx, volume.Name, metav1.GetOptions{})
		if err == nil {
			return fmt.Errorf("it remains:%s", l.eventsOf(volume.Name))
		}
		return IgnoreMissing(err)
	})
}

func (l *Lab) eventsOf(name string) (text string) {
	selector := fields.OneTermEqualSelector("involvedObject.name", name).String()
	events, err := l.Kube.CoreV1().Events("").List(l.Ctx, metav1.ListOptions{FieldSelector: selector})
	if err != nil {
		return " " + err.Error()
	}
	for _, event := range events.Items {
		if in := event.InvolvedObject.Namespace; in == l.Namespace || in == "" {
			text += "\n  " + event.Reason + ": " + event.Message
		}
	}
	return text
}

// ClaimPod starts an idle pod of the Ceph image on a node, with the claim at /data, and returns when it runs.
func (l *Lab) ClaimPod(name, claim, node string) {
	l.T.Helper()
	l.StartClaimPod(name, claim, node)
	l.WaitRunning(name)
}

// StartClaimPod is ClaimPod without the wait. The pod tolerates every taint that only keeps new pods away.
func (l *Lab) StartClaimPod(name, claim, node string) {
	l.T.Helper()
	_, err := l.Kube.CoreV1().Pods(l.Namespace).Create(l.Ctx, &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{Name: name},
		Spec: corev1.PodSpec{
			NodeSelector:                  map[string]string{corev1.LabelHostname: node},
			Tolerations:                   []corev1.Toleration{{Operator: corev1.TolerationOpExists, Effect: corev1.TaintEffectNoSchedule}},
			TerminationGracePeriodSeconds: new(int64(1)), AutomountServiceAccountToken: new(false),
			Containers: []corev1.Container{{
				Name: claimContainer, Image: l.CephImage("20"), Command: []string{"sleep", "infinity"},
				VolumeMounts: []corev1.VolumeMount{{Name: "data", MountPath: "/data"}},
			}},
			Volumes: []corev1.Volume{{Name: "data", VolumeSource: corev1.VolumeSource{
				PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: claim},
			}}},
		},
	}, metav1.CreateOptions{})
	l.Must(err)
}

// WaitRunning waits for a pod of the test's namespace to be ready, for long enough to suit the guest.
func (l *Lab) WaitRunning(name string) {
	l.T.Helper()
	l.Eventually("pod "+name+" runs", 6*time.Minute, func() error {
		pod, err := l.Kube.CoreV1().Pods(l.Namespace).Get(l.Ctx, name, metav1.GetOptions{})
		if err == nil && !PodReady(*pod) {
			err = fmt.Errorf("it is %s:%s", pod.Status.Phase, l.eventsOf(name))
		}
		return err
	})
}

// RemovePod deletes a pod of the test's namespace, and returns when it has gone.
func (l *Lab) RemovePod(name string) {
	l.T.Helper()
	l.Kubectl("delete", "pod", name, "--timeout=3m")
}

// InPod runs a shell script in a ClaimPod.
func (l *Lab) InPod(pod, script string) string {
	l.T.Helper()
	out, err := l.TryInPod(pod, script)
	l.Must(err)
	return out
}

// TryInPod is InPod for a script that may fail.
func (l *Lab) TryInPod(pod, script string) (string, error) {
	// A mount that hangs must not hold the test for its whole budget.
	ctx, cancel := context.WithTimeout(l.Ctx, 3*time.Minute)
	defer cancel()
	return output(labCommand(ctx, "kubectl", "--namespace", l.Namespace, "exec", pod, "-c", claimContainer, "--", "sh", "-ec", script))
}

// FileWriter appends a numbered line to a file in a pod's volume twice a second, and syncs it. It ends at its first failure.
type FileWriter struct {
	lab *Lab
	pod string
}

// StartFileWriter starts one in a ClaimPod, and returns when it has written.
func (l *Lab) StartFileWriter(pod string) FileWriter {
	l.T.Helper()
	l.InPod(pod, `echo 0 >/tmp/written
		setsid sh -ec 'n=0; while n=$((n+1)); do echo $n >>/data/written-$0; sync /data/written-$0
			echo $n >/tmp/next; mv /tmp/next /tmp/written; sleep 0.5; done' `+pod+` </dev/null >/tmp/failure 2>&1 &`)
	w := FileWriter{l, pod}
	w.GoesOn()
	return w
}

// Written is how many lines have been synced. It does not touch the volume, so it answers even if that hangs.
func (w FileWriter) Written() int {
	w.lab.T.Helper()
	count, err := strconv.Atoi(w.lab.InPod(w.pod, "cat /tmp/written"))
	w.lab.Must(err)
	return count
}

// GoesOn waits for more writes, and checks that the file has every line up to them.
func (w FileWriter) GoesOn() {
	w.lab.T.Helper()
	// The next line may have been synced before this call.
	target := w.Written() + 2
	w.lab.Eventually(fmt.Sprintf("pod %s writes line %d", w.pod, target), 2*time.Minute, func() error {
		if w.Written() >= target {
			return nil
		}
		if failure := w.lab.InPod(w.pod, "cat /tmp/failure"); failure != "" {
			w.lab.T.Fatalf("the writer in pod %s has failed: %s", w.pod, failure)
		}
		return fmt.Errorf("it stands at line %d", w.Written())
	})
	w.lab.InPod(w.pod, fmt.Sprintf(`test "$(head -n %d /data/written-%s)" = "$(seq %[1]d)"`, target, w.pod))
}
