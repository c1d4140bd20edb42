package restore_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

const casesPerWorld = 12

func setting(t *testing.T, name string, fallback int) int {
	text := os.Getenv(name)
	if text == "" {
		return fallback
	}
	value, err := strconv.Atoi(text)
	if err != nil || value < 1 {
		t.Fatalf("%s is %q, and must be a positive number", name, text)
	}
	return value
}

// tally counts the cases in which something was put back or copied.
type tally struct {
	cases, stopped, failed int
	byFlow                 map[string]int
}

func TestAnyRestoreLosesNothingAndEndsRight(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(800))
	want, first := setting(t, "CORVID_RESTORE_CASES", 48), setting(t, "CORVID_RESTORE_SEED", 1)
	total := tally{byFlow: map[string]int{}}
	seed := first
	for ran := true; ran && total.cases < want && total.failed < 20; seed++ {
		ran = false
		passed := t.Run(fmt.Sprintf("seed %d", seed), func(t *testing.T) {
			ran = true
			sim.Run(t, func(w *sim.World) { newTrial(w, seed).run(&total, min(casesPerWorld, want-total.cases)) })
		})
		if !passed {
			total.failed++
		}
	}
	t.Logf("%d cases on seeds %d to %d, of which %d stopped and named the object: %v",
		total.cases, first, seed-1, total.stopped, total.byFlow)
}

// trial is one world, with what its admin has done and stored.
type trial struct {
	sim.Cluster
	random *rand.Rand
	// began is the revision at which each case began.
	began []int

	// mu guards the rest, which the operator's goroutines reach through afterWrite.
	mu    sync.Mutex
	story []string
	// strike is called once writesLeft more writes have been made.
	strike     func()
	writesLeft int
	// touched are the objects that have been put back or copied in this case, and restored those put back in any.
	touched, restored []sim.Saved
	stored            stored
	// restoredAt has the revision at which each object was last put back.
	restoredAt map[string]int
}

func newTrial(w *sim.World, seed int) *trial {
	t := &trial{
		Cluster: sim.Cluster{World: w, Namespace: sim.Namespace}, random: rand.New(rand.NewPCG(uint64(seed), 0)), stored: newStored(),
		restoredAt: map[string]int{},
	}
	w.Operator.AfterEachWrite(t.afterWrite)
	return t
}

func (t *trial) oneIn(n int) bool { return t.random.IntN(n) == 0 }

func pick[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }

func (t *trial) tell(format string, args ...any) {
	t.story = append(t.story, time.Now().Format("15:04:05 ")+fmt.Sprintf(format, args...))
}

func (t *trial) run(total *tally, cases int) {
	defer func() {
		t.Operator.AfterEachWrite(nil)
		if t.T.Failed() {
			t.T.Logf("\n%s\n%s", strings.Join(t.story, "\n"), t.Describe())
		}
	}()
	for n := 0; n < cases && !t.T.Failed(); n++ {
		next := bootstrap
		if n > 0 {
			next = t.chooseFlow()
		}
		struck, converged := t.runCase(next)
		if struck {
			total.cases++
			total.byFlow[next.name]++
		}
		if !converged {
			if !t.T.Failed() {
				total.stopped++
			}
			return
		}
		t.storeData()
	}
}

// runCase begins a flow, strikes after one of its writes or else at its end, and checks the outcome.
func (t *trial) runCase(f flow) (struck, converged bool) {
	t.began = append(t.began, t.Revision())
	random, drill := rand.New(rand.NewPCG(t.random.Uint64(), 0)), len(t.began) > 1 && t.oneIn(12)
	strike := func() { t.putBack(random) }
	if drill {
		strike = func() { t.copyAway(random) }
	}
	t.mu.Lock()
	t.tell("%s", f.name)
	t.strike, t.writesLeft, t.touched = strike, 1+t.random.IntN(f.writes*4/3), nil
	t.mu.Unlock()
	f.begin(t)
	converged = t.settle()

	t.mu.Lock()
	late := t.strike != nil && converged
	if t.strike = nil; late {
		strike()
	}
	struck = len(t.touched) > 0
	t.mu.Unlock()
	if late && struck {
		converged = t.settle()
	}
	if drill && converged {
		t.endDrill()
		converged = t.settle()
	}
	t.checkData()
	t.Operator.Calls()
	return struck, converged
}

func (t *trial) afterWrite(call sim.Call) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.checkWrite(call)
	if t.strike == nil || call.Resource == "events" || strings.HasSuffix(call.Resource, "/status") {
		return
	}
	if t.writesLeft--; t.writesLeft == 0 {
		strike := t.strike
		t.strike = nil
		t.tell("  after %s:", call)
		strike()
	}
}

// moment is any earlier revision, and more often a recent one.
func (t *trial) moment(random *rand.Rand) int {
	from := t.began[max(0, len(t.began)-pick(random, []int{1, 1, 2, 3, casesPerWorld}))]
	return from + random.IntN(t.Revision()-from+1)
}

// putBack restores one, some or all of the objects that have changed since a moment, and now and then does so again.
func (t *trial) putBack(random *rand.Rand) {
	for tries, rounds := 0, pick(random, []int{1, 1, 2}); tries < 8 && rounds > 0; tries++ {
		moment := t.moment(random)
		changed := slices.DeleteFunc(t.Backup(t.Namespace, moment), func(s sim.Saved) bool { return !t.Differs(s) })
		if len(changed) == 0 {
			continue
		}
		rounds--
		random.Shuffle(len(changed), func(i, j int) { changed[i], changed[j] = changed[j], changed[i] })
		changed = changed[:pick(random, []int{1, 1 + random.IntN(len(changed)), len(changed)})]
		anew := random.IntN(4) == 0
		for _, saved := range changed {
			if anew && (saved.Resource() == "configmaps" || saved.Resource() == "secrets") {
				t.Lose(saved)
			}
			if t.Restore(saved) {
				t.touched, t.restored = append(t.touched, saved), append(t.restored, saved)
				t.restoredAt[saved.String()] = t.Revision()
			}
		}
		t.tell("  put back from revision %d of %d (anew: %t): %v", moment, t.Revision(), anew, changed)
	}
	if len(t.touched) > 0 && random.IntN(8) == 0 {
		t.tell("  the operator restarts")
		t.Operator.Start()
	}
}

func (t *trial) drill() sim.Cluster {
	return sim.Cluster{World: t.World, Namespace: fmt.Sprintf("drill-%d", len(t.began))}
}

// copyAway copies the CephCluster and most other objects. It leaves out those that would run pods with no operator.
func (t *trial) copyAway(random *rand.Rand) {
	moment, drill := max(t.moment(random), t.began[1]), t.drill()
	for _, saved := range t.Backup(t.Namespace, moment) {
		runs := saved.Resource() == "deployments" || saved.Resource() == "jobs"
		if !runs && (saved.Resource() == "cephclusters" || random.IntN(8) > 0) && t.CopyTo(drill.Namespace, saved) {
			t.touched = append(t.touched, saved)
		}
	}
	t.tell("  copied revision %d to %s: %v", moment, drill.Namespace, t.touched)
}

// endDrill deletes the copy, with the phrase that erases a cluster's data.
func (t *trial) endDrill() {
	drill := t.drill()
	drill.Edit(func(s *cephv1.ClusterSpec) { s.CleanupPolicy.Confirmation = "yes-really-destroy-data" })
	t.Sleep(3 * time.Second)
	if status := drill.Object().Status; status.Phase == cephv1.PhaseReady || status.Message == "" {
		t.T.Errorf("the copy is %q: %q", status.Phase, status.Message)
	}
	t.DeleteNamespace(drill.Namespace)
	t.Until("the copy has gone", func() bool { return drill.Object() == nil })
	if erased := t.Erasures(); len(erased) > 0 {
		t.T.Errorf("the deletion of a copy erased %v", erased)
	}
}
