package guard

import (
	"context"
	"fmt"
	"slices"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// MayDeletePools refuses an act that would need to delete a pool later, where the admin has forbidden that.
func MayDeletePools(ctx context.Context, c *pass.Cluster, act string) error {
	return prove(act, func() (string, error) {
		_, objection, err := poolDeletionSetting(ctx, c)
		return objection, err
	})
}

// DeleteBenchPool deletes a pool that corvid bench has made. One that is gone is no error.
//
// Proof: the pool has the command's tag and no other, or else it has no tag and no object, and the mons' store says that a
// run was about to make it; it holds no snapshot, and no image but the command's; and the admin allows pools to go.
func DeleteBenchPool(ctx context.Context, c *pass.Cluster, name string) error {
	pools, err := poolsNamed(ctx, c, name)
	if err != nil || len(pools) == 0 {
		return err
	}
	act := "delete pool " + name
	if err := prove(act, madeByBench(ctx, c, pools[0]), onlyBenchData(ctx, c, pools[0])); err != nil {
		return err
	}
	return deletePools(ctx, c, act, pools, nil)
}

func madeByBench(ctx context.Context, c *pass.Cluster, pool ceph.PoolDetail) check {
	return func() (string, error) {
		const objection = "it lacks the marks of a pool that corvid bench has made"
		if tags := pool.Applications(); slices.Equal(tags, []string{ceph.BenchApplication}) {
			return "", nil
		} else if len(tags) > 0 {
			return objection, nil
		}
		intended, err := c.Ceph.ConfigKeyGet(ctx, ceph.BenchKey)
		if err != nil && !ceph.IsNotFound(err) {
			return "", err
		}
		usage, err := c.Ceph.PoolUsage(ctx, pool.Name)
		if string(intended) != pool.Name || usage.Objects > 0 {
			return objection, err
		}
		return "", err
	}
}

func onlyBenchData(ctx context.Context, c *pass.Cluster, pool ceph.PoolDetail) check {
	return func() (string, error) {
		if len(pool.Snapshots) > 0 {
			return "somebody has made the pool snapshot " + pool.Snapshots[0].Name + "; remove it", nil
		}
		images, err := c.Ceph.RBDImages(ctx, pool.Name)
		// A pool that never went active cannot be read, and must be able to go.
		if ceph.IsTimeout(err) {
			if usage, usageErr := c.Ceph.PoolUsage(ctx, pool.Name); usageErr == nil && usage.Objects == 0 {
				return "", nil
			}
		}
		if others := slices.DeleteFunc(images, func(name string) bool { return name == ceph.BenchApplication }); len(others) > 0 {
			return fmt.Sprintf("somebody has put the images %s there; move or remove them", pass.Some(others)), nil
		}
		return "", err
	}
}
