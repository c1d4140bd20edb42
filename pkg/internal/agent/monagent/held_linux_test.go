package monagent

import (
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/corvid-operator/corvid/pkg/internal/protocol/monpod"
)

func TestAStoreThatAMonHoldsIsLeftAlone(t *testing.T) {
	f := &tools{printed: "fsid ours\n0: [v2:192.0.2.1:3300/0] mon.a\n1: [v2:192.0.2.2:3300/0] mon.b\n"}
	s, _ := newStore(t, f, map[string]string{monpod.Database + "/LOCK": "", "keyring": "the running mon's", monpod.FSIDFile: "ours"})
	lock, err := os.OpenFile(filepath.Join(s.dir, monpod.Database, "LOCK"), os.O_RDWR, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = lock.Close() }()
	if err := unix.FcntlFlock(lock.Fd(), unix.F_OFD_SETLK, &unix.Flock_t{Type: unix.F_WRLCK}); err != nil {
		t.Fatal(err)
	}
	if err := s.prepare(t.Context(), ""); err == nil || s.read("keyring") != "the running mon's" {
		t.Errorf("a second mon got %v, and the keyring is replaced: %t", err, s.read("keyring") != "the running mon's")
	}
	err = s.isolate(t.Context(), "a", "copy")
	if _, noCopy := os.Stat(filepath.Join(s.dir, "copy")); err == nil || noCopy == nil || f.called("--inject-monmap") {
		t.Errorf("isolate got %v, after %v", err, f.calls)
	}
}
