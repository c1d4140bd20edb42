// Package operate has the commands for a running cluster: restart, debug, maintenance, mon failover, adopt and Ceph's tools.
package operate

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"
	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/corvid-operator/corvid/pkg/internal/cli/session"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/rollout"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

func RestartCommand(a *session.App) *cobra.Command {
	var timeout time.Duration
	var dryRun, noWait bool
	cmd := &cobra.Command{
		Use:   "restart DAEMON|KIND|all...",
		Short: "Have the operator restart daemons, safely",
		Long: "Ask the operator to restart daemons, and follow its progress. They pass the same gate as in an upgrade:\n" +
			"in order, only when Ceph can spare them, and halting at the first that does not return.\n" +
			"The request outlives this command. Run again, it asks nothing new of a daemon that has yet to restart.",
		Example:           "  corvid restart osd.3\n  corvid restart mon mgr\n  corvid restart all",
		Args:              needDaemons,
		ValidArgsFunction: a.CompleteDaemons(),
		RunE: a.OnCluster(func(ctx context.Context, s *session.Session, args []string) error {
			chosen, err := chooseDaemons(ctx, s, args)
			if err != nil {
				return err
			}
			names := pass.Some(sliceutil.Map(chosen, session.Daemon.String))
			if dryRun {
				s.Say("This would restart %s.\nDry run: nothing was changed.", names)
				return nil
			}
			if err := askRestart(ctx, s, chosen); err != nil {
				return err
			}
			s.Say("Asked the operator to restart %s.", names)
			if noWait {
				return nil
			}
			if err := s.Follow(ctx, timeout, func(ctx context.Context) (string, bool, error) {
				return checkRestarted(ctx, s, chosen)
			}); err != nil {
				return err
			}
			s.Say("Restarted %s.", english.Plural(len(chosen), "daemon", ""))
			return nil
		}),
	}
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "Say what would be restarted, and change nothing")
	cmd.Flags().BoolVar(&noWait, "no-wait", false, "Return once the operator has been asked")
	cmd.Flags().DurationVar(&timeout, "timeout", 0, "How long to follow it; 0 is for ever")
	return cmd
}

func needDaemons(_ *cobra.Command, args []string) error {
	if len(args) == 0 {
		return errors.New("an argument is missing: name a daemon such as osd.3, a kind such as osd, or all")
	}
	return nil
}

func chooseDaemons(ctx context.Context, s *session.Session, words []string) ([]session.Daemon, error) {
	daemons, err := s.ListDaemons(ctx)
	if err != nil {
		return nil, err
	}
	means := func(word string, d session.Daemon) bool {
		return word == "all" || word == string(d.Type) || d.Named(word)
	}
	for _, word := range words {
		if !slices.ContainsFunc(daemons, func(d session.Daemon) bool { return means(word, d) }) {
			return nil, session.NoSuchDaemon(word)
		}
	}
	daemons = slices.DeleteFunc(daemons, func(d session.Daemon) bool {
		return !slices.ContainsFunc(words, func(word string) bool { return means(word, d) })
	})
	for _, d := range daemons {
		if kube.Paused(d) {
			return nil, fmt.Errorf("the operator leaves %s alone; end its debugging, or remove the label %s from Deployment %s",
				d, kube.LabelPaused, d.Name)
		}
	}
	return daemons, nil
}

func restartIsDue(d *appsv1.Deployment) bool {
	asked := d.Annotations[rollout.AnnotationRestart]
	return asked != "" && asked != d.Spec.Template.Annotations[rollout.AnnotationRestart]
}

func askRestart(ctx context.Context, s *session.Session, daemons []session.Daemon) error {
	now := time.Now().UTC().Format(time.RFC3339Nano)
	for _, d := range daemons {
		if restartIsDue(d.Deployment) {
			continue
		}
		if _, err := session.Annotate(ctx, s.Kube.Deployments, d.Deployment, rollout.AnnotationRestart, now); err != nil {
			return err
		}
	}
	return nil
}

// checkRestarted counts a daemon as back when the gate has seen it return, which is when Ceph says so.
func checkRestarted(ctx context.Context, s *session.Session, chosen []session.Daemon) (string, bool, error) {
	daemons, err := s.ListDaemons(ctx)
	if err != nil {
		return "", false, err
	}
	asked := sets.New(sliceutil.Map(chosen, func(d session.Daemon) string { return d.Name })...)
	// The gate stores a batch before it touches a Deployment, so this order of reading misses none.
	away := map[daemon.Kind][]string{}
	left := 0
	for _, d := range daemons {
		if !asked.Has(d.Name) {
			continue
		}
		if _, read := away[d.Type]; !read {
			if away[d.Type], err = rollout.Restarting(ctx, &pass.Cluster{Namespace: s.Namespace, Kube: s.Kube}, d.Type); err != nil {
				return "", false, err
			}
		}
		if restartIsDue(d.Deployment) || slices.Contains(away[d.Type], d.ID) || !rolledOut(d.Deployment) {
			left++
		}
	}
	if err := s.Refresh(ctx); err != nil || left == 0 {
		return "", left == 0, err
	}
	return fmt.Sprintf("%d of %d restarted; %s", len(chosen)-left, len(chosen), s.HoldUp(ctx)), false, nil
}

func rolledOut(d *appsv1.Deployment) bool {
	want := session.WantedReplicas(d)
	return d.Status.ObservedGeneration >= d.Generation &&
		d.Status.UpdatedReplicas == want && d.Status.Replicas == want && d.Status.ReadyReplicas == want
}
