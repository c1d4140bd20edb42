package osdagent

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/corvid-operator/corvid/pkg/internal/protocol/cephpod"
)

func TestOnlyAnOSDThatStopsItselfIsHeld(t *testing.T) {
	for name, c := range map[string]struct {
		script               string
		stopped, fails, held bool
	}{
		"it stops itself": {script: "exit 0", held: true},
		"it crashes":      {script: "exit 134", fails: true},
		"it is stopped":   {script: `trap 'exit 0' TERM; : >"$0"; while :; do sleep 0.05; done`, stopped: true},
	} {
		var message string
		h := flapHold{file: filepath.Join(t.TempDir(), "hold"), period: time.Hour, explain: func(err error) { message = err.Error() }}
		ctx, stop := context.WithCancel(t.Context())
		running := h.file + ".running"
		if c.stopped {
			go func() {
				for _, err := os.Stat(running); err != nil && ctx.Err() == nil; _, err = os.Stat(running) {
					time.Sleep(10 * time.Millisecond)
				}
				stop()
			}()
		}
		err := h.run(ctx, "sh", "-c", c.script, running)
		stop()
		_, absent := os.Stat(h.file)
		if (err != nil) != c.fails || (absent == nil) != c.held || strings.HasPrefix(message, cephpod.HeldPrefix) != c.held {
			t.Errorf("%s: error %v, note %v, message %q", name, err, absent, message)
		}
	}
}

func TestAHoldLastsUntilItsTime(t *testing.T) {
	h := flapHold{file: filepath.Join(t.TempDir(), "hold"), period: 24 * time.Hour}
	synctest.Test(t, func(t *testing.T) {
		start := time.Now()
		if err := os.WriteFile(h.file, []byte(start.Add(2*time.Hour).Format(time.RFC3339Nano)), 0o644); err != nil {
			t.Fatal(err)
		}
		for _, want := range []bool{true, false} {
			if held, err := h.await(t.Context()); held != want || err != nil || time.Since(start) != 2*time.Hour {
				t.Errorf("held %t (%v) after %v, want %t after two hours", held, err, time.Since(start), want)
			}
		}
	})
}
