package rollout

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"

	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// target is a wanted daemon and the Deployment that it has.
type target struct {
	daemon.Daemon
	have *appsv1.Deployment
	due  bool
	// These are the Deployment's notes, if they still hold.
	stopped    *stopped
	rolledBack *rolledBack
}

func newTarget(c *pass.Cluster, d daemon.Daemon, have *appsv1.Deployment) (t target, err error) {
	t = target{Daemon: d, have: have, due: !Current(d, have)}
	if t.stopped, err = readNote[stopped](have, annotationStopped); err != nil {
		return t, err
	}
	if t.stopped != nil && t.stopped.Batch != have.Spec.Template.Annotations[annotationBatch] {
		t.stopped = nil
	}
	t.rolledBack, err = readNote[rolledBack](have, annotationRolledBack)
	if t.rolledBack != nil && (!t.due || t.rolledBack.Attempt != t.attempt(c)) {
		t.rolledBack = nil
	}
	return t, err
}

// named is a target for asking Ceph, with no Deployment.
func named(kind daemon.Kind, id string) target {
	return target{Daemon: daemon.Daemon{Kind: kind, ID: id}}
}

func (t target) String() string { return string(t.Kind) + "." + t.ID }

func (t target) upgrades() bool { return cephImage(t.have) != t.Inputs.Image }

// survey is every daemon under the gate's care, in the order of restarts.
type survey struct {
	targets []target
	paused  []string
}

func takeSurvey(ctx context.Context, c *pass.Cluster, daemons []daemon.Daemon) (survey, error) {
	deployments, err := c.Kube.Deployments.Select(ctx, c.Namespace, nil, nil)
	if err != nil {
		return survey{}, err
	}
	var s survey
	for _, d := range daemons {
		i, found := slices.BinarySearchFunc(deployments, d.Name, func(have *appsv1.Deployment, name string) int {
			return cmp.Compare(have.Name, name)
		})
		if !found || deployments[i].DeletionTimestamp != nil {
			continue
		}
		t, err := newTarget(c, d, deployments[i])
		if err != nil {
			return survey{}, err
		}
		if !kube.Paused(t.have) {
			s.targets = append(s.targets, t)
		} else if t.due {
			s.paused = append(s.paused, t.Name)
		}
	}
	slices.SortStableFunc(s.targets, func(a, b target) int {
		return cmp.Or(cmp.Compare(a.Kind.RestartOrder(), b.Kind.RestartOrder()), cmp.Compare(leads(c, a), leads(c, b)))
	})
	return s, nil
}

// The leader and the active mgr go last, so that their role moves only once.
func leads(c *pass.Cluster, t target) int {
	if v := c.View; v != nil && (t.Kind == daemon.Mon && t.ID == v.Quorum.Leader || t.Kind == daemon.Mgr && t.ID == v.Mgr.Active) {
		return 1
	}
	return 0
}

// Due returns the daemons that would restart, in the order in which they would. It changes nothing.
func Due(ctx context.Context, c *pass.Cluster, daemons []daemon.Daemon) ([]daemon.Daemon, error) {
	s, err := takeSurvey(ctx, c, daemons)
	return sliceutil.Map(s.due(), func(t target) daemon.Daemon { return t.Daemon }), err
}

func (s survey) where(keep func(target) bool) []target {
	var kept []target
	for _, t := range s.targets {
		if keep(t) {
			kept = append(kept, t)
		}
	}
	return kept
}

func (s survey) due() []target { return s.where(func(t target) bool { return t.due }) }

func (s survey) dueOf(kind daemon.Kind) []target {
	return s.where(func(t target) bool { return t.due && t.Kind == kind })
}

// progress reads "OSDs 12 of 40".
func (s survey) progress(kind daemon.Kind, away int) string {
	total := len(s.where(func(t target) bool { return t.Kind == kind }))
	return fmt.Sprintf("%s %d of %d", kinds.Daemons[kind.RestartOrder()].Plural, max(0, total-len(s.dueOf(kind))-away), total)
}

func names(targets []target) string {
	return pass.Some(sliceutil.Map(targets, target.String))
}
