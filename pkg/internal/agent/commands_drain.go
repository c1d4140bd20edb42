package agent

import (
	"github.com/spf13/cobra"

	"github.com/corvid-operator/corvid/pkg/internal/agent/discover"
)

func drainCommands() []*cobra.Command { return []*cobra.Command{discover.NewCommand()} }
