package cli

import (
	"github.com/spf13/cobra"
)

func (a *app) basicCommands() []*cobra.Command {
	return append(a.toolCommands(),
		validateCommand(), a.planCommand(), a.statusCommand(), a.waitCommand(), a.restartCommand(), a.debugCommand(), a.reportCommand())
}
