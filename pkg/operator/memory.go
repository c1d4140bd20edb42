package operator

import (
	"context"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"

	"github.com/corvid-operator/corvid/pkg/internal/ceph/rados"
)

const (
	checkAtRest, checkAtWork = 10 * time.Second, 2 * time.Second
	// These are bytes allocated in a second. Between them lies a trickle, such as the Nodes of a large Kubernetes cause for ever.
	mostAtRest, leastWhenBusy = 200 << 10, 2 << 20
	leastGarbage              = 1 << 20
	// The heap is nearly all caches, so it is collected well before it has doubled.
	gcPercent = 60
)

// ReturnFreedMemory gives back what was freed, in Go and in librados, after each spell of work and during a trickle.
// An operator is busy for very little of its life.
func ReturnFreedMemory(ctx context.Context) {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(gcPercent)
	}
	rados.ShareOneArena()
	go func() {
		samples := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}, {Name: "/gc/heap/live:bytes"}}
		var checked, returned uint64
		for pause := checkAtRest; ; {
			select {
			case <-ctx.Done():
				return
			case <-time.After(pause):
			}
			metrics.Read(samples)
			allocated, live := samples[0].Value.Uint64(), samples[1].Value.Uint64()
			rate := (allocated - checked) / uint64(pause.Seconds())
			worked := pause == checkAtWork || rate > mostAtRest
			if worked && rate < leastWhenBusy && allocated-returned > max(leastGarbage, live/8) {
				debug.FreeOSMemory()
				rados.ReleaseFreed()
				returned = allocated
			}
			if checked, pause = allocated, checkAtRest; rate > mostAtRest {
				pause = checkAtWork
			}
		}
	}()
}
