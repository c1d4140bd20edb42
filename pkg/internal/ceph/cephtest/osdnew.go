package cephtest

import (
	"encoding/json"
	"strconv"
	"strings"
	"syscall"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
)

// Share is what CRUSH and the OSD map say of an OSD, beyond its place.
type Share struct {
	Class           string
	Weight          float64 // TiB
	PrimaryAffinity float64
	KiB             uint64
}

type shares map[int]*Share

// Share returns an OSD's share, to read or to change.
func (s *State) Share(id int) *Share {
	all := extension[shares](s)
	if *all == nil {
		*all = shares{}
	}
	if (*all)[id] == nil {
		(*all)[id] = &Share{Weight: float64(OSDSizeKiB) / (1 << 30), PrimaryAffinity: 1, KiB: OSDSizeKiB}
	}
	return (*all)[id]
}

func init() {
	register("osd new", handler{write: true, run: osdNew})
	register("osd purge-new", handler{write: true, run: osdPurgeNew})
	register("osd find", handler{run: osdFind})
	register("osd primary-affinity", handler{write: true, run: func(s *State, r request) (any, error) {
		return editShare(s, r, strconv.Itoa(r.number("id")), func(share *Share) { share.PrimaryAffinity = argument[float64](r, "weight") })
	}})
	register("osd crush reweight", handler{write: true, run: func(s *State, r request) (any, error) {
		return editShare(s, r, strings.TrimPrefix(r.text("name"), "osd."), func(share *Share) {
			share.Weight = argument[float64](r, "weight")
		})
	}})
	register("osd crush rm-device-class", handler{write: true, run: setClass})
	register("osd crush set-device-class", handler{write: true, run: setClass})
}

func osdNew(s *State, r request) (any, error) {
	var input map[string]string
	if err := json.Unmarshal(r.input, &input); err != nil {
		return nil, r.fail(syscall.EINVAL, "%v", err)
	}
	uuid, key := r.text("uuid"), input["cephx_secret"]
	if _, err := ceph.KeyTypeOf(key); err != nil {
		return nil, r.fail(syscall.EINVAL, "invalid cephx secret.")
	}
	if id := argument[*int](r, "id"); id != nil {
		switch osd := s.OSDMap.OSDs[*id]; {
		case osd == nil:
			s.OSDMap.OSDs[*id] = &OSD{UUID: uuid, In: true}
		case osd.Destroyed:
			osd.UUID, osd.Destroyed, osd.In, osd.renewed = uuid, false, true, true
		case osd.UUID != uuid:
			return nil, r.fail(syscall.EINVAL, "id %d already in use and does not match uuid %s", *id, uuid)
		}
	}
	before := len(s.OSDMap.OSDs)
	id := s.AddOSD(uuid)
	made, entity := len(s.OSDMap.OSDs) > before, ceph.OSDEntity(id)
	if user, exists := s.Users[entity]; exists && user.Key != key {
		if made {
			s.dropLockbox(id)
			delete(s.OSDMap.OSDs, id)
		}
		return nil, r.fail(syscall.EEXIST, "entity %s exists but key does not match", entity)
	}
	s.Users[entity] = ceph.User{
		Entity: entity, Key: key, Caps: ceph.Caps{"mon": "allow profile osd", "mgr": "allow profile osd", "osd": "allow *"},
	}
	if made {
		delete(*extension[shares](s), id)
		s.Share(id).Class = input["crush_device_class"]
	}
	return object{"osdid": id}, nil
}

func osdPurgeNew(s *State, r request) (any, error) {
	id := r.number("id")
	switch osd := s.OSDMap.OSDs[id]; {
	case !argument[bool](r, "yes_i_really_mean_it"):
		return nil, r.fail(syscall.EPERM, "Are you SURE?")
	case osd != nil && osd.Up:
		return nil, r.fail(syscall.EBUSY, "osd.%d is not `down`.", id)
	case osd != nil && !osd.isNew():
		return nil, r.fail(syscall.EPERM, "osd.%d is not new", id)
	}
	delete(s.OSDMap.OSDs, id)
	delete(s.Users, ceph.OSDEntity(id))
	return nil, nil
}

func (o *OSD) isNew() bool { return o.UpFrom == 0 || o.renewed }

func osdFind(s *State, r request) (any, error) {
	id := r.number("id")
	osd := s.OSDMap.OSDs[id]
	if osd == nil {
		return nil, r.fail(syscall.ENOENT, "osd.%d does not exist", id)
	}
	location := object{}
	for level, name := range osd.Location {
		location[level] = name
	}
	return object{"osd": id, "osd_fsid": osd.UUID, "crush_location": location}, nil
}

func editShare(s *State, r request, name string, edit func(*Share)) (any, error) {
	id, err := strconv.Atoi(name)
	if err != nil || s.OSDMap.OSDs[id] == nil {
		return nil, r.fail(syscall.ENOENT, "osd.%s does not exist", name)
	}
	edit(s.Share(id))
	s.OSDMap.CrushVersion++
	return nil, nil
}

func setClass(s *State, r request) (any, error) {
	ids, err := requestedIDs(r)
	for _, id := range ids {
		share, class := s.Share(id), r.text("class")
		if class != "" && share.Class != "" && share.Class != class {
			return nil, r.fail(syscall.EBUSY, "osd.%d has already bound to class '%s'", id, share.Class)
		}
		share.Class = class
		s.OSDMap.CrushVersion++
	}
	return nil, err
}

// dropLockbox removes what the mons keep for an encrypted OSD, as they do whenever one is destroyed.
func (s *State) dropLockbox(id int) {
	if osd := s.OSDMap.OSDs[id]; osd != nil {
		delete(s.Users, ceph.LockboxEntity(osd.UUID))
		delete(s.ConfigKeys, "dm-crypt/osd/"+osd.UUID+"/luks")
	}
}
