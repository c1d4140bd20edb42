package disk_test

import (
	"testing"

	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk/disktest"
)

func TestLUNsOfOneArrayAreNotPathsToOneDisk(t *testing.T) {
	node := disktest.NewNode(t)
	for name, lun := range map[string]string{"sdb": "01", "sdc": "02", "sdd": "01"} {
		node.Add(name, 1<<20)
		node.SetUdev(name, "E:ID_WWN=0x6001\nE:ID_WWN_WITH_EXTENSION=0x6001"+lun+"\n")
	}
	if b, c, d := node.InspectOne("sdb"), node.InspectOne("sdc"), node.InspectOne("sdd"); b.OtherPath(c) || !b.OtherPath(d) {
		t.Errorf("the WWNs are %s, %s and %s", b.WWN, c.WWN, d.WWN)
	}
}
