package e2e

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/e2e/harness"
	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

const (
	driverPool = `
apiVersion: ceph.rook.io/v1
kind: CephBlockPool
metadata: {name: blocks}
spec: {replicated: {size: 1, requireSafeReplicaSize: false}}`
	driverFilesystem = `
apiVersion: ceph.rook.io/v1
kind: CephFilesystem
metadata: {name: files}
spec:
  metadataPool: {replicated: {size: 1, requireSafeReplicaSize: false}}
  dataPools: [{name: data, replicated: {size: 1, requireSafeReplicaSize: false}}]
  metadataServer: {activeCount: 1}`

	// writeSample leaves 16 MiB in a volume, and prints its sum as sumOfSample does.
	writeSample = "head -c 16M /dev/urandom >/data/sample; sync /data/sample /data; " + sumOfSample
	sumOfSample = "sha256sum </data/sample"
	sampleBytes = 16 << 20
)

// driverRig is a cluster whose volumes come from the real driver.
type driverRig struct {
	*harness.Lab
	c *harness.Cluster
}

// twoPlugins keeps the node plugins to the nodes that the tests mount on.
func twoPlugins(more map[string]string) map[string]string {
	settings := map[string]string{"CSI_CEPHFS_PLUGIN_NODE_AFFINITY": corev1.LabelHostname + "=n1,n2"}
	maps.Copy(settings, more)
	return settings
}

func startDriverRig(lab *harness.Lab, size harness.Size) driverRig {
	c := lab.Cluster(size)
	c.Spec.CephConfig["global"]["osd_pool_default_pg_autoscale_mode"], c.Spec.CephConfig["global"]["osd_pool_default_pg_num"] = "off", "8"
	c.Create()
	c.WaitReady()
	return driverRig{lab, c}
}

func (r driverRig) awaitDriver(text string) {
	r.T.Helper()
	r.c.WaitFor("the condition CSIDriver is true and says "+text, 5*time.Minute, func(s cephv1.ClusterStatus) bool {
		condition := cephv1.FindCondition(s.Conditions, "CSIDriver")
		return condition != nil && condition.Status == corev1.ConditionTrue && strings.Contains(condition.Message, text)
	})
}

// awaitWarning waits for one that has the text or, with no text, for there to be none of the reason.
func (r driverRig) awaitWarning(reason, text string) {
	r.T.Helper()
	r.c.WaitFor(fmt.Sprintf("the warning %s is %q", reason, text), 3*time.Minute, func(s cephv1.ClusterStatus) bool {
		return (text != "") == slices.ContainsFunc(s.Warnings, func(w cephv1.Warning) bool {
			return w.Reason == reason && strings.Contains(w.Message, text)
		})
	})
}

// plugins names the running container of each node plugin, by node.
func (r driverRig) plugins(app string) map[string]string {
	lives := map[string]string{}
	for _, pod := range r.c.Pods("app=" + app) {
		if harness.PodReady(pod) {
			lives[pod.Spec.NodeName] = pod.Status.ContainerStatuses[0].ContainerID
		}
	}
	return lives
}

func (r driverRig) awaitNewPlugin(app, node, old string) {
	r.T.Helper()
	r.Eventually("node "+node+" has a new plugin", 4*time.Minute, func() error {
		if now := r.plugins(app)[node]; now == "" || now == old {
			return errors.New("it has the old one, or none")
		}
		return nil
	})
}

func (r driverRig) expectSample(pod, sum string) {
	r.T.Helper()
	if got := r.InPod(pod, sumOfSample); got != sum {
		r.T.Errorf("pod %s reads a sample with the sum %s, and %s was written", pod, got, sum)
	}
}

// grow waits until the pod itself sees the room.
func (r driverRig) grow(claim, pod string) {
	r.T.Helper()
	r.Kubectl("patch", "pvc", claim, "--type=merge", "--patch", `{"spec":{"resources":{"requests":{"storage":"2Gi"}}}}`)
	r.Eventually("claim "+claim+" has grown", 5*time.Minute, func() error {
		if size := r.Kubectl("get", "pvc", claim, "-o", "jsonpath={.status.capacity.storage}"); size != "2Gi" {
			return errors.New("its capacity is " + size)
		}
		_, err := r.TryInPod(pod, `df -m /data >&2; test $(df -m --output=size /data | tail -n 1) -gt 1900`)
		return err
	})
}

func (r driverRig) snapshotClass(kind string) {
	r.Apply(fmt.Sprintf(`
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotClass
metadata: {name: %[1]s}
driver: %[2]s
deletionPolicy: Delete
parameters:
  clusterID: %[1]s
  csi.storage.k8s.io/snapshotter-secret-name: rook-csi-%[3]s-provisioner
  csi.storage.k8s.io/snapshotter-secret-namespace: %[1]s`, r.Namespace, r.DriverName(kind), kind))
}

// copyTwice restores a snapshot from before the sample was replaced, and clones the claim after that.
func (r driverRig) copyTwice(claim, pod, class, node, sum string) {
	r.T.Helper()
	r.Apply(fmt.Sprintf(`
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata: {name: before}
spec: {volumeSnapshotClassName: %s, source: {persistentVolumeClaimName: %s}}`, r.Namespace, claim))
	r.Kubectl("wait", "--for=jsonpath={.status.readyToUse}=true", "--timeout=4m", "volumesnapshot/before")
	later := r.InPod(pod, writeSample)
	for name, source := range map[string]corev1.TypedLocalObjectReference{
		"restored": {APIGroup: new("snapshot.storage.k8s.io"), Kind: "VolumeSnapshot", Name: "before"},
		"cloned":   {Kind: "PersistentVolumeClaim", Name: claim},
	} {
		r.Claim(name, class, "2Gi", func(spec *corev1.PersistentVolumeClaimSpec) { spec.DataSource = &source })
	}
	for _, name := range []string{"restored", "cloned"} {
		r.WaitBound(name)
		r.StartClaimPod(name, name, node)
	}
	for name, want := range map[string]string{"restored": sum, "cloned": later} {
		r.WaitRunning(name)
		r.expectSample(name, want)
	}
}

func (r driverRig) stored(pool string) (bytes int64, err error) {
	var df struct {
		Pools []struct {
			Name  string
			Stats struct{ Stored int64 }
		}
	}
	err = r.c.Query(&df, "df")
	for _, p := range df.Pools {
		if p.Name == pool {
			return p.Stats.Stored, nil
		}
	}
	return 0, errors.Join(err, errors.New("there is no pool "+pool))
}

// deleteAll ends what copyTwice left, and waits for Ceph to have the room again.
func (r driverRig) deleteAll(claim, pool string) {
	r.T.Helper()
	r.Eventually("the pool holds the samples", time.Minute, func() error {
		if bytes, err := r.stored(pool); bytes < 2*sampleBytes {
			return errors.Join(err, fmt.Errorf("it holds %d bytes", bytes))
		}
		return nil
	})
	r.Kubectl("delete", "pods", "--selector", "!app", "--timeout=4m")
	r.Kubectl("delete", "volumesnapshot", "before", "--timeout=2m")
	for _, name := range []string{"restored", "cloned", claim} {
		r.DeleteClaim(name)
	}
	r.Eventually("the space is free again", 4*time.Minute, func() error {
		if bytes, err := r.stored(pool); err != nil || bytes > 1<<20 {
			return errors.Join(err, fmt.Errorf("pool %s holds %d bytes", pool, bytes))
		}
		return nil
	})
}

func TestDriverServesFiles(t *testing.T) {
	const plugin = "csi-cephfsplugin"
	lab := harness.New(t, harness.Options{CSI: true, Budget: 20 * time.Minute, Settings: twoPlugins(nil)})
	r := startDriverRig(lab, harness.Small)
	r.awaitDriver("corvid runs no CSI driver")

	lab.InstallSnapshotCRDs()
	r.Apply(driverFilesystem)
	class := r.c.FileClass("files", "files", nil)
	r.snapshotClass("cephfs")
	r.Claim("shared", class, "1Gi", harness.Shared)
	r.StartClaimPod("reader", "shared", "n2")
	r.ClaimPod("writer", "shared", "n1")
	sum := r.InPod("writer", writeSample)
	r.WaitRunning("reader")
	r.expectSample("reader", sum)
	r.awaitDriver(r.DriverName("cephfs") + " runs in namespace " + r.Namespace + ", with ceph-csi ")
	r.RemovePod("reader")

	// The controller of a test that runs beside this one serves every class.
	if r.Kubectl("get", "leases", "--all-namespaces", "--field-selector", "metadata.name=snapshot-controller-leader", "-o", "name") == "" {
		r.awaitWarning("NoSnapshotController", "VolumeSnapshotClass "+r.Namespace)
	}
	lab.StartSnapshotController()
	r.grow("shared", "writer")

	writer, before := r.StartFileWriter("writer"), r.plugins(plugin)
	r.SetSettings(twoPlugins(map[string]string{"CSI_LOG_LEVEL": "1"}))
	r.awaitNewPlugin(plugin, "n2", before["n2"])
	r.awaitWarning("NodePluginUpdateHeld", "on nodes n1,")
	writer.GoesOn()

	r.copyTwice("shared", "writer", class, "n2", sum)
	r.awaitWarning("NoSnapshotController", "")
	if writer.GoesOn(); r.plugins(plugin)["n1"] != before["n1"] {
		t.Error("the plugin that serves a FUSE mount was restarted")
	}
	r.deleteAll("shared", "files-data")
	r.awaitNewPlugin(plugin, "n1", before["n1"])
	r.awaitWarning("NodePluginUpdateHeld", "")

	r.Apply(driverPool)
	r.SetSettings(twoPlugins(map[string]string{
		"ROOK_CSI_ENABLE_CEPHFS": "false", "CSI_RBD_PLUGIN_NODE_AFFINITY": corev1.LabelHostname + "=n3",
	}))
	r.awaitWarning("KernelLacksRBD", "on nodes n3,")
	r.awaitWarning("NoCSIDriver", "StorageClass "+class)
	if left := r.Kubectl("get", "daemonsets,deployments", "--selector", "corvid/csi-driver=cephfs", "-o", "name"); left != "" {
		t.Errorf("of a driver that is off and has no volumes, these are left: %s", left)
	}
}

func TestDriverServesBlocksThroughTheKernel(t *testing.T) {
	const plugin = "csi-rbdplugin"
	lab := harness.New(t, harness.Options{CSI: true, Guest: true, Budget: 35 * time.Minute})
	lab.StartSnapshotController()
	r := startDriverRig(lab, harness.Small)
	r.Apply(driverPool)
	class := r.c.BlockClass("blocks", "blocks", nil)
	r.snapshotClass("rbd")
	r.Claim("disk", class, "1Gi")
	r.WaitBound("disk")
	r.ClaimPod("first", "disk", harness.GuestNode)
	device := r.InPod("first", "findmnt -no SOURCE,FSTYPE /data")
	if !strings.HasPrefix(device, "/dev/rbd") || !strings.HasSuffix(device, "ext4") {
		t.Errorf("the volume is %s", device)
	}
	sum := r.InPod("first", writeSample)

	// Kernel mounts hold up no update, and outlive it.
	writer, before := r.StartFileWriter("first"), r.plugins(plugin)
	r.SetSettings(map[string]string{"CSI_LOG_LEVEL": "1"})
	r.awaitNewPlugin(plugin, harness.GuestNode, before[harness.GuestNode])
	writer.GoesOn()
	r.grow("disk", "first")

	lab.Guest().Reboot(func() { r.Kubectl("delete", "pod", "first", "--force") })
	r.ClaimPod("second", "disk", harness.GuestNode)
	r.expectSample("second", sum)

	r.copyTwice("disk", "second", class, harness.GuestNode, sum)
	r.deleteAll("disk", "blocks")
}

func TestWriterOutlivesMonsKeysAndOperator(t *testing.T) {
	const plugin = "csi-cephfsplugin"
	lab := harness.New(t, harness.Options{CSI: true, Budget: 20 * time.Minute, Settings: twoPlugins(nil)})
	r := startDriverRig(lab, harness.Size{Mons: 3, Mgrs: 1, OSDs: 1})
	r.Apply(driverFilesystem)
	class := r.c.FileClass("files", "files", nil)
	r.Claim("old", class, "1Gi")
	r.ClaimPod("old", "old", "n1")
	r.awaitDriver("with ceph-csi")
	writer, before := r.StartFileWriter("old"), r.plugins(plugin)

	first := monWait(r.c, 3)
	for i, mon := range first {
		r.CLI("mon", "failover", mon, "--yes")
		monWait(r.c, 3, first[:i+1]...)
		writer.GoesOn()
	}

	r.c.Edit(func(spec *cephv1.ClusterSpec) {
		spec.Security.Cephx.CSI.KeyRotationPolicy, spec.Security.Cephx.CSI.KeyGeneration = cephv1.KeyGenerationPolicy, 2
	})
	r.c.WaitFor("the CSI keys are rotated", 2*time.Minute, func(s cephv1.ClusterStatus) bool { return s.Cephx.CSI.KeyGeneration == 2 })
	// A client proves its key only when it connects to a mon.
	r.Kubectl("delete", "pods", "--selector", "app=rook-ceph-mon")
	monWait(r.c, 3)
	writer.GoesOn()

	r.UpgradeToNextImage()
	r.Claim("new", class, "1Gi")
	r.ClaimPod("new", "new", "n2")
	r.StartFileWriter("new")
	writer.GoesOn()
	if diff := cmp.Diff(before, r.plugins(plugin)); diff != "" || len(before) != 2 {
		r.T.Errorf("of %d node plugins, some have restarted:\n%s", len(before), diff)
	}
	// A ticket outlasts its key for a while, so the writes alone do not show that the key is kept.
	r.c.Ceph("auth", "get", "client.csi-cephfs-node.1")
}
