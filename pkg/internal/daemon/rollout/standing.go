package rollout

import (
	"context"
	"slices"

	appsv1 "k8s.io/api/apps/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// Standing sums up what the gate would find if it were shown some daemons. While it is Idle and none is restless, it need not be.
type Standing struct {
	// Restless counts those that are due to restart, or have a note of the gate's.
	Restless int
	// olderPods counts those that Rook or another corvid has built.
	olderPods int
}

// StandingOf is that of one daemon.
func StandingOf(c *pass.Cluster, d daemon.Daemon, have *appsv1.Deployment) (s Standing) {
	switch {
	case d.Name != have.Name || !Current(d, have) || isNoted(have):
		s.Restless = 1
	case have.DeletionTimestamp == nil && !kube.Paused(have) && agentImage(have) != c.Operator.Image:
		s.olderPods = 1
	}
	return s
}

func isNoted(have *appsv1.Deployment) bool {
	_, isStopped := have.Annotations[annotationStopped]
	_, isRolledBack := have.Annotations[annotationRolledBack]
	return isStopped || isRolledBack
}

// Add takes in other daemons.
func (s *Standing) Add(other Standing) {
	s.Restless += other.Restless
	s.olderPods += other.olderPods
}

// CountIn completes the report of a gate that was not shown the daemons.
func (s Standing) CountIn(report pass.Report) pass.Report {
	if report.Status == nil {
		return report
	}
	return pass.Worst(report, pass.Report{Status: func(status *cephv1.ClusterStatus) { status.Rollout.OlderPods += s.olderPods }})
}

// Idle reports whether the gate has no batch in hand, no upgrade to finish, and nothing to do for these daemons.
func Idle(ctx context.Context, c *pass.Cluster, daemons []daemon.Daemon) (bool, error) {
	stored, err := batchRecord.Load(ctx, c.Kube, c.Namespace)
	if err != nil || stored.Found() || c.Unaccepted != "" || (&gate{c: c}).releaseLags() {
		return false, err
	}
	s, err := takeSurvey(ctx, c, daemons)
	return err == nil && !slices.ContainsFunc(s.targets, func(t target) bool { return t.due || isNoted(t.have) }), err
}
