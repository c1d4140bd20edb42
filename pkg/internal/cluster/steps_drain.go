package cluster

import (
	"context"
	"errors"
	"slices"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/corvid-operator/corvid/pkg/internal/agent/disk"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/discovery"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/drain"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/osd"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/osdremoval"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

func drainSteps() []step { return []step{{condition: drain.Condition, sync: drain.Reconcile}} }

// removalSteps go before provisioning, which then sees the holds of the same pass.
func removalSteps() []step {
	return []step{{condition: osdremoval.Condition, sync: func(ctx context.Context, c *pass.Cluster) (pass.Report, error) {
		removals, removalErr := osdremoval.Reconcile(ctx, c, claimOfOSD)
		warning, err := discovery.Check(ctx, c)
		return pass.Worst(removals, warning), errors.Join(removalErr, err)
	}}}
}

func claimOfOSD(ctx context.Context, c *pass.Cluster, uuid string) (string, error) {
	records, err := c.Kube.ConfigMaps.List(ctx, c.Namespace, labels.Set{kube.LabelApp: osd.RecordApp})
	holdsIt := func(d disk.Disk) bool { return d.Label != nil && d.Label.UUID == uuid && d.Label.Role == disk.RoleData }
	for _, record := range records {
		// Provisioning reports a record that cannot be read, and here it only means that claims are kept.
		if inventory, err := osd.ReadInventory(record); err == nil && inventory.Claim != "" && slices.ContainsFunc(inventory.Disks, holdsIt) {
			return inventory.Claim, nil
		}
	}
	return "", err
}

func reserveOSDs(ctx context.Context, c *pass.Cluster) (refusal string, err error) {
	return drain.Reserve(ctx, c)
}
