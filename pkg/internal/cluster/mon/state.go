package mon

import (
	"net/netip"
	"slices"
	"time"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/identity"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

// RecordName is the ConfigMap that holds the plan under way and the failover clocks.
const RecordName = "corvid-mons"

const maxRetired = 200

var record = kube.Record[state]{Name: RecordName, Version: 1}

// state is what has to outlive the process. It is stored before it is acted on.
type state struct {
	// NamesUsed is the index of the next mon's name. It never goes down.
	NamesUsed int            `json:"namesUsed"`
	Bootstrap *bootstrapPlan `json:"founding,omitempty"`
	Change    *change        `json:"change,omitempty"`
	// OutSince is when each mon was first seen out of quorum.
	OutSince map[string]time.Time `json:"outSince,omitempty"`
	// Retired are the mons that have left. Only their objects are ever deleted.
	Retired []retired `json:"retired,omitempty"`
	Setback setback   `json:"setback,omitzero"`
	// Unfit is when each node was found to have no address for a mon.
	Unfit map[string]time.Time `json:"unfit,omitempty"`
}

// bootstrapPlan is the plan for a new cluster's mons. It ends when each has been in quorum.
type bootstrapPlan struct {
	// FSID tells the Secret that this plan made from one that an admin restored.
	FSID   string       `json:"fsid,omitempty"`
	Mons   []pendingMon `json:"mons"`
	Joined []string     `json:"born,omitempty"`
}

// change is the one change of membership under way: a mon to add, one to remove, or both.
type change struct {
	Add    *pendingMon `json:"add,omitempty"`
	Remove string      `json:"remove,omitempty"`
	// Cause completes the sentence "..., because".
	Cause string `json:"cause"`
	// Early is set while the mon to be replaced has time left. Its successor is placed, and no more.
	Early bool `json:"early,omitempty"`
	// ElectionEpoch is the one that the new mon starts with.
	ElectionEpoch int `json:"electionEpoch,omitempty"`

	Started   time.Time `json:"started,omitzero"`
	Joined    time.Time `json:"joined,omitzero"`
	Abandoned time.Time `json:"abandoned,omitzero"`
	Failure   string    `json:"failure,omitempty"`
}

// mon is what stays the same for all of a mon's life.
type mon struct {
	ID string `json:"id"`
	// Address is host:port.
	Address     string        `json:"address,omitempty"`
	Node        identity.Node `json:"node,omitzero"`
	HostNetwork bool          `json:"hostNetwork,omitempty"`
	OnClaim     bool          `json:"onClaim,omitempty"`
}

// pendingMon is a mon that has a name and has not joined yet.
type pendingMon struct {
	mon
	// Terms is the hash of the spec fields that the mon will keep for life.
	Terms string `json:"terms"`
	// DataDir is the dataDirHostPath that its canary searches. It is empty for a mon on a claim.
	DataDir string `json:"dataDir,omitempty"`
	// Host is the node on which its canary ran.
	Host string `json:"host,omitempty"`
	// OldStores are the directories in which the canary found an earlier mon's data.
	OldStores []string `json:"oldStores,omitempty"`
}

type retired struct {
	ID string `json:"id"`
	IP string `json:"ip,omitempty"`
}

// setback is the last new mon that did not join.
type setback struct {
	Count   int       `json:"count"`
	Message string    `json:"message"`
	RetryAt time.Time `json:"retryAt"`
}

func (m mon) pinned() bool { return m.HostNetwork || !m.OnClaim }

func (m mon) ip() string {
	address, err := netip.ParseAddrPort(m.Address)
	if err != nil {
		return ""
	}
	return address.Addr().String()
}

func (m mon) msgr2Only() bool {
	address, err := netip.ParseAddrPort(m.Address)
	return err == nil && address.Port() == ceph.Msgr2Port
}

func (r pendingMon) placed() bool { return r.Host != "" && r.Address != "" && len(r.OldStores) == 0 }

// onOldClaim reports whether its claim is known to hold an earlier mon's store, and so must never be deleted.
func (r pendingMon) onOldClaim() bool { return r.OnClaim && len(r.OldStores) > 0 }

func (s *state) takeName() string {
	s.NamesUsed++
	return identity.MonID(s.NamesUsed - 1)
}

func (s *state) reserveName(id string) { s.NamesUsed = max(s.NamesUsed, identity.MonIndex(id)+1) }

func (s *state) isRetired(id string) bool {
	return slices.ContainsFunc(s.Retired, func(r retired) bool { return r.ID == id })
}

func (s *state) retire(m mon) {
	if !s.isRetired(m.ID) {
		s.Retired = append(s.Retired, retired{ID: m.ID, IP: m.ip()})
		s.Retired = s.Retired[max(0, len(s.Retired)-maxRetired):]
	}
}

// neverJoined reports whether id is a first mon that has never been seen in quorum.
func (s *state) neverJoined(id string) bool {
	f := s.Bootstrap
	return f != nil && !slices.Contains(f.Joined, id) && slices.ContainsFunc(f.Mons, func(r pendingMon) bool { return r.ID == id })
}

// pending returns the mon that the change under way adds, or nil.
func (s *state) pending() *pendingMon {
	if s.Change == nil {
		return nil
	}
	return s.Change.Add
}

func (s *state) isPending(id string) bool { return s.pending() != nil && s.pending().ID == id }

// startedMon returns the pending mon once it may be running, or nil.
func (s *state) startedMon() *pendingMon {
	if s.Change == nil || s.Change.Started.IsZero() {
		return nil
	}
	return s.Change.Add
}
