package launch

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"github.com/corvid-operator/corvid/pkg/internal/protocol/cephpod"
)

const (
	// openFiles is what Ceph's own units allow. A daemon has a socket for each peer, and containerd 2 leaves it 1024.
	openFiles = 1 << 20
	// defaultCache is Ceph's, for both options of caches.
	defaultCache = 4 << 30
)

// Fit suits a daemon that is about to start to the container's limits, and returns its arguments.
func Fit(program string, args []string) ([]string, error) {
	return fitCache(program, args, os.Getenv(cephpod.EnvMemoryLimit)), allowOpenFiles()
}

// allowOpenFiles also keeps Go from putting the inherited limit back at exec.
func allowOpenFiles() error {
	var limit syscall.Rlimit
	err := syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit)
	if err == nil {
		limit.Cur = min(limit.Max, openFiles)
		err = syscall.Setrlimit(syscall.RLIMIT_NOFILE, &limit)
	}
	if err != nil {
		return fmt.Errorf("set the limit on open files: %w", err)
	}
	return nil
}

// caches has, by program, the flag that sizes its cache, the share of a memory limit that it may take, and Ceph's floor.
// Each flag sets a default, so that any option of the user's beats it.
var caches = map[string]struct {
	flag  string
	share float64
	least int64
}{
	"ceph-osd": {cephpod.FlagOSDMemoryTarget, cephpod.OSDShareOfLimit, cephpod.LeastOSDMemoryTarget},
	"ceph-mds": {"--default-mds-cache-memory-limit=", 0.5, 0},
}

// fitCache shrinks a daemon's cache to suit a memory limit in bytes. It never grows one, since the limit may be the whole node.
func fitCache(program string, args []string, limit string) []string {
	cache, sized := caches[program]
	bytes, err := strconv.ParseInt(limit, 10, 64)
	if !sized || err != nil || bytes <= 0 {
		return args
	}
	size := int64(defaultCache)
	for _, arg := range args {
		if value, found := strings.CutPrefix(arg, cache.flag); found {
			size, _ = strconv.ParseInt(value, 10, 64)
		}
	}
	if fits := max(int64(cache.share*float64(bytes)), cache.least); fits < size {
		return append(slices.Clip(args), cache.flag+strconv.FormatInt(fits, 10))
	}
	return args
}
