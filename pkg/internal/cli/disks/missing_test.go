package disks

import (
	"strings"
	"testing"
	"time"

	"github.com/corvid-operator/corvid/pkg/internal/cluster/osd"
)

func TestT12APulledDiskHasOneRowWithItsSerial(t *testing.T) {
	seen := time.Date(2026, 3, 4, 5, 6, 7, 0, time.UTC)
	rows := inventoryRows("n1", osd.Inventory{
		Outcomes: []osd.Outcome{{Device: "/dev/disk/by-id/x", Reason: osd.CauseMissing, Message: "does not exist"}},
		Missing:  []osd.FormerDisk{{Name: "sdb", Paths: []string{"/dev/sdb", "/dev/disk/by-id/x"}, Serial: "Z4D0", OSD: 3, LastSeen: seen}},
	})
	if len(rows) != 1 || rows[0].Outcome != "Missing" || rows[0].Serial != "Z4D0" || !rows[0].LastSeen.Equal(seen) ||
		!strings.Contains(rows[0].Message, "(serial Z4D0), and was last seen at 2026-03-04T05:06:07Z with osd.3") {
		t.Errorf("got %+v", rows)
	}
}
