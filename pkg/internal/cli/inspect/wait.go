package inspect

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/cli/session"
)

func WaitCommand(a *session.App) *cobra.Command {
	var timeout time.Duration
	var format session.OutputFormat
	cmd := &cobra.Command{
		Use:   "wait",
		Short: "Show progress until the cluster is Ready",
		Long: "Show progress until the cluster is Ready, or Connected if it is external, under its latest spec.\n" +
			"On a timeout the exit code is 1, and the error names what holds the cluster up. With -o it prints the final status.",
		Example: "  kubectl apply -f cluster.yaml && corvid wait --timeout 10m",
		Args:    cobra.NoArgs,
		RunE: a.OnCluster(func(ctx context.Context, s *session.Session, _ []string) error {
			err := s.Follow(ctx, timeout, func(ctx context.Context) (string, bool, error) { return checkReady(ctx, s) })
			if err == nil {
				if operator := s.OperatorState(ctx); operator.State == session.OperatorDown {
					s.Note("This status may be out of date: %s", session.OneLine(operator.Message))
				}
			}
			if format != "" && ctx.Err() == nil {
				return errors.Join(err, session.Show(s.Console, format, ReadOverview(ctx, s), nil))
			}
			if err == nil {
				s.Say("CephCluster %s/%s is %s; Ceph reports %s.",
					s.Namespace, s.Cluster.Name, s.Cluster.Status.Phase, s.Cluster.Status.Ceph.Health)
			}
			return err
		}),
	}
	cmd.Flags().DurationVar(&timeout, "timeout", 30*time.Minute, "How long to wait; 0 is for ever")
	format.AddTo(cmd)
	return cmd
}

func checkReady(ctx context.Context, s *session.Session) (string, bool, error) {
	if err := s.Refresh(ctx); err != nil {
		return "", false, err
	}
	status := s.Cluster.Status
	if s.Cluster.DeletionTimestamp != nil {
		return "", false, fmt.Errorf("CephCluster %s/%s is being deleted; see corvid status", s.Namespace, s.Cluster.Name)
	}
	if status.ObservedGeneration == s.Cluster.Generation && (status.Phase == cephv1.PhaseReady || status.Phase == cephv1.PhaseConnected) {
		return "", true, nil
	}
	return s.HoldUp(ctx), false, nil
}
