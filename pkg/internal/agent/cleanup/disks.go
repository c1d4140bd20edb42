package cleanup

import (
	"fmt"
	"slices"
	"strings"

	"github.com/corvid-operator/corvid/pkg/internal/guard/onhost"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/cleanupjob"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
)

// found is a device, and the path at which to open it.
type found struct {
	disk.Disk
	path string
}

func devicesToSearch(o cleanupjob.Order, host disk.Host) ([]found, error) {
	var devices []found
	for _, path := range o.Devices {
		d := disk.Probe(path, disk.Disk{})
		if d.Error != "" {
			return nil, fmt.Errorf("read %s: %s", path, d.Error)
		}
		devices = append(devices, found{d, path})
	}
	if !o.HostDisks {
		return devices, nil
	}
	disks, err := host.Inspect()
	for _, d := range disks {
		devices = append(devices, found{d, host.Path(d.Name)})
	}
	return devices, err
}

// byOSD returns the devices of each of the cluster's OSDs. The data device comes last, since it
// alone names the cluster: while it is whole, another run finds the others again.
func byOSD(devices []found, fsid string) map[string][]onhost.Part {
	osds := map[string][]onhost.Part{}
	for _, d := range devices {
		if d.Label != nil && d.Label.Role == disk.RoleData && strings.EqualFold(d.Label.FSID, fsid) && !isPath(d, devices) {
			osds[d.Label.UUID] = append(osds[d.Label.UUID], onhost.Part{Path: d.path, Label: *d.Label})
		}
	}
	for _, d := range devices {
		if d.Label != nil && d.Label.Role != disk.RoleData && osds[d.Label.UUID] != nil && !isPath(d, devices) {
			osds[d.Label.UUID] = slices.Insert(osds[d.Label.UUID], 0, onhost.Part{Path: d.path, Label: *d.Label})
		}
	}
	return osds
}

// isPath reports whether a device is one path of a multipath device, through which it is erased.
func isPath(d found, devices []found) bool {
	return slices.ContainsFunc(devices, func(holder found) bool {
		return slices.Contains(d.Holders, holder.Name) && holder.Label != nil && holder.Label.UUID == d.Label.UUID
	})
}
