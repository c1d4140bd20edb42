package mon

import (
	"fmt"
	"strings"
	"testing"
	"time"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
)

var noon = time.Date(2030, 1, 1, 12, 0, 0, 0, time.UTC)

// sketch builds a world from words such as "a b? c!". A mon with ? has just left quorum, one with ! is
// overdue, one with ~ is being restarted, and one with * is in the monmap without being ours.
func sketch(want int, mons string, edits ...func(*observed)) observed {
	o := observed{
		now: noon, quorum: &ceph.Quorum{}, state: state{NamesUsed: 10, OutSince: map[string]time.Time{}},
		policy: policy{MonSpec: cephv1.MonSpec{Count: want}, timeout: time.Minute},
	}
	for word := range strings.FieldsSeq(mons) {
		id := word[:1]
		o.quorum.Mons = append(o.quorum.Mons, ceph.Mon{Name: id, InQuorum: !strings.ContainsAny(word, "?!")})
		if strings.Contains(word, "?") {
			o.state.OutSince[id] = noon
		} else if strings.Contains(word, "!") {
			o.state.OutSince[id] = noon.Add(-time.Hour)
		}
		if !strings.Contains(word, "*") {
			o.members = append(o.members,
				member{mon: mon{ID: id}, host: "node-" + id, deployed: true, restarting: strings.Contains(word, "~")})
		}
	}
	for _, edit := range edits {
		edit(&o)
	}
	return o
}

func removing(id string) func(*observed) {
	return func(o *observed) { o.state.Change = &change{Remove: id} }
}

func adding(replaced string) func(*observed) {
	return func(o *observed) {
		o.state.Change = &change{Add: new(o.policy.newPendingMon("x", "")), Remove: replaced}
	}
}

func placed(o *observed) {
	o.state.Change.Add.Host, o.state.Change.Add.Address = "node-x", "192.0.2.1:6789"
}

func startedAgo(d time.Duration) func(*observed) {
	return func(o *observed) { o.state.Change.Started = noon.Add(-d) }
}

func tiebreaker(id string) func(*observed) {
	return func(o *observed) { o.quorum.StretchMode, o.quorum.Tiebreaker = true, id }
}

func TestDecide(t *testing.T) {
	running := func(o *observed) { o.unlisted = []member{{mon: mon{ID: "x"}, running: true, deployed: true}} }
	abandoned := func(o *observed) { o.state.Change.Abandoned = noon }
	nearlyDue := func(o *observed) { o.state.OutSince["a"] = noon.Add(-55 * time.Second) }
	early := func(o *observed) { o.state.Change.Early = true }
	for name, test := range map[string]struct {
		observed observed
		want     string
	}{
		"settled":                             {sketch(3, "a b c"), "Settled"},
		"a late mon holds growth":             {sketch(5, "a b c?"), "MonOutOfQuorum"},
		"an overdue mon is replaced":          {sketch(5, "a b c!"), "begin +1 -c"},
		"an overdue surplus mon is just gone": {sketch(3, "a b! c d"), "begin -b"},
		"the youngest goes first":             {sketch(3, "a b c d e"), "begin -e"},
		"an unknown mon in quorum stays":      {sketch(3, "a b c z*"), "Settled"},
		"a dead unknown mon goes":             {sketch(3, "a b c z*!"), "begin -z"},
		"a removal yields to a failure":       {sketch(3, "a? b c d", removing("d")), "cancel"},
		"a removal waits for a restart":       {sketch(1, "a b~ c", removing("c")), "ChangingMons"},
		"a removal that has happened":         {sketch(3, "a b c", removing("d")), "finish"},
		"the dead mon stays until placement":  {sketch(3, "a! b c", adding("a")), "place"},
		"the dead mon leaves before a start":  {sketch(3, "a! b c", adding("a"), placed), "remove a"},
		"then its successor starts":           {sketch(3, "b c", adding("a"), placed), "start"},
		"a mon that has returned stays":       {sketch(3, "a b c", adding("a"), placed), "cancel"},
		"growth yields to a failover":         {sketch(5, "a b c!", adding("")), "cancel"},
		"no start while a mon is late":        {sketch(5, "a b c?", adding(""), placed), "ChangingMons"},
		"no start while a mon restarts":       {sketch(5, "a b c~", adding(""), placed), "ChangingMons"},
		"one mon has to take the risk":        {sketch(3, "a", adding(""), placed), "start"},
		"a dead tiebreaker leaves last":       {sketch(3, "a! b c", adding("a"), placed, tiebreaker("a")), "start"},
		"a late joiner is abandoned":          {sketch(3, "b c", adding("a"), placed, startedAgo(time.Hour), running), "abandon"},
		"a running second mon never is":       {sketch(3, "a", adding(""), placed, startedAgo(time.Hour), running), "StartingMons"},
		"undoing begins with the monmap":      {sketch(3, "b c x?", adding("a"), placed, startedAgo(time.Hour), abandoned), "remove x"},
		"and goes on with the Deployment":     {sketch(3, "b c", adding("a"), placed, startedAgo(time.Hour), abandoned, running), "stop"},
		"no quorum changes nothing":           {sketch(1, "a b c", removing("c"), func(o *observed) { o.quorum = nil }), "NoQuorum"},
		"a successor is placed in good time":  {sketch(3, "a? b c", nearlyDue), "begin +1 -a"},
		"and waits out the timeout":           {sketch(5, "a? b c d e", nearlyDue, adding("a"), early, placed), "MonOutOfQuorum"},
		"whose end makes it a failover":       {sketch(3, "a! b c", adding("a"), early), "declare +1 -a"},
		"unless the mon is back":              {sketch(3, "a b c", adding("a"), early, placed), "cancel"},
		"two mons on one node":                {sketch(3, "a b c", func(o *observed) { o.members[2].host = "node-a" }), "begin +1 -a"},
	} {
		next := decide(test.observed)
		got := strings.TrimSpace(string(next.do) + " " + next.mon)
		if next.do == doNothing {
			got = string(next.report.Reason)
		}
		if next.intent.add {
			got += " +1"
		}
		if next.intent.remove != "" {
			got += " -" + next.intent.remove
		}
		if got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestForeseeListsEachChange(t *testing.T) {
	for want, o := range map[string]observed{
		"":                           sketch(3, "a b c"),
		"add mon k;add mon l;":       sketch(5, "a b c"),
		"remove mon c;remove mon b;": sketch(1, "a b c"),
		"add mon k;replace mon a;":   sketch(2, "a", func(o *observed) { o.policy.hostNetwork = true }),
	} {
		got := ""
		for _, c := range o.predict() {
			got += fmt.Sprintf("%s %s;", c.Action, c.Object)
		}
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestZonesFillEvenlyWithOneArbiter(t *testing.T) {
	p := policy{MonSpec: cephv1.MonSpec{
		StretchCluster: &cephv1.StretchClusterSpec{Zones: []cephv1.MonZoneSpec{{Name: "t", Arbiter: true}, {Name: "x"}, {Name: "y"}}},
	}}
	var mons []mon
	got := ""
	for range 5 {
		m := p.newPendingMon("", p.nextZone(mons)).mon
		mons, got = append(mons, m), got+m.Node.Zone
	}
	if got != "txyxy" || p.overfull(mons, "x") || p.overfull(mons, "t") {
		t.Errorf("the zones are %s", got)
	}
	if !p.overfull(append(mons, mons[0]), "t") || !p.overfull(mons, "unlisted") {
		t.Error("a second arbiter, or a mon in an unlisted zone, is not one too many")
	}
}

func TestAClockStartsWithTheElectionButNotWithAnOutage(t *testing.T) {
	for _, test := range []struct{ answered, checked, want time.Duration }{
		{answered: 4 * time.Second, checked: time.Second},
		{answered: 20 * time.Second, checked: time.Second, want: 15 * time.Second},
		{answered: 20 * time.Second, checked: 20 * time.Second},
		{answered: time.Hour, checked: time.Second},
	} {
		o := sketch(3, "a? b c")
		o.state.OutSince = nil
		o.unheardSince = lastReading{noon.Add(-test.answered), noon.Add(-test.checked)}.unheardSince(noon)
		if got := noon.Sub(o.outSince()["a"]); got != test.want {
			t.Errorf("%+v: the clock shows %s", test, got)
		}
	}
}

func TestARestartingMonSpendsTheBudget(t *testing.T) {
	for mons, want := range map[string]int{"a b c": 1, "a b c~": 0, "a b c d? e": 1, "a b c~ d? e": 0, "a b": 0} {
		if got := sketch(3, mons).spare(); got != want {
			t.Errorf("%s: a drain may stop %d, want %d", mons, got, want)
		}
	}
	if got := sketch(1, "a b c", removing("c")).spare(); got != 0 {
		t.Errorf("on the way from three mons to two, a drain may stop %d", got)
	}
}

func TestRecoveryIsNotAdvisedForMonsThatAreMerelyStarting(t *testing.T) {
	for trouble, advised := range map[string]bool{"": false, "its node is not ready": true} {
		o := sketch(3, "a b c", func(o *observed) { o.quorum, o.members[0].trouble = nil, trouble })
		if message := decide(o).report.Message; strings.Contains(message, "recover quorum") != advised {
			t.Errorf("with the trouble %q, status says: %s", trouble, message)
		}
	}
}
