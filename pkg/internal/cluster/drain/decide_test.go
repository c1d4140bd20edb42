package drain

import (
	"fmt"
	"slices"
	"strconv"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"pgregory.net/rapid"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdpod"
)

var noon = time.Date(2030, 1, 1, 12, 0, 0, 0, time.UTC)

func host(n int) Domain { return Domain{Type: hostType, Name: fmt.Sprintf("n%d", n)} }

// healthy has osd.0 and osd.1 on n1, osd.2 and osd.3 on n2, and osd.4 and osd.5 on n3.
func healthy() observed {
	o := observed{Now: noon, Timeout: 30 * time.Minute, State: State{Version: stateVersion, Mode: Normal}, Clean: true}
	for id := range 6 {
		o.OSDs = append(o.OSDs, osd{ID: id, Domain: host(id/2 + 1), Node: host(id/2 + 1).Name, Up: true, In: true, EverUp: true})
	}
	return o
}

type change func(*observed)

func stopped(id int, ago time.Duration) change {
	return func(o *observed) {
		o.OSDs[id].Up, o.OSDs[id].PodGone, o.OSDs[id].PodGoneSince = false, true, noon.Add(-ago)
	}
}
func out(id int) change { return func(o *observed) { o.OSDs[id].In = false } }
func cordoned(n int) change {
	return func(o *observed) { o.OSDs[2*n-2].Cordoned, o.OSDs[2*n-1].Cordoned = true, true }
}
func was(s State) change             { return func(o *observed) { o.State = s } }
func maintenance(node string) change { return func(o *observed) { o.Maintenance = node } }
func degraded(o *observed)           { o.Clean, o.Degraded = false, true }
func moving(o *observed)             { o.Clean = false }

func TestDecide(t *testing.T) {
	draining := State{Mode: Draining, Domain: host(1), Open: []int{0, 1}}
	recovering := State{Mode: Shut, Domain: host(1)}
	for name, tc := range map[string]struct {
		given   []change
		mode    Mode
		domain  Domain
		excused []int
	}{
		"at rest":                       {nil, Normal, Domain{}, nil},
		"cordoned, nothing evicted":     {[]change{cordoned(1)}, Normal, Domain{}, nil},
		"data moves":                    {[]change{moving}, Normal, Domain{}, nil},
		"degraded with all up":          {[]change{degraded}, Shut, Domain{}, nil},
		"a crash opens nothing":         {[]change{stopped(0, 0), degraded}, Shut, Domain{}, nil},
		"first eviction":                {[]change{cordoned(1), stopped(0, 0), degraded}, Draining, host(1), nil},
		"O5a: the first holds no PGs":   {[]change{cordoned(1), stopped(0, 0)}, Draining, host(1), nil},
		"O5a: the first is out as well": {[]change{cordoned(1), stopped(0, 0), out(0)}, Draining, host(1), nil},
		"O5b: long down and out":        {[]change{stopped(4, time.Hour), out(4)}, Normal, Domain{}, []int{4}},
		"O5b: and another host drains": {
			[]change{was(State{Mode: Normal, Excused: []int{4}}), stopped(4, time.Hour), out(4), cordoned(1), stopped(0, 0), degraded},
			Draining, host(1), []int{4},
		},
		"out, but not yet recovered": {[]change{stopped(4, time.Hour), out(4), degraded}, Shut, Domain{}, nil},
		"an excused OSD returns":     {[]change{was(State{Mode: Normal, Excused: []int{4}})}, Normal, Domain{}, nil},
		"left cordoned, recovered": {
			[]change{was(recovering), cordoned(1), stopped(0, time.Hour), stopped(1, time.Hour), out(0), out(1)},
			Normal, Domain{}, []int{0, 1},
		},
		"a failure elsewhere pauses": {[]change{was(draining), cordoned(1), stopped(0, 0), stopped(2, 0), degraded}, Shut, host(1), nil},
		"back, not clean":            {[]change{was(draining), moving}, Shut, host(1), nil},
		"back and clean, settling":   {[]change{was(draining)}, Shut, host(1), nil},
		"settled":                    {[]change{was(recovering)}, Normal, Domain{}, nil},
		"same domain again":          {[]change{was(recovering), cordoned(1), degraded}, Draining, host(1), nil},
		"next domain waits":          {[]change{was(recovering), cordoned(2), degraded}, Shut, host(1), nil},
		"reserved by the gate": {
			[]change{was(State{Mode: Shut, ShutUntil: noon.Add(time.Second)}), cordoned(1), stopped(0, 0)}, Shut, Domain{}, nil,
		},
		"maintenance":                {[]change{maintenance("n2")}, Draining, host(2), nil},
		"maintenance while degraded": {[]change{maintenance("n2"), degraded}, Shut, Domain{}, nil},
		"maintenance beside a drain": {[]change{was(draining), cordoned(1), stopped(0, 0), maintenance("n2")}, Draining, host(1), nil},
	} {
		o := healthy()
		for _, apply := range tc.given {
			apply(&o)
		}
		if got := decide(o).State; got.Mode != tc.mode || got.Domain != tc.domain || !slices.Equal(got.Excused, tc.excused) {
			t.Errorf("%s: got %+v, want %s for %q, excusing %v", name, got, tc.mode, tc.domain, tc.excused)
		}
	}
}

// Whatever has happened, the OSDs that are missing and those that the budget does not select
// never span two domains.
func TestNoDecisionOpensASecondDomain(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		state := healthy().State
		for round := range 8 {
			o := healthy()
			o.State, o.Now = state, noon.Add(time.Duration(round)*3*time.Second)
			o.Maintenance = rapid.SampledFrom([]string{"", "", "n1", "n2"}).Draw(t, "maintenance")
			for _, apply := range rapid.SliceOfN(rapid.SampledFrom([]change{
				stopped(0, 0), stopped(1, time.Hour), stopped(2, 0), stopped(4, time.Hour), out(0), out(4),
				cordoned(1), cordoned(2), degraded, moving,
			}), 0, 5).Draw(t, "changes") {
				apply(&o)
			}
			state = decide(o).State
			budget, err := state.budget("ns")
			if err != nil {
				t.Fatal(err)
			}
			selector, err := metav1.LabelSelectorAsSelector(budget.Spec.Selector)
			if err != nil {
				t.Fatal(err)
			}
			missing, free := map[Domain]bool{}, map[Domain]bool{}
			for _, d := range o.OSDs {
				switch {
				case d.missing() && !slices.Contains(state.Excused, d.ID):
					missing[d.Domain] = true
				case d.Up && !selector.Matches(labels.Set{"app": "rook-ceph-osd", osdpod.LabelID: strconv.Itoa(d.ID)}):
					free[d.Domain], missing[d.Domain] = true, true
				}
			}
			if len(free) > 0 && len(missing) > 1 || budget.Spec.MaxUnavailable.IntVal > 0 && (len(missing) > 0 || o.Degraded) {
				t.Fatalf("%+v led to %+v", o, state)
			}
		}
	})
}

// A restart is the cure for a failing sidecar, so that must not pass for a drain.
func TestWhatKeepsTheGateWaiting(t *testing.T) {
	unready := corev1.Pod{Status: corev1.PodStatus{ContainerStatuses: []corev1.ContainerStatus{
		{Name: "osd", Ready: true}, {Name: "log-collector"},
	}}}
	terminating := unready
	terminating.DeletionTimestamp = &metav1.Time{Time: noon}
	for name, tc := range map[string]struct {
		pods  []*corev1.Pod
		waits bool
	}{
		"a failing sidecar": {[]*corev1.Pod{&unready}, false}, "a pod on its way out": {[]*corev1.Pod{&terminating}, true},
		"no pod": {nil, true},
	} {
		o := healthy()
		o.OSDs[0] = fromPods(tc.pods, nil)
		o.OSDs[0].Up, o.OSDs[0].EverUp = true, true
		if refusal := drainUnderWay(o, nil); (refusal != "") != tc.waits {
			t.Errorf("%s: the refusal is %q", name, refusal)
		}
	}
}

func TestOnlyMoving(t *testing.T) {
	for state, want := range map[string]bool{
		"active+remapped+backfilling": true, "active+clean+remapped": true, "active+clean+scrubbing": true,
		"active+undersized+degraded": false, "active+recovering+remapped": false, "remapped": false,
		"stale+active+clean": false, "unknown": false,
	} {
		if got := allPGs(ceph.PGs{Total: 2, States: map[string]int{"active+clean": 1, state: 1}}, isMoving); got != want {
			t.Errorf("%s: got %t", state, got)
		}
	}
}
