// Package agent is everything that corvid runs inside pods, so that they need no shell.
package agent

import (
	"github.com/spf13/cobra"

	"github.com/corvid-operator/corvid/pkg/internal/agent/cleanup"
	"github.com/corvid-operator/corvid/pkg/internal/agent/discover"
	"github.com/corvid-operator/corvid/pkg/internal/agent/disk"
	"github.com/corvid-operator/corvid/pkg/internal/agent/launch"
	"github.com/corvid-operator/corvid/pkg/internal/agent/mgragent"
	"github.com/corvid-operator/corvid/pkg/internal/agent/monagent"
	"github.com/corvid-operator/corvid/pkg/internal/agent/osdagent"
	"github.com/corvid-operator/corvid/pkg/internal/agent/rgwagent"
	"github.com/corvid-operator/corvid/pkg/internal/agent/wipe"
)

// NewCommand returns `corvid agent`. Its commands stop when their context ends, which cli.Run sees to on a signal.
func NewCommand() *cobra.Command {
	root := &cobra.Command{Use: "agent", Short: "Work inside corvid's pods", Hidden: true}
	root.AddCommand(
		installCommand(), probeCommand(), runCommand(), idleCommand(), inspectImageCommand(), rotateLogsCommand(), collectCrashesCommand(),
		monagent.NewCommand(), mgragent.NewCommand(), osdagent.NewCommand(), discover.NewCommand(), cleanup.NewCommand(),
		rgwagent.GatewayCommand(), rgwagent.ZoneCommand(), rgwagent.OpsLogCommand(),
	)
	root.AddCommand(wipe.Commands(disk.Local())...)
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
