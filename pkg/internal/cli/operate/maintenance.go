package operate

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/cli/session"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/drain"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdpod"
)

func MaintenanceEnterCommand(a *session.App) *cobra.Command {
	var timeout time.Duration
	var dryRun bool
	cmd := &cobra.Command{
		Use: "enter NODE", Short: "Check that Ceph can spare a node, then cordon it and evict its Ceph pods", Args: cobra.ExactArgs(1),
		Long: "The operator checks that the data stays available and the mons keep their quorum without the node. " +
			"It then sets noout on the node's failure domain, " +
			"and lets no OSD of another be evicted until you leave. If the check does not pass in time, nothing is changed. " +
			"Pods other than this cluster's are left to kubectl drain.",
		RunE: a.OnCluster(func(ctx context.Context, s *session.Session, args []string) error {
			if dryRun {
				return previewMaintenance(ctx, s, args[0])
			}
			return enterMaintenance(ctx, s, args[0], timeout)
		}),
	}
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "Make the checks, say what would be done, and change nothing")
	cmd.Flags().DurationVar(&timeout, "timeout", 2*time.Minute,
		"How long to wait for the check, and then for the evictions; 0 means for ever")
	return cmd
}

func MaintenanceLeaveCommand(a *session.App) *cobra.Command {
	var timeout time.Duration
	cmd := &cobra.Command{
		Use: "leave NODE", Short: "Uncordon a node, and wait until its OSDs are back", Args: cobra.ExactArgs(1),
		Long: "With managePodBudgets it also waits until placement groups are clean. The maintenance ends even if the wait times out.",
		RunE: a.OnCluster(func(ctx context.Context, s *session.Session, args []string) error {
			return leaveMaintenance(ctx, s, args[0], timeout)
		}),
	}
	cmd.Flags().DurationVar(&timeout, "timeout", 15*time.Minute, "How long to wait for the OSDs, and then for recovery; 0 means for ever")
	return cmd
}

func noOtherMaintenance(s *session.Session, node string) error {
	if other := s.Cluster.Annotations[drain.MaintenanceAnnotation]; other != "" && other != node {
		return fmt.Errorf("node %s is in maintenance; run `corvid maintenance leave %[1]s` first", other)
	}
	return nil
}

func enterMaintenance(ctx context.Context, s *session.Session, name string, timeout time.Duration) error {
	node, err := s.RequireNode(ctx, name)
	if err != nil {
		return err
	}
	if err := requestMaintenance(ctx, s, name, timeout); err != nil {
		return err
	}
	if _, err := s.Kube.Nodes.PatchAnyVersion(ctx, node, func(n *corev1.Node) { n.Spec.Unschedulable = true }); err != nil {
		return err
	}
	if err := s.Follow(ctx, timeout, func(ctx context.Context) (string, bool, error) { return EvictCephPods(ctx, s, name) }); err != nil {
		return fmt.Errorf("%w; run this again, or undo it with `corvid maintenance leave %s`", err, name)
	}
	s.Say("Node %s is cordoned and runs no pod of this cluster. When the work is done, run `corvid maintenance leave %[1]s`.", name)
	return nil
}

// requestMaintenance withdraws a request that is not granted, which might else be granted when nobody is there.
func requestMaintenance(ctx context.Context, s *session.Session, node string, timeout time.Duration) error {
	askedBefore := s.Cluster.Annotations[drain.MaintenanceAnnotation] == node
	err := s.Follow(ctx, timeout, func(ctx context.Context) (string, bool, error) {
		if err := s.Refresh(ctx); err != nil {
			return "", false, err
		}
		if err := noOtherMaintenance(s, node); err != nil {
			return "", false, err
		}
		_, err := s.Kube.Clusters.Patch(ctx, s.Cluster, func(c *cephv1.CephCluster) {
			metav1.SetMetaDataAnnotation(&c.ObjectMeta, drain.MaintenanceAnnotation, node)
		})
		if err != nil && !kube.IsStale(err) {
			return "", false, err
		}
		state, err := drainState(ctx, s)
		return s.ConditionOrWait(drain.Condition).Message, state.Maintenance == node, err
	})
	if err == nil || askedBefore {
		return err
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), session.CleanupTimeout)
	defer cancel()
	return errors.Join(err, withdrawMaintenance(ctx, s, node))
}

func withdrawMaintenance(ctx context.Context, s *session.Session, node string) error {
	if err := s.Refresh(ctx); err != nil || s.Cluster.Annotations[drain.MaintenanceAnnotation] != node {
		return err
	}
	return s.AnnotateCluster(ctx, drain.MaintenanceAnnotation, "")
}

func drainState(ctx context.Context, s *session.Session) (drain.State, error) {
	budget, _, err := s.Kube.Budgets.Live(ctx, s.Namespace, drain.BudgetName)
	if err != nil {
		return drain.State{}, err
	}
	return drain.StateOf(budget)
}

func podsToEvict(ctx context.Context, s *session.Session, node string) ([]*corev1.Pod, error) {
	pods, err := s.Kube.PodsOnNode(ctx, s.Namespace, node)
	// An evicted pod is marked finished before its volumes are released, and only then removed.
	return slices.DeleteFunc(pods, func(pod *corev1.Pod) bool { return kube.PodEnded(pod) && pod.DeletionTimestamp == nil }), err
}

func EvictCephPods(ctx context.Context, s *session.Session, node string) (state string, done bool, err error) {
	pods, err := podsToEvict(ctx, s, node)
	if err != nil {
		return "", false, err
	}
	var left []string
	for _, pod := range pods {
		var err error
		if pod.DeletionTimestamp == nil {
			err = s.Kube.Core.PolicyV1().Evictions(s.Namespace).Evict(ctx, &policyv1.Eviction{
				ObjectMeta:    metav1.ObjectMeta{Namespace: s.Namespace, Name: pod.Name},
				DeleteOptions: &metav1.DeleteOptions{Preconditions: metav1.NewUIDPreconditions(string(pod.UID))},
			})
		}
		switch {
		case apierrors.IsTooManyRequests(err):
			left = append(left, pod.Name+" (held by its disruption budget)")
		case err == nil || apierrors.IsNotFound(err) || apierrors.IsConflict(err):
			left = append(left, pod.Name)
		default:
			return "", false, fmt.Errorf("evict pod %s: %w", pod.Name, err)
		}
	}
	return "Evicting " + pass.Some(left), len(left) == 0, nil
}

func leaveMaintenance(ctx context.Context, s *session.Session, name string, timeout time.Duration) error {
	c, err := s.AsOperator(ctx)
	if err != nil {
		return err
	}
	node, found, err := s.Kube.Nodes.Live(ctx, "", name)
	switch {
	case err != nil:
		return err
	case !found && s.Cluster.Annotations[drain.MaintenanceAnnotation] != name:
		return session.NoSuchNode(name)
	case !found:
		s.Say("Node %s no longer exists, so its maintenance just ends.", name)
		return withdrawMaintenance(ctx, s, name)
	}
	if _, err := s.Kube.Nodes.PatchAnyVersion(ctx, node, func(n *corev1.Node) { n.Spec.Unschedulable = false }); err != nil {
		return err
	}
	// The request stays until the OSDs are back: without managePodBudgets, noout goes with it.
	late := s.Follow(ctx, timeout, func(ctx context.Context) (string, bool, error) {
		absent, err := absentOSDs(ctx, s, c.Settings.HostnameLabel, c.Hostname(node))
		return "Waiting for " + pass.Some(absent), len(absent) == 0, err
	})
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if err := errors.Join(late, withdrawMaintenance(ctx, s, name)); err != nil {
		return err
	}
	err = s.Follow(ctx, timeout, func(ctx context.Context) (string, bool, error) {
		state, err := drainState(ctx, s)
		return s.ConditionOrWait(drain.Condition).Message, state.Domain == drain.Domain{} && state.Maintenance != name,
			errors.Join(err, s.Refresh(ctx))
	})
	if err == nil {
		s.Say("Node %s is back.", name)
	}
	return err
}

// absentOSDs names the OSDs of a host that should run and do not.
func absentOSDs(ctx context.Context, s *session.Session, hostnameLabel, hostname string) ([]string, error) {
	deployments, err := s.Kube.Deployments.ListLive(ctx, s.Namespace, labels.Set{kube.LabelApp: daemon.OSD.App()})
	var absent []string
	for _, d := range deployments {
		if d.Spec.Template.Spec.NodeSelector[hostnameLabel] == hostname && session.WantedReplicas(d) > 0 && d.Status.ReadyReplicas == 0 {
			absent = append(absent, "osd."+d.Labels[osdpod.LabelID])
		}
	}
	return absent, err
}
