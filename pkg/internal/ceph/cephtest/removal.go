package cephtest

import (
	"slices"
	"strconv"
	"syscall"
	"time"

	"github.com/google/uuid"
)

// Removals is what a test may arrange, and assert on, about OSDs that leave.
type Removals struct {
	// Lingering gives the number of placement groups that an OSD, by id, still holds while it is out.
	Lingering map[int]int
	// UsedKiB is by id. Every OSD has OSDSizeKiB.
	UsedKiB map[int]uint64
	// Unreported keeps the OSDs' reports from the mgr, which then knows of no placement group on any.
	Unreported bool
	// Unsafe lists the OSDs that were purged or destroyed while Ceph needed them.
	Unsafe []int
}

// OSDSizeKiB is the size that `osd df` gives every OSD.
const OSDSizeKiB = 10 << 20

// Removals returns the state of OSDs that leave, to read or to change.
func (s *State) Removals() *Removals { return extension[Removals](s) }

func init() {
	register("osd out", handler{write: true, run: markOSDs(false)})
	register("osd in", handler{write: true, run: markOSDs(true)})
	register("osd safe-to-destroy", handler{mgr: true, run: safeToDestroy})
	register("osd df", handler{mgr: true, run: osdDF})
	register("osd purge-actual", handler{write: true, run: endOSD(func(s *State, id int) { delete(s.OSDMap.OSDs, id) })})
	register("osd destroy-actual", handler{write: true, run: endOSD(func(s *State, id int) {
		s.OSDMap.OSDs[id].Destroyed, s.OSDMap.OSDs[id].UUID = true, uuid.Nil.String()
	})})
	register("osd crush remove", handler{write: true, run: crushRemove})
	register("osd set-group", handler{write: true, run: flagGroup(true)})
	register("osd unset-group", handler{write: true, run: flagGroup(false)})
}

func requestedIDs(r request) ([]int, error) {
	var ids []int
	for _, name := range r.list("ids") {
		id, err := strconv.Atoi(name)
		if err != nil {
			return nil, r.fail(syscall.EINVAL, "invalid osd id '%s'", name)
		}
		ids = append(ids, id)
	}
	return ids, nil
}

func markOSDs(in bool) func(*State, request) (any, error) {
	return func(s *State, r request) (any, error) {
		ids, err := requestedIDs(r)
		for _, id := range ids {
			if osd := s.OSDMap.OSDs[id]; osd != nil {
				osd.In = in
			}
		}
		return nil, err
	}
}

// held counts the placement groups on each OSD. One that is out keeps those that lack a copy elsewhere.
func (s *State) held() (counts map[int]int, allClean bool) {
	counts, allClean = map[int]int{}, true
	short := 0
	for _, group := range s.placementGroups() {
		allClean = allClean && group.state(s) == "active+clean"
		short += bit(len(group.osds) < group.pool.Size)
		for _, id := range group.osds {
			counts[id]++
		}
	}
	for id, osd := range s.OSDMap.OSDs {
		if !osd.In {
			counts[id] = short + s.Removals().Lingering[id]
		}
	}
	return counts, allClean
}

// whyNeeded names the list of `osd safe-to-destroy` in which an OSD belongs.
func (s *State) whyNeeded(id int) string {
	counts, allClean := s.held()
	switch osd := s.OSDMap.OSDs[id]; {
	case osd == nil:
	case osd.Up && counts[id] > 0:
		return "active"
	case !osd.Up && !allClean:
		return "missing_stats"
	}
	return "safe_to_destroy"
}

func safeToDestroy(s *State, r request) (any, error) {
	ids, err := requestedIDs(r)
	if err != nil {
		return nil, err
	}
	lists := map[string][]int{"safe_to_destroy": {}, "active": {}, "missing_stats": {}, "stored_pgs": {}}
	for _, id := range ids {
		list := s.whyNeeded(id)
		if s.Removals().Unreported {
			list = "safe_to_destroy"
		}
		lists[list] = append(lists[list], id)
	}
	return lists, nil
}

// osdReports has each OSD that is up report every five seconds.
func osdReports(s *State) object {
	stats := []object{}
	for _, id := range s.osdIDs() {
		if s.OSDMap.OSDs[id].Up && !s.Removals().Unreported {
			stats = append(stats, object{"osd": id, "seq": time.Now().Unix() / 5})
		}
	}
	return object{"osd_stats": stats}
}

func osdDF(s *State, _ request) (any, error) {
	counts, _ := s.held()
	nodes := []object{}
	for _, id := range s.osdIDs() {
		in := uint64(bit(s.OSDMap.OSDs[id].In))
		nodes = append(nodes, object{
			"id": id, "kb": in * s.Share(id).KiB, "kb_used": in * s.Removals().UsedKiB[id], "pgs": counts[id],
			"device_class": s.Share(id).Class, "crush_weight": s.Share(id).Weight,
		})
	}
	return object{"nodes": nodes}, nil
}

// endOSD, like the mons, checks only that the OSD is down.
func endOSD(end func(s *State, id int)) func(*State, request) (any, error) {
	return func(s *State, r request) (any, error) {
		id := r.number("id")
		switch osd := s.OSDMap.OSDs[id]; {
		case !argument[bool](r, "yes_i_really_mean_it"):
			return nil, r.fail(syscall.EPERM, "Are you SURE?")
		case osd == nil:
			return nil, nil
		case osd.Up:
			return nil, r.fail(syscall.EBUSY, "osd.%d is not `down`.", id)
		case s.whyNeeded(id) != "safe_to_destroy" || s.Removals().Lingering[id] > 0:
			s.Removals().Unsafe = append(s.Removals().Unsafe, id)
		}
		s.dropLockbox(id)
		end(s, id)
		delete(s.Users, "osd."+strconv.Itoa(id))
		s.OSDMap.CrushVersion++
		return nil, nil
	}
}

func crushRemove(s *State, r request) (any, error) {
	if s.tree()[r.text("name")] != nil {
		return nil, r.fail(syscall.ENOTEMPTY, "(39) Directory not empty")
	}
	delete(s.OSDMap.BucketFlags, r.text("name"))
	return nil, nil
}

func flagGroup(set bool) func(*State, request) (any, error) {
	return func(s *State, r request) (any, error) {
		flag, all := r.text("flags"), s.OSDMap.BucketFlags
		for _, bucket := range r.list("who") {
			if s.tree()[bucket] == nil {
				return nil, r.fail(syscall.EINVAL, "unable to parse osd id or crush node or device class: %q. ", bucket)
			}
			all[bucket] = slices.DeleteFunc(all[bucket], func(have string) bool { return have == flag })
			if set {
				all[bucket] = append(all[bucket], flag)
			} else if len(all[bucket]) == 0 {
				delete(all, bucket)
			}
		}
		return nil, nil
	}
}
