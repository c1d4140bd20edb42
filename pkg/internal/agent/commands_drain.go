package agent

import (
	"github.com/spf13/cobra"

	"github.com/corvid-operator/corvid/pkg/internal/agent/discover"
	"github.com/corvid-operator/corvid/pkg/internal/agent/disk"
	"github.com/corvid-operator/corvid/pkg/internal/agent/wipe"
)

func drainCommands() []*cobra.Command {
	return append(wipe.Commands(disk.Local()), discover.NewCommand())
}
