package agent

import "github.com/spf13/cobra"

func monCommands() []*cobra.Command { return nil }
