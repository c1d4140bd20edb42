package agent

import (
	"github.com/spf13/cobra"

	"github.com/corvid-operator/corvid/pkg/internal/agent/cleanup"
)

func lifecycleCommands() []*cobra.Command { return []*cobra.Command{cleanup.NewCommand()} }
