// Package cleanup erases what one deleted cluster left on a node or on claims, and nothing else.
package cleanup

import (
	"context"
	"maps"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/corvid-operator/corvid/pkg/internal/agent/launch"
	"github.com/corvid-operator/corvid/pkg/internal/guard/onhost"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/blockdev"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/cleanupjob"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
)

// NewCommand returns `corvid agent cleanup`.
func NewCommand() *cobra.Command {
	var order cleanupjob.Order
	command := &cobra.Command{
		Use: cleanupjob.Name, Short: "Erase a deleted cluster's directories and disks", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			result, err := Run(cmd.Context(), order, blockdev.Local())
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
func Run(ctx context.Context, o cleanupjob.Order, stack blockdev.Stack) (result cleanupjob.Result, err error) {
	stack.RemoveDead(ctx)
	devices, err := devicesToSearch(ctx, o, stack)
	if err != nil {
		return result, err
	}
	erasure := onhost.Erasure{Order: o, Stack: stack, OSDs: slices.Collect(maps.Values(byOSD(devices, o.FSID)))}
	for _, d := range devices {
		switch {
		case d.Error != "", d.attached && d.Signature == disk.SignatureLUKS && (d.LUKS == nil || d.LUKS.Owner != o.FSID):
			result.Unreadable++
		case d.DedicatedTo(o.FSID) && (d.TakenBy(o.FSID) || len(d.Group.Clusters) > 0):
			erasure.Groups = append(erasure.Groups, d.Disk)
		}
	}
	result.Disks = len(slices.Concat(erasure.OSDs...))
	result.Directories, err = onhost.EraseCluster(ctx, erasure)
	return result, err
}
