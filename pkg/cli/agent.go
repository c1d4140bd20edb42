package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"syscall"

	"github.com/spf13/cobra"
)

// agentCommand becomes the corvid-agent beside this program, as it is in the operator's image. Discovery's pods ask
// for it this way, and so do the stored pod templates of earlier releases.
func agentCommand() *cobra.Command {
	return &cobra.Command{
		Use: "agent", Hidden: true, DisableFlagParsing: true,
		RunE: func(_ *cobra.Command, args []string) error {
			self, err := os.Executable()
			if err != nil {
				return err
			}
			program := filepath.Join(filepath.Dir(self), "corvid-agent")
			return fmt.Errorf("run %s: %w", program, syscall.Exec(program, append([]string{program, "agent"}, args...), os.Environ()))
		},
	}
}
