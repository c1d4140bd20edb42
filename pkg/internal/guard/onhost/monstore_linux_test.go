package onhost

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/corvid-operator/corvid/pkg/internal/protocol/monpod"
)

func TestAMonStoreIsChangedOnlyWithItsProof(t *testing.T) {
	dir := t.TempDir()
	err := errors.Join(os.WriteFile(filepath.Join(dir, monpod.FSIDFile), []byte("theirs\n"), 0o600),
		os.Mkdir(filepath.Join(dir, "empty"), 0o700))
	if err != nil {
		t.Fatal(err)
	}
	for act, err := range map[string]error{
		"another cluster's keyring": ReplaceMonKeyring(dir, "ours", "key"),
		"a monmap with no copy":     InjectMonmap(dir, "empty", "monmap", func(string) error { return nil }),
	} {
		if _, refused := errors.AsType[*Refusal](err); !refused {
			t.Errorf("%s: got %v", act, err)
		}
	}
	if _, err := os.Stat(filepath.Join(dir, "keyring")); err == nil {
		t.Error("the keyring was written")
	}
}
