// Package crashagent posts a node's crash reports to Ceph.
//
// It runs ceph-crash only when there is a report, and with the mons of that moment: a resident
// ceph-crash would keep the addresses that it started with, however many mons were replaced.
package crashagent

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// retryInterval spaces attempts at reports that could not be posted, since each starts Python several times.
const retryInterval = 5 * time.Minute

// Collector watches one crash directory.
type Collector struct {
	Dir string
	// Post sends every report in Dir, and moves those that were taken to Dir/posted.
	Post func(context.Context) error

	tried   []string
	triedAt time.Time
}

// Check posts the reports that are waiting.
func (c *Collector) Check(ctx context.Context, now time.Time) error {
	waiting, err := c.waiting()
	untried := slices.ContainsFunc(waiting, func(name string) bool { return !slices.Contains(c.tried, name) })
	if err != nil || len(waiting) == 0 || !untried && now.Sub(c.triedAt) < retryInterval {
		return err
	}
	c.tried, c.triedAt = waiting, now
	return c.Post(ctx)
}

func (c *Collector) waiting() ([]string, error) {
	entries, err := os.ReadDir(c.Dir)
	var names []string
	for _, entry := range entries {
		// A daemon writes this file last.
		if _, err := os.Stat(filepath.Join(c.Dir, entry.Name(), "done")); err == nil {
			names = append(names, entry.Name())
		}
	}
	return names, err
}

// RunCephCrash runs one round of ceph-crash, which drops to the ceph user by itself.
func RunCephCrash(ctx context.Context, dir, monHostFile, keyring string) error {
	mons, err := os.ReadFile(monHostFile)
	if err != nil {
		return fmt.Errorf("read the list of mons: %w", err)
	}
	command := exec.CommandContext(ctx, "ceph-crash", "--path", dir, "--delay", "0", "--name", "client.crash")
	command.Env = append(os.Environ(),
		"CEPH_ARGS=--name client.crash --log-to-file=false --keyring "+keyring+" --mon-host "+strings.TrimSpace(string(mons)))
	command.Stdout, command.Stderr = os.Stdout, os.Stderr
	if err := command.Run(); err != nil {
		return fmt.Errorf("run ceph-crash: %w", err)
	}
	return nil
}
