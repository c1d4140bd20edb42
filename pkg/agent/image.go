package agent

import (
	"fmt"
	"os/exec"
	"strings"

	"github.com/spf13/cobra"

	"github.com/corvid-operator/corvid/pkg/internal/agent/launch"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/cephpod"
)

func inspectImageCommand() *cobra.Command {
	return &cobra.Command{
		Use: "inspect-image", Short: "Report the Ceph that this image holds", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			// `ceph --version` says the same, but starts Python first.
			version, err := exec.CommandContext(cmd.Context(), "ceph-mon", "--version").Output()
			if err != nil {
				return fmt.Errorf("the image holds no Ceph: %w", err)
			}
			owner, err := launch.CephUser()
			if err != nil {
				return err
			}
			_, noExporter := exec.LookPath("ceph-exporter")
			return launch.Report(cephpod.ImageReport{
				Format: 1, Version: strings.TrimSpace(string(version)),
				UID: int64(owner.UID), GID: int64(owner.GID), HasExporter: noExporter == nil,
			})
		},
	}
}
