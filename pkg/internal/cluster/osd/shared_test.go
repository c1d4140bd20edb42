package osd_test

import (
	"errors"
	"os"
	"testing"
	"time"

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
