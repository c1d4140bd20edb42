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
	// A heap that is larger than largeHeap is nearly all caches, and is collected before it has doubled.
	largeHeap                  = 64 << 20
	usualPercent, largePercent = 100, 60
)

// Tend gives back, each time a spell of work ends, the heap that it freed and the program text that it paged in.
// An operator rests for nearly all its life, and then uses a small part of either.
// Call it before the first connection to Ceph: what librados loads later, it may also unload.
func Tend(ctx context.Context) {
	releaseText := findText()
	go func() {
		samples := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}, {Name: "/gc/heap/live:bytes"}}
		for before, busy := uint64(0), true; ; {
			select {
			case <-ctx.Done():
				return
			case <-time.After(checkEvery):
			}
			metrics.Read(samples)
			allocated, wasBusy := samples[0].Value.Uint64(), busy
			paceCollector(samples[1].Value.Uint64())
			if before, busy = allocated, allocated-before > burstBytes; wasBusy && !busy {
				debug.FreeOSMemory()
				releaseText()
			}
		}
	}()
}

func paceCollector(liveHeap uint64) {
	switch {
	case os.Getenv("GOGC") != "": // the admin's choice stands
	case liveHeap > largeHeap:
		debug.SetGCPercent(largePercent)
	default:
		debug.SetGCPercent(usualPercent)
	}
}
