package cli

import "github.com/spf13/cobra"

func (a *app) diskCommands() []*cobra.Command {
	disks := a.disksCommand()
	disks.AddCommand(a.wipeCommand())
	osd := &cobra.Command{Use: "osd", Short: "Work on one OSD"}
	osd.AddCommand(a.osdRemoveCommand())
	maintenance := &cobra.Command{Use: "maintenance", Short: "Take a node's Ceph daemons away for a while, and bring them back"}
	maintenance.AddCommand(a.maintenanceEnterCommand(), a.maintenanceLeaveCommand())
	return []*cobra.Command{disks, osd, maintenance}
}
