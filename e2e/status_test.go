package e2e

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/e2e/harness"
	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

// TestStatusTellsTheTruth holds what status says against what clients and Ceph do, on one cluster.
func TestStatusTellsTheTruth(t *testing.T) {
	lab := harness.New(t, harness.Options{Budget: 20 * time.Minute})
	c, spare := lab.Cluster(harness.Size{Mons: 1, Mgrs: 1, OSDs: 3}), lab.AddDisk("n4")
	c.Spec.CephConfig = map[string]map[string]string{"global": {"osd_pool_default_pg_autoscale_mode": "off",
		"osd_pool_default_pg_num": "8"}}
	c.Spec.Resources = map[string]corev1.ResourceRequirements{"osd": {Requests: corev1.ResourceList{"memory": resource.MustParse("1Gi")}}}
	c.Create()
	c.WaitReady()
	r := storageRig{lab, c}
	for _, scenario := range []struct {
		name string
		run  func()
	}{
		{"a fresh cluster has no warning of our making", r.freshHealth},
		{"T6 roots that overlap", r.overlappingRoots},
		{"T3 a quota and a full OSD", r.quotaAndFullness},
		{"T1 too few hosts", func() { r.tooFewHosts(spare) }},
		{"T7 the user's options win", r.statedOptions},
		{"T9 a retained bucket", r.retainedBucket},
		{"T4 a frozen gateway", r.frozenGateway},
		{"T12 a pulled disk", func() { r.pulledDisk(c.Disks[0]) }},
	} {
		t.Run(scenario.name, func(sub *testing.T) {
			lab.T = sub
			defer func() { lab.T = t }()
			scenario.run()
		})
	}
}

func (r storageRig) applyPool(name, spec string) string {
	r.Apply(fmt.Sprintf("apiVersion: ceph.rook.io/v1\nkind: CephBlockPool\nmetadata: {name: %s}\nspec: %s", name, spec))
	return "cephblockpools/" + name
}

// awaitOutput waits until a kubectl command prints all of these, and returns what it printed.
func (r storageRig) awaitOutput(command string, says ...string) (out string) {
	r.T.Helper()
	r.Eventually(fmt.Sprintf("kubectl %s says %q", command, says), 2*time.Minute, func() error {
		out = r.Kubectl(strings.Fields(command)...)
		if slices.ContainsFunc(says, func(s string) bool { return !strings.Contains(out, s) }) {
			return errors.New(out)
		}
		return nil
	})
	r.Logf("kubectl %s\n%s", command, out)
	return out
}

const showWarnings = " -o jsonpath={.status.warnings}"

// takesWrite reports whether a client can write a megabyte to the pool within some seconds.
func (r storageRig) takesWrite(pool, object string) bool {
	r.Must(os.WriteFile(filepath.Join(r.c.ClientDir(), "megabyte"), make([]byte, 1<<20), 0o600))
	_, err := r.c.TryTool("rados", "--rados-osd-op-timeout=15", "-p", pool, "put", object, "megabyte")
	return err == nil
}

func (r storageRig) freshHealth() {
	r.c.WaitForCeph("the mgr's pool is clean", 2*time.Minute, func(s harness.CephStatus) bool { return s.PGMap.PGs > 0 && s.Clean() })
	r.Eventually("only this machine causes warnings", time.Minute, func() error {
		var health struct{ Checks map[string]json.RawMessage }
		r.Must(r.c.Query(&health, "health"))
		explained := fmt.Sprint(r.c.Get().Status.Warnings)
		codes := slices.DeleteFunc(slices.Collect(maps.Keys(health.Checks)), func(code string) bool {
			// A kernel before 7.0 needs the older keys, and status must then name the nodes.
			return code == "MON_DISK_LOW" || strings.Contains(explained, code) && strings.Contains(explained, "(Linux ")
		})
		if len(codes) > 0 {
			return fmt.Errorf("Ceph raises %v, and status warns of %s", codes, explained)
		}
		return nil
	})
	r.Logf("%s", r.c.Ceph("health", "detail"))
}

func (r storageRig) overlappingRoots() {
	class := r.c.Get().Status.Storage.DeviceClasses[0].Name
	autoscaled := func() error {
		var pools []struct {
			Name string `json:"pool_name"`
		}
		if err := r.c.Query(&pools, "osd pool autoscale-status"); err != nil || !strings.Contains(fmt.Sprint(pools), "classed") {
			return errors.Join(fmt.Errorf("the autoscaler weighs %v", pools), err)
		}
		return nil
	}
	classed := r.applyPool("classed",
		`{replicated: {size: 2}, deviceClass: `+class+`, parameters: {pg_autoscale_mode: "on", pg_num_max: "8"}}`)
	r.ready(classed)
	r.Eventually("the autoscaler weighs the pool", time.Minute, autoscaled)
	r.awaitOutput("get events --field-selector reason=BuiltInPoolMoved", ".mgr")

	plain := r.applyPool("plain", `{replicated: {size: 2}}`)
	r.ready(plain)
	r.awaitOutput("get "+classed+showWarnings, "RootsOverlap", "default has plain", "classed")
	if autoscaled() == nil {
		r.T.Error("status says that the autoscaler has stopped, and it has not")
	}
	// This is what the warning advises.
	r.applyPool("plain", `{replicated: {size: 2}, enableCrushUpdates: true, deviceClass: `+class+`}`)
	r.Eventually("the autoscaler goes on", time.Minute, autoscaled)
	r.Eventually("the warning ends", time.Minute, func() error {
		if out := r.Kubectl(strings.Fields("get " + classed + showWarnings)...); out != "" {
			return errors.New(out)
		}
		return nil
	})
	r.delete(classed, plain)
	r.gone(classed, plain)
}

func (r storageRig) quotaAndFullness() {
	pool := r.applyPool("small", `{replicated: {size: 2}, quotas: {maxSize: 2Mi}}`)
	r.ready(pool)
	r.expect("writes up to the quota", fmt.Sprint(r.takesWrite("small", "a") && r.takesWrite("small", "b")), "true")
	r.await(pool, "QuotaReached", "quota of 2Mi, so writes have stopped")
	r.expect("a write past it", fmt.Sprint(r.takesWrite("small", "c")), "false")
	r.awaitOutput("get "+pool+" -o jsonpath={.status.usage}", `"available":"0"`, `"quota":"2Mi"`, `"stored":"2`)
	r.awaitOutput("get cephblockpools -o wide", "STORED", "AVAILABLE", "QUOTA", "writes have stopped")
	r.applyPool("small", `{replicated: {size: 2}, quotas: {maxSize: 1Gi}}`)
	r.ready(pool)
	r.expect("a write under the new quota", fmt.Sprint(r.takesWrite("small", "c")), "true")

	r.c.Edit(func(spec *cephv1.ClusterSpec) { spec.Storage.NearFullRatio = new(0.001) })
	defer r.c.Edit(func(spec *cephv1.ClusterSpec) { spec.Storage.NearFullRatio = new(0.85) })
	r.awaitOutput("get cephcluster/rook-ceph"+showWarnings, "OSDsNearFull", "The fullest is osd.", " on n")
	r.awaitOutput("get "+pool+showWarnings, "PoolNearFull")
}

func (r storageRig) tooFewHosts(spare *harness.Disk) {
	pool := r.applyPool("wide", `{erasureCoded: {dataChunks: 3, codingChunks: 2}}`)
	r.await(pool, "PoolUnplaceable", "pool wide needs 5 hosts, and 3 have OSDs")
	r.awaitOutput("get cephblockpools -o wide", "Failure")
	r.expect("a write on three hosts", fmt.Sprint(r.takesWrite("wide", "a")), "false")

	r.c.Edit(func(spec *cephv1.ClusterSpec) { harness.ListDisk(spec, spare) })
	r.ready(pool)
	r.Eventually("the pool takes a write on four hosts", time.Minute, func() error {
		if !r.takesWrite("wide", "a") {
			return errors.New("it does not")
		}
		return nil
	})
	r.awaitOutput("get "+pool+showWarnings, "PoolUndersized", "needs 5 hosts, and 4 have OSDs")
	r.awaitOutput(`get cephcluster/rook-ceph -o jsonpath={.status.conditions[?(@.type=="Drains")].message}`, "never be clean: pool wide")
	r.Kubectl("annotate", pool, "rook.io/force-deletion=true")
	r.delete(pool)
	r.gone(pool)
}

func (r storageRig) statedOptions() {
	runsWith := func(daemon, option, want string) {
		r.T.Helper()
		r.Eventually(daemon+" runs with "+option+"="+want, 2*time.Minute, func() error {
			if got, err := r.c.TryTool("ceph", "config", "show", daemon, option); strings.TrimSpace(got) != want {
				return errors.Join(errors.New(got), err)
			}
			return nil
		})
	}
	// The filesystem and the cluster would each have a pass within minutes.
	hurry := func() {
		for _, object := range []string{"cephfilesystems/files", "cephcluster/rook-ceph"} {
			r.Kubectl("annotate", "--overwrite", object, "e2e/pass="+fmt.Sprint(time.Now().UnixNano()))
		}
	}
	state := func(sections map[string]map[string]string) {
		r.c.Edit(func(spec *cephv1.ClusterSpec) {
			sections["global"] = spec.CephConfig["global"]
			spec.CephConfig = sections
		})
		r.c.WaitReady()
		hurry()
	}
	const cache, mds = "mds_cache_memory_limit", "mds.files-a"
	r.Apply(`
apiVersion: ceph.rook.io/v1
kind: CephFilesystem
metadata: {name: files}
spec:
  metadataPool: {replicated: {size: 2}}
  dataPools: [{replicated: {size: 2}}]
  metadataServer: {activeCount: 1, resources: {limits: {memory: 1Gi}}}`)
	r.ready("cephfilesystems/files")
	runsWith(mds, cache, "536870912")
	if got := r.c.Ceph("tell", "osd.0", "config", "get", "osd_memory_target"); !strings.Contains(got, "1073741824") {
		r.T.Errorf("an OSD that requests 1Gi has %s", got)
	}
	state(map[string]map[string]string{"mds": {cache: "300000000"}, "osd": {"osd_memory_target": "2000000000"}})
	runsWith("osd.0", "osd_memory_target", "2000000000")
	runsWith(mds, cache, "300000000")
	state(map[string]map[string]string{mds: {cache: "400000000"}})
	runsWith(mds, cache, "400000000")
	changes := func() int { return strings.Count(r.c.Ceph("config", "log", "100"), cache) }
	before := changes()
	for range 3 {
		hurry()
		time.Sleep(3 * time.Second)
	}
	r.expect("changes of the option at rest", fmt.Sprint(changes()), fmt.Sprint(before))
	state(map[string]map[string]string{})
	runsWith(mds, cache, "536870912")
	r.awaitOutput("get cephfilesystems", "STORED", "Gi")
}

func (r storageRig) withGateways() {
	r.Apply(`
apiVersion: ceph.rook.io/v1
kind: CephObjectStore
metadata: {name: objects}
spec:
  metadataPool: {replicated: {size: 2}}
  dataPool: {replicated: {size: 2}}
  gateway: {port: 80, instances: 2, rgwConfig: {rgw_thread_pool_size: "32"}}`)
	r.ready("cephobjectstores/objects")
}

func (r storageRig) retainedBucket() {
	r.claim("lost", "nowhere", "generateBucketName: lost")
	r.awaitOutput("get events --field-selector reason=NoStorageClass", r.Namespace+"-nowhere")
	r.awaitOutput("get objectbucketclaims/lost -o jsonpath={.status}", `{"observedGeneration":-1}`)
	r.delete("objectbucketclaims/lost")

	r.withGateways()
	r.bucketClass("retain", "Retain", "")
	claim := r.claim("photos", "retain", "generateBucketName: photos")
	r.ready(claim)
	first, bucket := r.claimed("photos", nil)
	r.put(first, bucket, "precious")
	r.delete(claim)
	r.gone(claim)
	r.awaitOutput("get objectbuckets", "retained-"+r.Namespace+"-photos", "Released")

	thief := r.claim("thief", "retain", "bucketName: "+bucket)
	r.await(thief, "NameTaken", bucket)
	r.ready(r.claim("photos", "retain", "generateBucketName: photos"))
	second, again := r.claimed("photos", nil)
	r.expect("the bucket", again, bucket)
	r.expect("its object", r.get(second, bucket), "precious")
	r.expect("the deleted claim's key", r.get(first, bucket), "InvalidAccessKeyId")
	r.delete(thief)
}

func (r storageRig) frozenGateway() {
	r.withGateways()
	serving := func(want int) func() error {
		return func() error {
			all, err := r.Kube.DiscoveryV1().EndpointSlices(r.Namespace).List(r.Ctx,
				metav1.ListOptions{LabelSelector: "kubernetes.io/service-name=rook-ceph-rgw-objects"})
			r.Must(err)
			ready := 0
			for _, slice := range all.Items {
				for _, endpoint := range slice.Endpoints {
					if *endpoint.Conditions.Ready {
						ready++
					}
				}
			}
			if ready != want {
				return fmt.Errorf("%d gateways are in the Service", ready)
			}
			return nil
		}
	}
	r.Eventually("both gateways serve", 2*time.Minute, serving(2))
	frozen, began := r.c.Pods("app=rook-ceph-rgw")[0], time.Now()
	r.Signal(frozen, syscall.SIGSTOP)
	defer r.Signal(frozen, syscall.SIGCONT)
	r.Eventually("the frozen gateway leaves the Service", time.Minute, serving(1))
	r.Logf("it left after %s", time.Since(began).Round(time.Second))
	r.awaitOutput("get cephobjectstores/objects"+showWarnings, frozen.Name, "does not answer")
	r.Signal(frozen, syscall.SIGCONT)
	r.Eventually("it comes back", time.Minute, serving(2))

	for _, osd := range r.c.Pods("app=rook-ceph-osd") {
		r.Signal(osd, syscall.SIGSTOP)
		defer r.Signal(osd, syscall.SIGCONT)
	}
	r.Consistently("gateways stay while no OSD answers", 22*time.Second, serving(2))
}

func (r storageRig) pulledDisk(disk *harness.Disk) {
	r.c.WaitReady()
	awaitListing := func(missing bool) {
		r.Eventually(fmt.Sprint("the disk is listed as missing: ", missing), 4*time.Minute, func() error {
			out := r.CLI("disks", "--node", disk.Node)
			if strings.Contains(out, "was last seen at") != missing {
				time.Sleep(2 * time.Second)
				return errors.New(out)
			}
			r.Logf("%s", out)
			return nil
		})
	}
	restart := func() {
		for _, pod := range r.c.Pods("app=rook-ceph-osd,topology-location-host=" + disk.Node) {
			r.DeletePod(pod)
		}
	}
	disk.Unplug()
	restart()
	awaitListing(true)
	r.awaitOutput("get cephcluster/rook-ceph -o jsonpath={.status.message}", "is missing", "put it back")
	disk.Plug()
	restart()
	awaitListing(false)
}

// TestMaintenanceIsCalledMaintenance is alone, since it cordons a node.
func TestMaintenanceIsCalledMaintenance(t *testing.T) {
	lab := harness.New(t, harness.Options{Alone: true})
	c := lab.Cluster(harness.Size{Mons: 1, Mgrs: 1, OSDs: 3})
	c.Create()
	c.WaitReady()
	c.WaitForCeph("PGs are clean", 2*time.Minute, func(s harness.CephStatus) bool { return s.PGMap.PGs > 0 && s.Clean() })
	taken := []string{c.Pods("app=rook-ceph-mon")[0].Spec.NodeName, c.Pods("app=rook-ceph-mgr")[0].Spec.NodeName}
	node := slices.DeleteFunc([]string{"n1", "n2", "n3"}, func(name string) bool { return slices.Contains(taken, name) })[0]

	lab.CLI("maintenance", "enter", node)
	c.WaitFor("status speaks of the maintenance", time.Minute, func(s cephv1.ClusterStatus) bool {
		return strings.Contains(s.Message, "node "+node+" is in maintenance since 2") &&
			strings.Contains(s.Message, "maintenance leave "+node)
	})
	lab.Consistently("status advises nothing drastic", 10*time.Second, func() error {
		status := c.Get().Status
		if text := fmt.Sprint(status.Conditions, status.Warnings); strings.Contains(text, "osd remove") ||
			strings.Contains(text, "correct its placement") || status.State == cephv1.StateError {
			return fmt.Errorf("%s: %s", status.State, text)
		}
		return nil
	})
	lab.CLI("maintenance", "leave", node)
	c.WaitFor("the maintenance is over", time.Minute, func(s cephv1.ClusterStatus) bool {
		return s.Phase == cephv1.PhaseReady && !strings.Contains(fmt.Sprint(s.Warnings), "maintenance")
	})
}
