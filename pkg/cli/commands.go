package cli

import (
	"runtime/debug"

	"github.com/spf13/cobra"
)

func (a *app) basicCommands() []*cobra.Command {
	return append(a.toolCommands(),
		validateCommand(), a.statusCommand(), a.waitCommand(), a.restartCommand(), a.debugCommand(), a.reportCommand())
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		return info.Main.Version
	}
	return "unknown"
}
