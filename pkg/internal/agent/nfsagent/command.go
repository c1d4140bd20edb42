// Package nfsagent starts the containers of an NFS server's pod, and probes the server.
package nfsagent

import (
	"errors"
	"os"
	"os/user"
	"path/filepath"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/corvid-operator/corvid/pkg/internal/agent/launch"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/nfspod"
)

const (
	runDir = "/var/run/ganesha"
	// busWait is short, since a server without D-Bus lacks only its admin interface.
	busWait = 10 * time.Second
)

// NewCommand returns `corvid agent nfs`.
func NewCommand() *cobra.Command {
	command := &cobra.Command{Use: "nfs", Short: "Work inside an NFS server's pod"}
	command.AddCommand(serveCommand(), busCommand(), sssdCommand(), probeCommand())
	return command
}

func (id *identity) addFlags(command *cobra.Command) {
	command.Flags().BoolVar(&id.kerberos, "kerberos", false, "set Kerberos up from the mounted files")
	command.Flags().StringVar(&id.domain, "domain", "", "the domain of NFSv4's names")
	command.Flags().BoolVar(&id.sssd, "sssd", false, "look users and groups up in SSSD")
}

func serveCommand() *cobra.Command {
	var id identity
	var logLevel string
	command := &cobra.Command{
		Use: "serve", Short: "Become NFS-Ganesha", Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			if err := errors.Join(id.write("/"), os.MkdirAll(runDir, 0o755)); err != nil {
				return err
			}
			for began := time.Now(); time.Since(began) < busWait; time.Sleep(50 * time.Millisecond) {
				if _, err := os.Stat(filepath.Join(nfspod.BusDir, "system_bus_socket")); err == nil {
					break
				}
			}
			return launch.Exec("ganesha.nfsd", "-F", "-L", "STDERR", "-N", logLevel,
				"-f", filepath.Join(nfspod.ConfigDir, nfspod.ConfigFile), "-p", filepath.Join(runDir, "ganesha.pid"))
		},
	}
	id.addFlags(command)
	command.Flags().StringVar(&logLevel, "log-level", "NIV_INFO", "NFS-Ganesha's log level")
	return command
}

// The bus starts as root and drops to the user that the image names for it, whose id differs between images.
func busCommand() *cobra.Command {
	return &cobra.Command{
		Use: "bus", Short: "Become the D-Bus daemon", Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			return launch.Exec("dbus-daemon", "--nofork", "--system", "--nopidfile")
		},
	}
}

func sssdCommand() *cobra.Command {
	var id identity
	command := &cobra.Command{
		Use: "sssd -- [ARG...]", Short: "Become SSSD",
		RunE: func(_ *cobra.Command, args []string) error {
			if err := errors.Join(id.write("/"), makePrivatePipes()); err != nil {
				return err
			}
			return launch.Exec("sssd", append([]string{"--interactive", "--logger=stderr"}, args...)...)
		},
	}
	id.addFlags(command)
	return command
}

// makePrivatePipes puts back the directory that the shared volume hides. SSSD may run as its own user, or as a root
// without capabilities, so both may write to its directories.
func makePrivatePipes() error {
	private, uid := filepath.Join(nfspod.SSSDPipesDir, "private"), 0
	if account, err := user.Lookup("sssd"); err == nil {
		if uid, err = strconv.Atoi(account.Uid); err != nil {
			return err
		}
	}
	return errors.Join(os.MkdirAll(private, 0o770), os.Chmod(private, 0o770), os.Chown(private, uid, 0))
}
