package agent

import (
	"fmt"
	"os/exec"

	"github.com/spf13/cobra"

	"github.com/corvid-operator/corvid/pkg/internal/agent/launch"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/csipod"
)

func inspectCSICommand() *cobra.Command {
	return &cobra.Command{
		Use: "inspect-csi", Short: "Report the ceph-csi that this image holds", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			version, err := exec.CommandContext(cmd.Context(), csipod.Program, "--version").Output()
			if err != nil {
				return fmt.Errorf("the image holds no ceph-csi: %w", err)
			}
			// Some builds count a request for help as a failure.
			usage, _ := exec.CommandContext(cmd.Context(), csipod.Program, "--help").CombinedOutput()
			report, err := csipod.Describe(string(version), string(usage))
			if err != nil {
				return err
			}
			return launch.Report(report)
		},
	}
}
