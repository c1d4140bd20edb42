package ceph

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"
)

// MirroredFiles is the part of CephFS that mirroring needs.
type MirroredFiles interface {
	// ListSnapshots returns the snapshots of each directory, without those that it inherits. An absent directory has none.
	ListSnapshots(ctx context.Context, filesystem string, dirs []string) (map[string][]DirSnapshot, error)
	// EditMirrorMark gives edit the root's attribute ceph.mirror.info, or "", and stores what it returns if that differs.
	EditMirrorMark(ctx context.Context, filesystem string, edit func(mark string) string) error
}

// DirSnapshot is one snapshot of a directory. On a mirror's target, Taken is when the copy was complete.
type DirSnapshot struct {
	Name  string
	Taken time.Time
}

// FSMirroring is the mons' view of a mirrored filesystem.
type FSMirroring struct {
	// Peers are listed by UUID.
	Peers map[string]struct {
		Remote FSPeer `json:"remote"`
	} `json:"peers"`
}

// FSPeer is a filesystem to which snapshots are copied.
type FSPeer struct {
	User       string `json:"client_name"`
	Site       string `json:"cluster_name"`
	Filesystem string `json:"fs_name"`
}

// FSPeerAccess is how cephfs-mirror reaches a peer.
type FSPeerAccess struct {
	FSID    string `json:"fsid,omitempty"`
	Key     string `json:"key"`
	MonHost string `json:"mon_host"`
}

// MirrorSource is the filesystem that mirrors into another. Its zero value stands for none.
type MirrorSource struct {
	FSID         string
	FilesystemID int
}

const mirrorMarkFormat = "cluster_id=%s fs_id=%d"

// EditMirrorSource gives edit the source that a filesystem is marked with, and marks it with the result.
func (c *Client) EditMirrorSource(ctx context.Context, fs string, edit func(MirrorSource) MirrorSource) error {
	objects, err := c.objects()
	if err != nil {
		return err
	}
	return objects.EditMirrorMark(ctx, fs, func(mark string) string {
		var source MirrorSource
		// The MDS takes no other format, so only an absent mark does not scan.
		_, _ = fmt.Sscanf(mark, mirrorMarkFormat, &source.FSID, &source.FilesystemID)
		if source = edit(source); source == (MirrorSource{}) {
			return ""
		}
		return fmt.Sprintf(mirrorMarkFormat, source.FSID, source.FilesystemID)
	})
}

// EnableFSMirroring needs the mgr's module mirroring.
func (c *Client) EnableFSMirroring(ctx context.Context, fs string) error {
	return c.tellMgr(ctx, "fs snapshot mirror enable", args{"fs_name": fs}, nil)
}

// DisableFSMirroring also forgets the peers. The list of directories stays.
func (c *Client) DisableFSMirroring(ctx context.Context, fs string) error {
	return c.do(ctx, "fs mirror disable", args{"fs_name": fs})
}

// FSPeerKey names the config-key that holds an FSPeerAccess.
func FSPeerKey(fs, uuid string) string { return "cephfs/mirror/peer/" + fs + "/" + uuid }

// AddFSPeer does the local half of the mgr's peer_bootstrap import. That command would write the peer's key to the audit
// log, and stall its module for minutes if the peer does not answer.
func (c *Client) AddFSPeer(ctx context.Context, fs, uuid string, peer FSPeer, access FSPeerAccess) error {
	encoded, err := json.Marshal(access)
	if err != nil {
		return err
	}
	if err := c.ConfigKeySet(ctx, FSPeerKey(fs, uuid), encoded); err != nil {
		return err
	}
	return c.do(ctx, "fs mirror peer_add",
		args{"fs_name": fs, "uuid": uuid, "remote_cluster_spec": peer.User + "@" + peer.Site, "remote_fs_name": peer.Filesystem})
}

// FSPeerAccess is not found for a peer whose key is in the mirror daemon's own files.
func (c *Client) FSPeerAccess(ctx context.Context, fs, uuid string) (access FSPeerAccess, err error) {
	encoded, err := c.ConfigKeyGet(ctx, FSPeerKey(fs, uuid))
	if err == nil && json.Unmarshal(encoded, &access) != nil {
		err = fmt.Errorf("the config-key %s is not the JSON of a peer", FSPeerKey(fs, uuid))
	}
	return access, err
}

// RemoveFSPeer takes a peer out of the filesystem map. Its FSPeerKey stays.
func (c *Client) RemoveFSPeer(ctx context.Context, fs, uuid string) error {
	return c.do(ctx, "fs mirror peer_remove", args{"fs_name": fs, "uuid": uuid})
}

// MirroredDirs lists the first directories that are mirrored. It reads the mgr's own list, for which only later
// releases have a command.
func (c *Client) MirroredDirs(ctx context.Context, metadataPool string) ([]string, error) {
	objects, err := c.objects()
	if err != nil {
		return nil, err
	}
	const prefix = "dir_map_"
	dirs, err := objects.OmapKeys(ctx, Object{Pool: metadataPool, Name: "cephfs_mirror"}, prefix, listLimit)
	for i := range dirs {
		dirs[i] = strings.TrimPrefix(dirs[i], prefix)
	}
	return dirs, err
}

// DirSnapshots returns the snapshots of each directory, oldest first. An MDS must be active.
func (c *Client) DirSnapshots(ctx context.Context, fs string, dirs []string) (map[string][]DirSnapshot, error) {
	objects, err := c.objects()
	if err != nil {
		return nil, err
	}
	byDir, err := objects.ListSnapshots(ctx, fs, dirs)
	for _, snapshots := range byDir {
		slices.SortStableFunc(snapshots, func(a, b DirSnapshot) int { return a.Taken.Compare(b.Taken) })
	}
	return byDir, err
}

// FSMirrorDaemon is what one cephfs-mirror reports.
type FSMirrorDaemon struct {
	ID          int64 `json:"daemon_id"`
	Filesystems []struct {
		ID          int    `json:"filesystem_id"`
		Name        string `json:"name"`
		Directories int    `json:"directory_count"`
		Peers       []struct {
			UUID   string `json:"uuid"`
			Remote FSPeer `json:"remote"`
			Stats  struct {
				Failures   int `json:"failure_count"`
				Recoveries int `json:"recovery_count"`
			} `json:"stats"`
		} `json:"peers"`
	} `json:"filesystems"`
}

// FSMirrorDaemons needs the mgr's module mirroring.
func (c *Client) FSMirrorDaemons(ctx context.Context) ([]FSMirrorDaemon, error) {
	return queryMgr[[]FSMirrorDaemon](ctx, c, "fs snapshot mirror daemon status", nil)
}
