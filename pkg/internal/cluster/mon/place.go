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
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// surveyAgain is the pause before a canary looks again at what stood in its way.
const surveyAgain = 30 * time.Second

// placer finds one pending mon a node and an address.
type placer struct {
	*run
	pending *pendingMon
	// bootstrapping makes any mon store an obstacle, and not only one under the new mon's name.
	bootstrapping bool
	// taken are the nodes that have a mon or have been given one.
	taken []string
	// replaced is the mon that will make way, and replacedOn is its node.
	replaced, replacedOn string
}

func (r *run) placePending(ctx context.Context, o observed) (pass.Report, error) {
	c := r.stored.Value.Change
	p := placer{run: r, pending: c.Add, replaced: c.Remove}
	for _, m := range o.members {
		if m.ID == c.Remove {
			p.replacedOn = m.host
		}
		// Two mons on one host's network would share an address.
		if m.host != "" && (m.ID != c.Remove || m.HostNetwork && c.Add.HostNetwork) {
			p.taken = append(p.taken, m.host)
		}
	}
	report, err := p.place(ctx)
	if err == nil {
		err = r.save(ctx)
	}
	if report.IsDone() {
		return again, err
	}
	if c.Early { // nobody has to act while the old mon may return
		return o.reportAbsent().RetryIn(report.Retry), err
	}
	report.Message = c.describe() + ". " + report.Message
	return report, err
}

// place takes a pending mon one step towards a node and an address, and is done once its canary has answered.
// The caller stores the pending mon.
func (p placer) place(ctx context.Context) (pass.Report, error) {
	if !p.pending.OnClaim && p.Spec.DataDirHostPath == "" {
		return pass.Blocked(ReasonMonUnplaceable, "Mon %s has nowhere to keep its store: set dataDirHostPath or mon.volumeClaimTemplate",
			p.pending.ID), nil
	}
	if p.pending.OnClaim {
		if report, err := p.provideClaim(ctx); err != nil || !report.IsDone() {
			return report, err
		}
	}
	want := p.canary()
	canary, err := task.StartPod(ctx, p.Cluster, want)
	if err != nil {
		return p.refused(err)
	}
	// The Service is made while the canary starts, which gives kube-proxy time to learn of it.
	if !p.pending.HostNetwork && p.pending.Address == "" {
		if report, err := p.assignService(ctx); err != nil || !report.IsDone() {
			return report, err
		}
	}
	if canary.Pods[0].Spec.NodeName == "" {
		return p.awaitScheduler(ctx, canary, want)
	}
	return p.awaitSurvey(ctx, canary)
}

// provideClaim is done once the pending mon has a claim that its canary can mount.
func (p placer) provideClaim(ctx context.Context) (pass.Report, error) {
	if p.policy.claimTemplate(p.pending.Node.Zone) != nil {
		if _, err := p.Kube.Claims.Ensure(ctx, newClaim(p.Cluster, p.pending.mon)); err != nil {
			return p.refused(err)
		}
	}
	claim, found, err := p.Kube.Claims.Get(ctx, p.Namespace, ObjectName(p.pending.ID))
	if err != nil || found && claim.DeletionTimestamp == nil {
		return pass.Report{}, err
	}
	// Kubernetes keeps a deleted claim for as long as a pod uses it.
	return pass.Waiting(ReasonPlacingMons, "Waiting for the earlier claim %s to go", ObjectName(p.pending.ID)).RetryIn(lookAgain),
		p.Kube.Pods.DeleteNamed(ctx, p.Namespace, canaryName(p.pending.ID))
}

func (p placer) refused(err error) (pass.Report, error) {
	if !apierrors.IsForbidden(err) && !apierrors.IsInvalid(err) {
		return pass.Report{}, err
	}
	return pass.Blocked(ReasonMonUnplaceable, "Mon %s cannot be placed: %s", p.pending.ID, daemon.ExplainRefusal(p.Namespace, err.Error())).
		RetryIn(surveyAgain / 3), nil
}

func (p placer) placing() pass.Report {
	return pass.Waiting(ReasonPlacingMons, "A canary is finding a node for mon %s", p.pending.ID)
}

func (p placer) retryCanary(ctx context.Context, canary *task.Task) (pass.Report, error) {
	return p.placing().RetryIn(lookAgain), canary.Discard(ctx)
}

// leaveNode gives the unused claim up too, since its volume may be bound to the node.
func (p placer) leaveNode(ctx context.Context, canary *task.Task) (pass.Report, error) {
	// What the canary has found is stored before the canary goes.
	if p.pending.onOldClaim() {
		if err := p.save(ctx); err != nil {
			return pass.Report{}, err
		}
	}
	if err := (cleaner{p.run}).discardClaim(ctx, *p.pending); err != nil {
		return pass.Report{}, err
	}
	return p.retryCanary(ctx, canary)
}

func (p placer) awaitScheduler(ctx context.Context, canary *task.Task, want *corev1.Pod) (pass.Report, error) {
	trouble, stuck := kube.PodTrouble(canary.Pods[0])
	if !stuck {
		return p.placing(), nil
	}
	if canary.Outdated(want, annotationCanarySpec) {
		return p.retryCanary(ctx, canary)
	}
	message := fmt.Sprintf("Mon %s fits no node (%s). It needs another eligible node: add one, or correct the mons' placement, "+
		"resources or count", p.pending.ID, trouble.Message)
	if p.pending.HostNetwork && p.replacedOn != "" {
		message += fmt.Sprintf(". Node %s will not do, since mon %s has its address", p.replacedOn, p.replaced)
	}
	if unfit := p.describeUnfit(); unfit != "" {
		message += ". " + unfit
		// With nowhere else to go, the nodes that had no address get another look.
		if canary.Age() >= surveyAgain {
			p.stored.Value.Unfit = nil
		}
	}
	return pass.Blocked(ReasonMonUnplaceable, "%s", message).RetryIn(surveyAgain), nil
}

func (p placer) awaitSurvey(ctx context.Context, canary *task.Task) (pass.Report, error) {
	node, found, err := p.Kube.Nodes.Get(ctx, "", canary.Pods[0].Spec.NodeName)
	if err != nil {
		return pass.Report{}, err
	}
	survey, answered, unreadable := task.Result[monpod.Survey](canary, SurveyContainer)
	surveyed := answered && unreadable == nil
	// This comes before any reason to leave the node, which would delete the claim.
	if surveyed && p.pending.OnClaim {
		p.pending.Host, p.pending.OldStores = "", survey.Stores
	}
	age := canary.Age()
	if !found || slices.Contains(p.barredNodes(), node.Name) || !kube.NodeReady(node) && age >= lookAgain*5 {
		return p.leaveNode(ctx, canary)
	}
	if canary.GetDeletionTimestamp() != nil {
		return p.retryCanary(ctx, canary)
	}
	if surveyed {
		return p.accept(ctx, canary, node, survey)
	}
	why := canary.Explain()
	switch {
	case age >= surveyAgain && (answered || canary.Failed()):
		return p.retryCanary(ctx, canary)
	case why != "":
		return pass.Blocked(ReasonMonUnplaceable, "Mon %s cannot be placed: %s", p.pending.ID, why).RetryIn(surveyAgain), nil
	}
	return pass.Waiting(ReasonPlacingMons, "Waiting for pod %s to run on node %s", canary.GetName(), node.Name).RetryIn(lookAgain * 5), nil
}

// accept gives the pending mon the canary's node, unless the node has no address for it.
func (p placer) accept(ctx context.Context, canary *task.Task, node *corev1.Node, survey monpod.Survey) (pass.Report, error) {
	if p.pending.HostNetwork {
		ip, ok := hostIP(p.policy.network, node, survey.Addresses)
		if !ok || p.isPublished(ip.String()) || p.givenToAnother(ip.String()) {
			unfit := &p.stored.Value.Unfit
			*unfit = maps.Collect(maps.All(*unfit))
			(*unfit)[node.Name] = time.Now()
			return p.leaveNode(ctx, canary)
		}
		p.pending.Address = addressOf(ip, p.policy.network.RequiresMsgr2())
	}
	p.pending.Host = node.Name
	if p.pending.pinned() {
		p.pending.Node = homeOn(p.Cluster, node, p.pending.mon)
	}
	if !p.pending.OnClaim {
		p.pending.OldStores = nil
		for _, store := range survey.Stores {
			if p.bootstrapping || store == path.Join(hostDir(p.pending.ID), "data") {
				p.pending.OldStores = append(p.pending.OldStores, path.Join(p.Spec.DataDirHostPath, store))
			}
		}
	}
	if len(p.pending.OldStores) > 0 && canary.Age() >= surveyAgain {
		return pass.Report{}, canary.Discard(ctx)
	}
	return pass.Report{}, nil
}

func (p placer) givenToAnother(ip string) bool {
	plan := p.stored.Value.Bootstrap
	return plan != nil && slices.ContainsFunc(plan.Mons, func(other pendingMon) bool {
		return other.ID != p.pending.ID && other.ip() == ip
	})
}

// barredNodes goes by the record and not by pods alone, since a mon holds its node while its pod is away.
func (p placer) barredNodes() []string {
	var barred []string
	if p.policy.onePerNode(p.pending.mon) {
		barred = slices.Clone(p.taken)
	}
	if p.pending.HostNetwork {
		barred = slices.AppendSeq(barred, maps.Keys(p.stored.Value.Unfit))
	}
	return sliceutil.Union(barred)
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
	return fmt.Sprintf("Node %s gets no mon, having no free %s: give it one, or set its annotation %s",
		pass.Some(nodes), wanted, annotationMonIP)
}
