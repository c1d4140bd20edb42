// Package cli is the corvid command.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/corvid-operator/corvid/pkg/internal/cli/session"
	"github.com/corvid-operator/corvid/pkg/internal/version"
)

// NewCommand returns the corvid command.
func NewCommand() *cobra.Command { return newRoot(session.NewApp()) }

// Run executes the command, prints an error as one line, and returns the exit code.
func Run(command *cobra.Command) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// The first signal lets a command clean up, and a second ends it at once.
	context.AfterFunc(ctx, stop)
	return run(ctx, command)
}

func run(ctx context.Context, command *cobra.Command) int {
	err := command.ExecuteContext(ctx)
	if err == nil {
		return 0
	}
	if code, ok := errors.AsType[session.ExitCode](err); ok {
		return int(code)
	}
	command.PrintErrln("corvid:", session.OneLine(session.Explain(err)))
	return 1
}

func newRoot(a *session.App) *cobra.Command {
	root := &cobra.Command{
		Use:           "corvid",
		Short:         "Inspect, change and repair Ceph clusters on Kubernetes",
		Version:       version.String(),
		SilenceErrors: true,
		SilenceUsage:  true,
		// Flags before a tool's name are ours, and all after it are the tool's.
		TraverseChildren: true,
	}
	if strings.HasPrefix(filepath.Base(os.Args[0]), "kubectl") {
		root.Annotations = map[string]string{cobra.CommandDisplayNameAnnotation: "kubectl corvid"}
	}
	a.KubeFlags.AddFlags(root.PersistentFlags())
	root.PersistentFlags().VisitAll(func(flag *pflag.Flag) {
		flag.Hidden = !slices.Contains([]string{"kubeconfig", "context", "namespace"}, flag.Name)
	})
	root.PersistentFlags().Lookup("namespace").Usage = "The cluster's namespace; not needed where there is one cluster"
	root.AddCommand(commands(a)...)
	refuseUnknownSubcommands(root)
	return root
}

// refuseUnknownSubcommands makes a mistyped subcommand an error. cobra would print help and exit 0.
func refuseUnknownSubcommands(command *cobra.Command) {
	for _, child := range command.Commands() {
		refuseUnknownSubcommands(child)
	}
	if command.Runnable() {
		return
	}
	command.Args, command.SuggestionsMinimumDistance = cobra.ArbitraryArgs, 2
	command.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return cmd.Help()
		}
		if near := cmd.SuggestionsFor(args[0]); len(near) > 0 {
			return fmt.Errorf("unknown command %q; did you mean %q?", args[0], near[0])
		}
		return fmt.Errorf("unknown command %q; see %s --help", args[0], cmd.CommandPath())
	}
}
