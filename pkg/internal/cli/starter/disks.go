package starter

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/pkg/internal/cli/disks"
	"github.com/corvid-operator/corvid/pkg/internal/cli/session"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// node is one that the cluster may use.
type node struct {
	*corev1.Node
	// Host is the label that the CephCluster names it by.
	Host  string
	Disks []device

	found   []disk.Disk
	leftOut []string
}

// device is a disk that is to be formatted.
type device struct {
	disk.Disk
	StablePath string
}

// Class is set outright where media are mixed, so that NVMe and SATA flash count as one.
func (d device) Class() string {
	if d.Rotational {
		return "hdd"
	}
	return "ssd"
}

// About is for people, and fits a comment.
func (d device) About() string {
	about := fmt.Sprintf("%s, %s %s %s", d.Name, humanize.IBytes(d.Size), d.Class(), d.Model)
	if d.Serial != "" {
		about = strings.TrimSpace(about) + ", serial " + d.Serial
	}
	return session.OneLine(about)
}

// stableLinks are in order of preference: what the disk itself says, and then where it is plugged in.
var stableLinks = []string{
	"/dev/disk/by-id/dm-uuid-mpath-", "/dev/disk/by-id/wwn-", "/dev/disk/by-id/nvme-eui.", "/dev/disk/by-id/", "/dev/disk/by-path/",
}

// stablePath passes over a link that udev has recorded for two disks, as it does for two with one serial number.
func stablePath(d disk.Disk, all []disk.Disk) string {
	for _, prefix := range stableLinks {
		for _, link := range d.Links {
			shared := slices.ContainsFunc(all, func(other disk.Disk) bool {
				return other.Name != d.Name && len(other.Holders) == 0 && slices.Contains(other.Links, link)
			})
			if strings.HasPrefix(link, prefix) && !shared {
				return link
			}
		}
	}
	return ""
}

// chooseDisks takes whole disks that are blank and that only one node has, by one path.
func chooseDisks(nodes []*node, filter *regexp.Regexp, allowLoop bool) {
	type sighting struct{ node, name string }
	sightings := map[[2]string][]sighting{}
	for _, n := range nodes {
		for _, d := range n.found {
			// The paths of a multipath device are held by it, and stand for it.
			if id := [2]string{d.WWN, d.Serial}; d.HasWWN() &&
				(d.Type == disk.TypeMultipath || d.Type == disk.TypeDisk && len(d.Holders) == 0) {
				sightings[id] = append(sightings[id], sighting{n.Name, d.Name})
			}
		}
	}
	for _, n := range nodes {
		for _, d := range n.found {
			whole := d.Type == disk.TypeDisk || d.Type == disk.TypeMultipath || d.Type == disk.TypeLoop && allowLoop
			why, path := disks.WhyNotFree(d), stablePath(d, n.found)
			twin, doubled := sliceutil.Find(sightings[[2]string{d.WWN, d.Serial}],
				func(s sighting) bool { return s != sighting{n.Name, d.Name} })
			switch {
			case !slices.ContainsFunc(d.Paths(), filter.MatchString) || !whole && why != "":
				continue
			case why != "":
			case d.Type == disk.TypeLoop && !allowLoop:
				why = "is a loop device, and ROOK_CEPH_ALLOW_LOOP_DEVICES is off"
			case !whole:
				why = "is blank, but no whole disk; list it yourself if it is meant for Ceph"
			case d.USB:
				why = "is a USB disk"
			case doubled:
				why = fmt.Sprintf("has the WWN of %s on node %s, so the two may be one disk", twin.name, twin.node)
			case path == "":
				why = "has no path under /dev/disk that survives a reboot"
			default:
				n.Disks = append(n.Disks, device{d, path})
				continue
			}
			n.leftOut = append(n.leftOut, d.Name+" "+why)
		}
	}
}

func printDisks(c *session.Console, nodes []*node) {
	var formatted, leftOut []string
	for _, n := range nodes {
		for _, d := range n.Disks {
			formatted = append(formatted, fmt.Sprintf("%s: %s (%s)", n.Name, d.StablePath, d.About()))
		}
		for _, line := range n.leftOut {
			leftOut = append(leftOut, n.Name+": "+line)
		}
	}
	notes := session.Console{Out: c.ErrOut}
	notes.PrintSection("Left alone", true, leftOut)
	notes.PrintSection("These blank disks are FORMATTED when the output is applied", true, formatted)
	c.Note("")
}
