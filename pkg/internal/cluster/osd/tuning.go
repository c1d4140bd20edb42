package osd

import (
	"strconv"

	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/pkg/internal/protocol/cephpod"
)

// tunings make Ceph treat a volume as slow or as fast, whatever the kernel says of it.
var tunings = map[string][]string{
	"slow": {"osd-recovery-sleep=0.1", "osd-snap-trim-sleep=2", "osd-delete-sleep=2"},
	"fast": {
		"osd-recovery-sleep=0", "osd-snap-trim-sleep=0", "osd-delete-sleep=0",
		"osd-op-num-shards=8", "osd-op-num-threads-per-shard=2",
		"bluestore-prefer-deferred-size=0", "bluestore-throttle-cost-per-io=4000", "bluestore-deferred-batch-ops=16",
	},
}

// derivedFlags gives what corvid derives as Ceph's defaults, so that any option which the user sets beats them.
func derivedFlags(tuning string, resources corev1.ResourceRequirements) (flags []string) {
	for _, setting := range tunings[tuning] {
		flags = append(flags, "--default-"+setting)
	}
	request, limit := resources.Requests.Memory().Value(), resources.Limits.Memory().Value()
	if request >= cephpod.LeastOSDMemoryTarget && (limit == 0 || float64(request) < cephpod.OSDShareOfLimit*float64(limit)) {
		flags = append(flags, cephpod.FlagOSDMemoryTarget+strconv.FormatInt(request, 10))
	}
	return flags
}
