package cli

import "github.com/spf13/cobra"

func (a *app) monCommands() []*cobra.Command {
	mon := &cobra.Command{Use: "mon", Short: "Work on mons"}
	mon.AddCommand(a.monFailoverCommand())
	recovery := &cobra.Command{Use: "recover", Short: "Bring back a lost quorum, a lost identity or what was deleted by mistake"}
	recovery.AddCommand(a.recoverQuorumCommand(), a.recoverIdentityCommand(), a.undeleteCommand())
	identity := &cobra.Command{Use: "identity", Short: "Save and restore what brings the cluster back on a new Kubernetes"}
	identity.AddCommand(a.exportCommand(), a.importCommand())
	return []*cobra.Command{mon, recovery, identity}
}
