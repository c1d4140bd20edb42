// Package cleanup erases what one deleted cluster left on a node or on claims, and nothing else.
package cleanup

import (
	"github.com/spf13/cobra"

	"github.com/corvid-operator/corvid/pkg/internal/agent/launch"
	"github.com/corvid-operator/corvid/pkg/internal/guard/onhost"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/cleanupjob"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
)

// NewCommand returns `corvid agent cleanup`.
func NewCommand() *cobra.Command {
	return command(func(o cleanupjob.Order) error {
		result, err := Run(o, disk.Local())
		if err != nil {
			return err
		}
		return launch.Report(result)
	})
}

// ParseArgs undoes Args.
func ParseArgs(args []string) (order cleanupjob.Order, err error) {
	cmd := command(func(o cleanupjob.Order) error {
		order = o
		return nil
	})
	cmd.SetArgs(args[1:])
	err = cmd.Execute()
	return order, err
}

func command(run func(cleanupjob.Order) error) *cobra.Command {
	var o cleanupjob.Order
	cmd := &cobra.Command{
		Use: cleanupjob.Name, Short: "Erase a deleted cluster's directories and disks", Args: cobra.NoArgs,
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
func Run(o cleanupjob.Order, host disk.Host) (cleanupjob.Result, error) {
	var result cleanupjob.Result
	osds, err := findOSDs(o, host, &result)
	if err != nil {
		return cleanupjob.Result{}, err
	}
	result.Directories, err = onhost.EraseCluster(onhost.Erasure{
		FSID: o.FSID, Namespace: o.Namespace, MonKeyID: o.MonKeyID, DataDir: o.DataDir, OSDs: osds, Sanitize: o.Sanitize,
	})
	return result, err
}
