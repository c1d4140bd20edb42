package drain

import (
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/rollout"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdpod"
)

var osdLabels = labels.Set{kube.LabelApp: osdpod.App}

// reading is what can be read either from caches or live.
type reading struct {
	budget *policyv1.PodDisruptionBudget // nil if there is none
	pods   []*corev1.Pod
	osdMap ceph.OSDMap
	pgs    ceph.PGs
	// roster is empty in a live reading, so that no act rests on what an earlier pass has kept.
	roster *roster
}

func (dr *Orchestrator) readCached(ctx context.Context, c *pass.Cluster) (r reading, err error) {
	r.osdMap, r.pgs, r.roster = c.View.OSDs, c.View.PGs, &dr.roster
	if r.budget, _, err = c.Kube.Budgets.Get(ctx, c.Namespace, BudgetName); err != nil {
		return r, err
	}
	r.pods, err = c.Kube.Pods.Select(ctx, c.Namespace, osdLabels, nil)
	return r, err
}

// readLive reads the budget first. An eviction granted before that shows in its status or in the
// pods, and one granted after makes our write fail.
func readLive(ctx context.Context, c *pass.Cluster) (r reading, err error) {
	r.roster = &roster{}
	if r.budget, _, err = c.Kube.Budgets.Live(ctx, c.Namespace, BudgetName); err != nil {
		return r, err
	}
	if r.pods, err = c.Kube.Pods.ListLive(ctx, c.Namespace, osdLabels); err != nil {
		return r, err
	}
	if r.osdMap, err = c.Ceph.OSDMap(ctx); err != nil {
		return r, err
	}
	r.pgs, err = c.Ceph.PGs(ctx)
	return r, err
}

func (dr *Orchestrator) observe(ctx context.Context, c *pass.Cluster, r reading) (o observed, err error) {
	o = observed{
		Now: time.Now(), Timeout: c.Spec.DisruptionManagement.MaintenanceTimeout(),
		Maintenance: c.Object.Annotations[MaintenanceAnnotation], PGs: pgStates(r.pgs),
	}
	if o.State, err = StateOf(r.budget); err != nil {
		return o, err
	}
	healthy := rollout.HealthyPGs(c)
	o.Clean = r.pgs.AllMatch(healthy)
	o.Degraded = !o.Clean && !allPGs(r.pgs, func(state string) bool { return healthy.MatchString(state) || isMoving(state) })
	o.Peering = c.View != nil && c.View.Peering &&
		allPGs(r.pgs, func(state string) bool { return healthy.MatchString(state) || isOrdinary(state) })

	domains, err := dr.domainsOf(ctx, c, r.osdMap)
	if err != nil {
		return o, err
	}
	o.OSDs, err = r.roster.update(ctx, c, r, domains)
	return o, err
}

func fromPods(pods []*corev1.Pod, budget *policyv1.PodDisruptionBudget) osd {
	d := osd{PodGone: true}
	for _, pod := range pods {
		if kube.PodEnded(pod) {
			continue
		}
		since, ready := readiness(pod)
		stays := pod.DeletionTimestamp == nil && !evicted(pod, budget)
		if ready && stays {
			return osd{Node: pod.Spec.NodeName}
		}
		for _, s := range pod.Status.ContainerStatuses {
			if stays && s.Name == "osd" {
				d.Runs, d.Crashes = d.Runs || s.Ready, d.Crashes || !s.Ready && s.LastTerminationState.Terminated != nil
			}
		}
		if !ready && since.After(d.PodGoneSince) {
			d.PodGoneSince = since
		}
		if pod.Spec.NodeName != "" {
			d.Node = pod.Spec.NodeName
		} else if trouble, stuck := kube.PodTrouble(pod); stuck && trouble.Unschedulable() {
			d.Unschedulable = true
		}
	}
	return d
}

func readiness(pod *corev1.Pod) (since time.Time, ready bool) {
	for _, condition := range pod.Status.Conditions {
		if condition.Type == corev1.PodReady {
			return condition.LastTransitionTime.Time, condition.Status == corev1.ConditionTrue
		}
	}
	return pod.CreationTimestamp.Time, false
}

func evicted(pod *corev1.Pod, budget *policyv1.PodDisruptionBudget) bool {
	if budget == nil {
		return false
	}
	_, granted := budget.Status.DisruptedPods[pod.Name]
	return granted
}

// movingStates are those of a PG that has all its copies, though some may be in the wrong place.
var movingStates = []string{
	"active", "clean", "remapped", "backfilling", "backfill_wait", "backfill_toofull", "forced_backfill",
	"scrubbing", "deep", "snaptrim", "snaptrim_wait",
}

func isMoving(state string) bool {
	parts := strings.Split(state, "+")
	return slices.Contains(parts, "active") &&
		!slices.ContainsFunc(parts, func(part string) bool { return !slices.Contains(movingStates, part) })
}

// isOrdinary reports whether a PG moves or peers, with no sign of a lost copy.
func isOrdinary(state string) bool {
	return isMoving(state) || ceph.IsPeering(state) && !strings.Contains(state, "degraded") && !strings.Contains(state, "undersized")
}

func allPGs(pgs ceph.PGs, are func(state string) bool) bool {
	matching := 0
	for state, count := range pgs.States {
		if are(state) {
			matching += count
		}
	}
	return !pgs.Stale && matching == pgs.Total
}

// pgStates leaves out the counts, and ordinary states where there are worse, since every change would be a write to status.
func pgStates(pgs ceph.PGs) string {
	if pgs.Stale {
		return pgs.String()
	}
	states := slices.DeleteFunc(slices.Sorted(maps.Keys(pgs.States)), ceph.CleanPGPattern.MatchString)
	if worse := slices.DeleteFunc(slices.Clone(states), isOrdinary); len(worse) > 0 {
		states = worse
	}
	return pass.Some(states)
}
