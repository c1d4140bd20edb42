//go:build !linux

package disk

import "os"

// dropCache has nothing to do where the binary serves as the command-line tool alone.
func dropCache(*os.File) error { return nil }
