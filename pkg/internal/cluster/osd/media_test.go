package osd

import (
	"strings"
	"testing"

	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
)

func TestP6AUSBDiskMustBeListed(t *testing.T) {
	usb := edited("sdb", func(d *disk.Disk) { d.USB, d.Links = true, []string{"/dev/disk/by-id/usb-1"} })
	for name, c := range map[string]struct {
		survey survey
		want   string
	}{
		"a filter":          {survey{selection: selection{NameFilter: everything}}, "no filter selects"},
		"listed":            {survey{selection: selection{Devices: listing("sdb")}}, "being prepared"},
		"listed under Rook": {survey{selection: selection{Devices: listing("sdb")}, listedUnderRook: []string{"sdb"}}, "Rook passed over"},
		"listed anew": {survey{selection: selection{Devices: listing(usb.Links[0])}, listedUnderRook: []string{"sdb"}},
			"being prepared"},
	} {
		c.survey.disks = []disk.Disk{usb}
		got, err := testFacts().decide(c.survey)
		if err != nil || !strings.Contains(got[0].Message, c.want) || (got[0].action == format) != (c.want == "being prepared") {
			t.Errorf("%s: got %+v (%v)", name, got, err)
		}
	}
}

func TestP16TheClassOfAClaim(t *testing.T) {
	volume := edited("corvid-data", func(d *disk.Disk) { d.KernelName = "nvme1n1" })
	for want, c := range map[string]config{"nvme": nil, "ssd": {keyFlashClass: "ssd"}, "own": {keyFlashClass: "ssd", keyClass: "own"}} {
		if got := c.classOf(volume); got != want {
			t.Errorf("%v: got %s, want %s", c, got, want)
		}
	}
}
