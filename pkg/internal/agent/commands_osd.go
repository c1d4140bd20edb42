package agent

import "github.com/spf13/cobra"

func osdCommands() []*cobra.Command { return nil }
