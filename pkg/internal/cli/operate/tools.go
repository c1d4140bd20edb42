package operate

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"github.com/corvid-operator/corvid/pkg/internal/cli/session"
)

func ToolCommands(a *session.App) []*cobra.Command {
	return []*cobra.Command{
		toolCommand(a, "ceph", "osd tree"),
		toolCommand(a, "rbd", "ls replicapool"),
		toolCommand(a, "rados", "-p replicapool put greeting - <greeting.txt"),
		toolCommand(a, "radosgw-admin", "bucket list --rgw-realm my-store"),
	}
}

func toolCommand(a *session.App, tool, example string) *cobra.Command {
	return &cobra.Command{
		Use:   tool + " [ARG...]",
		Short: "Run the " + tool + " tool as the cluster's admin",
		Long: "Run the " + tool + " tool as the cluster's admin, in a pod that is made for the call and then deleted.\n" +
			"Arguments, standard input and the exit code pass through; local files do not, so use - for a file.\n" +
			"corvid's own flags go before the tool's name. " + session.ToolsImageVariable + " names another image to run it from.",
		Example:               "  corvid -n rook-ceph " + tool + " " + example,
		DisableFlagParsing:    true,
		DisableFlagsInUseLine: true,
		RunE: a.OnCluster(func(ctx context.Context, s *session.Session, args []string) error {
			if len(args) > 0 && args[0] == "--" {
				args = args[1:]
			}
			pod, err := s.StartTools(ctx)
			if err != nil {
				return err
			}
			defer s.RemovePod(ctx, pod)
			return s.Exec(ctx, pod, session.PodCommand{Argv: slices.Concat([]string{tool}, args), In: s.In, Out: s.Out, ErrOut: s.ErrOut})
		}),
	}
}
