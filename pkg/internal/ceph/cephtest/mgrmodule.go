package cephtest

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"syscall"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
)

var (
	alwaysOnModules = []string{
		"balancer", "crash", "devicehealth", "orchestrator", "pg_autoscaler", "progress", "rbd_support", "status", "telemetry", "volumes",
	}
	optionalModules = []string{
		"alerts", "dashboard", "insights", "iostat", "mirroring", "nfs", "prometheus", "rook", "snap_schedule", "stats",
		"test_orchestrator",
	}
)

// Modules is what the mgrs' modules have done.
type Modules struct {
	// Restarts counts the changes of modules that running mgrs have had to restart for.
	Restarts int
	// Passwords holds the dashboard's users.
	Passwords map[string]string

	// loadedBy is the gid of the mgr that last read the dashboard's options.
	loadedBy uint64
}

// Modules returns the state of the mgrs' modules.
func (s *State) Modules() *Modules { return extension[Modules](s) }

func init() {
	register("mgr module ls", handler{run: func(s *State, _ request) (any, error) {
		return object{"always_on_modules": alwaysOnModules, "enabled_modules": enabled(s.MgrMap.Modules)}, nil
	}})
	register("mgr module enable", handler{write: true, run: enableModule})
	register("mgr module disable", handler{write: true, run: func(s *State, r request) (any, error) {
		name := r.text("module")
		if slices.Contains(alwaysOnModules, name) {
			return nil, r.fail(syscall.EPERM, "module '%s' cannot be disabled (always-on)", name)
		}
		s.switchModule(name, false)
		return nil, nil
	}})
	register("balancer mode", handler{write: true, mgr: true, run: balancerMode})
	register("orch set backend", handler{write: true, mgr: true, run: func(s *State, r request) (any, error) {
		if !s.MgrMap.Modules[r.text("module_name")] {
			return nil, r.fail(syscall.EINVAL, "Module '%s' is not enabled", r.text("module_name"))
		}
		s.setMgrOption("mgr/orchestrator/orchestrator", r.text("module_name"))
		return nil, nil
	}})
	register("dashboard ac-user-create", handler{write: true, mgr: true, run: setDashboardPassword})
	register("dashboard ac-user-set-password", handler{write: true, mgr: true, run: setDashboardPassword})
	settlers = append(settlers, (*State).settleDashboard)
}

func enableModule(s *State, r request) (any, error) {
	name := r.text("module")
	switch {
	case slices.Contains(alwaysOnModules, name):
	case r.text("force") == "" && (s.MgrMap.Active == "" || !slices.Contains(optionalModules, name)):
		return nil, r.fail(syscall.ENOENT, "all mgr daemons do not support module '%s', pass --force to force enablement", name)
	default:
		s.switchModule(name, true)
	}
	return nil, nil
}

// switchModule restarts every mgr, the active one first, so that it stays active.
func (s *State) switchModule(name string, on bool) {
	if s.MgrMap.Modules[name] == on {
		return
	}
	s.MgrMap.Modules[name] = on
	if s.MgrMap.Active == "" {
		return
	}
	s.Modules().Restarts++
	s.FailMgr(s.MgrMap.Active)
	for _, id := range slices.Sorted(maps.Keys(s.MgrMap.GIDs)) {
		if id != s.MgrMap.Active {
			s.FailMgr(id)
		}
	}
}

// settleDashboard reads the options only when a mgr becomes active, as the real module does.
func (s *State) settleDashboard() {
	gid, options := s.MgrMap.GIDs[s.MgrMap.Active], s.Config["mgr"]
	if gid == s.Modules().loadedBy {
		return
	}
	s.Modules().loadedBy = gid
	delete(s.MgrMap.Services, "dashboard")
	scheme, port := "https", cmp.Or(options["mgr/dashboard/ssl_server_port"], "8443")
	if options["mgr/dashboard/ssl"] == "false" {
		scheme, port = "http", cmp.Or(options["mgr/dashboard/server_port"], "8080")
	}
	certified := s.ConfigKeys["mgr/dashboard/crt"] != "" && s.ConfigKeys["mgr/dashboard/key"] != ""
	if gid != 0 && s.MgrMap.Modules["dashboard"] && (scheme == "http" || certified) {
		s.MgrMap.Services["dashboard"] = fmt.Sprintf("%s://mgr:%s%s/", scheme, port, options["mgr/dashboard/url_prefix"])
	}
}

func setDashboardPassword(s *State, r request) (any, error) {
	if !s.MgrMap.Modules["dashboard"] {
		return nil, r.fail(syscall.ENOTSUP, "Module 'dashboard' is not enabled/loaded")
	}
	m, user := s.Modules(), r.text("username")
	_, exists := m.Passwords[user]
	switch create := strings.HasSuffix(r.prefix, "create"); {
	case !exists && !create:
		return nil, r.fail(syscall.ENOENT, "User '%s' does not exist", user)
	case exists && create:
		return nil, nil
	case m.Passwords == nil:
		m.Passwords = map[string]string{}
	}
	m.Passwords[user] = string(r.input)
	return nil, nil
}

func balancerMode(s *State, r request) (any, error) {
	mode := r.text("mode")
	if strings.Contains(mode, "read") && ceph.ReleaseMajor(s.OSDMap.MinCompatClient) < ceph.Reef {
		return nil, r.fail(syscall.EPERM,
			"min_compat_client %q < \"reef\", which is required for pg-upmap-primary", s.OSDMap.MinCompatClient)
	}
	s.setMgrOption("mgr/balancer/mode", mode)
	return nil, nil
}

func (s *State) setMgrOption(name, value string) {
	if s.Config["mgr"] == nil {
		s.Config["mgr"] = map[string]string{}
	}
	s.Config["mgr"][name] = value
}

// ActiveMgr returns the active mgr, or "", and the mgr map's epoch. Unlike With, it wakes nobody.
func (c *Cluster) ActiveMgr() (id string, epoch int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.state.MgrMap.Active, c.state.MgrMap.Epoch
}
