package osd_test

import (
	"errors"
	"os"
	"sync/atomic"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/osd"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

// shareDisk makes sdb of n3 and sdb of n4 one blank disk, of which udev says this.
func shareDisk(w *sim.World, udev string) {
	first, second := w.Disks("n3"), w.Disks("n4")
	must(w, errors.Join(os.Remove(second.Path("sdb")), os.Link(first.Path("sdb"), second.Path("sdb"))))
	first.SetUdev("sdb", udev)
	second.SetUdev("sdb", udev)
}

func idsGivenOut(w *sim.World) (n int) {
	for _, call := range w.Ceph().Calls() {
		if call.Prefix == "osd new" && call.Err == nil {
			n++
		}
	}
	return n
}

func TestSharedBlankDiskIsOrderedToOneNode(t *testing.T) {
	for name, udev := range map[string]string{"WWN": "E:ID_WWN=0x6001\n", "serial": "E:ID_SERIAL=lun-7\n"} {
		t.Run(name, func(t *testing.T) {
			sim.Run(t, func(w *sim.World) {
				storage := w.AddOSDDisks(1, "n3", "n4")
				shareDisk(w, udev)
				c := w.Create(oneMon, storage)
				c.WaitReady()
				w.Sleep(2 * time.Minute)
				expect(w, "ids given out", 1, idsGivenOut(w))
				expect(w, "the OSD on the disk", waitUp(w, 1), onDisks(w, "n3"))
				mentions(w, waitProblem(c, "sdb", osd.CauseOnOtherNode), "osd.0 of node "+pinnedTo(w)[0], "detach")
			})
		})
	}
}

// The label of an OSD in the making shows that a disk is shared, even one with no identifiers.
func TestSharedDiskThatAnotherNodeHasBegunIsLeft(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		first, second := w.AddOSDDisks(1, "n3"), w.AddOSDDisks(1, "n4")
		shareDisk(w, "")
		w.AfterEachJobWrite(func(p *sim.Process, write string) error {
			if write == "half of mkfs" && p.Node.Name == "n3" {
				return errors.New("mkfs failed")
			}
			return nil
		})
		c := w.Create(oneMon, first)
		waitProblem(c, "sdb", osd.CausePreparationFailed)
		c.Edit(second)
		w.Sleep(time.Minute)
		if hosts := pinnedTo(w); len(hosts) > 0 {
			w.T.Fatalf("%v formatted the disk that n3 has begun", hosts)
		}
		mentions(w, waitProblem(c, "sdb", osd.CauseOnOtherNode), "sdb on node n4", "node n3")
	})
}

func TestDistinctDisksWithEqualOrNoIdentifiersEachGetAnOSD(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		nodes := []string{"n1", "n2", "n3", "n4"}
		storage := w.AddOSDDisks(3, nodes...)
		for _, node := range nodes {
			w.Disks(node).SetUdev("sdb", "E:ID_SERIAL=drive-scsi1\nE:ID_WWN=0x0000000000000000\n")
			w.Disks(node).SetUdev("sdc", "E:ID_SERIAL=drive-scsi2\nE:ID_WWN=0x0000000000000000\n")
		}
		began := time.Now()
		w.Create(oneMon, storage).WaitReady()
		expect(w, "the OSDs when the cluster is Ready", 12, len(onDisks(w, nodes...)))
		expect(w, "they waited for no retry", true, time.Since(began) < 30*time.Second)
		expect(w, "the OSDs on the disks", waitUp(w, 12), onDisks(w, nodes...))
		expect(w, "ids given out", 12, idsGivenOut(w))
	})
}

func addTwins(w *sim.World) func(*cephv1.ClusterSpec) {
	storage := w.AddOSDDisks(1, "n3", "n4")
	w.Disks("n3").SetUdev("sdb", "E:ID_SERIAL=drive-1\n")
	w.Disks("n4").SetUdev("sdb", "E:ID_SERIAL=drive-1\n")
	return storage
}

func TestTwinsThatBothFailBackOff(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		storage := addTwins(w)
		var tries atomic.Int64
		w.AfterEachJobWrite(func(p *sim.Process, write string) error {
			if write != "half of mkfs" {
				return nil
			}
			tries.Add(1)
			path := w.Disks(p.Node.Name).Path("sdb")
			return errors.Join(errors.New("the disk drops writes"), os.Truncate(path, 0), os.Truncate(path, sim.DiskSize))
		})
		w.Create(oneMon, storage)
		w.Sleep(10 * time.Minute)
		if n := tries.Load(); n < 2 || n > 12 {
			w.T.Errorf("%d formats in ten minutes", n)
		}
	})
}

func TestATwinThatLeavesThePlacementWhileItWaitsStaysBlank(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		storage := addTwins(w)
		var slow atomic.Pointer[string]
		w.AfterEachJobWrite(func(p *sim.Process, write string) error {
			if write == "half of mkfs" && slow.CompareAndSwap(nil, &p.Node.Name) {
				time.Sleep(20 * time.Second)
			}
			return nil
		})
		c := w.Create(oneMon, storage)
		w.Until("one is being formatted", func() bool { return slow.Load() != nil })
		w.Sleep(5 * time.Second)
		only := corev1.NodeSelectorRequirement{Key: corev1.LabelHostname, Operator: corev1.NodeSelectorOpIn, Values: []string{*slow.Load()}}
		c.Edit(func(spec *cephv1.ClusterSpec) {
			spec.Placement = map[string]cephv1.Placement{"osd": {NodeAffinity: &corev1.NodeAffinity{
				RequiredDuringSchedulingIgnoredDuringExecution: &corev1.NodeSelector{
					NodeSelectorTerms: []corev1.NodeSelectorTerm{{MatchExpressions: []corev1.NodeSelectorRequirement{only}}},
				},
			}}}
		})
		w.Sleep(5 * time.Minute)
		expect(w, "the OSDs on the disks", 1, len(onDisks(w, "n3", "n4")))
	})
}
