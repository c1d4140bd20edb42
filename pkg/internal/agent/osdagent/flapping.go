package osdagent

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"syscall"
	"time"

	"github.com/corvid-operator/corvid/pkg/internal/agent/launch"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/cephpod"
)

// flapHold keeps down an OSD that has stopped itself, as one does that the mons mark down too often. The container that ran
// the OSD notes when the hold ends, and exits, which closes its disks. The next one waits, and exits in turn, so that
// the OSD starts in a third with the whole of its startup probe's patience.
type flapHold struct {
	// file lasts as long as the pod. While it is there, probes pass.
	file   string
	period time.Duration
	// explain leaves a message in the pod's status.
	explain func(error)
}

// await reports whether there was a hold, once that has ended or the pod is stopped.
func (h flapHold) await(ctx context.Context) (held bool, err error) {
	note, err := os.ReadFile(h.file)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	until, _ := time.Parse(time.RFC3339Nano, string(note)) // a note that is cut short holds nothing
	select {
	case <-ctx.Done():
		return true, nil
	case <-time.After(min(time.Until(until), h.period)):
		return true, os.Remove(h.file)
	}
}

// run passes SIGTERM on to the OSD, and starts a hold if it exits with 0 and was not told to.
func (h flapHold) run(ctx context.Context, program string, args ...string) error {
	args, err := launch.Fit(program, args)
	if err != nil {
		return err
	}
	osd := exec.CommandContext(ctx, program, args...)
	osd.Stdout, osd.Stderr = os.Stdout, os.Stderr
	osd.Cancel = func() error { return osd.Process.Signal(syscall.SIGTERM) }
	if err := osd.Run(); ctx.Err() != nil {
		return nil
	} else if err != nil {
		return fmt.Errorf("%s: %w", program, err)
	}
	until := time.Now().Add(h.period).UTC()
	h.explain(errors.New(cephpod.HeldPrefix + until.Format(time.RFC3339)))
	return os.WriteFile(h.file, []byte(until.Format(time.RFC3339Nano)), 0o644)
}
