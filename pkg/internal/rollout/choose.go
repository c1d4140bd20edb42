package rollout

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// With fewer mons or OSDs than this, none can ever be spared.
const smallestRedundant = 3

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
func (g *gate) choose(ctx context.Context, now reading, due []target) (choice, error) {
	kind := due[0].Kind
	if cephTracks(kind) {
		if held, err := g.healthGate(ctx, due); err != nil || held != "" {
			return choice{report: pass.Blocked(ReasonCephUnhealthy,
				"the upgrade waits while Ceph is in HEALTH_ERR (%s); mend that, or set skipUpgradeChecks", held)}, err
		}
		if down := slices.DeleteFunc(slices.Clone(due), func(t target) bool { return now.life(t) != 0 }); len(down) > 0 {
			return choice{stop: down, alreadyDown: true}, nil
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

func (g *gate) chooseMon(ctx context.Context, now reading, next target) (choice, error) {
	chosen := choice{stop: []target{next}}
	if count := len(now.quorum.Mons); count < smallestRedundant {
		chosen.unguarded = fmt.Sprintf("a cluster with %d mons has no quorum without it", count)
		return chosen, nil
	}
	if g.c.Spec.SkipUpgradeChecks {
		return chosen, nil
	}
	if leaving, err := g.leavingMon(ctx, now.quorum.In()); err != nil || leaving != "" {
		return refuse("the pod of %s has gone, and Ceph has yet to notice", leaving), err
	}
	verdict, err := g.c.Ceph.MonOKToStop(ctx, next.ID)
	if err != nil || !verdict.OK {
		return refuse("Ceph cannot spare %s (%s); bring back mon %s, or let it fail over", next, verdict.Reason, pass.Some(now.quorum.Out())), err
	}
	return chosen, nil
}

// chooseOther takes the first daemon that has no objection, so a kind can set its own order.
func (g *gate) chooseOther(ctx context.Context, due []target) (choice, error) {
	var first choice
	for i, t := range due {
		if t.MayStop == nil {
			return choice{stop: []target{t}}, nil
		}
		refusal, err := t.MayStop(ctx)
		if err != nil || refusal == "" {
			return choice{stop: []target{t}}, err
		}
		if i == 0 {
			first = refuse("%s cannot stop yet: %s", t, refusal)
		}
	}
	return first, nil
}
