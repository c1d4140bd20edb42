package agent

import "github.com/spf13/cobra"

func storageCommands() []*cobra.Command { return nil }
