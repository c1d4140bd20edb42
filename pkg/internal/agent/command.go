// Package agent is everything that corvid runs inside pods, so that they need no shell.
package agent

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/corvid-operator/corvid/pkg/internal/agent/launch"
)

// NewCommand returns `corvid agent`.
func NewCommand() *cobra.Command {
	root := &cobra.Command{Use: "agent", Short: "Work inside corvid's pods", Hidden: true}
	root.AddCommand(slices.Concat(
		[]*cobra.Command{installCommand(), probeCommand(), runCommand(), idleCommand(), inspectImageCommand()},
		monCommands(), mgrCommands(), osdCommands(), drainCommands(), storageCommands(), lifecycleCommands(),
	)...)
	explainFailures(root)
	return root
}

func explainFailures(command *cobra.Command) {
	for _, child := range command.Commands() {
		explainFailures(child)
	}
	// A probe runs beside a daemon, whose termination message is not ours to write.
	if run := command.RunE; run != nil && command.Name() != probeName {
		command.RunE = func(cmd *cobra.Command, args []string) error {
			err := run(cmd, args)
			if err != nil {
				launch.Explain(err)
			}
			return err
		}
	}
}
