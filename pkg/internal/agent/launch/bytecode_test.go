package launch

import (
	"io/fs"
	"os"
	"testing"
	"testing/fstest"
)

func TestBytecodeIsKeptOnlyIfTheImageHasNone(t *testing.T) {
	emptied := fstest.MapFS{
		"usr/lib64/python3.9/encodings/utf_8.py":    {},
		"usr/lib64/python3.9/encodings/__pycache__": {Mode: fs.ModeDir},
	}
	for name, test := range map[string]struct {
		image        fstest.MapFS
		before, want string
	}{
		"upstream's":      {emptied, "", "/data/pycache"},
		"Debian's":        {fstest.MapFS{"usr/lib/python3.13/encodings/__pycache__/utf_8.cpython-313.pyc": {}}, "", ""},
		"an RPM's":        {fstest.MapFS{"usr/lib64/python3.9/encodings/__pycache__/utf_8.cpython-39.pyc": {}}, "", ""},
		"one with a tree": {emptied, "/opt/pycache", "/opt/pycache"},
	} {
		t.Setenv("PYTHONPYCACHEPREFIX", test.before)
		if err := KeepBytecode(test.image, "/data/pycache"); err != nil {
			t.Fatal(err)
		}
		if got := os.Getenv("PYTHONPYCACHEPREFIX"); got != test.want {
			t.Errorf("%s: bytecode goes to %q, want %q", name, got, test.want)
		}
	}
}
