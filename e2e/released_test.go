package e2e

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/e2e/harness"
	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

const releasedStorage = `
apiVersion: ceph.rook.io/v1
kind: CephBlockPool
metadata: {name: blocks}
spec: {replicated: {size: 1}}
---
apiVersion: ceph.rook.io/v1
kind: CephFilesystem
metadata: {name: files}
spec:
  metadataPool: {replicated: {size: 1}}
  dataPools: [{replicated: {size: 1}}]
  metadataServer: {activeCount: 1}
---
apiVersion: ceph.rook.io/v1
kind: CephObjectStore
metadata: {name: objects}
spec:
  metadataPool: {replicated: {size: 1}}
  dataPool: {replicated: {size: 1}}
  gateway: {port: 80, rgwConfig: {rgw_thread_pool_size: "32"}}
---
apiVersion: ceph.rook.io/v1
kind: CephObjectStoreUser
metadata: {name: alice}
spec: {store: objects}
`

// releasedEdits restart nothing. They start a generation that only the new operator can call ready.
var releasedEdits = map[string]string{
	"cephblockpools/blocks":      `{"spec":{"quotas":{"maxSize":"1Gi"}}}`,
	"cephfilesystems/files":      `{"spec":{"preserveFilesystemOnDelete":true}}`,
	"cephobjectstores/objects":   `{"spec":{"preservePoolsOnDelete":true}}`,
	"cephobjectstoreusers/alice": `{"spec":{"quotas":{"maxBuckets":5}}}`,
}

func TestLastReleaseIsTakenOn(t *testing.T) {
	release := harness.LastRelease(t)
	lab := harness.New(t, harness.Options{Alone: true, NoOperator: true, Budget: 10 * time.Minute})
	lab.InstallRelease(release)
	oldAgent := lab.OperatorImage
	c := lab.Cluster(harness.Size{Mons: 1, Mgrs: 2, OSDs: 1})
	c.Spec.CephConfig["global"]["osd_pool_default_pg_autoscale_mode"], c.Spec.CephConfig["global"]["osd_pool_default_pg_num"] = "off", "8"
	c.Create()
	r := storageRig{Lab: lab, c: c}
	r.Apply(releasedStorage)
	c.WaitReady()
	for resource := range releasedEdits {
		r.ready(resource)
	}
	checkData := r.writeObjectsAndFile()
	writers := []*harness.Writer{c.StartRBDWriter("blocks"), c.StartS3Writer("objects", "alice")}
	for _, writer := range writers {
		writer.WaitForWrite()
	}
	before := r.daemonLives()

	lab.UpgradeOperator()
	c.Edit(func(spec *cephv1.ClusterSpec) { spec.CephConfig["osd"] = map[string]string{"osd_max_scrubs": "2"} })
	for resource, patch := range releasedEdits {
		r.Kubectl("patch", resource, "--type=merge", "--patch", patch)
		r.ready(resource)
	}
	c.WaitReady()
	c.WaitUntilSettled()
	checkData()

	// With the operator stopped, only the old sidecars can move the Service, under the new roles.
	lab.StopOperator()
	mgrTimeFailover(lab, c)
	lab.StartOperator()
	if diff := cmp.Diff(before, r.daemonLives()); diff != "" {
		t.Fatalf("a daemon has restarted, or is about to (-before +after):\n%s", diff)
	}

	osd := r.replaceOSDPod()
	if !slices.ContainsFunc(osd.Spec.InitContainers, func(init corev1.Container) bool { return init.Image == oldAgent }) {
		t.Errorf("the OSD's new pod has not taken its agent from %s: %v", oldAgent, osd.Spec.InitContainers)
	}
	checkData()
	for _, writer := range writers {
		writer.WaitForWrite()
		writer.StopAndCheck()
	}
	c.WaitReady()
	for name, life := range r.daemonLives() {
		if diff := cmp.Diff(before[name].Template, life.Template); diff != "" {
			t.Errorf("the template of %s has changed (-before +after):\n%s", name, diff)
		}
	}
}

// daemonLife changes when a daemon restarts, or is told to.
type daemonLife struct {
	Template   corev1.PodTemplateSpec
	Containers []string
}

func (r storageRig) daemonLives() map[string]daemonLife {
	deployments, err := r.Kube.AppsV1().Deployments(r.Namespace).List(r.Ctx, metav1.ListOptions{})
	r.Must(err)
	lives := map[string]daemonLife{}
	for _, d := range deployments.Items {
		life := daemonLife{Template: d.Spec.Template}
		for _, pod := range r.c.Pods(metav1.FormatLabelSelector(d.Spec.Selector)) {
			for _, status := range pod.Status.ContainerStatuses {
				life.Containers = append(life.Containers, status.ContainerID)
			}
		}
		lives[d.Name] = life
	}
	return lives
}

// writeObjectsAndFile stores data through RADOS and CephFS, and returns what reads it back.
func (r storageRig) writeObjectsAndFile() (check func()) {
	r.c.WriteData()
	same := r.sample()
	r.c.Tool("bash", "-ec", storageFuseScript, "-", "in", "mnt/file")
	return func() {
		r.c.CheckData()
		r.c.Tool("bash", "-ec", storageFuseScript, "-", "mnt/file", "out")
		same()
	}
}

func (r storageRig) replaceOSDPod() (next corev1.Pod) {
	old := r.c.Pods("app=rook-ceph-osd")[0]
	r.DeletePod(old)
	r.Eventually("the OSD has a new pod", 2*time.Minute, func() error {
		pods := r.c.Pods("app=rook-ceph-osd")
		if len(pods) != 1 || pods[0].UID == old.UID || !harness.PodReady(pods[0]) {
			return fmt.Errorf("none of its %d pods is new and ready", len(pods))
		}
		next = pods[0]
		return nil
	})
	return next
}
