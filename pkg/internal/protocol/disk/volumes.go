package disk

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"unicode"
)

// Volume tells how to know the device of a PersistentVolume on one node. Its JSON form is stored.
type Volume struct {
	Name string `json:"name"`
	// Paths are on the node, and may lead to the device through any links.
	Paths []string `json:"paths,omitempty"`
	// IDs are what a storage system calls the volume. It puts one in the device's serial number, WWN or links.
	IDs []string `json:"ids,omitempty"`
}

const (
	// A shorter id, or a shorter start of one, could match by chance.
	minID, minCutID = 8, 16
	maxLinks        = 40
	// kubeletDevices is in the path of each block volume that a kubelet has mapped, wherever its directory is.
	kubeletDevices = "/volumeDevices/"
)

// MarkVolumes sets Volume on each device that backs one of the volumes, or one that the kubelet has mapped.
// If the node's files cannot be read, each device that looks blank gets an Error.
func (h Host) MarkVolumes(disks []Disk, volumes []Volume) {
	mapped, doubt := h.mappedVolumes(disks)
	numbers := make([]string, len(disks))
	for i, d := range disks {
		if dir, ok := h.sysDir(d.Name); ok {
			numbers[i] = attribute(dir, "dev")
		}
	}
	for _, volume := range slices.Concat(volumes, mapped) {
		for _, path := range volume.Paths {
			end, number, err := h.resolve(path)
			if err != nil {
				doubt = cmp.Or(doubt, fmt.Errorf("the path of PersistentVolume %s: %w", volume.Name, err))
			}
			for i, d := range disks {
				if slices.Contains(d.Paths(), end) || number != "" && number == numbers[i] {
					markAbove(disks, i, volume.Name)
				}
			}
		}
		for i, d := range disks {
			if slices.ContainsFunc(volume.IDs, d.bears) {
				markAbove(disks, i, volume.Name)
			}
		}
	}
	for i := range disks {
		d := &disks[i]
		// A volume on one partition leaves the others free, so this comes last.
		for _, part := range disks {
			if part.Parent == d.Name {
				d.Volume = cmp.Or(d.Volume, part.Volume)
			}
		}
		if doubt != nil && d.Blank() {
			d.Error = "it may back a PersistentVolume: " + doubt.Error()
		}
	}
}

// Names reports whether the volume gives one of a device's own paths or ids. Only MarkVolumes follows other links.
func (v Volume) Names(d Disk) bool {
	return slices.ContainsFunc(v.IDs, d.bears) || slices.ContainsFunc(d.Paths(), func(p string) bool { return slices.Contains(v.Paths, p) })
}

// markAbove marks a device, all that is built on it, and the other paths to it.
func markAbove(disks []Disk, i int, volume string) {
	if disks[i].Volume != "" {
		return
	}
	disks[i].Volume = volume
	for j, other := range disks {
		if d := disks[i]; other.Parent == d.Name || slices.Contains(d.Holders, other.Name) || d.OtherPath(other) {
			markAbove(disks, j, volume)
		}
	}
}

// bears reports whether a device is named after an id. A virtio disk's serial number has room only for the start of one.
func (d Disk) bears(id string) bool {
	id, serial := plain(id), plain(d.Serial)
	if len(id) < minID {
		return false
	}
	names := slices.Concat(d.Links, []string{d.Serial, d.WWN})
	return len(serial) >= minCutID && strings.HasPrefix(id, serial) ||
		slices.ContainsFunc(names, func(name string) bool { return strings.Contains(plain(name), id) })
}

// plain drops the case and the punctuation, which udev and each driver spell in their own way.
func plain(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

// mappedVolumes finds the block volumes of pods. The kubelet bind-mounts each one's device, and pins it with a loop device.
// Neither opens it exclusively, so it can look blank and free.
func (h Host) mappedVolumes(disks []Disk) (volumes []Volume, err error) {
	add := func(path string, more ...string) {
		if _, below, found := strings.Cut(path, kubeletDevices); found {
			name, _, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(below, "publish/"), "staging/"), "/")
			volumes = append(volumes, Volume{Name: name, Paths: append(more, path)})
		}
	}
	mounts, err := os.ReadFile(filepath.Join(h.Init, "mountinfo"))
	unescape := strings.NewReplacer(`\040`, " ", `\011`, "\t", `\012`, "\n", `\134`, `\`)
	for line := range strings.Lines(string(mounts)) {
		if fields := strings.Fields(line); len(fields) > 4 {
			add(unescape.Replace(fields[4]))
		}
	}
	for _, d := range disks {
		if dir, ok := h.sysDir(d.Name); ok && d.Type == TypeLoop {
			add(attribute(dir, "loop/backing_file"), d.Path())
		}
	}
	return volumes, err
}

// resolve follows a path as the node would. It returns where that ends, and the number of the block device there, if any.
func (h Host) resolve(path string) (end, number string, err error) {
	root := filepath.Join(h.Init, "root")
	end, rest := "/", strings.Split(path, "/")
	for links := 0; len(rest) > 0 && links < maxLinks; {
		next := filepath.Join(end, rest[0])
		rest = rest[1:]
		switch target, err := os.Readlink(root + next); {
		case err == nil:
			if links++; filepath.IsAbs(target) {
				end = "/"
			}
			rest = append(strings.Split(target, "/"), rest...)
		case errors.Is(err, syscall.EINVAL), errors.Is(err, syscall.ENOTDIR), errors.Is(err, fs.ErrNotExist):
			end = next
		default:
			return "", "", err
		}
	}
	if info, err := os.Lstat(root + end); err == nil {
		number, _ = blockNumber(info)
	}
	return end, number, nil
}
