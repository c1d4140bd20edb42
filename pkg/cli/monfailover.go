package cli

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/mon"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

func (a *app) monFailoverCommand() *cobra.Command {
	var flags consent
	var cancel bool
	var timeout time.Duration
	cmd := &cobra.Command{
		Use:   "failover MON",
		Short: "Replace a mon with a new one",
		Long: "Ask the operator to replace a mon, and follow its progress. A mon that works leaves only once its successor is in quorum.\n" +
			"The request outlives this command. Until the new mon has started, --cancel withdraws it.",
		Example:           "  corvid mon failover a",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: a.completeDaemons(daemon.Mon),
		RunE: a.onCluster(func(ctx context.Context, s *session, args []string) error {
			target, _, err := s.findMon(ctx, args[0])
			if err != nil {
				return err
			}
			if cancel {
				return s.cancelFailover(ctx, flags, target)
			}
			if ok, err := s.confirm(ctx, flags, target.id, "start a new mon in place of mon "+target.id,
				"take mon "+target.id+" out of the monmap, and delete its Deployment, Service and claim"); !ok {
				return err
			}
			return s.failOver(ctx, target, timeout)
		}),
	}
	flags.addTo(cmd)
	cmd.Flags().BoolVar(&cancel, "cancel", false, "Withdraw the request")
	cmd.Flags().DurationVar(&timeout, "timeout", 15*time.Minute, "How long to follow it; 0 is for ever")
	return cmd
}

func (s *session) listMons(ctx context.Context) ([]deployed, error) {
	daemons, err := s.listDaemons(ctx)
	return slices.DeleteFunc(daemons, func(d deployed) bool { return d.kind != daemon.Mon || d.Name != mon.ObjectName(d.id) }), err
}

func (s *session) findMon(ctx context.Context, word string) (found deployed, others []deployed, err error) {
	mons, err := s.listMons(ctx)
	if err != nil {
		return found, nil, err
	}
	i := slices.IndexFunc(mons, func(d deployed) bool { return d.id == word || d.named(word) })
	if i < 0 {
		return found, nil, noSuchDaemon(word)
	}
	return mons[i], slices.Concat(mons[:i], mons[i+1:]), nil
}

func (s *session) cancelFailover(ctx context.Context, flags consent, target deployed) error {
	flags.yes = true
	if ok, err := s.confirm(ctx, flags, target.id, "withdraw the request to replace mon "+target.id); !ok {
		return err
	}
	_, err := s.kube.Deployments.PatchAnyVersion(ctx, target.Deployment, func(next *appsv1.Deployment) { delete(next.Annotations, mon.AnnotationFailover) })
	return err
}

func (s *session) failOver(ctx context.Context, target deployed, timeout time.Duration) error {
	_, err := s.kube.Deployments.PatchAnyVersion(ctx, target.Deployment, func(next *appsv1.Deployment) {
		metav1.SetMetaDataAnnotation(&next.ObjectMeta, mon.AnnotationFailover, "requested")
	})
	if err != nil {
		return err
	}
	err = s.follow(ctx, timeout, func(ctx context.Context) (string, bool, error) {
		mons, err := s.listMons(ctx)
		if err != nil {
			return "", false, err
		}
		if i := slices.IndexFunc(mons, func(d deployed) bool { return kube.Paused(d) }); i >= 0 {
			return "no mon is replaced while Deployment " + mons[i].Name + " has the label " + kube.LabelPaused, false, nil
		}
		state, settled, err := s.monsSettled(ctx)
		return state, settled && !slices.ContainsFunc(mons, func(d deployed) bool { return d.id == target.id }), err
	})
	if err != nil {
		return fmt.Errorf("%w; the request stands until corvid mon failover %s --cancel", err, target.id)
	}
	s.say("Mon %s has been replaced.", target.id)
	return nil
}

func (s *session) monsSettled(ctx context.Context) (state string, settled bool, err error) {
	if err := s.refresh(ctx); err != nil {
		return "", false, err
	}
	if condition := cephv1.FindCondition(s.cluster.Status.Conditions, mon.Condition); condition != nil && !kube.Paused(s.cluster) {
		return condition.Message, condition.Status == corev1.ConditionTrue, nil
	}
	return s.holdUp(ctx), false, nil
}
