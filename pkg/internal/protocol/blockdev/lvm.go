package blockdev

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/corvid-operator/corvid/pkg/internal/protocol/cephpod"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
)

// lvmConfig keeps LVM from relying on the node's udev and daemons, which a pod cannot reach. Only the locks are shared.
const lvmConfig = `devices{obtain_device_list_from_udev=0 external_device_info_source="none" hints="none"} ` +
	`activation{udev_sync=0 udev_rules=0 monitoring=0} backup{backup=0 archive=0} global{locking_dir="` + cephpod.LVMLockDir + `"}`

// lvmArgs confines a command to some disks. A scan of the others could hang on a device that this very cluster serves.
func (s Stack) lvmArgs(on []string, command string, args []string) []string {
	all := []string{command, "--config", lvmConfig}
	for _, name := range on {
		all = append(all, "--devices", s.Host.Path(name))
	}
	return append(all, args...)
}

func (s Stack) lvm(ctx context.Context, on []string, command string, args ...string) error {
	return s.run(ctx, "", "lvm", s.lvmArgs(on, command, args)...)
}

// Change runs any command of LVM's on some disks. Only guard/onhost may call it.
func (s Stack) Change(ctx context.Context, on []string, command string, args ...string) error {
	return s.lvm(ctx, on, command, args...)
}

// Reread returns a logical volume as LVM has it now.
func (s Stack) Reread(ctx context.Context, volume disk.Disk) (disk.Disk, error) {
	members := volume.LV.On
	disks, err := s.Look(ctx, slices.Concat(members, s.activeAs(volume))...)
	if err != nil {
		return disk.Disk{}, err
	}
	if i := slices.IndexFunc(disks, func(d disk.Disk) bool { return d.LV != nil && d.LV.UUID == volume.LV.UUID }); i >= 0 {
		return disks[i], nil
	}
	return disk.Disk{}, fmt.Errorf("the logical volume %s is no longer on %s", volume.Name, strings.Join(members, ", "))
}

// activeAs has the volume's device, if it has one.
func (s Stack) activeAs(volume disk.Disk) []string {
	for _, m := range s.Host.Mappings() {
		if strings.HasPrefix(m.UUID, "LVM-") && strings.HasSuffix(m.UUID, withoutDashes(volume.LV.UUID)) && !m.Dead {
			return []string{m.Device}
		}
	}
	return nil
}

// Retag replaces, in one write, all of a volume's tags that are Ceph's or corvid's. Only guard/onhost may call it.
func (s Stack) Retag(ctx context.Context, volume disk.Disk, tags map[string]string) (disk.Disk, error) {
	changes := tagChanges(volume.LV.Tags, tags)
	if len(changes) == 0 {
		return volume, nil
	}
	// One tag is a key, so the command goes to LVM's shell and into no process's arguments.
	words := s.lvmArgs(volume.LV.On, "lvchange", append(changes, volume.Name))
	for i, word := range words {
		if strings.ContainsAny(word, "'\n") {
			return volume, fmt.Errorf("a name or tag of %s has a quote or a line break", volume.Name)
		} else if strings.ContainsAny(word, " #") {
			words[i] = "'" + word + "'"
		}
	}
	if err := s.run(ctx, strings.Join(words, " ")+"\n", "lvm"); err != nil {
		return volume, err
	}
	// The shell's exit code says nothing of its commands.
	now, err := s.Reread(ctx, volume)
	if err == nil && len(tagChanges(now.LV.Tags, tags)) > 0 {
		err = fmt.Errorf("LVM did not change the tags of %s: check its group with vgck on the node", volume.Name)
	}
	return now, err
}

func tagChanges(have, want map[string]string) (args []string) {
	for _, name := range slices.Sorted(maps.Keys(have)) {
		ours := strings.HasPrefix(name, "ceph.") || name == TagUnfinished
		if value, kept := want[name]; ours && (!kept || value != have[name]) {
			args = append(args, "--deltag", name+"="+have[name])
		}
	}
	for _, name := range slices.Sorted(maps.Keys(want)) {
		if value, there := have[name]; !there || value != want[name] {
			args = append(args, "--addtag", name+"="+want[name])
		}
	}
	return args
}

// Activate returns the kernel's name for a logical volume, which the node need not have activated.
func (s Stack) Activate(ctx context.Context, volume disk.Disk) (string, error) {
	if len(s.activeAs(volume)) == 0 {
		// The mapping from before its disk was pulled would pass for active.
		s.removeDead(ctx, func(m disk.Mapping) bool { return strings.HasSuffix(m.UUID, withoutDashes(volume.LV.UUID)) })
		if err := s.lvm(ctx, volume.LV.On, "lvchange", "--activate", "y", volume.Name); err != nil {
			return "", err
		}
	}
	if device := s.activeAs(volume); len(device) > 0 {
		return device[0], nil
	}
	return "", fmt.Errorf("LVM did not activate %s: check it with lvs on the node", volume.Name)
}

// Grow gives an OSD's data volume its share of a disk that has grown. It leaves an admin's own volumes alone.
func (s Stack) Grow(ctx context.Context, volume, member disk.Disk) error {
	g := member.Group
	if !volume.MadeForOSD() || !member.DedicatedTo(volume.Label.FSID) || g.Extent == 0 || volume.Size == 0 {
		return nil
	}
	on, slots := []string{member.Name}, uint64(g.Slots)
	// LVM's own header and rounding take a few extents, or more where the disk asks for a wide alignment.
	if member.Size > g.Size+max(128<<20, 4*g.Extent) {
		if slots == 0 { // afterwards the sizes would no longer tell
			slots = max(1, (g.Size+volume.Size/2)/volume.Size)
			if err := s.lvm(ctx, on, "vgchange", "--addtag", fmt.Sprintf("%s=%d", tagSlots, slots), g.Name); err != nil {
				return err
			}
		}
		if err := s.lvm(ctx, on, "pvresize", s.Host.Path(member.Name)); err != nil {
			return err
		}
		disks, err := s.Look(ctx, member.Name)
		if err != nil || disks[0].Group == nil {
			return err
		}
		g = disks[0].Group
	}
	if slots == 0 {
		return nil
	}
	if extents := min(g.Size/slots, volume.Size+g.Free) / g.Extent; extents > volume.Size/g.Extent {
		return s.lvm(ctx, on, "lvextend", "--extents", strconv.FormatUint(extents, 10), volume.Name)
	}
	return nil
}
