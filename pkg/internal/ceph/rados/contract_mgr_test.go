package rados

import (
	"slices"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
)

// orchestrator is a module that every Ceph has, and that needs nothing to load.
const orchestrator = "test_orchestrator"

func (c *contract) awaitOption(name, value string) {
	c.Helper()
	c.await(name+" to be "+value, func(*ceph.View) bool {
		options, _ := c.ConfigDump(c.Context())
		return slices.Contains(options, ceph.ConfigOption{Section: "mgr", Name: name, Value: value})
	})
}

func (c *contract) mgrModules() {
	ctx := c.Context()
	alwaysOn, err := c.AlwaysOnModules(ctx)
	c.expect(slices.Contains(alwaysOn, "balancer") && !slices.Contains(alwaysOn, "dashboard"), "always on", alwaysOn, err)
	must(c.T, c.EnableModule(ctx, "balancer", false))
	c.expect(ceph.IsRefusal(c.DisableModule(ctx, "balancer")), "a module that is always on stays on")
	c.expect(ceph.IsNotFound(c.EnableModule(ctx, "no_such_module", false)), "an unknown module is refused")
	must(c.T, c.ConfigSetUnchecked(ctx, "mgr", "mgr/dashboard/server_addr", "127.0.0.1"))
	c.awaitOption("mgr/dashboard/server_addr", "127.0.0.1")

	before := c.view.Mgr.ActiveGID
	must(c.T, c.EnableModule(ctx, orchestrator, false))
	must(c.T, c.EnableModule(ctx, "dashboard", true))
	c.await("the mgr to restart", func(v *ceph.View) bool { return v.Mgr.Available && v.Mgr.ActiveGID != before })
	// A mgr is available some time before its modules answer.
	c.eventually("a new dashboard user", func() error { return c.SetDashboardAdmin(ctx, "admin", []byte("first")) })
	must(c.T, c.SetDashboardAdmin(ctx, "admin", []byte("second")))
	c.eventually("the orchestrator", func() error { return c.SetOrchestrator(ctx, orchestrator) })
	c.awaitOption("mgr/orchestrator/orchestrator", orchestrator)
	c.eventually("the balancer", func() error { return c.SetBalancerMode(ctx, "upmap") })
	c.awaitOption("mgr/balancer/mode", "upmap")
}

func (c *contract) mgrLeaves() {
	ctx := c.Context()
	before, err := c.MgrMap(ctx)
	c.expect(before.Active == "a" && slices.Contains(before.Modules, "dashboard"), "the mgr map", before, err)
	must(c.T, c.DropMgr(ctx, "a"))
	c.await("the mgr to be dropped", func(v *ceph.View) bool { return v.Mgr.GID("a") != before.ActiveGID })
	c.stop("mgr", "a")
	must(c.T, c.DisableModule(ctx, "dashboard"))
	c.await("the module to be off", func(v *ceph.View) bool { return !slices.Contains(v.Mgr.Modules, "dashboard") })
}

func (c *contract) mutes() {
	const code = "OSD_FULL"
	must(c.T, c.MuteHealth(c.Context(), code))
	health, err := c.Health(c.Context())
	c.expect(slices.Equal(health.Muted, []string{code}), "a check that is not raised can be muted", health, err)
	must(c.T, c.UnmuteHealth(c.Context(), code))
	health, err = c.Health(c.Context())
	c.expect(err == nil && len(health.Muted) == 0, "the mute is gone", health, err)
}
