package rollout

import (
	"context"
	"slices"

	"github.com/google/uuid"
	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// repair gives the wanted template, out of turn, to daemons whose pod cannot run anyway.
// A new Ceph version still waits for its turn, since the mons must have it first.
func (g *gate) repair(ctx context.Context, due []target) ([]target, error) {
	var stuck []target
	failed, _ := sliceutil.Find(due, target.wasRolledBack)
	for _, t := range due {
		inTurn := t.Kind == due[0].Kind && g.c.Ceph == nil
		if t.upgrades() && !inTurn || t.Kind == failed.Kind || t.Replicas != nil || t.have.Status.ReadyReplicas > 0 {
			continue
		}
		cannotRun, err := g.cannotRun(ctx, t)
		if err != nil {
			return nil, err
		}
		if cannotRun {
			stuck = append(stuck, t)
		}
	}
	chosen, err := g.fitting(ctx, stuck[:min(len(stuck), mostAtOnce)], true)
	if err != nil {
		return nil, err
	}
	return chosen.stop, g.replaceAll(ctx, chosen.stop, uuid.NewString())
}

func (g *gate) cannotRun(ctx context.Context, t target) (bool, error) {
	// A failing sidecar puts a pod in trouble while its daemon serves.
	pods, err := g.c.Kube.Pods.List(ctx, g.c.Namespace, t.have.Spec.Selector.MatchLabels)
	if err != nil || slices.ContainsFunc(pods, daemonRuns) {
		return false, err
	}
	if why, err := daemon.WhyNotRunning(ctx, g.c, t.have); err != nil || why == "" || t.Kind != daemon.OSD {
		return why != "", err
	}
	// Even a failing pod keeps a deleted claim from going.
	objection, err := t.objection(ctx)
	return objection == "", err
}

func daemonRuns(pod *corev1.Pod) bool { return pod.DeletionTimestamp == nil && daemon.MainRuns(pod) }
