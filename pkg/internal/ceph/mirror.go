package ceph

import (
	"cmp"
	"context"
	"path"
	"slices"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

// The modes of RBD mirroring.
const (
	MirrorDisabled = "disabled"
	MirrorImage    = "image"
	MirrorPool     = "pool"
	MirrorInitOnly = "init-only"
)

// The directions of a peer, seen from this cluster.
const (
	MirrorBothWays = "rx-tx"
	MirrorReceive  = "rx-only"
	MirrorSend     = "tx-only"
)

// ImageSpace is a pool, or one of its RADOS namespaces.
type ImageSpace struct{ Pool, Namespace string }

func (s ImageSpace) String() string { return path.Join(s.Pool, s.Namespace) }

func (s ImageSpace) flags(more ...string) []string {
	if s.Namespace != "" {
		more = append(more, "--namespace="+s.Namespace)
	}
	return append(more, "--pool="+s.Pool)
}

// MirrorInfo is how an ImageSpace is mirrored. Only a pool has a site and peers.
type MirrorInfo struct {
	Mode  string       `json:"mode"`
	Site  string       `json:"site_name"`
	Peers []MirrorPeer `json:"peers"`
	// Remote is the peers' RADOS namespace.
	Remote string `json:"-"`
}

// MirrorPeer is a cluster with which a pool is mirrored. Ceph adds one that only receives by itself, when its daemon makes contact.
type MirrorPeer struct {
	UUID       string `json:"uuid"`
	Direction  string `json:"direction"`
	Site       string `json:"site_name"`
	MirrorUUID string `json:"mirror_uuid"`
	Client     string `json:"client_name"`
}

// MirrorInfo returns the mode and the peers.
func (c *Client) MirrorInfo(ctx context.Context, s ImageSpace) (MirrorInfo, error) {
	reply, err := queryTool[struct {
		MirrorInfo
		Remote *string `json:"remote_namespace"`
	}](ctx, c, "rbd mirror pool info", s.flags())
	// An rbd before Ceph 20 knows only the namespace of the same name.
	reply.MirrorInfo.Remote = *cmp.Or(reply.Remote, &s.Namespace)
	return reply.MirrorInfo, err
}

// EnableMirroring sets the mode image or pool. The remote namespace cannot change while either is set.
func (c *Client) EnableMirroring(ctx context.Context, s ImageSpace, mode, remote string) error {
	flags := s.flags()
	if remote != s.Namespace {
		// rbd takes an empty value only as an argument of its own.
		flags = append(flags, "--remote-namespace", remote)
	}
	return c.rbd(ctx, "mirror pool enable", flags, mode)
}

// StopMirroring sets the mode disabled or init-only. In the mode pool, that has the peers delete their copies of all images.
func (c *Client) StopMirroring(ctx context.Context, s ImageSpace, mode string) error {
	if mode == MirrorInitOnly {
		return c.rbd(ctx, "mirror pool enable", s.flags(), mode)
	}
	return c.rbd(ctx, "mirror pool disable", s.flags())
}

// ImportMirrorToken adds the token's cluster as the pool's peer, or renews the way to it. With MirrorBothWays it does the
// same for this cluster in the peer's pool. It changes neither the direction nor the user of a peer that exists.
func (c *Client) ImportMirrorToken(ctx context.Context, pool string, token MirrorToken, direction string) error {
	_, err := c.runTool(ctx, ToolCall{
		Command: "rbd mirror pool peer bootstrap import", Flags: []string{"--direction=" + direction}, Operands: []string{pool, "-"},
		Input: token.Encode(),
	})
	return err
}

// SetMirrorPeer changes a peer's "direction" or "client".
func (c *Client) SetMirrorPeer(ctx context.Context, pool, uuid, field, value string) error {
	return c.rbd(ctx, "mirror pool peer set", nil, pool, uuid, field, value)
}

// RemoveMirrorPeer removes a peer, and the mirror snapshots that were kept for it.
func (c *Client) RemoveMirrorPeer(ctx context.Context, pool, uuid string) error {
	return c.rbd(ctx, "mirror pool peer remove", nil, pool, uuid)
}

// MirrorStatus is what the rbd-mirror daemons of all sites last reported of an ImageSpace.
type MirrorStatus struct {
	Summary cephv1.MirroringSummary `json:"summary"`
	Images  []MirroredImage         `json:"images"`
}

// MirrorStatus opens every image. It fails unless the mode is image or pool.
func (c *Client) MirrorStatus(ctx context.Context, s ImageSpace) (MirrorStatus, error) {
	if err := c.requireMgr(ctx); err != nil {
		return MirrorStatus{}, err
	}
	status, err := queryTool[MirrorStatus](ctx, c, "rbd mirror pool status", s.flags("--verbose"))
	if summary := &status.Summary; summary.ImageStates == (cephv1.MirroringStates{}) {
		summary.ImageStates = summary.States
	} else {
		summary.States = summary.ImageStates
	}
	return status, err
}

// MirroredSpace is an ImageSpace whose mirroring is on.
type MirroredSpace struct {
	ImageSpace
	MirrorInfo
}

// MirroredNamespaces returns those RADOS namespaces of a pool whose mirroring is on.
func (c *Client) MirroredNamespaces(ctx context.Context, pool string) (mirrored []MirroredSpace, err error) {
	namespaces, err := queryTool[[]struct{ Name string }](ctx, c, "rbd namespace list", ImageSpace{Pool: pool}.flags())
	for _, namespace := range namespaces {
		space := ImageSpace{pool, namespace.Name}
		info, err := c.MirrorInfo(ctx, space)
		if err != nil {
			return nil, err
		}
		if info.HasImages() {
			mirrored = append(mirrored, MirroredSpace{space, info})
		}
	}
	return mirrored, err
}

// HasImages reports whether the mode is one in which images are mirrored.
func (i MirrorInfo) HasImages() bool {
	return slices.Contains([]string{MirrorImage, MirrorPool}, i.Mode)
}
