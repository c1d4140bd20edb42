package onhost

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"syscall"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/kube/naming"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/monpod"
)

// sharedSockets holds the admin sockets of every cluster that uses the data directory.
const sharedSockets = "exporter"

var (
	namespaceName = regexp.MustCompile(`^[a-z0-9][-a-z0-9]*$`)
	osdDirectory  = regexp.MustCompile(`^([0-9a-f-]{36})_[0-9a-f-]{36}$`)
)

// removeDirectories returns how many it removed. Through os.Root no link can lead it out of the data directory.
func (e Erasure) removeDirectories(root *os.Root) (removed int, err error) {
	entries, err := fs.ReadDir(root.FS(), ".")
	if err != nil {
		return 0, err
	}
	others := 0
	for _, entry := range entries {
		switch name := entry.Name(); {
		case name == sharedSockets && name != e.Namespace:
			continue
		case entry.IsDir() && e.ownsMonStore(root, name):
			err = removeMon(root, name)
		case entry.IsDir() && name == e.Namespace:
			err = e.removeOwnFiles(root)
		default:
			others++
			continue
		}
		if err != nil {
			return removed, err
		}
		removed++
	}
	if others > 0 {
		return removed, nil
	}
	return removed, root.RemoveAll(sharedSockets)
}

// ownsMonStore looks inside, because a mon directory's name says nothing of its cluster.
func (e Erasure) ownsMonStore(root *os.Root, dir string) bool {
	if !strings.Contains(dir, "mon") {
		return false
	}
	if fsid, err := root.ReadFile(path.Join(dir, "data", monpod.FSIDFile)); err == nil {
		return strings.EqualFold(strings.TrimSpace(string(fsid)), e.FSID)
	}
	// Rook leaves no fsid there.
	text, err := root.ReadFile(path.Join(dir, "data", "keyring"))
	if err != nil {
		return false
	}
	keyring, err := ceph.ParseKeyring(string(text))
	mon, found := keyring.Find(ceph.MonEntity)
	return err == nil && found && naming.HashText(mon.Key) == e.MonKeyID
}

// removeMon takes the store first, so that the files that identify it outlast an interruption.
func removeMon(root *os.Root, dir string) error {
	for _, part := range []string{"data/store.db", "data"} {
		if err := root.RemoveAll(path.Join(dir, part)); err != nil {
			return err
		}
	}
	return removeIfEmpty(root, dir)
}

// removeOwnFiles spares what an earlier cluster in this namespace left, and a mon directory that has the namespace's name.
func (e Erasure) removeOwnFiles(root *os.Root) error {
	entries, err := fs.ReadDir(root.FS(), e.Namespace)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		osd := osdDirectory.FindStringSubmatch(entry.Name())
		if entry.Name() == "data" || strings.HasSuffix(entry.Name(), ".asok") || osd != nil && !strings.EqualFold(osd[1], e.FSID) {
			continue
		}
		if err := root.RemoveAll(path.Join(e.Namespace, entry.Name())); err != nil {
			return err
		}
	}
	return removeIfEmpty(root, e.Namespace)
}

// A mon's claim is mounted on its directory, which therefore stays.
func removeIfEmpty(root *os.Root, dir string) error {
	if err := root.Remove(dir); !errors.Is(err, syscall.ENOTEMPTY) && !errors.Is(err, syscall.EBUSY) {
		return err
	}
	return nil
}
