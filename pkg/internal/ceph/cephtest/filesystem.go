package cephtest

import (
	"maps"
	"slices"
	"strconv"
	"syscall"
)

// Filesystem is one CephFS. Its MDSs take up and hand over ranks at once.
type Filesystem struct {
	// Pools are ids: the metadata pool, then the data pools.
	Pools                 []int
	MaxMDS                int
	StandbysWanted        int
	StandbyReplay, Failed bool
	// Ranks and Followers are daemons' gids by rank, and 0 where there is none.
	Ranks, Followers []uint64
	// Subvolumes are listed by group, with "" for those outside any.
	Subvolumes map[string][]string
	Groups     map[string]*Group `json:",omitempty"`
	// Files has each file's size by its path, and Snapshots the paths of snapshots. Only the MDSs know of them.
	Files     map[string]uint64
	Snapshots []string
	// MixedVersions is set if daemons of two versions ever held or followed ranks together.
	MixedVersions bool
	// Mirroring is nil until Mirror is called.
	Mirroring *FSMirroring `json:",omitempty"`
}

type fsMap struct{ byName map[string]*Filesystem }

// Filesystems returns the cluster's filesystems by name.
func (s *State) Filesystems() map[string]*Filesystem {
	m := extension[fsMap](s)
	if m.byName == nil {
		m.byName = map[string]*Filesystem{}
	}
	return m.byName
}

func init() {
	settlers = append(settlers, settleFilesystems)
	register("fs dump", handler{run: fsDump})
	register("fs new", handler{write: true, run: fsNew})
	register("fs set", handler{write: true, run: onFS("fs_name", fsSet)})
	register("fs add_data_pool", handler{write: true, run: onFS("fs_name", func(s *State, fs *Filesystem, r request) (any, error) {
		return onPool(func(_ *State, pool *Pool, _ request) (any, error) {
			if slices.Contains(fs.Pools, pool.ID) {
				return nil, r.fail(syscall.EINVAL, "RADOS pool '%s' is already used by filesystem '%s'", pool.Name, r.text("fs_name"))
			}
			fs.Pools = append(fs.Pools, pool.ID)
			return nil, nil
		})(s, r)
	})})
	register("fs fail", handler{write: true, run: onFS("fs_name", func(_ *State, fs *Filesystem, _ request) (any, error) {
		fs.Failed = true
		return nil, nil
	})})
	register("fs rm", handler{write: true, run: func(s *State, r request) (any, error) {
		if fs := s.Filesystems()[r.text("fs_name")]; fs != nil && !fs.Failed {
			return nil, r.fail(syscall.EINVAL, "all MDS daemons must be inactive/failed before removing filesystem")
		}
		delete(s.Filesystems(), r.text("fs_name"))
		return nil, nil
	}})
	register("fs subvolumegroup ls", handler{mgr: true, run: onFS("vol_name", func(_ *State, fs *Filesystem, _ request) (any, error) {
		return named(slices.Sorted(maps.Keys(fs.Subvolumes))), nil
	})})
	register("fs subvolume ls", handler{mgr: true, run: onFS("vol_name", func(_ *State, fs *Filesystem, r request) (any, error) {
		return named(fs.Subvolumes[r.text("group_name")]), nil
	})})
	register("mds ok-to-stop", handler{run: mdsOKToStop})
}

func named(names []string) []object {
	entries := []object{}
	for _, name := range names {
		if name != "" {
			entries = append(entries, object{"name": name})
		}
	}
	return entries
}

func onFS(argument string, run func(*State, *Filesystem, request) (any, error)) func(*State, request) (any, error) {
	return func(s *State, r request) (any, error) {
		fs := s.Filesystems()[r.text(argument)]
		switch {
		case fs == nil:
			return nil, r.fail(syscall.ENOENT, "Filesystem not found: '%s'", r.text(argument))
		case argument == "vol_name" && (len(fs.Ranks) == 0 || fs.Ranks[0] == 0):
			return nil, r.fail(syscall.ETIMEDOUT, "the mgr cannot mount a filesystem with no MDS")
		}
		return run(s, fs, r)
	}
}

func fsNew(s *State, r request) (any, error) {
	metadata, data := s.OSDMap.Pools[r.text("metadata")], s.OSDMap.Pools[r.text("data")]
	switch {
	case s.Filesystems()[r.text("fs_name")] != nil:
		return nil, nil
	case metadata == nil || data == nil:
		return nil, r.fail(syscall.ENOENT, "pool does not exist")
	case len(s.PoolData(metadata.Name).Objects) > 0:
		return nil, r.fail(syscall.EINVAL, "pool '%s' already contains some objects. Use an empty pool instead.", metadata.Name)
	}
	s.Filesystems()[r.text("fs_name")] = &Filesystem{Pools: []int{metadata.ID, data.ID}, MaxMDS: 1, Subvolumes: map[string][]string{}}
	return nil, nil
}

// mdsIsUnwell is true if a check comes from an MDS's own health, and the mons are of a release that minds it.
func (s *State) mdsIsUnwell() bool {
	return s.Daemons["mon."+s.Quorum[0]].Version.Major >= 20 &&
		slices.ContainsFunc([]string{"MDS_CACHE_OVERSIZED", "MDS_SLOW_REQUEST", "MDS_TRIM"}, func(code string) bool {
			_, raised := s.Checks[code]
			return raised
		})
}

func fsSet(s *State, fs *Filesystem, r request) (any, error) {
	switch value := r.text("val"); r.text("var") {
	case "max_mds":
		if s.mdsIsUnwell() && !argument[bool](r, "yes_i_really_mean_it") {
			return nil, r.fail(syscall.EPERM, "One or more file system health warnings are present. Modifying the file system "+
				"setting variable \"max_mds\" may not help. If you really wish to proceed, run again with --yes-i-really-mean-it")
		}
		fs.MaxMDS = count(value)
	case "standby_count_wanted":
		fs.StandbysWanted = count(value)
	case "joinable":
		fs.Failed = value != "true"
	case "allow_standby_replay":
		fs.StandbyReplay = value == "true"
	default:
		return nil, r.fail(syscall.EINVAL, "unknown variable %s", r.text("var"))
	}
	return nil, nil
}

func (s *State) mdsByGID() map[uint64]*Daemon {
	daemons := map[uint64]*Daemon{}
	for _, d := range s.registered("mds") {
		daemons[d.GID] = d
	}
	return daemons
}

// idleMDSs returns the daemons that neither hold nor follow a rank, by id.
func (s *State) idleMDSs() []*Daemon {
	return slices.DeleteFunc(s.registered("mds"), func(d *Daemon) bool {
		for _, fs := range s.Filesystems() {
			if slices.Contains(fs.Ranks, d.GID) || slices.Contains(fs.Followers, d.GID) {
				return true
			}
		}
		return false
	})
}

func (s *State) takeIdleMDS(filesystem string) uint64 {
	for _, d := range s.idleMDSs() {
		if joins := s.Config[d.Entity()]["mds_join_fs"]; joins == "" || joins == filesystem {
			return d.GID
		}
	}
	return 0
}

func settleFilesystems(s *State) {
	daemons := s.mdsByGID()
	for _, name := range slices.Sorted(maps.Keys(s.Filesystems())) {
		s.settleRanks(name, s.Filesystems()[name], daemons)
	}
	dump, _ := fsDump(s, request{})
	s.advance("fsmap", &s.FSEpoch, dump)
}

func (s *State) settleRanks(name string, fs *Filesystem, daemons map[uint64]*Daemon) {
	fs.Ranks, fs.Followers = fs.Ranks[:min(len(fs.Ranks), fs.MaxMDS)], fs.Followers[:min(len(fs.Ranks), fs.MaxMDS)]
	for rank := range fs.Ranks {
		if daemons[fs.Followers[rank]] == nil || !fs.StandbyReplay || fs.Failed {
			fs.Followers[rank] = 0
		}
		if daemons[fs.Ranks[rank]] == nil || fs.Failed {
			fs.Ranks[rank], fs.Followers[rank] = fs.Followers[rank], 0
		}
		if fs.Ranks[rank] == 0 && !fs.Failed {
			fs.Ranks[rank] = s.takeIdleMDS(name)
		}
	}
	for len(fs.Ranks) < fs.MaxMDS && !fs.Failed && s.takeIdleMDS(name) != 0 {
		fs.Ranks, fs.Followers = append(fs.Ranks, s.takeIdleMDS(name)), append(fs.Followers, 0)
	}
	for rank, gid := range fs.Ranks {
		if gid != 0 && fs.Followers[rank] == 0 && fs.StandbyReplay {
			fs.Followers[rank] = s.takeIdleMDS(name)
		}
	}
	working := slices.DeleteFunc(slices.Concat(fs.Ranks, fs.Followers), func(gid uint64) bool { return gid == 0 })
	for _, gid := range working {
		fs.MixedVersions = fs.MixedVersions || daemons[gid].Version != daemons[working[0]].Version
	}
	for poolName, pool := range s.OSDMap.Pools {
		if pool.ID == fs.Pools[0] && len(working) > 0 {
			s.PoolData(poolName).Objects["/mds0_inotable"] = nil
		}
	}
}

func fsDump(s *State, _ request) (any, error) {
	daemons, filesystems, standbys := s.mdsByGID(), []object{}, []object{}
	describe := func(d *Daemon, rank int, state string) object {
		return object{"gid": d.GID, "name": d.ID, "rank": rank, "state": state}
	}
	for _, name := range slices.Sorted(maps.Keys(s.Filesystems())) {
		fs, in, info := s.Filesystems()[name], []int{}, object{}
		for rank := range fs.Ranks {
			in = append(in, rank)
			for state, gid := range map[string]uint64{"up:active": fs.Ranks[rank], "up:standby-replay": fs.Followers[rank]} {
				if d := daemons[gid]; d != nil {
					info["gid_"+strconv.FormatUint(gid, 10)] = describe(d, rank, state)
				}
			}
		}
		filesystems = append(filesystems, fs.withMirrorInfo(object{"mdsmap": object{
			"fs_name": name, "metadata_pool": fs.Pools[0], "data_pools": fs.Pools[1:], "max_mds": fs.MaxMDS, "in": in, "info": info,
			"standby_count_wanted": fs.StandbysWanted,
			"flags_state":          object{"joinable": !fs.Failed, "allow_standby_replay": fs.StandbyReplay},
		}}))
	}
	for _, d := range s.idleMDSs() {
		standbys = append(standbys, describe(d, -1, "up:standby"))
	}
	return object{"filesystems": filesystems, "standbys": standbys}, nil
}

func mdsOKToStop(s *State, r request) (any, error) {
	daemons := s.mdsByGID()
	for name, fs := range s.Filesystems() {
		for rank, gid := range fs.Ranks {
			if d := daemons[gid]; d != nil && slices.Contains(r.list("ids"), d.ID) && fs.Followers[rank] == 0 && s.takeIdleMDS(name) == 0 {
				return nil, r.fail(syscall.EBUSY, "insufficient standby MDS daemons to stop active gids")
			}
		}
	}
	return nil, nil
}
