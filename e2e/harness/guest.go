package harness

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// GuestNode has a kernel of its own, under emulation. It exists in a test with Options.Guest.
const GuestNode = "g1"

// GuestToleration lets a pod onto the guest, which is too slow for those that need not be there.
var GuestToleration = corev1.Toleration{Key: "corvid/guest", Operator: corev1.TolerationOpExists}

// DiskKind is how a disk is attached to the guest.
type DiskKind string

// The kinds of the guest's disks.
const (
	NVMe      DiskKind = "nvme"
	SCSI      DiskKind = "scsi"
	SCSI4Kn   DiskKind = "4kn"
	Multipath DiskKind = "multipath"
)

// Guest is the test's view of GuestNode.
type Guest struct {
	lab   *Lab
	disks []*GuestDisk
}

// GuestDisk is a sparse disk of the guest.
type GuestDisk struct {
	Kind   DiskKind
	Serial string

	guest   *Guest
	link    string
	plugged bool
	onePath bool
}

// reserveGuest waits until no other test has the guest. It comes before the turn, so that a waiting test holds none.
func (l *Lab) reserveGuest() {
	lock, err := os.Create(filepath.Join(l.state, "guest.lock"))
	l.Must(err)
	l.test.Cleanup(func() { l.Must(lock.Close()) })
	l.Must(syscall.Flock(int(lock.Fd()), syscall.LOCK_EX))
}

func (l *Lab) bootGuest() {
	l.guest = &Guest{lab: l}
	booted := time.Now()
	l.Run("guest", "up", l.Namespace)
	l.guest.awaitReady(booted)
}

// Guest returns the guest node.
func (l *Lab) Guest() *Guest {
	l.T.Helper()
	if l.guest == nil {
		l.T.Fatal("a test that uses the guest needs Options.Guest")
	}
	return l.guest
}

func (g *Guest) awaitReady(booted time.Time) {
	g.lab.T.Helper()
	g.lab.Eventually("the guest is Ready", 5*time.Minute, func() error {
		node, err := g.lab.Kube.CoreV1().Nodes().Get(g.lab.Ctx, GuestNode, metav1.GetOptions{})
		if err != nil {
			return err
		}
		for _, condition := range node.Status.Conditions {
			if condition.Type == corev1.NodeReady && condition.Status == corev1.ConditionTrue && condition.LastHeartbeatTime.After(booted) {
				return nil
			}
		}
		return errors.New("its kubelet has not said so since the boot")
	})
}

// Try runs a command in the guest as root, and returns what it printed.
func (g *Guest) Try(command ...string) (string, error) { return g.Feed("", command...) }

// Feed is Try with a standard input.
func (g *Guest) Feed(input string, command ...string) (string, error) {
	cmd := labCommand(g.lab.Ctx, append([]string{"guest", "run"}, command...)...)
	cmd.Stdin = strings.NewReader(input)
	return output(cmd)
}

// Run is Try for a command that must succeed.
func (g *Guest) Run(command ...string) string {
	g.lab.T.Helper()
	return g.lab.Run(append([]string{"guest", "run"}, command...)...)
}

// Reboot pulls the power cord, calls whileOff unless it is nil, and boots again.
// The disks come back in reverse order, so that those of one kind change their kernel names.
func (g *Guest) Reboot(whileOff func()) {
	g.lab.T.Helper()
	g.lab.Run("guest", "off")
	g.lab.Logf("the guest is off")
	if whileOff != nil {
		whileOff()
	}
	booted := time.Now()
	g.lab.Run("guest", "on")
	var reversed []*GuestDisk
	for i := len(g.disks) - 1; i >= 0; i-- {
		reversed = append(reversed, g.disks[i])
		if g.disks[i].plugged {
			g.disks[i].Plug()
		}
	}
	g.disks = reversed
	g.awaitReady(booted)
}

// Plug attaches a blank disk of 12 GiB. Its serial is up to 16 lower-case letters and digits.
func (g *Guest) Plug(kind DiskKind, serial string) *GuestDisk {
	g.lab.T.Helper()
	return g.PlugSized(kind, serial, diskGiB)
}

// PlugSized is Plug for a disk of another size.
func (g *Guest) PlugSized(kind DiskKind, serial string, gib int64) *GuestDisk {
	g.lab.T.Helper()
	disk := &GuestDisk{Kind: kind, Serial: serial, guest: g}
	g.lab.Must(os.WriteFile(disk.File(), nil, 0o600))
	g.lab.Must(os.Truncate(disk.File(), gib<<30))
	g.disks = append(g.disks, disk)
	disk.Plug()
	return disk
}

// File holds the disk's content.
func (d *GuestDisk) File() string {
	return filepath.Join(d.guest.lab.ownerDir(d.guest.lab.Namespace), d.Serial+".guest-disk")
}

// ByID is a link that survives a change of the disk's kernel name. That of a multipath disk leads to its map.
func (d *GuestDisk) ByID() string { return d.link }

// Name is the disk's kernel name at present.
func (d *GuestDisk) Name() string {
	d.guest.lab.T.Helper()
	return filepath.Base(d.guest.Run("readlink", "-e", d.link))
}

// Plug attaches the disk, and returns when udev has seen it.
func (d *GuestDisk) Plug() {
	d.guest.lab.T.Helper()
	d.link = d.guest.lab.Run("guest", "plug", string(d.Kind), d.Serial, d.File())
	d.plugged, d.onePath = true, false
}

// LosePath pulls one of a multipath disk's two paths.
func (d *GuestDisk) LosePath() {
	d.guest.lab.T.Helper()
	d.guest.lab.Run("guest", "unplug", d.Serial+"-b")
	d.onePath = true
}

// Unplug pulls the disk, even from under a process that has it open. Its content stays.
func (d *GuestDisk) Unplug() {
	d.guest.lab.T.Helper()
	if d.Kind == Multipath && !d.onePath {
		d.LosePath()
	}
	d.guest.lab.Run("guest", "unplug", d.Serial)
	d.plugged = false
}
