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

// EnableModule turns a mgr module on, which restarts every mgr. Ceph checks the name against the
// running mgrs; force skips that check, and is the only way before the first mgr has started.
func (c *Client) EnableModule(ctx context.Context, name string, force bool) error {
	a := args{"module": name}
	if force {
		a["force"] = "--force" // the spelling that every release takes
	}
	return c.do(ctx, "mgr module enable", a)
}

// DisableModule turns a mgr module off, which restarts every mgr.
func (c *Client) DisableModule(ctx context.Context, name string) error {
	return c.do(ctx, "mgr module disable", args{"module": name})
}

// AlwaysOnModules lists the modules that need no enabling.
func (c *Client) AlwaysOnModules(ctx context.Context) ([]string, error) {
	reply, err := query[struct {
		AlwaysOn []string `json:"always_on_modules"`
	}](ctx, c, "mgr module ls", nil)
	return reply.AlwaysOn, err
}

// ConfigSetUnchecked stores an option that the mons may not know yet: they learn a module's options from the first mgr.
func (c *Client) ConfigSetUnchecked(ctx context.Context, who, name, value string) error {
	return c.do(ctx, "config set", args{"who": who, "name": name, "value": value, "force": true})
}

// SetBalancerMode chooses how the balancer moves data.
func (c *Client) SetBalancerMode(ctx context.Context, mode string) error {
	return c.tellMgr(ctx, "balancer mode", args{"mode": mode}, nil)
}

// SetOrchestrator names the module that answers `ceph orch`.
func (c *Client) SetOrchestrator(ctx context.Context, module string) error {
	return c.tellMgr(ctx, "orch set backend", args{"module_name": module}, nil)
}

// SetDashboardAdmin gives a dashboard user this password. A new user gets the administrator role.
func (c *Client) SetDashboardAdmin(ctx context.Context, user string, password []byte) error {
	err := c.tellMgr(ctx, "dashboard ac-user-set-password", args{"username": user, "force_password": true}, password)
	if !IsNotFound(err) {
		return err
	}
	return c.tellMgr(ctx, "dashboard ac-user-create", args{"username": user, "rolename": "administrator", "force_password": true}, password)
}

func (c *Client) tellMgr(ctx context.Context, prefix string, a args, input []byte) error {
	if err := c.requireMgr(ctx); err != nil {
		return err
	}
	_, err := c.send(ctx, prefix, a, input)
	return err
}

// DropMgr takes a mgr, active or standby, out of the mgr map.
func (c *Client) DropMgr(ctx context.Context, name string) error {
	return c.do(ctx, "mgr fail", args{"who": name})
}
