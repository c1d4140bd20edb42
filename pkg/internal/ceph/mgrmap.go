package ceph

import (
	"cmp"
	"context"
	"slices"

	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// MgrMap says which mgrs have registered, and which modules are on.
type MgrMap struct {
	Epoch     int
	Available bool   // the active mgr has finished starting
	Active    string // "" if there is none
	ActiveGID uint64 // a mgr gets a new gid each time it starts
	ActiveIP  string
	Standbys  []Standby         // by name
	Modules   []string          // enabled, without those that are always on; sorted
	Services  map[string]string // module to URL
}

// Standby is a mgr that waits to take over.
type Standby struct {
	Name string `json:"name"`
	GID  uint64 `json:"gid"`
}

// GID returns the gid of the named mgr, active or standby, or 0 if it has not registered.
func (m MgrMap) GID(name string) uint64 {
	if m.Active == name {
		return m.ActiveGID
	}
	standby, _ := sliceutil.Find(m.Standbys, func(standby Standby) bool { return standby.Name == name })
	return standby.GID
}

// MgrMap reads the mgr map.
func (c *Client) MgrMap(ctx context.Context) (MgrMap, error) {
	reply, err := query[struct {
		Epoch     int               `json:"epoch"`
		Available bool              `json:"available"`
		Active    string            `json:"active_name"`
		ActiveGID uint64            `json:"active_gid"`
		Addrs     addrVec           `json:"active_addrs"`
		Standbys  []Standby         `json:"standbys"`
		Modules   []string          `json:"modules"`
		Services  map[string]string `json:"services"`
	}](ctx, c, "mgr dump", nil)
	if err != nil {
		return MgrMap{}, err
	}
	slices.SortFunc(reply.Standbys, func(a, b Standby) int { return cmp.Compare(a.Name, b.Name) })
	slices.Sort(reply.Modules)
	return MgrMap{
		Epoch: reply.Epoch, Available: reply.Available, Active: reply.Active, ActiveGID: reply.ActiveGID,
		ActiveIP: hostOf(cmp.Or(reply.Addrs.of("v2"), reply.Addrs.of("v1"))),
		Standbys: reply.Standbys, Modules: reply.Modules, Services: reply.Services,
	}, nil
}

type mgrStatReply struct {
	Epoch     int  `json:"epoch"`
	Available bool `json:"available"`
}

// mgrStat is a few bytes, where the whole map describes every option of every module.
func (c *Client) mgrStat(ctx context.Context) (mgrStatReply, error) {
	return query[mgrStatReply](ctx, c, "mgr stat", nil)
}
