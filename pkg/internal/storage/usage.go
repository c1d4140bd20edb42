package storage

import (
	"math"

	"k8s.io/apimachinery/pkg/api/resource"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// A figure is written again once it has moved by this share of itself, and by more than Ceph's own housekeeping moves it.
const (
	notableShare = 0.02
	notableBytes = 1 << 20
)

// refreshUsage leaves shown as it is, pointers and all, unless a figure has moved notably. What is stored is the sum over
// the pools, and the limits are those of the first, to which clients write by default.
func refreshUsage(shown *cephv1.Usage, layout *pass.Layout, usages map[string]ceph.Usage, dataPools []string) {
	if len(dataPools) == 0 {
		return
	}
	pool, exists := layout.Pool(dataPools[0])
	first, counted := usages[pool.Name]
	if !exists || !counted {
		return
	}
	var stored uint64
	for _, name := range dataPools {
		stored += usages[name].Bytes
	}
	next, available, least := cephv1.Usage{Stored: roughly(stored)}, first.Available, float64(notableBytes)
	if pool.MaxBytes > 0 {
		next.Quota, available = exactly(pool.MaxBytes), min(available, pool.MaxBytes-min(first.Bytes, pool.MaxBytes))
		least = min(least, notableShare*float64(pool.MaxBytes))
	}
	if pool.Full || layout.Unplaceable(pool.Name) {
		available = 0
	}
	if next.Available = roughly(available); pool.MaxObjects > 0 {
		next.Objects, next.MaxObjects = asInt64(first.Objects), asInt64(pool.MaxObjects)
	}
	if moved(bytesOf(shown.Stored), bytesOf(next.Stored), least) || moved(bytesOf(shown.Available), bytesOf(next.Available), least) ||
		moved(shown.Objects, next.Objects, 0) || bytesOf(shown.Quota) != bytesOf(next.Quota) || shown.MaxObjects != next.MaxObjects ||
		shown.Stored == nil || (bytesOf(shown.Available) == 0) != (available == 0) {
		*shown = next
	}
}

func moved(from, to int64, least float64) bool {
	return math.Abs(float64(to)-float64(from)) > max(notableShare*float64(from), least)
}

func bytesOf(q *resource.Quantity) int64 {
	if q == nil {
		return 0
	}
	return q.Value()
}

func asInt64(n uint64) int64 { return int64(min(n, math.MaxInt64)) }

// roughly rounds to the largest unit that leaves two digits: 35Gi, or 1229Mi.
func roughly(bytes uint64) *resource.Quantity {
	unit := uint64(1 << 10)
	for bytes/unit >= 10<<10 {
		unit <<= 10
	}
	return resource.NewQuantity(asInt64((bytes+unit/2)/unit*unit), resource.BinarySI)
}

// exactly spells a limit as its author is likely to have: 10Gi, or 10G.
func exactly(bytes uint64) *resource.Quantity {
	if bytes%1000 == 0 && bytes%(1<<20) != 0 {
		return resource.NewQuantity(asInt64(bytes), resource.DecimalSI)
	}
	return resource.NewQuantity(asInt64(bytes), resource.BinarySI)
}
