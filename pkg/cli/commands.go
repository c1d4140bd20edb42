package cli

import (
	"github.com/spf13/cobra"

	"github.com/corvid-operator/corvid/pkg/internal/cli/disks"
	"github.com/corvid-operator/corvid/pkg/internal/cli/inspect"
	"github.com/corvid-operator/corvid/pkg/internal/cli/operate"
	"github.com/corvid-operator/corvid/pkg/internal/cli/preflight"
	"github.com/corvid-operator/corvid/pkg/internal/cli/recovery"
	"github.com/corvid-operator/corvid/pkg/internal/cli/session"
)

// commands returns all that is under corvid.
func commands(a *session.App) []*cobra.Command {
	list := disks.ListCommand(a)
	list.AddCommand(disks.WipeCommand(a))
	return append(operate.ToolCommands(a),
		preflight.ValidateCommand(), preflight.PlanCommand(a), inspect.StatusCommand(a), inspect.WaitCommand(a), operate.RestartCommand(a), operate.DebugCommand(a), inspect.ReportCommand(a),
		operate.AdoptCommand(a), list, agentCommand(),
		group("mon", "Work on mons", operate.MonFailoverCommand(a)),
		group("osd", "Work on one OSD", disks.RemoveOSDCommand(a)),
		group("maintenance", "Take a node's Ceph daemons away for a while, and bring them back", operate.MaintenanceEnterCommand(a), operate.MaintenanceLeaveCommand(a)),
		group("recover", "Bring back a lost quorum, a lost identity or what was deleted by mistake",
			recovery.QuorumCommand(a), recovery.IdentityCommand(a), recovery.UndeleteCommand(a),
			recovery.NamespaceCommand(a), recovery.VolumesCommand(a)),
		group("identity", "Save and restore what brings the cluster back on a new Kubernetes", recovery.ExportCommand(a), recovery.ImportCommand(a)),
	)
}

func group(name, short string, children ...*cobra.Command) *cobra.Command {
	command := &cobra.Command{Use: name, Short: short}
	command.AddCommand(children...)
	return command
}
