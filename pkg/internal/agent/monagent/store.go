package monagent

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/monpod"
)

// scratchDir is inside the store's directory, so that a rename can move its files into place.
const scratchDir = ".corvid-scratch"

// store is a mon's data directory.
type store struct {
	dir, fsid string
	// keyring is the mounted file with the mons' current key.
	keyring string
	// flags are those of ceph-mon.
	flags []string
	run   func(ctx context.Context, program string, args ...string) (string, error)
	own   func(dirs ...string) error
}

func runTool(ctx context.Context, program string, args ...string) (string, error) {
	output, err := exec.CommandContext(ctx, program, args...).CombinedOutput()
	if err != nil {
		lines := strings.Split(strings.TrimSpace(string(output)), "\n")
		withoutKeys := ceph.NewError(program, 0, strings.Join(lines[max(0, len(lines)-3):], "; ")).Message
		return "", fmt.Errorf("%s: %w: %s", program, err, withoutKeys)
	}
	return string(output), nil
}

// prepare leaves a store of this cluster in place, or fails. It makes an empty one only with a seed.
func (s store) prepare(ctx context.Context, seed string) error {
	_, err := os.Stat(filepath.Join(s.dir, monpod.Database))
	switch {
	case err == nil:
		return s.adopt(ctx)
	case !errors.Is(err, fs.ErrNotExist):
		return err
	case seed == "":
		return fmt.Errorf("%w: %s holds none, and only a new mon may make an empty one", monpod.ErrNoStore, s.dir)
	}
	var parsed monpod.Seed
	if err := json.Unmarshal([]byte(seed), &parsed); err != nil || parsed.Format != monpod.SeedFormat || parsed.FSID != s.fsid {
		return fmt.Errorf("ConfigMap %s holds no seed of format %d for cluster %s", monpod.SeedsName, monpod.SeedFormat, s.fsid)
	}
	return s.withScratch(func(scratch string) error { return s.create(ctx, scratch, parsed) })
}

func (s store) withScratch(work func(scratch string) error) error {
	scratch := filepath.Join(s.dir, scratchDir)
	if err := os.RemoveAll(scratch); err != nil {
		return err
	}
	if err := os.MkdirAll(scratch, 0o700); err != nil {
		return err
	}
	return errors.Join(work(scratch), os.RemoveAll(scratch))
}

// create moves the database into place last, so that a kill leaves a whole store or none.
func (s store) create(ctx context.Context, scratch string, seed monpod.Seed) error {
	monmap, fresh := filepath.Join(scratch, "monmap"), filepath.Join(scratch, "store")
	args, err := monmapArgs(seed)
	if err != nil {
		return err
	}
	if _, err := s.run(ctx, "monmaptool", append(args, monmap)...); err != nil {
		return err
	}
	if err := s.own(s.dir, fresh); err != nil {
		return err
	}
	if _, err := s.run(ctx, "ceph-mon",
		slices.Concat(s.flags, []string{"--mkfs", "--monmap=" + monmap, "--mon-data=" + fresh})...); err != nil {
		return err
	}
	s.advanceElectionEpoch(ctx, filepath.Join(fresh, monpod.Database), seed.ElectionEpoch)
	files, err := os.ReadDir(fresh)
	if err != nil {
		return err
	}
	for _, file := range files {
		if file.Name() != monpod.Database {
			err = errors.Join(err, os.Rename(filepath.Join(fresh, file.Name()), filepath.Join(s.dir, file.Name())))
		}
	}
	if err := errors.Join(err, s.mark()); err != nil {
		return err
	}
	if err := os.Rename(filepath.Join(fresh, monpod.Database), filepath.Join(s.dir, monpod.Database)); err != nil {
		return err
	}
	return flush(s.dir)
}

func monmapArgs(seed monpod.Seed) ([]string, error) {
	args := []string{"--create", "--fsid", seed.FSID}
	for _, id := range slices.Sorted(maps.Keys(seed.Mons)) {
		addresses, err := ceph.MonHost([]string{seed.Mons[id]})
		if err != nil {
			return nil, err
		}
		args = append(args, "--addv", id, addresses)
	}
	if seed.Cipher == "" {
		return args, nil
	}
	var allowed []string
	for _, cipher := range seed.AllowedCiphers {
		allowed = append(allowed, string(cipher))
	}
	return append(args, "--auth-allowed-ciphers", strings.Join(allowed, ","),
		"--auth-preferred-cipher", string(seed.Cipher), "--auth-service-cipher", string(seed.Cipher)), nil
}

func (s store) mark() error {
	file := filepath.Join(s.dir, monpod.FSIDFile)
	if err := os.WriteFile(file, []byte(s.fsid+"\n"), 0o644); err != nil {
		return err
	}
	return flush(file)
}

func flush(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}
