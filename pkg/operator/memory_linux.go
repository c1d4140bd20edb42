package operator

import (
	"context"
	"fmt"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"strings"
	"syscall"
	"time"

	"github.com/sirupsen/logrus"
	"golang.org/x/sys/unix"
)

const (
	burstCheck = 10 * time.Second
	// burstBytes is more than an operator at rest allocates between two checks.
	burstBytes = 2 << 20
)

// mapping is a range of the process's addresses.
type mapping struct{ start, end uintptr }

// releaseAfterBursts gives back, each time a spell of work ends, the heap that it freed and the program
// text that it paged in. An operator rests for nearly all its life, and then uses a small part of either.
// Call it before the first connection to Ceph: what librados loads later, it may also unload.
func releaseAfterBursts(ctx context.Context) {
	smaps, err := os.ReadFile("/proc/self/smaps")
	if err != nil {
		logrus.WithError(err).Debug("Program text will stay resident")
	}
	text := untouchedFiles(string(smaps))
	go func() {
		allocated, busy := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}, true
		for last := uint64(0); ; last = allocated[0].Value.Uint64() {
			select {
			case <-ctx.Done():
				return
			case <-time.After(burstCheck):
			}
			metrics.Read(allocated)
			wasBusy := busy
			if busy = allocated[0].Value.Uint64()-last > burstBytes; wasBusy && !busy {
				debug.FreeOSMemory()
				release(text)
			}
		}
	}()
}

// untouchedFiles finds the read-only mappings of files that hold nothing of the process's own, such as
// relocations. The kernel can read any page of those again.
func untouchedFiles(smaps string) (found []mapping) {
	var current mapping
	readOnlyFile := false
	for line := range strings.Lines(smaps) {
		fields := strings.Fields(line)
		switch {
		case len(fields) >= 5 && !strings.HasSuffix(fields[0], ":"):
			_, err := fmt.Sscanf(fields[0], "%x-%x", &current.start, &current.end)
			readOnlyFile = err == nil && (fields[1] == "r--p" || fields[1] == "r-xp") && fields[4] != "0"
		case len(fields) >= 2 && (fields[0] == "Anonymous:" || fields[0] == "Swap:") && fields[1] != "0":
			readOnlyFile = false
		case len(fields) > 0 && fields[0] == "VmFlags:" && readOnlyFile:
			found = append(found, current)
		}
	}
	return found
}

// release unmaps the pages, and makes them the first that the kernel reclaims. It is advice, and may be refused.
func release(text []mapping) {
	for _, m := range text {
		for _, advice := range []uintptr{unix.MADV_COLD, unix.MADV_DONTNEED} {
			_, _, _ = syscall.Syscall(syscall.SYS_MADVISE, m.start, m.end-m.start, advice)
		}
	}
}
