package mon_test

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/monpod"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

// mishap is one thing that happens to the cluster, and the time until the next.
type mishap struct {
	Kind    string
	N       int
	Seconds int
}

var mishaps = rapid.SliceOfN(rapid.Custom(func(t *rapid.T) mishap {
	return mishap{
		Kind:    rapid.SampledFrom([]string{"cut", "count", "cut", "count", "doom", "kill", "heal"}).Draw(t, "kind"),
		N:       rapid.IntRange(0, 59).Draw(t, "n"),
		Seconds: rapid.SampledFrom([]int{10, 50, 2}).Draw(t, "seconds"),
	}
}), 12, 12)

var nodes = []string{"n1", "n2", "n3", "n4", "n5", "n6"}

// history remembers every mon that there has been.
type history struct {
	mu        sync.Mutex
	addresses map[string]string
	left      map[string]bool
	// doomed makes the next new mon die just after it has entered the monmap.
	doomed bool
	dead   map[string]bool
}

// TestMonsOutliveAnyMixOfFaults never causes a fault that would cost quorum by itself, so any loss is the operator's doing.
// Set CORVID_SEEDS to run more cases.
func TestMonsOutliveAnyMixOfFaults(t *testing.T) {
	seeds, err := strconv.Atoi(os.Getenv("CORVID_SEEDS"))
	if err != nil {
		seeds = 8
	}
	for seed := range seeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			script := mishaps.Example(seed)
			t.Log(script)
			sim.Run(t, func(w *sim.World) { endure(w, uint64(seed), script) })
		})
	}
}

func endure(w *sim.World, seed uint64, script []mishap) {
	w.AddNode("n5")
	w.AddNode("n6")
	r := settled(w)
	l := &history{addresses: map[string]string{}, left: map[string]bool{}, dead: map[string]bool{}}
	l.audit(r)
	w.Operator.AfterEachWrite(func(sim.Call) { l.audit(r) })
	w.Crash(l.start)
	w.Operator.SetFaults(sim.Faults{Seed: seed, FailRate: 0.05, Lag: 2 * time.Second})
	for _, m := range script {
		switch m.Kind {
		case "cut":
			r.cutIfSpare(nodes[m.N%len(nodes)])
		case "heal":
			w.Heal(nodes[m.N%len(nodes)])
		case "count":
			r.Edit(count([]int{5, 1, 3, 4, 2}[m.N%5]))
		case "kill":
			w.Operator.KillAfter(1 + m.N%8)
		case "doom":
			l.setDoomed(true)
		}
		w.Sleep(time.Duration(m.Seconds) * time.Second)
		r.checkQuorumHeld()
		if w.T.Failed() {
			return
		}
	}
	w.Operator.SetFaults(sim.Faults{})
	l.setDoomed(false)
	for _, node := range nodes {
		w.Heal(node)
	}
	want := r.Object().Spec.Mon.Count
	w.Sleep(time.Minute)
	w.Until("the wanted mons are in quorum", func() bool { return len(r.monmap()) == want && len(r.quorum()) == want })
	r.checkSettled()
	r.checkQuorumHeld()
}

// cutIfSpare leaves a majority even of the monmap that a starting mon may be about to enlarge.
func (r rig) cutIfSpare(node string) {
	pods := sim.Must(r.Kube.Pods.ListLive(r.Ctx, r.Namespace, map[string]string{kube.LabelApp: daemon.Mon.App()}))
	monmap, left := r.monmap(), r.quorum()
	for _, pod := range pods {
		id := pod.Labels["mon"]
		if pod.Spec.NodeName == node {
			left = slices.DeleteFunc(left, func(name string) bool { return name == id })
		}
	}
	size := len(monmap)
	if has(r, r.Kube.ConfigMaps, monpod.SeedsName) {
		size++
	}
	if 2*len(left) > size {
		r.Cut(node)
	}
}

func (l *history) setDoomed(doomed bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.doomed = doomed
}

func (l *history) start(p *sim.Process) error {
	if p.Pod.Labels[kube.LabelApp] != daemon.Mon.App() {
		return nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	id := p.Flag("id")
	p.Ceph().With(func(s *cephtest.State) {
		// Nothing can protect a lone mon from the death of the second.
		if l.doomed && l.addresses[id] == "" && s.Member(id) == nil && len(s.MonMap.Members) > 1 {
			l.doomed, l.dead[id] = false, true
			s.MonMap.Members = append(s.MonMap.Members, cephtest.Member{Name: id, Address: p.Flag("address")})
		}
	})
	if l.dead[id] {
		return errors.New("it was doomed")
	}
	return nil
}

func (l *history) audit(r rig) {
	l.mu.Lock()
	defer l.mu.Unlock()
	var members []cephtest.Member
	r.Ceph().With(func(s *cephtest.State) { members = slices.Clone(s.MonMap.Members) })
	for _, m := range members {
		if known := l.addresses[m.Name]; l.left[m.Name] || known != "" && known != m.Address {
			r.T.Errorf("the name %s is used again", m.Name)
		}
		for other, address := range l.addresses {
			if other != m.Name && address == m.Address {
				r.T.Errorf("mon %s has the address that mon %s had", m.Name, other)
			}
		}
		l.addresses[m.Name] = m.Address
	}
	for id := range l.addresses {
		l.left[id] = !slices.ContainsFunc(members, func(m cephtest.Member) bool { return m.Name == id })
	}
}
