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
	"k8s.io/cli-runtime/pkg/genericclioptions"

	"github.com/corvid-operator/corvid/pkg/internal/version"
)

// NewCommand returns the corvid command.
func NewCommand() *cobra.Command { return newApp().command() }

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
	if code, ok := errors.AsType[exitCode](err); ok {
		return int(code)
	}
	command.PrintErrln("corvid:", oneLine(explain(err)))
	return 1
}

// exitCode ends a command that has said all there is to say.
type exitCode int

func (c exitCode) Error() string { return fmt.Sprintf("exit code %d", int(c)) }

// app is what all commands share. Tests replace connect.
type app struct {
	kubeFlags *genericclioptions.ConfigFlags
	connect   func() (*connection, error)
}

func newApp() *app {
	a := &app{kubeFlags: genericclioptions.NewConfigFlags(true)}
	a.connect = a.connectByFlags
	return a
}

func (a *app) command() *cobra.Command {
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
	a.kubeFlags.AddFlags(root.PersistentFlags())
	root.PersistentFlags().VisitAll(func(flag *pflag.Flag) {
		flag.Hidden = !slices.Contains([]string{"kubeconfig", "context", "namespace"}, flag.Name)
	})
	root.PersistentFlags().Lookup("namespace").Usage = "The cluster's namespace; not needed where there is one cluster"
	root.AddCommand(a.commands()...)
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
