package agent

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/corvid-operator/corvid/pkg/internal/agent/asok"
	"github.com/corvid-operator/corvid/pkg/internal/agent/launch"
	"github.com/corvid-operator/corvid/pkg/internal/agent/rgwagent"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/cephpod"
)

const probeName = "probe"

func installCommand() *cobra.Command {
	return &cobra.Command{
		Use: "install FILE", Short: "Copy this program into a pod's volume", Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			self, err := os.Executable()
			if err != nil {
				return err
			}
			return copyProgram(self, args[0])
		},
	}
}

// The copy gets its name last, so a kill leaves no half of a program.
func copyProgram(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer func() { _ = source.Close() }()
	partial, err := os.CreateTemp(filepath.Dir(to), ".partial-")
	if err != nil {
		return err
	}
	_, err = io.Copy(partial, source)
	if err := errors.Join(err, partial.Chmod(0o755), partial.Close()); err != nil {
		return fmt.Errorf("copy the agent to %s: %w", to, errors.Join(err, os.Remove(partial.Name())))
	}
	return os.Rename(partial.Name(), to)
}

func probeCommand() *cobra.Command {
	var gateway string
	command := &cobra.Command{
		Use: probeName + " DAEMON", Short: "Fail unless the daemon answers on its admin socket", Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if gateway != "" {
				return rgwagent.Probe(cmd.Context(), gateway, cephpod.AdminSocket(args[0]))
			}
			if _, err := os.Stat(cephpod.HoldFile); err == nil {
				return nil // the OSD is kept down on purpose
			}
			question := "status"
			if strings.HasPrefix(args[0], "mon.") {
				question = "mon_status"
			}
			_, err := asok.Ask(cmd.Context(), cephpod.AdminSocket(args[0]), question)
			// A daemon that is still starting may not know the question, and is alive all the same.
			if _, refused := errors.AsType[*asok.Refusal](err); refused {
				return nil
			}
			return err
		},
	}
	command.Flags().StringVar(&gateway, "gateway", "", "the URL at which a gateway must answer instead")
	return command
}

func runCommand() *cobra.Command {
	var dirs []string
	command := &cobra.Command{
		Use: "run [--own DIR] -- PROGRAM [ARG...]", Short: "Give Ceph's directories to the ceph user, then become a daemon",
		Args: cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			if err := launch.OwnDaemonDirs(dirs...); err != nil {
				return err
			}
			if err := launch.KeepBytecode(os.DirFS("/"), os.Getenv(cephpod.EnvBytecodeDir)); err != nil {
				return err
			}
			return launch.Exec(args[0], args[1:]...)
		},
	}
	command.Flags().StringArrayVar(&dirs, "own", nil, "a further directory to give to the ceph user")
	return command
}

func idleCommand() *cobra.Command {
	return &cobra.Command{
		Use: "idle", Short: "Do nothing until told to stop", Args: cobra.NoArgs,
		Run: func(cmd *cobra.Command, _ []string) {
			<-cmd.Context().Done()
		},
	}
}
