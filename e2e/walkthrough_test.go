package e2e

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/corvid-operator/corvid/e2e/harness"
)

// walkthroughStep is a block of commands on the page, with the output that the page shows for it.
type walkthroughStep struct{ commands, shown string }

func readWalkthrough(t *testing.T) (steps []walkthroughStep) {
	page, err := os.ReadFile(harness.Repo("docs", "walkthrough.md"))
	if err != nil {
		t.Fatal(err)
	}
	for _, block := range regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$").FindAllStringSubmatch(string(page), -1) {
		switch {
		case block[1] == "sh":
			steps = append(steps, walkthroughStep{commands: block[2]})
		case block[1] == "text" && len(steps) > 0 && steps[len(steps)-1].shown == "":
			steps[len(steps)-1].shown = block[2]
		default:
			t.Fatalf("this block is neither commands nor their output, so nothing would check it:\n%s", block[0])
		}
	}
	return steps
}

// walkthroughInLab is all that the lab changes in the page's commands.
var walkthroughInLab = [][2]string{
	// It pulls no image.
	{"registry.example.com/corvid:v0.1.0", `'"$OPERATOR_IMAGE"'`},
	// It keeps the CRDs and roles of earlier tests.
	{"apply --server-side", "apply --server-side --force-conflicts"},
	// It clears away only the test's own host directories.
	{"corvid init", `corvid init --image "$CEPH_IMAGE" --data-dir "$DATA_DIR"`},
	// Its kernel has no CephFS.
	{"kubectl apply -f ceph.yaml", `sed 's/^  fsName: .*/&\n  mounter: fuse/' ceph.yaml | kubectl apply -f -`},
	// It has no DNS, and its curl is in the Ceph image.
	{"cat >app.yaml", `gateway=$(kubectl -n rook-ceph get service rook-ceph-rgw-my-store -o jsonpath='{.spec.clusterIP}')
		sed -e "s|^spec:|&\n  hostAliases: [{ip: $gateway, hostnames: [rook-ceph-rgw-my-store.rook-ceph.svc]}]|" \
			-e "s|image: .*|image: $CEPH_IMAGE|" >app.yaml`},
}

// walkthroughFigures are what differs between two runs: numbers, with the unit of a size, and Ceph's health with its age.
var walkthroughFigures = regexp.MustCompile(` *[0-9][0-9.,]*( ?([KMGT]i)?B\b)?|HEALTH_\w+|, checked .*`)

// unprinted returns the lines that the page shows and the commands did not print. Figures, spacing and order may differ.
func (s walkthroughStep) unprinted(output string) (missing []string) {
	shape := func(line string) string {
		return strings.Join(strings.Fields(walkthroughFigures.ReplaceAllString(line, "#")), " ")
	}
	printed := []string{"", "..."}
	for line := range strings.Lines(output) {
		printed = append(printed, shape(line))
	}
	for line := range strings.Lines(s.shown) {
		if !slices.Contains(printed, shape(line)) {
			missing = append(missing, line)
		}
	}
	return missing
}

func TestTheLabCanRunTheWalkthrough(t *testing.T) {
	steps := readWalkthrough(t)
	for _, change := range walkthroughInLab {
		if !slices.ContainsFunc(steps, func(s walkthroughStep) bool { return strings.Contains(s.commands, change[0]) }) {
			t.Errorf("no command of the page has %q, which the lab must change", change[0])
		}
	}
	step := walkthroughStep{shown: "[   9s] 1.5 GiB used\n...\nHello\n"}
	if got := step.unprinted("[ 120s] 80 MiB  used\nGoodbye\n"); !slices.Equal(got, []string{"Hello\n"}) {
		t.Errorf("the lines taken for missing are %q", got)
	}
}

// TestWalkthrough runs the commands of docs/walkthrough.md, and compares what they print with what the page shows.
func TestWalkthrough(t *testing.T) {
	steps := readWalkthrough(t)
	lab := harness.New(t, harness.Options{Stock: true, NoOperator: true, CSI: true, Budget: 12 * time.Minute})
	for _, node := range harness.Nodes[:3] {
		lab.AddDisk(node)
	}
	// By this prefix the harness knows the volumes that a failed run leaves.
	lab.SetSettings(map[string]string{"CSI_DRIVER_NAME_PREFIX": lab.Namespace})
	// The page applies the CRDs, so the harness's note of what it last applied would be wrong.
	lab.Kubectl("annotate", "customresourcedefinitions", "--all", "corvid/e2e-hash-")
	lab.Kubectl("wait", "--for=delete", "--timeout=2m", "namespace/rook-ceph")
	home, env := walkthroughShell(lab)

	for _, step := range steps {
		script := step.commands
		for _, change := range walkthroughInLab {
			script = strings.ReplaceAll(script, change[0], change[1])
		}
		cmd := exec.CommandContext(lab.Ctx, "bash", "-euo", "pipefail", "-c", script)
		cmd.Dir, cmd.Env, cmd.WaitDelay = home, env, time.Second
		printed, err := cmd.CombinedOutput()
		output := strings.NewReplacer(lab.Namespace+"-", "", lab.Namespace, "default").Replace(string(printed))
		lab.Logf("ran\n%s\n%s", step.commands, output)
		ownWalkthroughObjects(lab)
		lab.Must(err)
		if missing := step.unprinted(output); len(missing) > 0 {
			t.Errorf("the page shows lines that were not printed:\n%s", strings.Join(missing, ""))
		}
	}
}

// walkthroughShell returns a reader's directory and environment. The test's namespace stands for the reader's default one.
func walkthroughShell(lab *harness.Lab) (home string, env []string) {
	home, build := lab.T.TempDir(), os.Getenv("CORVID_E2E_BUILD")
	lab.Must(os.Symlink(harness.Repo("manifests"), filepath.Join(home, "manifests")))
	config, err := clientcmd.LoadFromFile(lab.Kubeconfig())
	lab.Must(err)
	lab.Must(clientcmd.ResolveLocalPaths(config))
	config.Contexts[config.CurrentContext].Namespace = lab.Namespace
	kubeconfig := filepath.Join(home, "kubeconfig")
	lab.Must(clientcmd.WriteToFile(*config, kubeconfig))
	return home, []string{
		"HOME=" + home, "KUBECONFIG=" + kubeconfig, "PATH=" + build + ":" + os.Getenv("PATH"),
		"OPERATOR_IMAGE=" + lab.Run("operator", lab.Namespace, build), "CEPH_IMAGE=" + lab.CephImage("20"),
		"DATA_DIR=" + lab.HostDir("rook"),
	}
}

// ownWalkthroughObjects labels what the page has made outside the test's namespaces, so that it goes with the test.
func ownWalkthroughObjects(lab *harness.Lab) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(lab.Ctx), time.Minute)
	defer cancel()
	label := fmt.Appendf(nil, `{"metadata":{"labels":{%q:%q}}}`, harness.OwnerLabel, lab.Namespace)
	_, err := lab.Kube.CoreV1().Namespaces().Patch(ctx, "rook-ceph", types.MergePatchType, label, metav1.PatchOptions{})
	lab.Must(harness.IgnoreMissing(err))
	for _, class := range []string{"rook-ceph-block", "rook-ceph-file", "rook-ceph-bucket"} {
		_, err := lab.Kube.StorageV1().StorageClasses().Patch(ctx, class, types.MergePatchType, label, metav1.PatchOptions{})
		lab.Must(harness.IgnoreMissing(err))
	}
}
