// Package config keeps Ceph's configuration as the spec has it: options, health mutes and full ratios.
package config

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/options"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// Reasons that Sync gives.
const (
	// ReasonRejected means that Ceph rejects an option, a mute or a ratio of the spec; the others are applied.
	ReasonRejected pass.Reason = "ConfigRejected"
	// ReasonSecretMissing means that a Secret or a key that cephConfigFromSecret names is missing.
	ReasonSecretMissing pass.Reason = "ConfigSecretMissing"
	// ReasonWaitingForMgr means that options of mgr modules wait for the first mgr, from which Ceph learns them.
	ReasonWaitingForMgr pass.Reason = "WaitingForMgr"
	// ReasonRatiosOutOfOrder means that the near-full, backfill-full and full ratios do not rise in that order.
	ReasonRatiosOutOfOrder pass.Reason = "FullRatiosOutOfOrder"
	// ReasonOverrideUnended means that the text in rook-config-override lacks its final newline.
	ReasonOverrideUnended pass.Reason = "OverrideUnended"
)

// Sync applies the configuration. What Ceph rejects is reported, and holds up nothing else.
func Sync(ctx context.Context, c *pass.Cluster) (pass.Report, error) {
	// This goes first, so that the spec's own value is stored again at once.
	barErr := guard.BarPoolDeletion(ctx, c)
	applied, err := observe(ctx, c)
	if err == nil {
		err = applied.Apply(ctx)
	}
	if err != nil {
		return pass.Report{}, err
	}
	refusedMutes, muteErr := syncMutes(ctx, c)
	refusedRatios, ratioErr := syncRatios(ctx, c)
	report := pass.Done("Ceph's options are as the spec has them")
	if others := unlistedPolicy(c); len(others) > 0 {
		report.Message += ". These are not in the spec, and stay until it names them: " + pass.Some(others)
	}
	switch refused := slices.Concat(applied.Refusals, refusedMutes, refusedRatios); {
	case len(refused) > 0:
		report = pass.Blocked(ReasonRejected, "%s; correct or remove that in the spec, the other options are applied",
			strings.Join(append(refused, applied.missing...), "; "))
	case len(applied.missing) > 0:
		report = pass.Blocked(ReasonSecretMissing, "%s; create it, or correct spec.cephConfigFromSecret",
			strings.Join(applied.missing, "; "))
	case applied.Deferred:
		report = pass.Waiting(ReasonWaitingForMgr, "the options of mgr modules are set once a mgr is active")
	}
	report, err = addWarnings(ctx, c, report)
	return report, errors.Join(barErr, muteErr, ratioErr, err)
}

func addWarnings(ctx context.Context, c *pass.Cluster, report pass.Report) (pass.Report, error) {
	if why := ratioDisorder(ratios(c)); why != "" {
		report = report.Warn(ReasonRatiosOutOfOrder, "%s, which Ceph reports as an error; set all three ratios in spec.storage", why)
	}
	report, err := warnOfHidden(ctx, c, report)
	if err != nil {
		return report, err
	}
	override, found, err := c.Kube.ConfigMaps.Get(ctx, c.Namespace, daemon.OverrideName)
	if found {
		if text := override.Data["config"]; text != "" && !strings.HasSuffix(text, "\n") {
			report = report.Warn(ReasonOverrideUnended,
				"the text in ConfigMap %s does not end in a newline, which Ceph may refuse when a daemon next starts; add one",
				daemon.OverrideName)
		}
	}
	return report, err
}

// observed is one reading of Ceph's options, held against the spec.
type observed struct {
	*options.Store
	wanted settings
	// missing says what is wrong with the Secrets that the spec names.
	missing []string
}

func observe(ctx context.Context, c *pass.Cluster) (observed, error) {
	record, err := options.LoadClusterRecord(ctx, c)
	if err != nil {
		return observed{}, err
	}
	stored, err := options.Read(ctx, c)
	if err != nil {
		return observed{}, err
	}
	wanted, missing, err := wantedSettings(ctx, c, stored)
	if err != nil {
		return observed{}, err
	}
	wanted.giveWayToGlobal(c.Spec, stored, record.Owned())
	store := options.Compare(c, stored, options.Wanted(wanted), record)
	store.AlsoUnset(maps.Keys(wanted.inTheWay(stored)))
	return observed{store, wanted, missing}, nil
}
