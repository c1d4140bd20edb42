package wipe

import (
	"encoding/json"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
)

// Commands returns the agent's commands, for the disks of host.
func Commands(host disk.Host) []*cobra.Command {
	return []*cobra.Command{{
		Use: disk.LookCommand + " DEVICE", Short: "Print what a device holds, as JSON", Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			seen, err := Look(host, args[0])
			if err != nil {
				return err
			}
			return json.NewEncoder(cmd.OutOrStdout()).Encode(seen)
		},
	}, {
		Use: disk.WipeCommand, Short: "Wipe the device that standard input describes, as " + disk.LookCommand + " printed it",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			var seen disk.Sighting
			if err := json.NewDecoder(cmd.InOrStdin()).Decode(&seen); err != nil {
				return fmt.Errorf("read which device to wipe: %w", err)
			}
			return Wipe(host, seen)
		},
	}}
}
