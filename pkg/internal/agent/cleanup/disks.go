package cleanup

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/corvid-operator/corvid/pkg/internal/guard/onhost"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/blockdev"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/cleanupjob"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
)

// found is a device, and the path at which to open it.
type found struct {
	disk.Disk
	path string
	// attached is set for a claim.
	attached bool
}

func devicesToSearch(ctx context.Context, o cleanupjob.Order, stack blockdev.Stack) ([]found, error) {
	var devices []found
	for _, path := range o.Devices {
		d := disk.Probe(path, disk.Disk{Name: filepath.Base(path)})
		if d.Error != "" {
			return nil, fmt.Errorf("read %s: %s", path, d.Error)
		}
		devices = append(devices, found{d, path, true})
	}
	if !o.HostDisks {
		return devices, nil
	}
	disks, err := stack.Inspect(ctx)
	for _, d := range disks {
		path := stack.Host.Path(d.Name)
		if d.LV != nil && d.LV.Device != "" {
			path = stack.Host.Path(d.LV.Device)
		}
		devices = append(devices, found{Disk: d, path: path})
	}
	return devices, err
}

// part returns a device as part of an OSD. Rook's encrypted claims name only their cluster, so each stands alone.
func (d found) part() (onhost.Part, bool) {
	part := onhost.Part{Path: d.path}
	if d.IsOSDVolume() || d.LUKS != nil {
		part.Layered = &d.Disk
	}
	switch {
	case d.Label != nil:
		part.Label = *d.Label
	case d.LUKS != nil:
		part.Label = disk.Label{UUID: d.LUKS.UUID, FSID: d.LUKS.Owner}
	}
	return part, part.Label.UUID != ""
}

// byOSD returns the devices of each of the cluster's OSDs. Those that name the cluster come last, the data device
// last of all: while it is whole, another run finds the others again.
func byOSD(devices []found, fsid string) map[string][]onhost.Part {
	osds := map[string][]onhost.Part{}
	var others []onhost.Part
	for _, d := range devices {
		part, labelled := d.part()
		switch uuid := part.Label.UUID; {
		case !labelled || isPath(d, devices):
		case part.Label.Role == disk.RoleData && strings.EqualFold(part.Label.FSID, fsid):
			osds[uuid] = append(osds[uuid], part)
		case part.Layered != nil && strings.EqualFold(part.Label.FSID, fsid):
			osds[uuid] = slices.Insert(osds[uuid], 0, part)
		case part.Label.Role != disk.RoleData:
			others = append(others, part)
		}
	}
	for _, part := range others {
		if uuid := part.Label.UUID; osds[uuid] != nil {
			osds[uuid] = slices.Insert(osds[uuid], 0, part)
		}
	}
	return osds
}

// isPath reports whether a device is one path of a multipath device, through which it is erased.
func isPath(d found, devices []found) bool {
	return slices.ContainsFunc(devices, func(holder found) bool {
		part, _ := d.part()
		above, _ := holder.part()
		return slices.Contains(d.Holders, holder.Name) && above.Label.UUID == part.Label.UUID
	})
}
