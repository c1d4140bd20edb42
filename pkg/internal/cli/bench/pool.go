package bench

import (
	"context"
	"fmt"
	"time"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
)

const (
	// setupTimeout bounds the wait for the pool's PGs, and the making of the image.
	setupTimeout  = 2 * time.Minute
	removeTimeout = 2 * time.Minute
)

// makePool is not cut short, lest a command in flight make the pool after its removal.
func (r *run) makePool(ctx context.Context, p placement) error {
	ctx, client, rule := context.WithoutCancel(ctx), r.cluster.Ceph, p.rule.Name
	if err := client.ConfigKeySet(ctx, ceph.BenchKey, []byte(r.pool)); err != nil {
		return err
	}
	if rule == "" {
		rule = r.pool
		root, class, domain := p.rule.Placement()
		if err := client.CreateReplicatedRule(ctx, rule, root, domain, class); err != nil {
			return err
		}
	}
	if err := client.CreatePool(ctx, ceph.NewPool{Name: r.pool, Rule: rule, Size: p.copies, PGs: poolPGs, FixedPGs: true}); err != nil {
		return err
	}
	return client.EnablePoolApplication(ctx, r.pool, ceph.BenchApplication)
}

func (r *run) awaitPool(ctx context.Context) error {
	pools, err := r.cluster.Ceph.PoolDetails(ctx)
	if err != nil {
		return err
	}
	return r.Follow(ctx, setupTimeout, func(ctx context.Context) (string, bool, error) {
		all, err := r.cluster.Ceph.ListPGs(ctx)
		own := ceph.PGs{States: map[string]int{}}
		for _, pg := range all {
			if pg.Pool() == pools[r.pool].ID {
				own.Total++
				own.States[pg.State]++
			}
		}
		return "waiting for the pool's PGs to be active and clean: " + own.String(), own.Total > 0 && own.Clean(), err
	})
}

// leftovers names the pools of other runs, of which one may still be alive. Of a pool, only the rule may be left.
func (r *run) leftovers(ctx context.Context) (names []string, err error) {
	intended, err := r.cluster.Ceph.ConfigKeyGet(ctx, ceph.BenchKey)
	if err != nil && !ceph.IsNotFound(err) {
		return nil, err
	}
	osdMap, err := r.cluster.Ceph.OSDMap(ctx)
	for _, pool := range osdMap.Pools {
		if pool.IsBench() {
			names = append(names, pool.Name)
		}
	}
	if pool, _ := osdMap.Pool(string(intended)); len(intended) > 0 && len(pool.Applications) == 0 {
		names = append(names, string(intended))
	}
	return names, err
}

// sweep is for the holder of the lease, since no other run is then alive.
func (r *run) sweep(ctx context.Context) error {
	names, err := r.leftovers(ctx)
	for _, name := range names {
		if err == nil {
			err = r.remove(ctx, name)
		}
	}
	return err
}

// remove works after an interruption too. It tries again, as the operator may put back Ceph's bar on deleting pools at any moment.
func (r *run) remove(ctx context.Context, pool string) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), removeTimeout)
	defer cancel()
	client := r.cluster.Ceph
	r.Note("Removing pool %s", pool)
	err := guard.DeleteBenchPool(ctx, r.cluster, pool)
	for retries := 2; err != nil && retries > 0; retries-- {
		time.Sleep(time.Second)
		err = guard.DeleteBenchPool(ctx, r.cluster, pool)
	}
	if err != nil {
		return err
	}
	// A rule that another pool has come to use is that pool's.
	if err := client.RemoveCrushRule(ctx, pool); err != nil && !ceph.IsBusy(err) {
		return fmt.Errorf("remove CRUSH rule %s: %w", pool, err)
	}
	intended, err := client.ConfigKeyGet(ctx, ceph.BenchKey)
	if ceph.IsNotFound(err) {
		return nil
	} else if err != nil || string(intended) != pool {
		return err
	}
	return client.ConfigKeyRemove(ctx, ceph.BenchKey)
}
