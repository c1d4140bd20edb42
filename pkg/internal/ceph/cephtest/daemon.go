package cephtest

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
)

// Daemon is a running process.
type Daemon struct {
	Type    string // mon, mgr, osd, mds, rgw, rbd-mirror or cephfs-mirror
	ID      string // for an rgw or a mirror, its user name without "client."
	Version ceph.Version
	Key     string // checked until the daemon first gets through; if empty, not checked
	Address string // a mon's host:port, or a mgr's IP
	// Location is where a mon or an OSD says it is in CRUSH, such as {"host": "n1"}.
	Location map[string]string
	UUID     string // an OSD's; if empty, not checked

	// GID is set once the daemon has authenticated, anew at every start.
	GID uint64 `json:"-"`
}

// Entity is the daemon's cephx name, and its key in State.Daemons.
func (d Daemon) Entity() string { return entityOf(d.Type, d.ID) }

func entityOf(daemonType, id string) string {
	if daemonType == "rgw" || strings.HasSuffix(daemonType, "-mirror") {
		return ceph.ClientEntity(id)
	}
	return daemonType + "." + id
}

// Start runs a daemon other than a mon, replacing any of that name. It registers as soon as there is a
// quorum that takes its key; an OSD must also be in the OSD map with its UUID.
func (c *Cluster) Start(d Daemon) {
	c.Stop(d.Type, d.ID)
	d.GID = 0
	c.With(func(s *State) { s.Daemons[d.Entity()] = &d })
}

// Stop ends a daemon of any type. Ceph notices at once. One that is not running is left alone.
func (c *Cluster) Stop(daemonType, id string) {
	c.With(func(s *State) { delete(s.Daemons, entityOf(daemonType, id)) })
}

// Registered reports whether a daemon runs and has authenticated.
func (c *Cluster) Registered(daemonType, id string) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	d := c.state.Daemons[entityOf(daemonType, id)]
	return d != nil && d.GID != 0
}

func (s *State) authenticateDaemons() {
	for _, entity := range slices.Sorted(maps.Keys(s.Daemons)) {
		d := s.Daemons[entity]
		if d.GID == 0 && d.Type != "mon" && (d.Key == "" || s.accepts(entity, d.Key) && readable(d.Version, d.Key)) {
			s.admit(d)
		}
	}
}

func (s *State) admit(d *Daemon) {
	s.nextGID++
	d.GID = s.nextGID
	s.metadata[d.Entity()] = d.Version
}

func readable(v ceph.Version, key string) bool {
	keyType, err := ceph.KeyTypeOf(key)
	return err == nil && v.Supports(keyType)
}

// registered returns the authenticated daemons of a type, by id.
func (s *State) registered(daemonType string) []*Daemon {
	var daemons []*Daemon
	for _, d := range s.Daemons {
		if d.Type == daemonType && d.GID != 0 {
			daemons = append(daemons, d)
		}
	}
	slices.SortFunc(daemons, func(a, b *Daemon) int { return strings.Compare(a.ID, b.ID) })
	return daemons
}

// Banner is what `ceph --version` prints for a version.
func Banner(v ceph.Version) string {
	number := strings.TrimSuffix(v.String(), "-0")
	return fmt.Sprintf("ceph version %s (%s) %s (stable)", number, strings.Repeat("0", 40), v.Release())
}
