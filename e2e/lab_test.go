package e2e

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/corvid-operator/corvid/e2e/harness"
)

const probePod = `
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: block}
spec: {storageClassName: %[1]s, volumeMode: Block, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: files}
spec: {storageClassName: %[1]s, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: probe}
---
apiVersion: v1
kind: Pod
metadata: {name: probe}
spec:
  serviceAccountName: probe
  containers:
    - name: main
      image: %[2]s
      command: [sleep, infinity]
      securityContext: {privileged: true}
      volumeDevices: [{name: block, devicePath: /block}]
      volumeMounts: [{name: files, mountPath: /files}, {name: dev, mountPath: /host-dev}]
  volumes:
    - {name: block, persistentVolumeClaim: {claimName: block}}
    - {name: files, persistentVolumeClaim: {claimName: files}}
    - {name: dev, hostPath: {path: /dev}}
`

// TestLab checks the lab itself: a privileged pod sees no real disk, and the lab's own disks behave.
func TestLab(t *testing.T) {
	lab := harness.New(t, harness.Options{NoOperator: true})
	lab.AddBlockVolume("n1")
	lab.AddFilesystemVolume("n1")
	lab.Apply(fmt.Sprintf(probePod, lab.StorageClass(), lab.CephImage("20")))
	lab.Eventually("the pod runs", time.Minute, func() error {
		if pod := lab.Pods(lab.Namespace, "")[0]; !harness.PodReady(pod) || len(pod.Status.PodIPs) != 2 {
			return fmt.Errorf("its status is %+v", pod.Status)
		}
		return nil
	})
	inPod := func(command ...string) string { return lab.Exec("probe", "main", command...) }

	first, second, elsewhere := lab.AddDisk("n1"), lab.AddDisk("n1"), lab.AddDisk("n2")
	for device := range strings.FieldsSeq(inPod("find", "/dev", "/host-dev", "-type", "b", "-printf", "%f\n")) {
		if !strings.HasPrefix(device, "loop") || device == elsewhere.Name() {
			t.Errorf("a pod on n1 sees the disk %s", device)
		}
	}

	lab.Must(os.WriteFile(first.Path, []byte("first"), 0))
	name := second.Name()
	first.SwapNames(second)
	if got := inPod("head", "-c5", "/host-dev/"+name); got != "first" {
		t.Errorf("after the swap %s holds %q, want the first disk's content", name, got)
	}
	first.Unplug()
	inPod("test", "!", "-e", "/host-dev/"+name)
}

const guestPod = `
apiVersion: v1
kind: Pod
metadata: {name: probe}
spec:
  nodeName: g1
  automountServiceAccountToken: false
  containers: [{name: main, image: %s, command: [sleep, infinity]}]
`

// TestLabGuest checks the guest: its pods reach Services, and its disks come, go and change names.
func TestLabGuest(t *testing.T) {
	lab := harness.New(t, harness.Options{NoOperator: true, Guest: true, Budget: 15 * time.Minute})
	guest := lab.Guest()
	lab.Apply(fmt.Sprintf(guestPod, lab.CephImage("20")))

	nvme, plain, native := guest.Plug(harness.NVMe, "fast"), guest.Plug(harness.SCSI, "plain"), guest.Plug(harness.SCSI4Kn, "native")
	twoPaths := guest.Plug(harness.Multipath, "paths")
	lab.Logf("the disks are %s, %s, %s and %s", nvme.Name(), plain.Name(), native.Name(), twoPaths.Name())
	if size := guest.Run("blockdev", "--getss", native.ByID()); size != "4096" {
		t.Errorf("the 4Kn disk has sectors of %s bytes", size)
	}
	twoPaths.LosePath()
	guest.Run("dd", "if=/dev/zero", "of="+twoPaths.ByID(), "bs=4k", "count=1", "oflag=direct")
	twoPaths.Unplug()
	nvme.Unplug()
	lab.Eventually("the pulled disk is gone", time.Minute, func() error {
		_, err := guest.Try("test", "!", "-e", nvme.ByID())
		return err
	})
	nvme.Plug()

	lab.Kubectl("wait", "--for=condition=Ready", "pod/probe", "--timeout=3m")
	lab.Exec("probe", "main", "curl", "--insecure", "--max-time", "30", "https://10.78.0.1/")

	name := plain.Name()
	guest.Reboot(nil)
	if native.Name() != name {
		t.Errorf("after the reboot the second disk is %s, want the first one's name %s", native.Name(), name)
	}
}
