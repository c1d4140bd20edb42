package agent

import "github.com/spf13/cobra"

func lifecycleCommands() []*cobra.Command { return nil }
