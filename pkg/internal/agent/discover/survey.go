package discover

import (
	"encoding/json"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
)

// SurveyCommand prints what each of the host's devices holds, and writes to none.
func SurveyCommand(host disk.Host) *cobra.Command {
	return &cobra.Command{
		Use: disk.SurveyCommand, Short: "Print every device as JSON, given the node's PersistentVolumes on standard input",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			var volumes []disk.Volume
			if err := json.NewDecoder(cmd.InOrStdin()).Decode(&volumes); err != nil {
				return fmt.Errorf("read the node's PersistentVolumes: %w", err)
			}
			disks, err := host.Inspect()
			if err != nil {
				return err
			}
			host.MarkVolumes(disks, volumes)
			return json.NewEncoder(cmd.OutOrStdout()).Encode(disk.Survey{Version: disk.SightingVersion, Disks: disks})
		},
	}
}
