package cli

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"reflect"
	"slices"
	"strings"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	coordinationv1 "k8s.io/api/coordination/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/cli/bench"
	"github.com/corvid-operator/corvid/pkg/internal/cli/doctor"
	"github.com/corvid-operator/corvid/pkg/internal/cli/session"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

// benchRig has an hdd and an ssd on each of three hosts, and the RBD pool "data".
type benchRig struct {
	*rig
	ceph   *cephtest.Cluster
	target ceph.Target
}

func withBenchRig(t *testing.T, test func(t *testing.T, r benchRig)) {
	synctest.Test(t, func(t *testing.T) {
		cluster, target := cephtest.Running(t, cephtest.Shape{Mgrs: 1, Hosts: 3, OSDsPerHost: 2})
		cluster.With(func(s *cephtest.State) {
			s.AddPool("data", 3).Applications = []string{"rbd"}
			s.Share(1).Class, s.Share(3).Class, s.Share(5).Class = "ssd", "ssd", "ssd"
		})
		r := benchRig{newRig(t, readyCluster()), cluster, target}
		r.watch(nil)
		test(t, r)
	})
}

// watch has the next connections call before ahead of each command.
func (r benchRig) watch(before func(cephtest.Call) error) {
	r.DialCeph = func(ctx context.Context) (ceph.Conn, error) {
		return r.ceph.Dialer(cephtest.Hook{Before: before})(ctx, r.target)
	}
}

// wantOnly fails unless Ceph has just .mgr and these pools, and no other trace of a run.
func (r benchRig) wantOnly(pools ...string) {
	r.t.Helper()
	r.ceph.Read(func(s *cephtest.State) {
		if got := slices.Sorted(maps.Keys(s.OSDMap.Pools)); !slices.Equal(got, append([]string{".mgr"}, pools...)) {
			r.t.Errorf("the pools are %v, want %v", got, pools)
		}
		if len(s.Placements().Rules) != 1 || s.ConfigKeys[ceph.BenchKey] != "" || s.Config["mon"]["mon_allow_pool_delete"] != "" {
			r.t.Errorf("left among the rules %v, the keys %v or the options %v", s.Placements().Rules, s.ConfigKeys, s.Config)
		}
	})
}

func TestBenchGivesTheMediansAndLeavesNothing(t *testing.T) {
	withBenchRig(t, func(t *testing.T, r benchRig) {
		r.run("bench", "--dry-run").want(t, 0, "32 PGs and size 3, on 6 OSDs, as pool data", "3.0 GiB of raw space", "for 1m0s with 16")
		r.run("bench").want(t, 1, "not confirmed")
		if writes := r.ceph.Writes(); len(writes)+len(r.writes()) > 0 {
			t.Fatalf("wrote unasked: %v %v", writes, r.writes())
		}
		r.stdin = "main\n"
		r.run("bench").want(t, 0, "1,000/s", "3.9 GiB/s")
		r.wantOnly("data")

		r.ceph.With(func(s *cephtest.State) { s.SetBenchRates(50, 300, 100, 200, 900, 7000, 800) })
		r.watch(func(call cephtest.Call) error {
			r.ceph.Read(func(s *cephtest.State) {
				if pool := s.OSDMap.Pools[s.ConfigKeys[ceph.BenchKey]]; call.Prefix == "rbd bench" {
					rule := s.Placements().Rules[pool.Name]
					if _, class, _ := rule.Placement(); class != "ssd" || pool.CrushRule != rule.ID || !pool.FixedPGs || !pool.IsBench() {
						t.Errorf("measuring in %+v with %+v", pool, rule)
					}
				}
			})
			return nil
		})
		res := r.run("bench", "--yes", "--device-class", "ssd", "--size", "200MiB", "-o", "json")
		got, want := bench.Result{}, bench.Result{
			Copies: 3, OSDs: 3, DeviceClass: "ssd", ImageBytes: 192 << 20,
			Writes: bench.Figure{Median: 900, Runs: []int64{900, 7000, 800}},
			Reads:  bench.Figure{Median: 800 << 20, Runs: []int64{1200 << 20, 400 << 20, 800 << 20}},
		}
		if err := json.Unmarshal([]byte(res.out), &got); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%v: %+v", err, res)
		}
		r.wantOnly("data")
	})
}

func TestBenchRefusesAndNamesTheCause(t *testing.T) {
	raise := func(code, severity string) func(*cephtest.State) {
		return func(s *cephtest.State) { s.Checks[code] = ceph.HealthCheck{Severity: severity} }
	}
	option := func(name, value string) func(*cephtest.State) {
		return func(s *cephtest.State) { s.Config["global"] = map[string]string{name: value} }
	}
	for cause, arrange := range map[string]func(*cephtest.State){
		"HEALTH_ERR with PG_DAMAGED":     raise("PG_DAMAGED", ceph.HealthErr),
		"SLOW_OPS":                       raise("SLOW_OPS", ceph.HealthWarn),
		"mon_max_pg_per_osd is 16":       option("mon_max_pg_per_osd", "16"),
		"mon_allow_pool_delete is false": option("mon_allow_pool_delete", "false"),
		"active+remapped+backfilling":    func(s *cephtest.State) { s.PGOverride = "active+remapped+backfilling" },
		"flag pause":                     func(s *cephtest.State) { s.OSDMap.Flags = map[string]bool{"pausewr": true} },
		"osd.2 is down":                  func(s *cephtest.State) { delete(s.Daemons, "osd.2") },
		"osd.4 is 80% full": func(s *cephtest.State) {
			s.Share(4).KiB, s.Removals().UsedKiB = 10<<20, map[int]uint64{4: 8 << 20}
		},
		"needs 4 hosts, and 3 have OSDs": func(s *cephtest.State) { s.OSDMap.Pools["data"].Size = 4 },
		"no replicated pool": func(s *cephtest.State) {
			s.OSDMap.Pools["data"].Erasure, s.OSDMap.Pools[".mgr"].Erasure = true, true
		},
	} {
		withBenchRig(t, func(t *testing.T, r benchRig) {
			r.ceph.With(arrange)
			r.run("bench", "--yes").want(t, 1, cause)
			if writes := r.ceph.Writes(); len(writes) > 0 {
				t.Errorf("%s: wrote %v", cause, writes)
			}
		})
	}
	withBenchRig(t, func(t *testing.T, r benchRig) {
		r.run("bench", "--yes", "--device-class", "nvme").want(t, 1, "0 have OSDs of class nvme")
		r.run("bench", "--size", "1MiB").want(t, 1, "from 64MiB")
		r.run("bench", "--size", "much").want(t, 1, `"much" is not a size`)
		r.run("bench", "--duration", "0").want(t, 1, "from 3s")
	})
}

func TestBenchCleansUpAfterAFailureOrAnInterruption(t *testing.T) {
	withBenchRig(t, func(t *testing.T, r benchRig) {
		r.ceph.With(func(s *cephtest.State) { s.SetBenchRates(1) })
		r.run("bench", "--yes").want(t, 1, "only 512 MiB of the image was written in 2m8s")
		r.wantOnly("data")

		r.watch(func(call cephtest.Call) error {
			if call.Prefix == "rbd bench" {
				return ceph.NewError(call.Prefix, syscall.Errno(137), "")
			}
			return nil
		})
		r.run("bench", "--yes").want(t, 1, "requests hung")
		r.wantOnly("data")

		for _, prefix := range []string{"osd pool create", "pg dump", "rbd bench"} {
			ctx, interrupt := context.WithCancel(t.Context())
			r.watch(func(call cephtest.Call) error {
				if call.Prefix == prefix {
					interrupt()
				}
				return nil
			})
			a := session.NewApp()
			a.Connect = func() (*session.Connection, error) { return r.Connection, nil }
			runApp(ctx, a, nil, "bench", "--yes", "--device-class", "ssd").want(t, 1, "interrupted")
			interrupt()
			r.wantOnly("data")
		}

		r.watch(func(call cephtest.Call) error {
			if call.Prefix == "osd pool create" {
				r.ceph.With(func(s *cephtest.State) { s.PGOverride = "creating+peering" })
			}
			return nil
		})
		r.run("bench", "--yes").want(t, 1, "timed out", "creating+peering")
		r.wantOnly("data")
	})
}

func TestWhatAKilledBenchLeftIsSwept(t *testing.T) {
	for survived, finished := 1, false; !finished; survived++ {
		withBenchRig(t, func(t *testing.T, r benchRig) {
			writes := 0
			r.watch(func(call cephtest.Call) error {
				if writes == survived {
					return errors.New("killed")
				} else if call.Write {
					writes++
				}
				return nil
			})
			finished = r.run("bench", "--yes", "--device-class", "ssd").code == 0
			sim.Must(r.core.CoordinationV1().Leases(testNamespace).Update(t.Context(), &coordinationv1.Lease{
				ObjectMeta: metav1.ObjectMeta{Namespace: testNamespace, Name: ceph.BenchApplication},
				Spec:       coordinationv1.LeaseSpec{HolderIdentity: new("dead"), LeaseDurationSeconds: new(int32(30))},
			}, metav1.UpdateOptions{}))
			r.watch(nil)
			r.run("bench", "--yes", []string{"--cleanup", "--size=64MiB"}[survived%2]).want(t, 0)
			r.wantOnly("data")
		})
	}
}

func TestBenchLeavesWhatIsNotItsOwn(t *testing.T) {
	const lookalike, taken = "corvid-bench-bcdfghjklm", "corvid-bench-taken"
	withBenchRig(t, func(t *testing.T, r benchRig) {
		r.ceph.With(func(s *cephtest.State) {
			s.AddPool("corvid-bench", 3).Applications = []string{"rbd"}
			s.AddPool(lookalike, 3)
			s.AddPool(taken, 3).Applications = []string{ceph.BenchApplication, "rbd"}
			s.ConfigKeys[ceph.BenchKey] = taken
		})
		r.run("bench", "--cleanup", "--yes").want(t, 0, "No run has left anything")
		r.run("bench", "--yes").want(t, 0)

		r.ceph.With(func(s *cephtest.State) {
			s.ConfigKeys[ceph.BenchKey] = lookalike
			s.AddImage(ceph.ImageSpec{Pool: lookalike, Name: "precious"})
		})
		r.run("bench", "--cleanup", "--yes").want(t, 1, "lacks the marks")
		r.ceph.With(func(s *cephtest.State) {
			delete(s.ConfigKeys, ceph.BenchKey)
			s.OSDMap.Pools[lookalike].Applications = []string{ceph.BenchApplication}
		})
		r.run("bench", "--cleanup", "--yes").want(t, 1, "the images precious")
		r.wantOnly("corvid-bench", lookalike, taken, "data")
	})
}

func TestASecondBenchLeavesTheFirstAlone(t *testing.T) {
	withBenchRig(t, func(t *testing.T, r benchRig) {
		r.watch(func(call cephtest.Call) error {
			if call.Prefix == "rbd bench" {
				time.Sleep(20 * time.Second)
			}
			return nil
		})
		first := make(chan result, 1)
		go func() { first <- r.run("bench", "--yes") }()
		time.Sleep(5 * time.Second)
		r.run("bench", "--yes").want(t, 1, "another corvid bench is running")
		r.run("bench", "--cleanup", "--yes").want(t, 1, "another corvid bench is running")
		(<-first).want(t, 0, "1,000/s")
		r.wantOnly("data")
	})
}

func TestBenchPutsTheBarBackThoughTheOperatorEndsItsDeletion(t *testing.T) {
	for _, prefix := range []string{"config set", "osd pool delete"} {
		withBenchRig(t, func(t *testing.T, r benchRig) {
			met := false
			r.watch(func(call cephtest.Call) error {
				if call.Prefix == prefix && !met {
					met = true
					r.ceph.With(func(s *cephtest.State) {
						s.ConfigKeys["corvid/v1/pool-deletion"] = "off"
						delete(s.Config["mon"], "mon_allow_pool_delete")
					})
				}
				return nil
			})
			r.run("bench", "--yes").want(t, 0)
			r.wantOnly("data")
		})
	}
}

func TestABenchPoolTroublesNeitherTheOperatorNorTheDoctor(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		const pool = "corvid-bench-left"
		c := newClinic(w)
		client := ceph.NewClient(sim.Must(c.DialCeph(w.Ctx)))
		defer client.Close()
		class := sim.Must(client.CrushTree(w.Ctx)).Classes[0]
		sim.Must(0, client.CreateReplicatedRule(w.Ctx, pool, "default", "host", class))
		sim.Must(0, client.CreatePool(w.Ctx, ceph.NewPool{Name: pool, Rule: pool, Size: 2, FixedPGs: true}))
		sim.Must(0, client.EnablePoolApplication(w.Ctx, pool, ceph.BenchApplication))
		w.Sleep(2 * time.Minute)
		c.finds(doctor.Note, "BenchPool", []string{"has left pool " + pool, "bench --cleanup"})
		if status := c.run("status"); !strings.Contains(status.out, "Ready") || strings.Contains(status.out, "RootsOverlap") {
			w.T.Errorf("status is %+v", status)
		}
	})
}
