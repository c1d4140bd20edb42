package osdagent

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sirupsen/logrus"

	"github.com/corvid-operator/corvid/pkg/internal/agent/cleanup"
	"github.com/corvid-operator/corvid/pkg/internal/agent/wipe"
	"github.com/corvid-operator/corvid/pkg/internal/guard/onhost"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/blockdev/blocktest"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/cleanupjob"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk/disktest"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdjob"
)

// lvmRig is a node with the blank disks sdb and sdc.
type lvmRig struct {
	*blocktest.Node
	t *testing.T
}

func newLVMRig(t *testing.T) lvmRig {
	r := lvmRig{blocktest.On(disktest.NewNode(t)), t}
	r.Add("sdb", size)
	r.Add("sdc", size)
	return r
}

// formatter has looked at the disks as they are now. Its mkfs finishes the data's label.
func (r lvmRig) formatter() onhost.Formatter {
	seen, err := r.Stack().Inspect(r.t.Context())
	must(r.t, err)
	recipient, err := osdjob.NewRecipient()
	must(r.t, err)
	mkfs := func(_ context.Context, _ string, args ...string) error {
		block, err := filepath.EvalSymlinks(strings.TrimPrefix(args[len(args)-1], "--osd-data=") + "/block")
		r.WriteLabel(filepath.Base(block), finished(mine, 3))
		return err
	}
	return onhost.Formatter{Host: r.Host, Exec: r.Exec, Tool: mkfs, Seen: seen, Recipient: recipient}
}

func (r lvmRig) order(f onhost.Formatter, uuid string) osdjob.Format {
	sealed, err := osdjob.Secrets{Passphrase: "right", Lockbox: "lockbox"}.Seal(f.Recipient.Public())
	must(r.t, err)
	return osdjob.Format{
		UUID: uuid, ID: 3, Data: "sdb", DB: "sdc", Encrypt: true, Secrets: sealed, LVM: &osdjob.Volumes{DataSize: 5 << 30, DBSize: 1 << 30},
	}
}

func (r lvmRig) makeOSD() {
	f := r.formatter()
	must(r.t, f.Format(r.t.Context(), fsid, r.order(f, mine)))
}

func (r lvmRig) start(keyDir, passphrase string) (Devices, error) {
	devices, err := Activator{
		ID: 3, UUID: mine, FSID: fsid, LVM: true, Dir: r.t.TempDir(), KeyDir: keyDir, Host: r.Host, Exec: r.Exec, Log: logrus.New(),
		Tool: new(toolLog).run, Passphrase: func(context.Context) (string, error) { return passphrase, nil },
	}.Run(r.t.Context())
	for _, tether := range devices.Tethers {
		must(r.t, tether.Close())
	}
	return devices, err
}

func (r lvmRig) volume(role disk.Role) string {
	seen := r.formatter().Seen
	return seen[slices.IndexFunc(seen, func(d disk.Disk) bool { return d.IsOSDVolume() && d.Label.Role == role })].Name
}

func TestFormatOnLVMRefuses(t *testing.T) {
	for name, c := range map[string]struct {
		before, after func(lvmRig, *osdjob.Format)
		want          string
	}{
		"a filesystem made meanwhile": {after: func(r lvmRig, _ *osdjob.Format) { r.WriteFilesystem("sdb") }, want: "no longer blank"},
		"no passphrase":               {after: func(_ lvmRig, o *osdjob.Format) { o.Secrets = nil }, want: "no passphrase"},
		"another process's keys": {
			after: func(r lvmRig, o *osdjob.Format) { *o = r.order(r.formatter(), mine) }, want: "not for this process",
		},
		"an OSD that is finished": {before: func(r lvmRig, _ *osdjob.Format) { r.makeOSD() }, want: "it holds osd.3"},
		"another OSD's volume": {
			before: func(r lvmRig, _ *osdjob.Format) { r.makeOSD() },
			after:  func(r lvmRig, o *osdjob.Format) { o.UUID, o.Replaces, o.Data = other, mine, r.volume(disk.RoleData) },
			want:   "it holds osd.3",
		},
		"an admin's group": {before: func(r lvmRig, _ *osdjob.Format) {
			must(t, errors.Join(r.Stack().Change(t.Context(), []string{"sdb"}, "pvcreate"),
				r.Stack().Change(t.Context(), []string{"sdb"}, "vgcreate", "home")))
		}, want: "not this cluster's"},
	} {
		r := newLVMRig(t)
		if c.before != nil {
			c.before(r, nil)
		}
		f := r.formatter()
		order := r.order(f, mine)
		if c.after != nil {
			c.after(r, &order)
		}
		digest, ran := r.Digest("sdb")+r.Digest("sdc"), len(r.Commands())
		if err := f.Format(t.Context(), fsid, order); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", name, err, c.want)
		}
		for _, command := range r.Commands()[ran:] {
			if !slices.Contains(command.Args, "fullreport") || digest != r.Digest("sdb")+r.Digest("sdc") {
				t.Errorf("%s: something was written, after %v", name, command.Args)
			}
		}
	}
}

func TestAnEncryptedOSDRestartsWithoutItsStoreAndCannotBeErasedWhileItRuns(t *testing.T) {
	r, keyDir := newLVMRig(t), t.TempDir()
	r.makeOSD()
	r.Reboot()
	if _, err := r.start(keyDir, "wrong"); !errors.Is(err, blocktest.ErrWrongPassphrase) {
		t.Errorf("with a wrong passphrase: %v", err)
	}
	devices, err := r.start(keyDir, "right")
	must(t, err)
	r.Release(devices.Paths)
	if devices, err = r.start(keyDir, "rotated away"); err != nil || len(devices.Paths) != 2 {
		t.Fatalf("the container's next start: %v, %v", devices.Paths, err)
	}

	seen, err := wipe.Look(t.Context(), r.Stack(), "sdb")
	must(t, err)
	for _, err := range []error{
		r.formatter().Erase(t.Context(), fsid, osdjob.Erase{Disk: r.volume(disk.RoleData)}), wipe.Wipe(t.Context(), r.Stack(), seen),
	} {
		if err == nil || !strings.Contains(err.Error(), "running OSD") {
			t.Errorf("erasing a running OSD: %v", err)
		}
	}
	r.Release(devices.Paths)
	must(t, wipe.Wipe(t.Context(), r.Stack(), seen))
	if _, err := r.start(keyDir, "right"); !r.InspectOne("sdb").Blank() || err == nil || !strings.Contains(err.Error(), "no disk holds") {
		t.Errorf("after the wipe: %v, and sdb is %+v", err, r.InspectOne("sdb"))
	}
}

func TestAnOSDOnLVMDoesNotStartWithoutItsDatabase(t *testing.T) {
	r := newLVMRig(t)
	r.makeOSD()
	r.Remove("sdc")
	if _, err := r.start(t.TempDir(), "right"); err == nil || !strings.Contains(err.Error(), `no disk holds the "bluefs db"`) {
		t.Errorf("got %v", err)
	}
	if mapped := r.Mapped(); len(mapped) != 1 {
		t.Errorf("the mapping of the pulled disk should have gone: %v", mapped)
	}
}

// addVolumes gives sdb to LVM, with a tagged volume for each OSD of a cluster, and returns those.
func (r lvmRig) addVolumes(group, cluster string, osds ...string) []disk.Disk {
	commands := [][]string{{"pvcreate"}, {"vgcreate", group}}
	for _, osd := range osds {
		commands = append(commands, []string{
			"lvcreate", "--name", "osd-block-" + osd, "--extents", "16", "--addtag", "ceph.osd_fsid=" + osd, "--addtag", "ceph.osd_id=7",
			"--addtag", "ceph.cluster_fsid=" + cluster, "--addtag", "ceph.type=block", group,
		})
	}
	for _, args := range commands {
		must(r.t, r.Stack().Change(r.t.Context(), []string{"sdb"}, args[0], args[1:]...))
	}
	return slices.DeleteFunc(r.formatter().Seen, func(d disk.Disk) bool { return !d.IsOSDVolume() })
}

func TestCleanupSparesAFilesystemUnderAnOSDsOldTags(t *testing.T) {
	for _, active := range []bool{true, false} {
		r := newLVMRig(t)
		volume := r.addVolumes("home", fsid, mine)[0]
		if r.WriteFilesystem(volume.LV.Device); !active {
			r.Reboot()
		}
		order := cleanupjob.Order{FSID: fsid, HostDisks: true}
		_, err := cleanup.Run(t.Context(), order, r.Stack())
		if !active { // the first try finds out, and refuses
			_, err = cleanup.Run(t.Context(), order, r.Stack())
		}
		must(t, err)
		now, err := r.Stack().Reread(t.Context(), volume)
		if err != nil || now.Signature != "ext4" {
			t.Errorf("active %t: the volume holds %q: %v", active, now.Signature, err)
		}
	}
}

func TestNothingOfAnotherClustersDiskIsErasedWhileItIsInUse(t *testing.T) {
	const theirs = "99999999-0000-4000-8000-000000000000"
	for name, setUp := range map[string]func(lvmRig) (doomed, running string){
		"another volume": func(r lvmRig) (string, string) {
			volumes := r.addVolumes("ceph-"+theirs, theirs, mine, other)
			return volumes[0].Name, volumes[1].LV.Device
		},
		"another path": func(r lvmRig) (string, string) {
			for _, path := range []string{"sdb", "sdc"} {
				r.WriteLabel(path, disk.Label{UUID: other, FSID: theirs, Role: disk.RoleData, Size: size, Ready: true})
			}
			return "sdb", "sdc"
		},
	} {
		r := newLVMRig(t)
		doomed, running := setUp(r)
		erased := func() bool {
			orders := osdjob.Orders{FSID: fsid, Erasures: []osdjob.Erase{{Disk: doomed, OtherCluster: theirs}}}
			Preparer{Log: logrus.New()}.clear(t.Context(), r.formatter(), &orders, &osdjob.Report{Failures: map[string]string{}})
			return !slices.ContainsFunc(r.formatter().Seen, func(d disk.Disk) bool { return d.Name == doomed && d.Label != nil })
		}
		osd, err := onhost.HoldDevice(r.Path(running))
		must(t, err)
		if erased() {
			t.Errorf("it was erased while %s was in use", name)
		}
		if must(t, osd.Close()); !erased() {
			t.Errorf("it stays though %s is free", name)
		}
	}
}
