package agent

import "github.com/spf13/cobra"

func mgrCommands() []*cobra.Command { return nil }
