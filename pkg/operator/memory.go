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
	memoryCheckEvery = 10 * time.Second
	// burstBytes is more than an operator at rest allocates between two checks.
	burstBytes = 2 << 20
	// The heap is nearly all caches, so it is collected well before it has doubled.
	gcPercent = 60
)

// ReturnFreedMemory gives back what each spell of work freed, in Go and in librados. An operator rests for nearly all its life.
func ReturnFreedMemory(ctx context.Context) {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(gcPercent)
	}
	rados.ShareOneArena()
	go func() {
		samples := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
		for before, busy := uint64(0), true; ; {
			select {
			case <-ctx.Done():
				return
			case <-time.After(memoryCheckEvery):
			}
			metrics.Read(samples)
			allocated, wasBusy := samples[0].Value.Uint64(), busy
			if before, busy = allocated, allocated-before > burstBytes; wasBusy && !busy {
				debug.FreeOSMemory()
				rados.ReleaseFreed()
			}
		}
	}()
}
