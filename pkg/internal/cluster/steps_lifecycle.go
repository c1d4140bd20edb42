package cluster

import (
	"context"
	"errors"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/csi"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/external"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/keys"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/mgr"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/nodedaemon"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/takeover"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/teardown"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

const (
	conditionExternal cephv1.ConditionType = "External"
	conditionKeys     cephv1.ConditionType = "Keys"
)

func lifecycleSteps() []step {
	return []step{
		{condition: conditionExternal, sync: external.Sync, needs: needsNothing, scope: externalOnly, gatesReady: true},
		{condition: conditionKeys, sync: syncKeys, needs: needsCeph, scope: localOnly, gatesReady: true},
	}
}

// syncKeys also notes the hosts in use, which is too small a job for a condition of its own.
func syncKeys(ctx context.Context, c *pass.Cluster) (pass.Report, error) {
	noteErr := teardown.NoteHosts(ctx, c)
	report, err := keys.Sync(ctx, c, Daemons)
	return report, errors.Join(err, noteErr)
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
	return teardown.Run(ctx, c, withdraw)
}

func withdraw(ctx context.Context, c *pass.Cluster) error {
	return errors.Join(csi.Withdraw(ctx, c), mgr.RevokeAccess(ctx, c), nodedaemon.Withdraw(ctx, c))
}
