package chaos

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/corvid-operator/corvid/e2e/harness"
	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

var (
	seed     = flag.Uint64("seed", 0, "chooses the faults; 0 picks one")
	duration = flag.Duration("duration", 30*time.Minute, "how long to inject faults")
)

// recovery is how long the cluster has to become whole after a round.
const recovery = 8 * time.Minute

type storm struct {
	lab     *harness.Lab
	cluster *harness.Cluster
	random  *rand.Rand
	start   time.Time
	events  []string
	edits   int
}

func TestChaos(t *testing.T) {
	lab := harness.New(t, harness.Options{Stock: true, Budget: *duration + 3*recovery})
	if *seed == 0 {
		*seed = rand.Uint64N(1_000_000) + 1
	}
	s := &storm{lab: lab, cluster: lab.Cluster(harness.Benchmark), random: rand.New(rand.NewPCG(*seed, 0))}
	defer func() { t.Logf("seed %d, %d faults:\n%s", *seed, len(s.events), strings.Join(s.events, "\n")) }()

	lab.ScaleOperator(2)
	s.cluster.Spec.HealthCheck.DaemonHealth.Mon.Timeout = "30s"
	s.cluster.Spec.DisruptionManagement.ManagePodBudgets = true
	s.cluster.Create()
	s.cluster.WaitReady()
	s.cluster.WriteData()
	fsid := s.waitUntilWhole().FSID
	s.cluster.WaitUntilSettled()
	before := s.inventory()

	writer := s.cluster.StartWriter()
	for s.start = time.Now(); time.Since(s.start) < *duration; {
		s.round()
	}

	if now := s.waitUntilWhole().FSID; now != fsid || s.cluster.Get().Status.Ceph.FSID != fsid {
		t.Errorf("the fsid was %s; now Ceph says %s and status %s", fsid, now, s.cluster.Get().Status.Ceph.FSID)
	}
	writer.StopAndCheck()
	s.cluster.CheckData()
	lab.Eventually("no object is missing or left over", 3*time.Minute, func() error {
		if diff := cmp.Diff(before, s.inventory()); diff != "" {
			return fmt.Errorf("(-before +after)\n%s", diff)
		}
		return nil
	})
}

// round takes away one failure domain at most, which is what Ceph can bear, and troubles the operator meanwhile.
func (s *storm) round() {
	undo := pick(s, cephFaults)(s)
	for range 1 + s.random.IntN(3) {
		s.pause(0, 10)
		pick(s, controlFaults)(s)
	}
	if undo != nil {
		undo()
	}
	s.waitUntilWhole()
}

func pick[T any](s *storm, choices []T) T {
	s.lab.T.Helper()
	// One draw, whatever the length, so that a seed's later faults do not depend on what exists now.
	draw := s.random.Uint32()
	if len(choices) == 0 {
		s.lab.T.Fatal("there is nothing to choose a victim from")
	}
	return choices[int(draw>>1)%len(choices)]
}

func (s *storm) seconds(least, most int) time.Duration {
	return time.Duration(least+s.random.IntN(most-least+1)) * time.Second
}

func (s *storm) pause(least, most int) { time.Sleep(s.seconds(least, most)) }

func (s *storm) note(format string, args ...any) {
	s.lab.T.Helper()
	event := fmt.Sprintf(format, args...)
	s.events = append(s.events, fmt.Sprintf("%5.0f s  %s", time.Since(s.start).Seconds(), event))
	s.lab.Logf("FAULT %s", event)
}

// waitUntilWhole asks Ceph, the pods and status together, since any one of them may lag behind a fault.
func (s *storm) waitUntilWhole() (ceph harness.CephStatus) {
	s.lab.T.Helper()
	var since time.Time
	s.lab.Eventually("the cluster is whole", recovery, func() error {
		ceph = harness.CephStatus{}
		if err := s.flaw(&ceph); err != nil {
			since = time.Time{}
			return err
		}
		if since.IsZero() {
			since = time.Now()
		}
		if time.Since(since) < 6*time.Second { // placement groups are reported that late
			return fmt.Errorf("whole for only %v", time.Since(since))
		}
		return nil
	})
	return ceph
}

func (s *storm) flaw(ceph *harness.CephStatus) error {
	if c := s.cluster.Get(); c.Status.Phase != cephv1.PhaseReady || c.Status.ObservedGeneration != c.Generation {
		return fmt.Errorf("%s: %s", c.Status.Phase, c.Status.Message)
	}
	pods := s.cluster.Pods(daemons)
	for _, pod := range pods {
		if !harness.PodReady(pod) {
			return fmt.Errorf("pod %s is not ready", pod.Name)
		}
	}
	if size := harness.Benchmark; len(pods) != size.Mons+size.Mgrs+size.OSDs {
		return fmt.Errorf("there are %d daemon pods", len(pods))
	}
	if err := s.cluster.Query(ceph, "status"); err != nil {
		return err
	}
	if len(ceph.Quorum) != 3 || ceph.MonMap.Mons != 3 || !ceph.MgrMap.Available || ceph.MgrMap.Standbys != 1 ||
		ceph.OSDMap.OSDs != 4 || ceph.OSDMap.Up != 4 || ceph.OSDMap.In != 4 || !ceph.Clean() {
		return fmt.Errorf("the status in Ceph is %+v", *ceph)
	}
	return nil
}

var monName = regexp.MustCompile(`(rook-ceph-mon)-[a-z]{1,2}\b`)

// inventory names the cluster's objects in a way that a failover or a restart does not change.
func (s *storm) inventory() (names []string) {
	for name, object := range s.cluster.Objects() {
		switch {
		case object.GetKind() == "Pod":
			name = "pods/" + object.GetLabels()["app"]
		case object.GetKind() == "ConfigMap" && strings.HasPrefix(object.GetName(), "corvid-"):
			continue // the operator's own records, made on first use
		}
		names = append(names, monName.ReplaceAllString(name, "$1-X"))
	}
	slices.Sort(names)
	return names
}
