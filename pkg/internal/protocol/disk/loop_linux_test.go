package disk_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
)

// loopHost returns a host whose /dev holds nothing but a new loop device, although its /sys is the machine's.
func loopHost(t *testing.T) (host disk.Host, name string) {
	host = disk.Host{Sys: "/sys", Dev: t.TempDir(), Udev: t.TempDir()}
	file := filepath.Join(t.TempDir(), "disk")
	must(t, os.WriteFile(file, nil, 0o600))
	must(t, os.Truncate(file, size))
	out, err := exec.Command("losetup", "--find", "--show", "--partscan", file).Output()
	if err != nil {
		t.Skipf("cannot make a loop device: %v", err)
	}
	path := strings.TrimSpace(string(out))
	t.Cleanup(func() { must(t, exec.Command("losetup", "--detach", path).Run()) })
	name = filepath.Base(path)
	expose(t, host, name)
	probe, err := os.Open(host.Path(name))
	if err != nil {
		t.Skipf("the temporary directory allows no devices: %v", err)
	}
	must(t, probe.Close())
	return host, name
}

func expose(t *testing.T, host disk.Host, name string) {
	number, err := os.ReadFile("/sys/class/block/" + name + "/dev")
	must(t, err)
	var major, minor uint32
	_, err = fmt.Sscanf(string(number), "%d:%d", &major, &minor)
	must(t, err)
	must(t, unix.Mknod(host.Path(name), unix.S_IFBLK|0o600, int(unix.Mkdev(major, minor))))
}

func TestRealBlockDevice(t *testing.T) {
	host, name := loopHost(t)
	disks, err := host.Inspect()
	if err != nil || len(disks) != 1 || !usable(disks[0]) || disks[0].Type != disk.TypeLoop || disks[0].Size != size {
		t.Fatalf("got %+v (%v), want one usable loop device", disks, err)
	}

	held, err := disk.OpenExclusive(host.Path(name))
	must(t, err)
	if d := host.InspectOne(name); !d.Busy || d.Blank() {
		t.Errorf("a held device is %+v", d)
	}
	if _, err := disk.OpenExclusive(host.Path(name)); !errors.Is(err, disk.ErrBusy) {
		t.Errorf("a second exclusive open gave %v", err)
	}
	must(t, held.Close())

	if out, err := exec.Command("addpart", host.Path(name), "1", "2048", fmt.Sprint(disk.MinSize/512)).CombinedOutput(); err != nil {
		t.Skipf("cannot add a partition: %v: %s", err, out)
	}
	expose(t, host, name+"p1")
	disks, err = host.Inspect()
	if err != nil || len(disks) != 2 || disks[0].Blank() || !usable(disks[1]) || disks[1].Parent != name ||
		disks[1].Type != disk.TypePartition {
		t.Errorf("got %+v (%v), want a used disk and its usable partition", disks, err)
	}
}

// Signatures are checked against the programs that write them, where those are installed.
func TestSignaturesOfRealTools(t *testing.T) {
	for signature, program := range map[string]string{"ext4": "mkfs.ext4", "swap": "mkswap", "xfs": "mkfs.xfs",
		"btrfs": "mkfs.btrfs", "unknown": "mkfs.minix"} {
		t.Run(program, func(t *testing.T) {
			if _, err := exec.LookPath(program); err != nil {
				t.Skip(err)
			}
			file := filepath.Join(t.TempDir(), "disk")
			must(t, os.WriteFile(file, nil, 0o600))
			must(t, os.Truncate(file, 320<<20))
			must(t, exec.Command(program, file).Run())
			if got := disk.Probe(file, disk.Disk{}); got.Signature != signature {
				t.Errorf("got %+v, want %s", got, signature)
			}
		})
	}
}
