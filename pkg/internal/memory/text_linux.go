package memory

import (
	"fmt"
	"os"
	"strings"
	"syscall"

	"github.com/sirupsen/logrus"
	"golang.org/x/sys/unix"
)

// mapping is a range of the process's addresses.
type mapping struct{ start, end uintptr }

// findText returns what unmaps the pages of the program and its libraries, and makes them the first that
// the kernel reclaims. Those that are used again come back. It is advice, and may be refused.
func findText() (release func()) {
	smaps, err := os.ReadFile("/proc/self/smaps")
	if err != nil {
		logrus.WithError(err).Debug("Program text will stay resident")
	}
	text := untouchedFiles(string(smaps))
	return func() {
		for _, m := range text {
			for _, advice := range []uintptr{unix.MADV_COLD, unix.MADV_DONTNEED} {
				_, _, _ = syscall.Syscall(syscall.SYS_MADVISE, m.start, m.end-m.start, advice)
			}
		}
	}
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
