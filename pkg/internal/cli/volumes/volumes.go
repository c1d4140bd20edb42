// Package volumes has the command that matches claims with what Ceph stores for them.
package volumes

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/corvid-operator/corvid/pkg/internal/cli/session"
	"github.com/corvid-operator/corvid/pkg/internal/kinds/csivolume"
)

// Listing is the output of `corvid volumes`. Its JSON is a promise.
type Listing struct {
	Volumes []Row `json:"volumes"`
	// Unnamed is what Ceph stores, and no volume or snapshot of this Kubernetes names. It is null if Ceph was not read.
	Unnamed []Stored `json:"unnamed"`
}

// Stored is an image or a subvolume.
type Stored struct {
	Pool           string `json:"pool,omitempty"`
	RadosNamespace string `json:"radosNamespace,omitempty"`
	Image          string `json:"image,omitempty"`
	Filesystem     string `json:"filesystem,omitempty"`
	Group          string `json:"group,omitempty"`
	Subvolume      string `json:"subvolume,omitempty"`
}

// Row is one PersistentVolume.
type Row struct {
	Claim  string `json:"claim,omitempty"`
	Volume string `json:"volume"`
	Phase  string `json:"phase"`
	Size   int64  `json:"size"`
	Stored
	// Path is what nodes mount of a filesystem.
	Path  string   `json:"path,omitempty"`
	Nodes []string `json:"nodes,omitempty"`
	// Missing means that Ceph does not have the image or the subvolume.
	Missing bool `json:"missing,omitempty"`
}

// Command returns `corvid volumes`.
func Command(a *session.App) *cobra.Command {
	var format session.OutputFormat
	cmd := &cobra.Command{
		Use: "volumes", Short: "List each claim with its image or subvolume, and what no claim names", Args: cobra.NoArgs,
		Long: "Shows the cluster's PersistentVolumes with their claims, pools and nodes. It then lists the images and subvolumes that " +
			"no volume or snapshot of this Kubernetes names. It changes nothing.",
		RunE: a.OnCluster(func(ctx context.Context, s *session.Session, _ []string) error {
			// Ceph goes first, so that a volume which is being made is not taken for one that was left behind.
			stored, cephErr := readCeph(ctx, s)
			volumes, err := csivolume.ListLive(ctx, s.Kube, s.Namespace)
			if err != nil {
				return err
			}
			var snapshots map[string]bool
			if cephErr == nil {
				snapshots, cephErr = snapshotUUIDs(ctx, s)
			}
			if cephErr != nil {
				stored, cephErr = nil, fmt.Errorf("the volumes were not compared with Ceph: %w", cephErr)
			}
			if stored != nil && len(stored.unread) > 0 {
				s.Note("No MDS is active to list the subvolumes of %s.", strings.Join(stored.unread, ", "))
			}
			listing := compare(volumes, stored, snapshots)
			return cmp.Or(session.Show(s.Console, format, listing, func() { show(s, listing) }), cephErr)
		}),
	}
	format.AddTo(cmd)
	return cmd
}

// identity leaves out a subvolume's pool, which the listing of a group does not give.
func (s Stored) identity() Stored {
	if s.Filesystem != "" {
		s.Pool = ""
	}
	return s
}

func compare(volumes []csivolume.Volume, stored *inventory, snapshots map[string]bool) Listing {
	listing, named := Listing{Volumes: []Row{}}, map[Stored]bool{}
	for _, v := range volumes {
		row := rowOf(v)
		named[row.identity()] = true
		if stored != nil {
			row.Missing = stored.lacks(v, row.identity())
			row.Pool = cmp.Or(row.Pool, stored.groupPools[Stored{Filesystem: v.Filesystem, Group: v.Group}])
		}
		listing.Volumes = append(listing.Volumes, row)
	}
	slices.SortStableFunc(listing.Volumes, func(a, b Row) int { return cmp.Compare(a.Claim, b.Claim) })
	if stored == nil {
		return listing
	}
	listing.Unnamed = []Stored{}
	for _, item := range stored.items {
		// ceph-csi keeps an image beside each clone, and one for each snapshot.
		clone := item
		clone.Image = strings.TrimSuffix(item.Image, "-temp")
		if uuid, _ := csivolume.UUIDIn(item.Image); !named[item] && !named[clone] && !snapshots[uuid] {
			listing.Unnamed = append(listing.Unnamed, item)
		}
	}
	return listing
}

func rowOf(v csivolume.Volume) Row {
	return Row{
		Claim: v.Claim(), Volume: v.Name, Phase: string(v.Status.Phase), Size: v.Spec.Capacity.Storage().Value(), Path: v.Path,
		Nodes: slices.Sorted(slices.Values(v.Nodes())),
		Stored: Stored{
			Pool: v.Spec.CSI.VolumeAttributes["pool"], RadosNamespace: v.Image.Namespace, Image: v.Image.Name,
			Filesystem: v.Filesystem, Group: v.Group, Subvolume: v.Subvolume,
		},
	}
}

// name is as rbd takes it after the pool, or the filesystem, group and subvolume.
func (s Stored) name() string {
	if s.Filesystem != "" {
		return s.Filesystem + ":" + path.Join(s.Group, s.Subvolume)
	}
	return path.Join(s.RadosNamespace, s.Image)
}

func show(s *session.Session, listing Listing) {
	table := [][]string{{"CLAIM", "STATUS", "SIZE", "POOL", "IMAGE OR SUBVOLUME", "NODES"}}
	for _, r := range listing.Volumes {
		name, status := r.name(), r.Phase
		if r.Filesystem != "" && r.Subvolume == "" {
			name += r.Path
		}
		if r.Missing {
			status = "MissingInCeph"
		}
		table = append(table, []string{
			cmp.Or(r.Claim, "("+r.Volume+")"), status, humanize.IBytes(uint64(max(r.Size, 0))), cmp.Or(r.Pool, "-"), name,
			cmp.Or(strings.Join(r.Nodes, ","), "-"),
		})
	}
	if len(listing.Volumes) == 0 {
		s.Say("No PersistentVolume is in this cluster.")
	} else {
		s.Table(table)
	}
	if len(listing.Unnamed) == 0 {
		return
	}
	s.Say("\nNo volume or snapshot of this Kubernetes names these. Something else may use them, so check before you remove one.")
	table = [][]string{{"POOL", "IMAGE OR SUBVOLUME"}}
	for _, item := range listing.Unnamed {
		table = append(table, []string{cmp.Or(item.Pool, "-"), item.name()})
	}
	s.Table(table)
}
