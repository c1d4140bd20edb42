package cli

import (
	"github.com/spf13/cobra"
)

// commands returns all that is under corvid.
func (a *app) commands() []*cobra.Command {
	disks := a.disksCommand()
	disks.AddCommand(a.wipeCommand())
	return append(a.toolCommands(),
		validateCommand(), a.planCommand(), a.statusCommand(), a.waitCommand(), a.restartCommand(), a.debugCommand(), a.reportCommand(),
		a.adoptCommand(), disks, agentCommand(),
		group("mon", "Work on mons", a.monFailoverCommand()),
		group("osd", "Work on one OSD", a.osdRemoveCommand()),
		group("maintenance", "Take a node's Ceph daemons away for a while, and bring them back", a.maintenanceEnterCommand(), a.maintenanceLeaveCommand()),
		group("recover", "Bring back a lost quorum, a lost identity or what was deleted by mistake",
			a.recoverQuorumCommand(), a.recoverIdentityCommand(), a.undeleteCommand(),
			a.recoverNamespaceCommand(), a.recoverVolumesCommand()),
		group("identity", "Save and restore what brings the cluster back on a new Kubernetes", a.exportCommand(), a.importCommand()),
	)
}

func group(name, short string, children ...*cobra.Command) *cobra.Command {
	command := &cobra.Command{Use: name, Short: short}
	command.AddCommand(children...)
	return command
}
