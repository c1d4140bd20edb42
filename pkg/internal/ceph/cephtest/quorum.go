package cephtest

import (
	"maps"
	"slices"
	"strings"
	"syscall"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
)

func init() {
	register("log", handler{write: true, run: func(*State, request) (any, error) { return nil, nil }})
	register("quorum_status", handler{run: quorumStatus})
	register("mon ok-to-stop", handler{run: monOKToStop})
	register("mon rm", handler{write: true, run: monRemove})
	register("mon set", handler{write: true, run: monSetCipher})
}

func quorumStatus(s *State, _ request) (any, error) {
	m := s.MonMap
	mons := make([]object, len(m.Members))
	for rank, member := range m.Members {
		v1, v2 := member.listens()
		addrs := []object{{"type": "v2", "addr": v2}}
		if v1 != "" {
			addrs = append(addrs, object{"type": "v1", "addr": v1})
		}
		location := []object{}
		for _, level := range slices.Sorted(maps.Keys(member.Location)) {
			location = append(location, object{"key": level, "val": member.Location[level]})
		}
		mons[rank] = object{"rank": rank, "name": member.Name, "public_addrs": object{"addrvec": addrs}, "crush_location": location}
	}
	monmap := object{
		"epoch": m.Epoch, "fsid": s.FSID, "min_mon_release": m.MinRelease, "election_strategy": m.Strategy,
		"stretch_mode": m.StretchMode, "tiebreaker_mon": m.Tiebreaker, "mons": mons,
	}
	if m.Ciphers.Allowed != nil {
		var allowed []object
		for _, cipher := range m.Ciphers.Allowed {
			allowed = append(allowed, object{"name": cipher})
		}
		monmap["auth_allowed_ciphers"] = allowed
		monmap["auth_preferred_cipher"] = object{"name": m.Ciphers.Preferred}
		monmap["auth_service_cipher"] = object{"name": m.Ciphers.Service}
	}
	return object{"election_epoch": s.ElectionEpoch, "quorum_names": s.Quorum, "quorum_leader_name": s.Quorum[0], "monmap": monmap}, nil
}

func monRemove(s *State, r request) (any, error) {
	name := r.text("name")
	switch {
	case s.Member(name) == nil:
		return nil, nil
	case len(s.MonMap.Members) == 1:
		return nil, r.fail(syscall.EINVAL, "error: refusing removal of last monitor %s", name)
	case s.MonMap.StretchMode && s.MonMap.Tiebreaker == name:
		return nil, r.fail(syscall.EINVAL, "you cannot remove stretch mode's tiebreaker monitor")
	}
	s.MonMap.Members = slices.DeleteFunc(s.MonMap.Members, func(m Member) bool { return m.Name == name })
	delete(s.Daemons, "mon."+name)
	delete(s.metadata, "mon."+name)
	return nil, nil
}

func monSetCipher(s *State, r request) (any, error) {
	ciphers := &s.MonMap.Ciphers
	if ciphers.Allowed == nil {
		return nil, r.fail(syscall.EINVAL, "not all monitors support cipher settings")
	}
	var types []ceph.KeyType
	for name := range strings.SplitSeq(r.text("value"), ",") {
		if name != string(ceph.AES) && name != string(ceph.AES256K) {
			return nil, r.fail(syscall.EINVAL, "invalid cipher: %s", name)
		}
		types = append(types, ceph.KeyType(name))
	}
	switch r.text("name") {
	case ceph.AllowedCiphers:
		ciphers.Allowed = types
	case ceph.PreferredCipher:
		ciphers.Preferred = types[0]
	case ceph.ServiceCipher:
		ciphers.Service = types[0]
	default:
		return nil, r.fail(syscall.EINVAL, "unknown setting %s", r.text("name"))
	}
	return nil, nil
}
