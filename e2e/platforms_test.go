package e2e

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/corvid-operator/corvid/e2e/harness"
	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

const (
	defaultLimit = `
apiVersion: v1
kind: LimitRange
metadata: {name: default}
spec: {limits: [{type: Container, default: {memory: 2Gi}, defaultRequest: {memory: 16Mi}}]}
`
	memoryQuota = `
apiVersion: v1
kind: ResourceQuota
metadata: {name: compute}
spec: {hard: {limits.memory: 100Gi}}
`
	storeUnderQuota = `
apiVersion: ceph.rook.io/v1
kind: CephObjectStore
metadata: {name: objects}
spec:
  metadataPool: {replicated: {size: 1}}
  dataPool: {replicated: {size: 1}}
  gateway: {port: 80, resources: %s}
`
)

func limitedTo(memory string) corev1.ResourceRequirements {
	return corev1.ResourceRequirements{Limits: corev1.ResourceList{corev1.ResourceMemory: resource.MustParse(memory)}}
}

// fieldOf reads a line of a file under /proc for the first process of a pod's first container.
func (r storageRig) fieldOf(pod corev1.Pod, file, name string) []string {
	r.T.Helper()
	pids := r.Processes(pod)
	for _, pid := range pids {
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
		text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/%s", pid, file))
		line := regexp.MustCompile(`(?m)^` + name + `(.*)$`).FindSubmatch(text)
		if line != nil && regexp.MustCompile(`(?m)^NSpid:.*\t1$`).Match(status) {
			return strings.Fields(string(line[1]))
		}
	}
	r.T.Fatalf("none of the processes %v of pod %s gives %s", pids, pod.Name, name)
	return nil
}

// TestConfinedPods has an OSD on a claim, since one on a host's disk is privileged.
func TestConfinedPods(t *testing.T) {
	lab := harness.New(t, harness.Options{Budget: 15 * time.Minute})
	lab.Apply(defaultLimit)
	c := lab.Cluster(harness.Size{Mons: 1, Mgrs: 1})
	r := storageRig{lab, c}
	lab.AddBlockVolume("n2")
	c.Spec.Storage.StorageClassDeviceSets = []cephv1.StorageClassDeviceSet{{
		Name: "set", Count: 1, VolumeClaimTemplates: []cephv1.VolumeClaimTemplate{{Spec: corev1.PersistentVolumeClaimSpec{
			StorageClassName: new(lab.StorageClass()), VolumeMode: new(corev1.PersistentVolumeBlock),
			AccessModes: []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce},
			Resources: corev1.VolumeResourceRequirements{
				Requests: corev1.ResourceList{corev1.ResourceStorage: resource.MustParse("10Gi")},
			},
		}}},
	}}
	c.Spec.CephConfig = map[string]map[string]string{"global": {
		"osd_pool_default_size": "1", "osd_pool_default_pg_autoscale_mode": "off", "osd_pool_default_pg_num": "4",
	}}
	c.Spec.CrashCollector.Disable = false
	c.Spec.LogCollector = cephv1.LogCollectorSpec{Enabled: true, MaxLogSize: new(resource.MustParse("1k"))}
	c.Spec.Resources = map[string]corev1.ResourceRequirements{"logcollector": limitedTo("128Mi")}
	c.Create()
	c.WaitFor("the cluster is ready", 5*time.Minute, func(s cephv1.ClusterStatus) bool { return s.Phase == cephv1.PhaseReady })
	c.WriteData()
	lab.Apply(nfsManifest)
	memoryTarget := func() string {
		return lab.Exec(c.Pods("app=rook-ceph-osd")[0].Name, "osd", "ceph", "daemon", "osd.0", "config", "get", "osd_memory_target")
	}

	lab.Step("caches fit a LimitRange", func() {
		if got := memoryTarget(); !strings.Contains(got, `"1717986918"`) {
			lab.T.Errorf("under a limit of 2Gi the OSD has %s", got)
		}
		r.ready("cephfilesystems/files", nfsShare)
		got := lab.Exec(c.Pods("app=rook-ceph-mds")[0].Name, "mds",
			"ceph", "daemon", "mds.files-a", "config", "get", "mds_cache_memory_limit")
		if !strings.Contains(got, `"1073741824"`) {
			lab.T.Errorf("under a limit of 2Gi the MDS has %s", got)
		}
	})
	lab.Step("daemons are confined, and may open many files", func() {
		const handOver, withLowPorts = "00000000000000eb", "00000000000004eb"
		for app, capabilities := range map[string]string{
			"mon": handOver, "mgr": handOver, "osd": handOver, "mds": handOver, "nfs": withLowPorts,
		} {
			pod := c.Pods("app=rook-ceph-" + app)[0]
			for name, want := range map[string]string{"Seccomp": "2", "NoNewPrivs": "1", "CapBnd": capabilities} {
				if got := r.fieldOf(pod, "status", name+":")[0]; got != want {
					lab.T.Errorf("the %s has %s %s, want %s", app, name, got, want)
				}
			}
			files := r.fieldOf(pod, "limits", "Max open files")
			if hard, _ := strconv.Atoi(files[1]); files[0] != strconv.Itoa(min(hard, 1<<20)) {
				lab.T.Errorf("the %s may open %v files", app, files)
			}
		}
	})
	lab.Step("sidecars do their work", func() {
		mon := c.Pods("app=rook-ceph-mon")[0].Name
		lab.Eventually("the mon's log is rotated twice", 2*time.Minute, func() error {
			log := lab.Kubectl("logs", mon, "-c", "log-collector")
			if strings.Contains(log, "not permitted") || strings.Contains(log, "denied") {
				lab.T.Fatal(log)
			} else if strings.Count(log, "Rotated") < 2 {
				return fmt.Errorf("the collector says %q", log)
			}
			return nil
		})
		lab.Exec(c.Pods("app=rook-ceph-nfs")[0].Name, "nfs-ganesha",
			"dbus-send", "--system", "--print-reply", "--dest=org.ganesha.nfsd", "/org/ganesha/nfsd/ExportMgr",
			"org.ganesha.nfsd.exportmgr.ShowExports")
		for _, pod := range c.Pods("ceph_daemon_type") {
			for _, status := range append(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses...) {
				if status.RestartCount > 0 {
					lab.T.Errorf("container %s of pod %s has failed: %+v", status.Name, pod.Name, status.LastTerminationState.Terminated)
				}
			}
		}
	})
	lab.Step("a store and the tools run under a quota", func() {
		lab.Kubectl("delete", "limitrange", "default")
		lab.Apply(memoryQuota)
		lab.Kubectl("wait", "--for=jsonpath={.status.used}", "resourcequota/compute")
		lab.Apply(fmt.Sprintf(storeUnderQuota, "{}"))
		r.await("cephobjectstores/objects", "ZoneJobFailed", "failed quota: compute: must specify limits.memory")
		output, err := lab.CLICommand("ceph", "status").CombinedOutput()
		if err == nil || !strings.Contains(string(output), "must specify") {
			lab.T.Errorf("the command should quote the refusal: %v: %s", err, output)
		}
		lab.Apply(fmt.Sprintf(storeUnderQuota, "{limits: {memory: 1Gi}}"))
		r.ready("cephobjectstores/objects")
		c.Edit(func(s *cephv1.ClusterSpec) { s.Resources["cmd-reporter"] = limitedTo("1Gi") })
		lab.CLI("ceph", "status")
	})
	lab.Step("an OSD starts under a limit that leaves less than Ceph's least target", func() {
		before := c.Pods("app=rook-ceph-osd")[0].UID
		lab.Kubectl("delete", "resourcequota", "compute")
		c.Edit(func(s *cephv1.ClusterSpec) {
			s.Resources["osd"], s.SkipUpgradeChecks = limitedTo("1Gi"), true
		})
		lab.Eventually("the OSD has a new pod", 3*time.Minute, func() error {
			if pods := c.Pods("app=rook-ceph-osd"); len(pods) != 1 || pods[0].UID == before || !harness.PodReady(pods[0]) {
				return errors.New(c.Get().Status.Message)
			}
			return nil
		})
		if got := memoryTarget(); !strings.Contains(got, `"939524096"`) {
			lab.T.Errorf("under a limit of 1Gi the OSD has %s", got)
		}
		c.CheckData()
	})
}
