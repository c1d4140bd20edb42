package agent

import (
	"github.com/spf13/cobra"

	"github.com/corvid-operator/corvid/pkg/internal/agent/rgwagent"
)

func storageCommands() []*cobra.Command {
	return []*cobra.Command{rgwagent.GatewayCommand(), rgwagent.ZoneCommand(), rgwagent.OpsLogCommand()}
}
