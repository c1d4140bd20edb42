// Package memory keeps the operator's resident set close to what it needs.
package memory

import (
	"context"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

const (
	checkEvery = 10 * time.Second
	// burstBytes is more than an operator at rest allocates between two checks.
	burstBytes = 2 << 20
	// The heap is nearly all caches, so it is collected well before it has doubled.
	gcPercent = 60
)

// Tend gives back, each time a spell of work ends, what it freed, in Go and through releaseC, and the program text that it
// paged in. An operator rests for nearly all its life, and then uses a small part of either.
// Call it before the first connection to Ceph: what librados loads later, it may also unload.
func Tend(ctx context.Context, releaseC func()) {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(gcPercent)
	}
	releaseText := findText()
	go func() {
		samples := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
		for before, busy := uint64(0), true; ; {
			select {
			case <-ctx.Done():
				return
			case <-time.After(checkEvery):
			}
			metrics.Read(samples)
			allocated, wasBusy := samples[0].Value.Uint64(), busy
			if before, busy = allocated, allocated-before > burstBytes; wasBusy && !busy {
				debug.FreeOSMemory()
				releaseC()
				releaseText()
			}
		}
	}()
}
