package cephtest

import (
	"cmp"
	"slices"
	"strconv"
	"syscall"
)

// Group is what a subvolume group has beyond its subvolumes.
type Group struct {
	// DataPool is empty for the filesystem's first.
	DataPool    string
	Quota, Used uint64
	UID, GID    int
	Pins        map[string]string
}

// Group returns the settings of a group that exists.
func (fs *Filesystem) Group(name string) *Group {
	if fs.Groups == nil {
		fs.Groups = map[string]*Group{}
	}
	if fs.Groups[name] == nil {
		fs.Groups[name] = &Group{Pins: map[string]string{}}
	}
	return fs.Groups[name]
}

func init() {
	register("fs subvolumegroup create", handler{mgr: true, write: true, run: onFS("vol_name", createGroup)})
	register("fs subvolumegroup info", handler{mgr: true, run: onGroup(groupInfo)})
	for prefix, run := range map[string]func(*State, *Filesystem, request) (any, error){
		"fs subvolumegroup resize": resizeGroup,
		"fs subvolumegroup rm":     removeGroup,
		"fs subvolumegroup pin": func(_ *State, fs *Filesystem, r request) (any, error) {
			fs.Group(r.text("group_name")).Pins[r.text("pin_type")] = r.text("pin_setting")
			return nil, nil
		},
		"fs subvolume rm": func(_ *State, fs *Filesystem, r request) (any, error) {
			dropKey(fs.Subvolumes, r.text("group_name"), r.text("sub_name"))
			return nil, nil
		},
		"fs clone cancel": func(_ *State, _ *Filesystem, r request) (any, error) {
			return nil, r.fail(syscall.ENOTSUP, "operation 'clone-cancel' is not allowed on a subvolume")
		},
	} {
		register(prefix, handler{mgr: true, write: true, run: onGroup(run)})
	}
	register("fs subvolume snapshot ls", handler{mgr: true, run: onGroup(func(*State, *Filesystem, request) (any, error) {
		return named(nil), nil
	})})
}

func onGroup(run func(*State, *Filesystem, request) (any, error)) func(*State, request) (any, error) {
	return onFS("vol_name", func(s *State, fs *Filesystem, r request) (any, error) {
		if _, exists := fs.Subvolumes[r.text("group_name")]; exists {
			return run(s, fs, r)
		} else if argument[bool](r, "force") {
			return nil, nil
		}
		return nil, r.fail(syscall.ENOENT, "subvolume group '%s' does not exist", r.text("group_name"))
	})
}

func createGroup(s *State, fs *Filesystem, r request) (any, error) {
	name, layout := r.text("group_name"), r.text("pool_layout")
	if pool := s.OSDMap.Pools[layout]; layout != "" && (pool == nil || !slices.Contains(fs.Pools[1:], pool.ID)) {
		return nil, r.fail(syscall.EINVAL, "Invalid pool layout '%s'. It must be a valid data pool", layout)
	}
	fs.Subvolumes[name] = slices.Clone(fs.Subvolumes[name])
	group := fs.Group(name)
	group.DataPool, group.UID, group.GID = cmp.Or(layout, group.DataPool), r.number("uid"), r.number("gid")
	return nil, nil
}

func groupInfo(s *State, fs *Filesystem, r request) (any, error) {
	group := fs.Group(r.text("group_name"))
	reply := object{
		"data_pool": group.DataPool, "bytes_quota": group.Quota, "bytes_used": group.Used,
		"uid": group.UID, "gid": group.GID, "mode": 0o40755,
	}
	for name, pool := range s.OSDMap.Pools {
		if group.DataPool == "" && pool.ID == fs.Pools[1] {
			reply["data_pool"] = name
		}
	}
	if group.Quota == 0 {
		reply["bytes_quota"] = "infinite"
	}
	return reply, nil
}

func resizeGroup(_ *State, fs *Filesystem, r request) (any, error) {
	group := fs.Group(r.text("group_name"))
	size, _ := strconv.ParseUint(r.text("new_size"), 10, 64)
	if size > 0 && size < group.Used {
		return nil, r.fail(syscall.EINVAL, "Can't resize the subvolume group")
	}
	group.Quota = size
	return nil, nil
}

func removeGroup(_ *State, fs *Filesystem, r request) (any, error) {
	name := r.text("group_name")
	if len(fs.Subvolumes[name]) > 0 {
		return nil, r.fail(syscall.ENOTEMPTY, "subvolume group %s contains subvolume(s)", name)
	}
	delete(fs.Subvolumes, name)
	delete(fs.Groups, name)
	return nil, nil
}
