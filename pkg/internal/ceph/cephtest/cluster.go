// Package cephtest is an in-memory Ceph. It starts no goroutine and keeps no timer of its own, so it
// runs inside a testing/synctest bubble. A fake kubelet starts and stops its daemons.
package cephtest

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"sync"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
)

// Cluster is one simulated Ceph cluster. It is safe for concurrent use.
type Cluster struct {
	mu      sync.Mutex
	state   State
	changed chan struct{} // closed and replaced whenever the state may have changed
	calls   []Call
}

// State is all that the cluster knows. Command handlers and Cluster.With change it freely: quorum,
// which daemons are up, and the maps' epochs are worked out afterwards.
type State struct {
	FSID       string // empty until the first mon starts
	MonMap     MonMap
	MgrMap     MgrMap
	OSDMap     OSDMap
	FSEpoch    int
	Daemons    map[string]*Daemon // the running processes, by entity, such as mon.a
	Users      map[string]ceph.User
	Config     map[string]map[string]string // who, then option
	ConfigKeys map[string]string

	// What a test may arrange.
	Checks map[string]ceph.HealthCheck // raised beside those that follow from the state
	Mutes  map[string]bool
	// PGsReportedAt, if set, is the epoch of the OSD map at which the PGs were last heard from.
	PGsReportedAt int
	PGOverride    string            // if set, the state of every placement group
	RejectConfig  map[string]string // option name to the message with which it is refused
	Failures      map[string]error  // command prefix to the error that it returns

	// What a test may assert on.
	QuorumLosses int // times that a quorum ended
	Outages      int // times that all placement groups were active, and then one was not

	Quorum        []string // by rank
	ElectionEpoch int

	metadata   map[string]ceph.Version // the version with which each entity last registered
	monStores  map[string]bool         // mons that have been in a quorum
	pgs        map[string]int          // as a mgr last reported them
	allActive  bool
	nextGID    uint64
	prints     map[string]string
	extensions map[reflect.Type]any
}

// New returns a cluster in which nothing has run yet.
func New() *Cluster {
	return &Cluster{changed: make(chan struct{}), state: State{
		Daemons: map[string]*Daemon{}, Users: map[string]ceph.User{},
		Config: map[string]map[string]string{}, ConfigKeys: map[string]string{},
		Checks: map[string]ceph.HealthCheck{}, Mutes: map[string]bool{},
		RejectConfig: map[string]string{}, Failures: map[string]error{},
		MgrMap: MgrMap{Modules: map[string]bool{"iostat": true, "nfs": true}, Services: map[string]string{}},
		OSDMap: newOSDMap(), FSEpoch: 1,
		metadata: map[string]ceph.Version{}, monStores: map[string]bool{}, nextGID: 4100,
		prints: map[string]string{}, extensions: map[reflect.Type]any{},
	}}
}

// With runs f on the state, to read it or to change it. f must not call the Cluster or keep the state.
func (c *Cluster) With(f func(*State)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	f(&c.state)
	c.settle()
}

// Changed returns a channel that is closed at the next write or call of With.
func (c *Cluster) Changed() <-chan struct{} {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.changed
}

// Calls returns every command that reached the cluster, in order.
func (c *Cluster) Calls() []Call {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.calls)
}

// Writes returns those of Calls that may change the cluster.
func (c *Cluster) Writes() []Call {
	return slices.DeleteFunc(c.Calls(), func(call Call) bool { return !call.Write })
}

// extension returns the state that one of this package's files keeps for itself, zero at first.
func extension[T any](s *State) *T {
	key := reflect.TypeFor[T]()
	kept, ok := s.extensions[key].(*T)
	if !ok {
		kept = new(T)
		s.extensions[key] = kept
	}
	return kept
}

// settlers run after every change while there is a quorum. A file adds its own in init.
var settlers []func(*State)

func (c *Cluster) settle() {
	s := &c.state
	s.settleMons()
	if s.HasQuorum() {
		s.authenticateDaemons()
		s.settleMgrs()
		s.settleOSDs()
		for _, settler := range settlers {
			settler(s)
		}
		s.settlePGs()
		s.advance("mgrmap", &s.MgrMap.Epoch, s.MgrMap)
		s.advance("osdmap", &s.OSDMap.Epoch, s.OSDMap)
	}
	close(c.changed)
	c.changed = make(chan struct{})
}

// advance raises an epoch if the JSON form of what it covers has changed since the last call.
func (s *State) advance(name string, epoch *int, content any) {
	encoded, err := json.Marshal(content)
	if err != nil {
		panic(fmt.Sprintf("cephtest: encode %s: %v", name, err))
	}
	if s.prints[name] != string(encoded) {
		s.prints[name] = string(encoded)
		*epoch++
	}
}
