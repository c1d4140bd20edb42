package osd

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// selection is what the spec asks of one node, after inheritance. At most one of the first three is set.
type selection struct {
	Devices    []cephv1.Device
	NameFilter string
	PathFilter string
	Config     config
	AllowLoop  bool
}

// everything is the filter that useAllDevices stands for.
const everything = ".*"

// selectionFor applies inheritance and precedence. A node that is not listed has the zero StorageNode.
func selectionFor(storage *cephv1.StorageSpec, node cephv1.StorageNode, allowLoop bool) selection {
	s := selection{Config: kube.Merged(storage.Config, node.Config), AllowLoop: allowLoop}
	nameFilter := cmp.Or(node.DeviceFilter, storage.DeviceFilter)
	pathFilter := cmp.Or(node.DevicePathFilter, storage.DevicePathFilter)
	all := cmp.Or(node.UseAllDevices, storage.UseAllDevices)
	switch {
	case len(node.Devices) > 0:
		s.Devices = node.Devices
	case len(storage.Devices) > 0:
		s.Devices = storage.Devices
	case nameFilter == "all":
		s.NameFilter = everything
	case nameFilter != "":
		s.NameFilter = nameFilter
	case pathFilter != "":
		s.PathFilter = pathFilter
	case all != nil && *all:
		s.NameFilter = everything
	}
	return s
}

func (s selection) empty() bool {
	return len(s.Devices) == 0 && s.NameFilter == "" && s.PathFilter == ""
}

// listed returns the names by which devices are listed.
func (s selection) listed() []string {
	return sliceutil.Map(s.Devices, func(d cephv1.Device) string { return cmp.Or(d.FullPath, d.Name) })
}

// choice is a disk that a selection picks.
type choice struct {
	disk   disk.Disk
	config config
}

// covers reports whether a device is the chosen one, or an OSD's logical volume on it.
func (c choice) covers(d disk.Disk) bool {
	return c.disk.Name == d.Name || d.IsOSDVolume() && slices.Contains(d.LV.On, c.disk.Name)
}

// picks returns the choice that covers an OSD's device, if there is one. A bad filter is reported by decideTarget.
func (s selection) picks(d disk.Disk, disks []disk.Disk, filters filters) (choice, bool) {
	var covering []disk.Disk
	for _, below := range disks {
		if (choice{disk: below}).covers(d) {
			covering = append(covering, below)
		}
	}
	if chosen, _, _ := s.choose(covering, filters); len(chosen) > 0 {
		return chosen[0], true
	}
	return choice{}, false
}

// choose returns the disks that are selected, and the listed names that no disk has.
func (s selection) choose(disks []disk.Disk, filters filters) (chosen []choice, missing []string, err error) {
	for _, device := range s.Devices {
		name := cmp.Or(device.FullPath, device.Name)
		d, found := findDisk(disks, name)
		switch i := slices.IndexFunc(chosen, func(c choice) bool { return c.disk.Name == d.Name }); {
		case !found:
			missing = append(missing, name)
		case i < 0:
			chosen = append(chosen, choice{d, s.Config.with(device.Config)})
		case config(device.Config).encrypted(): // of a second listing, only this counts
			chosen[i].config = chosen[i].config.with(config{keyEncrypted: "true"})
		}
	}
	if s.NameFilter == "" && s.PathFilter == "" {
		return chosen, missing, nil
	}
	filter, err := filters.compile(cmp.Or(s.NameFilter, s.PathFilter))
	if err != nil {
		return nil, nil, err
	}
	for _, d := range disks {
		if d.Type == disk.TypeLoop || d.Type == disk.TypeLVM {
			continue // these must be listed by name
		}
		if s.NameFilter != "" && filter.MatchString(d.Name) || s.PathFilter != "" && slices.ContainsFunc(d.Paths(), filter.MatchString) {
			chosen = append(chosen, choice{d, s.Config})
		}
	}
	return chosen, nil, nil
}

// findDisk looks a disk up by kernel name, path or link.
func findDisk(disks []disk.Disk, name string) (disk.Disk, bool) {
	if !strings.HasPrefix(name, "/") {
		name = "/dev/" + name
	}
	name = path.Clean(name)
	return sliceutil.Find(disks, func(d disk.Disk) bool { return d.Path() == name || slices.Contains(d.Links, name) })
}

// filters keeps compiled expressions, since most nodes of a cluster share one.
type filters map[string]*regexp.Regexp

func (f filters) compile(expression string) (*regexp.Regexp, error) {
	if f[expression] == nil {
		compiled, err := regexp.Compile(expression)
		if err != nil {
			return nil, fmt.Errorf("device filter %q: %w", expression, err)
		}
		f[expression] = compiled
	}
	return f[expression], nil
}
