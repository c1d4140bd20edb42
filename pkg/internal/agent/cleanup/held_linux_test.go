package cleanup

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/corvid-operator/corvid/pkg/internal/protocol/blockdev"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/cleanupjob"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk/disktest"
)

// lockAsCephDoes takes the lock of BlueStore. RocksDB's differs only in belonging to the process.
func lockAsCephDoes(t *testing.T, path string) *os.File {
	file := must(os.OpenFile(path, os.O_RDWR, 0))
	must(0, unix.FcntlFlock(file.Fd(), unix.F_OFD_SETLK, &unix.Flock_t{Type: unix.F_WRLCK}))
	t.Cleanup(func() { _ = file.Close() })
	return file
}

func TestK1NothingIsErasedWhileADaemonHoldsAnyOfIt(t *testing.T) {
	for _, held := range []string{"sdb", "sdbdb", "mon-a"} {
		node, dir := disktest.NewNode(t), t.TempDir()
		addOSD(node, "sdb", ours, 1<<20)
		addOSD(node, "sdc", ours, 1<<20)
		lock := filepath.Join(dir, "mon-a/data/store.db/LOCK")
		must(0, os.MkdirAll(filepath.Dir(lock), 0o755))
		must(0, errors.Join(os.WriteFile(lock, nil, 0o600), os.WriteFile(filepath.Join(dir, "mon-a/data/ceph_fsid"), []byte(ours), 0o600)))
		path := lock
		if held != "mon-a" {
			path = node.Path(held)
		}
		holder, order := lockAsCephDoes(t, path), cleanupjob.Order{FSID: ours, Namespace: "ns", DataDir: dir, HostDisks: true}

		_, err := Run(t.Context(), order, blockdev.Stack{Host: node.Host})
		if _, gone := os.Stat(lock); err == nil || !strings.Contains(err.Error(), held) || gone != nil || len(blankDisks(node)) > 0 {
			t.Errorf("with %s held: got %v; the store: %v; blank disks: %v", held, err, gone, blankDisks(node))
			continue
		}
		must(0, holder.Close())
		if result := must(Run(t.Context(), order, blockdev.Stack{Host: node.Host})); result.Disks != 4 || result.Directories != 1 {
			t.Errorf("once %s is free: %+v", held, result)
		}
	}
}
