package disk

import (
	"os"

	"golang.org/x/sys/unix"
)

// dropCache makes the next reads come from the media, which another host or path may have written.
func dropCache(file *os.File) error {
	return unix.Fadvise(int(file.Fd()), 0, 0, unix.FADV_DONTNEED)
}
