package subvolumegroup

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"github.com/dustin/go-humanize"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
)

// These entries of status.info say what corvid has set. Only that is unset when it leaves the spec.
const (
	infoPinning = "pinning"
	infoQuota   = "quota"
	infoPool    = "dataPool"
)

func (g *group) note(key, value string) {
	if storage.SetInfo(&g.obj.Status.ResourceStatus, key, value); value == "" {
		delete(g.obj.Status.Info, key)
	}
}

func (g *group) setPool(ctx context.Context, have ceph.Group) (pass.Report, error) {
	pools, want := sliceutil.Map(g.fs.DataPools, g.poolName), g.obj.Spec.DataPoolName
	if want == "" && g.obj.Status.Info[infoPool] == have.DataPool {
		want = pools[0]
	}
	switch {
	case want == "" || want == have.DataPool:
	case !slices.Contains(pools, want):
		report := pass.Blocked(storage.ReasonInvalidSpec, "spec.dataPoolName: filesystem %s has no data pool %s; name one of %s",
			g.spec.Filesystem, want, pass.Some(pools))
		if g.parent != nil && slices.ContainsFunc(g.parent.Pools()[1:], func(pool cephv1.NamedPoolSpec) bool { return pool.Name == want }) {
			report = pass.Waiting(storage.ReasonWaitingForParent, "CephFilesystem %s has yet to add the data pool %s", g.parent.Name, want)
		}
		return report, nil
	default:
		if err := g.Ceph.SetGroupPool(ctx, g.spec, have, want); err != nil {
			return pass.Report{}, err
		}
	}
	g.note(infoPool, g.obj.Spec.DataPoolName)
	return pass.Report{}, nil
}

func (g *group) setQuota(ctx context.Context, have ceph.Group) (pass.Report, error) {
	var want uint64
	var noted string
	if quota := g.obj.Spec.Quota; quota != nil {
		want = uint64(quota.Value())
		noted = strconv.FormatUint(want, 10)
	} else if g.obj.Status.Info[infoQuota] != strconv.FormatUint(have.Quota, 10) {
		want = have.Quota
	}
	switch {
	case want == have.Quota:
	case want > 0 && want < have.Used:
		return pass.Blocked(storage.ReasonCannotChange, "spec.quota: subvolume group %s already holds %s; raise the quota, or remove data",
			g.spec, humanize.IBytes(have.Used)), nil
	default:
		if err := g.Ceph.SetGroupQuota(ctx, g.spec, want); err != nil {
			return pass.Report{}, err
		}
	}
	g.note(infoQuota, noted)
	return pass.Report{}, nil
}

// unpinned is the value that turns each pin off.
var unpinned = map[string]string{"export": "-1", "distributed": "0", "random": "0"}

// pinOf returns the pin, its value, and both as Rook's status has them.
func pinOf(spec cephv1.PinningSpec) (pin, value, shown string) {
	pin, value = "distributed", "1"
	switch {
	case spec.Export != nil:
		pin, value = "export", strconv.Itoa(*spec.Export)
	case spec.Distributed != nil:
		value = strconv.Itoa(*spec.Distributed)
	case spec.Random != nil:
		return "random", strconv.FormatFloat(*spec.Random, 'f', -1, 64), fmt.Sprintf("random=%.2f", *spec.Random)
	}
	return pin, value, pin + "=" + value
}

// pin writes only when something may have changed, since a pin cannot be read. An earlier one of another type would stay in force.
func (g *group) pin(ctx context.Context, isNew bool) (pass.Report, error) {
	status := &g.obj.Status.ResourceStatus
	pin, value, shown := pinOf(g.obj.Spec.Pinning)
	if !isNew && status.Info[infoPinning] == shown && storage.IsSettled(status, g.obj.Generation) {
		return pass.Report{}, nil
	}
	if err := g.Ceph.PinGroup(ctx, g.spec, pin, value); pin == "random" && (ceph.IsInvalid(err) || errors.Is(err, syscall.EDOM)) {
		return pass.Blocked(storage.ReasonCephRefused, "spec.pinning.random: %s is more than the MDSs allow; lower it to 0.01, or raise "+
			"mds_export_ephemeral_random_max", value), nil
	} else if err != nil {
		return pass.Report{}, err
	}
	if earlier, _, _ := strings.Cut(status.Info[infoPinning], "="); earlier != pin && unpinned[earlier] != "" {
		if err := g.Ceph.PinGroup(ctx, g.spec, earlier, unpinned[earlier]); err != nil {
			return pass.Report{}, err
		}
	}
	g.note(infoPinning, shown)
	return pass.Report{}, nil
}
