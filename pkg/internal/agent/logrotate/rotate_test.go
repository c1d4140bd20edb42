package logrotate

import (
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// writer holds its log open, as a daemon does.
type writer struct {
	t    *testing.T
	log  Log
	file *os.File
	deaf bool
}

var friday = time.Date(2026, 1, 30, 10, 30, 0, 0, time.UTC)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newWriter(t *testing.T, period Period, maxBytes int64) *writer {
	w := &writer{t: t}
	w.log = Log{Path: filepath.Join(t.TempDir(), "ceph-mgr.a.log"), Period: period, MaxBytes: maxBytes, Reopen: w.reopen}
	must(t, w.reopen(t.Context()))
	t.Cleanup(func() { must(t, w.file.Close()) })
	return w
}

func (w *writer) reopen(context.Context) (err error) {
	if w.deaf {
		return errors.New("no answer")
	}
	if w.file != nil {
		must(w.t, w.file.Close())
	}
	w.file, err = os.OpenFile(w.log.Path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	return err
}

func (w *writer) write(text string) {
	_, err := w.file.WriteString(text)
	must(w.t, err)
}

func (w *writer) check(now time.Time) bool {
	rotated, err := w.log.Check(w.t.Context(), now)
	must(w.t, err)
	return rotated
}

func (w *writer) expect(suffix, want string) {
	w.t.Helper()
	got, err := os.ReadFile(w.log.Path + suffix)
	must(w.t, err)
	if strings.HasSuffix(suffix, ".gz") {
		unpacked, err := gzip.NewReader(strings.NewReader(string(got)))
		must(w.t, err)
		got, err = io.ReadAll(unpacked)
		must(w.t, err)
	}
	if string(got) != want {
		w.t.Errorf("log%s holds %q, want %q", suffix, got, want)
	}
}

func TestRotatesWhenThePeriodEnds(t *testing.T) {
	for period, next := range map[Period]time.Time{
		Hourly:  time.Date(2026, 1, 30, 11, 0, 0, 0, time.UTC),
		Daily:   time.Date(2026, 1, 31, 0, 0, 0, 0, time.UTC),
		Weekly:  time.Date(2026, 2, 2, 0, 0, 0, 0, time.UTC),
		Monthly: time.Date(2026, 2, 1, 0, 0, 0, 0, time.UTC),
	} {
		w := newWriter(t, period, 0)
		w.write("old")
		if w.check(friday) || w.check(next.Add(-time.Second)) || !w.check(next) {
			t.Fatalf("%s: want the first rotation at %s", period, next)
		}
		w.write("new")
		if w.check(next.Add(time.Minute)) {
			t.Errorf("%s: rotated twice in one period", period)
		}
		w.expect("", "new")
		w.expect(".1", "old")
	}
}

func TestEmptyLogStays(t *testing.T) {
	w := newWriter(t, Hourly, 0)
	if w.check(friday) || w.check(friday.AddDate(1, 0, 0)) {
		t.Error("an empty log was rotated")
	}
}

func TestRotatesBySizeAndKeepsSeven(t *testing.T) {
	w := newWriter(t, Monthly, 4)
	for n := range 10 {
		w.write("file")
		if w.check(friday) {
			t.Fatal("rotated at the limit, not above it")
		}
		w.write(fmt.Sprint(n))
		if !w.check(friday) {
			t.Fatal("not rotated above the limit")
		}
	}
	w.expect(".1", "file9")
	w.expect(".2.gz", "file8")
	w.expect(".7.gz", "file3")
	files, err := filepath.Glob(w.log.Path + ".*")
	must(t, err)
	if len(files) != kept {
		t.Errorf("kept %v", files)
	}
}

func TestMissedReopenLosesNothing(t *testing.T) {
	w := newWriter(t, Daily, 1)
	w.write("before ")
	w.deaf = true
	if _, err := w.log.Check(t.Context(), friday); err == nil {
		t.Fatal("the failed reopen was not reported")
	}
	w.write("meanwhile")
	w.deaf = false
	w.check(friday)
	w.write("after")
	w.expect(".1", "before meanwhile")
	w.expect("", "after")
}

func TestParsePeriodNamesTheChoices(t *testing.T) {
	if _, err := ParsePeriod("yearly"); err == nil || !strings.Contains(err.Error(), "hourly, daily") {
		t.Errorf("got %v", err)
	}
}
