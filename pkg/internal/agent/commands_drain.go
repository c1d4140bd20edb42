package agent

import "github.com/spf13/cobra"

func drainCommands() []*cobra.Command { return nil }
