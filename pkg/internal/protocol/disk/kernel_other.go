//go:build !linux

package disk

import (
	"io/fs"
	"os"
)

// Elsewhere the binary serves as the command-line tool alone, and finds no disks.

func dropCache(*os.File) error { return nil }

func blockNumber(fs.FileInfo) (string, bool) { return "", false }
