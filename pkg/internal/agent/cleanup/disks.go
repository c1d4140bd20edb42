package cleanup

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/corvid-operator/corvid/pkg/internal/agent/disk"
)

const (
	// quickSize covers BlueStore's superblocks, and is what `ceph-volume lvm zap` clears.
	quickSize = 10 << 20
	chunkSize = 4 << 20
)

// Sanitize says how thoroughly a disk is erased.
type Sanitize struct {
	Complete bool
	Random   bool
	Passes   int
}

// found is a device, and the path at which to open it.
type found struct {
	disk.Disk
	path string
}

func (o Order) devices(host disk.Host) ([]found, error) {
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
func byOSD(devices []found, fsid string) map[string][]found {
	osds := map[string][]found{}
	for _, d := range devices {
		if d.Label != nil && d.Label.Role == disk.RoleData && strings.EqualFold(d.Label.FSID, fsid) && !isPath(d, devices) {
			osds[d.Label.UUID] = append(osds[d.Label.UUID], d)
		}
	}
	for _, d := range devices {
		if d.Label != nil && d.Label.Role != disk.RoleData && osds[d.Label.UUID] != nil && !isPath(d, devices) {
			osds[d.Label.UUID] = slices.Insert(osds[d.Label.UUID], 0, d)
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

func (o Order) eraseDisks(host disk.Host, result *Result) error {
	devices, err := o.devices(host)
	if err != nil {
		return err
	}
	for _, d := range devices {
		if d.Error != "" {
			result.Unreadable++
		}
	}
	var osds errgroup.Group
	for _, parts := range byOSD(devices, o.FSID) {
		result.Disks += len(parts)
		osds.Go(func() error {
			for _, part := range parts {
				if err := o.Sanitize.erase(part.path, *part.Label); err != nil {
					return fmt.Errorf("erase %s: %w", part.path, err)
				}
			}
			return nil
		})
	}
	return osds.Wait()
}

// erase makes a device blank, if it still has the label with which it was found.
func (s Sanitize) erase(path string, label disk.Label) (err error) {
	device, err := disk.OpenExclusive(path)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, device.Close()) }()
	content, err := device.Content()
	if err != nil {
		return err
	}
	if content.Label == nil || *content.Label != label {
		return errors.New("it no longer holds the OSD that it held a moment ago")
	}
	size := int64(device.Size)
	end := min(size, quickSize)
	if s.Complete {
		end = size
	}
	var source io.Reader = zeros{}
	if s.Random {
		source = rand.Reader
	}
	for range cmp.Or(s.Passes, 1) {
		if err := overwrite(device, source, disk.LabelSize, end); err != nil {
			return err
		}
	}
	if err := overwrite(device, zeros{}, disk.LabelSize, min(size, disk.HeadSize)); err != nil {
		return err
	}
	// The first label goes last, so that a disk whose erasure was cut short is still known as ours.
	for _, offset := range slices.Backward(disk.LabelOffsets(device.Size)) {
		if err := overwrite(device, zeros{}, offset, offset+disk.LabelSize); err != nil {
			return err
		}
	}
	return nil
}

func overwrite(device *disk.Device, source io.Reader, from, to int64) error {
	if _, err := io.CopyBuffer(io.NewOffsetWriter(device, from), io.LimitReader(source, to-from), make([]byte, chunkSize)); err != nil {
		return err
	}
	return device.Sync()
}

type zeros struct{}

func (zeros) Read(p []byte) (int, error) {
	clear(p)
	return len(p), nil
}
