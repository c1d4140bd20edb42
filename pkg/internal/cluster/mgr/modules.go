package mgr

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"syscall"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/options"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

const (
	prometheusModule = "prometheus"
	dashboardModule  = "dashboard"
	balancerModule   = "balancer"
	rookModule       = "rook"
)

// alwaysOn remembers the modules that a Ceph image cannot turn off.
type alwaysOn struct {
	image   string
	modules []string
}

// SyncModules turns modules on and off as the spec lists them. One that it does not list is left as it is.
func (o *Orchestrator) SyncModules(ctx context.Context, c *pass.Cluster) (pass.Report, error) {
	access, err := o.syncRookAccess(ctx, c)
	if err != nil {
		return pass.Report{}, err
	}
	if c.Ceph == nil || !c.View.Mgr.Available {
		return waitingForMgr("modules are configured"), nil
	}
	refused, changed, err := o.switchModules(ctx, c)
	if err == nil && !changed {
		refused, err = tuneModules(ctx, c, refused)
	}
	report := pass.Done("the mgr's modules are as the spec lists them")
	if others := unlistedModules(c); len(others) > 0 {
		report.Message += ". These are not listed, and stay on until they are listed as not enabled: " + pass.Some(others)
	}
	switch {
	case errors.Is(err, ceph.ErrNoMgr):
		return waitingForMgr("modules are configured").RetryIn(recheck), nil
	case len(refused) > 0:
		report = pass.Blocked(ReasonModuleRefused, "%s; correct spec.mgr.modules, or use an image that has the module",
			strings.Join(refused, "; "))
	case changed:
		report = pass.Waiting(ReasonModulesChanging, "the mgrs are restarting to load their modules").RetryIn(recheck)
	}
	return pass.Worst(report, access), err
}

// wantedModules leaves out the dashboard, which has its own step, and the balancer, which is always loaded.
func wantedModules(c *pass.Cluster) []cephv1.MgrModule {
	wanted := []cephv1.MgrModule{{Name: prometheusModule, Enabled: !c.Spec.Monitoring.MetricsDisabled}}
	for _, module := range c.Spec.Mgr.Modules {
		if module.Name == rookModule {
			module.Enabled = wantsRookModule(c)
		}
		// Of two entries with one name the last counts, or the mgrs would restart for ever.
		wanted = slices.DeleteFunc(wanted, func(m cephv1.MgrModule) bool { return m.Name == module.Name })
		if module.Name != balancerModule {
			wanted = append(wanted, module)
		}
	}
	return wanted
}

// unlistedModules returns those that are on, other than by the spec or by Ceph's default.
func unlistedModules(c *pass.Cluster) []string {
	usual := []string{"iostat", "nfs", "restful", prometheusModule, dashboardModule}
	return slices.DeleteFunc(slices.Sorted(slices.Values(c.View.Mgr.Modules)), func(name string) bool {
		return slices.Contains(usual, name) || listed(c.Spec, name).Name != ""
	})
}

func listed(spec *cephv1.ClusterSpec, name string) cephv1.MgrModule {
	for _, module := range slices.Backward(spec.Mgr.Modules) {
		if module.Name == name {
			return module
		}
	}
	return cephv1.MgrModule{}
}

// staleModules returns the wanted modules that Ceph has the other way round.
func (o *Orchestrator) staleModules(ctx context.Context, c *pass.Cluster) (stale []cephv1.MgrModule, err error) {
	var fixed []string
	if len(c.Spec.Mgr.Modules) > 0 {
		if fixed, err = o.alwaysOn.read(ctx, c); err != nil {
			return nil, err
		}
	}
	return slices.DeleteFunc(wantedModules(c), func(m cephv1.MgrModule) bool {
		return m.Enabled == (slices.Contains(c.View.Mgr.Modules, m.Name) || slices.Contains(fixed, m.Name))
	}), nil
}

func (o *Orchestrator) switchModules(ctx context.Context, c *pass.Cluster) (refused []string, changed bool, err error) {
	stale, err := o.staleModules(ctx, c)
	if err != nil {
		return nil, false, err
	}
	for _, module := range stale {
		if module.Enabled {
			err = c.Ceph.EnableModule(ctx, module.Name, false)
		} else {
			err = c.Ceph.DisableModule(ctx, module.Name)
		}
		changed = changed || err == nil
		if refused, err = noteRefusal(refused, module.Name, err); err != nil {
			return nil, false, err
		}
	}
	return refused, changed, nil
}

func (a *alwaysOn) read(ctx context.Context, c *pass.Cluster) ([]string, error) {
	if a.image != c.Image.Name || a.modules == nil {
		modules, err := c.Ceph.AlwaysOnModules(ctx)
		if err != nil {
			return nil, err
		}
		*a = alwaysOn{image: c.Image.Name, modules: modules}
	}
	return a.modules, nil
}

// tuneModules sends the commands that a running module has to answer.
func tuneModules(ctx context.Context, c *pass.Cluster, refused []string) ([]string, error) {
	if listed(c.Spec, balancerModule).Name == "" && listed(c.Spec, rookModule).Name == "" {
		return refused, nil
	}
	options, err := readOptions(ctx, c)
	if err != nil {
		return nil, err
	}
	if refused, err = noteRefusal(refused, balancerModule, syncBalancer(ctx, c, options)); err != nil {
		return nil, err
	}
	return noteRefusal(refused, rookModule, syncOrchestrator(ctx, c, options))
}

// noteRefusal adds Ceph's refusal to the list, and passes any other error on.
func noteRefusal(refused []string, module string, err error) ([]string, error) {
	if !ceph.IsRefusal(err) {
		return refused, err
	}
	return append(refused, fmt.Sprintf("module %q is refused: %v", module, err)), nil
}

const (
	balancerModeOption  = "mgr/balancer/mode"
	defaultBalancerMode = "upmap"
)

// wantedBalancerMode is "" if the mode is not the spec's to set.
func wantedBalancerMode(spec *cephv1.ClusterSpec) string {
	module := listed(spec, balancerModule)
	if !module.Enabled || configured(spec, balancerModeOption) {
		return ""
	}
	return cmp.Or(module.Settings.BalancerMode, defaultBalancerMode)
}

// syncBalancer sets the mode of a listed balancer, after the oldest client release that can follow it.
func syncBalancer(ctx context.Context, c *pass.Cluster, options map[string]string) error {
	mode, release := wantedBalancerMode(c.Spec), "luminous"
	if mode == "" {
		return nil
	}
	if mode == "read" || mode == "upmap-read" {
		// Ceph 18 would bar older clients, and only then refuse the mode.
		if c.Image.Version.Major < ceph.Squid {
			return ceph.NewError("balancer mode", syscall.EINVAL, "mode "+mode+" needs Ceph 19 or later")
		}
		release = "reef"
	}
	if ceph.ReleaseMajor(c.View.OSDs.MinCompatClient) < ceph.ReleaseMajor(release) {
		if err := c.Ceph.RequireClientRelease(ctx, release); err != nil {
			return err
		}
	}
	if cmp.Or(options[balancerModeOption], defaultBalancerMode) == mode {
		return nil
	}
	return c.Ceph.SetBalancerMode(ctx, mode)
}

const optionSection = "mgr"

// readOptions returns the options that are stored for all mgrs.
func readOptions(ctx context.Context, c *pass.Cluster) (map[string]string, error) {
	stored, err := c.Ceph.ConfigDump(ctx)
	ofMgrs := map[string]string{}
	for _, option := range stored {
		if option.Who() == optionSection {
			ofMgrs[option.Name] = option.Value
		}
	}
	return ofMgrs, err
}

// configured reports whether cephConfig names a mgr option, which is then not ours to set.
func configured(spec *cephv1.ClusterSpec, option string) bool {
	return options.Overruled(spec, options.Key{Who: optionSection, Name: option})
}
