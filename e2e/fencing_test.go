package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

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
	r.Eventually("the guest's attachments are held", 3*time.Minute, func() error {
		held := r.Kubectl("get", "volumeattachments", "-o", `jsonpath={range .items[*]}{.spec.attacher} {.metadata.finalizers}{"\n"}{end}`)
		if count := countLines(held, r.Namespace+".", "corvid/fencing"); count != len(volumes) {
			return fmt.Errorf("they are:\n%s", held)
		}
		return nil
	})
	for _, volume := range volumes {
		r.Must(write(volume, "before"))
	}

	r.Logf("the taint comes while the operator is away")
	r.StopOperator()
	taint := corev1.TaintNodeOutOfService + "=nodeshutdown:NoExecute"
	r.Kubectl("taint", "node", harness.GuestNode, taint)
	r.Eventually("Kubernetes detaches the volumes", 3*time.Minute, func() error {
		list := r.Kubectl("get", "volumeattachments", "-o", `jsonpath={range .items[*]}{.spec.attacher} {.metadata.deletionTimestamp}{"\n"}{end}`)
		if countLines(list, r.Namespace+".", "Z") != len(volumes) {
			return fmt.Errorf("the attachments are:\n%s", list)
		}
		return nil
	})
	r.StartClaimPod("heir", "files", "n2")
	attached := func() string {
		return r.Kubectl("get", "volumeattachments", "-o", `jsonpath={range .items[*]}{.spec.source.persistentVolumeName} {.spec.nodeName}{"\n"}{end}`)
	}
	r.Consistently("the volume does not attach elsewhere", 20*time.Second, func() error {
		if list := attached(); countLines(list, volumes[1], "n2") > 0 {
			return fmt.Errorf("the attachments are:\n%s", list)
		}
		return nil
	})
	r.StartOperator()
	r.Eventually("the volume attaches elsewhere", 3*time.Minute, func() error {
		if list := attached(); countLines(list, volumes[1], "n2") == 0 {
			return fmt.Errorf("the attachments are:\n%s", list)
		}
		return nil
	})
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

// countLines counts those that start with one text and hold another.
func countLines(text, prefix, part string) (count int) {
	for line := range strings.Lines(text) {
		if rest, starts := strings.CutPrefix(line, prefix); starts && strings.Contains(rest, part) {
			count++
		}
	}
	return count
}
