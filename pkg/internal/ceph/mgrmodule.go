package ceph

import "context"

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
