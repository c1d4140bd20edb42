package cluster

import (
	"context"
	"errors"

	"k8s.io/apimachinery/pkg/labels"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/csi"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/external"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/keys"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/mgr"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/mon"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/osd"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/takeover"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/teardown"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

const (
	conditionExternal cephv1.ConditionType = "External"
	conditionKeys     cephv1.ConditionType = "Keys"
)

func lifecycleSteps() []step {
	return []step{
		{condition: conditionExternal, sync: external.Sync, needs: needsNothing, scope: externalOnly, gatesReady: true},
		{condition: conditionKeys, sync: keys.Sync, needs: needsCeph, scope: localOnly},
	}
}

// takeOver is done once the cluster is corvid's to manage. Until then nothing but status is written.
func takeOver(ctx context.Context, c *pass.Cluster) (pass.Report, error) {
	return takeover.Sync(ctx, c)
}

// mayTearDown is done once nothing holds a deleted cluster. Until then the cluster is kept healthy.
func mayTearDown(ctx context.Context, c *pass.Cluster) (pass.Report, error) {
	return teardown.Check(ctx, c)
}

// tearDown runs with every other step stopped. The finalizer goes when it is done.
func tearDown(ctx context.Context, c *pass.Cluster) (pass.Report, error) {
	return teardown.Run(ctx, c, teardown.Others{Hosts: hostsWithData, Withdraw: withdraw})
}

func withdraw(ctx context.Context, c *pass.Cluster) error {
	return errors.Join(csi.Withdraw(ctx, c), mgr.RevokeAccess(ctx, c))
}

// hostsWithData finds the directories of mons that have left, and the disks of OSDs that have no Deployment.
func hostsWithData(ctx context.Context, c *pass.Cluster) ([]string, error) {
	hosts, err := mon.FormerHosts(ctx, c)
	if err != nil {
		return nil, err
	}
	records, err := c.Kube.ConfigMaps.ListLive(ctx, c.Namespace, labels.Set{kube.LabelApp: osd.RecordApp})
	for _, record := range records {
		inventory, err := osd.ReadInventory(record)
		if err != nil {
			return nil, err
		}
		hosts = append(hosts, inventory.Host)
	}
	return hosts, err
}
