package ceph

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/google/uuid"
)

// FSMirrorToken lets another cluster copy snapshots into one of this cluster's filesystems.
type FSMirrorToken struct {
	FSID       string `json:"fsid"`
	Filesystem string `json:"filesystem"`
	User       string `json:"user"`
	Site       string `json:"site_name"`
	Key        string `json:"key"`
	MonHost    string `json:"mon_host"`
}

// String describes the token without its key.
func (t FSMirrorToken) String() string {
	return fmt.Sprintf("filesystem %s of cluster %s", t.Filesystem, t.FSID)
}

// GoString keeps the key out of %#v.
func (t FSMirrorToken) GoString() string { return t.String() }

// Encode gives the text that ceph fs snapshot mirror peer_bootstrap import reads.
func (t FSMirrorToken) Encode() []byte {
	text, _ := json.Marshal(t) // it holds only strings
	return base64.StdEncoding.AppendEncode(nil, text)
}

// Peer is the part of the token that the filesystem map holds.
func (t FSMirrorToken) Peer() FSPeer {
	return FSPeer{User: t.User, Site: t.Site, Filesystem: t.Filesystem}
}

// Access is the rest.
func (t FSMirrorToken) Access() FSPeerAccess {
	return FSPeerAccess{FSID: t.FSID, Key: t.Key, MonHost: t.MonHost}
}

// Target says how to reach the token's cluster.
func (t FSMirrorToken) Target() (Target, error) {
	mons, err := ParseMonHost(t.MonHost)
	if err != nil {
		return Target{}, err
	}
	target := Target{FSID: t.FSID, Mons: mons, User: t.User, Key: t.Key}
	return target, target.Validate()
}

// The mons split USER@SITE, and take these characters.
var peerName = regexp.MustCompile(`^[\w.-]+$`)

// ParseFSMirrorToken is the reverse of Encode. Its errors do not quote the text.
func ParseFSMirrorToken(text []byte) (t FSMirrorToken, err error) {
	if err := decodeToken(text, &t); err != nil {
		return FSMirrorToken{}, err
	}
	fsid, err := uuid.Parse(t.FSID)
	switch {
	case err != nil:
		err = errors.New("it names no fsid")
	case !peerName.MatchString(t.Filesystem):
		err = errors.New("it names no filesystem, and may be the token of a pool")
	case !peerName.MatchString(t.Site) || !peerName.MatchString(t.User) || !strings.HasPrefix(t.User, "client."):
		err = errors.New("its site_name or its user is not a name that Ceph takes")
	default:
		t.FSID = fsid.String()
		_, err = t.Target()
	}
	if err != nil {
		return FSMirrorToken{}, err
	}
	return t, nil
}

// decodeToken reads the base64 of JSON, in which Ceph writes tokens.
func decodeToken[T any](text []byte, token *T) error {
	decode := func(text []byte) ([]byte, error) {
		return base64.StdEncoding.DecodeString(strings.Join(strings.Fields(string(text)), ""))
	}
	decoded, err := decode(text)
	switch {
	case err != nil:
		return errors.New("it is not base64")
	case len(decoded) == 0:
		return errors.New("it is empty")
	case json.Unmarshal(decoded, token) == nil:
		return nil
	}
	if inner, err := decode(decoded); err == nil && json.Valid(inner) {
		return errors.New("it is encoded in base64 once too often")
	}
	return errors.New("it does not hold a token's JSON")
}
