package e2e

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/corvid-operator/corvid/e2e/harness"
	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

// TestCommands uses the everyday commands on one cluster, as an admin would.
func TestCommands(t *testing.T) {
	lab := harness.New(t, harness.Options{Budget: 14 * time.Minute})
	c := lab.Cluster(harness.Size{Mons: 3, Mgrs: 2, OSDs: 3})
	c.Spec.Dashboard.Enabled = true
	c.Create()
	lab.CLI("wait", "--timeout", "3m")
	c.WriteData()
	wantInOutput(lab, lab.CLI("status"), "Ready", "HEALTH_", "mon 3/3, mgr 2/2, osd 3/3", "osd.2")

	checkReportForSecrets(lab, c)
	checkPlannedRestartsHappen(lab, c)
	useCephTools(lab, c)
	restartAndDebug(lab, c)
	c.CheckData()

	lab.StopOperator()
	wantInOutput(lab, lab.CLI("status"), "scaled to 0", "osd.1")
	lab.StartOperator()
}

func restartAndDebug(lab *harness.Lab, c *harness.Cluster) {
	t, before := lab.T, daemonPods(c)
	lab.CLI("restart", "mgr.a", "--timeout", "2m")
	if got := replacedPods(before, daemonPods(c)); !slices.Equal(got, []string{"mgr.a"}) {
		t.Errorf("restart mgr.a restarted %v", got)
	}

	lab.Must(startDebugging(lab, "mon.c"))
	wantInOutput(lab, lab.Exec("rook-ceph-mon-c-debug", "mon", "ceph-monstore-tool", "/var/lib/ceph/mon/ceph-c", "dump-keys"), "monmap")
	if err := startDebugging(lab, "mon.b"); err == nil || !strings.Contains(err.Error(), "cannot spare") {
		t.Fatalf("stopping a second mon of three: %v", err)
	}
	lab.CLI("debug", "stop", "mon.c")
	monWait(c, 3)
	c.WaitForCeph("all PGs to be clean", 2*time.Minute, harness.CephStatus.Clean)
	lab.Must(startDebugging(lab, "osd.1"))
	wantInOutput(lab, lab.Exec("rook-ceph-osd-1-debug", "osd", "ceph-bluestore-tool", "fsck", "--path", "/var/lib/ceph/osd/ceph-1"),
		"fsck success")
	lab.CLI("debug", "stop", "osd.1")
	lab.CLI("wait", "--timeout", "2m")
}

// startDebugging asks again while the refusal is only that Ceph may still lag behind the last stop.
func startDebugging(lab *harness.Lab, daemon string) (refusal error) {
	lab.T.Helper()
	lagging := regexp.MustCompile("a rollout is under way|Ceph has yet to notice")
	lab.Eventually("an answer to debug start "+daemon, 2*time.Minute, func() error {
		out, err := lab.CLICommand("debug", "start", daemon, "--yes").CombinedOutput()
		if refusal = nil; err != nil {
			refusal = fmt.Errorf("%w: %s", err, out)
		}
		if lagging.Match(out) {
			return refusal
		}
		return nil
	})
	return refusal
}

func wantInOutput(lab *harness.Lab, output string, texts ...string) {
	lab.T.Helper()
	for _, text := range texts {
		if !strings.Contains(output, text) {
			lab.T.Errorf("the output lacks %q:\n%.3000s", text, output)
		}
	}
}

func useCephTools(lab *harness.Lab, c *harness.Cluster) {
	began := time.Now()
	wantInOutput(lab, lab.CLI("ceph", "-s"), c.Get().Status.Ceph.FSID)
	lab.Logf("corvid ceph -s took %s", time.Since(began))

	c.Ceph("osd", "pool", "create", "tools", "1")
	const content = "two\r\nlines and a \x00 byte"
	put := lab.CLICommand("rados", "-p", "tools", "put", "a b", "-")
	put.Stdin = strings.NewReader(content)
	lab.Output(put)
	if got, err := lab.CLICommand("rados", "-p", "tools", "get", "a b", "-").Output(); err != nil || string(got) != content {
		lab.T.Errorf("read back %q: %v", got, err)
	}
	lab.CLI("rbd", "create", "--size", "4M", "tools/image")
	wantInOutput(lab, c.Tool("rbd", "ls", "tools"), "image")
	wantInOutput(lab, lab.CLI("radosgw-admin", "realm", "list"), "realms")
	err := lab.CLICommand("ceph", "osd", "pool", "get", "absent", "size").Run()
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || exit.ExitCode() != 2 {
		lab.T.Errorf("Ceph's ENOENT came through as %v", err)
	}
	if left := lab.Pods(lab.Namespace, "app=corvid-tools"); len(left) > 0 {
		lab.T.Errorf("pod %s is left behind", left[0].Name)
	}
}

// clusterSecrets returns every key that Ceph has, and every key or password in a Secret.
func clusterSecrets(lab *harness.Lab, c *harness.Cluster) []string {
	cephxKey := regexp.MustCompile(`A[Qg][A-Za-z0-9+/]{36,}={1,2}`)
	found := cephxKey.FindAllString(c.Ceph("auth", "ls"), -1)
	secrets, err := lab.Kube.CoreV1().Secrets(lab.Namespace).List(lab.Ctx, metav1.ListOptions{})
	lab.Must(err)
	for _, secret := range secrets.Items {
		for key, value := range secret.Data {
			if found = append(found, cephxKey.FindAllString(string(value), -1)...); key == "password" {
				found = append(found, string(value))
			}
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

func checkReportForSecrets(lab *harness.Lab, c *harness.Cluster) {
	const byHand = "typed-by-an-admin"
	c.Ceph("config", "set", "global", "rgw_keystone_admin_password", byHand)
	lab.Eventually("the dashboard's password", 2*time.Minute, func() error {
		_, err := lab.Kube.CoreV1().Secrets(lab.Namespace).Get(lab.Ctx, "rook-ceph-dashboard-password", metav1.GetOptions{})
		return err
	})
	secrets, dir := append(clusterSecrets(lab, c), byHand), lab.T.TempDir()
	archive := filepath.Join(dir, "report.tar.gz")
	lab.CLI("report", "--file", archive)
	lab.Output(exec.CommandContext(lab.Ctx, "tar", "-xzf", archive, "-C", dir))

	var names []string
	lab.Must(filepath.WalkDir(filepath.Join(dir, "corvid-report"), func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		names = append(names, path)
		content, err := os.ReadFile(path)
		for i, secret := range secrets {
			if text := string(content); strings.Contains(text, secret) ||
				strings.Contains(text, base64.RawStdEncoding.EncodeToString([]byte(secret))) {
				lab.T.Errorf("%s holds secret %d", path, i)
			}
		}
		return err
	}))
	wantInOutput(lab, strings.Join(names, "\n"), "cephclusters.yaml", "events.yaml", "secrets.yaml", "ceph/config-dump.yaml",
		"/mon.log", "/operator.log")
	if len(secrets) < 10 {
		lab.T.Errorf("only %d secrets were searched for", len(secrets))
	}
	lab.Logf("searched %d files for %d keys and passwords", len(names), len(secrets))
}

type daemonPod struct {
	uid     types.UID
	created time.Time
}

// daemonPods returns each daemon's pod by the name that plan gives the daemon.
func daemonPods(c *harness.Cluster) map[string]daemonPod {
	pods := map[string]daemonPod{}
	for _, pod := range c.Pods("ceph_daemon_id") {
		if pod.DeletionTimestamp == nil {
			name := strings.TrimPrefix(pod.Labels["app"], "rook-ceph-") + "." +
				cmp.Or(pod.Labels["node_name"], pod.Labels["ceph_daemon_id"])
			pods[name] = daemonPod{pod.UID, pod.CreationTimestamp.Time}
		}
	}
	return pods
}

// replacedPods lists the daemons that have a new pod, in the order in which they got it.
func replacedPods(before, after map[string]daemonPod) []string {
	var names []string
	for name, old := range before {
		if after[name].uid != old.uid {
			names = append(names, name)
		}
	}
	slices.SortFunc(names, func(a, b string) int { return cmp.Or(after[a].created.Compare(after[b].created), cmp.Compare(a, b)) })
	return names
}

// plannedRestarts runs plan on what kubectl would print for the edited cluster.
func plannedRestarts(lab *harness.Lab, c *harness.Cluster, edit func(*cephv1.ClusterSpec)) []string {
	edited := c.Get()
	edited.APIVersion, edited.Kind = cephv1.SchemeGroupVersion.String(), "CephCluster"
	edit(&edited.Spec)
	manifest, err := json.Marshal(edited)
	lab.Must(err)
	command := lab.CLICommand("plan", "-f", "-", "-o", "json")
	command.Stdin = strings.NewReader(string(manifest))
	var plan struct {
		Restarts []struct{ Daemon string }
		Changes  []struct{ Action, Object string }
		Notes    []string
	}
	lab.Must(json.Unmarshal([]byte(lab.Output(command)), &plan))
	lab.Logf("plan: %+v", plan)
	if len(plan.Notes) > 0 {
		lab.T.Errorf("the plan is not complete: %v", plan.Notes)
	}
	var names []string
	for _, restart := range plan.Restarts {
		names = append(names, restart.Daemon)
	}
	return names
}

func checkPlannedRestartsHappen(lab *harness.Lab, c *harness.Cluster) {
	spare := lab.AddDisk("n1")
	someCPU := corev1.ResourceRequirements{Requests: corev1.ResourceList{corev1.ResourceCPU: resource.MustParse("10m")}}
	for _, step := range []struct {
		name     string
		restarts int
		edit     func(*cephv1.ClusterSpec)
	}{
		{"an option", 0, func(s *cephv1.ClusterSpec) {
			s.CephConfig = map[string]map[string]string{"osd": {"osd_max_scrubs": "2"}}
		}},
		{"the mgrs' annotations", 2, func(s *cephv1.ClusterSpec) { s.Annotations = map[string]map[string]string{"mgr": {"team": "a"}} }},
		{"one node's resources", 1, func(s *cephv1.ClusterSpec) { s.Storage.Nodes[1].Resources = someCPU }},
		{"a new disk", 0, func(s *cephv1.ClusterSpec) { harness.ListDisk(s, spare) }},
		{"the mons' probe", 3, func(s *cephv1.ClusterSpec) {
			s.HealthCheck.LivenessProbe = map[string]cephv1.ProbeSpec{"mon": {Disabled: true}}
		}},
		{"the labels of mgrs and OSDs", 6, func(s *cephv1.ClusterSpec) {
			s.Labels = map[string]map[string]string{"mgr": {"a": "b"}, "osd": {"a": "b"}}
		}},
	} {
		before, planned := daemonPods(c), plannedRestarts(lab, c, step.edit)
		c.Edit(step.edit)
		c.WaitReady()
		happened := replacedPods(before, daemonPods(c))
		lab.Logf("%s: planned %v, happened %v", step.name, planned, happened)
		if len(planned) != step.restarts || !slices.Equal(withOSDsSorted(planned), withOSDsSorted(happened)) {
			lab.T.Errorf("%s: planned %v, happened %v, want %d", step.name, planned, happened, step.restarts)
		}
	}
}

// withOSDsSorted hides the order among OSDs, which is Ceph's to choose when their turn comes.
func withOSDsSorted(names []string) []string {
	names = slices.Clone(names)
	if first := slices.IndexFunc(names, func(name string) bool { return strings.HasPrefix(name, "osd.") }); first >= 0 {
		slices.Sort(names[first:])
	}
	return names
}
