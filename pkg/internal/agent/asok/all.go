package asok

import (
	"context"
	"errors"
	"path/filepath"
	"strings"
)

// TellAll runs a command on every process of a daemon, and fails only if none answers. Gateways share a name, so
// each adds two numbers to its socket's, and one that was killed leaves its socket behind.
func TellAll(ctx context.Context, socket, prefix string) error {
	numbered, err := filepath.Glob(strings.TrimSuffix(socket, ".asok") + ".[0-9]*.asok")
	answered := false
	for _, path := range append(numbered, socket) {
		_, failure := Ask(ctx, path, prefix)
		answered, err = answered || failure == nil, errors.Join(err, failure)
	}
	if answered {
		return nil
	}
	return err
}
