package discover

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

func TestKernelEventNames(t *testing.T) {
	for message, want := range map[string][]string{
		"add@/devices/x/sdb\x00ACTION=add\x00SUBSYSTEM=block\x00DEVNAME=sdb\x00": {"sdb"},
		"add@/devices/x/tty9\x00ACTION=add\x00SUBSYSTEM=tty\x00DEVNAME=tty9\x00": nil,
		"": nil,
	} {
		if got := kernelEventNames([]byte(message)); !slices.Equal(got, want) {
			t.Errorf("%q: got %v, want %v", message, got, want)
		}
	}
}

func TestWatchDev(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	dir, events, ended := t.TempDir(), make(chan string), make(chan error, 1)
	go func() { ended <- WatchDev(ctx, dir, events) }()
	// Nothing tells when the watch has begun, so the file is made until it is seen.
	for name := ""; name != "sdb"; {
		path := filepath.Join(dir, "sdb")
		if err := os.WriteFile(path, nil, 0o600); err != nil {
			t.Fatal(err)
		}
		if err := os.Remove(path); err != nil {
			t.Fatal(err)
		}
		select {
		case name = <-events:
		case err := <-ended:
			t.Fatalf("the watch ended: %v", err)
		case <-time.After(10 * time.Millisecond):
		}
	}
	stop()
	if err := <-ended; err != nil {
		t.Error(err)
	}
}
