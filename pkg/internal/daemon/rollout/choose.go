package rollout

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// With fewer mons or OSDs than this, none can ever be spared.
const smallestRedundant = 3

// mostAtOnce bounds the calls that one pass spends on daemons that are down.
const mostAtOnce = 50

// choice is the daemons to restart next, or why there are none.
type choice struct {
	stop   []target
	report pass.Report
	// alreadyDown daemons are not waited for: the gate did not stop them.
	alreadyDown bool
	// unguarded is why they stop without Ceph's consent.
	unguarded string
}

func refuse(format string, args ...any) choice {
	return choice{report: pass.Waiting(ReasonNotSafeToStop, format, args...)}
}

// choose picks from the due daemons of one kind.
func (g *gate) choose(ctx context.Context, now cephMaps, due []target) (choice, error) {
	kind := due[0].Kind
	if cephTracks(kind) {
		held, err := g.healthGate(ctx, due)
		if err != nil || held != "" {
			return choice{report: pass.Blocked(ReasonCephUnhealthy,
				"the upgrade waits while Ceph is in HEALTH_ERR (%s); mend that, or set skipUpgradeChecks", held)}, err
		}
		var why string
		if due, why, err = unopposed(due, func(t target) (string, error) { return t.objection(ctx) }); err != nil || len(due) == 0 {
			return refuse("%s", why), err
		}
		if down := slices.DeleteFunc(slices.Clone(due), func(t target) bool { return now.incarnation(t) != 0 }); len(down) > 0 {
			chosen, err := g.fitting(ctx, down[:min(len(down), mostAtOnce)], true)
			chosen.alreadyDown = true
			return chosen, err
		}
	}
	due, why, err := g.ableToReturn(ctx, due)
	if err != nil || len(due) == 0 {
		return refuse("%s", why), err
	}
	switch kind {
	case daemon.Mon:
		return g.chooseMon(ctx, now, due[0])
	case daemon.OSD:
		return g.chooseOSDs(ctx, now, due)
	default:
		return g.chooseOther(ctx, due)
	}
}

// unopposed leaves out the daemons to whose stop there is an objection, and says why it left out the first.
func unopposed(due []target, ask func(target) (string, error)) (kept []target, why string, err error) {
	for _, t := range due {
		objection, err := ask(t)
		if err != nil {
			return nil, "", err
		}
		if objection == "" {
			kept = append(kept, t)
		}
		why = cmp.Or(why, objection)
	}
	return kept, why, nil
}

func (t target) objection(ctx context.Context) (string, error) {
	if t.MayStop == nil {
		return "", nil
	}
	refusal, err := t.MayStop(ctx)
	if refusal == "" {
		return "", err
	}
	return fmt.Sprintf("%s cannot stop yet: %s", t, refusal), err
}

// healthGate returns the errors that hold an upgrade.
func (g *gate) healthGate(ctx context.Context, due []target) (string, error) {
	if g.c.Spec.SkipUpgradeChecks || !slices.ContainsFunc(due, target.upgrades) {
		return "", nil
	}
	health, err := g.c.Ceph.Health(ctx)
	if err != nil {
		return "", err
	}
	// Newer mons call the old keys an error, and those can be rotated only after the upgrade.
	codes := slices.DeleteFunc(health.Errors(), func(code string) bool { return strings.HasPrefix(code, "AUTH_INSECURE_") })
	return pass.Some(codes), nil
}

func (g *gate) chooseMon(ctx context.Context, now cephMaps, next target) (choice, error) {
	// A mon that did not return may have been failed over, and its successor has the same template.
	ours := slices.DeleteFunc(slices.Clone(now.quorum.Mons), func(m ceph.Mon) bool {
		return slices.Contains(g.c.Spec.Mon.ExternalMonIDs, m.Name)
	})
	if wanted := g.c.Spec.Mon.WantedCount(); len(ours) < wanted {
		return refuse("no mon stops while there are only %d of %d; see the condition Mons", len(ours), wanted), nil
	}
	chosen, err := g.fitting(ctx, []target{next}, false)
	if err != nil || len(chosen.stop) == 0 {
		return chosen, err
	}
	if count := len(now.quorum.Mons); count < smallestRedundant {
		chosen.unguarded = fmt.Sprintf("a cluster with %d mons has no quorum without it", count)
		return chosen, nil
	}
	if g.c.Spec.SkipUpgradeChecks {
		return chosen, nil
	}
	if why, err := unnoticedStop(ctx, g.c, now, daemon.Mon, next.ID); err != nil || why != "" {
		return refuse("%s", why), err
	}
	verdict, err := g.c.Ceph.MonOKToStop(ctx, next.ID)
	if err != nil || !verdict.OK {
		return refuse("Ceph cannot spare %s (%s); bring back mon %s, or let it fail over",
			next, verdict.Reason, pass.Some(now.quorum.Out())), err
	}
	return chosen, nil
}

// chooseOther takes the first daemon that has no objection, and asks no further, since asking may prepare Ceph for the stop.
func (g *gate) chooseOther(ctx context.Context, due []target) (choice, error) {
	why := ""
	for _, t := range due {
		if chosen, err := g.fitting(ctx, []target{t}, false); err != nil || len(chosen.stop) == 0 {
			return chosen, err
		}
		objection, err := t.objection(ctx)
		if err != nil || objection == "" {
			return choice{stop: []target{t}}, err
		}
		why = cmp.Or(why, objection)
	}
	return refuse("%s", why), nil
}
