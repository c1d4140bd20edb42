package rollout

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// slowRestart is how long a restart may take before status calls it a fault. The gate waits on regardless.
const slowRestart = 5 * time.Minute

// cephMaps has Ceph's map of one kind of daemon, fresh from the mons.
type cephMaps struct {
	quorum ceph.Quorum
	mgrs   ceph.MgrMap
	osds   ceph.OSDMap
}

func readCeph(ctx context.Context, c *pass.Cluster, kind daemon.Kind) (r cephMaps, err error) {
	switch kind {
	case daemon.Mon:
		r.quorum, err = c.Ceph.Quorum(ctx)
	case daemon.Mgr:
		r.mgrs, err = c.Ceph.MgrMap(ctx)
	case daemon.OSD:
		r.osds, err = c.Ceph.OSDMap(ctx)
	}
	return r, err
}

func cephTracks(kind daemon.Kind) bool {
	return kind == daemon.Mon || kind == daemon.Mgr || kind == daemon.OSD
}

// incarnation is 0 for a daemon that is down, and differs after each restart.
func (r cephMaps) incarnation(t target) uint64 {
	switch t.Kind {
	case daemon.Mon:
		if r.quorum.Has(t.ID) {
			return uint64(r.quorum.ElectionEpoch) + 1
		}
	case daemon.Mgr:
		if r.mgrs.Active != t.ID || r.mgrs.Available {
			return r.mgrs.GID(t.ID)
		}
	case daemon.OSD:
		if osd, _ := r.osds.OSD(t.osdID()); osd.Up {
			return uint64(osd.UpFrom) + 1
		}
	}
	return 0
}

func (t target) osdID() int {
	id, err := strconv.Atoi(t.ID)
	if err != nil {
		return -1
	}
	return id
}

// awaitBatch is done once every daemon that the gate stopped is back.
func (g *gate) awaitBatch(ctx context.Context) (pass.Report, error) {
	if err := g.mendRecord(ctx); err != nil {
		return pass.Report{}, err
	}
	stopped, err := g.stoppedMembers(ctx)
	if err != nil {
		return pass.Report{}, err
	}
	away, err := g.stillAway(ctx, stopped)
	if err != nil {
		return pass.Report{}, err
	}
	if err := g.release(ctx, stopped, away); err != nil {
		return pass.Report{}, err
	}
	if len(away) == 0 {
		if others := g.noted(); len(others) > 0 {
			return g.restarting(others), nil
		}
		return pass.Done(""), nil
	}
	if corrected, err := g.correctable(ctx, away); err != nil {
		return pass.Report{}, err
	} else if len(corrected) > 0 {
		return g.restarting(away), g.replaceAll(ctx, corrected, g.stored.Value.ID)
	}
	for _, t := range away {
		if wrote, err := g.rollBack(ctx, t); wrote || err != nil {
			return g.restarting(away), err
		}
	}
	return g.explainAbsence(ctx, away)
}

// release forgets the members that are no longer away. Their notes go first, or mendRecord would put them back.
func (g *gate) release(ctx context.Context, stopped, away []target) error {
	isAway := func(name string) bool {
		return slices.ContainsFunc(away, func(t target) bool { return t.Name == name })
	}
	for _, t := range stopped {
		if !isAway(t.Name) {
			if err := g.dropNote(ctx, t, annotationStopped); err != nil {
				return err
			}
		}
	}
	b := &g.stored.Value
	if len(away) == len(b.Members) {
		return nil
	}
	b.Members = slices.DeleteFunc(b.Members, func(m member) bool { return !isAway(m.Deployment) })
	if len(b.Members) == 0 {
		b.Returned = time.Now()
	}
	return g.stored.Save(ctx)
}

// correctable picks the members that a corrected spec reaches at once. They are stopped already, so nothing more is at risk.
func (g *gate) correctable(ctx context.Context, away []target) (picked []target, err error) {
	due := g.due()
	for _, t := range away {
		if !t.due || t.wasRolledBack() || g.c.Unaccepted != "" {
			continue
		}
		// Only the record says that this one is away, and it may be an old copy.
		if t.stopped == nil {
			pods, err := g.c.Kube.Pods.List(ctx, g.c.Namespace, t.have.Spec.Selector.MatchLabels)
			if err != nil {
				return nil, err
			}
			if slices.ContainsFunc(pods, daemonRuns) || t.upgrades() && len(due) > 0 && due[0].Kind != t.Kind {
				continue
			}
		}
		picked = append(picked, t)
	}
	return picked, nil
}

// stoppedMembers leaves out the members that a killed operator never reached: Ceph has to be asked about them afresh.
func (g *gate) stoppedMembers(ctx context.Context) ([]target, error) {
	b := g.stored.Value
	var stopped []target
	for _, t := range g.where(func(t target) bool { return b.has(t.Name) }) {
		if t.have.Spec.Template.Annotations[annotationBatch] != b.ID {
			live, found, err := g.c.Kube.Deployments.Live(ctx, g.c.Namespace, t.Name)
			if err != nil {
				return nil, err
			}
			// One that was deleted and made again has lost the annotation, and is still awaited.
			if !found || live.Spec.Template.Annotations[annotationBatch] != b.ID && live.UID == b.member(t.Name).UID {
				continue
			}
			if t, err = newTarget(g.c, t.Daemon, live); err != nil {
				return nil, err
			}
		}
		stopped = append(stopped, t)
	}
	return stopped, nil
}

func (g *gate) stillAway(ctx context.Context, stopped []target) ([]target, error) {
	var away, running []target
	for _, t := range stopped {
		runs, err := g.newPodRuns(ctx, t)
		if err != nil {
			return nil, err
		}
		if runs && g.c.Ceph != nil {
			running = append(running, t)
		} else {
			away = append(away, t)
		}
	}
	if len(running) == 0 {
		return away, nil
	}
	isBack, err := g.askCeph(ctx, running[0].Kind)
	if err != nil {
		return nil, err
	}
	for _, t := range running {
		back := isBack(t)
		if back && t.Serving != nil {
			if back, err = t.Serving(ctx); err != nil {
				return nil, err
			}
		}
		if !back {
			away = append(away, t)
		}
	}
	return away, nil
}

// askCeph returns a test of whether Ceph has seen a daemon start anew, on the version of its Deployment.
func (g *gate) askCeph(ctx context.Context, kind daemon.Kind) (func(target) bool, error) {
	if !cephTracks(kind) {
		return func(target) bool { return true }, nil
	}
	now, err := readCeph(ctx, g.c, kind)
	if err != nil {
		return nil, err
	}
	versions, err := g.c.Ceph.DaemonVersions(ctx, string(kind))
	return func(t target) bool {
		before := g.stored.Value.member(t.Name).Incarnation
		wanted, _ := ceph.ParseVersion(t.have.Labels[daemon.LabelCephVersion])
		// At least, since a tag such as v20 may have moved on since the image was run.
		return now.incarnation(t) != 0 && now.incarnation(t) != before && versions[t.ID].Compare(wanted) >= 0
	}, err
}

func (g *gate) newPodRuns(ctx context.Context, t target) (bool, error) {
	if t.Replicas != nil {
		s := t.have.Status
		return s.ObservedGeneration >= t.have.Generation && s.Replicas == s.UpdatedReplicas && s.ReadyReplicas >= *t.Replicas, nil
	}
	pods, err := g.c.Kube.Pods.List(ctx, g.c.Namespace, t.have.Spec.Selector.MatchLabels)
	runs := false
	for _, pod := range pods {
		if kube.PodEnded(pod) {
			continue
		}
		if pod.Annotations[annotationBatch] != t.have.Spec.Template.Annotations[annotationBatch] {
			return false, nil
		}
		runs = runs || daemonRuns(pod)
	}
	return runs, err
}

func (g *gate) explainAbsence(ctx context.Context, away []target) (pass.Report, error) {
	report := g.restarting(away)
	for _, t := range away {
		why, err := daemon.WhyNotRunning(ctx, g.c, t.have)
		if err != nil {
			return pass.Report{}, err
		}
		if why == "" && time.Since(g.stored.Value.Started) > slowRestart {
			why = fmt.Sprintf("Ceph does not report it up on its new version; see kubectl -n %s logs deployment/%s", g.c.Namespace, t.Name)
		}
		if why != "" {
			report.State, report.Reason, report.Retry = pass.StateBlocked, ReasonDaemonNotBack, 5*recheck
			wayPast := fmt.Sprintf("give Deployment %s the label %s", t.Name, kube.LabelPaused)
			if t.Kind == daemon.Mon {
				wayPast = "run corvid mon failover " + t.ID
			}
			report.Message = fmt.Sprintf("%s; %s has not come back, so no other daemon is stopped: %s. "+
				"A corrected spec reaches it at once; "+
				"to go on without it, %s", g.progress(t.Kind, len(away)), t, why, wayPast)
			break
		}
	}
	return report, nil
}
