package pool

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/options"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// Quotas have a command of their own, and are otherwise treated as properties.
const (
	quotaBytes   = "max_bytes"
	quotaObjects = "max_objects"
)

// resets are the values that undo a property. See also Want.reset.
var resets = map[string]string{
	quotaBytes: "0", quotaObjects: "0", "target_size_ratio": "0", "target_size_bytes": "0",
	"compression_mode": "unset", "compression_algorithm": "unset", "compression_required_ratio": "0",
	"compression_min_blob_size": "0", "compression_max_blob_size": "0",
	"pg_num_max": "0", "pg_autoscale_bias": "1", "recovery_priority": "0",
	"bulk": "false", "noscrub": "false", "nodeep-scrub": "false", "nodelete": "false", "nopgchange": "false", "nosizechange": "false",
	"recovery_op_priority": "0", "scrub_priority": "0", "scrub_min_interval": "0", "scrub_max_interval": "0", "deep_scrub_interval": "0",
	"csum_type": "unset", "csum_min_block": "0", "csum_max_block": "0", "fast_read": "0", "write_fadvise_dontneed": "false", "eio": "false",
}

func isResettable(name string) bool {
	return resets[name] != "" || name == "min_size" || name == "pg_num_min" || name == "pg_autoscale_mode"
}

// reset returns what a property would be in a new pool.
func (w Want) reset(cluster *cephv1.ClusterSpec, name string) string {
	stated, _ := options.Stated(cluster, options.Key{Who: "mon", Name: "osd_pool_default_" + name})
	size, code := w.Spec.Replicated.Size, w.Spec.ErasureCoded
	switch least, _ := strconv.Atoi(stated.Text); {
	case name == "pg_autoscale_mode":
		return cmp.Or(stated.Text, "on")
	case name == "pg_num_min":
		return strconv.Itoa(w.PGs)
	case name == "min_size" && w.Spec.IsErasureCoded():
		return strconv.Itoa(code.DataChunks + min(1, code.CodingChunks-1))
	case name == "min_size":
		return strconv.Itoa(min(cmp.Or(least, size-size/2), size))
	}
	return resets[name]
}

// properties returns every property that the spec sets.
func (w Want) properties() map[string]string {
	spec, wanted := w.Spec, map[string]string{}
	if spec.IsErasureCoded() {
		wanted["allow_ec_overwrites"] = "true"
	} else {
		wanted["size"] = strconv.Itoa(spec.Replicated.Size)
	}
	if spec.CompressionMode != "" {
		wanted["compression_mode"] = spec.CompressionMode
	}
	if ratio := spec.Replicated.TargetSizeRatio; ratio > 0 {
		wanted["target_size_ratio"] = strconv.FormatFloat(ratio, 'f', -1, 64)
	}
	if limit := spec.Quotas.MaxBytes; limit != nil {
		wanted[quotaBytes] = strconv.FormatUint(*limit, 10)
	}
	if limit := spec.Quotas.MaxSize; limit != nil {
		if size, err := resource.ParseQuantity(*limit); err == nil {
			wanted[quotaBytes] = strconv.FormatInt(size.Value(), 10)
		}
	}
	if limit := spec.Quotas.MaxObjects; limit != nil {
		wanted[quotaObjects] = strconv.FormatUint(*limit, 10)
	}
	return kube.Merged(wanted, spec.Parameters)
}

// resettable names the properties that are undone when they leave the spec.
func (w Want) resettable() []string {
	if w.Shared {
		return nil
	}
	return slices.DeleteFunc(slices.Collect(maps.Keys(w.properties())), func(name string) bool { return !isResettable(name) })
}

// change is one property to set.
type change struct{ name, value string }

// changes lists what must be set, in an order that Ceph accepts.
func (w Want) changes(cluster *cephv1.ClusterSpec, have map[string]string, dropped []string) []change {
	wanted := w.properties()
	for _, name := range dropped {
		wanted[name] = w.reset(cluster, name)
	}
	var list []change
	resized := wanted["size"] != "" && wanted["size"] != have["size"]
	for _, name := range slices.Sorted(maps.Keys(wanted)) {
		// The autoscaler moves these, and must not be fought at every check.
		if (name == "pg_num" || name == "pgp_num") && !w.SpecChanged {
			continue
		}
		// A new size also resets min_size.
		if !sameValue(have[name], wanted[name]) || name == "min_size" && resized {
			list = append(list, change{name, wanted[name]})
		}
	}
	if at := slices.IndexFunc(list, func(c change) bool { return c.name == "size" }); at > 0 {
		list[0], list[at] = list[at], list[0]
	}
	return list
}

func setProperties(ctx context.Context, c *pass.Cluster, want Want, pool ceph.PoolDetail, dropped []string) error {
	have, err := c.Ceph.PoolProperties(ctx, want.Name)
	if err != nil {
		return err
	}
	have[quotaBytes], have[quotaObjects] = strconv.FormatUint(pool.MaxBytes, 10), strconv.FormatUint(pool.MaxObjects, 10)
	// Some properties bound others, such as pg_num_min and pg_num, so one that is refused gets a second turn.
	var refused []change
	for _, change := range want.changes(c.Spec, have, dropped) {
		if err := change.apply(ctx, c, want.Name); ceph.IsInvalid(err) {
			refused = append(refused, change)
		} else if err != nil {
			return err
		}
	}
	for _, change := range refused {
		if err := change.apply(ctx, c, want.Name); err != nil {
			return err
		}
	}
	return nil
}

func (ch change) apply(ctx context.Context, c *pass.Cluster, pool string) (err error) {
	if limit, notNumber := strconv.ParseUint(ch.value, 10, 64); notNumber == nil && (ch.name == quotaBytes || ch.name == quotaObjects) {
		err = c.Ceph.SetPoolQuota(ctx, pool, ch.name, limit)
	} else {
		err = c.Ceph.SetPoolProperty(ctx, pool, ch.name, ch.value)
	}
	if err != nil {
		return fmt.Errorf("set %s to %q: %w", ch.name, ch.value, err)
	}
	return nil
}

// sameValue compares a value as Ceph shows it with one as a user writes it.
func sameValue(a, b string) bool {
	x, aIsNumber := number(a)
	y, bIsNumber := number(b)
	if aIsNumber && bIsNumber {
		return math.Abs(x-y) <= 1e-12*math.Abs(x)
	}
	return a == b
}

func number(text string) (float64, bool) {
	switch text {
	case "", "unset", "false", "no":
		return 0, true
	case "true", "yes":
		return 1, true
	}
	digits, scale := strings.TrimSuffix(strings.TrimSuffix(text, "B"), "i"), 1.0
	for i, unit := range []string{"K", "M", "G", "T", "P", "E"} {
		if rest, found := strings.CutSuffix(digits, unit); found {
			digits, scale = rest, math.Pow(1024, float64(i+1))
			break
		}
	}
	value, err := strconv.ParseFloat(digits, 64)
	return value * scale, err == nil
}
