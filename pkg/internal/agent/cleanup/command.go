// Package cleanup erases what one deleted cluster left on a node or on claims, and nothing else.
package cleanup

import (
	"maps"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/corvid-operator/corvid/pkg/internal/agent/launch"
	"github.com/corvid-operator/corvid/pkg/internal/guard/onhost"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/cleanupjob"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
)

// NewCommand returns `corvid agent cleanup`.
func NewCommand() *cobra.Command {
	var order cleanupjob.Order
	command := &cobra.Command{
		Use: cleanupjob.Name, Short: "Erase a deleted cluster's directories and disks", Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			result, err := Run(order, disk.Local())
			if err != nil {
				return err
			}
			return launch.Report(result)
		},
	}
	command.Flags().AddFlagSet(Flags(&order))
	return command
}

// Flags read what Order.Args wrote into o.
func Flags(o *cleanupjob.Order) *pflag.FlagSet {
	flags := pflag.NewFlagSet(cleanupjob.Name, pflag.ContinueOnError)
	flags.StringVar(&o.FSID, "fsid", "", "the cluster whose data is erased")
	flags.StringVar(&o.Namespace, "namespace", "", "the cluster's namespace")
	flags.StringVar(&o.MonKeyID, "mon-key-id", "", "the hash of the cluster's mon key")
	flags.StringVar(&o.DataDir, "data-dir", "", "where dataDirHostPath is mounted")
	flags.BoolVar(&o.HostDisks, "host-disks", false, "search the node's disks")
	flags.StringArrayVar(&o.Devices, "device", nil, "an attached claim")
	flags.BoolVar(&o.Sanitize.Complete, "complete", false, "overwrite whole disks")
	flags.BoolVar(&o.Sanitize.Random, "random", false, "write random bytes instead of zeros")
	flags.IntVar(&o.Sanitize.Passes, "passes", 1, "how many times to overwrite")
	return flags
}

// Run carries the order out. It may be interrupted at any point and run again.
func Run(o cleanupjob.Order, host disk.Host) (result cleanupjob.Result, err error) {
	devices, err := devicesToSearch(o, host)
	if err != nil {
		return result, err
	}
	for _, d := range devices {
		if d.Error != "" {
			result.Unreadable++
		}
	}
	osds := slices.Collect(maps.Values(byOSD(devices, o.FSID)))
	result.Disks = len(slices.Concat(osds...))
	result.Directories, err = onhost.EraseCluster(onhost.Erasure{Order: o, OSDs: osds})
	return result, err
}
