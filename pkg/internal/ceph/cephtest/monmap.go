package cephtest

import (
	"errors"
	"fmt"
	"maps"
	"net"
	"slices"
	"strconv"
	"syscall"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
)

// MonMap is the mons' membership and settings.
type MonMap struct {
	Epoch       int      `json:"-"`
	Members     []Member // by rank
	Strategy    ceph.ElectionStrategy
	StretchMode bool
	Tiebreaker  string
	MinRelease  int
	Ciphers     ceph.Ciphers
}

// Member is one mon of the monmap.
type Member struct {
	Name     string
	Address  string // host:port; port 3300 is msgr2 alone, and 6789 both protocols
	Location map[string]string
}

// MonStart is what a mon's process is given.
type MonStart struct {
	Member
	Version ceph.Version
	FSID    string
	Keyring ceph.Keyring // mon., and for the first mon also client.admin
	// Initial and Ciphers make the first monmap, and count only for the first mon ever started.
	// By default it holds that mon alone, and allows only the best cipher of its version.
	Initial []Member
	Ciphers ceph.Ciphers
}

// StartMon runs a mon. The first one founds the cluster. One that is not in the monmap joins it as soon
// as there is a quorum. An error means that the real process would exit or never get in.
func (c *Cluster) StartMon(m MonStart) (err error) {
	c.Stop("mon", m.Name)
	c.With(func(s *State) {
		if s.FSID == "" {
			s.found(m)
		}
		if err = s.checkMon(m); err == nil {
			s.Daemons["mon."+m.Name] = &Daemon{Type: "mon", ID: m.Name, Version: m.Version, Address: m.Address, Location: m.Location}
		}
	})
	return err
}

// WipeMon forgets a stopped mon's store, so that a mon of that name may join afresh.
func (c *Cluster) WipeMon(name string) {
	c.With(func(s *State) { delete(s.monStores, name) })
}

func (s *State) found(m MonStart) {
	s.FSID = m.FSID
	s.MonMap = MonMap{Members: slices.Clone(m.Initial), Strategy: ceph.ElectionClassic, Ciphers: m.Ciphers}
	if len(m.Initial) == 0 {
		s.MonMap.Members = []Member{m.Member}
	}
	if m.Version.SupportsAES256K() && m.Ciphers.Allowed == nil {
		s.MonMap.Ciphers = ceph.Ciphers{Allowed: []ceph.KeyType{ceph.AES256K}, Preferred: ceph.AES256K, Service: ceph.AES256K}
	}
	s.OSDMap.RequireOSDRelease = m.Version.Release()
	for _, user := range m.Keyring {
		s.Users[user.Entity] = user
	}
}

func (s *State) checkMon(m MonStart) error {
	own, hasKey := m.Keyring.Find(ceph.MonEntity)
	member := s.Member(m.Name)
	switch {
	case m.FSID != s.FSID:
		return fmt.Errorf("mon.%s has fsid %s, but the cluster has %s", m.Name, m.FSID, s.FSID)
	case !hasKey || !readable(m.Version, own.Key):
		return errors.New("the keyring has no mon. key that this version can read")
	case !s.monStores[m.Name] && own.Key != s.Users[ceph.MonEntity].Key:
		return errors.New("the mon. key is not the cluster's")
	case m.Version.Major < s.MonMap.MinRelease:
		return fmt.Errorf("mon.%s is older than min_mon_release %d", m.Name, s.MonMap.MinRelease)
	case member == nil && s.monStores[m.Name]:
		return fmt.Errorf("mon.%s is not in the monmap and has been in a quorum before; must have been removed", m.Name)
	case member != nil && host(member.Address) != host(m.Address):
		return fmt.Errorf("mon.%s is at %s, but the monmap has it at %s", m.Name, m.Address, member.Address)
	}
	return nil
}

// Member returns the monmap's entry for a mon, or nil.
func (s *State) Member(name string) *Member {
	if i := slices.IndexFunc(s.MonMap.Members, func(m Member) bool { return m.Name == name }); i >= 0 {
		return &s.MonMap.Members[i]
	}
	return nil
}

// HasQuorum reports whether a majority of the monmap is running.
func (s *State) HasQuorum() bool { return len(s.Quorum) > 0 }

// majority returns the running members but for some, or nil if they are too few.
func (s *State) majority(without ...string) []string {
	var names []string
	for _, m := range s.MonMap.Members {
		if s.Daemons["mon."+m.Name] != nil && !slices.Contains(without, m.Name) {
			names = append(names, m.Name)
		}
	}
	if 2*len(names) <= len(s.MonMap.Members) {
		return nil
	}
	return names
}

func (s *State) settleMons() {
	if s.majority() != nil {
		s.joinMons()
	}
	quorum := s.majority()
	if s.HasQuorum() && quorum == nil {
		s.QuorumLosses++
	}
	s.Quorum = quorum
	for _, name := range quorum {
		d := s.Daemons["mon."+name]
		if d.GID == 0 {
			s.admit(d)
		}
		if member := s.Member(name); member.Location == nil {
			member.Location = d.Location
		}
		s.monStores[name] = true
	}
	s.adoptFeatures()
	s.advance("monmap", &s.MonMap.Epoch, s.MonMap)
	s.advance("election", &s.ElectionEpoch, []any{s.MonMap.Epoch, quorum})
}

// joinMons admits running mons that the monmap lacks, and ends those that were removed from it.
func (s *State) joinMons() {
	for _, entity := range slices.Sorted(maps.Keys(s.Daemons)) {
		d := s.Daemons[entity]
		switch {
		case d.Type != "mon" || s.Member(d.ID) != nil:
		case s.monStores[d.ID]:
			delete(s.Daemons, entity)
		default: // as in Ceph, a newcomer displaces a member that has its address
			s.MonMap.Members = slices.DeleteFunc(s.MonMap.Members, func(m Member) bool { return m.Address == d.Address })
			s.MonMap.Members = append(s.MonMap.Members, Member{Name: d.ID, Address: d.Address, Location: d.Location})
		}
	}
}

// adoptFeatures records what the oldest mon can do, once every mon is in quorum.
func (s *State) adoptFeatures() {
	if !s.HasQuorum() || len(s.Quorum) < len(s.MonMap.Members) {
		return
	}
	oldest := slices.MinFunc(s.registered("mon"), func(a, b *Daemon) int { return a.Version.Compare(b.Version) }).Version
	s.MonMap.MinRelease = max(s.MonMap.MinRelease, oldest.Major)
	if oldest.SupportsAES256K() && s.MonMap.Ciphers.Allowed == nil {
		s.MonMap.Ciphers = ceph.Ciphers{Allowed: []ceph.KeyType{ceph.AES, ceph.AES256K}, Preferred: ceph.AES, Service: ceph.AES}
	}
}

// reachable reports whether one of the addresses is that of a mon in quorum.
func (s *State) reachable(addresses []string) bool {
	for _, name := range s.Quorum {
		v1, v2 := s.Member(name).listens()
		if slices.Contains(addresses, v1) || slices.Contains(addresses, v2) {
			return true
		}
	}
	return false
}

func (m Member) listens() (v1, v2 string) {
	if m.Address == withPort(m.Address, ceph.Msgr1Port) {
		return m.Address, withPort(m.Address, ceph.Msgr2Port)
	}
	return "", m.Address
}

func host(address string) string {
	if h, _, err := net.SplitHostPort(address); err == nil {
		return h
	}
	return address
}

func withPort(address string, port int) string {
	return net.JoinHostPort(host(address), strconv.Itoa(port))
}

func monOKToStop(s *State, r request) (any, error) {
	if s.majority(r.list("ids")...) == nil {
		return nil, r.fail(syscall.EBUSY, "not enough monitors would be available after stopping mons %v", r.list("ids"))
	}
	return nil, nil
}
