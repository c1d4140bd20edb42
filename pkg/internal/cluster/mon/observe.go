package mon

import (
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/rollout"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/monpod"
)

// AnnotationFailover on a mon's Deployment asks for that mon to be replaced.
const AnnotationFailover = "corvid/failover"

const troubleUndeployed = "its Deployment is missing or scaled to zero"

// observe reads the caches and the watcher's last reading.
func (r *run) observe(ctx context.Context) (observed, error) {
	o := observed{now: time.Now(), policy: r.policy, state: r.stored.Value}
	o.state.NamesUsed = max(o.state.NamesUsed, r.endpoints.MaxID+1)
	if r.View != nil && r.Ceph != nil && r.View.FSID == r.FSID {
		o.quorum = &r.View.Quorum
	}
	// A plan from before the first quorum would let mons that have lost their stores make empty ones.
	if plan := o.state.Bootstrap; o.quorum == nil && plan != nil && len(plan.Joined) == 0 && r.Object.Status.Ceph.FSID == r.FSID {
		o.state.Bootstrap = nil
	}
	for _, id := range slices.Sorted(maps.Keys(r.objects.deployments)) {
		if kube.Paused(r.objects.deployments[id]) {
			o.paused = "Deployment " + ObjectName(id) + " has the label " + kube.LabelPaused
		}
	}
	if floating := r.policy.FloatingMon.Name; r.endpoints.Mons[floating] != "" {
		o.paused = "mon.floatingMon names mon " + floating
	}
	restarting, err := rollout.Restarting(ctx, r.Cluster, daemon.Mon)
	if err != nil {
		return o, err
	}
	published, unlisted := r.objects.mons(r.Cluster, r.endpoints, o.state)
	if o.members, err = r.describeMons(ctx, published, restarting); err != nil {
		return o, err
	}
	o.unlisted, err = r.describeMons(ctx, unlisted, restarting)
	return o, err
}

func (r *run) describeMons(ctx context.Context, mons []mon, restarting []string) ([]member, error) {
	members := make([]member, len(mons))
	for i, m := range mons {
		members[i] = member{mon: m, restarting: slices.Contains(restarting, m.ID)}
		if err := r.readPods(ctx, &members[i]); err != nil {
			return nil, err
		}
		if err := r.readNode(ctx, &members[i]); err != nil {
			return nil, err
		}
	}
	sortByAge(members)
	return members, nil
}

func (r *run) readPods(ctx context.Context, m *member) (err error) {
	for _, pod := range r.objects.pods[m.ID] {
		m.hasPod = true
		if pod.DeletionTimestamp != nil || pod.Status.Phase == corev1.PodFailed {
			continue
		}
		m.host = pod.Spec.NodeName
		for _, status := range pod.Status.ContainerStatuses {
			if status.Name == string(daemon.Mon) {
				m.running = status.State.Running != nil
				m.storeLost = lostStore(status)
			}
		}
	}
	deployment := r.objects.deployments[m.ID]
	m.deployed = deployment != nil && deployment.DeletionTimestamp == nil &&
		(deployment.Spec.Replicas == nil || *deployment.Spec.Replicas > 0)
	// A mon whose pod is on its way out stays in quorum for a moment longer.
	m.restarting = m.restarting || !m.deployed || m.hasPod && m.host == ""
	if startedMon := r.stored.Value.startedMon(); !m.deployed && !r.stored.Value.neverJoined(m.ID) &&
		(startedMon == nil || startedMon.ID != m.ID) {
		m.trouble = troubleUndeployed
	}
	if deployment != nil {
		m.requested = deployment.Annotations[AnnotationFailover] != ""
	}
	if m.deployed && !m.running {
		m.trouble, err = daemon.WhyNotRunning(ctx, r.Cluster, deployment)
	}
	return err
}

func lostStore(status corev1.ContainerStatus) bool {
	ended := status.State.Terminated
	if status.State.Waiting != nil {
		ended = status.LastTerminationState.Terminated
	}
	return ended != nil && strings.Contains(ended.Message, monpod.ErrNoStore.Error())
}

func (r *run) readNode(ctx context.Context, m *member) error {
	node, err := r.nodeOf(ctx, *m)
	switch {
	case err != nil:
		return err
	case node == nil && m.Node.Hostname != "":
		m.host, m.nodeGone, m.running, m.trouble = m.Node.Hostname, true, false, "its node does not exist"
	case node != nil:
		m.host = node.Name
		if m.Node.Name == "" && (m.Node.Hostname != "" || m.pinned()) {
			m.Node = homeOn(r.Cluster, node, m.mon)
		}
		if m.Node.Zone == "" && len(r.policy.WantedZones()) > 0 {
			m.Node.Zone = node.Labels[r.policy.ZoneLabel()]
		}
		if !kube.NodeReady(node) {
			m.running, m.trouble = false, "its node is not ready"
		}
	}
	return nil
}

// nodeOf returns the node that a mon is pinned to or runs on, or nil.
func (r *run) nodeOf(ctx context.Context, m member) (*corev1.Node, error) {
	for _, name := range []string{m.Node.Name, m.host} {
		if name == "" {
			continue
		}
		if node, found, err := r.Kube.Nodes.Get(ctx, "", name); found || err != nil {
			return node, err
		}
	}
	if m.Node.Hostname == "" {
		return nil, nil
	}
	nodes, err := r.Kube.Nodes.List(ctx, "", labels.Set{r.Settings.HostnameLabel: m.Node.Hostname})
	if len(nodes) == 0 {
		return nil, err
	}
	return nodes[0], nil
}

const (
	// pollGap is the most that passes between two readings of mons that answer.
	pollGap = 5 * time.Second
	// longestElection is how long the mons can be silent over the loss of one. A longer silence is an outage,
	// after which each mon gets its whole timeout to return.
	longestElection = 30 * time.Second
)

// lastReading lets a mon's clock start with the election that its loss caused, and not when that election ends.
type lastReading struct {
	// answered is the time of the watcher's last reading that a pass has used, and checked that of the last pass.
	answered, checked time.Time
}

// unheardSince is zero unless the mons have just been silent for about one election.
func (s lastReading) unheardSince(now time.Time) time.Time {
	missed := s.answered.Add(pollGap)
	if silence := now.Sub(missed); silence <= 0 || silence > longestElection || now.Sub(s.checked) > 2*pollGap {
		return time.Time{}
	}
	return missed
}
