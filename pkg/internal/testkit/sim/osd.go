package sim

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/sirupsen/logrus"
	corev1 "k8s.io/api/core/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/agent/osdagent"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/blockdev/blocktest"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk/disktest"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdjob"
)

// DiskSize is the size of the disks that AddOSDDisks adds.
const DiskSize = cephtest.OSDSizeKiB << 10

// The pods of OSDs run the real agent, on disks that are sparse files. Only Ceph's tools are played.
func init() {
	behaviours["rook-ceph-osd-prepare"] = prepareOSDs
	behaviours["rook-ceph-osd"] = runOSD
}

type shelves struct {
	sync.Mutex
	// byOwner is keyed by a node's name or a data claim's UID.
	byOwner  map[string]*disktest.Node
	stacks   map[*disktest.Node]*blocktest.Node
	observer func(*Process, string) error
}

// Disks returns a node's disks, to add to, write on or inspect.
func (w *World) Disks(node string) *disktest.Node {
	s := State[shelves](w)
	s.Lock()
	defer s.Unlock()
	if s.byOwner == nil {
		s.byOwner = map[string]*disktest.Node{}
	}
	if s.byOwner[node] == nil {
		s.byOwner[node] = disktest.NewNode(w.tb)
	}
	return s.byOwner[node]
}

// AddOSDDisks gives each node that many blank disks, sdb, sdc and so on. It returns the edit that
// selects all disks of those nodes: w.Create(w.AddOSDDisks(1, "n1", "n2", "n3")).
func (w *World) AddOSDDisks(perNode int, nodes ...string) func(*cephv1.ClusterSpec) {
	for _, node := range nodes {
		for i := range perNode {
			w.Disks(node).Add(fmt.Sprintf("sd%c", 'b'+i), DiskSize)
		}
	}
	return func(spec *cephv1.ClusterSpec) {
		for _, node := range nodes {
			spec.Storage.Nodes = append(spec.Storage.Nodes, cephv1.StorageNode{
				Name: node, Selection: cephv1.Selection{DeviceFilter: "^sd"},
			})
		}
	}
}

// AfterEachJobWrite has observer called after each write of a prepare Job: "report", "claim", "half of
// mkfs", "mkfs", "LUKS header", or a subcommand of LVM's, cryptsetup's or dmsetup's.
// If it returns ErrJobKilled the Job's process dies; any other error is mkfs's.
func (w *World) AfterEachJobWrite(observer func(p *Process, write string) error) {
	s := State[shelves](w)
	s.Lock()
	defer s.Unlock()
	s.observer = observer
}

// ErrJobKilled is how an observer kills a prepare Job.
var ErrJobKilled = errors.New("the Job was killed")

// devices returns what a pod sees under /dev: its node's disks, or else its claims' volumes.
func (p *Process) devices() (shelf *disktest.Node, volumes []string, err error) {
	found := map[string]*corev1.PersistentVolumeClaim{}
	for _, v := range p.Pod.Spec.Volumes {
		if v.PersistentVolumeClaim == nil {
			continue
		}
		claim, err := p.World.store.get(claims, p.Pod.Namespace, v.PersistentVolumeClaim.ClaimName)
		if err != nil {
			return nil, nil, err
		}
		found[v.Name], volumes = claim.(*corev1.PersistentVolumeClaim), append(volumes, v.Name)
	}
	if found[osdjob.ClaimData] == nil {
		return p.World.Disks(p.Node.Name), nil, nil
	}
	shelf = p.World.Disks(string(found[osdjob.ClaimData].UID))
	for name, claim := range found {
		if _, err := os.Stat(shelf.Path(name)); err != nil {
			shelf.Add(name, 0)
		}
		shelf.Resize(name, claim.Status.Capacity.Storage().Value())
	}
	return shelf, volumes, nil
}

func prepareOSDs(p *Process) error {
	shelf, volumes, err := p.devices()
	if err != nil {
		return err
	}
	ctx, kill := context.WithCancel(p.Ctx)
	defer kill()
	wrote := func(write string) error {
		s := State[shelves](p.World)
		s.Lock()
		observer := s.observer
		s.Unlock()
		if observer == nil || ctx.Err() != nil {
			return ctx.Err()
		}
		err := observer(p, write)
		if errors.Is(err, ErrJobKilled) {
			kill()
		}
		return err
	}
	api := p.World.NewClientsets(Hooks{Before: func(Call) error { return ctx.Err() }, After: func(c Call) error {
		if c.Write {
			return wrote("report")
		}
		return nil
	}})
	return osdagent.Preparer{
		ConfigMaps: api.Core.CoreV1().ConfigMaps(p.Flag("namespace")), ConfigMap: p.Flag("configmap"), Attempt: p.Flag("attempt"),
		Node: p.Node.Name, Only: volumes, Host: shelf.Host, Exec: p.programs(shelf, wrote), Log: logrus.WithField("pod", p.Pod.Name),
		Tool: func(ctx context.Context, _ string, args ...string) error { return mkfs(ctx, shelf, args, wrote) },
	}.Run(ctx)
}

// mkfs, like Ceph 18's, passes through a label that has no fsid.
func mkfs(ctx context.Context, shelf *disktest.Node, args []string, wrote func(string) error) error {
	flags := map[string]string{}
	for _, arg := range args {
		name, value, _ := strings.Cut(arg, "=")
		flags[name] = value
	}
	id, err := strconv.Atoi(args[slices.Index(args, "--id")+1])
	if err != nil {
		return err
	}
	d, err := linkedDisk(shelf, flags["--osd-data"])
	if err == nil {
		err = wrote("claim")
	}
	if err != nil {
		return err
	}
	label := disk.Label{UUID: flags["--osd-uuid"], Role: disk.RoleData, Size: d.Size}
	shelf.WriteLabel(d.Name, label)
	if err := wrote("half of mkfs"); err != nil {
		return err
	}
	if !sleep(ctx.Done(), time.Second) {
		return ctx.Err()
	}
	label.FSID, label.ID, label.Ready = flags["--fsid"], id, true
	shelf.WriteLabel(d.Name, label)
	return wrote("mkfs")
}

func linkedDisk(shelf *disktest.Node, osdDir string) (disk.Disk, error) {
	path, err := os.Readlink(filepath.Join(osdDir, "block"))
	return shelf.InspectOne(filepath.Base(path)), err
}

func runOSD(p *Process) error {
	location := map[string]string{}
	for field := range strings.FieldsSeq(p.Flag("crush-location")) {
		level, name, _ := strings.Cut(field, "=")
		location[level] = name
	}
	d := cephtest.Daemon{Type: "osd", ID: p.Pod.Labels["ceph-osd-id"], UUID: p.Env("ROOK_OSD_UUID"), Location: location}
	if p.Flag("uuid") == "" { // a pod of Rook's
		return p.RunDaemon(d)
	}
	keyring, err := p.Keyring()
	if err != nil {
		return err
	}
	user, found := keyring.Find(d.Entity())
	if !found {
		return fmt.Errorf("the keyring has no key for %s", d.Entity())
	}
	d.Key = user.Key
	release, err := activate(p)
	defer release()
	if err != nil {
		return err
	}
	return p.RunDaemon(d)
}

// activate returns what the kernel does at the process's end.
func activate(p *Process) (release func(), err error) {
	release = func() {}
	id, err := strconv.Atoi(p.Flag("id"))
	if err != nil {
		return release, err
	}
	shelf, _, err := p.devices()
	if err != nil {
		return release, err
	}
	dir := filepath.Join(filepath.Dir(shelf.Dev), p.Flag("uuid"))
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return release, err
	}
	expand := func(context.Context, string, ...string) error {
		d, err := linkedDisk(shelf, dir)
		if err == nil {
			d.Label.Size = d.Size
			shelf.WriteLabel(d.Name, *d.Label)
			p.Ceph().With(func(s *cephtest.State) { s.Share(id).KiB = d.Size >> 10 })
		}
		return err
	}
	a := osdagent.Activator{
		ID: id, UUID: p.Flag("uuid"), FSID: p.Flag("fsid"), Data: p.Flag("data"), DB: p.Flag("db"), WAL: p.Flag("wal"),
		KeepLabels: p.Flag("keep-labels") == "true", Dir: dir, Host: shelf.Host, Tool: expand, Log: logrus.WithField("pod", p.Pod.Name),
	}
	if err := p.unlocking(&a, shelf); err != nil {
		return release, err
	}
	devices, err := a.Run(p.Ctx)
	return func() {
		var paths []string
		for _, tether := range devices.Tethers {
			paths = append(paths, tether.Name())
			_ = tether.Close() // it was only read
		}
		p.World.stackOn(shelf).Release(paths)
	}, err
}
