package cephtest

import (
	"fmt"
	"strconv"
	"testing"

	"github.com/google/uuid"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
)

// Shape is the size of a cluster that Running starts.
type Shape struct {
	Version           ceph.Version // 20.2.4 if zero
	Mons, Mgrs, Hosts int          // at least one mon is started
	OSDsPerHost       int
}

// Running returns a cluster whose daemons are already up, and its admin's Target. The mons are a, b, ... at
// 192.0.2.1, .2, ...; the mgrs a, b, ... at 192.0.2.101, ...; the hosts n1, n2, ...
func Running(t testing.TB, shape Shape) (*Cluster, ceph.Target) {
	t.Helper()
	version := shape.Version
	if version.IsZero() {
		version = ceph.Version{Major: ceph.Tentacle, Minor: 2, Patch: 4}
	}
	keyring := ceph.Keyring{
		{Entity: ceph.MonEntity, Key: MustKey(t, version.BestKeyType()), Caps: ceph.Caps{"mon": "allow *"}},
		{Entity: ceph.AdminEntity, Key: MustKey(t, version.BestKeyType()), Caps: ceph.AdminCaps()},
	}
	c, target := New(), ceph.Target{FSID: uuid.NewString(), User: ceph.AdminEntity, Key: keyring[1].Key}
	for i := range max(shape.Mons, 1) {
		member := Member{Name: string(rune('a' + i)), Address: fmt.Sprintf("192.0.2.%d:6789", i+1)}
		if err := c.StartMon(MonStart{Member: member, Version: version, FSID: target.FSID, Keyring: keyring}); err != nil {
			t.Fatal(err)
		}
		target.Mons = append(target.Mons, member.Address)
	}
	for i := range shape.Mgrs {
		c.Start(Daemon{Type: "mgr", ID: string(rune('a' + i)), Version: version, Address: fmt.Sprintf("192.0.2.%d", i+101)})
	}
	for i := range shape.Hosts * shape.OSDsPerHost {
		c.With(func(s *State) { s.AddOSD(uuid.NewString()) })
		location := map[string]string{"root": "default", "host": fmt.Sprintf("n%d", i/shape.OSDsPerHost+1)}
		c.Start(Daemon{Type: "osd", ID: strconv.Itoa(i), Version: version, Location: location})
	}
	c.With(func(s *State) { s.Outages = 0 })
	return c, target
}

// Client connects to the cluster for the length of a test.
func (c *Cluster) Client(t testing.TB, target ceph.Target) *ceph.Client {
	t.Helper()
	conn, err := c.Dial(t.Context(), target)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(conn.Close)
	return ceph.NewClient(conn)
}

// MustKey makes a key or fails the test.
func MustKey(t testing.TB, keyType ceph.KeyType) string {
	t.Helper()
	key, err := ceph.NewKey(keyType)
	if err != nil {
		t.Fatal(err)
	}
	return key
}
