package e2e

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/e2e/harness"
)

// A node whose kubelet has stopped is lost to Kubernetes, while its kernel goes on writing.
func TestALostNodeCanNoLongerWrite(t *testing.T) {
	r := newVolumesRig(t, harness.Options{Guest: true, Budget: 25 * time.Minute}, "n2,"+harness.GuestNode)
	g, kernel := r.Guest(), r.clusterIDOf(teamGroup)
	kernel["mounter"] = "kernel"
	r.Claim("disk", r.blockClass, "64Mi")
	r.Claim("files", r.c.FileClass("kernel", "files", kernel), "64Mi")
	r.Claim("bystander", r.fileClass, "64Mi")
	volumes := []string{r.WaitBound("disk").Name, r.WaitBound("files").Name}
	r.StartClaimPod("disk", "disk", harness.GuestNode)
	r.StartClaimPod("files", "files", harness.GuestNode)
	r.ClaimPod("bystander", "bystander", "n2")
	bystander := r.StartFileWriter("bystander")
	r.WaitRunning("disk")
	r.WaitRunning("files")
	write := func(volume, text string) error {
		_, err := g.Try("timeout", "-s", "KILL", "60", "sh", "-ec",
			`cd /var/lib/kubelet/pods/*/volumes/kubernetes.io~csi/$0/mount; mountpoint -q .; echo $1 >$1; sync $1 .`, volume, text)
		return err
	}
	r.Eventually("the guest's client is known", 3*time.Minute, func() error {
		if r.Kubectl("get", "configmap", "corvid-fencing", "--ignore-not-found", "-o", "name") == "" {
			return fmt.Errorf("nothing is on record")
		}
		return nil
	})

	g.Run("sh", "-c", "kill -STOP $(pidof kubelet)")
	for _, volume := range volumes {
		r.awaitAttachment(volume, harness.GuestNode, "corvid/fencing")
	}
	for _, volume := range volumes {
		r.Must(write(volume, "before"))
	}

	r.Logf("the taint comes while the operator is away")
	r.StopOperator()
	taint := corev1.TaintNodeOutOfService + "=nodeshutdown:NoExecute"
	r.Kubectl("taint", "node", harness.GuestNode, taint)
	for _, volume := range volumes {
		r.awaitAttachment(volume, harness.GuestNode, "deletionTimestamp")
	}
	r.StartClaimPod("heir", "files", "n2")
	r.Consistently("the volume does not attach elsewhere", 20*time.Second, func() error {
		if attachment := r.attachment(volumes[1], "n2"); attachment != "" {
			return fmt.Errorf("there is %s", attachment)
		}
		return nil
	})
	r.StartOperator()
	r.awaitAttachment(volumes[1], "n2", "name")
	r.Logf("on record: %s", r.Kubectl("get", "configmap", "corvid-fencing", "-o", "jsonpath={.data.record}"))
	for _, volume := range volumes {
		err := write(volume, "after")
		if r.Logf("a write of the lost node: %v", err); err == nil {
			t.Errorf("the lost node can still write to %s", volume)
		}
	}
	bystander.GoesOn()

	r.Kubectl("delete", "pod", "heir", "--wait=false")
	r.Kubectl("taint", "node", harness.GuestNode, taint+"-")
	r.awaitWarning("NodeFenced", "has not rebooted")
	g.Reboot(nil)
	r.awaitWarning("NodeFenced", "")
	r.StartClaimPod("disk-again", "disk", harness.GuestNode)
	r.StartClaimPod("files-again", "files", harness.GuestNode)
	for _, pod := range []string{"disk-again", "files-again"} {
		r.WaitRunning(pod)
		r.expect("what "+pod+" finds", r.InPod(pod, "cd /data; test ! -s after; echo again >again; sync again; cat before"), "before")
	}
}

// attachment returns the metadata of a volume's attachment to a node, or "".
func (r volumesRig) attachment(volume, node string) string {
	list, err := r.Kube.StorageV1().VolumeAttachments().List(r.Ctx, metav1.ListOptions{})
	r.Must(err)
	for _, item := range list.Items {
		if name := item.Spec.Source.PersistentVolumeName; name != nil && *name == volume && item.Spec.NodeName == node {
			item.ManagedFields = nil
			text, err := json.Marshal(item.ObjectMeta)
			r.Must(err)
			return string(text)
		}
	}
	return ""
}

func (r volumesRig) awaitAttachment(volume, node, has string) {
	r.T.Helper()
	r.Eventually(fmt.Sprintf("the attachment of %s to %s has %s", volume, node, has), 4*time.Minute, func() error {
		if attachment := r.attachment(volume, node); !strings.Contains(attachment, has) {
			return fmt.Errorf("it is %q", attachment)
		}
		return nil
	})
}
