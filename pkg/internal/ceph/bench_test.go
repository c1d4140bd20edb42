package ceph

import (
	"slices"
	"strings"
	"testing"
	"time"
)

func TestParseLoadResult(t *testing.T) {
	const progress = "bench  type write io_size 4096 io_threads 16 bytes 1073741824 pattern random\n" +
		"  SEC       OPS   OPS/SEC   BYTES/SEC\n    1      1040   1051.79   4.1 MiB/s\n"
	for summary, want := range map[string]LoadResult{
		"elapsed: 9   ops: 10320   ops/sec: 1032.4   bytes/sec: 4.0 MiB/s\n":         {10320, 1032.4},
		"elapsed: 9   ops: 12345600   ops/sec: 1.23456e+06   bytes/sec: 4.7 GiB/s\n": {12345600, 1234560},
		"elapsed: 0   ops: 0   ops/sec: -nan   bytes/sec: 0 B/s\n":                   {},
		"elapsed: 3   ops: 0   ops/sec: 0   bytes/sec: 0 B/s\n":                      {},
		"write error: (28) No space left on device\n":                                {},
		"": {},
	} {
		if got, err := parseLoadResult(progress + summary); got != want || (err != nil) != (want == LoadResult{}) {
			t.Errorf("%q: got %v and %v, want %v", summary, got, err, want)
		}
	}
}

func TestALimitInterruptsTheToolOnce(t *testing.T) {
	got := ToolCall{Command: "rbd bench", Operands: []string{"disk"}, Limit: 2500 * time.Millisecond}.Argv("--name=a")
	want := strings.Fields("timeout --foreground --preserve-status --signal=INT --kill-after=30 2.5 rbd bench --name=a -- disk")
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
