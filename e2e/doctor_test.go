package e2e

import (
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/corvid-operator/corvid/e2e/harness"
	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

// doctorFinding is what a script sees of one.
type doctorFinding struct {
	Severity, Reason, Cause string
	Next                    []struct{ Do, Command string }
}

// doctorVisit runs the doctor on a lab's cluster, and follows its advice.
type doctorVisit struct{ *harness.Lab }

// machinesOwn are the warnings that a busy machine with a full disk or an older kernel causes, and that are true.
var machinesOwn = []string{"MON_DISK_LOW", "BLUESTORE_SLOW_OP_ALERT", "MON_CLOCK_SKEW", "BLOCK_DEVICE_STALLED_READ_ALERT", "InsecureKeys"}

// run returns the output whatever the verdict is.
func (v doctorVisit) run(args ...string) (out string, code int) {
	text, err := v.CLICommand(args...).Output()
	if exit, is := errors.AsType[*exec.ExitError](err); is {
		return string(text) + string(exit.Stderr), exit.ExitCode()
	}
	v.Must(err)
	return string(text), 0
}

// await polls at a pace that leaves the machine to Ceph.
func (v doctorVisit) await(what string, timeout time.Duration,
	check func(findings []doctorFinding, code int) bool) (found []doctorFinding) {
	v.T.Helper()
	last := ""
	v.Eventually(what, timeout, func() error {
		var diagnosis struct{ Findings []doctorFinding }
		out, code := v.run("doctor", "-o", "json")
		if err := json.Unmarshal([]byte(out), &diagnosis); err == nil && check(diagnosis.Findings, code) {
			found = diagnosis.Findings
			return nil
		}
		if len(diagnosis.Findings) > 0 && diagnosis.Findings[0].Cause != last {
			last = diagnosis.Findings[0].Cause
			v.Logf("  first: %s: %s", diagnosis.Findings[0].Severity, last)
		}
		time.Sleep(3 * time.Second)
		return fmt.Errorf("exit code %d:\n%s", code, out)
	})
	return found
}

// names waits until the first finding has the reason and the words, and logs what an admin would read.
func (v doctorVisit) names(severity, reason string, words ...string) doctorFinding {
	v.T.Helper()
	first := v.await("the doctor to name "+reason, 3*time.Minute, func(found []doctorFinding, code int) bool {
		return len(found) > 0 && found[0].Reason == reason && found[0].Severity == severity &&
			code == map[string]int{"warning": 2, "critical": 3}[severity] &&
			!slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(found[0].Cause, word) })
	})[0]
	v.show("doctor")
	return first
}

func (v doctorVisit) show(args ...string) string {
	out, _ := v.run(args...)
	v.Logf("$ corvid %s\n%s", strings.Join(args, " "), out)
	return out
}

func (v doctorVisit) findsNothing() {
	v.T.Helper()
	v.await("the doctor to find nothing wrong", 4*time.Minute, func(found []doctorFinding, _ int) bool {
		return !slices.ContainsFunc(found, func(f doctorFinding) bool {
			return !slices.Contains(machinesOwn, f.Reason) &&
				(f.Severity != "note" || f.Reason == "DaemonsStarting" || f.Reason == "Recovering")
		})
	})
}

// follow runs the first of a finding's commands that has the word, as it is printed. None has a space within quotes.
func (v doctorVisit) follow(finding doctorFinding, word string) {
	v.T.Helper()
	for _, step := range finding.Next {
		if args := strings.Fields(strings.ReplaceAll(step.Command, "'", "")); slices.Contains(args, word) {
			if v.Logf("$ %s", step.Command); args[0] == "corvid" {
				// A removal has its OSD's name typed.
				cmd := v.CLICommand(args[1:]...)
				cmd.Stdin = strings.NewReader("osd." + args[len(args)-1])
				v.Output(cmd)
			} else {
				v.Kubectl(args[1:]...)
			}
			return
		}
	}
	v.T.Fatalf("no command has %q: %+v", word, finding.Next)
}

func (v doctorVisit) advises(finding doctorFinding, words string) {
	v.T.Helper()
	if !strings.Contains(fmt.Sprint(finding.Next), words) {
		v.T.Fatalf("the advice lacks %q: %+v", words, finding.Next)
	}
}

func (v doctorVisit) plan(manifest string) (string, error) {
	cmd := v.CLICommand("plan", "-f", "-")
	cmd.Stdin = strings.NewReader(manifest)
	out, err := cmd.CombinedOutput()
	v.Logf("$ corvid plan -f -\n%s", out)
	return string(out), err
}

func doctorPool(name, spec string) string {
	return fmt.Sprintf("apiVersion: ceph.rook.io/v1\nkind: CephBlockPool\nmetadata: {name: %s}\nspec: %s\n", name, spec)
}

func doctorOSDOn(c *harness.Cluster, node string) (corev1.Pod, string) {
	pods := c.Pods("app=rook-ceph-osd")
	pod := pods[slices.IndexFunc(pods, func(pod corev1.Pod) bool { return pod.Spec.NodeName == node && pod.DeletionTimestamp == nil })]
	return pod, pod.Labels["ceph-osd-id"]
}

// TestDoctor makes a cluster with init, and then one fault after another. TestStretchRecovery has a dead node.
func TestDoctor(t *testing.T) {
	lab := harness.New(t, harness.Options{Budget: 25 * time.Minute})
	v, c := doctorVisit{lab}, lab.Cluster(harness.Size{OSDs: 4})
	initArgs := []string{"init", "--image", lab.CephImage("20"), "--data-dir", c.Spec.DataDirHostPath, "--disks",
		"lab-" + lab.Namespace + "-"}
	var listing strings.Builder
	cmd := lab.CLICommand(initArgs...)
	cmd.Stderr = &listing
	manifests, err := cmd.Output()
	lab.Logf("$ corvid init\n%s%s", &listing, manifests)
	lab.Must(err)
	apply := lab.KubectlCommand("apply", "-f", "-")
	apply.Stdin = strings.NewReader(string(manifests))
	lab.Output(apply)
	lab.Kubectl("label", "storageclass", lab.Namespace+"-block", lab.Namespace+"-file", harness.OwnerLabel+"="+lab.Namespace)
	lab.CLI("wait", "--timeout=8m")
	lab.Kubectl("wait", "--for=condition=Ready", "--timeout=4m", "cephblockpool/replicapool", "cephfilesystem/myfs")
	c.WriteData()
	v.findsNothing()
	v.show("doctor")

	for _, step := range []struct {
		name string
		run  func(*testing.T, doctorVisit, *harness.Cluster)
	}{
		{"status and plan", func(t *testing.T, v doctorVisit, c *harness.Cluster) { doctorPlans(t, v, c, string(manifests)) }},
		{"a pool that cannot be placed", doctorUnplaceablePool},
		{"a quota", doctorQuota},
		{"a full OSD", doctorFullOSD},
		{"paused clients", doctorPause},
		{"a forgotten noout", doctorNoout},
		{"a stopped operator", doctorOperator},
		{"an image that does not exist", doctorBadImage},
		{"a restart that cannot fit", doctorStuckRollout},
		{"a claim of a misspelt class", doctorClaim},
		{"a frozen OSD", doctorFrozenOSD},
		{"an OSD marked out", doctorOutOSD},
		{"a pulled disk", doctorPulledDisk},
	} {
		t.Run(step.name, func(t *testing.T) {
			parent := lab.T
			lab.T = t
			defer func() { lab.T = parent }()
			step.run(t, v, c)
			v.findsNothing()
		})
	}
	c.CheckData()
}

func doctorPlans(t *testing.T, v doctorVisit, c *harness.Cluster, applied string) {
	c.Tool("rados", "-p", "replicapool", "bench", "30", "write", "-b", "1M", "-t", "2", "--max-objects", "100", "--no-cleanup")
	v.Eventually("status to show the data", time.Minute, func() error {
		if out, _ := v.run("status"); !strings.Contains(out, "100 MiB") || !strings.Contains(out, "Fullest:") {
			return errors.New(out)
		}
		return nil
	})
	v.show("status")
	for _, check := range []struct {
		manifest, want string
		fails          bool
	}{
		{applied, "4 objects would stay as they are", false},
		{doctorPool("replicapool", "{failureDomain: host, replicated: {size: 4}}"), "100 MiB  100 MiB", false},
		{doctorPool("coded", "{erasureCoded: {dataChunks: 4, codingChunks: 2}}"), "needs 6 hosts, and 4 have OSDs", true},
	} {
		if out, err := v.plan(check.manifest); !strings.Contains(out, check.want) || (err != nil) != check.fails {
			t.Errorf("want %q; the error is %v", check.want, err)
		}
	}
	if out := v.show("maintenance", "enter", "n1", "--dry-run"); !strings.Contains(out, "Ceph can spare node n1") {
		t.Error("a healthy cluster cannot spare a node")
	}
}

func doctorUnplaceablePool(_ *testing.T, v doctorVisit, _ *harness.Cluster) {
	v.Apply(doctorPool("racked", "{failureDomain: rack, replicated: {size: 3}}"))
	v.advises(v.names("critical", "PoolUnplaceable", "racked", "needs 3 racks"), "enableCrushUpdates, in spec.failureDomain")
	v.Apply(doctorPool("racked", "{failureDomain: host, enableCrushUpdates: true, replicated: {size: 3}}"))
	v.Kubectl("wait", "--for=condition=Ready", "--timeout=3m", "cephblockpool/racked")
}

func doctorQuota(_ *testing.T, v doctorVisit, c *harness.Cluster) {
	v.Kubectl("patch", "cephblockpool", "replicapool", "--type=merge", "-p", `{"spec":{"quotas":{"maxSize":"50Mi"}}}`)
	v.advises(v.names("critical", "QuotaReached", "CephBlockPool replicapool", "50 MiB"), "spec.quotas.maxSize")
	v.Kubectl("patch", "cephblockpool", "replicapool", "--type=merge", "-p", `{"spec":{"quotas":{"maxSize":"10Gi"}}}`)
	v.findsNothing()
	c.Tool("rados", "-p", "replicapool", "create", "after-the-quota")
}

// The limits come down to the data, which spares the lab 40 GiB of writes.
func doctorFullOSD(_ *testing.T, v doctorVisit, c *harness.Cluster) {
	c.Edit(func(spec *cephv1.ClusterSpec) {
		spec.Storage.NearFullRatio, spec.Storage.BackfillFullRatio, spec.Storage.FullRatio = new(0.003), new(0.004), new(0.005)
	})
	finding := v.names("critical", "OSDsFull", "is full", "serial lab-")
	v.show("status")
	v.follow(finding, "patch")
	v.findsNothing()
	c.WriteData()
}

func doctorPause(_ *testing.T, v doctorVisit, c *harness.Cluster) {
	c.Ceph("osd", "set", "pause")
	v.follow(v.names("critical", "ClientsPaused"), "unset")
	c.WriteData()
}

func doctorNoout(_ *testing.T, v doctorVisit, c *harness.Cluster) {
	c.Ceph("osd", "set", "noout")
	v.follow(v.names("warning", "FlagSet", "noout"), "unset")
}

func doctorOperator(_ *testing.T, v doctorVisit, _ *harness.Cluster) {
	v.StopOperator()
	v.follow(v.names("warning", "OperatorDown", "scaled to 0"), "scale")
	v.WaitForOperator()
}

func doctorBadImage(_ *testing.T, v doctorVisit, c *harness.Cluster) {
	c.Edit(func(spec *cephv1.ClusterSpec) { spec.CephVersion.Image = v.CephImage("20") + ".99" })
	v.names("warning", "ImagePullFailed", ".99")
	c.Edit(func(spec *cephv1.ClusterSpec) { spec.CephVersion.Image = v.CephImage("20") })
}

func doctorStuckRollout(_ *testing.T, v doctorVisit, c *harness.Cluster) {
	c.Edit(func(spec *cephv1.ClusterSpec) {
		huge := corev1.ResourceList{"memory": resource.MustParse("400Gi")}
		spec.Resources = map[string]corev1.ResourceRequirements{"osd": {Requests: huge}}
	})
	v.names("warning", "NextPodCannotStart", "memory")
	c.Edit(func(spec *cephv1.ClusterSpec) { spec.Resources = nil })
}

func doctorClaim(_ *testing.T, v doctorVisit, _ *harness.Cluster) {
	v.Apply(fmt.Sprintf("apiVersion: v1\nkind: PersistentVolumeClaim\nmetadata: {name: data}\n"+
		"spec: {storageClassName: %s-fiel, accessModes: [ReadWriteMany], resources: {requests: {storage: 1Gi}}}\n", v.Namespace))
	defer v.Kubectl("delete", "pvc", "data")
	v.advises(v.names("warning", "ClaimPending", "/data", "no StorageClass"), v.Namespace+"-file was meant")
}

func doctorFrozenOSD(_ *testing.T, v doctorVisit, c *harness.Cluster) {
	pod, id := doctorOSDOn(c, "n2")
	v.Signal(pod, syscall.SIGSTOP)
	v.follow(v.names("warning", "DaemonSilent", "osd."+id, "node n2"), "delete")
}

func doctorOutOSD(t *testing.T, v doctorVisit, c *harness.Cluster) {
	_, id := doctorOSDOn(c, "n3")
	c.Ceph("osd", "out", id)
	v.Eventually("status to show the recovery", time.Minute, func() error {
		out, _ := v.run("status")
		if !strings.Contains(out, "Recovery: [") || !strings.Contains(out, " left") {
			return errors.New(out)
		}
		t.Log(out)
		return nil
	})
	v.follow(v.names("warning", "OSDsOut", "osd."+id, "node n3"), "in")
}

func doctorPulledDisk(t *testing.T, v doctorVisit, c *harness.Cluster) {
	pod, id := doctorOSDOn(c, "n1")
	disk := c.Disks[0]
	disk.Unplug()
	v.Signal(pod, syscall.SIGKILL)
	finding := v.names("warning", "DiskMissing", "osd."+id, "node n1", "serial "+strings.TrimPrefix(disk.ByID(), "/dev/disk/by-id/"))
	if out := v.show("maintenance", "enter", "n2", "--dry-run"); !strings.Contains(out, "cannot be taken away") {
		t.Error("a dry run lets a second node go")
	}
	v.follow(finding, "remove")
}

// TestStretchRecovery loses a data zone, and then the arbiter too. The other zone has to serve alone, until the first is back.
func TestStretchRecovery(t *testing.T) {
	lab := harness.New(t, harness.Options{Alone: true, Budget: 14 * time.Minute})
	v, c := doctorVisit{lab}, stretchCluster(lab)
	c.WaitForCeph("every PG is clean", 2*time.Minute, harness.CephStatus.Clean)
	arbiter := c.Pods("mon=b")[0]
	lab.Kubectl("label", "deployment", "rook-ceph-mon-b", "ceph.rook.io/do-not-reconcile=true")
	lab.Kubectl("scale", "deployment", "rook-ceph-mon-b", "--replicas=0")
	lab.Kubectl("wait", "--for=delete", "--timeout=1m", "pod/"+arbiter.Name)
	lab.StopNode("n1")

	found := v.await("the doctor to name the node and the quorum", 3*time.Minute, func(found []doctorFinding, _ int) bool {
		return len(found) > 0 && found[0].Reason == "NodeDown" && strings.Contains(found[0].Cause, "n1")
	})
	v.show("doctor")
	quorum := found[slices.IndexFunc(found, func(f doctorFinding) bool { return f.Reason == "NoQuorum" })]
	v.advises(quorum, "recover quorum c")
	lab.Logf("%s", lab.CLI("recover", "quorum", "c", "--yes"))
	lab.Eventually("the west to serve alone", 4*time.Minute, func() error {
		var osdMap struct {
			Stretch struct {
				Degraded int `json:"degraded_stretch_mode"`
			} `json:"stretch_mode"`
		}
		if err := c.Query(&osdMap, "osd dump"); err != nil || osdMap.Stretch.Degraded != 0 {
			return err
		}
		return errors.New(c.Get().Status.Message)
	})
	c.CheckData()
	c.WriteData()

	v.advises(v.names("warning", "NodeDown", "n1", "osd."), "Bring the node back")
	lab.StartNode("n1")
	monWait(c, 3, "a", "b")
	c.WaitForCeph("every PG is clean", 4*time.Minute, func(s harness.CephStatus) bool { return s.Clean() && s.OSDMap.Up == 4 })
	v.findsNothing()
	c.CheckData()
}
