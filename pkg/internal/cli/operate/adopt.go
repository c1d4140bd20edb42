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
	"github.com/corvid-operator/corvid/pkg/internal/cli/rookinstall"
	"github.com/corvid-operator/corvid/pkg/internal/cli/session"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/takeover"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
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
			"If Helm, Flux or Argo CD installed Rook, what the cluster needs is marked to outlive that, and the steps to remove Rook\n" +
			"are printed. It is safe to run the command again.\n" +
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

// adoption is all that adopt has found out before it changes anything.
type adoption struct {
	*session.Session
	rookinstall.Findings
	// running are the operators of Rook that have to stop.
	running []*takeover.Operator
	surveys []takeover.Survey
	leaving *rookinstall.Leaving
}

func adopt(ctx context.Context, s *session.Session, flags session.Consent, timeout time.Duration) error {
	a := &adoption{Session: s}
	if err := a.survey(ctx); err != nil {
		return err
	}
	demoted, err := demotedUsers(ctx, s, a.surveys)
	if err != nil {
		return err
	}
	printSection(s, "S3 users that would lose their admin capabilities", demoted)
	changed, err := changedEvents(ctx, s, a.surveys)
	if err != nil {
		return err
	}
	printSection(s, "Bucket notifications that would change", changed)
	for _, survey := range a.surveys {
		s.Say("CephCluster %s/%s has fsid %s and %d daemons.", survey.Namespace, survey.Cluster, survey.FSID, survey.Daemons)
		printSection(s, "Not managed by corvid", survey.Unmanaged)
		a.Obstacles = append(a.Obstacles, sliceutil.Map(survey.Obstacles, func(line string) string {
			return "In namespace " + survey.Namespace + ": " + line
		})...)
	}
	printSection(s, "Kept when Rook's operator is removed", a.leaving.Kept())
	printSection(s, "Warnings", slices.Concat(a.Warnings, a.leaving.Warnings))
	if obstacles := slices.Concat(a.Obstacles, a.leaving.Obstacles); len(obstacles) > 0 {
		printSection(s, "Obstacles", obstacles)
		return errors.New("the takeover has obstacles, so nothing was changed")
	}
	if agreed, err := s.Confirm(ctx, flags, s.Cluster.Name, a.steps()...); !agreed {
		return err
	}
	if err := a.leaving.Protect(ctx); err != nil {
		return err
	}
	if err := a.stopRook(ctx); err != nil {
		return err
	}
	if err := a.await(ctx, timeout); err != nil {
		return err
	}
	s.Say("corvid manages CephCluster %s/%s.", s.Namespace, s.Cluster.Name)
	printSection(s, "When you are content, remove Rook's operator, and never its CRDs or its namespace", a.leaving.Steps)
	return nil
}

// survey covers every cluster that would lose its operator.
func (a *adoption) survey(ctx context.Context) error {
	installed, err := takeover.InstalledOperators(ctx, a.Kube, a.Namespace)
	if err != nil {
		return err
	}
	a.running = slices.DeleteFunc(slices.Clone(installed), func(o *takeover.Operator) bool { return !o.Runs() })
	clusters := []*cephv1.CephCluster{a.Cluster}
	if slices.ContainsFunc(a.running, (*takeover.Operator).Everywhere) {
		if clusters, err = a.Kube.Clusters.ListLive(ctx, "", nil); err != nil {
			return err
		}
	}
	for _, cluster := range clusters {
		survey, err := takeover.Inspect(ctx, a.Kube, cluster)
		if err != nil {
			return err
		}
		its := session.Session{Connection: a.Connection, Namespace: cluster.Namespace}
		if state := its.OperatorState(ctx); state.State == session.OperatorDown {
			survey.Obstacles = append(survey.Obstacles, "nothing would take over, since "+state.Message)
		}
		a.surveys = append(a.surveys, survey)
	}
	corvid, err := a.FindOperator(ctx)
	if errors.Is(err, session.ErrNoOperator) {
		a.leaving = &rookinstall.Leaving{}
		return nil
	} else if err != nil {
		return err
	}
	for _, rook := range a.running {
		if err := a.Compare(ctx, a.Kube, rookinstall.Handover{Rook: rook, Clusters: clusters, Corvid: corvid}); err != nil {
			return err
		}
	}
	a.leaving, err = rookinstall.PlanLeaving(ctx, a.Kube, installed, corvid)
	return errors.Join(err, a.CheckCRDs(ctx, a.Kube))
}

func (a *adoption) steps() (steps []string) {
	if protection := a.leaving.Protection(); protection != "" {
		steps = append(steps, protection)
	}
	for _, operator := range a.running {
		for _, d := range operator.Wanted() {
			steps = append(steps, fmt.Sprintf("scale Deployment %s/%s to 0", d.Namespace, d.Name))
		}
	}
	for _, survey := range a.surveys {
		if len(survey.Released) > 0 {
			steps = append(steps,
				fmt.Sprintf("take Rook's owner references off %d objects in namespace %s", len(survey.Released), survey.Namespace))
		}
	}
	return append(steps, "wait for corvid to report the cluster as ready; no daemon restarts")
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

func (a *adoption) stopRook(ctx context.Context) error {
	if len(a.running) == 0 {
		return nil
	}
	if err := takeover.ResetProgress(ctx, a.Kube, a.Namespace, a.Cluster.Name); err != nil {
		return err
	}
	for _, operator := range a.running {
		for _, d := range operator.Wanted() {
			if _, err := a.Kube.Deployments.PatchAnyVersion(ctx, d, func(d *appsv1.Deployment) {
				d.Spec.Replicas = new(int32(0))
			}); err != nil {
				return err
			}
		}
	}
	return nil
}

// await frees the objects itself, so that they are safe even if corvid's operator fails now.
func (a *adoption) await(ctx context.Context, timeout time.Duration) error {
	released := false
	return a.Follow(ctx, timeout, func(ctx context.Context) (string, bool, error) {
		running, err := takeover.RookOperators(ctx, a.Kube, a.Namespace)
		if err != nil {
			return "", false, err
		} else if len(running) > 0 {
			state, err := whyRookRuns(running[0])
			return state, false, err
		}
		if !released {
			if err := a.release(ctx); err != nil {
				return "", false, err
			}
			released = true
		}
		if err := a.Refresh(ctx); err != nil {
			return "", false, err
		}
		state, done := takeover.Progress(a.Cluster)
		if operator := a.OperatorState(ctx); operator.State == session.OperatorDown {
			return operator.Message, false, nil
		}
		return state, done, nil
	})
}

func (a *adoption) release(ctx context.Context) error {
	for _, survey := range a.surveys {
		if _, err := takeover.Release(ctx, a.Kube, survey.Namespace); err != nil {
			return err
		}
	}
	return a.leaving.Disown(ctx)
}

// whyRookRuns returns an error for a wait that cannot end.
func whyRookRuns(rook *takeover.Operator) (string, error) {
	if wanted := rook.Wanted(); len(wanted) > 0 {
		return "", fmt.Errorf("something has scaled Deployment %s/%s up again, so the cluster stays Rook's; "+
			"stop whatever applies that Deployment, and run this again", rook.Namespace, wanted[0].Name)
	}
	pod := rook.Pods[0]
	if pod.DeletionTimestamp != nil && time.Since(pod.DeletionTimestamp.Time) > 0 {
		return fmt.Sprintf("Rook's pod %s/%s has outlasted its grace period; if node %s is off, delete the pod with --force",
			pod.Namespace, pod.Name, pod.Spec.NodeName), nil
	}
	return fmt.Sprintf("Waiting for Rook's pod %s/%s to end", pod.Namespace, pod.Name), nil
}
