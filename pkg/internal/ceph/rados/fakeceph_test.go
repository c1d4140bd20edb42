package rados

import (
	"context"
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

func (f *fakeCeph) startOSD(conn ceph.Conn, uuid string, user ceph.User) {
	must(f.t, ceph.NewClient(conn).AuthImport(f.t.Context(), user))
	f.cluster.With(func(s *cephtest.State) { s.AddOSD(uuid) })
	f.cluster.Start(cephtest.Daemon{Type: "osd", ID: "0", Version: f.version, Key: user.Key, UUID: uuid})
}
