// Package cleanup erases what one deleted cluster left on a node or on claims, and nothing else.
package cleanup

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/corvid-operator/corvid/pkg/internal/agent/disk"
	"github.com/corvid-operator/corvid/pkg/internal/agent/launch"
	"github.com/corvid-operator/corvid/pkg/internal/guard/onhost"
)

// Name is the agent's subcommand.
const Name = "cleanup"

// Order says what to erase.
type Order struct {
	FSID      string
	Namespace string
	// MonKeyID recognises a mon's directory by the hash of the key in it.
	MonKeyID string
	// DataDir is where the node's dataDirHostPath is mounted, if it is.
	DataDir string
	// HostDisks searches all the node's disks. Devices are the paths of attached claims.
	HostDisks bool
	Devices   []string
	Sanitize  onhost.Sanitize
}

// Result is what a cleanup did.
type Result struct {
	Directories int `json:"directories"`
	Disks       int `json:"disks"`
	// Unreadable counts disks of which nobody can say whose they are. They are left alone.
	Unreadable int `json:"unreadable,omitempty"`
}

// Args returns the agent's arguments for the order.
func (o Order) Args() []string {
	args := []string{
		Name, "--fsid=" + o.FSID, "--namespace=" + o.Namespace, "--mon-key-id=" + o.MonKeyID, "--data-dir=" + o.DataDir,
		fmt.Sprint("--host-disks=", o.HostDisks), fmt.Sprint("--passes=", o.Sanitize.Passes), fmt.Sprint("--random=", o.Sanitize.Random),
		fmt.Sprint("--complete=", o.Sanitize.Complete),
	}
	for _, device := range o.Devices {
		args = append(args, "--device="+device)
	}
	return args
}

// NewCommand returns `corvid agent cleanup`.
func NewCommand() *cobra.Command {
	return command(func(o Order) error {
		result, err := o.Run(disk.Local())
		if err != nil {
			return err
		}
		return launch.Report(result)
	})
}

// ParseArgs undoes Args.
func ParseArgs(args []string) (order Order, err error) {
	cmd := command(func(o Order) error {
		order = o
		return nil
	})
	cmd.SetArgs(args[1:])
	err = cmd.Execute()
	return order, err
}

func command(run func(Order) error) *cobra.Command {
	var o Order
	cmd := &cobra.Command{
		Use: Name, Short: "Erase a deleted cluster's directories and disks", Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return run(o) },
	}
	flags := cmd.Flags()
	flags.StringVar(&o.FSID, "fsid", "", "the cluster whose data is erased")
	flags.StringVar(&o.Namespace, "namespace", "", "the cluster's namespace")
	flags.StringVar(&o.MonKeyID, "mon-key-id", "", "the hash of the cluster's mon key")
	flags.StringVar(&o.DataDir, "data-dir", "", "where dataDirHostPath is mounted")
	flags.BoolVar(&o.HostDisks, "host-disks", false, "search the node's disks")
	flags.StringArrayVar(&o.Devices, "device", nil, "an attached claim")
	flags.BoolVar(&o.Sanitize.Complete, "complete", false, "overwrite whole disks")
	flags.BoolVar(&o.Sanitize.Random, "random", false, "write random bytes instead of zeros")
	flags.IntVar(&o.Sanitize.Passes, "passes", 1, "how many times to overwrite")
	return cmd
}

// Run carries the order out. It may be interrupted at any point and run again.
func (o Order) Run(host disk.Host) (Result, error) {
	var result Result
	osds, err := o.findOSDs(host, &result)
	if err != nil {
		return Result{}, err
	}
	result.Directories, err = onhost.EraseCluster(onhost.Erasure{
		FSID: o.FSID, Namespace: o.Namespace, MonKeyID: o.MonKeyID, DataDir: o.DataDir, OSDs: osds, Sanitize: o.Sanitize,
	})
	return result, err
}
