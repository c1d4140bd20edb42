package osdagent

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strconv"

	"github.com/sirupsen/logrus"
	"github.com/spf13/cobra"
	"golang.org/x/sys/unix"

	"github.com/corvid-operator/corvid/pkg/internal/agent/apiclient"
	"github.com/corvid-operator/corvid/pkg/internal/agent/launch"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/blockdev"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/cephpod"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
)

// NewCommand returns `corvid agent osd`.
func NewCommand() *cobra.Command {
	command := &cobra.Command{Use: "osd", Short: "Prepare and start OSDs"}
	command.AddCommand(prepareCommand(), startCommand())
	return command
}

func prepareCommand() *cobra.Command {
	p := Preparer{Host: disk.Local(), Tool: runTool, Exec: blockdev.Run, Log: logrus.StandardLogger()}
	var namespace string
	command := &cobra.Command{
		Use: "prepare", Short: "Report the disks, and format those that the operator picks", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			if p.ConfigMaps, err = apiclient.ConfigMaps(namespace); err != nil {
				return err
			}
			return p.Run(cmd.Context())
		},
	}
	flags := command.Flags()
	flags.StringVar(&namespace, "namespace", "", "the cluster's namespace")
	flags.StringVar(&p.ConfigMap, "configmap", "", "where to report and read orders")
	flags.StringVar(&p.Attempt, "attempt", "", "the token of this Job")
	flags.StringVar(&p.Node, "node", "", "the name of this node")
	flags.StringArrayVar(&p.Only, "device", nil, "a name under /dev to look at, instead of all disks")
	return command
}

func startCommand() *cobra.Command {
	a := Activator{Host: disk.Local(), Tool: runTool, Exec: blockdev.Run, Log: logrus.StandardLogger()}
	var encrypted bool
	hold := flapHold{file: cephpod.HoldFile, explain: launch.Explain}
	command := &cobra.Command{
		Use: "start -- [CEPH-OSD FLAG...]", Short: "Find an OSD's devices by its UUID, then become the OSD",
		RunE: func(cmd *cobra.Command, args []string) error {
			if a.UUID == "" || a.Data == "" && !a.LVM || a.Dir == "" {
				return fmt.Errorf("osd.%d needs --uuid, --data and --dir", a.ID)
			}
			if held, err := hold.await(cmd.Context()); held || err != nil {
				return err
			}
			if a.KeyDir = cephpod.VolumeKeyDir; a.LVM {
				a.Passphrase = a.passphraseFromMons
			} else if encrypted {
				a.Passphrase = deliveredPassphrase
			}
			devices, err := a.Run(cmd.Context())
			if err != nil {
				return err
			}
			if err := handOver(a.Dir, devices); err != nil {
				return err
			}
			if err := sizeThreadCache(); err != nil {
				return err
			}
			defer runtime.KeepAlive(devices)
			if hold.period > 0 {
				return hold.run(cmd.Context(), "ceph-osd", args...)
			}
			return launch.Exec("ceph-osd", args...)
		},
	}
	flags := command.Flags()
	flags.IntVar(&a.ID, "id", 0, "the OSD's id")
	flags.StringVar(&a.UUID, "uuid", "", "the OSD's UUID")
	flags.StringVar(&a.FSID, "fsid", "", "the cluster's fsid")
	flags.StringVar(&a.Dir, "dir", "", "the OSD's directory")
	flags.StringVar(&a.Data, "data", "", "where the data device was last seen")
	flags.StringVar(&a.DB, "db", "", "where the database device was last seen, if there is one")
	flags.StringVar(&a.WAL, "wal", "", "where the log device was last seen, if there is one")
	flags.BoolVar(&a.LVM, "lvm", false, "find the devices by their tags, and ask the mons for the passphrase if they are encrypted")
	flags.BoolVar(&encrypted, "encrypted", false, "open the devices with the passphrase that the pod was given")
	flags.DurationVar(&hold.period, "hold-after-flapping", 0, "how long to keep the OSD down once it has stopped itself")
	flags.BoolVar(&a.KeepLabels, "keep-labels", false, "do not grow past the place of another label")
	return command
}

// sizeThreadCache does what Ceph's packages do for their units, unless the pod sets the size.
func sizeThreadCache() error {
	return os.Setenv(cephpod.EnvThreadCache, cmp.Or(os.Getenv(cephpod.EnvThreadCache), strconv.Itoa(128<<20)))
}

// handOver gives the ceph user the OSD's directory and devices. The key is copied
// there because the tools that rebuild the mons' store from OSDs look for it.
func handOver(dir string, devices Devices) error {
	keyring, err := os.ReadFile(cephpod.KeyringPath)
	if err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(dir, "keyring"), keyring, 0o600); err != nil {
		return err
	}
	owner, err := launch.CephUser()
	if err != nil {
		return err
	}
	for _, tether := range devices.Tethers {
		// ceph-osd inherits it, so that the mapping lasts just as long as the process.
		if _, err := unix.FcntlInt(tether.Fd(), unix.F_SETFD, 0); err != nil {
			return fmt.Errorf("keep %s open: %w", tether.Name(), err)
		}
	}
	for _, device := range devices.Paths {
		if err := os.Chown(device, owner.UID, owner.GID); err != nil {
			return err
		}
	}
	return launch.OwnDaemonDirs(dir)
}
