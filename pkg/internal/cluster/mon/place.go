package mon

import (
	"context"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/task"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/monpod"
)

// surveyAgain is the pause before a canary looks again at what stood in its way.
const surveyAgain = 30 * time.Second

func (r *run) placeRecruit(ctx context.Context, w world) (pass.Report, error) {
	c := r.stored.Value.Change
	s := search{replaced: c.Remove}
	for _, m := range w.members {
		if m.ID == c.Remove {
			s.replacedOn = m.host
		}
		// Two mons on one host's network would share an address.
		if m.host != "" && (m.ID != c.Remove || m.HostNetwork && c.Add.HostNetwork) {
			s.taken = append(s.taken, m.host)
		}
	}
	report, err := r.place(ctx, c.Add, s)
	if err == nil {
		err = r.save(ctx)
	}
	if report.IsDone() {
		return again, err
	}
	report.Message = c.describe() + ". " + report.Message
	return report, err
}

// place takes a recruit one step towards a node and an address, and is done once its canary has answered.
// The caller stores the recruit.
func (r *run) place(ctx context.Context, m *recruit, s search) (pass.Report, error) {
	if !m.OnClaim && r.Spec.DataDirHostPath == "" {
		return pass.Blocked(ReasonMonUnplaceable, "Mon %s has nowhere to keep its store: set dataDirHostPath or mon.volumeClaimTemplate", m.ID), nil
	}
	if m.OnClaim {
		if report, err := r.provideClaim(ctx, *m); err != nil || !report.IsDone() {
			return report, err
		}
	}
	want := r.canary(*m, s)
	canary, err := task.StartPod(ctx, r.Cluster, want)
	if err != nil {
		return r.refused(*m, err)
	}
	// The Service is made while the canary starts, which gives kube-proxy time to learn of it.
	if !m.HostNetwork && m.Address == "" {
		if report, err := r.assignService(ctx, m); err != nil || !report.IsDone() {
			return report, err
		}
	}
	if canary.Pods[0].Spec.NodeName == "" {
		return r.awaitScheduler(ctx, *m, s, canary, want)
	}
	return r.awaitSurvey(ctx, m, s, canary)
}

// provideClaim is done once the recruit has a claim that its canary can mount.
func (r *run) provideClaim(ctx context.Context, m recruit) (pass.Report, error) {
	if r.policy.claimTemplate(m.Node.Zone) != nil {
		if _, err := r.Kube.Claims.Ensure(ctx, r.claim(m.mon)); err != nil {
			return r.refused(m, err)
		}
	}
	claim, found, err := r.Kube.Claims.Get(ctx, r.Namespace, ObjectName(m.ID))
	if err != nil || found && claim.DeletionTimestamp == nil {
		return pass.Report{}, err
	}
	// Kubernetes keeps a deleted claim for as long as a pod uses it.
	return pass.Waiting(ReasonPlacingMons, "Waiting for the earlier claim %s to go", ObjectName(m.ID)).RetryIn(lookAgain),
		r.Kube.Pods.DeleteNamed(ctx, r.Namespace, canaryName(m.ID))
}

func (r *run) refused(m recruit, err error) (pass.Report, error) {
	if !apierrors.IsForbidden(err) && !apierrors.IsInvalid(err) {
		return pass.Report{}, err
	}
	return pass.Blocked(ReasonMonUnplaceable, "Mon %s cannot be placed: %s", m.ID, daemon.ExplainRefusal(r.Namespace, err.Error())).RetryIn(surveyAgain / 3), nil
}

func placing(m recruit) pass.Report {
	return pass.Waiting(ReasonPlacingMons, "A canary is finding a node for mon %s", m.ID)
}

func (r *run) retryCanary(ctx context.Context, m recruit, canary *task.Task) (pass.Report, error) {
	return placing(m).RetryIn(lookAgain), canary.Discard(ctx)
}

// leaveNode gives the unused claim up too, since its volume may be bound to the node.
func (r *run) leaveNode(ctx context.Context, m *recruit, canary *task.Task) (pass.Report, error) {
	// What the canary has found is stored before the canary goes.
	if m.onOldClaim() {
		if err := r.save(ctx); err != nil {
			return pass.Report{}, err
		}
	}
	if err := r.discardClaim(ctx, *m); err != nil {
		return pass.Report{}, err
	}
	return r.retryCanary(ctx, *m, canary)
}

func (r *run) awaitScheduler(ctx context.Context, m recruit, s search, canary *task.Task, want *corev1.Pod) (pass.Report, error) {
	trouble, stuck := kube.PodTrouble(canary.Pods[0])
	if !stuck {
		return placing(m), nil
	}
	if canary.Outdated(want, annotationCanarySpec) {
		return r.retryCanary(ctx, m, canary)
	}
	message := fmt.Sprintf("Mon %s fits no node (%s). It needs another eligible node: add one, or correct the mons' placement, resources or count", m.ID, trouble.Message)
	if m.HostNetwork && s.replacedOn != "" {
		message += fmt.Sprintf(". Node %s will not do, since mon %s has its address", s.replacedOn, s.replaced)
	}
	if unfit := r.describeUnfit(); unfit != "" {
		message += ". " + unfit
		// With nowhere else to go, the nodes that had no address get another look.
		if canary.Age() >= surveyAgain {
			r.stored.Value.Unfit = nil
		}
	}
	return pass.Blocked(ReasonMonUnplaceable, "%s", message).RetryIn(surveyAgain), nil
}

func (r *run) awaitSurvey(ctx context.Context, m *recruit, s search, canary *task.Task) (pass.Report, error) {
	node, found, err := r.Kube.Nodes.Get(ctx, "", canary.Pods[0].Spec.NodeName)
	if err != nil {
		return pass.Report{}, err
	}
	survey, answered, unreadable := task.Result[monpod.Survey](canary, SurveyContainer)
	surveyed := answered && unreadable == nil
	// This comes before any reason to leave the node, which would delete the claim.
	if surveyed && m.OnClaim {
		m.Host, m.OldStores = "", survey.Stores
	}
	age := canary.Age()
	if !found || slices.Contains(r.barredNodes(m.mon, s), node.Name) || !kube.NodeReady(node) && age >= lookAgain*5 {
		return r.leaveNode(ctx, m, canary)
	}
	if canary.GetDeletionTimestamp() != nil {
		return r.retryCanary(ctx, *m, canary)
	}
	if surveyed {
		return r.accept(ctx, m, s, canary, node, survey)
	}
	why := canary.Explain()
	switch {
	case age >= surveyAgain && (answered || canary.Failed()):
		return r.retryCanary(ctx, *m, canary)
	case why != "":
		return pass.Blocked(ReasonMonUnplaceable, "Mon %s cannot be placed: %s", m.ID, why).RetryIn(surveyAgain), nil
	}
	return pass.Waiting(ReasonPlacingMons, "Waiting for pod %s to run on node %s", canary.GetName(), node.Name).RetryIn(lookAgain * 5), nil
}

// accept gives the recruit the canary's node, unless the node has no address for it.
func (r *run) accept(ctx context.Context, m *recruit, s search, canary *task.Task, node *corev1.Node, survey monpod.Survey) (pass.Report, error) {
	if m.HostNetwork {
		ip, ok := hostIP(r.policy.network, node, survey.Addresses)
		if !ok || r.isPublished(ip.String()) || r.givenToAnother(m.ID, ip.String()) {
			unfit := &r.stored.Value.Unfit
			*unfit = maps.Collect(maps.All(*unfit))
			(*unfit)[node.Name] = time.Now()
			return r.leaveNode(ctx, m, canary)
		}
		m.Address = addressOf(ip, r.policy.network.RequiresMsgr2())
	}
	m.Host = node.Name
	if m.pinned() {
		m.Node = r.home(node, m.mon)
	}
	if !m.OnClaim {
		m.OldStores = nil
		for _, store := range survey.Stores {
			if s.founding || store == path.Join(hostDir(m.ID), "data") {
				m.OldStores = append(m.OldStores, path.Join(r.Spec.DataDirHostPath, store))
			}
		}
	}
	if len(m.OldStores) > 0 && canary.Age() >= surveyAgain {
		return pass.Report{}, canary.Discard(ctx)
	}
	return pass.Report{}, nil
}

func (r *run) givenToAnother(id, ip string) bool {
	plan := r.stored.Value.Founding
	return plan != nil && slices.ContainsFunc(plan.Mons, func(other recruit) bool { return other.ID != id && other.ip() == ip })
}

// barredNodes goes by the record and not by pods alone, since a mon holds its node while its pod is away.
func (r *run) barredNodes(m mon, s search) []string {
	var barred []string
	if r.onePerNode(m) {
		barred = slices.Clone(s.taken)
	}
	if m.HostNetwork {
		barred = slices.AppendSeq(barred, maps.Keys(r.stored.Value.Unfit))
	}
	slices.Sort(barred)
	return slices.Compact(barred)
}

func (r *run) describeUnfit() string {
	nodes := slices.Sorted(maps.Keys(r.stored.Value.Unfit))
	if len(nodes) == 0 {
		return ""
	}
	wanted := strings.TrimSpace(r.policy.network.IPFamily + " address")
	if ranges := r.policy.network.AddressRanges.Public; len(ranges) > 0 {
		wanted += " in " + strings.Join(ranges, ", ")
	}
	return fmt.Sprintf("Node %s gets no mon, having no free %s: give it one, or set its annotation %s", pass.Some(nodes), wanted, annotationMonIP)
}
