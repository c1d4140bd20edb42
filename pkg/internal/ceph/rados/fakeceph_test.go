package rados

import (
	"context"
	"maps"
	"strconv"
	"strings"
	"testing"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
)

// fakeCeph is cephtest as the contract's backend.
type fakeCeph struct {
	t        *testing.T
	cluster  *cephtest.Cluster
	version  ceph.Version
	identity identity
}

func (f *fakeCeph) facts() (ceph.Version, identity) { return f.version, f.identity }

func (f *fakeCeph) stop(daemonType, id string) { f.cluster.Stop(daemonType, id) }

func (f *fakeCeph) record(ceph.Conn) {}

func (f *fakeCeph) dial(ctx context.Context, t ceph.Target) (ceph.Conn, error) {
	return f.cluster.Dial(ctx, t)
}

func (f *fakeCeph) startMon(name, address, zone string) {
	must(f.t, f.cluster.StartMon(cephtest.MonStart{
		Member:  cephtest.Member{Name: name, Address: address, Location: map[string]string{"zone": zone}},
		Version: f.version, FSID: f.identity.fsid, Keyring: f.identity.keyring,
	}))
	f.cluster.With(func(s *cephtest.State) {
		s.RejectConfig["no_such_option"] = "unrecognized config option 'no_such_option'"
		s.RejectConfig["osd_max_scrubs"] = "error parsing value: 'hunter2'"
	})
}

func (f *fakeCeph) startMgr(user ceph.User) {
	f.cluster.Start(cephtest.Daemon{
		Type: "mgr", ID: strings.TrimPrefix(user.Entity, "mgr."), Version: f.version, Key: user.Key, Address: "127.0.0.1",
	})
}

func (f *fakeCeph) startMDS(user ceph.User) {
	f.cluster.Start(cephtest.Daemon{Type: "mds", ID: strings.TrimPrefix(user.Entity, "mds."), Version: f.version, Key: user.Key})
}

func (f *fakeCeph) startOSD(id int, osd ceph.NewOSD, host, zone string) {
	f.cluster.Start(cephtest.Daemon{
		Type: "osd", ID: strconv.Itoa(id), Version: f.version, Key: osd.Key, UUID: osd.UUID,
		Location: map[string]string{"host": host, "zone": zone},
	})
}

func (f *fakeCeph) addImages(pool string) {
	f.cluster.With(func(s *cephtest.State) {
		maps.Copy(s.PoolData(pool).Objects, map[string][]string{
			"/rbd_directory": {"id_1", "name_disk"}, "/rbd_trash": {"id_2"},
			"/rbd_namespace": {"name_tenant"}, "tenant/rbd_directory": {"id_3", "name_disk"},
		})
	})
}

func (f *fakeCeph) addSubvolume(_ ceph.Conn, filesystem, group, name string) {
	f.cluster.With(func(s *cephtest.State) { s.Filesystems()[filesystem].Subvolumes[group] = []string{name} })
}
