package mgr

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// Plan lists the mgrs that would come and go, and the changes to their modules. It writes nothing.
func (o *Orchestrator) Plan(ctx context.Context, c *pass.Cluster) ([]pass.Change, error) {
	var changes []pass.Change
	for _, id := range allIDs {
		deployment, found, err := c.Kube.Deployments.Get(ctx, c.Namespace, deploymentName(id))
		switch wanted := slices.Contains(wantedIDs(c.Spec), id); {
		case err != nil:
			return nil, err
		case wanted && !found:
			changes = append(changes, pass.Change{Action: "add", Object: "mgr " + id})
		case !wanted && found && !kube.Paused(deployment):
			changes = append(changes, pass.Change{Action: "remove", Object: "mgr " + id, Detail: "with its key"})
		}
	}
	modules, err := o.planModules(ctx, c)
	return append(changes, modules...), err
}

func (o *Orchestrator) planModules(ctx context.Context, c *pass.Cluster) ([]pass.Change, error) {
	stale, err := o.staleModules(ctx, c)
	if err != nil {
		return nil, err
	}
	if c.Spec.Dashboard.Enabled != slices.Contains(c.View.Mgr.Modules, dashboardModule) {
		stale = append(stale, cephv1.MgrModule{Name: dashboardModule, Enabled: c.Spec.Dashboard.Enabled})
	}
	var changes []pass.Change
	for _, module := range stale {
		change := pass.Change{Action: "remove", Object: "mgr module " + module.Name, Detail: "the mgrs reload"}
		if module.Enabled {
			change.Action = "add"
		}
		changes = append(changes, change)
	}
	stored, err := readOptions(ctx, c)
	if err != nil {
		return nil, err
	}
	options := map[string]string{}
	if c.Spec.Dashboard.Enabled {
		options = staleOptions(c.Spec, stored)
	}
	if mode := wantedBalancerMode(c.Spec); mode != "" && mode != cmp.Or(stored[balancerModeOption], defaultBalancerMode) {
		options[balancerModeOption] = mode
	}
	for _, name := range slices.Sorted(maps.Keys(options)) {
		changes = append(changes, pass.Change{Action: "set", Object: optionSection + "/" + name, Detail: strconv.Quote(options[name])})
	}
	return changes, nil
}
