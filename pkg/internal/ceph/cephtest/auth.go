package cephtest

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"syscall"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
)

func init() {
	register("auth get", handler{run: authGet})
	register("auth ls", handler{run: authList})
	register("auth get-or-create", handler{write: true, run: authGetOrCreate})
	register("auth import", handler{write: true, run: authImport})
	register("auth caps", handler{write: true, run: authCaps})
	register("auth get-or-create-pending", handler{write: true, run: authRotate})
	register("auth commit-pending", handler{write: true, run: func(s *State, r request) (any, error) {
		s.commitKey(r.text("entity"))
		return nil, nil
	}})
	register("auth rm", handler{write: true, run: func(s *State, r request) (any, error) {
		delete(s.Users, r.text("entity"))
		return nil, nil
	}})
}

// accepts lets an entity in with a key, or not. The first use of a new key ends the old one.
func (s *State) accepts(entity, key string) bool {
	keyType, err := ceph.KeyTypeOf(key)
	user := s.Users[entity]
	if err != nil || !s.allows(keyType) || key != user.Key && key != user.Retiring {
		return false
	}
	if key == user.Key {
		s.commitKey(entity)
	}
	return true
}

func (s *State) commitKey(entity string) {
	if user, found := s.Users[entity]; found {
		user.Retiring = ""
		s.Users[entity] = user
	}
}

func authRotate(s *State, r request) (any, error) {
	user, found := s.Users[r.text("entity")]
	if found && user.Retiring == "" {
		key, err := ceph.NewKey(cmp.Or(s.MonMap.Ciphers.Preferred, ceph.AES))
		if err != nil {
			return nil, err
		}
		user.Key, user.Retiring = key, user.Key
		s.Users[user.Entity] = user
	}
	return authGet(s, r)
}

func (s *State) allows(keyType ceph.KeyType) bool {
	if s.MonMap.Ciphers.Allowed == nil {
		return keyType == ceph.AES
	}
	return slices.Contains(s.MonMap.Ciphers.Allowed, keyType)
}

func userReply(u ceph.User) object {
	if u.Retiring != "" {
		return object{"entity": u.Entity, "key": u.Retiring, "pending_key": u.Key, "caps": u.Caps}
	}
	return object{"entity": u.Entity, "key": u.Key, "caps": u.Caps}
}

func authGet(s *State, r request) (any, error) {
	user, found := s.Users[r.text("entity")]
	if !found {
		return nil, r.fail(syscall.ENOENT, "failed to find %s in keyring", r.text("entity"))
	}
	return []object{userReply(user)}, nil
}

func authList(s *State, _ request) (any, error) {
	users := []object{}
	for _, entity := range slices.Sorted(maps.Keys(s.Users)) {
		if user := s.Users[entity]; entity != ceph.MonEntity {
			users = append(users, object{"entity": entity, "key": cmp.Or(user.Retiring, user.Key), "caps": user.Caps})
		}
	}
	return object{"auth_dump": users}, nil
}

func (r request) caps() (ceph.Caps, error) {
	pairs := r.list("caps")
	if len(pairs)%2 != 0 {
		return nil, r.fail(syscall.EINVAL, "bad capabilities request; odd number of arguments")
	}
	caps := ceph.Caps{}
	for pair := range slices.Chunk(pairs, 2) {
		if !slices.Contains([]string{"mon", "mgr", "osd", "mds"}, pair[0]) {
			return nil, r.fail(syscall.EINVAL, "unknown cap type '%s'", pair[0])
		}
		if grant := pair[1]; grant != "" && !strings.HasPrefix(grant, "allow") && !strings.HasPrefix(grant, "profile") {
			return nil, r.fail(syscall.EINVAL, "%s capability parse failed, stopped at '%s'", pair[0], grant)
		}
		caps[pair[0]] = pair[1]
	}
	return caps, nil
}

func authGetOrCreate(s *State, r request) (any, error) {
	entity := r.text("entity")
	caps, err := r.caps()
	if err != nil {
		return nil, err
	}
	if user, found := s.Users[entity]; found {
		for daemon, grant := range caps {
			if user.Caps[daemon] != grant {
				return nil, r.fail(syscall.EINVAL, "key for %s exists but cap %s does not match", entity, daemon)
			}
		}
		return authGet(s, r)
	}
	keyType := ceph.AES
	if s.MonMap.Ciphers.Allowed != nil {
		keyType = cmp.Or(ceph.KeyType(r.text("key_type")), s.MonMap.Ciphers.Preferred)
	}
	if !s.allows(keyType) {
		return nil, r.fail(syscall.EINVAL, "creating key with insecure key type (%q) not allowed", keyType)
	}
	key, err := ceph.NewKey(keyType)
	if err != nil {
		return nil, err
	}
	s.Users[entity] = ceph.User{Entity: entity, Key: key, Caps: caps}
	return authGet(s, r)
}

func authImport(s *State, r request) (any, error) {
	users, err := ceph.ParseKeyring(string(r.input))
	if err != nil || len(users) == 0 {
		return nil, r.fail(syscall.EINVAL, "error decoding keyring")
	}
	if slices.ContainsFunc(users, func(u ceph.User) bool { return len(u.Caps) == 0 }) {
		return nil, r.fail(syscall.EINVAL, "auth import: no caps supplied")
	}
	for _, user := range users {
		s.Users[user.Entity] = user
	}
	return nil, nil
}

func authCaps(s *State, r request) (any, error) {
	user, found := s.Users[r.text("entity")]
	if !found {
		return nil, r.fail(syscall.ENOENT, "couldn't find entry %s", r.text("entity"))
	}
	caps, err := r.caps()
	if err != nil {
		return nil, err
	}
	user.Caps = caps
	s.Users[user.Entity] = user
	return nil, nil
}
