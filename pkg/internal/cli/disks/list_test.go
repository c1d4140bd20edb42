package disks

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/corvid-operator/corvid/pkg/internal/cluster/osd"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
)

func TestEveryDiskOfAnInventoryHasOneRow(t *testing.T) {
	got := inventoryRows("n1", osd.Inventory{
		Disks: []disk.Disk{{Name: "sda", Size: 1, Content: disk.Content{Signature: "xfs"}}, {Name: "sdb", Size: 2}},
		Outcomes: []osd.Outcome{
			{Device: "sdb", Reason: osd.CauseOSD, Message: "holds osd.0"},
			{Device: "sdz", Reason: osd.CauseMissing, Message: "does not exist"},
		},
	})
	want := []Row{
		{Node: "n1", Device: "sdb", Size: 2, Outcome: "OSD", Message: "holds osd.0"},
		{Node: "n1", Device: "sdz", Outcome: "Missing", Message: "does not exist"},
		{Node: "n1", Device: "sda", Size: 1, Outcome: "NotSelected", Message: "holds xfs"},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestADiskThatHasJustBeenFoundIsNotCalledUnselected(t *testing.T) {
	got := inventoryRows("n1", osd.Inventory{Disks: []disk.Disk{{Name: "sdc", Size: 1}}, Undecided: true})
	if len(got) != 1 || got[0].Outcome != "Pending" {
		t.Errorf("the rows are %+v", got)
	}
}
