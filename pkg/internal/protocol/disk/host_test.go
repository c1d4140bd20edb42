package disk

import "testing"

func TestPartitionOfAnUnreadableDiskIsNotBlank(t *testing.T) {
	disks := []Disk{
		{Name: "sdb", Error: "input/output error"},
		{Name: "sdb1", Parent: "sdb"},
		{Name: "sdb2", Parent: "sdb", Content: Content{Signature: SignatureBlueStore, Label: &Label{Ready: true}}},
		{Name: "sdc1", Parent: "sdc"},
	}
	markPhantoms(disks)
	if disks[1].Blank() || disks[2].Label == nil || disks[2].Error != "" || !disks[3].Blank() {
		t.Errorf("got %+v", disks)
	}
}
