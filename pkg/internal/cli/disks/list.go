// Package disks has the commands that list and wipe disks, and remove OSDs.
package disks

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/corvid-operator/corvid/pkg/internal/cli/session"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/osd"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/devicelist"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
)

const outcomeNotSelected = "NotSelected"

// Row is one line of `corvid disks`. Its JSON is a promise.
type Row struct {
	Node    string `json:"node,omitempty"`
	Claim   string `json:"claim,omitempty"`
	Device  string `json:"device"`
	Size    uint64 `json:"size,omitempty"`
	Serial  string `json:"serial,omitempty"`
	Outcome string `json:"outcome"`
	Message string `json:"message"`
	// LastSeen is given for the disk of an OSD that is missing.
	LastSeen time.Time `json:"lastSeen,omitzero"`
}

func ListCommand(a *session.App) *cobra.Command {
	var format session.OutputFormat
	var node string
	var rescan bool
	cmd := &cobra.Command{
		Use: "disks", Short: "List every disk, and why it is or is not an OSD", Args: cobra.NoArgs,
		Long: "Shows the disks of the nodes that the cluster selects, as they were when last looked at. " +
			"With discovery on, it shows those of all other nodes too.",
		RunE: a.OnCluster(func(ctx context.Context, s *session.Session, _ []string) error {
			if rescan {
				return rescanDisks(ctx, s, node)
			}
			rows, err := listDisks(ctx, s)
			if err != nil {
				return err
			}
			rows = slices.DeleteFunc(rows, func(r Row) bool { return node != "" && r.Node != node })
			return session.Show(s.Console, format, rows, func() { printDisks(s, rows) })
		}),
	}
	format.AddTo(cmd)
	cmd.Flags().StringVar(&node, "node", "", "Show this node alone")
	cmd.Flags().BoolVar(&rescan, "rescan", false, "Ask the operator to look at the disks again, instead of listing them")
	cmd.MarkFlagsMutuallyExclusive("rescan", "output")
	return cmd
}

// rescanDisks covers one node, or all for "".
func rescanDisks(ctx context.Context, s *session.Session, name string) error {
	err := askRescan(ctx, s, name)
	if err == nil {
		s.Say("The operator will look at the disks again; `corvid disks` shows what it finds.")
	}
	return err
}

func askRescan(ctx context.Context, s *session.Session, name string) (err error) {
	var node *corev1.Node
	if now := time.Now().UTC().Format(time.RFC3339Nano); name == "" {
		err = s.AnnotateCluster(ctx, osd.AnnotationRescan, now)
	} else if node, err = s.RequireNode(ctx, name); err == nil {
		_, err = session.Annotate(ctx, s.Kube.Nodes, node, osd.AnnotationRescan, now)
	}
	return err
}

func listDisks(ctx context.Context, s *session.Session) ([]Row, error) {
	records, err := s.Kube.ConfigMaps.ListLive(ctx, s.Namespace, labels.Set{kube.LabelApp: osd.RecordApp})
	if err != nil {
		return nil, err
	}
	nodeNames, discovered, err := discoveredDisks(ctx, s)
	if err != nil {
		s.Note("Discovery's lists are left out: %s", session.OneLine(session.Explain(err)))
	}
	rows, inspected := []Row{}, map[string]bool{}
	for _, record := range records {
		inventory, err := osd.ReadInventory(record)
		if err != nil {
			s.Note("ConfigMap %s is left out: %s", record.Name, session.OneLine(err.Error()))
			continue
		}
		node := cmp.Or(nodeNames[inventory.Host], inventory.Host)
		inspected[node] = len(inventory.Disks) > 0
		rows = append(rows, inventoryRows(node, inventory)...)
	}
	rows = append(rows, slices.DeleteFunc(discovered, func(r Row) bool { return inspected[r.Node] })...)
	slices.SortStableFunc(rows, func(a, b Row) int {
		return cmp.Or(cmp.Compare(a.Claim, b.Claim), cmp.Compare(a.Node, b.Node), cmp.Compare(a.Device, b.Device))
	})
	return rows, nil
}

func inventoryRows(node string, inventory osd.Inventory) []Row {
	var rows []Row
	unselected := slices.Clone(inventory.Disks)
	for _, outcome := range inventory.Outcomes {
		row := Row{Node: node, Claim: inventory.Claim, Device: outcome.Device, Outcome: string(outcome.Reason), Message: outcome.Message}
		named := func(d disk.Disk) bool { return d.Name == outcome.Device || slices.Contains(d.Paths(), outcome.Device) }
		if i := slices.IndexFunc(unselected, named); i >= 0 {
			row.Size, row.Serial = unselected[i].Size, unselected[i].Serial
			unselected = slices.Delete(unselected, i, i+1)
		}
		rows = append(rows, row)
	}
	for _, d := range inventory.Missing {
		// The spec may list it too, and knows less of it.
		rows = slices.DeleteFunc(rows, func(r Row) bool {
			return r.Outcome == string(osd.CauseMissing) && r.LastSeen.IsZero() &&
				(r.Device == d.Name || slices.Contains(d.Paths, r.Device))
		})
		rows = append(rows, Row{
			Node: node, Device: d.Name, Size: d.Size, Serial: d.Serial, Outcome: string(osd.CauseMissing), Message: d.Explain(),
			LastSeen: d.LastSeen,
		})
	}
	outcome := outcomeNotSelected
	if inventory.Undecided {
		outcome = string(osd.CausePending)
	}
	for _, d := range unselected {
		if inventory.Claim == "" && !d.MadeForOSD() { // such a volume's disk has the row
			rows = append(rows, Row{Node: node, Device: d.Name, Size: d.Size, Serial: d.Serial, Outcome: outcome, Message: describeDisk(d)})
		}
	}
	if inventory.Failure != "" {
		rows = append(rows, Row{
			Node: node, Claim: inventory.Claim, Device: "*", Outcome: string(osd.CausePreparationFailed), Message: inventory.Failure,
		})
	}
	return rows
}

// describeDisk completes a sentence that starts with the device.
func describeDisk(d disk.Disk) string {
	switch {
	case d.Error != "":
		return "cannot be read: " + d.Error
	case d.Label != nil && d.Label.Ready:
		return fmt.Sprintf("holds osd.%d of cluster %s", d.Label.ID, d.Label.FSID)
	case d.IsOSDVolume() && d.Label.Role != disk.RoleData:
		return fmt.Sprintf("holds the %s of osd.%d, on %s", d.Label.Role.VolumeType(), d.Label.ID, strings.Join(d.LV.On, ", "))
	case d.Group != nil && disk.IsCephGroup(d.Group.Name):
		return fmt.Sprintf("has %d logical volumes of OSDs, and %.1f GiB free", d.Group.Volumes, float64(d.Group.Free)/(1<<30))
	case d.Label != nil:
		return "holds part of the OSD with UUID " + d.Label.UUID
	case len(d.Partitions) > 0:
		return "has the partitions " + strings.Join(d.Partitions, ", ")
	case d.Signature == disk.SignatureUnknown:
		return "holds data of no known format"
	case d.Signature != "":
		return "holds " + d.Signature
	case d.Volume != "":
		return "backs PersistentVolume " + d.Volume
	case !d.Blank():
		return "is in use"
	}
	return "is blank"
}

// discoveredDisks also maps hostname labels to node names, which the same reading gives.
func discoveredDisks(ctx context.Context, s *session.Session) (nodeNames map[string]string, rows []Row, err error) {
	c, err := s.AsOperator(ctx)
	if errors.Is(err, session.ErrNoOperator) {
		return nil, nil, nil
	} else if err != nil {
		return nil, nil, err
	}
	nodes, err := s.Kube.Nodes.ListLive(ctx, "", nil)
	if err != nil {
		return nil, nil, err
	}
	nodeNames = map[string]string{}
	for _, node := range nodes {
		nodeNames[c.Hostname(node)] = node.Name
	}
	lists, err := s.Kube.DeviceMaps.ListLive(ctx, c.Operator.Namespace, labels.Set{kube.LabelApp: devicelist.App})
	for _, list := range lists {
		devices, decodeErr := devicelist.Decode(list)
		err = errors.Join(err, decodeErr)
		for _, d := range devices {
			seen := disk.Disk{Name: d.Name, Content: disk.Content{Signature: d.Filesystem}, Busy: !d.Empty}
			for _, part := range d.Partitions {
				seen.Partitions = append(seen.Partitions, part.Name)
			}
			rows = append(rows, Row{
				Node: devicelist.Node(list), Device: d.Name, Size: d.Size, Serial: d.Serial,
				Outcome: outcomeNotSelected, Message: describeDisk(seen),
			})
		}
	}
	return nodeNames, rows, err
}

func printDisks(s *session.Session, rows []Row) {
	if len(rows) == 0 {
		s.Say("No disk is known. Select nodes in spec.storage, or turn on ROOK_ENABLE_DISCOVERY_DAEMON.")
		return
	}
	table := [][]string{{"NODE OR CLAIM", "DEVICE", "SIZE", "OUTCOME", "DETAIL"}}
	for _, r := range rows {
		table = append(table, []string{cmp.Or(r.Claim, r.Node), r.Device, diskSize(r.Size), r.Outcome, r.Message})
	}
	s.Table(table)
}

func diskSize(bytes uint64) string {
	if bytes == 0 {
		return "-"
	}
	return fmt.Sprintf("%.1f GiB", float64(bytes)/(1<<30))
}
