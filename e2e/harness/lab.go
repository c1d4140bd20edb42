// Package harness gives an end-to-end test its own corner of the lab: namespaces, disks, host
// directories and an operator built from this checkout. A helper that returns no error fails the test.
package harness

import (
	"context"
	"crypto/rand"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/corvid-operator/corvid/pkg/client/clientset/versioned"
)

// HomeNode runs the operator and Ceph's clients, and carries the test's own traffic to Services.
// It may hold daemons too, but a test should cut, stop or drain another node.
const HomeNode = "n4"

// SilentAddress is inside the lab, and drops whatever is sent to it.
const SilentAddress = "10.76.0.1"

// OwnerLabel marks what a test made. Give it to any cluster-wide object that should go with the test.
const OwnerLabel = "corvid/e2e"

// Nodes are the lab's nodes.
var Nodes = []string{"n1", "n2", "n3", HomeNode}

// Options say what a test needs. The zero value suits most.
type Options struct {
	// Alone is for a test that cuts, stops, labels or drains nodes, uses the host network, or takes timings.
	Alone bool
	// Stock installs install.yaml as it is, in corvid-system and watching all namespaces. It implies Alone.
	Stock bool
	// NoOperator leaves out the operator and its image, for a test that installs its own.
	NoOperator bool
	// CSI lets the operator run the real driver. The test is skipped without CORVID_LAB_CSI.
	CSI bool
	// Guest adds GuestNode, which one test has at a time. Its boot counts against the budget.
	// The test is skipped without CORVID_LAB_GUEST.
	Guest bool
	// ExtraNamespaces are suffixes: "b" adds the watched namespace Lab.Namespace + "-b".
	ExtraNamespaces []string
	// Settings go into the operator's ConfigMap, beside the one that allows loop devices.
	Settings map[string]string
	// Budget bounds the test from the start of its turn. The default is six minutes.
	Budget time.Duration
}

// Lab is one test's view of the lab.
type Lab struct {
	T   testing.TB
	Ctx context.Context // ends with the test's budget

	Config  *rest.Config
	Kube    kubernetes.Interface
	Corvid  versioned.Interface
	Dynamic dynamic.Interface

	Namespace         string // bare, and unique in the lab; also a good prefix for cluster-wide names
	OperatorNamespace string
	OperatorImage     string

	operatorSelector string

	// test is the whole one, also during a Step. What the harness sets up lasts as long.
	test     testing.TB
	options  Options
	state    string // the lab's directory
	build    string // the binaries under test
	started  time.Time
	clusters []*Cluster
	disks    int
	guest    *Guest
}

// New waits for a turn on the lab and starts an operator. It skips the test unless e2e/run started it.
func New(t testing.TB, options Options) *Lab {
	t.Helper()
	l := &Lab{T: t, test: t, options: options, state: os.Getenv("CORVID_LAB"), build: os.Getenv("CORVID_E2E_BUILD")}
	if l.state == "" || l.build == "" {
		t.Skip("needs the lab: run it with e2e/run")
	}
	if options.CSI && !HasCSI() {
		t.Skip("needs the programs of ceph-csi and its sidecars: name their folder in CORVID_LAB_CSI")
	}
	if options.Guest && os.Getenv("CORVID_LAB_GUEST") == "" {
		t.Skip("needs the guest node: set CORVID_LAB_GUEST=yes")
	}
	l.options.Alone = options.Alone || options.Stock
	l.Namespace = namespaceFor(t.Name())
	l.OperatorNamespace, l.operatorSelector = l.Namespace+"-op", "app.kubernetes.io/name="+operatorName
	if options.Stock {
		l.OperatorNamespace = stockNamespace
	}
	l.connect()
	if options.Guest {
		l.reserveGuest()
	}
	l.takeTurn()

	if options.Budget == 0 {
		options.Budget = 6 * time.Minute
	}
	ctx, cancel := context.WithTimeout(context.Background(), options.Budget)
	l.Ctx, l.started = ctx, time.Now()
	t.Cleanup(func() {
		cancel()
		l.finish()
	})
	l.sweepLeftovers()
	l.claim()
	if options.Guest {
		l.bootGuest()
	}
	if !options.NoOperator {
		l.OperatorImage = l.Run("operator", l.Namespace, l.build)
		l.install()
	}
	l.Logf("namespace %s, operator in %s", l.Namespace, l.OperatorNamespace)
	return l
}

func namespaceFor(test string) string {
	name := regexp.MustCompile(`[^a-z0-9]+`).ReplaceAllString(strings.ToLower(strings.TrimPrefix(test, "Test")), "")
	return "t" + name[:min(len(name), 14)] + "-" + strings.ToLower(rand.Text()[:4])
}

// connect reads the lab's own kubeconfig, never the user's.
func (l *Lab) connect() {
	var err error
	l.Config, err = clientcmd.BuildConfigFromFlags("", l.Kubeconfig())
	l.Must(err)
	l.Config.QPS, l.Config.WarningHandler = -1, rest.NoWarnings{}
	l.Kube, err = kubernetes.NewForConfig(l.Config)
	l.Must(err)
	l.Corvid, err = versioned.NewForConfig(l.Config)
	l.Must(err)
	l.Dynamic, err = dynamic.NewForConfig(l.Config)
	l.Must(err)
}

// Kubeconfig is the path of the lab's admin kubeconfig.
func (l *Lab) Kubeconfig() string { return filepath.Join(l.state, "admin.conf") }

// CephImage names the lab's image of a Ceph release, 18 or 20.
func (l *Lab) CephImage(release string) string {
	l.T.Helper()
	images, err := os.ReadFile(filepath.Join(l.state, "ready"))
	l.Must(err)
	for line := range strings.Lines(string(images)) {
		if name, found := strings.CutPrefix(line, "ceph-"+release+" "); found {
			return strings.TrimSpace(name)
		}
	}
	l.T.Fatalf("the lab has no Ceph %s: start it with CORVID_LAB_CEPH=%[1]s make lab-up", release)
	return ""
}

// Must fails the test on an error.
func (l *Lab) Must(err error) {
	l.T.Helper()
	if err != nil {
		l.T.Fatal(err)
	}
}

// Logf logs with the time since the test's turn began.
func (l *Lab) Logf(format string, args ...any) {
	l.T.Helper()
	l.T.Logf("%5.1fs "+format, append([]any{time.Since(l.started).Seconds()}, args...)...)
}

// Step runs a subtest that the lab's helpers fail in place of the test, and reports whether it passed.
func (l *Lab) Step(name string, step func()) bool {
	parent := l.T.(*testing.T)
	defer func() { l.T = parent }()
	return parent.Run(name, func(t *testing.T) {
		l.T = t
		l.Logf("%s", name)
		step()
	})
}
