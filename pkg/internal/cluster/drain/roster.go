package drain

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/rollout"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdpod"
)

// roster is what is known of each OSD. It works out again only those whose pods or Deployment have changed.
type roster struct {
	basis pass.Basis
	// pods and deployments are keyed by the OSD's id.
	pods        kube.Groups[string, *corev1.Pod]
	deployments kube.Groups[string, *appsv1.Deployment]
	nodes       kube.Named[*corev1.Node]

	// byHostname has the nodes whose name is not their hostname.
	byHostname map[string]nodeFacts
	evicted    []string
	// placed has Kubernetes' side of each OSD that should be running.
	placed map[int]osd
	// osds has an entry for each of osdMap's.
	osds   []osd
	osdMap ceph.OSDMap
}

type nodeFacts struct {
	name, hostname string
	cordoned       bool
}

func factsOf(c *pass.Cluster, node *corev1.Node) nodeFacts {
	if node == nil {
		return nodeFacts{}
	}
	return nodeFacts{node.Name, c.Hostname(node), node.Spec.Unschedulable}
}

func idOf[T kube.Object](obj T) string { return obj.GetLabels()[osdpod.LabelID] }

// update returns the OSDs of the reading's map, in a slice that holds until the next call.
func (r *roster) update(ctx context.Context, c *pass.Cluster, read reading, domains domains) ([]osd, error) {
	deployments, err := c.Kube.Deployments.Select(ctx, c.Namespace, osdLabels, nil)
	if err != nil {
		return nil, err
	}
	nodes, err := c.Kube.Nodes.Select(ctx, "", nil, nil)
	if err != nil {
		return nil, err
	}
	var evicted []string
	if read.budget != nil {
		evicted = slices.Sorted(maps.Keys(read.budget.Status.DisruptedPods))
	}
	changed := slices.Concat(r.pods.Update(read.pods, idOf), r.deployments.Update(deployments, idOf))
	earlier := r.nodes
	nodesDiffer := slices.ContainsFunc(r.nodes.Update(nodes), func(name string) bool {
		return factsOf(c, r.nodes.Get(name)) != factsOf(c, earlier.Get(name))
	})
	anew := r.basis.Renew(c) || nodesDiffer || !slices.Equal(evicted, r.evicted)
	if anew {
		r.byHostname, r.evicted, r.placed = map[string]nodeFacts{}, evicted, map[int]osd{}
		for _, node := range nodes {
			if facts := factsOf(c, node); facts.hostname != facts.name {
				r.byHostname[facts.hostname] = facts
			}
		}
		changed = slices.Collect(r.deployments.Keys())
	}
	for _, id := range changed {
		r.place(c, id, read.budget)
	}
	were, are := read.osdMap.OSDsChangedSince(r.osdMap)
	if anew || len(changed)+len(were)+len(are) > 0 || read.osdMap.Epoch != r.osdMap.Epoch {
		r.osds, r.osdMap = r.osds[:0], read.osdMap
		for _, entry := range read.osdMap.OSDs {
			d := r.placed[entry.ID]
			d.ID, d.Domain = entry.ID, domains.of(entry.ID)
			d.Up, d.In, d.EverUp = entry.Up, entry.In, entry.HasRun()
			r.osds = append(r.osds, d)
		}
	}
	return r.osds, nil
}

func (r *roster) place(c *pass.Cluster, label string, budget *policyv1.PodDisruptionBudget) {
	id, err := strconv.Atoi(label)
	if err != nil {
		return
	}
	delete(r.placed, id)
	pods := r.pods.Of(label)
	for _, deployment := range r.deployments.Of(label) {
		if replicas := deployment.Spec.Replicas; replicas != nil && *replicas == 0 && len(pods) == 0 {
			continue
		}
		d := fromPods(pods, budget)
		// If no node takes the pod that the gate has just made, that is no drain.
		d.Unschedulable = d.Unschedulable && !rollout.Awaited(deployment)
		pinnedTo := deployment.Spec.Template.Spec.NodeSelector[c.Settings.HostnameLabel]
		namesake := factsOf(c, r.nodes.Get(pinnedTo))
		if namesake.hostname != pinnedTo {
			namesake = nodeFacts{}
		}
		if node := cmp.Or(factsOf(c, r.nodes.Get(d.Node)), r.byHostname[pinnedTo], namesake); node.name != "" {
			d.Node, d.Cordoned = node.name, node.cordoned
		}
		r.placed[id] = d
	}
}
