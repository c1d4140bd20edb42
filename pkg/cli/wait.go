package cli

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

func (a *app) waitCommand() *cobra.Command {
	var timeout time.Duration
	var format outputFormat
	cmd := &cobra.Command{
		Use:   "wait",
		Short: "Show progress until the cluster is Ready",
		Long: "Show progress until the cluster is Ready, or Connected if it is external, under its latest spec.\n" +
			"On a timeout the exit code is 1, and the error names what holds the cluster up. With -o it prints the final status.",
		Example: "  kubectl apply -f cluster.yaml && corvid wait --timeout 10m",
		Args:    cobra.NoArgs,
		RunE: a.onCluster(func(ctx context.Context, s *session, _ []string) error {
			err := s.follow(ctx, timeout, s.checkReady)
			if err == nil {
				if operator := s.operatorState(ctx); operator.State == operatorDown {
					s.note("This status may be out of date: %s", oneLine(operator.Message))
				}
			}
			if format != "" && ctx.Err() == nil {
				return errors.Join(err, show(s.console, format, s.overview(ctx), nil))
			}
			if err == nil {
				s.say("CephCluster %s/%s is %s; Ceph reports %s.", s.namespace, s.cluster.Name, s.cluster.Status.Phase, s.cluster.Status.Ceph.Health)
			}
			return err
		}),
	}
	cmd.Flags().DurationVar(&timeout, "timeout", 30*time.Minute, "How long to wait; 0 is for ever")
	format.addTo(cmd)
	return cmd
}

func (s *session) checkReady(ctx context.Context) (string, bool, error) {
	if err := s.refresh(ctx); err != nil {
		return "", false, err
	}
	status := s.cluster.Status
	if s.cluster.DeletionTimestamp != nil {
		return "", false, fmt.Errorf("CephCluster %s/%s is being deleted; see corvid status", s.namespace, s.cluster.Name)
	}
	if status.ObservedGeneration == s.cluster.Generation && (status.Phase == cephv1.PhaseReady || status.Phase == cephv1.PhaseConnected) {
		return "", true, nil
	}
	return s.holdUp(ctx), false, nil
}
