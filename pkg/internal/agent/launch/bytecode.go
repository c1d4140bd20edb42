package launch

import (
	"cmp"
	"io/fs"
	"os"
)

const (
	envPythonCache = "PYTHONPYCACHEPREFIX"
	// compiledLibrary matches a part of Python's own library that every interpreter loads.
	compiledLibrary = "usr/lib*/python3*/encodings/__pycache__/*.pyc"
)

// KeepBytecode has the Python of the next program keep what it compiles in dir, if the image has nothing compiled. Upstream's
// has not, and the ceph user cannot write beside the sources, so a mgr would compile the library anew for each of its modules.
// An image's own bytecode is better, and Python would no longer look at it.
func KeepBytecode(image fs.FS, dir string) error {
	if dir == "" {
		return nil
	}
	compiled, err := fs.Glob(image, compiledLibrary)
	if err != nil || len(compiled) > 0 {
		return err
	}
	return os.Setenv(envPythonCache, cmp.Or(os.Getenv(envPythonCache), dir))
}
