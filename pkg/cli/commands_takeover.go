package cli

import "github.com/spf13/cobra"

func (a *app) takeoverCommands() []*cobra.Command { return nil }
