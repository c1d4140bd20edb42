package cli

import "github.com/spf13/cobra"

func (a *app) monCommands() []*cobra.Command { return nil }
