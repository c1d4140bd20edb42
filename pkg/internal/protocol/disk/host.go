package disk

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

// readTimeout keeps one dying disk from hiding the others.
const readTimeout = 20 * time.Second

// Network devices can hang a reader, and may be served by the very cluster that is looking.
var neverOpened = regexp.MustCompile(`^(rbd|nbd|drbd|zram|ram|sr|fd)[0-9]`)

// Host says where a node's devices are to be found.
type Host struct {
	// Sys, Dev and Udev are where /sys, /dev and /run/udev are mounted.
	Sys, Dev, Udev string
	// Init is the /proc directory of the node's first process, which shows the node's own files and mounts.
	Init string
	// PlainFiles lets regular files in Dev stand in for devices.
	PlainFiles bool
}

// Local is the node as a pod sees it that mounts the host's /dev and /run/udev, and shares its processes.
func Local() Host { return Host{Sys: "/sys", Dev: "/dev", Udev: "/run/udev", Init: "/proc/1"} }

// Path is where to open the device with this kernel name.
func (h Host) Path(name string) string { return filepath.Join(h.Dev, name) }

// List returns the devices that have media and a node in Dev, by name. It opens none of them,
// so Content and Busy are not filled in.
func (h Host) List() ([]Disk, error) {
	entries, err := os.ReadDir(filepath.Join(h.Sys, "class/block"))
	if err != nil {
		return nil, fmt.Errorf("listing block devices: %w", err)
	}
	links := h.links()
	var disks []Disk
	for _, entry := range entries {
		name := strings.ReplaceAll(entry.Name(), "!", "/")
		dir, ok := h.sysDir(name)
		if !ok || neverOpened.MatchString(name) {
			continue
		}
		if d := h.describe(name, dir); d.Size > 0 {
			d.Links = slices.Compact(slices.Sorted(slices.Values(append(d.Links, links[name]...))))
			disks = append(disks, d)
		}
	}
	return disks, nil
}

// Inspect lists the devices and reads what each one holds.
func (h Host) Inspect() ([]Disk, error) {
	disks, err := h.List()
	if err != nil {
		return nil, err
	}
	results := make([]chan Disk, len(disks))
	for i, d := range disks {
		results[i] = make(chan Disk, 1)
		go func() { results[i] <- Probe(h.Path(d.Name), d) }()
	}
	late := make(chan struct{})
	defer time.AfterFunc(readTimeout, func() { close(late) }).Stop()
	for i, result := range results {
		select {
		case disks[i] = <-result:
		case <-late:
			if len(result) > 0 {
				disks[i] = <-result
			} else {
				disks[i].Error = fmt.Sprintf("no answer to a read in %s", readTimeout)
			}
		}
	}
	markPhantoms(disks)
	return disks, nil
}

// InspectOne reads the device whose node in Dev has this name, which need not be the kernel's.
func (h Host) InspectOne(name string) Disk {
	dir, ok := h.sysDir(name)
	if !ok || neverOpened.MatchString(name) {
		return Disk{Name: name, Error: h.Path(name) + " is not a local block device"}
	}
	return Probe(h.Path(name), h.describe(name, dir))
}

// InspectHeld is InspectOne for a device that the caller has opened exclusively.
func (h Host) InspectHeld(name string, device *Device) Disk {
	dir, ok := h.sysDir(name)
	if !ok {
		return Disk{Name: name, Error: h.Path(name) + " is not a local block device"}
	}
	d := h.describe(name, dir)
	d.Size = device.Size
	var err error
	if d.Content, err = device.Content(); err != nil {
		d.Error = err.Error()
	}
	return d
}

// markPhantoms gives a partition the signature of its disk, if the whole disk is in use. The kernel can
// take BlueStore's data for an Atari partition table, and sees the partitions of a RAID through a member.
// So a partition that looks blank is not trusted while its disk cannot be read.
func markPhantoms(disks []Disk) {
	for _, parent := range disks {
		for i, d := range disks {
			if parent.Error != "" && d.Parent == parent.Name && d.Blank() {
				disks[i].Error = "its disk " + parent.Name + ": " + parent.Error
			}
		}
		if parent.Signature == "" || parent.Signature == SignatureUnknown || parent.Partitioned() {
			continue
		}
		for i, d := range disks {
			// A stale signature on the disk must not hide an OSD that has since been made on a partition.
			ownOSD := d.Label != nil && (parent.Label == nil || parent.Label.UUID != d.Label.UUID)
			if d.Parent == parent.Name && !ownOSD {
				disks[i].Content = Content{Signature: parent.Signature}
			}
		}
	}
}

// sysDir finds the sysfs directory of the device that the node in Dev really opens.
func (h Host) sysDir(name string) (string, bool) {
	info, err := os.Stat(h.Path(name))
	if err != nil {
		return "", false
	}
	link := filepath.Join(h.Sys, "class/block", strings.ReplaceAll(name, "/", "!"))
	if number, ok := blockNumber(info); ok {
		link = filepath.Join(h.Sys, "dev/block", number)
	} else if !h.PlainFiles || !info.Mode().IsRegular() {
		return "", false
	}
	dir, err := filepath.EvalSymlinks(link)
	return dir, err == nil
}

// links maps kernel names to the usual links to them, for nodes whose udev keeps no records.
func (h Host) links() map[string][]string {
	links := map[string][]string{}
	for _, pattern := range []string{"disk/*/*", "mapper/*"} {
		found, _ := fs.Glob(os.DirFS(h.Dev), pattern) // fails only on a bad pattern
		for _, link := range found {
			target, err := os.Readlink(filepath.Join(h.Dev, link))
			if err != nil {
				continue
			}
			if !filepath.IsAbs(target) {
				target = filepath.Join("/dev", filepath.Dir(link), target)
			}
			name := strings.TrimPrefix(target, "/dev/")
			links[name] = append(links[name], "/dev/"+link)
		}
	}
	return links
}
