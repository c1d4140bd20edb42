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
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/corvid-operator/corvid/e2e/harness"
	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

var (
	seed     = flag.Uint64("seed", 0, "chooses the faults; 0 picks one")
	duration = flag.Duration("duration", 30*time.Minute, "how long to inject faults")
	only     = flag.String("faults", "", "injects only the faults whose names match this regular expression")
)

// recovery is how long the cluster has to become whole after a round.
const recovery = 8 * time.Minute

type storm struct {
	lab     *harness.Lab
	cluster *harness.Cluster
	random  *rand.Rand
	start   time.Time
	events  []string

	ceph, control *deck
	backups       backups
	edits         int
	keyGeneration uint32
	lostNode      string
}

func TestChaos(t *testing.T) {
	chosen, err := regexp.Compile(*only)
	if err != nil {
		t.Fatalf("-faults: %v", err)
	}
	if *seed == 0 {
		*seed = rand.Uint64N(1_000_000) + 1
	}
	s := &storm{random: rand.New(rand.NewPCG(*seed, 0))}
	s.ceph, s.control = newDeck(cephFaults, chosen, s.random), newDeck(controlFaults, chosen, s.random)
	if len(s.ceph.faults)+len(s.control.faults) == 0 {
		t.Fatalf("-faults: no fault's name matches %q; docs/lab.md lists them", *only)
	}
	s.lab = harness.New(t, harness.Options{Stock: true, Budget: *duration + 5*recovery})
	defer func() { t.Log(s.summary()) }()

	fsid := s.bootstrap()
	before := s.inventory()
	writers := []*harness.Writer{s.cluster.StartWriter(), s.cluster.StartRBDWriter(poolName), s.cluster.StartS3Writer(storeName, userName)}
	for s.start = time.Now(); time.Since(s.start) < *duration || s.ceph.owes() || s.control.owes(); {
		s.round()
	}

	if now := s.waitUntilWhole().FSID; now != fsid || s.cluster.Get().Status.Ceph.FSID != fsid {
		t.Errorf("the fsid was %s; now Ceph says %s and status %s", fsid, now, s.cluster.Get().Status.Ceph.FSID)
	}
	for _, writer := range writers {
		writer.WaitForWrite()
		writer.StopAndCheck()
	}
	s.cluster.CheckData()
	s.lab.Eventually("no object is missing or left over", 3*time.Minute, func() error {
		if diff := cmp.Diff(before, s.inventory()); diff != "" {
			return fmt.Errorf("(-before +after)\n%s", diff)
		}
		return nil
	})
}

// bootstrap makes the cluster and its storage, and returns its fsid.
func (s *storm) bootstrap() string {
	s.backups = backups{versions: map[string][]unstructured.Unstructured{}, displaced: map[string]unstructured.Unstructured{}}
	s.lab.SpreadOperators(2)
	s.cluster = s.lab.Cluster(harness.Benchmark)
	spec := &s.cluster.Spec
	spec.HealthCheck.DaemonHealth.Mon.Timeout = "30s"
	spec.DisruptionManagement.ManagePodBudgets = true
	// Splitting the PGs of the store's pools would take most of the machine.
	spec.CephConfig = map[string]map[string]string{"global": {"osd_pool_default_pg_autoscale_mode": "off", "osd_pool_default_pg_num": "8"}}
	s.listDisks(spec)
	s.cluster.Create()
	s.lab.Apply(storage)
	fsid := s.waitUntilWhole().FSID
	s.cluster.WriteData()
	s.cluster.WaitUntilSettled()
	return fsid
}

// round takes away one failure domain at most, which is what Ceph can bear, and troubles the operator meanwhile.
func (s *storm) round() {
	undo := s.inject(s.ceph)
	for range 1 + s.random.IntN(3) {
		s.wait(s.seconds(0, 10))
		s.inject(s.control)
	}
	if undo != nil {
		undo()
	}
	s.waitUntilWhole()
	clear(s.backups.displaced)
}

func (s *storm) inject(from *deck) (undo func()) {
	if drawn, ok := from.draw(); ok {
		return drawn.inject(s)
	}
	return nil
}

func (s *storm) summary() string {
	var counts []string
	total := 0
	for _, d := range []*deck{s.ceph, s.control} {
		for _, f := range d.faults {
			counts, total = append(counts, fmt.Sprintf("%5d  %s", d.dealt[f.name], f.name)), total+d.dealt[f.name]
		}
	}
	return fmt.Sprintf("seed %d, %d faults:\n%s\n\n%s", *seed, total, strings.Join(s.events, "\n"), strings.Join(counts, "\n"))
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

// wait lets time pass, with the admin's backups going on.
func (s *storm) wait(period time.Duration) {
	for end := time.Now().Add(period); time.Now().Before(end); time.Sleep(min(time.Second, time.Until(end))) {
		s.backUp()
	}
}

// after returns an undo that first waits until a period from now is over.
func (s *storm) after(period time.Duration, undo func()) func() {
	end := time.Now().Add(period)
	return func() {
		s.wait(time.Until(end))
		undo()
	}
}

func (s *storm) note(format string, args ...any) {
	s.lab.T.Helper()
	s.log("FAULT " + fmt.Sprintf(format, args...))
}

func (s *storm) log(event string) {
	s.lab.T.Helper()
	s.events = append(s.events, fmt.Sprintf("%5.0f s  %s", time.Since(s.start).Seconds(), event))
	s.lab.Logf("%s", event)
}

// waitUntilWhole asks Ceph, the pods and status together, since any one of them may lag behind a fault.
func (s *storm) waitUntilWhole() (ceph harness.CephStatus) {
	s.lab.T.Helper()
	var since, logged time.Time
	s.lab.Eventually("the cluster is whole", recovery, func() error {
		s.backUp()
		s.skipBackOff()
		object := s.cluster.Get()
		s.followAdvice(object.Status)
		ceph = harness.CephStatus{}
		if err := s.flaw(object, &ceph); err != nil {
			if time.Since(logged) > 15*time.Second {
				s.lab.Logf("  %v", err)
				logged = time.Now()
			}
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

func (s *storm) flaw(c *cephv1.CephCluster, ceph *harness.CephStatus) error {
	if c.Status.Phase != cephv1.PhaseReady || c.Status.ObservedGeneration != c.Generation {
		return fmt.Errorf("%s: %s", c.Status.Phase, c.Status.Message)
	}
	if generation := c.Status.Cephx.Admin.KeyGeneration; generation < s.keyGeneration {
		return fmt.Errorf("the keys are at generation %d", generation)
	}
	if err := s.storageFlaw(); err != nil {
		return err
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

var daemonID = regexp.MustCompile(`(rook-ceph-(?:mon|osd))-(?:[a-z]{1,2}|[0-9]+)\b`)

// inventory names the cluster's objects in a way that a failover, a new disk or a restart does not change.
func (s *storm) inventory() (names []string) {
	for name, object := range s.cluster.Objects() {
		phase, _, _ := unstructured.NestedString(object.Object, "status", "phase")
		completed, _, _ := unstructured.NestedString(object.Object, "status", "completionTime")
		switch {
		case object.GetLabels()["app"] == "rook-ceph-osd-prepare" && (phase == "Succeeded" || completed != ""):
			continue // Kubernetes removes a prepare Job some minutes after its end
		case object.GetKind() == "Pod":
			name = "pods/" + object.GetLabels()["app"]
		case object.GetKind() == "ConfigMap" && strings.HasPrefix(object.GetName(), "corvid-"):
			continue // the operator's own records, made on first use
		}
		names = append(names, daemonID.ReplaceAllString(name, "$1-X"))
	}
	slices.Sort(names)
	return names
}
