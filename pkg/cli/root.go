// Package cli is the corvid command.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/corvid-operator/corvid/pkg/internal/cli/bench"
	"github.com/corvid-operator/corvid/pkg/internal/cli/disks"
	"github.com/corvid-operator/corvid/pkg/internal/cli/doctor"
	"github.com/corvid-operator/corvid/pkg/internal/cli/inspect"
	"github.com/corvid-operator/corvid/pkg/internal/cli/mirror"
	"github.com/corvid-operator/corvid/pkg/internal/cli/operate"
	"github.com/corvid-operator/corvid/pkg/internal/cli/preflight"
	"github.com/corvid-operator/corvid/pkg/internal/cli/recovery"
	"github.com/corvid-operator/corvid/pkg/internal/cli/session"
	"github.com/corvid-operator/corvid/pkg/internal/cli/starter"
	"github.com/corvid-operator/corvid/pkg/internal/cli/volumes"
	"github.com/corvid-operator/corvid/pkg/internal/version"
)

// NewCommand returns the corvid command.
func NewCommand() *cobra.Command { return newRoot(session.NewApp()) }

// Run executes the command, prints an error as one line, and returns the exit code.
func Run(command *cobra.Command) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// The collector would otherwise let a large file's garbage double the memory that reading it needs.
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(700 << 20)
	}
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

// commands returns all that is under corvid.
func commands(a *session.App) []*cobra.Command {
	list := disks.ListCommand(a)
	list.AddCommand(disks.WipeCommand(a))
	return append(operate.ToolCommands(a),
		preflight.ValidateCommand(), preflight.PlanCommand(a), inspect.StatusCommand(a), inspect.WaitCommand(a),
		doctor.Command(a), starter.Command(a), bench.Command(a),
		operate.RestartCommand(a), operate.DebugCommand(a), inspect.ReportCommand(a),
		operate.AdoptCommand(a), list, volumes.Command(a), agentCommand(), fetchPassphraseCommand(),
		group("mon", "Work on mons", operate.MonFailoverCommand(a)),
		group("osd", "Work on one OSD", disks.RemoveOSDCommand(a), disks.ReplaceOSDCommand(a)),
		group("mirror", "Mirror pools to another site, and move their volumes there", mirror.Commands(a)...),
		group("maintenance", "Take a node's Ceph daemons away for a while, and bring them back",
			operate.MaintenanceEnterCommand(a), operate.MaintenanceLeaveCommand(a)),
		group("recover", "Bring back a lost quorum, a lost identity or what was deleted by mistake",
			recovery.QuorumCommand(a), recovery.IdentityCommand(a), recovery.UndeleteCommand(a),
			recovery.NamespaceCommand(a), recovery.VolumesCommand(a)),
		group("identity", "Save and restore what brings the cluster back on a new Kubernetes",
			recovery.ExportCommand(a), recovery.ImportCommand(a)),
	)
}

func group(name, short string, children ...*cobra.Command) *cobra.Command {
	command := &cobra.Command{Use: name, Short: short}
	command.AddCommand(children...)
	return command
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
