package guard

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

const (
	allowPoolDelete = "mon_allow_pool_delete"
	// switchKey, in the mons' key-value store, says whether corvid has turned allowPoolDelete on. It is not kept in
	// Kubernetes, where an old copy would have corvid remove the admin's own value.
	switchKey = "corvid/v1/pool-deletion"
	switchOn  = "on"
	switchOff = "off"
)

// ErrDeletingPools means that the pass over another resource is deleting pools. It asks for a retry.
var ErrDeletingPools = errors.New("other pools are being deleted")

// deletePools ends the proof of each act that deletes pools: the admin must not have forbidden it. Where the admin has
// said nothing, Ceph's own bar is lifted for just this long. first, if set, is the act's step before the pools go.
func deletePools(ctx context.Context, c *pass.Cluster, act string, pools []ceph.PoolDetail, first func() error) (err error) {
	if !c.Memory.PoolDeletion.TryLock() {
		return ErrDeletingPools
	}
	defer c.Memory.PoolDeletion.Unlock()
	// A key that may not read the switch has never set it.
	if _, err := endPoolDeletion(ctx, c); err != nil && !ceph.IsDenied(err) {
		return err
	}
	allowed := len(pools) == 0
	if !allowed {
		err := prove(act, func() (objection string, err error) {
			allowed, objection, err = poolDeletionSetting(ctx, c)
			return objection, err
		})
		if err != nil {
			return err
		}
	}
	if !allowed {
		if err := c.Ceph.ConfigKeySet(ctx, switchKey, []byte(switchOn)); err != nil {
			return err
		}
		defer func() {
			// The switch is not asked: the operator may have turned it off under corvid bench, before the option was set.
			if offErr := withdrawPermission(ctx, c, "mon"); err == nil {
				err = offErr
			}
		}()
		if err := c.Ceph.ConfigSet(ctx, "mon", allowPoolDelete, "true"); err != nil {
			return err
		}
	}
	if first != nil {
		if err := first(); err != nil {
			return err
		}
	}
	return deleteTogether(ctx, c, act, pools)
}

// deleteTogether lets the mons commit all deletions in one round.
func deleteTogether(ctx context.Context, c *pass.Cluster, act string, pools []ceph.PoolDetail) error {
	errs := make([]error, len(pools))
	var running sync.WaitGroup
	for i, pool := range pools {
		running.Go(func() {
			c.Log.WithField("pool", pool.Name).Info("Deleting a pool")
			errs[i] = c.Ceph.DeletePool(ctx, pool.Name)
		})
	}
	running.Wait()
	for i, err := range errs {
		if ceph.IsDenied(err) && strings.Contains(err.Error(), allowPoolDelete) {
			return &Refusal{Act: act, Objection: allowPoolDelete + " is false in the mons' own ceph.conf; remove it there " +
				"(ConfigMap rook-config-override) and restart the mons"}
		} else if err != nil {
			return fmt.Errorf("pool %s: %w", pools[i].Name, err)
		}
	}
	return nil
}

// poolDeletionSetting reads allowPoolDelete from the mons' store and from the spec, which may not have reached the store yet.
func poolDeletionSetting(ctx context.Context, c *pass.Cluster) (allowed bool, objection string, err error) {
	dump, err := c.Ceph.ConfigDump(ctx)
	if err != nil {
		return false, "", err
	}
	values := map[string]bool{}
	for _, option := range dump {
		if option.Name == allowPoolDelete {
			values[option.Who()] = option.Value == "true"
		}
	}
	for section, options := range c.Spec.CephConfig {
		for name, value := range options {
			if ceph.OptionName(name) == allowPoolDelete && (strings.EqualFold(value, "false") || value == "0") {
				values[strings.TrimSpace(section)] = false
			}
		}
	}
	if _, narrower := values["mon"]; narrower {
		delete(values, "global")
	}
	for _, who := range slices.Sorted(maps.Keys(values)) {
		if !values[who] && (strings.HasPrefix(who, "global") || strings.HasPrefix(who, "mon")) {
			return false, fmt.Sprintf("Ceph's option %s is false in section %s; remove it or set it to true, in the CephCluster's "+
				"spec.cephConfig or with ceph config", allowPoolDelete, who), nil
		}
	}
	return values["mon"] || values["global"], "", nil
}

// endPoolDeletion also reports whether the cluster has the switch at all.
func endPoolDeletion(ctx context.Context, c *pass.Cluster) (known bool, err error) {
	state, err := c.Ceph.ConfigKeyGet(ctx, switchKey)
	if ceph.IsNotFound(err) {
		return false, nil
	}
	if err != nil || string(state) != switchOn {
		return true, err
	}
	return true, withdrawPermission(ctx, c, "mon")
}

// withdrawPermission leaves a false, which the admin has set meanwhile.
func withdrawPermission(ctx context.Context, c *pass.Cluster, section string) error {
	dump, err := c.Ceph.ConfigDump(ctx)
	if err == nil && slices.Contains(dump, ceph.ConfigOption{Section: section, Name: allowPoolDelete, Value: "true"}) {
		err = c.Ceph.ConfigRemove(ctx, section, allowPoolDelete)
	}
	if err != nil {
		return err
	}
	return c.Ceph.ConfigKeySet(ctx, switchKey, []byte(switchOff))
}

// BarPoolDeletion turns allowPoolDelete off where an operator has left it on: a deletion that was cut short, or, once in
// a cluster's life, Rook and earlier corvids, which kept it on in the section global.
func BarPoolDeletion(ctx context.Context, c *pass.Cluster) error {
	if !c.Memory.PoolDeletion.TryLock() {
		return nil
	}
	defer c.Memory.PoolDeletion.Unlock()
	if known, err := endPoolDeletion(ctx, c); known || err != nil {
		return err
	}
	return withdrawPermission(ctx, c, "global")
}
