package rollout

import (
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/rollout/fit"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// AnnotationSkipFit, set to "true" on a CephCluster, has the gate try a pod that it believes cannot start, and stay with it.
const AnnotationSkipFit = "corvid/skip-fit-check"

// lookAgain is long, since looking costs calls and no event announces room on a node or in a quota.
const lookAgain = 15 * time.Second

func skipsFit(c *pass.Cluster) bool { return c.Object.Annotations[AnnotationSkipFit] == "true" }

// obstacle returns what would keep the daemon's next pod from starting, or "".
func obstacle(ctx context.Context, c *pass.Cluster, check *fit.Check, t target, down bool) (string, error) {
	if skipsFit(c) {
		return "", nil
	}
	next := nextDeployment(c, t.Daemon, t.have, "next")
	return check.Obstacle(ctx, fit.Change{Have: t.have, Next: &next.Spec.Template, ServesNobody: down || t.Kind.IsNodeDaemon()})
}

// Obstacles returns, by Deployment, what would keep each daemon's next pod from starting if they restarted in this order.
// It changes nothing.
func Obstacles(ctx context.Context, c *pass.Cluster, daemons []daemon.Daemon) (map[string]string, error) {
	s, err := takeSurvey(ctx, c, daemons)
	if err != nil {
		return nil, err
	}
	check, found := fit.New(c), map[string]string{}
	for _, t := range s.due() {
		why, err := obstacle(ctx, c, check, t, t.have.Status.ReadyReplicas == 0)
		if err != nil {
			return found, err
		}
		if why != "" {
			found[t.Name] = why
		}
	}
	return found, nil
}

// fitting keeps the daemons whose next pods can start together. With none left, its report names the first.
func (g *gate) fitting(ctx context.Context, due []target, down bool) (choice, error) {
	var chosen choice
	check := fit.New(g.c)
	for _, t := range due {
		why, err := obstacle(ctx, g.c, check, t, down)
		switch {
		case err != nil:
			return choice{}, err
		case why == "":
			chosen.stop = append(chosen.stop, t)
		case chosen.report.IsDone():
			chosen.report = cannotStart(t, why)
		}
	}
	return chosen, nil
}

func cannotStart(t target, why string) pass.Report {
	return pass.Blocked(ReasonNextPodCannotStart, "%s is left as it is, since its next pod could not start: %s", t, why).RetryIn(lookAgain)
}

// replaceNodeDaemons waits for none: they serve nobody, so one on a dead node holds nothing up.
func (g *gate) replaceNodeDaemons(ctx context.Context, due []target) (pass.Report, error) {
	check, batchID := fit.New(g.c), uuid.NewString()
	for _, t := range due {
		why, err := obstacle(ctx, g.c, check, t, false)
		if err != nil || why != "" {
			return cannotStart(t, why), err
		}
		if err := g.replaceAll(ctx, []target{t}, batchID); err != nil {
			return pass.Report{}, err
		}
	}
	return pass.Waiting(ReasonRestarting, "Restarting the node daemons").RetryIn(recheck), nil
}
