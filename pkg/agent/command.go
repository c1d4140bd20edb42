// Package agent is the corvid-agent program: everything that corvid runs inside pods, so that they need no shell.
package agent

import (
	"github.com/spf13/cobra"

	"github.com/corvid-operator/corvid/pkg/internal/agent/cleanup"
	"github.com/corvid-operator/corvid/pkg/internal/agent/discover"
	"github.com/corvid-operator/corvid/pkg/internal/agent/launch"
	"github.com/corvid-operator/corvid/pkg/internal/agent/mgragent"
	"github.com/corvid-operator/corvid/pkg/internal/agent/monagent"
	"github.com/corvid-operator/corvid/pkg/internal/agent/nfsagent"
	"github.com/corvid-operator/corvid/pkg/internal/agent/osdagent"
	"github.com/corvid-operator/corvid/pkg/internal/agent/rekey"
	"github.com/corvid-operator/corvid/pkg/internal/agent/rgwagent"
	"github.com/corvid-operator/corvid/pkg/internal/agent/wipe"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/blockdev"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
)

// NewCommand returns the agent. Pods have it under the name corvid, and call it as `corvid agent`.
func NewCommand() *cobra.Command {
	root := &cobra.Command{Use: "agent", Short: "Work inside corvid's pods"}
	root.AddCommand(
		installCommand(), probeCommand(), runCommand(), idleCommand(), inspectImageCommand(), rotateLogsCommand(), collectCrashesCommand(),
		monagent.NewCommand(), mgragent.NewCommand(), osdagent.NewCommand(), discover.NewCommand(), cleanup.NewCommand(),
		rgwagent.GatewayCommand(), rgwagent.ZoneCommand(), rgwagent.OpsLogCommand(), nfsagent.NewCommand(), rekey.NewCommand(),
	)
	root.AddCommand(inspectCSICommand(), inspectNetworkCommand())
	root.AddCommand(discover.SurveyCommand(disk.Local()))
	root.AddCommand(wipe.Commands(blockdev.Local())...)
	explainFailures(root)
	program := &cobra.Command{Use: "corvid", SilenceUsage: true}
	program.SetErrPrefix("corvid:")
	program.AddCommand(root)
	return program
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
