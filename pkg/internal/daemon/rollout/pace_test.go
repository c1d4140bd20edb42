package rollout_test

import (
	"errors"
	"maps"
	"testing"
	"time"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

const skipBenchmark = "osd_mclock_skip_benchmark"

func (r *rig) options(who string) (options map[string]string) {
	r.Ceph().With(func(s *cephtest.State) { options = maps.Clone(s.Config[who]) })
	return options
}

func TestTheNextStopWaitsUntilCephHasSeenTheLastReturn(t *testing.T) {
	for name, c := range map[string]struct {
		kind  string
		doubt func(*cephtest.State)
	}{
		"OSDs, with fresh figures":     {"osd", nil},
		"figures from before the stop": {"osd", func(s *cephtest.State) { s.PGsReportedAt = s.OSDMap.Epoch }},
		"figures from during it":       {"osd", func(s *cephtest.State) { s.PGOverride = "active+undersized+degraded" }},
		"mons that commit":             {"mon", nil},
		"a mon that is only listed":    {"mon", func(s *cephtest.State) { s.Failures["log"] = errors.New("no answer") }},
	} {
		sim.Run(t, func(w *sim.World) {
			r := settled(w, tentacle, w.AddOSDDisks(1, threeHosts...))
			if c.doubt != nil {
				w.Ceph().With(c.doubt)
			}
			r.Edit(annotate(c.kind, "1"))
			w.Until("the first stops", func() bool { return len(r.restarts(c.kind)) > 0 })
			w.Sleep(8 * time.Second)
			if stopped := r.restarts(c.kind); len(stopped) == 1 != (c.doubt != nil) {
				w.T.Errorf("%s: these stopped before Ceph must have caught up: %v", name, stopped)
			}
			w.Until("all have stopped", func() bool { return len(r.restarts(c.kind)) == 3 })
		})
	}
}

func TestAnOptionForAllDaemonsIsNotHidden(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := settled(w, tentacle)
		w.Ceph().With(func(s *cephtest.State) { s.Config["global"]["paxos_propose_interval"] = "2" })
		w.Sleep(6 * time.Minute)
		if ours, set := r.options("mon")["paxos_propose_interval"]; set {
			w.T.Errorf("the mons have %s", ours)
		}
	})
}

func TestANewOSDIsMeasuredEvenInARollout(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := settled(w, tentacle, w.AddOSDDisks(1, threeHosts...))
		r.crashBadPods()
		r.Edit(annotate("osd", "bad"))
		w.Until("benchmarks are skipped", func() bool { return r.options("osd")[skipBenchmark] == "true" })
		r.Edit(w.AddOSDDisks(1, "n4"))
		w.Sleep(time.Minute)
		if value := r.options("osd")[skipBenchmark]; value != "" {
			w.T.Errorf("while an OSD has yet to start, the option is %s", value)
		}
	})
}

func TestTheOptionsOfARolloutGoWithIt(t *testing.T) {
	sim.KillAfterEachWrite(t, func(w *sim.World, arm func()) {
		r := &rig{Cluster: w.Create(w.AddOSDDisks(1, "n1"), func(s *cephv1.ClusterSpec) { s.Mon.Count = 1 })}
		r.WaitReady()
		w.Sleep(20 * time.Second)
		before := r.options("mgr")
		arm()
		r.Edit(annotate("osd", "1"))
		r.WaitReady()
		w.Sleep(time.Minute)
		for who, want := range map[string]map[string]string{"osd": nil, "client": nil, "mds": nil, "mgr": before} {
			if left := r.options(who); !maps.Equal(left, want) {
				w.T.Errorf("left for %s: %v", who, left)
			}
		}
	})
}

func TestClientsAskForTheMapSoonWhileOSDsRestart(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := settled(w, tentacle, w.AddOSDDisks(1, threeHosts...))
		r.Edit(annotate("osd", "1"))
		w.Until("the last stops", func() bool { return len(r.restarts("osd")) == 3 })
		for _, who := range []string{"client", "mds"} {
			if got := r.options(who); !maps.Equal(got, map[string]string{"objecter_timeout": "0.25", "objecter_tick_interval": "0.5"}) {
				w.T.Errorf("%s has %v", who, got)
			}
		}
	})
}

func TestARolloutLeavesAnAdminsOptionsAlone(t *testing.T) {
	for name, c := range map[string]struct {
		byHand map[string]string
		during string
	}{
		"none":               {map[string]string{}, "true"},
		"the same option":    {map[string]string{skipBenchmark: "false"}, "false"},
		"the same value":     {map[string]string{skipBenchmark: "true"}, "true"},
		"a forced benchmark": {map[string]string{"osd_mclock_force_run_benchmark_on_init": "true"}, ""},
	} {
		sim.Run(t, func(w *sim.World) {
			r := settled(w, tentacle, w.AddOSDDisks(1, threeHosts...))
			w.Ceph().With(func(s *cephtest.State) { s.Config["osd"] = maps.Clone(c.byHand) })
			r.crashBadPods()
			r.Edit(annotate("osd", "bad"))
			w.Sleep(time.Minute)
			if got := r.options("osd")[skipBenchmark]; got != c.during {
				w.T.Errorf("%s: in the rollout the option is %q, want %q", name, got, c.during)
			}
			w.Sleep(15 * time.Minute)
			if got := r.options("osd"); !maps.Equal(got, c.byHand) {
				w.T.Errorf("%s: long after the rollout has halted, the options are %v", name, got)
			}
		})
	}
}

func TestAnUpgradeCallsNoElectionWhileItsLastOSDMayPeer(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := settled(w, reef, w.AddOSDDisks(1, threeHosts...))
		w.Ceph().With(func(s *cephtest.State) { s.PGsReportedAt = s.OSDMap.Epoch })
		elections := func() (epoch int) {
			w.Ceph().With(func(s *cephtest.State) { epoch = s.ElectionEpoch })
			return epoch
		}
		r.Edit(useVersion(tentacle))
		w.Until("the last OSD stops", func() bool { return len(r.restarts("osd")) == 3 })
		before := elections()
		if w.Sleep(8 * time.Second); elections() != before || r.release() != "reef" {
			w.T.Errorf("the election epoch went from %d to %d, and the release is %s", before, elections(), r.release())
		}
		r.WaitReady()
		r.expectVersion(tentacle, "tentacle")
		if elections() == before {
			w.T.Error("the ciphers were never set, so this shows nothing")
		}
	})
}
