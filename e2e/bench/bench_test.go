package bench

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/corvid-operator/corvid/e2e/harness"
)

var (
	rows = flag.String("rows", "", "what to measure after the bootstrap, comma-separated; empty for all")
	only = flag.String("only", "", "the subjects to measure, comma-separated; empty for all that are there")
	runs = flag.Int("runs", 5, "how often to measure each")
)

// subject is what a column of the report measures.
type subject string

const (
	checkout subject = "corvid"
	// base is an earlier commit.
	base subject = "base"
	rook subject = "rook"
	// floor is Ceph's daemons with no operator and no Kubernetes.
	floor subject = "floor"
)

// run is one bootstrap and the measurements made on its cluster.
type run struct {
	subject subject
	number  int
	lab     *harness.Lab
	cluster *harness.Cluster
}

// stages are in the order that leaves the most disturbing for last.
var stages = []struct {
	name    string
	measure func(run)
	// others are measured too, since a target of the stage refers to them.
	others []subject
}{
	{"bootstrap", run.bootstrap, []subject{base, rook}},
	{"rest", run.rest, []subject{rook}},
	{"mgr", run.mgrFailover, nil},
	{"restart", run.restartAll, []subject{rook}},
	{"data", run.dataPath, []subject{rook}},
	{"mon", run.monFailover, nil},
	{"crowd", run.crowd, nil},
	{"clients", run.clients, []subject{base}},
	{"claims", run.claims, nil},
}

// lists reports whether a flag's list has a name. An empty one has all.
func lists(list, name string) bool {
	return list == "" || slices.Contains(strings.Split(list, ","), name)
}

func checkList(list, what string, names []string) {
	for name := range strings.SplitSeq(list, ",") {
		if list != "" && !slices.Contains(names, name) {
			fmt.Fprintf(os.Stderr, "no %s %q: there are %s\n", what, name, strings.Join(names, ","))
			os.Exit(2)
		}
	}
}

// baseDir holds the earlier commit's programs, and is named after it.
func baseDir() string { return os.Getenv("CORVID_E2E_BASE") }

func subjects() []subject {
	there := []subject{floor, checkout}
	if baseDir() != "" {
		there = append(there, base)
	}
	if harness.HasRook() {
		there = append(there, rook)
	}
	return there
}

func (s subject) title() string {
	return map[subject]string{
		checkout: "corvid", base: strings.TrimPrefix(filepath.Base(baseDir()), "release-"), rook: "Rook", floor: "The floor",
	}[s]
}

func TestMain(m *testing.M) {
	flag.Parse()
	var rowNames, subjectNames []string
	for _, stage := range stages {
		rowNames = append(rowNames, stage.name)
	}
	for _, s := range subjects() {
		subjectNames = append(subjectNames, string(s))
	}
	checkList(*rows, "row", rowNames)
	checkList(*only, "subject", subjectNames)
	code := m.Run()
	if len(bootstrapTime.values) > 0 {
		fmt.Print("\n", table(measures, subjects()))
	}
	os.Exit(code)
}

// BenchmarkLab takes the subjects in turn in each run, so that a change in the machine's speed meets them all.
func BenchmarkLab(b *testing.B) {
	for number := 1; number <= *runs; number++ {
		for _, s := range subjects() {
			if lists(*only, string(s)) {
				b.Run(fmt.Sprint(s, "-", number), func(b *testing.B) { run{subject: s, number: number}.measure(b) })
			}
		}
	}
}

func (r run) measure(b *testing.B) {
	r.lab = harness.New(b, harness.Options{
		Stock: true, NoOperator: r.subject != checkout, CSI: r.subject == checkout && harness.HasCSI(), Budget: 40 * time.Minute,
	})
	if r.subject == floor {
		r.bareDaemons()
		return
	}
	r.cluster = r.lab.Cluster(harness.Benchmark)
	r.cluster.Spec.CrashCollector.Disable = false
	r.cluster.Spec.HealthCheck.DaemonHealth.Mon.Timeout = "30s"
	switch r.subject {
	case base:
		r.lab.InstallRelease(baseDir())
	case rook:
		r.cluster.Spec.CephVersion.Image = r.lab.CephImageForRook()
		r.lab.RunRook()
	}
	r.awaitIdleMachine()
	for i, stage := range stages {
		if i == 0 || lists(*rows, stage.name) && (r.subject == checkout || slices.Contains(stage.others, r.subject)) {
			stage.measure(r)
		}
	}
}

func (r run) record(m *measure, value float64) {
	r.lab.T.Helper()
	m.add(r.subject, value)
	r.lab.Logf("MEASURED %s: %s: %s", r.subject, m.name, m.format(value))
}

// secondsUntil polls more often than the harness does, so as to add little to a time.
func (r run) secondsUntil(what string, start time.Time, check func() error) float64 {
	r.lab.T.Helper()
	for {
		err := check()
		if err == nil {
			return time.Since(start).Seconds()
		}
		if time.Since(start) > 10*time.Minute {
			r.lab.T.Fatalf("gave up waiting until %s: %v", what, err)
		}
		time.Sleep(200 * time.Millisecond)
	}
}
