package mon

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

const (
	stretchRule  = "default_stretch_cluster_rule"
	stretchRetry = 30 * time.Second
	// mgrPoolOSDs is how many OSDs the mgr waits for before it makes its pool.
	mgrPoolOSDs = 3
)

// stretchRefusal is Ceph's last word on stretch mode.
type stretchRefusal struct {
	report       pass.Report
	crushVersion int
	at           time.Time
}

// stretch takes the next step towards stretch mode, for mons that are settled.
func (r *run) stretch(ctx context.Context, o observed) (pass.Report, error) {
	if !r.policy.IsStretched() || o.quorum.StretchMode {
		return o.reportSettled(), nil
	}
	preparing := pass.Waiting(ReasonEnteringStretchMode, "Preparing the mons for stretch mode").RetryIn(lookAgain)
	level := r.policy.crushType()
	for _, m := range o.members {
		if entry, _ := o.quorum.Mon(m.ID); entry.Location[level] != m.Node.Zone {
			return preparing, r.Ceph.MonSetLocation(ctx, m.ID, level, m.Node.Zone)
		}
	}
	if o.quorum.Strategy != ceph.ElectionConnectivity {
		return preparing, r.Ceph.MonUseConnectivity(ctx)
	}
	// Ceph gives a later pool the rule that the stretched pools have, so the mgr's pool must come first.
	osds := r.View.OSDs
	booting := slices.ContainsFunc(osds.OSDs, func(osd ceph.OSD) bool { return osd.UpFrom == 0 })
	if len(osds.OSDs) < 2 || booting || len(osds.OSDs) >= mgrPoolOSDs && len(osds.Pools) == 0 {
		return pass.Waiting(ReasonEnteringStretchMode,
			"Stretch mode begins once OSDs are up in both data zones, and the mgr has made its pool"), nil
	}
	return r.enterStretchMode(ctx, o)
}

// enterStretchMode leaves it to Ceph to judge the zones' weights, since the rule differs between releases.
func (r *run) enterStretchMode(ctx context.Context, o observed) (pass.Report, error) {
	refusal := &r.memory.stretchRefusal
	if refusal.crushVersion == r.View.OSDs.CrushVersion && o.now.Sub(refusal.at) < stretchRetry {
		return refusal.report, nil
	}
	level := r.policy.crushType()
	err := r.Ceph.AddCrushRule(ctx, stretchRule, []ceph.CrushStep{
		ceph.TakeStep(cmp.Or(r.Spec.Storage.Config["crushRoot"], "default"), ""),
		ceph.ChooseStep(0, level),
		ceph.ChooseLeafStep(2, cmp.Or(r.policy.StretchCluster.SubFailureDomain, "host")),
		ceph.EmitStep(),
	})
	if err != nil {
		return pass.Report{}, err
	}
	err = r.Ceph.MonEnableStretchMode(ctx, o.nextTiebreaker(), stretchRule, level)
	if !ceph.IsInvalid(err) && !ceph.IsNotFound(err) {
		return pass.Waiting(ReasonEnteringStretchMode, "Entering stretch mode").RetryIn(lookAgain), err
	}
	*refusal = stretchRefusal{
		report: pass.Blocked(ReasonStretchModeRefused, "%v. Stretch mode needs OSDs of equal total size in exactly the two data zones, "+
			"and only replicated pools of size 4", err).RetryIn(stretchRetry),
		crushVersion: r.View.OSDs.CrushVersion, at: o.now,
	}
	return refusal.report, nil
}
