// Package wipe makes one disk blank, if it is still as somebody saw it when they asked for that.
package wipe

import (
	"context"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/corvid-operator/corvid/pkg/internal/guard/onhost"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/blockdev"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
)

// Look finds a device by its kernel name, path or link. It fails for one that cannot be wiped now.
func Look(ctx context.Context, stack blockdev.Stack, device string) (disk.Sighting, error) {
	disks, err := stack.Inspect(ctx)
	if err != nil {
		return disk.Sighting{}, err
	}
	var names []string
	s := disk.Sighting{Version: disk.SightingVersion}
	for _, d := range disks {
		if names = append(names, d.Name); d.Name == device || slices.Contains(d.Paths(), device) {
			s.Disk = d
		}
	}
	if s.Disk.Name == "" {
		return s, fmt.Errorf("the node has no device %s; it has %s", device, strings.Join(names, ", "))
	}
	for _, d := range disks {
		switch {
		case d.Parent == s.Disk.Name:
			s.Partitions = append(s.Partitions, d)
		case d.Name == s.Disk.Parent && !d.Partitioned() && d.Signature != "":
			return s, fmt.Errorf("%s only looks like a partition: it is part of what %s holds (%s)", s.Disk.Name, d.Name, d.Signature)
		}
	}
	for _, d := range s.All() {
		// The volumes of a group with other members may lie on those too.
		if d.Group != nil && d.Group.Disks == 1 {
			s.Partitions = append(s.Partitions, disk.VolumesOn(d, disks)...)
		}
	}
	for _, d := range s.All() {
		d.Holders = slices.DeleteFunc(slices.Clone(d.Holders), func(holder string) bool {
			return slices.ContainsFunc(s.Partitions, func(part disk.Disk) bool { return part.Name == holder && part.MadeForOSD() })
		})
		if err := usable(d); err != nil {
			return s, err
		}
	}
	return s, nil
}

func usable(d disk.Disk) error {
	switch {
	case d.Error != "":
		return fmt.Errorf("%s cannot be read: %s", d.Name, d.Error)
	case len(d.Holders) > 0:
		return fmt.Errorf("%s is in use by %s; release it first", d.Name, strings.Join(d.Holders, ", "))
	case d.Busy:
		return fmt.Errorf("%s is mounted or held by a program; release it first", d.Name)
	case d.ReadOnly:
		return fmt.Errorf("%s is read-only", d.Name)
	}
	return nil
}

// Wipe removes the labels and signatures of a device that was seen. The data between them stays.
func Wipe(ctx context.Context, stack blockdev.Stack, seen disk.Sighting) error {
	if seen.Version != disk.SightingVersion {
		return fmt.Errorf("this agent reads format %d, not %d: use the corvid command of the operator's version",
			disk.SightingVersion, seen.Version)
	}
	now, err := Look(ctx, stack, seen.Disk.Name)
	if err != nil {
		return err
	}
	same := func(a, b disk.Disk) bool { return a.SameMedia(b) && reflect.DeepEqual(a.Content, b.Content) }
	if !slices.EqualFunc(seen.All(), now.All(), same) {
		return fmt.Errorf("%s has changed since it was looked at, so nothing was written; try again", seen.Disk.Name)
	}
	return onhost.WipeDisk(ctx, stack, now.Disk, now.Partitions)
}

// Commands returns the agent's commands, for the disks of a node.
func Commands(stack blockdev.Stack) []*cobra.Command {
	return []*cobra.Command{{
		Use: disk.LookCommand + " DEVICE", Short: "Print what a device holds, as JSON", Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			seen, err := Look(cmd.Context(), stack, args[0])
			if err != nil {
				return err
			}
			return json.NewEncoder(cmd.OutOrStdout()).Encode(seen)
		},
	}, {
		Use: disk.WipeCommand, Short: "Wipe the device that standard input describes, as " + disk.LookCommand + " printed it",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			var seen disk.Sighting
			if err := json.NewDecoder(cmd.InOrStdin()).Decode(&seen); err != nil {
				return fmt.Errorf("read which device to wipe: %w", err)
			}
			return Wipe(cmd.Context(), stack, seen)
		},
	}}
}
