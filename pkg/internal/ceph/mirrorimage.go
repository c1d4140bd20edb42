package ceph

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"
)

// Space is where the image is listed.
func (i ImageSpec) Space() ImageSpace { return ImageSpace{i.Pool, i.Namespace} }

// Image names an image of the space.
func (s ImageSpace) Image(name string) ImageSpec { return ImageSpec{s.Pool, s.Namespace, name} }

func (i ImageSpec) flags(more ...string) []string {
	return i.Space().flags(append(more, "--image="+i.Name)...)
}

// MirroredImage is what the daemons report of one image. The embedded report is that of this cluster's.
type MirroredImage struct {
	Name string `json:"name"`
	SiteReport
	Peers []SiteReport `json:"peer_sites"`
}

// SiteReport is what one site's rbd-mirror daemon says of an image. It trails the facts by up to 30 s.
type SiteReport struct {
	// State is such as "up+replaying". It starts with "down" if the daemon has gone.
	State       string `json:"state"`
	Description string `json:"description"`
	LastUpdate  string `json:"last_update"`
}

// Up reports whether the daemon is still there.
func (r SiteReport) Up() bool { return strings.HasPrefix(r.State, "up+") }

// HoldsPrimary reports whether the daemon finds its own site's image to be the primary.
func (r SiteReport) HoldsPrimary() bool { return r.Up() && r.Description == "local image is primary" }

// Failed reports whether the daemon cannot copy the image.
func (r SiteReport) Failed() bool { return r.State == "up+error" }

// Updated is the time of the report.
func (r SiteReport) Updated() time.Time {
	updated, _ := time.Parse(time.DateTime, r.LastUpdate)
	return updated
}

// Replay is how far a site has come in following a primary.
type Replay struct {
	// Copied and Newest are the times at which the primary took the last snapshot that is copied whole, and its last.
	Copied int64 `json:"local_snapshot_timestamp"`
	Newest int64 `json:"remote_snapshot_timestamp"`
	// EntriesBehind is set for an image with a journal, and SecondsToGo while those are being replayed.
	EntriesBehind *int64 `json:"entries_behind_primary"`
	SecondsToGo   int64  `json:"seconds_until_synced"`
}

// Replay splits the description into its words and its figures, which are zero unless the site follows a primary.
func (r SiteReport) Replay() (words string, replay Replay) {
	words, figures, found := strings.Cut(r.Description, ", {")
	if found && json.Unmarshal([]byte("{"+figures), &replay) != nil {
		replay = Replay{}
	}
	return words, replay
}

// ImageReport returns what this site's daemon says of an image.
func (c *Client) ImageReport(ctx context.Context, image ImageSpec) (SiteReport, error) {
	return queryTool[SiteReport](ctx, c, "rbd mirror image status", image.flags())
}

// ImageRole is an image's part in mirroring, read from the image itself.
type ImageRole struct {
	// Mode is snapshot or journal, and GlobalID is the same at every site. Both are empty if the image is not mirrored.
	Mode     string `json:"mode"`
	GlobalID string `json:"global_id"`
	Primary  bool   `json:"primary"`
}

// ImageRole returns an image's role. If there is no such image, the error satisfies IsNotFound.
func (c *Client) ImageRole(ctx context.Context, image ImageSpec) (ImageRole, error) {
	reply, err := queryTool[struct {
		Mirroring ImageRole `json:"mirroring"`
	}](ctx, c, "rbd info", image.flags())
	return reply.Mirroring, err
}

// MirrorSnapshot is a snapshot by which an image is mirrored.
type MirrorSnapshot struct {
	ID uint64
	// CopyOf is the id of the other site's snapshot, and 0 for one that was taken here.
	CopyOf            uint64
	Demoted, Complete bool
}

// MirrorSnapshots are those of one image.
type MirrorSnapshots []MirrorSnapshot

// Last returns the newest, or the zero value.
func (all MirrorSnapshots) Last() (last MirrorSnapshot) {
	for _, s := range all {
		if s.ID > last.ID {
			last = s
		}
	}
	return last
}

// MirrorSnapshots lists an image's.
func (c *Client) MirrorSnapshots(ctx context.Context, image ImageSpec) (all MirrorSnapshots, err error) {
	snapshots, err := queryTool[[]struct {
		ID        uint64 `json:"id"`
		Namespace struct {
			Type     string `json:"type"`
			State    string `json:"state"`
			Complete bool   `json:"complete"`
			CopyOf   uint64 `json:"primary_snap_id"`
		} `json:"namespace"`
	}](ctx, c, "rbd snap list", image.flags("--all"))
	for _, s := range snapshots {
		if n := s.Namespace; n.Type == "mirror" {
			all = append(all, MirrorSnapshot{ID: s.ID, CopyOf: n.CopyOf, Demoted: n.State == "demoted", Complete: n.Complete})
		}
	}
	return all, err
}

// ImageClients returns the addresses of those who have the image open, other than the rbd-mirror daemons of any site.
func (c *Client) ImageClients(ctx context.Context, image ImageSpec) (clients []string, err error) {
	status, err := queryTool[struct {
		Watchers []struct{ Address string }
	}](ctx, c, "rbd status", image.flags())
	if err != nil || len(status.Watchers) == 0 {
		return nil, err
	}
	// librbd tells the daemons from clients in the same way.
	daemons, err := c.runTool(ctx, ToolCall{Command: "rados listwatchers", Flags: image.Space().flags(),
		Operands: []string{mirroringObject}})
	for _, watcher := range status.Watchers {
		if !strings.Contains(string(daemons), "watcher="+watcher.Address+" ") {
			clients = append(clients, watcher.Address)
		}
	}
	return clients, err
}

// DemoteImage makes a primary read-only, and marks the point from which another site may take over.
func (c *Client) DemoteImage(ctx context.Context, image ImageSpec) error {
	return c.rbd(ctx, "mirror image demote", image.flags())
}

// PromoteImage makes an image the primary. Unless forced, Ceph wants the last demotion that this site knows of to be its
// latest news; it does not ask the other site. A forced promotion drops a snapshot that is half copied.
func (c *Client) PromoteImage(ctx context.Context, image ImageSpec, force bool) error {
	if force {
		return c.rbd(ctx, "mirror image promote", image.flags("--force"))
	}
	return c.rbd(ctx, "mirror image promote", image.flags())
}

// ResyncImage has the daemon delete an image that is not primary, and copy it anew.
func (c *Client) ResyncImage(ctx context.Context, image ImageSpec) error {
	return c.rbd(ctx, "mirror image resync", image.flags())
}

const (
	mirroringObject = "rbd_mirroring"
	promotionLock   = "corvid-promotion"
)

// ErrPromotionLocked means that somebody else is promoting a pool's images.
var ErrPromotionLocked = errors.New("another promotion of the pool is under way")

// LockPromotion keeps others who call it from promoting the pool's images, until the lease ends or the result is called.
func (c *Client) LockPromotion(ctx context.Context, pool, cookie string, lease time.Duration) (func(context.Context) error, error) {
	space, lock := ImageSpace{Pool: pool}, []string{mirroringObject, promotionLock}
	// rados exits with 1 whatever went wrong, and each run of it is another client.
	_, lockErr := c.runTool(ctx, ToolCall{
		Command: "rados lock get", Operands: lock,
		Flags: space.flags("--lock-cookie="+cookie, "--lock-duration="+strconv.Itoa(int(lease.Seconds()))),
	})
	if lockErr != nil && !strings.Contains(lockErr.Error(), "busy") {
		return nil, lockErr
	}
	held, err := queryTool[struct {
		Lockers []struct{ Name, Cookie string }
	}](ctx, c, "rados lock info", space.flags(), lock...)
	switch {
	case err != nil:
		return nil, err
	case len(held.Lockers) != 1 || held.Lockers[0].Cookie != cookie:
		return nil, fmt.Errorf("%w, or one was cut short within the last %v", ErrPromotionLocked, lease)
	}
	return func(ctx context.Context) error {
		_, err := c.runTool(ctx, ToolCall{
			Command: "rados lock break", Flags: space.flags("--lock-cookie=" + cookie), Operands: append(lock, held.Lockers[0].Name),
		})
		return err
	}, nil
}
