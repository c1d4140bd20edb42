package pool

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/options"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
	"github.com/corvid-operator/corvid/pkg/internal/storage/rbdmirror"
)

const (
	recordKind  = "pool"
	rbd         = "rbd"
	statsOption = "mgr/prometheus/rbd_stats_pools"
)

// builtIn maps Ceph's own pools to their applications.
var builtIn = map[string]string{".mgr": "mgr", ".nfs": "nfs", ".nvmeof": "nvmeof", ".rgw.root": "rgw"}

// Kind describes CephBlockPool to the loop.
func Kind() storage.Kind[*cephv1.CephBlockPool] {
	return storage.Kind[*cephv1.CephBlockPool]{
		Resource: kinds.BlockPools, Queue: "pool",
		BlockedCondition: cephv1.ConditionPoolDeletionIsBlocked,
		Pools: func(_ context.Context, _ *kube.Client, p *cephv1.CephBlockPool) ([]string, error) {
			return []string{p.PoolName()}, nil
		},
		Usage: func(p *cephv1.CephBlockPool) (*cephv1.Usage, []string) {
			return &p.Status.Usage, []string{p.PoolName()}
		},
		Lasting: func(p *cephv1.CephBlockPool) storage.Lasting {
			lasting := storage.Lasting{}
			AddLasting(lasting, "spec", p.Spec.PoolSpec)
			return lasting
		},
		Sync:   syncBlockPool,
		Delete: deleteBlockPool,
		Release: func(ctx context.Context, client *kube.Client, p *cephv1.CephBlockPool) error {
			return storage.DeleteRecord(ctx, client, recordKind, p)
		},
	}
}

func application(pool *cephv1.CephBlockPool) string {
	return cmp.Or(builtIn[pool.PoolName()], pool.Spec.Application, rbd)
}

func syncBlockPool(ctx context.Context, p *storage.Pass, pool *cephv1.CephBlockPool) (pass.Report, error) {
	name, status := pool.PoolName(), &pool.Status
	want := Want{
		Name: name, Path: "spec", Spec: pool.Spec.PoolSpec, Application: application(pool),
		SpecChanged: !storage.IsSettled(&status.ResourceStatus, pool.Generation),
	}
	if report, err := SoleOwner(ctx, p.Cluster, pool, want); err != nil || !report.IsDone() {
		return report, err
	}
	record, err := storage.LoadRecord(ctx, p.Kube, recordKind, pool)
	if err != nil {
		return pass.Report{}, err
	}
	recallID(p.Cluster, record, pool)
	if report, err := stillThere(ctx, p.Cluster, pool); err != nil || !report.IsDone() {
		return report, err
	}
	report, err := Ensure(ctx, p.Cluster, record, want)
	if err != nil || !report.IsDone() {
		return report, err
	}
	storage.SetInfo(&status.ResourceStatus, "failureDomain", cmp.Or(pool.Spec.FailureDomain, defaultDomain))
	storage.SetInfo(&status.ResourceStatus, "type", "Replicated")
	if pool.Spec.IsErasureCoded() {
		storage.SetInfo(&status.ResourceStatus, "type", "Erasure Coded")
	}
	if stated, found := options.Stated(p.Spec, options.Key{Who: "mgr", Name: statsOption}); found && pool.Spec.EnableRBDStats &&
		!slices.ContainsFunc(statsPools(stated.Text), func(listed string) bool { return listed == name || listed == "*" }) {
		report = report.Warn(pass.ReasonOptionHidden, "spec.enableRBDStats has no effect, since the CephCluster's cephConfig sets %s; "+
			"list the pool there, or remove that option", stated.Key)
	}
	if err := followStats(ctx, p.Cluster, record, name, pool.Spec.EnableRBDStats); err != nil {
		return report, err
	}
	ready, err := initialise(ctx, p.Cluster, pool)
	if err == nil && status.PoolID != 0 {
		record.Value.Owns = storage.Ownership{FSID: p.View.FSID, PoolID: status.PoolID}
		err = record.Save(ctx)
	}
	if err == nil && ready.IsDone() {
		report = pass.Worst(report, rbdmirror.SyncPool(ctx, p, pool))
	}
	return pass.Worst(ready, report), err
}

// recallID shows the recorded id in status. With none on record for this Ceph, that of the status stands.
func recallID(c *pass.Cluster, record *storage.Record, pool *cephv1.CephBlockPool) {
	if owns := record.Value.Owns; owns.FSID == c.View.FSID {
		pool.Status.PoolID = owns.PoolID
	}
}

// stillThere keeps an empty pool from taking the place of one that was renamed or removed by hand.
func stillThere(ctx context.Context, c *pass.Cluster, pool *cephv1.CephBlockPool) (pass.Report, error) {
	pools, err := c.Ceph.PoolDetails(ctx)
	for name, have := range pools {
		if have.ID == pool.Status.PoolID && name != pool.PoolName() && (pool.Spec.Name != "" || builtIn[name] != "") {
			return pass.Blocked(storage.ReasonCannotChange, "spec.name: this resource has the pool %s, and cannot become %s; "+
				"restore the field, or make another resource", name, pool.PoolName()), nil
		}
	}
	_, underRook := storage.ReadyUnderRook(&pool.Status.ResourceStatus)
	if _, exists := pools[pool.PoolName()]; exists || err != nil || pool.Status.PoolID == 0 && !underRook || pool.Spec.Name != "" {
		return pass.Done(""), err
	}
	name := pool.PoolName()
	if id := pool.Status.PoolID; id != 0 {
		name += fmt.Sprintf(" (id %d)", id)
	}
	return pass.Blocked(storage.ReasonVanished, "pool %s is no longer in Ceph; if it was renamed, rename it back, "+
		"or for an empty one delete this resource and create it again", name), nil
}

// initialise prepares the pool for images. Its id on record says that this has been done.
func initialise(ctx context.Context, c *pass.Cluster, pool *cephv1.CephBlockPool) (pass.Report, error) {
	name := pool.PoolName()
	pools, err := c.Ceph.PoolDetails(ctx)
	if err != nil {
		return pass.Report{}, err
	}
	report := pass.Done("pool %s is ready", name)
	if pool.Status.PoolID != pools[name].ID && application(pool) == rbd && pool.Spec.IsReplicated() {
		// The write would only hang. The loop says why.
		if layout, err := c.LiveLayout(ctx); err == nil && layout.Unplaceable(name) {
			return pass.Waiting(storage.ReasonPoolInactive, "pool %s waits for room for its copies", name), nil
		}
		switch err := c.Ceph.InitRBD(ctx, name); {
		case ceph.IsTimeout(err):
			return storage.ExplainSilentOSDs(ctx, c, pass.Waiting(storage.ReasonPoolInactive,
				"the PGs of pool %s are not active; if that lasts, see the CephCluster's status for OSDs that are down", name)), nil
		case ceph.IsFull(err):
			return pass.Waiting(storage.ReasonWaitingForCluster, "pool %s cannot be prepared for images while it or its OSDs are full; "+
				"raise spec.quotas, or see the CephCluster's status", name), nil
		case ceph.IsDenied(err):
			return report.Warn(storage.ReasonCephRefused,
				"the operator's key may not prepare the pool for images; run: rbd pool init %s", name), nil
		case err != nil:
			return report, err
		}
	}
	pool.Status.PoolID = pools[name].ID
	return report, nil
}

// followStats takes a pool off the mgr's list only if corvid put it there.
func followStats(ctx context.Context, c *pass.Cluster, record *storage.Record, name string, enabled bool) error {
	if !enabled && len(record.Value.Options["mgr"]) == 0 {
		return nil
	}
	storage.SetOwned(&record.Value.Options, "mgr", []string{statsOption})
	if err := record.Save(ctx); err != nil {
		return err
	}
	if err := listForStats(ctx, c, name, enabled); err != nil || enabled {
		return err
	}
	storage.SetOwned(&record.Value.Options, "mgr", nil)
	return record.Save(ctx)
}

func listForStats(ctx context.Context, c *pass.Cluster, name string, enabled bool) error {
	if _, stated := options.Stated(c.Spec, options.Key{Who: "mgr", Name: statsOption}); stated {
		return nil
	}
	if !c.Memory.PoolStats.TryLock() {
		return storage.ErrBusy
	}
	defer c.Memory.PoolStats.Unlock()
	value, err := c.Ceph.ConfigGet(ctx, "mgr", statsOption)
	if err != nil {
		return err
	}
	pools := statsPools(value)
	if slices.Contains(pools, name) == enabled {
		return nil
	}
	if pools = slices.DeleteFunc(pools, func(pool string) bool { return pool == name }); enabled {
		pools = append(pools, name)
	}
	if len(pools) == 0 {
		return c.Ceph.ConfigRemove(ctx, "mgr", statsOption)
	}
	return c.Ceph.ConfigSet(ctx, "mgr", statsOption, strings.Join(pools, ","))
}

func statsPools(option string) []string {
	return strings.FieldsFunc(option, func(r rune) bool { return r == ',' || r == ' ' })
}
