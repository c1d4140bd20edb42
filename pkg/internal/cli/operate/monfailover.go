package operate

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/cli/session"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/mon"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

func MonFailoverCommand(a *session.App) *cobra.Command {
	var flags session.Consent
	var cancel bool
	var timeout time.Duration
	cmd := &cobra.Command{
		Use:   "failover MON",
		Short: "Replace a mon with a new one",
		Long: "Ask the operator to replace a mon, and follow its progress. " +
			"A mon that works leaves only once its successor is in quorum.\n" +
			"The request outlives this command. Until the new mon has started, --cancel withdraws it.",
		Example:           "  corvid mon failover a",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: a.CompleteDaemons(daemon.Mon),
		RunE: a.OnCluster(func(ctx context.Context, s *session.Session, args []string) error {
			target, _, err := s.FindMon(ctx, args[0])
			if err != nil {
				return err
			}
			if cancel {
				return cancelFailover(ctx, s, flags, target)
			}
			if ok, err := s.Confirm(ctx, flags, target.ID, "start a new mon in place of mon "+target.ID,
				"take mon "+target.ID+" out of the monmap, and delete its Deployment, Service and claim"); !ok {
				return err
			}
			return failOver(ctx, s, target, timeout)
		}),
	}
	flags.AddTo(cmd)
	cmd.Flags().BoolVar(&cancel, "cancel", false, "Withdraw the request")
	cmd.Flags().DurationVar(&timeout, "timeout", 15*time.Minute, "How long to follow it; 0 is for ever")
	return cmd
}

func cancelFailover(ctx context.Context, s *session.Session, flags session.Consent, target session.Daemon) error {
	flags.Yes = true
	if ok, err := s.Confirm(ctx, flags, target.ID, "withdraw the request to replace mon "+target.ID); !ok {
		return err
	}
	_, err := session.Annotate(ctx, s.Kube.Deployments, target.Deployment, mon.AnnotationFailover, "")
	return err
}

func failOver(ctx context.Context, s *session.Session, target session.Daemon, timeout time.Duration) error {
	_, err := session.Annotate(ctx, s.Kube.Deployments, target.Deployment, mon.AnnotationFailover, "requested")
	if err != nil {
		return err
	}
	err = s.Follow(ctx, timeout, func(ctx context.Context) (string, bool, error) {
		mons, err := s.ListMons(ctx)
		if err != nil {
			return "", false, err
		}
		if i := slices.IndexFunc(mons, func(d session.Daemon) bool { return kube.Paused(d) }); i >= 0 {
			return "no mon is replaced while Deployment " + mons[i].Name + " has the label " + kube.LabelPaused, false, nil
		}
		state, settled, err := monsSettled(ctx, s)
		return state, settled && !slices.ContainsFunc(mons, func(d session.Daemon) bool { return d.ID == target.ID }), err
	})
	if err != nil {
		return fmt.Errorf("%w; the request stands until corvid mon failover %s --cancel", err, target.ID)
	}
	s.Say("Mon %s has been replaced.", target.ID)
	return nil
}

func monsSettled(ctx context.Context, s *session.Session) (state string, settled bool, err error) {
	if err := s.Refresh(ctx); err != nil {
		return "", false, err
	}
	if condition := cephv1.FindCondition(s.Cluster.Status.Conditions, mon.Condition); condition != nil && !kube.Paused(s.Cluster) {
		return condition.Message, condition.Status == corev1.ConditionTrue, nil
	}
	return s.HoldUp(ctx), false, nil
}
