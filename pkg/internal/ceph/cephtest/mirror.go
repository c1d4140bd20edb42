package cephtest

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"github.com/google/uuid"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// Mirroring is that of a pool or a RADOS namespace. Nothing is copied by itself: a test plays the daemons.
type Mirroring struct {
	Mode, Remote string
	// Peers are those of a pool.
	Peers  []ceph.MirrorPeer
	Images map[string]*MirroredImage
}

type poolMirroring struct {
	spaces    map[string]*Mirroring
	schedules ceph.MirrorSchedules
	lockedBy  string
}

type mirroredPools map[int]*poolMirroring

func (s *State) poolMirroring(pool string) *poolMirroring {
	all, id := extension[mirroredPools](s), s.OSDMap.Pools[pool].ID
	if *all == nil {
		*all = mirroredPools{}
	}
	if (*all)[id] == nil {
		(*all)[id] = &poolMirroring{spaces: map[string]*Mirroring{}, schedules: ceph.MirrorSchedules{}}
	}
	return (*all)[id]
}

// Mirroring returns that of a space in a pool that exists.
func (s *State) Mirroring(space ceph.ImageSpace) *Mirroring {
	spaces := s.poolMirroring(space.Pool).spaces
	if spaces[space.Namespace] == nil {
		spaces[space.Namespace] = &Mirroring{Mode: ceph.MirrorDisabled, Remote: space.Namespace, Images: map[string]*MirroredImage{}}
	}
	return spaces[space.Namespace]
}

// MirrorSchedules returns those within a pool that exists.
func (s *State) MirrorSchedules(pool string) ceph.MirrorSchedules {
	return s.poolMirroring(pool).schedules
}

func (m *Mirroring) hasImages() bool { return m.Mode == ceph.MirrorImage || m.Mode == ceph.MirrorPool }

func (s *State) siteName() string { return cmp.Or(s.ConfigKeys["rbd/mirror/site_name"], s.FSID) }

const importCommand = "rbd mirror pool peer bootstrap import"

func init() {
	tools["rbd namespace list"] = tool{run: func(r toolRun) (any, error) {
		return sliceutil.Map(r.namespacesOf(r.space.Pool), func(name string) object { return object{"name": name} }), nil
	}}
	tools["rbd mirror pool info"] = tool{run: mirrorInfo}
	tools["rbd mirror pool status"] = tool{run: mirrorStatus}
	tools["rbd mirror pool enable"] = tool{write: true, run: func(r toolRun) (any, error) { return nil, setMirrorMode(r, r.Operands[0]) }}
	tools["rbd mirror pool disable"] = tool{write: true, run: func(r toolRun) (any, error) {
		return nil, setMirrorMode(r, ceph.MirrorDisabled)
	}}
	tools["rbd mirror pool peer remove"] = tool{write: true, run: func(r toolRun) (any, error) {
		r.Peers = slices.DeleteFunc(r.Peers, func(p ceph.MirrorPeer) bool { return p.UUID == r.Operands[1] })
		delete(r.ConfigKeys, ceph.MirrorPeerKey(r.OSDMap.Pools[r.space.Pool].ID, r.Operands[1]))
		return nil, nil
	}}
	tools["rbd mirror pool peer set"] = tool{write: true, run: func(r toolRun) (any, error) {
		i := slices.IndexFunc(r.Peers, func(p ceph.MirrorPeer) bool { return p.UUID == r.Operands[1] })
		if i < 0 {
			return nil, r.fail(syscall.ENOENT, "mirror peer does not exist")
		}
		*map[string]*string{"client": &r.Peers[i].Client, "direction": &r.Peers[i].Direction}[r.Operands[2]] = r.Operands[3]
		return nil, nil
	}}
	register("rbd mirror snapshot schedule list", handler{mgr: true, run: onSchedules(listSchedules)})
	register("rbd mirror snapshot schedule add", handler{mgr: true, write: true, run: onSchedules(
		func(all ceph.MirrorSchedules, level ceph.ScheduleLevel, schedule cephv1.RBDSchedule) any {
			if !slices.Contains(all[level], schedule) {
				all[level] = append(all[level], schedule)
			}
			return nil
		})})
	register("rbd mirror snapshot schedule remove", handler{mgr: true, write: true, run: onSchedules(
		func(all ceph.MirrorSchedules, level ceph.ScheduleLevel, schedule cephv1.RBDSchedule) any {
			if all[level] = slices.DeleteFunc(all[level], func(s cephv1.RBDSchedule) bool { return s == schedule }); len(all[level]) == 0 {
				delete(all, level)
			}
			return nil
		})})
}

func mirrorInfo(r toolRun) (any, error) {
	reply := object{"mode": r.Mode}
	if r.Mode == ceph.MirrorDisabled {
		return reply, nil
	}
	if reply["remote_namespace"] = r.Remote; r.space.Namespace == "" {
		reply["site_name"], reply["peers"] = r.siteName(), sliceutil.Map(r.Peers, func(p ceph.MirrorPeer) object {
			return object{"uuid": p.UUID, "direction": p.Direction, "site_name": p.Site, "mirror_uuid": p.MirrorUUID,
				"client_name": p.Client}
		})
	}
	return reply, nil
}

func mirrorStatus(r toolRun) (any, error) {
	if !r.hasImages() {
		return nil, r.fail(syscall.EINVAL, "mirroring not enabled on the pool")
	}
	images, states := []object{}, map[string]int{}
	for _, name := range slices.Sorted(maps.Keys(r.Images)) {
		image := r.Images[name].status()
		image["name"], images = name, append(images, image)
		_, state, _ := strings.Cut(r.Images[name].Report.State, "+")
		states[cmp.Or(state, "unknown")]++
	}
	return object{"summary": object{"health": "OK", "daemon_health": "OK", "image_health": "OK", "states": states}, "images": images}, nil
}

func setMirrorMode(r toolRun, mode string) error {
	remote, named := flag(r.ToolCall, "remote-namespace")
	if !named {
		remote = r.space.Namespace
	}
	switch stops := mode == ceph.MirrorDisabled || mode == ceph.MirrorInitOnly; {
	case mode == ceph.MirrorDisabled && len(r.Peers) > 0:
		return r.fail(syscall.EBUSY, "mirror peers still registered")
	case stops && r.Mode == ceph.MirrorImage && len(r.Images) > 0:
		return r.fail(syscall.EINVAL, "there are still images with mirroring enabled")
	case stops:
		clear(r.Images)
	case r.hasImages() && remote != r.Remote:
		return r.fail(syscall.EINVAL, "cannot modify remote namespace when mirroring is enabled")
	}
	r.Mode, r.Remote = mode, remote
	return nil
}

// importToken changes the other site first, as librbd does.
func (n *conn) importToken(ctx context.Context, call ceph.ToolCall) error {
	token, err := ceph.ParseMirrorToken(call.Input)
	if err != nil {
		return ceph.NewError(call.Command, syscall.EINVAL, "failed to import peer bootstrap token")
	}
	own, err := ceph.NewClient(n).OwnMirrorToken(ctx, "", "")
	if err == nil && own.FSID == token.FSID {
		err = ceph.NewError(call.Command, syscall.EINVAL, "cannot import token for local cluster")
	}
	if err != nil {
		return err
	}
	target, _ := token.Target()
	remote, err := n.dialNeighbour(ctx, target)
	if err != nil {
		return err
	}
	var ourSite, theirSite string
	n.cluster.Read(func(s *State) { ourSite = s.siteName() })
	direction, _ := flag(call, "direction")
	_, err = remote.runTool(ctx, call, tool{write: true, run: func(r toolRun) (any, error) {
		if theirSite = r.siteName(); r.Mode == ceph.MirrorDisabled {
			return nil, r.fail(syscall.ENOSYS, "mirroring is not enabled on remote peer")
		} else if direction != ceph.MirrorBothWays {
			return nil, nil
		}
		return nil, addPeer(r, ourSite, own, direction)
	}})
	if err == nil {
		_, err = n.runTool(ctx, call, tool{write: true, run: func(r toolRun) (any, error) {
			return nil, addPeer(r, theirSite, token, direction)
		}})
	}
	return err
}

func addPeer(r toolRun, site string, token ceph.MirrorToken, direction string) error {
	if len(r.Peers) == 0 {
		r.Peers = []ceph.MirrorPeer{{UUID: uuid.NewString(), Direction: direction, Site: site, Client: "client." + token.ClientID}}
	}
	if r.Peers[0].Site != site {
		return r.fail(syscall.EINVAL, "multiple peers are not currently supported")
	}
	way, err := json.Marshal(object{"mon_host": token.MonHost, "key": token.Key})
	r.ConfigKeys[ceph.MirrorPeerKey(r.OSDMap.Pools[r.space.Pool].ID, r.Peers[0].UUID)] = string(way)
	return err
}

func onSchedules(run func(ceph.MirrorSchedules, ceph.ScheduleLevel, cephv1.RBDSchedule) any) func(*State, request) (any, error) {
	return func(s *State, r request) (any, error) {
		level := ceph.ScheduleLevel(r.text("level_spec"))
		pool, namespace, _ := level.Parts()
		space := ceph.ImageSpace{Pool: pool, Namespace: strings.TrimPrefix(namespace, "-")}
		if !s.hasSpace(space) || space.Namespace != "" && s.Mirroring(space).Mode != ceph.MirrorImage {
			return nil, r.fail(syscall.EINVAL, "%s does not exist, or is not in mirror image mode", space)
		}
		schedule := cephv1.RBDSchedule{Interval: r.text("interval"), StartTime: r.text("start_time")}
		if minutes, err := strconv.Atoi(strings.TrimSuffix(schedule.Interval, "m")); err == nil && minutes%60 == 0 {
			schedule.Interval = strconv.Itoa(minutes/60) + "h"
		}
		if len(schedule.StartTime) == len("15:04") {
			schedule.StartTime += ":00"
		}
		return run(s.MirrorSchedules(pool), level, schedule), nil
	}
}

func listSchedules(all ceph.MirrorSchedules, _ ceph.ScheduleLevel, _ cephv1.RBDSchedule) any {
	reply := object{}
	for level, schedules := range all {
		reply["id of "+string(level)] = object{"name": level, "schedule": sliceutil.Map(schedules, func(s cephv1.RBDSchedule) object {
			return object{"interval": s.Interval, "start_time": s.StartTime}
		})}
	}
	return reply
}
