package cephtest

import (
	"cmp"
	"slices"
	"syscall"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// MirroredImage is an image that is mirrored by snapshots.
type MirroredImage struct {
	GlobalID string
	// Last is its newest mirror snapshot. The image is primary if that was taken here and is no demotion.
	Last    ceph.MirrorSnapshot
	Earlier []ceph.MirrorSnapshot
	// Report and Peers are what the daemons last said.
	Report  ceph.SiteReport
	Peers   []ceph.SiteReport
	Clients []string
	// Resyncs counts the requests to copy it anew.
	Resyncs int
}

// Primary reports whether the image takes writes.
func (i *MirroredImage) Primary() bool { return i.Last.CopyOf == 0 && !i.Last.Demoted }

func (i *MirroredImage) status() object {
	show := func(r ceph.SiteReport) object {
		return object{"state": cmp.Or(r.State, "down+unknown"), "description": r.Description, "last_update": r.LastUpdate}
	}
	status := show(i.Report)
	status["peer_sites"] = sliceutil.Map(i.Peers, show)
	return status
}

const daemonAddress = "192.0.2.250:0/1"

func init() {
	onImage := func(command string, write bool, run func(toolRun, *MirroredImage) (any, error)) {
		tools[command] = tool{write: write, run: func(r toolRun) (any, error) {
			name, _ := flag(r.ToolCall, "image")
			if r.Images[name] == nil {
				return nil, r.fail(syscall.ENOENT, "error opening image "+name)
			}
			return run(r, r.Images[name])
		}}
	}
	onImage("rbd mirror image status", false, func(_ toolRun, i *MirroredImage) (any, error) { return i.status(), nil })
	onImage("rbd info", false, func(_ toolRun, i *MirroredImage) (any, error) {
		return object{"mirroring": object{"mode": "snapshot", "global_id": i.GlobalID, "primary": i.Primary()}}, nil
	})
	onImage("rbd snap list", false, func(_ toolRun, i *MirroredImage) (any, error) {
		return sliceutil.Map(append(slices.Clone(i.Earlier), i.Last), func(s ceph.MirrorSnapshot) object {
			state := "non-primary"
			if s.Demoted {
				state = "demoted"
			} else if s.CopyOf == 0 {
				state = "primary"
			}
			return object{"id": s.ID, "namespace": object{
				"type": "mirror", "state": state, "complete": s.Complete, "primary_snap_id": s.CopyOf,
			}}
		}), nil
	})
	onImage("rbd status", false, func(_ toolRun, i *MirroredImage) (any, error) {
		return object{"watchers": sliceutil.Map(append([]string{daemonAddress}, i.Clients...), func(address string) object {
			return object{"address": address}
		})}, nil
	})
	onImage("rbd mirror image demote", true, func(r toolRun, i *MirroredImage) (any, error) {
		if !i.Primary() {
			return nil, r.fail(syscall.EINVAL, "image is not primary")
		}
		i.Earlier, i.Last = append(i.Earlier, i.Last), ceph.MirrorSnapshot{ID: i.Last.ID + 1, Demoted: true, Complete: true}
		return nil, nil
	})
	onImage("rbd mirror image promote", true, func(r toolRun, i *MirroredImage) (any, error) {
		switch _, force := flag(r.ToolCall, "force"); {
		case i.Primary():
			return nil, r.fail(syscall.EINVAL, "image is already primary")
		case !force && !i.Last.Demoted:
			return nil, r.fail(syscall.EBUSY, "image is primary within a remote cluster or demotion is not propagated yet")
		}
		i.Earlier, i.Last = append(i.Earlier, i.Last), ceph.MirrorSnapshot{ID: i.Last.ID + 1, Complete: true}
		return nil, nil
	})
	onImage("rbd mirror image resync", true, func(r toolRun, i *MirroredImage) (any, error) {
		if i.Primary() {
			return nil, r.fail(syscall.EINVAL, "image is primary, cannot resync to itself")
		}
		i.Resyncs++
		return nil, nil
	})
	tools["rados listwatchers"] = tool{run: func(toolRun) (any, error) {
		return []byte("watcher=" + daemonAddress + " client.4100 cookie=1\n"), nil
	}}
	tools["rados lock get"] = tool{write: true, run: func(r toolRun) (any, error) {
		if r.pool.lockedBy != "" {
			return nil, r.fail(syscall.EPERM, "ERROR: failed locking: (16) Device or resource busy")
		}
		r.pool.lockedBy, _ = flag(r.ToolCall, "lock-cookie")
		return nil, nil
	}}
	tools["rados lock info"] = tool{run: func(r toolRun) (any, error) {
		return object{"lockers": []object{{"name": "client.4101", "cookie": r.pool.lockedBy}}}, nil
	}}
	tools["rados lock break"] = tool{write: true, run: func(r toolRun) (any, error) { r.pool.lockedBy = ""; return nil, nil }}
}
