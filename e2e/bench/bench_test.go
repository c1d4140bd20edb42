package bench

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/corvid-operator/corvid/e2e/harness"
)

var rows = flag.String("rows", "", "what to measure after the bootstrap, comma-separated; empty for all")

// run is one bootstrap and the measurements made on its cluster.
type run struct {
	lab     *harness.Lab
	cluster *harness.Cluster
}

// stages are in the order that leaves the most disturbing for last.
var stages = []struct {
	name    string
	measure func(run)
}{
	{"bootstrap", run.bootstrap},
	{"rest", run.rest},
	{"mgr", run.mgrFailover},
	{"restart", run.restartAll},
	{"mon", run.monFailover},
	{"crowd", run.crowd},
	{"claims", run.claims},
}

func TestMain(m *testing.M) {
	flag.Parse()
	var names []string
	for _, stage := range stages {
		names = append(names, stage.name)
	}
	if *rows == "" {
		*rows = strings.Join(names, ",")
	}
	for row := range strings.SplitSeq(*rows, ",") {
		if !slices.Contains(names, row) {
			fmt.Fprintf(os.Stderr, "no row %q: the rows are %s\n", row, strings.Join(names, ","))
			os.Exit(2)
		}
	}
	code := m.Run()
	if len(floor.values) > 0 {
		fmt.Print("\n", table(measures))
	}
	os.Exit(code)
}

func BenchmarkLab(b *testing.B) {
	lab := harness.New(b, harness.Options{Stock: true, CSI: harness.HasCSI(), Budget: 40 * time.Minute})
	seconds, err := strconv.ParseFloat(lab.Run("floor"), 64)
	lab.Must(err)
	r := run{lab: lab, cluster: lab.Cluster(harness.Benchmark)}
	r.record(floor, seconds)
	r.cluster.Spec.CrashCollector.Disable = false
	r.cluster.Spec.HealthCheck.DaemonHealth.Mon.Timeout = "30s"
	for i, stage := range stages {
		if i == 0 || slices.Contains(strings.Split(*rows, ","), stage.name) {
			stage.measure(r)
		}
	}
}

func (r run) record(m *measure, value float64) {
	r.lab.T.Helper()
	m.values = append(m.values, value)
	r.lab.Logf("MEASURED %s: %s", m.name, m.format(value))
}

// secondsUntil polls more often than the harness does, so as to add little to a time.
func (r run) secondsUntil(what string, start time.Time, check func() error) float64 {
	r.lab.T.Helper()
	for {
		err := check()
		if err == nil {
			return time.Since(start).Seconds()
		}
		if time.Since(start) > 6*time.Minute {
			r.lab.T.Fatalf("gave up waiting until %s: %v", what, err)
		}
		time.Sleep(200 * time.Millisecond)
	}
}
