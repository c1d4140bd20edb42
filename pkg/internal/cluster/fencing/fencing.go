// Package fencing keeps a lost node from writing to volumes that have moved on. It blocklists the node's clients when the node gets
// the out-of-service taint, holds its attachments until then, and lets it in again after a reboot.
package fencing

import (
	"context"
	"errors"
	"maps"
	"net/netip"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/pkg/internal/kinds/csivolume"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// Reasons that Sync gives.
const (
	// ReasonFencing means that the volumes of a node that is out of service wait for its clients to be blocklisted.
	ReasonFencing pass.Reason = "FencingNode"
	// ReasonFenced means that a node's clients are blocklisted until it has rebooted and lost its out-of-service taint.
	ReasonFenced pass.Reason = "NodeFenced"
	// ReasonNotFenced means that a client of a node that is out of service may still be able to write.
	ReasonNotFenced pass.Reason = "NodeNotFullyFenced"
	// ReasonUnfenced means that a node has rebooted, and was taken off the blocklist.
	ReasonUnfenced pass.Reason = "NodeUnfenced"
	// ReasonBlocklisted means that somebody else has blocklisted a node's address, so that it can use no volume.
	ReasonBlocklisted pass.Reason = "NodeBlocklisted"
)

// calmPause spaces the passes over all volumes while no node is in trouble.
const calmPause = 3 * time.Second

// Orchestrator fences the nodes of one cluster.
type Orchestrator struct {
	appointments map[string]appointment
	// calmUntil is in the past unless the last pass left nothing to do.
	calmUntil time.Time
	last      pass.Report
	blocklist blocklistAt
}

// round is one pass.
type round struct {
	*pass.Cluster
	world
	blocklist *blocklistAt
	stored    *kube.Stored[map[string]*boot]
	hasDriver bool
	volumes   []csivolume.Volume
	attached  map[string][]csivolume.Volume
}

// Sync holds and releases attachments even while Ceph is out of reach.
func (o *Orchestrator) Sync(ctx context.Context, c *pass.Cluster) (pass.Report, error) {
	nodes, err := c.Kube.Nodes.List(ctx, "", nil)
	if left := time.Until(o.calmUntil); err != nil || left > 0 && !slices.ContainsFunc(nodes, isInTrouble) {
		return o.last.RetryIn(left), err
	}
	r, err := observe(ctx, c, nodes)
	if err != nil {
		return pass.Report{}, err
	}
	r.blocklist = &o.blocklist
	report, err := o.act(ctx, r)
	o.last, o.calmUntil = report, time.Time{}
	if err == nil && report.IsDone() && len(r.volumes) > 0 && !slices.ContainsFunc(nodes, isInTrouble) {
		o.calmUntil = time.Now().Add(calmPause)
	}
	return report, err
}

func observe(ctx context.Context, c *pass.Cluster, nodes []*corev1.Node) (r *round, err error) {
	r = &round{Cluster: c, attached: map[string][]csivolume.Volume{}, world: world{
		nodes: map[string]*corev1.Node{}, boots: map[string]*boot{}, pods: map[netip.Addr]string{}, external: c.Spec.External.Enable,
	}}
	for _, node := range nodes {
		r.nodes[node.Name] = node
	}
	if r.stored, err = record.Load(ctx, c.Kube, c.Namespace); err != nil {
		return nil, err
	}
	for name, b := range r.stored.Value {
		if b.isFenced() || b != nil && r.nodes[name] != nil && !b.isOver(r.nodes[name]) {
			r.boots[name] = b
		}
	}
	if r.hasDriver, err = c.Kube.HasCephDriver(ctx); r.hasDriver {
		r.volumes, err = csivolume.List(ctx, c.Kube, c.Namespace)
	}
	for _, v := range r.volumes {
		for _, name := range v.Nodes() {
			r.attached[name] = append(r.attached[name], v)
		}
	}
	return r, err
}

func (o *Orchestrator) act(ctx context.Context, r *round) (pass.Report, error) {
	// One attachment that cannot be held must not keep the node's clients off the blocklist.
	holdErr := r.hold(ctx)
	if err := r.begin(ctx); err != nil {
		return pass.Report{}, err
	}
	report, err := r.enforceAll(ctx)
	if err != nil {
		// What was not stored must release nothing.
		return report, errors.Join(holdErr, err)
	}
	err = errors.Join(holdErr, r.release(ctx))
	if r.Ceph == nil || !report.IsDone() || !r.Settings.WatchNodeFailure || len(r.volumes)+len(r.boots) == 0 {
		return report, err
	}
	if o.appointments == nil {
		o.appointments = map[string]appointment{}
	}
	report = report.RetryIn(r.learn(ctx, o.appointments))
	others, othersErr := r.blockedByOthers(ctx)
	return pass.Worst(report, others), errors.Join(err, r.save(ctx), othersErr)
}

// begin stores the intent to fence each node that is out of service. One without an attachment may have lost them a moment ago.
func (r *round) begin(ctx context.Context) error {
	for name, node := range r.nodes {
		known := len(r.volumes) > 0 || r.boots[name] != nil
		if !isOutOfService(node) || !r.boots[name].isInService() || !r.Settings.WatchNodeFailure || !known {
			continue
		}
		b, next := r.bootOf(name), &fence{Since: time.Now().UTC().Truncate(time.Second), Hosts: hostsOf(node)}
		if b.isFenced() {
			next.Entries = b.Fence.Entries
		}
		b.ID, b.Fence = node.Status.NodeInfo.BootID, next
	}
	return r.save(ctx)
}

func (r *round) enforceAll(ctx context.Context) (pass.Report, error) {
	report := pass.Done("no node is being fenced")
	var failures []error
	for _, name := range slices.Sorted(maps.Keys(r.boots)) {
		switch b := r.boots[name]; {
		case !b.isFenced():
		case r.Ceph == nil && b.isBeingFenced():
			report = pass.Worst(report, waitingFor(name, "the mons do not answer"))
		case r.Ceph == nil:
			report = pass.Worst(report, r.describe(name))
		default:
			err := r.notePods(ctx)
			if err == nil {
				var own pass.Report
				own, err = r.enforce(ctx, name)
				report = pass.Worst(report, own)
			}
			failures = append(failures, err)
		}
	}
	return report, errors.Join(failures...)
}

// notePods lets a fence spare an address that the network has since given to a pod of Ceph or of the CSI driver.
func (r *round) notePods(ctx context.Context) error {
	pods, err := r.Kube.Pods.List(ctx, r.Namespace, nil)
	if err == nil && r.hasDriver {
		var drivers []*corev1.Pod
		drivers, err = r.Kube.Driver.Pods.List(ctx, "", nil)
		pods = slices.Concat(pods, drivers)
	}
	for _, pod := range pods {
		runs := pod.Status.Phase == corev1.PodRunning && r.nodes[pod.Spec.NodeName] != nil
		if ip, err := netip.ParseAddr(pod.Status.PodIP); err == nil && runs {
			r.pods[ip] = pod.Spec.NodeName
		}
	}
	return err
}

func (r *round) bootOf(name string) *boot {
	if r.boots[name] == nil {
		r.boots[name] = &boot{ID: r.nodes[name].Status.NodeInfo.BootID, Node: r.nodes[name].UID}
	}
	return r.boots[name]
}

func (r *round) save(ctx context.Context) error {
	maps.DeleteFunc(r.boots, func(_ string, b *boot) bool { return len(b.SeenAt) == 0 && !b.isFenced() })
	if r.stored.Value = r.boots; len(r.boots) == 0 {
		return r.stored.Delete(ctx)
	}
	return r.stored.Save(ctx)
}
