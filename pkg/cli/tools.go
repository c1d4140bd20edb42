package cli

import (
	"context"
	"slices"

	"github.com/spf13/cobra"
)

func (a *app) toolCommands() []*cobra.Command {
	return []*cobra.Command{
		a.toolCommand("ceph", "osd tree"),
		a.toolCommand("rbd", "ls replicapool"),
		a.toolCommand("rados", "-p replicapool put greeting - <greeting.txt"),
		a.toolCommand("radosgw-admin", "bucket list --rgw-realm my-store"),
	}
}

func (a *app) toolCommand(tool, example string) *cobra.Command {
	return &cobra.Command{
		Use:   tool + " [ARG...]",
		Short: "Run the " + tool + " tool as the cluster's admin",
		Long: "Run the " + tool + " tool as the cluster's admin, in a pod that is made for the call and then deleted.\n" +
			"Arguments, standard input and the exit code pass through; local files do not, so use - for a file.\n" +
			"corvid's own flags go before the tool's name. " + toolsImageVariable + " names another image to run it from.",
		Example:               "  corvid -n rook-ceph " + tool + " " + example,
		DisableFlagParsing:    true,
		DisableFlagsInUseLine: true,
		RunE: a.onCluster(func(ctx context.Context, s *session, args []string) error {
			if len(args) > 0 && args[0] == "--" {
				args = args[1:]
			}
			pod, err := s.startTools(ctx)
			if err != nil {
				return err
			}
			defer s.removePod(ctx, pod)
			return s.exec(ctx, pod, podCommand{argv: slices.Concat([]string{tool}, args), in: s.in, out: s.out, errOut: s.errOut})
		}),
	}
}
