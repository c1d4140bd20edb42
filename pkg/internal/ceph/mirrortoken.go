package ceph

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/google/uuid"
)

// MirrorPeerEntity is the user as whom the rbd-mirror daemons of other clusters read this one.
const MirrorPeerEntity = "client.rbd-mirror-peer"

// MirrorToken lets another cluster mirror this one's images.
type MirrorToken struct {
	FSID     string `json:"fsid"`
	ClientID string `json:"client_id"`
	Key      string `json:"key"`
	MonHost  string `json:"mon_host"`
	// Namespace is the cluster's in Kubernetes, and so its clusterID to ceph-csi. Ceph's own tokens lack it.
	Namespace string `json:"namespace,omitempty"`
}

// String describes the token without its key.
func (t MirrorToken) String() string { return fmt.Sprintf("cluster %s at %s", t.FSID, t.MonHost) }

// GoString keeps the key out of %#v.
func (t MirrorToken) GoString() string { return t.String() }

// Encode gives the text that rbd mirror pool peer bootstrap import reads.
func (t MirrorToken) Encode() []byte {
	text, _ := json.Marshal(t) // it holds only strings
	return base64.StdEncoding.AppendEncode(nil, text)
}

// Target says how to reach the token's cluster.
func (t MirrorToken) Target() (Target, error) {
	mons, err := ParseMonHost(t.MonHost)
	if err != nil {
		return Target{}, err
	}
	target := Target{FSID: t.FSID, Mons: mons, User: "client." + t.ClientID, Key: t.Key}
	if ValidateEntity(target.Entity()) != nil {
		return Target{}, errors.New("its client_id is not the name of a Ceph user")
	}
	return target, target.Validate()
}

// ParseMirrorToken is the reverse of Encode. Its errors do not quote the text.
func ParseMirrorToken(text []byte) (t MirrorToken, err error) {
	if err := decodeToken(text, &t); err != nil {
		return MirrorToken{}, err
	}
	fsid, err := uuid.Parse(t.FSID)
	if err != nil {
		return MirrorToken{}, errors.New("it names no fsid")
	}
	t.FSID = fsid.String()
	if _, err := t.Target(); err != nil {
		return MirrorToken{}, err
	}
	return t, nil
}

// OwnMirrorToken returns this cluster's token. If its user has to be made, that gets a key of this type.
func (c *Client) OwnMirrorToken(ctx context.Context, namespace string, keyType KeyType) (MirrorToken, error) {
	user, err := c.AuthGet(ctx, MirrorPeerEntity)
	if IsNotFound(err) {
		user, err = c.AuthGetOrCreate(ctx, MirrorPeerEntity, Caps{"mon": "profile rbd-mirror-peer", "osd": "profile rbd"}, keyType)
	}
	if err != nil {
		return MirrorToken{}, err
	}
	quorum, err := c.Quorum(ctx)
	if err != nil {
		return MirrorToken{}, err
	}
	monHost, err := MonHost(quorum.Addresses())
	return MirrorToken{
		FSID: quorum.FSID, ClientID: strings.TrimPrefix(MirrorPeerEntity, "client."), Key: user.Key, MonHost: monHost, Namespace: namespace,
	}, err
}

// MirrorSiteName returns the name by which the cluster's peers know it.
func (c *Client) MirrorSiteName(ctx context.Context, fsid string) (string, error) {
	name, err := c.ConfigKeyGet(ctx, "rbd/mirror/site_name")
	if IsNotFound(err) || err == nil && len(name) == 0 {
		return fsid, nil
	}
	return string(name), err
}

// MirrorPeerKey is the config-key under which Ceph keeps the way to a pool's peer.
func MirrorPeerKey(poolID int, peer string) string {
	return fmt.Sprintf("rbd/mirror/peer/%d/%s", poolID, peer)
}

// StoredMirrorToken returns what the rbd-mirror daemons use to reach a peer. It has no FSID. If Ceph has none, as for a
// peer that only receives, the error satisfies IsNotFound.
func (c *Client) StoredMirrorToken(ctx context.Context, poolID int, peer MirrorPeer) (MirrorToken, error) {
	text, err := c.ConfigKeyGet(ctx, MirrorPeerKey(poolID, peer.UUID))
	if err != nil {
		return MirrorToken{}, err
	}
	token, err := decode[MirrorToken]("config-key get", text)
	token.ClientID = strings.TrimPrefix(peer.Client, "client.")
	return token, err
}
