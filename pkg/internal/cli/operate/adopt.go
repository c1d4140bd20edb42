package operate

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"
	appsv1 "k8s.io/api/apps/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/apis/validation"
	"github.com/corvid-operator/corvid/pkg/internal/cli/session"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/takeover"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
)

func AdoptCommand(a *session.App) *cobra.Command {
	var flags session.Consent
	var timeout time.Duration
	var driver bool
	cmd := &cobra.Command{
		Use:   "adopt",
		Short: "Hand a cluster over from Rook to corvid",
		Long: "Check a cluster that Rook runs, list what corvid would not manage, " +
			"stop Rook's operator, and wait until corvid has taken over.\n" +
			"No daemon restarts. Every cluster that the same operator watches is handed over with it, so all of them are checked.\n" +
			"With --csi, take the CSI driver over from ceph-csi-operator or whoever else runs it, one node at a time. " +
			"Mounted volumes go on working.",
		Example: "  corvid adopt --dry-run\n  corvid adopt -n rook-ceph\n  corvid adopt --csi",
		Args:    cobra.NoArgs,
		RunE: a.OnCluster(func(ctx context.Context, s *session.Session, _ []string) error {
			if driver {
				return adoptCSI(ctx, s, flags, timeout)
			}
			return adopt(ctx, s, flags, timeout)
		}),
	}
	flags.AddTo(cmd)
	cmd.Flags().BoolVar(&driver, "csi", false, "Take over the CSI driver, once corvid has the cluster")
	cmd.Flags().DurationVar(&timeout, "timeout", 5*time.Minute, "How long to wait for corvid to take over; 0 means for ever")
	return cmd
}

func adopt(ctx context.Context, s *session.Session, flags session.Consent, timeout time.Duration) error {
	operators, err := takeover.RookOperators(ctx, s.Kube, s.Namespace)
	if err != nil {
		return err
	}
	surveys, err := surveyClusters(ctx, s, operators)
	if err != nil {
		return err
	}
	demoted, err := demotedUsers(ctx, s, surveys)
	if err != nil {
		return err
	}
	printSection(s, "S3 users that would lose their admin capabilities", demoted)
	var steps []string
	for _, survey := range surveys {
		s.Say("CephCluster %s/%s has fsid %s and %d daemons.", survey.Namespace, survey.Cluster, survey.FSID, survey.Daemons)
		printSection(s, "Not managed by corvid", survey.Unmanaged)
		printSection(s, "Obstacles", survey.Obstacles)
		if len(survey.Released) > 0 {
			steps = append(steps,
				fmt.Sprintf("take Rook's owner references off %d objects in namespace %s", len(survey.Released), survey.Namespace))
		}
	}
	if slices.ContainsFunc(surveys, func(survey takeover.Survey) bool { return len(survey.Obstacles) > 0 }) {
		return errors.New("the takeover has obstacles, so nothing was changed")
	}
	for _, operator := range operators {
		for _, d := range operator.Deployments {
			steps = slices.Insert(steps, 0, fmt.Sprintf("scale Deployment %s/%s to 0", d.Namespace, d.Name))
		}
	}
	steps = append(steps, "wait for corvid to report the cluster as ready; no daemon restarts")
	if agreed, err := s.Confirm(ctx, flags, s.Cluster.Name, steps...); !agreed {
		return err
	}
	if err := stopRook(ctx, s, operators); err != nil {
		return err
	}
	return awaitTakeover(ctx, s, surveys, timeout)
}

// surveyClusters covers every cluster that would lose its operator.
func surveyClusters(ctx context.Context, s *session.Session, operators []*takeover.Operator) ([]takeover.Survey, error) {
	clusters := []*cephv1.CephCluster{s.Cluster}
	if slices.ContainsFunc(operators, func(o *takeover.Operator) bool { return o.Everywhere }) {
		var err error
		if clusters, err = s.Kube.Clusters.ListLive(ctx, "", nil); err != nil {
			return nil, err
		}
	}
	var surveys []takeover.Survey
	for _, cluster := range clusters {
		survey, err := takeover.Inspect(ctx, s.Kube, cluster)
		if err != nil {
			return nil, err
		}
		surveys = append(surveys, survey)
	}
	return surveys, nil
}

func printSection(s *session.Session, title string, lines []string) {
	if len(lines) > 0 {
		s.Say("%s:", title)
	}
	for _, line := range lines {
		s.Say("  - %s", session.OneLine(line))
	}
}

// demotedUsers lists the users, in any namespace, to whom Rook gave capabilities that corvid withdraws.
func demotedUsers(ctx context.Context, s *session.Session, surveys []takeover.Survey) (lines []string, err error) {
	users, err := kinds.ObjectUsers.In(s.Kube).ListLive(ctx, "", nil)
	for _, user := range users {
		handedOver := slices.ContainsFunc(surveys, func(survey takeover.Survey) bool { return survey.Namespace == user.StoreNamespace() })
		if caps := user.Spec.Capabilities; !handedOver || caps == nil || *caps == (cephv1.UserCapabilities{}) {
			continue
		}
		store, found, err := kinds.ObjectStores.In(s.Kube).Live(ctx, user.StoreNamespace(), user.Spec.Store)
		if err != nil {
			return nil, err
		}
		if found && !validation.MayAdminister(store, user.Namespace) {
			lines = append(lines, fmt.Sprintf("CephObjectStoreUser %s/%s: to keep them, %s",
				user.Namespace, user.Name, validation.HowToAdminister(store, user.Namespace)))
		}
	}
	return lines, err
}

func stopRook(ctx context.Context, s *session.Session, operators []*takeover.Operator) error {
	for _, operator := range operators {
		if err := takeover.ReleaseSettings(ctx, s.Kube, operator.Namespace); err != nil {
			return err
		}
		for _, d := range operator.Deployments {
			if _, err := s.Kube.Deployments.PatchAnyVersion(ctx, d, func(d *appsv1.Deployment) {
				d.Spec.Replicas = new(int32(0))
			}); err != nil {
				return err
			}
		}
	}
	return nil
}

// awaitTakeover frees the objects itself, so that they are safe even if corvid's operator is not running yet.
func awaitTakeover(ctx context.Context, s *session.Session, surveys []takeover.Survey, timeout time.Duration) error {
	err := s.Follow(ctx, timeout, func(ctx context.Context) (string, bool, error) {
		running, err := takeover.RookOperators(ctx, s.Kube, s.Namespace)
		if err != nil || len(running) > 0 {
			return "Waiting for Rook's operator to stop", false, err
		}
		for ; len(surveys) > 0; surveys = surveys[1:] {
			if _, err := takeover.Release(ctx, s.Kube, surveys[0].Namespace); err != nil {
				return "", false, err
			}
		}
		if err := s.Refresh(ctx); err != nil {
			return "", false, err
		}
		state, done := takeover.Progress(s.Cluster)
		return state, done, nil
	})
	if err == nil {
		s.Say("corvid manages CephCluster %s/%s. When you are content, delete Rook's operator Deployment with --cascade=orphan, "+
			"since it may own ceph-csi. Never delete Rook's CRDs.", s.Namespace, s.Cluster.Name)
	}
	return err
}
