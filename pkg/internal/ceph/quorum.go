package ceph

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// ElectionStrategy is how mons choose their leader.
type ElectionStrategy int

// The election strategies, by their numbers in the monmap.
const (
	ElectionClassic ElectionStrategy = 1 + iota
	ElectionDisallow
	ElectionConnectivity
)

// Quorum is the monmap, and who of it is in quorum.
type Quorum struct {
	FSID          string
	Epoch         int // of the monmap
	ElectionEpoch int
	Mons          []Mon // by rank
	Leader        string
	MinMonRelease int
	Strategy      ElectionStrategy
	StretchMode   bool
	Tiebreaker    string
	Ciphers       Ciphers
}

// Mon is one member of the monmap.
type Mon struct {
	Name     string
	Rank     int
	V1, V2   string            // host:port; either may be empty
	Location map[string]string // CRUSH type to bucket
	InQuorum bool
}

// Address is the host:port to publish: that of msgr1 if the mon has one, else that of msgr2.
func (m Mon) Address() string { return cmp.Or(m.V1, m.V2) }

// IP is the mon's address without a port.
func (m Mon) IP() string { return hostOf(m.Address()) }

// Ciphers are the monmap's cephx settings. They are empty until every mon supports aes256k.
type Ciphers struct {
	Allowed   []KeyType // sorted
	Preferred KeyType   // for new keys
	Service   KeyType   // for the rotating service keys
}

// Mon finds a member by name.
func (q Quorum) Mon(name string) (Mon, bool) {
	return sliceutil.Find(q.Mons, func(mon Mon) bool { return mon.Name == name })
}

// Has reports whether the named mon is in quorum.
func (q Quorum) Has(name string) bool {
	mon, _ := q.Mon(name)
	return mon.InQuorum
}

// In returns the sorted names of the mons in quorum.
func (q Quorum) In() []string { return q.names(true) }

// Out returns the sorted names of the members that are not in quorum.
func (q Quorum) Out() []string { return q.names(false) }

func (q Quorum) names(inQuorum bool) []string {
	var names []string
	for _, mon := range q.Mons {
		if mon.InQuorum == inQuorum {
			names = append(names, mon.Name)
		}
	}
	slices.Sort(names)
	return names
}

type cipherReply struct {
	Name KeyType `json:"name"`
}

// keyType is empty for the "none" of a monmap that has no cipher settings yet.
func (r cipherReply) keyType() KeyType {
	if r.Name == "none" {
		return ""
	}
	return r.Name
}

type quorumReply struct {
	ElectionEpoch int      `json:"election_epoch"`
	Names         []string `json:"quorum_names"`
	Leader        string   `json:"quorum_leader_name"`
	Map           struct {
		Epoch         int              `json:"epoch"`
		FSID          string           `json:"fsid"`
		MinMonRelease int              `json:"min_mon_release"`
		Strategy      ElectionStrategy `json:"election_strategy"`
		StretchMode   bool             `json:"stretch_mode"`
		Tiebreaker    string           `json:"tiebreaker_mon"`
		Allowed       []cipherReply    `json:"auth_allowed_ciphers"`
		Preferred     cipherReply      `json:"auth_preferred_cipher"`
		Service       cipherReply      `json:"auth_service_cipher"`
		Mons          []struct {
			Name     string        `json:"name"`
			Rank     int           `json:"rank"`
			Addrs    addrVec       `json:"public_addrs"`
			Location locationReply `json:"crush_location"`
		} `json:"mons"`
	} `json:"monmap"`
}

// locationReply reads both "{zone=a}" (Ceph 18) and [{"key":"zone","val":"a"}] (Ceph 20).
type locationReply map[string]string

func (l *locationReply) UnmarshalJSON(data []byte) error {
	location := locationReply{}
	var text string
	var pairs []struct{ Key, Val string }
	if json.Unmarshal(data, &text) != nil {
		if err := json.Unmarshal(data, &pairs); err != nil {
			return err
		}
	}
	for _, pair := range pairs {
		location[pair.Key] = pair.Val
	}
	for pair := range strings.SplitSeq(strings.Trim(text, "{}"), ",") {
		if level, bucket, ok := strings.Cut(pair, "="); ok {
			location[level] = bucket
		}
	}
	if len(location) > 0 {
		*l = location
	}
	return nil
}

// Quorum reads the monmap and the quorum. Without a quorum it times out.
func (c *Client) Quorum(ctx context.Context) (Quorum, error) {
	reply, err := query[quorumReply](ctx, c, "quorum_status", nil)
	if err != nil {
		return Quorum{}, err
	}
	m := reply.Map
	if len(m.Mons) == 0 {
		return Quorum{}, errors.New("the reply to ceph quorum_status lists no mon")
	}
	q := Quorum{
		FSID: m.FSID, Epoch: m.Epoch, ElectionEpoch: reply.ElectionEpoch, Leader: reply.Leader,
		MinMonRelease: m.MinMonRelease, Strategy: m.Strategy, StretchMode: m.StretchMode, Tiebreaker: m.Tiebreaker,
		Ciphers: Ciphers{Preferred: m.Preferred.keyType(), Service: m.Service.keyType()},
	}
	for _, cipher := range m.Allowed {
		q.Ciphers.Allowed = append(q.Ciphers.Allowed, cipher.Name)
	}
	slices.Sort(q.Ciphers.Allowed)
	for _, mon := range m.Mons {
		q.Mons = append(q.Mons, Mon{
			Name: mon.Name, Rank: mon.Rank, V1: mon.Addrs.of("v1"), V2: mon.Addrs.of("v2"),
			Location: mon.Location, InQuorum: slices.Contains(reply.Names, mon.Name),
		})
	}
	return q, nil
}

// MonAdd puts a mon in the monmap, at a host:port and in one CRUSH bucket. A mon that runs needs no such help.
func (c *Client) MonAdd(ctx context.Context, name, address, level, bucket string) error {
	return c.do(ctx, "mon add", args{"name": name, "addr": address, "location": []string{level + "=" + bucket}})
}

// MonRemove takes a mon out of the monmap. One that is not there is no error.
// Ceph refuses only the last mon: it does not check that a quorum remains.
func (c *Client) MonRemove(ctx context.Context, name string) error {
	return c.do(ctx, "mon rm", args{"name": name})
}

// The monmap settings that MonSet takes.
const (
	AllowedCiphers  = "auth_allowed_ciphers"
	PreferredCipher = "auth_preferred_cipher"
	ServiceCipher   = "auth_service_cipher"
)

// MonSet changes a monmap setting, which makes the mons hold an election.
func (c *Client) MonSet(ctx context.Context, name, value string) error {
	return c.do(ctx, "mon set", args{"name": name, "value": value})
}

// MonSetLocation gives a mon its one CRUSH location, such as zone=a.
func (c *Client) MonSetLocation(ctx context.Context, name, level, bucket string) error {
	return c.do(ctx, "mon set_location", args{"name": name, "args": []string{level + "=" + bucket}})
}

// MonUseConnectivity has the mons elect their leader by who can reach whom, as stretch mode requires.
func (c *Client) MonUseConnectivity(ctx context.Context) error {
	return c.do(ctx, "mon set election_strategy", args{"strategy": "connectivity"})
}

// MonEnableStretchMode enters stretch mode, and moves every pool to the rule.
func (c *Client) MonEnableStretchMode(ctx context.Context, tiebreaker, rule, level string) error {
	return c.do(ctx, "mon enable_stretch_mode", args{"tiebreaker_mon": tiebreaker, "new_crush_rule": rule, "dividing_bucket": level})
}

// MonSetTiebreaker makes another mon the tiebreaker. The old one stays in the monmap.
func (c *Client) MonSetTiebreaker(ctx context.Context, name string) error {
	return c.do(ctx, "mon set_new_tiebreaker", args{"name": name})
}

// Allows reports whether the mons take keys of a type. Those that have no such setting take only aes.
func (c Ciphers) Allows(keyType KeyType) bool {
	return slices.Contains(c.Allowed, keyType) || c.Allowed == nil && keyType == AES
}

// Log adds a line to the cluster's log, and returns when the mons have committed it.
func (c *Client) Log(ctx context.Context, line string) error {
	return c.do(ctx, "log", args{"logtext": []string{line}})
}
