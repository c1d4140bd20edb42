package e2e

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/corvid-operator/corvid/e2e/harness"
)

var shortBench = []string{"bench", "--yes", "--size", "64MiB", "--duration", "6s"}

// TestBenchCommand measures a cluster to the end, interrupts a run and kills one, beside an admin's pools with names like the command's.
func TestBenchCommand(t *testing.T) {
	lab := harness.New(t, harness.Options{Budget: 10 * time.Minute})
	c := lab.Cluster(harness.Small)
	c.Spec.CephConfig["global"]["osd_pool_default_pg_autoscale_mode"] = "off"
	c.Create()
	c.WaitReady()
	c.Ceph("osd", "pool", "create", "corvid-bench", "1")
	c.Ceph("osd", "pool", "application", "enable", "corvid-bench", "rbd")
	c.Tool("rbd", "create", "--size", "4M", "corvid-bench/corvid-bench")
	c.Ceph("osd", "pool", "create", "corvid-bench-bcdfghjklm", "1")
	wantNothingLeft := func(after string) {
		t.Helper()
		if got := benchPools(lab, c); !slices.Equal(got, []string{"corvid-bench", "corvid-bench-bcdfghjklm"}) {
			t.Fatalf("after %s there are the pools %v", after, got)
		}
		if dump := c.Ceph("config", "dump"); strings.Contains(dump, "mon_allow_pool_delete") {
			t.Errorf("after %s pools may be deleted:\n%s", after, dump)
		}
	}

	awaitCleanPGs(c)
	var result struct {
		Writes struct{ Median int64 } `json:"randomWritesPerSecond"`
		Reads  struct{ Median int64 } `json:"sequentialReadBytesPerSecond"`
	}
	out := lab.CLI(slices.Concat(shortBench, []string{"-o", "json"})...)
	lab.Must(json.Unmarshal([]byte(out), &result))
	if lab.Logf("measured %+v", result); result.Writes.Median <= 0 || result.Reads.Median <= 0 {
		t.Errorf("the figures are not positive:\n%s", out)
	}
	wantNothingLeft("a whole run")

	awaitCleanPGs(c)
	wantInOutput(lab, signalBench(lab, os.Interrupt), "corvid: interrupted")
	wantNothingLeft("an interruption")
	lab.Eventually("the tools pods are gone", time.Minute, func() error {
		if left := lab.Pods(lab.Namespace, "app=corvid-tools"); len(left) > 0 {
			return fmt.Errorf("pod %s is left behind", left[0].Name)
		}
		return nil
	})

	awaitCleanPGs(c)
	signalBench(lab, os.Kill)
	if got := benchPools(lab, c); len(got) != 3 {
		t.Fatalf("a killed run should leave its pool, and there are %v", got)
	}
	// The doctor's exit code is that of the cluster's one copy.
	findings, _ := lab.CLICommand("doctor", "--all").CombinedOutput()
	wantInOutput(lab, string(findings), "bench --cleanup")
	c.WaitReady()
	lab.CLI("bench", "--cleanup", "--yes")
	wantNothingLeft("a cleanup")
	wantInOutput(lab, c.Tool("rbd", "ls", "corvid-bench"), "corvid-bench")
}

// awaitCleanPGs waits for the one PG each of .mgr and the admin's two pools, and for no other.
func awaitCleanPGs(c *harness.Cluster) {
	c.WaitForCeph("three clean PGs", 3*time.Minute, func(s harness.CephStatus) bool { return s.PGMap.PGs == 3 && s.Clean() })
}

func benchPools(lab *harness.Lab, c *harness.Cluster) (names []string) {
	lab.T.Helper()
	lab.Must(c.Query(&names, "osd pool ls"))
	slices.Sort(names)
	return slices.DeleteFunc(names, func(name string) bool { return !strings.HasPrefix(name, "corvid-bench") })
}

// signalBench signals a run once it measures, and returns its standard error.
func signalBench(lab *harness.Lab, signal os.Signal) string {
	lab.T.Helper()
	cmd := lab.CLICommand(shortBench...)
	pipe, err := cmd.StderrPipe()
	lab.Must(err)
	lab.Must(cmd.Start())
	var said strings.Builder
	signalled := false
	for lines := bufio.NewScanner(io.TeeReader(pipe, &said)); lines.Scan(); {
		if strings.HasPrefix(lines.Text(), "Reading, 2 of") {
			lab.Must(cmd.Process.Signal(signal))
			signalled = true
		}
	}
	if err := cmd.Wait(); err == nil || !signalled {
		lab.T.Fatalf("the run was to end by %v, and ended with %v:\n%s", signal, err, said.String())
	}
	return said.String()
}
