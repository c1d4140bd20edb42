package kinds

import (
	"slices"

	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// DaemonType is a daemon's type. It is also its key in the spec's maps.
type DaemonType string

// The types of daemon.
const (
	Mon            DaemonType = "mon"
	Mgr            DaemonType = "mgr"
	OSD            DaemonType = "osd"
	MDS            DaemonType = "mds"
	RGW            DaemonType = "rgw"
	RBDMirror      DaemonType = "rbd-mirror"
	FSMirror       DaemonType = "fs-mirror"
	NFS            DaemonType = "nfs"
	CrashCollector DaemonType = "crashcollector"
	Exporter       DaemonType = "exporter"
)

// Daemon is the entry of one type of daemon.
type Daemon struct {
	Type DaemonType
	// Plural is for messages.
	Plural string
	// Entity starts the name of each daemon's Ceph user, or is the whole name of the one that node daemons share.
	// The mons have none, since their key is the cluster's.
	Entity string
	// OnEachNode marks the daemons that only watch others.
	OnEachNode bool
	// UsesHostData is set if the pods use the cluster's directories or disks, which are erased only once they have stopped.
	UsesHostData bool
	// MayHaveOwner is set if the garbage collector may take the Deployment, because it holds no state and serves no data.
	MayHaveOwner bool
	// RunsFor is the kind of storage resource that asks for these daemons, and nil for the CephCluster's own.
	RunsFor *Info
}

// Daemons are all the types that corvid runs, in the order of their restarts.
var Daemons = []Daemon{
	{Type: Mon, Plural: "mons", UsesHostData: true},
	{Type: Mgr, Plural: "mgrs", Entity: "mgr.", UsesHostData: true},
	{Type: OSD, Plural: "OSDs", Entity: "osd.", UsesHostData: true},
	{Type: MDS, Plural: "MDSs", Entity: "mds.", UsesHostData: true, RunsFor: Filesystems.Info},
	{Type: RGW, Plural: "RGWs", Entity: "client.rgw.", UsesHostData: true, RunsFor: ObjectStores.Info},
	{Type: RBDMirror, Plural: "RBD mirrors", Entity: "client.rbd-mirror.", UsesHostData: true, RunsFor: RBDMirrors.Info},
	{Type: FSMirror, Plural: "filesystem mirrors", Entity: "client.fs-mirror", UsesHostData: true, RunsFor: FilesystemMirrors.Info},
	{Type: NFS, Plural: "NFS servers", Entity: "client.nfs-ganesha.", RunsFor: NFSes.Info},
	{Type: CrashCollector, Plural: "crashcollectors", Entity: "client.crash", OnEachNode: true, UsesHostData: true, MayHaveOwner: true},
	{Type: Exporter, Plural: "exporters", Entity: "client.ceph-exporter", OnEachNode: true, UsesHostData: true, MayHaveOwner: true},
}

// DaemonOfApp finds an entry by the label app of its objects.
func DaemonOfApp(app string) (d Daemon, found bool) {
	return sliceutil.Find(Daemons, func(d Daemon) bool { return d.Type.App() == app })
}

// App returns the value of the label app on the type's objects.
func (t DaemonType) App() string { return "rook-ceph-" + string(t) }

// RestartOrder returns the type's place in Daemons, or -1.
func (t DaemonType) RestartOrder() int {
	return slices.IndexFunc(Daemons, func(d Daemon) bool { return d.Type == t })
}

// IsNodeDaemon reports whether the type only watches other daemons.
func (t DaemonType) IsNodeDaemon() bool {
	i := t.RestartOrder()
	return i >= 0 && Daemons[i].OnEachNode
}
