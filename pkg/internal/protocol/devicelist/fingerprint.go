package devicelist

import (
	"fmt"
	"slices"
	"strings"

	"github.com/corvid-operator/corvid/pkg/internal/kube/naming"
)

// Fingerprint changes when a node's disks change in a way that provisioning should look at: a
// disk comes, goes, is renamed, or becomes blank or stops being so. A disk that is not blank
// counts too, because status must say why it is skipped. USB devices never count, and neither do
// mapped Ceph volumes, which come and go with every pod.
func Fingerprint(devices []Device) string {
	var lines []string
	for _, d := range devices {
		if !d.transient() {
			lines = append(lines, fmt.Sprintf("%q %q %d %t %t %q", d.Name, d.Serial, d.Size, d.Empty, d.ReadOnly, d.hardwareLinks()))
		}
	}
	slices.Sort(lines)
	return naming.HashText(strings.Join(lines, "\n"))
}

func (d Device) transient() bool {
	return strings.HasPrefix(d.Name, "rbd") || strings.HasPrefix(d.Name, "nbd") ||
		strings.Contains(d.DevLinks, "/usb-") || strings.Contains(d.DevLinks, "-usb-")
}

// hardwareLinks leaves out the links that change at each boot. The others may be what the spec
// names, and udev makes them a moment after the disk appears.
func (d Device) hardwareLinks() []string {
	links := slices.DeleteFunc(strings.Fields(d.DevLinks), func(link string) bool {
		return strings.HasPrefix(link, "/dev/disk/by-diskseq/")
	})
	slices.Sort(links)
	return links
}
