package osd_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation/field"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/osd"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

func TestBootstrapExplainsEveryDiskAndThenRests(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		untouched := addUsedDisks(w, "n1")
		c := w.Create(w.AddOSDDisks(1, "n1", "n2", "n3", "n4"))
		c.WaitReady()
		uuids, up := inCeph(w)
		expect(w, "OSDs up at Ready", 4, up)
		expect(w, "the OSDs on the disks", uuids, onDisks(w, "n1", "n2", "n3", "n4"))
		mentions(w, waitProblem(c, "sdx", osd.CauseHasFilesystem), "node n1", "ext4", "wipe it")
		waitProblem(c, "sdy", osd.CauseHasData)
		mentions(w, waitProblem(c, "sdz", osd.CauseOtherCluster), "99999999")
		disks := c.Object().Status.Storage.Disks
		expect(w, "total, OSDs, skipped", []int{7, 4, 3}, []int{disks.Total, disks.OSDs, disks.Skipped})
		untouched()

		w.Sleep(time.Minute)
		jobs := func() int {
			return len(sim.Must(w.Kube.Jobs.List(w.Ctx, sim.Namespace, labels.Set{"app": "rook-ceph-osd-prepare"})))
		}
		expect(w, "Jobs kept for their logs", 4, jobs())
		w.Sleep(10 * time.Minute)
		expect(w, "Jobs left", 0, jobs())
		w.Operator.Calls()
		w.Operator.Start()
		w.Sleep(15 * time.Minute)
		expect(w, "writes after a restart", nil, append([]sim.Call(nil), w.Operator.Writes()...))
	})
}

func TestOneChangedNodeIsTheOnlyOneLookedAt(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := w.Create(oneMon, w.AddOSDDisks(1, "n1", "n2", "n3"))
		c.WaitReady()
		before := osdPods(c)
		w.Operator.Calls()
		w.Disks("n2").Add("sdc", sim.DiskSize)
		rescan(w, "n2")
		waitUp(w, 4)
		for _, call := range w.Operator.Writes() {
			if call.Verb != "ceph" && !strings.HasSuffix(call.Name, "-n2") && !strings.HasPrefix(call.Name, "rook-ceph-osd-3") {
				w.T.Errorf("a write that is not about n2: %s", call)
			}
		}
		after := osdPods(c)
		delete(after, "rook-ceph-osd-3")
		expect(w, "the other OSDs' pods", before, after)
	})
}

func TestListedDiskIsNamedEvenWithoutMonsAndUsedWhenItComes(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		w.Crash(func(p *sim.Process) error {
			if p.Pod.Labels["app"] == "rook-ceph-mon" {
				return errors.New("no mon yet")
			}
			return nil
		})
		c := w.Create(oneMon, func(s *cephv1.ClusterSpec) {
			s.Storage.Nodes = []cephv1.StorageNode{{Name: "n1"}, {Name: "n9"}}
			s.Storage.Devices = []cephv1.Device{{Name: "sdb"}}
		})
		w.Sleep(time.Minute)
		expect(w, "skipped after a minute", 2, c.Object().Status.Storage.Disks.Skipped)
		waitProblem(c, "sdb", osd.CauseMissing)
		mentions(w, waitProblem(c, "", osd.CauseNodeUnavailable), "node n9 does not exist")
		w.Crash(nil)
		c.WaitReady()
		w.Disks("n1").Add("sdb", sim.DiskSize)
		w.Disks("n9").Add("sdb", sim.DiskSize)
		w.AddNode("n9")
		waitUp(w, 2)
	})
}

// checkWhole checks that n1 has two OSDs with the first ids, and that nothing else was made or given up.
func checkWhole(c sim.Cluster, untouched func()) {
	c.T.Helper()
	uuids := waitUp(c.World, 2)
	c.WaitReady()
	expect(c.World, "the OSDs on the disks", uuids, onDisks(c.World, "n1"))
	expect(c.World, "Deployments", 2, len(deployments(c.World)))
	made := 0
	for _, call := range c.Ceph().Calls() {
		if call.Prefix == "osd purge-new" {
			c.T.Error("an id was given up")
		} else if call.Prefix == "osd new" && call.Err == nil {
			made++
		}
	}
	expect(c.World, "ids given out", 2, made)
	untouched()
}

func TestOperatorKilledAfterEachWrite(t *testing.T) {
	sim.KillAfterEachWrite(t, func(w *sim.World, arm func()) {
		untouched := addUsedDisks(w, "n1")
		c := w.Create(oneMon)
		c.WaitReady()
		w.Sleep(10 * time.Second)
		arm()
		c.Edit(w.AddOSDDisks(2, "n1"))
		checkWhole(c, untouched)
	})
}

func TestJobKilledAfterEachWrite(t *testing.T) {
	for n, killed := int32(1), true; killed && !t.Failed(); n++ {
		sim.Run(t, func(w *sim.World) {
			var writes atomic.Int32
			w.AfterEachJobWrite(func(*sim.Process, string) error {
				if writes.Add(1) == n {
					return sim.ErrJobKilled
				}
				return nil
			})
			untouched := addUsedDisks(w, "n1")
			checkWhole(w.Create(oneMon, w.AddOSDDisks(2, "n1")), untouched)
			if killed = writes.Load() >= n; !killed && n < 9 {
				w.T.Errorf("the Job made only %d writes", n-1)
			}
		})
	}
}

func TestFailedCallsAndStaleCaches(t *testing.T) {
	for seed := range uint64(4) {
		sim.Run(t, func(w *sim.World) {
			untouched := addUsedDisks(w, "n1")
			c := w.Create(oneMon)
			c.WaitReady()
			w.Operator.SetFaults(sim.Faults{Seed: seed, FailRate: 0.2, Lag: 3 * time.Second})
			c.Edit(w.AddOSDDisks(2, "n1"))
			w.Sleep(3 * time.Minute)
			w.Operator.SetFaults(sim.Faults{})
			checkWhole(c, untouched)
		})
	}
}

func TestDiskThatGainsDataAfterItsInspectionIsLeftAlone(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		var untouched func()
		w.AfterEachJobWrite(func(*sim.Process, string) error {
			if untouched == nil {
				w.Disks("n1").WriteFilesystem("sdb")
				untouched = unchanged(w, "n1", "sdb")
			}
			return nil
		})
		c := w.Create(oneMon, w.AddOSDDisks(2, "n1"))
		waitProblem(c, "sdb", osd.CauseHasFilesystem)
		expect(w, "the OSDs on the disks", waitUp(w, 1), onDisks(w, "n1"))
		untouched()
	})
}

func TestFailedPreparation(t *testing.T) {
	for name, end := range map[string]func(sim.Cluster){
		"resumes with its id": func(c sim.Cluster) {
			before, _ := inCeph(c.World)
			c.AfterEachJobWrite(nil)
			expect(c.World, "OSDs", before, waitUp(c.World, 1))
		},
		"leaves no orphan when the disk is excluded": func(c sim.Cluster) {
			c.Edit(func(s *cephv1.ClusterSpec) { s.Storage.Nodes = nil })
			waitUp(c.World, 0)
		},
		"leaves no orphan when the node goes": func(c sim.Cluster) {
			c.DeleteNode("n4")
			waitUp(c.World, 0)
		},
	} {
		t.Run(name, func(t *testing.T) {
			sim.Run(t, func(w *sim.World) {
				w.AfterEachJobWrite(func(_ *sim.Process, write string) error {
					if write == "half of mkfs" {
						return errors.New("(5) Input/output error")
					}
					return nil
				})
				c := w.Create(oneMon, w.AddOSDDisks(1, "n4"))
				mentions(w, waitProblem(c, "sdb", osd.CausePreparationFailed), "Input/output error")
				w.Sleep(2 * time.Minute)
				uuids, _ := inCeph(w)
				expect(w, "ids in use", 1, len(uuids))
				end(c)
			})
		})
	}
}

func TestMetadataDevicePartitionedAfterAFailureIsLeftAlone(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		w.AfterEachJobWrite(func(_ *sim.Process, write string) error {
			if write == "half of mkfs" {
				return errors.New("(5) Input/output error")
			}
			return nil
		})
		c := w.Create(oneMon, w.AddOSDDisks(2, "n4"), func(s *cephv1.ClusterSpec) {
			s.Storage.Config = map[string]string{"metadataDevice": "sdc"}
		})
		waitProblem(c, "sdb", osd.CausePreparationFailed)
		w.Disks("n4").AddPartition("sdc", "sdc1", 1<<20)
		w.AfterEachJobWrite(nil)
		w.Sleep(3 * time.Minute)
		expect(w, "OSDs made", 0, len(onDisks(w, "n4")))
		mentions(w, waitProblem(c, "sdb", osd.CausePreparationFailed), "refusing to format /dev/sdc", "partitions")
	})
}

func TestOSDThatCannotStartHoldsUpNoLaterDisk(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		w.Create(oneMon, w.AddOSDDisks(1, "n4")).WaitReady()
		w.Ceph().With(func(s *cephtest.State) { delete(s.Users, "osd.0") })
		must(w, w.Kube.Deployments.Delete(w.Ctx, deployments(w)[0]))
		for i, name := range []string{"sdc", "sdd"} {
			w.Disks("n4").Add(name, sim.DiskSize)
			rescan(w, "n4")
			w.Sleep(2 * time.Minute)
			expect(w, "Deployments after adding "+name, i+1, len(deployments(w)))
		}
	})
}

// failMonAndMakePool checks that a dead mon is replaced and that a new pool reaches Ceph.
func failMonAndMakePool(w *sim.World) {
	for _, pod := range sim.Must(w.Kube.Pods.List(w.Ctx, sim.Namespace, labels.Set{"app": "rook-ceph-mon", "mon": "a"})) {
		must(w, w.Kube.Pods.Delete(w.Ctx, pod))
	}
	pool := &cephv1.CephBlockPool{ObjectMeta: metav1.ObjectMeta{Namespace: sim.Namespace, Name: "meanwhile"}}
	pool.Spec.Replicated.Size = 3
	sim.Must(kinds.BlockPools.In(w.Kube).Create(w.Ctx, pool))
	w.Until("mon d has replaced mon a, and the pool exists", func() (done bool) {
		w.Ceph().With(func(s *cephtest.State) {
			done = slices.Equal(slices.Sorted(slices.Values(s.Quorum)), []string{"b", "c", "d"}) && s.OSDMap.Pools[pool.Name] != nil
		})
		return done
	})
}

func TestS2JobsHoldUpNoOther(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		var nodes []string
		for i := 1; i <= 30; i++ {
			if nodes = append(nodes, fmt.Sprint("n", i)); i > 4 {
				w.AddNode(nodes[i-1])
			}
		}
		c := w.Create(func(s *cephv1.ClusterSpec) { s.HealthCheck.DaemonHealth.Mon.Timeout = "1m" })
		c.WaitReady()
		var hangs, deletions atomic.Int32
		w.Crash(func(p *sim.Process) error {
			if p.Pod.Labels["mon"] == "a" {
				return errors.New("the mon's store is damaged")
			}
			if isPrepare(p) && p.Node.Name == "n10" && hangs.Add(1) <= 2 {
				<-p.Ctx.Done()
			}
			if isPrepare(p) && p.Node.Name == "n11" && deletions.Add(1) == 1 {
				must(w, w.Kube.Jobs.DeleteNamed(w.Ctx, sim.Namespace, "rook-ceph-osd-prepare-n11"))
				<-p.Ctx.Done()
			}
			return p.Ctx.Err()
		})
		w.AfterEachJobWrite(func(p *sim.Process, write string) error {
			if p.Node.Name == "n12" && write == "half of mkfs" {
				w.Operator.Stop()
			}
			return nil
		})
		c.Edit(w.AddOSDDisks(1, nodes...))
		w.Sleep(30 * time.Second)
		expect(w, "OSDs finished on n12 with the operator down", 1, len(onDisks(w, "n12")))
		w.Operator.Start()
		w.Sleep(time.Minute)
		_, up := inCeph(w)
		expect(w, "OSDs up while one Job hangs", 29, up)

		failMonAndMakePool(w)
		if message, late := c.Reason(osd.ReasonPreparationFailed); late {
			w.T.Errorf("the failover or the pool waited for the hung Job's deadline: %s", message)
		}

		mentions(w, c.WaitReason(osd.ReasonPreparationFailed), "node n10", "rook-ceph-osd-prepare-n10", "did not finish")
		w.Sleep(20 * time.Second)
		expect(w, "starts on n10 during the back-off", 1, hangs.Load())
		expect(w, "the OSDs on the disks", waitUp(w, 30), onDisks(w, nodes...))
	})
}

func TestG3LongNodeNames(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		long := []string{strings.Repeat("n", 62) + "a", strings.Repeat("n", 62) + "b"}
		for _, name := range long {
			w.AddNode(name)
		}
		w.AddNode("odd", func(n *corev1.Node) { n.Labels[corev1.LabelHostname] = "Odd_Host.example" })
		c := w.Create(oneMon, w.AddOSDDisks(1, long[0], long[1], "odd"), func(s *cephv1.ClusterSpec) {
			s.CrashCollector.Disable, s.Monitoring.MetricsDisabled = false, false
		})
		c.WaitReady()
		w.Sleep(time.Minute)
		for _, node := range []string{long[0], long[1], "odd"} {
			apps := map[string]int{}
			for _, pod := range sim.Must(w.Kube.PodsOnNode(w.Ctx, sim.Namespace, node)) {
				apps[pod.Labels["app"]]++
				if errs := metavalidation.ValidateLabels(pod.Labels, field.NewPath(pod.Name)); len(errs) > 0 {
					w.T.Error(errs)
				}
			}
			expect(w, "OSDs, crash collectors and exporters on "+node, []int{1, 1, 1},
				[]int{apps["rook-ceph-osd"], apps["rook-ceph-crashcollector"], apps["rook-ceph-exporter"]})
		}
		expect(w, "the OSDs on the disks", waitUp(w, 3), onDisks(w, long[0], long[1], "odd"))
		objects := w.Objects(sim.Namespace)
		for _, object := range objects {
			if kind, name, _ := strings.Cut(object, "/"); len(name) > 63 && kind != "pods" || name != strings.ToLower(name) {
				w.T.Errorf("%s is not a valid name", object)
			}
		}
		w.Operator.Start()
		w.Sleep(time.Minute)
		expect(w, "objects after a restart", objects, w.Objects(sim.Namespace))
	})
}

func TestAnOSDIsOnRecordAsMadeWhereverTheOperatorIsKilled(t *testing.T) {
	sim.KillAfterEachWrite(t, func(w *sim.World, arm func()) {
		storage := w.AddOSDDisks(1, "n3")
		c := w.Create(oneMon)
		c.WaitReady()
		arm()
		c.Edit(storage)
		uuid := waitUp(w, 1)[0]
		w.Sleep(30 * time.Second)
		record, _, err := w.Kube.ConfigMaps.Live(w.Ctx, sim.Namespace, "corvid-osd-node-n3")
		must(w, err)
		mentions(w, record.Data["record"], `"made":["`+uuid+`"]`)
	})
}
