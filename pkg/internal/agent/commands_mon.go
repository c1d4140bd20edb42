package agent

import (
	"github.com/spf13/cobra"

	"github.com/corvid-operator/corvid/pkg/internal/agent/monagent"
)

func monCommands() []*cobra.Command { return []*cobra.Command{monagent.Command()} }
