package session

import (
	"errors"
	"io"
	"os"
	"path/filepath"
)

// WritePrivately replaces a file whole, so that an earlier one survives a failure and lends the new one no permissions.
func WritePrivately(name string, write func(io.Writer) error) error {
	if info, err := os.Lstat(name); err == nil && !info.Mode().IsRegular() {
		return errors.New("it is not a regular file")
	}
	partial, err := os.CreateTemp(filepath.Dir(name), ".corvid-partial-")
	if err != nil {
		return err
	}
	if err = errors.Join(write(partial), partial.Sync(), partial.Close()); err == nil {
		err = os.Rename(partial.Name(), name)
	}
	if err != nil {
		return errors.Join(err, os.Remove(partial.Name()))
	}
	return nil
}
