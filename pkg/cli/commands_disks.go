package cli

import "github.com/spf13/cobra"

func (a *app) diskCommands() []*cobra.Command { return nil }
