// Package logrotate rotates one Ceph daemon's log file by period and by size.
//
// All state is in the files, so the process may be killed between any two steps.
package logrotate

import (
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// kept is the number of old files: NAME.1, then NAME.2.gz to NAME.7.gz.
const kept = 7

// Log is a log file and its rotation policy.
type Log struct {
	Path     string
	Period   Period
	MaxBytes int64 // 0 means no limit
	// Reopen tells the daemon to open Path afresh.
	Reopen func(context.Context) error
}

// Check rotates the log if it is due, and reports whether it did.
func (l Log) Check(ctx context.Context, now time.Time) (bool, error) {
	current, err := os.Stat(l.Path)
	if errors.Is(err, fs.ErrNotExist) {
		return false, l.finishRotation(ctx)
	}
	if err != nil {
		return false, err
	}
	if began, err := l.began(now); err != nil || !l.due(current.Size(), began, now) {
		return false, err
	}
	if err := l.makeRoom(); err != nil {
		return false, err
	}
	if err := os.Rename(l.Path, l.newest()); err != nil {
		return false, err
	}
	return true, errors.Join(l.Reopen(ctx), l.stamp(now))
}

func (l Log) due(size int64, began, now time.Time) bool {
	tooBig := l.MaxBytes > 0 && size > l.MaxBytes
	return tooBig || size > 0 && !l.Period.start(began).Equal(l.Period.start(now))
}

// finishRotation repeats a reopen that was missed: until then the daemon writes to the renamed file.
func (l Log) finishRotation(ctx context.Context) error {
	if _, err := os.Stat(l.newest()); err != nil {
		return ignoreMissing(err)
	}
	return l.Reopen(ctx)
}

// newest stays uncompressed until the next rotation, because the daemon may still be writing to it.
func (l Log) newest() string { return l.Path + ".1" }

func (l Log) archive(n int) string { return fmt.Sprintf("%s.%d.gz", l.Path, n) }

func (l Log) hidden(suffix string) string {
	return filepath.Join(filepath.Dir(l.Path), "."+filepath.Base(l.Path)+"."+suffix)
}

// began returns when the current file was started. A stamp file holds it, so that restarts do not put rotation off.
func (l Log) began(now time.Time) (time.Time, error) {
	info, err := os.Stat(l.hidden("began"))
	if errors.Is(err, fs.ErrNotExist) {
		return now, l.stamp(now)
	}
	if err != nil {
		return time.Time{}, err
	}
	return info.ModTime(), nil
}

func (l Log) stamp(now time.Time) error {
	if err := os.WriteFile(l.hidden("began"), nil, 0o600); err != nil {
		return err
	}
	return os.Chtimes(l.hidden("began"), now, now)
}

// makeRoom frees the name NAME.1. It compresses before it shifts, so a full disk costs no archive.
func (l Log) makeRoom() error {
	if _, err := os.Stat(l.newest()); err != nil {
		return ignoreMissing(err)
	}
	packed := l.hidden("packing")
	if err := compress(l.newest(), packed); err != nil {
		return errors.Join(err, ignoreMissing(os.Remove(packed)))
	}
	for n := kept - 1; n >= 2; n-- {
		if err := ignoreMissing(os.Rename(l.archive(n), l.archive(n+1))); err != nil {
			return err
		}
	}
	if err := os.Rename(packed, l.archive(2)); err != nil {
		return err
	}
	return os.Remove(l.newest())
}

func compress(from, to string) (err error) {
	// The daemon's user can write to this directory, so a link there must not lead us out of it.
	dir, err := os.OpenRoot(filepath.Dir(from))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, dir.Close()) }()
	in, err := dir.Open(filepath.Base(from))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, in.Close()) }()
	out, err := dir.OpenFile(filepath.Base(to), os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o644)
	if err != nil {
		return err
	}
	packer := gzip.NewWriter(out)
	_, err = io.Copy(packer, in)
	return errors.Join(err, packer.Close(), out.Sync(), out.Close())
}

func ignoreMissing(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

// Period is how often a log is rotated.
type Period string

// The periods. Each starts on a boundary of the UTC calendar; weeks start on Monday.
const (
	Hourly  Period = "hourly"
	Daily   Period = "daily"
	Weekly  Period = "weekly"
	Monthly Period = "monthly"
)

// ParsePeriod reads the name of a period.
func ParsePeriod(name string) (Period, error) {
	switch p := Period(name); p {
	case Hourly, Daily, Weekly, Monthly:
		return p, nil
	}
	return "", fmt.Errorf("unknown period %q: use hourly, daily, weekly or monthly", name)
}

// start returns the beginning of the period that holds t.
func (p Period) start(t time.Time) time.Time {
	t = t.UTC()
	year, month, day := t.Date()
	switch p {
	case Hourly:
		return t.Truncate(time.Hour)
	case Weekly:
		day -= (int(t.Weekday()) + 6) % 7
	case Monthly:
		day = 1
	}
	return time.Date(year, month, day, 0, 0, 0, 0, time.UTC)
}
