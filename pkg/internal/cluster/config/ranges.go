package config

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/options"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/task"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/cephpod"
)

const (
	// ReasonDetectingRanges means that a pod is attached to a Multus network to learn its range.
	ReasonDetectingRanges pass.Reason = "DetectingRanges"
	// ReasonNoAddressRanges means that network.addressRanges has no range for a Multus network, and that none could be detected.
	ReasonNoAddressRanges pass.Reason = "NoAddressRanges"
	// ReasonRangesDetected is the Event that gives the range which was found for a Multus network.
	ReasonRangesDetected pass.Reason = "RangesDetected"
)

const (
	// NetworkApp is the label app of the pods that detect ranges.
	NetworkApp = "corvid-detect-network"

	networkContainer = "inspect"
	annotationSpec   = "corvid/spec"
	// A pod that has not started within sandboxPatience may have been refused by Multus, which tells only in Events.
	sandboxPatience = 15 * time.Second
	// A pod that failed or never finished is replaced after this long.
	networkPodLifetime = 5 * time.Minute
)

// rangesRecord spares later passes a pod, and the network a lease.
var rangesRecord = kube.Record[map[network]detected]{Name: "corvid-networks", Version: 1}

type detected struct {
	// Attachment is the one that was inspected.
	Attachment string   `json:"attachment"`
	Ranges     []string `json:"ranges"`
}

// network is a key of spec.network.selectors.
type network string

const publicNetwork, clusterNetwork network = "public", "cluster"

func (n network) option() options.Key { return options.NewKey(global, string(n)+"_network") }

func (n network) ranges(spec *cephv1.ClusterSpec) *[]string {
	if n == publicNetwork {
		return &spec.Network.AddressRanges.Public
	}
	return &spec.Network.AddressRanges.Cluster
}

func (n network) attachment(c *pass.Cluster) string {
	return daemon.NetworkAs(c.Spec.Network.Selectors[string(n)], c.Namespace, string(n))
}

// undetected returns the Multus networks for which c's spec has no range.
func undetected(c *pass.Cluster) []network {
	if !c.Spec.Network.IsMultus() || c.HostNetwork() || c.Spec.External.Enable {
		return nil
	}
	return slices.DeleteFunc([]network{publicNetwork, clusterNetwork}, func(n network) bool {
		return strings.TrimSpace(c.Spec.Network.Selectors[string(n)]) == "" || len(*n.ranges(c.Spec)) > 0 ||
			options.InSpec(c.Spec, n.option())
	})
}

// DetectRanges completes c's spec with the range of each Multus network that has none. While one is missing, no daemon restarts.
func DetectRanges(ctx context.Context, c *pass.Cluster) (report pass.Report, errs error) {
	var needed []string
	spec := *c.Spec
	for _, n := range undetected(c) {
		ranges, progress, err := n.recall(ctx, c)
		report, errs = pass.Worst(report, progress), errors.Join(errs, kube.IgnoreTerminatingNamespace(err))
		if *n.ranges(&spec) = ranges; len(ranges) == 0 {
			needed = append(needed, n.podName())
			c.Unaccepted = cmp.Or(c.Unaccepted, fmt.Sprintf("the range of the %s network is not known", n))
		}
	}
	c.Spec = &spec
	return report, errors.Join(errs, dropNetworkPods(ctx, c, needed))
}

// recall returns the network's ranges once they are stored.
func (n network) recall(ctx context.Context, c *pass.Cluster) (ranges []string, report pass.Report, err error) {
	stored, err := rangesRecord.Load(ctx, c.Kube, c.Namespace)
	if err == nil && stored.Value[n].Attachment != n.attachment(c) {
		report, err = n.detect(ctx, c, stored)
	}
	if err != nil || !report.IsDone() {
		return nil, report, err
	}
	return stored.Value[n].Ranges, report, nil
}

func dropNetworkPods(ctx context.Context, c *pass.Cluster, needed []string) (errs error) {
	for _, name := range []string{publicNetwork.podName(), clusterNetwork.podName()} {
		pod, found, err := c.Kube.Pods.Get(ctx, c.Namespace, name)
		if found && !slices.Contains(needed, name) {
			err = c.Kube.Pods.Delete(ctx, pod)
		}
		errs = errors.Join(errs, err)
	}
	return errs
}

func (n network) podName() string { return NetworkApp + "-" + string(n) }

// pod runs where an OSD may, since those have both networks. It needs only the agent.
func (n network) pod(c *pass.Cluster) *corev1.Pod {
	in, osds := daemon.InputsFor(c, "cmdreporter"), daemon.InputsFor(c, string(daemon.OSD)).Placement
	in.Placement = cephv1.Placement{NodeAffinity: osds.NodeAffinity, Tolerations: osds.Tolerations}
	in.Image, in.PullPolicy, in.Networks, in.Privileged = c.Operator.Image, c.Operator.PullPolicy, n.attachment(c), false
	in.Resources = daemon.ToolResources(c.Spec, c.Spec.Resources[string(daemon.Mon)])
	pod := daemon.Task(c, NetworkApp, networkContainer, in)
	pod.Agent("inspect-network", string(n))
	pod.Annotations[annotationSpec] = kube.Hash(pod.Template())
	return pod.Bare(n.podName())
}

// detect is done once the network's range is stored.
func (n network) detect(ctx context.Context, c *pass.Cluster, stored *kube.Stored[map[network]detected]) (pass.Report, error) {
	want := n.pod(c)
	waiting := pass.Waiting(ReasonDetectingRanges, "Pod %s is attached to the %s network to learn its range", want.Name, n)
	run, err := task.StartPod(ctx, c, want)
	if err != nil {
		return waiting, err
	}
	found, succeeded, unreadable := task.Result[cephpod.NetworkReport](run, networkContainer)
	succeeded = succeeded && unreadable == nil && len(found.Ranges) > 0
	switch {
	case run.Outdated(want, annotationSpec) || !succeeded && run.Age() >= networkPodLifetime:
		return waiting, run.Discard(ctx)
	case succeeded:
		if stored.Value == nil {
			stored.Value = map[network]detected{}
		}
		stored.Value[n] = detected{Attachment: n.attachment(c), Ranges: found.Ranges}
		if err := stored.Save(ctx); err != nil {
			return waiting, err
		}
		c.Announce(ctx, ReasonRangesDetected, fmt.Sprintf("The %s network has the range %s", n, strings.Join(found.Ranges, ", ")))
		return pass.Done(""), nil
	}
	why := run.Explain()
	if why == "" && run.Age() >= sandboxPatience {
		why = sandboxFailure(ctx, c, run.Pods[0])
	}
	if why == "" {
		return waiting.RetryIn(sandboxPatience), nil
	}
	return pass.Blocked(ReasonNoAddressRanges, "The range of the %s network cannot be detected: %s. Correct spec.network.selectors.%[1]s "+
		"or its NetworkAttachmentDefinition, or set spec.network.addressRanges.%[1]s", n, why).RetryIn(time.Minute), nil
}

// sandboxFailure quotes the kubelet's first word of a network that it could not set up. Later ones differ only in their ids.
func sandboxFailure(ctx context.Context, c *pass.Cluster, pod *corev1.Pod) string {
	about := labels.Set{"involvedObject.uid": string(pod.UID), "reason": "FailedCreatePodSandBox"}
	events, err := c.Kube.Core.CoreV1().Events(c.Namespace).List(ctx, metav1.ListOptions{FieldSelector: about.String(), Limit: 1})
	if err != nil || len(events.Items) == 0 {
		return ""
	}
	return fmt.Sprintf("pod %s cannot start (%s)", pod.Name, events.Items[0].Message)
}
