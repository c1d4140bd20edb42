package nodedaemon

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/rollout"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/kube/naming"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// vacancyGrace keeps a node's daemons through the restart of its only Ceph pod, and lets a last crash be posted.
const vacancyGrace = 30 * time.Second

// isCephApp picks the daemons that leave crashes and admin sockets on their node.
func isCephApp(app string) bool {
	d, found := kinds.DaemonOfApp(app)
	return found && d.UsesHostData && !d.OnEachNode
}

// NeedsNodeDaemons reports whether a pod is a Ceph daemon that gives its node the node daemons.
func NeedsNodeDaemons(pod *corev1.Pod) bool {
	return pod != nil && pod.Spec.NodeName != "" && isCephApp(pod.Labels[kube.LabelApp]) && pod.Labels["mon_canary"] == "" &&
		pod.DeletionTimestamp == nil && !kube.PodEnded(pod)
}

// NodeOf returns the node of a node daemon's Deployment, or "" for any other. A name too long for a label comes back as its hash.
func NodeOf(deployment *appsv1.Deployment) string {
	if _, found := roleOf(deployment); !found {
		return ""
	}
	return deployment.Labels[kube.LabelNode]
}

// Nodes lists the nodes that have the cluster's node daemons or should, by the names that NodeOf gives.
func Nodes(ctx context.Context, c *pass.Cluster) ([]string, error) {
	pods, podErr := c.Kube.Pods.List(ctx, c.Namespace, nil)
	deployments, err := c.Kube.Deployments.List(ctx, c.Namespace, nil)
	var names []string
	for _, pod := range pods {
		if NeedsNodeDaemons(pod) {
			names = append(names, naming.LabelValue(pod.Spec.NodeName))
		}
	}
	for _, deployment := range deployments {
		if name := NodeOf(deployment); name != "" {
			names = append(names, name)
		}
	}
	return sliceutil.Union(names), errors.Join(podErr, err)
}

// Common is what concerns the daemons of every node.
type Common struct {
	basis pass.Basis
	keys  string
}

// Renew reports whether every node needs another look.
func (m *Common) Renew(ctx context.Context, c *pass.Cluster) (expired bool, err error) {
	keys := ""
	for _, r := range roles {
		key, err := r.keyring.ID(ctx, c)
		if err != nil {
			return false, err
		}
		keys += key + " "
	}
	expired, m.keys = m.basis.Renew(c) || keys != m.keys, keys
	return expired, nil
}

// nodePods is what a node holds of one cluster.
type nodePods struct {
	// node is nil if it is gone.
	node *corev1.Node
	pods []*corev1.Pod
}

func observe(ctx context.Context, c *pass.Cluster, name string) (nodePods, error) {
	node, err := findNode(ctx, c, name)
	if node == nil {
		return nodePods{}, err
	}
	pods, err := c.Kube.PodsOnNode(ctx, c.Namespace, node.Name)
	return nodePods{node: node, pods: slices.DeleteFunc(pods, func(pod *corev1.Pod) bool { return !NeedsNodeDaemons(pod) })}, err
}

// findNode takes a node's name, or the label value that stands for it.
func findNode(ctx context.Context, c *pass.Cluster, name string) (*corev1.Node, error) {
	if node, found, err := c.Kube.Nodes.Get(ctx, "", name); found || err != nil {
		return node, err
	}
	nodes, err := c.Kube.Nodes.List(ctx, "", nil)
	node, _ := sliceutil.Find(nodes, func(node *corev1.Node) bool { return naming.LabelValue(node.Name) == name })
	return node, err
}

// daemon describes the role's daemon on the node, once the node has Ceph pods and the role has its key.
func (s nodePods) daemon(ctx context.Context, c *pass.Cluster, r role) (daemon.Daemon, bool, error) {
	if len(s.pods) == 0 || !c.Image.Known() || !r.wanted(c) {
		return daemon.Daemon{}, false, nil
	}
	key, err := r.keyring.ID(ctx, c)
	if key == "" {
		return daemon.Daemon{}, false, err
	}
	return r.describe(c, s.node, unionOfTolerations(s.pods), key), true, nil
}

// Orchestrator runs one cluster's node daemons.
type Orchestrator struct {
	// Failures are those of the node queue, by node.
	Failures pass.Failures
	// vacantSince is since when a node has had node daemons and no Ceph pod.
	vacantSince pass.Table[string, time.Time]
	// standings belongs to the gate's lane.
	standings standings
}

// graceLeft returns how much longer a node keeps its daemons; 0 if it is not vacant, or has been for long enough.
func (o *Orchestrator) graceLeft(node string, vacant bool) time.Duration {
	if !vacant {
		o.vacantSince.Delete(node)
		return 0
	}
	o.vacantSince.Add(node, time.Now())
	return max(vacancyGrace-time.Since(o.vacantSince.Get(node)), 0)
}

// SyncNode gives one node its daemons, or takes them away. It returns when to look again, or 0.
func (o *Orchestrator) SyncNode(ctx context.Context, c *pass.Cluster, node string) (time.Duration, error) {
	// An image that has not been run yet would seem to have no exporter.
	if !c.Image.Known() {
		return 0, nil
	}
	s, err := observe(ctx, c, node)
	if err != nil {
		return 0, err
	}
	existing := map[daemon.Kind][]*appsv1.Deployment{}
	for _, r := range roles {
		found, err := c.Kube.Deployments.List(ctx, c.Namespace,
			map[string]string{kube.LabelApp: r.kind.App(), kube.LabelNode: naming.LabelValue(node)})
		if err != nil {
			return 0, err
		}
		if len(found) > 0 {
			existing[r.kind] = found
		}
	}
	grace := o.graceLeft(naming.LabelValue(node), s.node != nil && len(s.pods) == 0 && len(existing) > 0)
	var errs []error
	for _, r := range roles {
		stays := r.wanted(c) && (len(s.pods) > 0 || grace > 0)
		errs = append(errs, s.syncRole(ctx, c, r, existing[r.kind], stays))
	}
	return grace, errors.Join(errs...)
}

func (s nodePods) syncRole(ctx context.Context, c *pass.Cluster, r role, existing []*appsv1.Deployment, stays bool) error {
	for _, have := range existing {
		// One that is pinned by an earlier hostname label can never run again.
		fits := stays && have.Spec.Template.Spec.NodeSelector[c.Settings.HostnameLabel] == c.Hostname(s.node) &&
			have.Name == deploymentName(r.kind, c.Hostname(s.node))
		if fits || kube.Paused(have) {
			continue
		}
		if err := c.Kube.Deployments.Delete(ctx, have); err != nil {
			return err
		}
	}
	d, ready, err := s.daemon(ctx, c, r)
	if ready {
		_, err = rollout.Ensure(ctx, c, d)
	}
	return err
}

// Daemons lists the node daemons that exist on ready nodes, for the restart gate.
func Daemons(ctx context.Context, c *pass.Cluster) ([]daemon.Daemon, error) {
	var daemons []daemon.Daemon
	for _, r := range roles {
		existing, err := c.Kube.Deployments.List(ctx, c.Namespace, map[string]string{kube.LabelApp: r.kind.App()})
		if err != nil {
			return nil, err
		}
		for _, have := range existing {
			d, gated, err := r.forGate(ctx, c, have)
			if err != nil {
				return nil, err
			}
			if gated {
				daemons = append(daemons, d)
			}
		}
	}
	return daemons, nil
}

func (r role) forGate(ctx context.Context, c *pass.Cluster, have *appsv1.Deployment) (d daemon.Daemon, gated bool, err error) {
	s, err := observe(ctx, c, nodeOrName(have))
	if err != nil {
		return d, false, err
	}
	d, ready, err := s.daemon(ctx, c, r)
	return d, ready && d.Name == have.Name && kube.NodeReady(s.node), err
}

func nodeOrName(deployment *appsv1.Deployment) string {
	return cmp.Or(NodeOf(deployment), deployment.Name)
}
