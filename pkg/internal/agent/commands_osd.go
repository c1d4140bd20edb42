package agent

import (
	"github.com/spf13/cobra"

	"github.com/corvid-operator/corvid/pkg/internal/agent/osdagent"
)

func osdCommands() []*cobra.Command { return []*cobra.Command{osdagent.NewCommand()} }
