package monagent

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/monpod"
)

const seed = `{"format":1,"fsid":"ours","mons":{"a":"192.0.2.1:6789","b":"[2001:db8::2]:3300"},` +
	`"allowedCiphers":["aes","aes256k"],"cipher":"aes"}`

// tools stands in for ceph-mon and monmaptool.
type tools struct {
	calls    []string
	printed  string
	failMkfs bool
}

func (f *tools) run(_ context.Context, program string, args ...string) (string, error) {
	f.calls = append(f.calls, program+" "+strings.Join(args, " "))
	if !slices.Contains(args, "--mkfs") {
		return f.printed, nil
	}
	dir := strings.TrimPrefix(args[len(args)-1], "--mon-data=")
	err := errors.Join(os.MkdirAll(filepath.Join(dir, monpod.Database), 0o755), os.WriteFile(filepath.Join(dir, "kv_backend"), nil, 0o644))
	if f.failMkfs {
		err = errors.New("killed")
	}
	return "", err
}

func (f *tools) called(text string) bool {
	return slices.ContainsFunc(f.calls, func(call string) bool { return strings.Contains(call, text) })
}

func newStore(t *testing.T, f *tools, files map[string]string) (s store, key string) {
	t.Helper()
	key, err := ceph.NewKey(ceph.AES)
	s = store{
		dir: t.TempDir(), fsid: "ours", keyring: filepath.Join(t.TempDir(), "keyring"), run: f.run,
		own: func(...string) error { return nil },
	}
	err = errors.Join(err, os.WriteFile(s.keyring, []byte("[mon.]\nkey = "+key+"\n"), 0o600))
	for name, content := range files {
		file := filepath.Join(s.dir, name)
		err = errors.Join(err, os.MkdirAll(filepath.Dir(file), 0o755), os.WriteFile(file, []byte(content), 0o644))
	}
	if err != nil {
		t.Fatal(err)
	}
	return s, key
}

func (s store) read(name string) string {
	content, _ := os.ReadFile(filepath.Join(s.dir, name))
	return string(content)
}

func TestOnlyASeedOfThisClusterMakesAStore(t *testing.T) {
	f := &tools{}
	s, _ := newStore(t, f, nil)
	if err := s.prepare(t.Context(), ""); !errors.Is(err, monpod.ErrNoStore) {
		t.Errorf("with no seed: %v", err)
	}
	if err := s.prepare(t.Context(), strings.Replace(seed, "ours", "theirs", 1)); err == nil || len(f.calls) > 0 {
		t.Errorf("with another cluster's seed: %v, after %v", err, f.calls)
	}
	f.failMkfs = true
	if s.prepare(t.Context(), seed) == nil || !errors.Is(s.prepare(t.Context(), ""), monpod.ErrNoStore) {
		t.Error("half a store counts as a store")
	}
	f.failMkfs = false
	if err := s.prepare(t.Context(), seed); err != nil {
		t.Fatal(err)
	}
	if !f.called("--addv a [v2:192.0.2.1:3300,v1:192.0.2.1:6789] --addv b [v2:[2001:db8::2]:3300] --auth-allowed-ciphers aes,aes256k") {
		t.Errorf("the calls are %v", f.calls)
	}
	f.calls = nil
	if err := s.prepare(t.Context(), seed); err != nil || len(f.calls) > 0 {
		t.Errorf("a second start: %v, after %v", err, f.calls)
	}
}

func TestOnlyAJoiningMonsNewStoreGetsAnElectionEpoch(t *testing.T) {
	for text, want := range map[string]bool{seed: false, strings.Replace(seed, "{", `{"electionEpoch":22,`, 1): true} {
		f := &tools{}
		s, _ := newStore(t, f, nil)
		err := s.prepare(t.Context(), text)
		if err != nil || f.called("kvstore") != want || f.called(scratchDir+"/store/store.db set monitor election_epoch ver 22") != want {
			t.Errorf("%s: %v, after %v", text, err, f.calls)
		}
	}
}

func TestAnExistingStoreMustBeThisClusters(t *testing.T) {
	for _, owner := range []string{"ours", "theirs"} {
		for _, mark := range []string{"", owner} {
			s, key := newStore(t, &tools{printed: "epoch 3\nfsid " + owner + "\n"}, map[string]string{
				monpod.Database + "/CURRENT": "x", "keyring": "old", monpod.FSIDFile: mark,
			})
			err := s.prepare(t.Context(), seed)
			if adopted := strings.Contains(s.read("keyring"), key); adopted != (owner == "ours") || adopted != (err == nil) ||
				s.read(monpod.Database+"/CURRENT") != "x" {
				t.Errorf("a store of %s marked %q: adopted is %t, with %v", owner, mark, adopted, err)
			}
		}
	}
}

func TestIsolateKeepsItsFirstCopy(t *testing.T) {
	printed := "fsid ours\n"
	for rank, id := range []string{"a", "b", "c"} {
		printed += fmt.Sprintf("%d: [v2:192.0.2.%d:3300/0] mon.%s\n", rank, rank, id)
	}
	f := &tools{printed: printed}
	s, _ := newStore(t, f, map[string]string{monpod.Database + "/CURRENT": "before"})
	for range 2 {
		if err := errors.Join(s.isolate(t.Context(), "b", "copy"),
			os.WriteFile(filepath.Join(s.dir, monpod.Database, "CURRENT"), []byte("after"), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	if s.read("copy/CURRENT") != "before" || !f.called("--rm a --rm c") || !f.called("--inject-monmap") {
		t.Errorf("the copy holds %q, after %v", s.read("copy/CURRENT"), f.calls)
	}
	f.calls = nil
	for id, backup := range map[string]string{"d": "copy", "a": "../out", "b": monpod.Database} {
		if err := s.isolate(t.Context(), id, backup); err == nil || f.called("--inject-monmap") {
			t.Errorf("mon %s with the copy %s: %v", id, backup, err)
		}
	}
}

func TestFindStores(t *testing.T) {
	stores, err := findStores(fstest.MapFS{
		"mon-a/data/store.db/CURRENT": {}, "mon0/data/store.db/CURRENT": {}, "data/store.db/CURRENT": {},
		"mon-b/data/keyring": {}, "monday.txt": {}, "rook-ceph/log/x": {},
	})
	if want := []string{"data", "mon-a/data", "mon0/data"}; err != nil || !slices.Equal(stores, want) {
		t.Errorf("got %v, %v, want %v", stores, err, want)
	}
}

func TestAMonBindsThePodAddressOfItsFamily(t *testing.T) {
	podIPs := []string{"203.0.113.5", "2001:db8:1::5"}
	for address, want := range map[string]string{"192.0.2.1:6789": "203.0.113.5", "[2001:db8::1]:3300": "v2:[2001:db8:1::5]:3300"} {
		if flags, err := bindFlags(address, podIPs); err != nil || !slices.Equal(flags, []string{"--public-bind-addr=" + want}) {
			t.Errorf("%s: got %v, %v", address, flags, err)
		}
	}
	if _, err := bindFlags("[2001:db8::1]:3300", podIPs[:1]); err == nil {
		t.Error("a pod with no address of the family is accepted")
	}
}
