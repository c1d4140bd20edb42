package disks

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	appsv1 "k8s.io/api/apps/v1"

	"github.com/corvid-operator/corvid/pkg/internal/cli/session"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/osd"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdpod"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// inventoryOf returns the zero value for a host that was never inspected.
func inventoryOf(ctx context.Context, s *session.Session, host string) (osd.Inventory, error) {
	records, err := s.Kube.ConfigMaps.ListLive(ctx, s.Namespace, map[string]string{kube.LabelApp: osd.RecordApp})
	for _, record := range records {
		if inventory, err := osd.ReadInventory(record); err == nil && inventory.Host == host {
			return inventory, nil
		}
	}
	return osd.Inventory{}, err
}

// identifyDisk tells somebody who stands before the node which disk is meant.
func identifyDisk(d disk.Disk) string {
	var facts []string
	for _, fact := range [][2]string{{"model", strings.TrimSpace(d.Vendor + " " + d.Model)},
		{"serial", cmp.Or(d.PrintedSerial, d.Serial)}} {
		if fact[1] != "" {
			facts = append(facts, fact[0]+" "+fact[1])
		}
	}
	facts = append(facts, humanize.IBytes(d.Size))
	if slot, found := sliceutil.Find(d.Links, func(link string) bool { return strings.HasPrefix(link, "/dev/disk/by-path/") }); found {
		facts = append(facts, "at "+slot)
	}
	return d.Path() + " (" + strings.Join(facts, ", ") + ")"
}

// diskOfOSD describes the disk with an OSD's data, even if it has gone, and names the other OSDs that have data on it.
func diskOfOSD(ctx context.Context, s *session.Session, d *appsv1.Deployment) (description string, others []int, err error) {
	inventory, err := inventoryOf(ctx, s, osdpod.Host(d))
	uuid := osdpod.Env(d, osdpod.EnvUUID)
	var described []string
	for _, whole := range inventory.Disks {
		labels := dataLabelsOn(whole, inventory.Disks)
		if whole.LV != nil || !slices.ContainsFunc(labels, func(l disk.Label) bool { return l.UUID == uuid }) {
			continue
		}
		described = append(described, identifyDisk(whole))
		for _, label := range labels {
			if label.UUID != uuid {
				others = append(others, label.ID)
			}
		}
	}
	if gone, found := sliceutil.Find(inventory.Missing, func(f osd.FormerDisk) bool { return f.UUID == uuid }); found {
		last := disk.Disk{Name: gone.Name, Model: gone.Model, Serial: cmp.Or(gone.PrintedSerial, gone.Serial), Size: gone.Size,
			Links: gone.Paths}
		described = []string{identifyDisk(last) + ", which is missing"}
	}
	if len(described) == 0 {
		described = []string{"a disk that corvid has not seen, once " + osdpod.LayoutOf(d).Data}
	}
	return strings.Join(described, " and "), others, err
}

func dataLabelsOn(whole disk.Disk, all []disk.Disk) (labels []disk.Label) {
	for _, d := range all {
		if d.Label != nil && d.Label.Role == disk.RoleData &&
			(d.Name == whole.Name || d.LV != nil && slices.Contains(d.LV.On, whole.Name)) {
			labels = append(labels, *d.Label)
		}
	}
	return labels
}

// blankUnselected describes the disks of a host that could be OSDs if the spec selected them.
func blankUnselected(ctx context.Context, s *session.Session, host string) (described []string, err error) {
	inventory, err := inventoryOf(ctx, s, host)
	for _, d := range inventory.Disks {
		selected := slices.ContainsFunc(inventory.Outcomes, func(o osd.Outcome) bool { return o.Device == d.Name })
		if d.Blank() && d.Volume == "" && d.Size >= disk.MinSize && !selected && !inventory.Undecided {
			described = append(described, identifyDisk(d))
		}
	}
	return described, err
}
