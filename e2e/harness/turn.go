package harness

import (
	"bufio"
	"context"
	"os"
	"path/filepath"
	"time"
)

// takeTurn returns when the test may use the lab. The turn lasts until the test or its process ends.
func (l *Lab) takeTurn() {
	mode := "shared"
	if l.options.Alone {
		mode = "alone"
	}
	cmd := labCommand(context.Background(), "turn", mode, l.Namespace)
	cmd.Stderr = os.Stderr
	hold, err := cmd.StdinPipe()
	l.Must(err)
	answer, err := cmd.StdoutPipe()
	l.Must(err)
	l.Must(cmd.Start())
	l.test.Cleanup(func() {
		l.Must(hold.Close())
		l.Must(cmd.Wait())
	})
	_, err = bufio.NewReader(answer).ReadString('\n')
	l.Must(err)
}

// ownerDir exists for as long as anything of the owner's may.
func (l *Lab) ownerDir(owner string) string { return filepath.Join(l.state, "owners", owner) }

// aloneMarker says that the owner may have changed the nodes.
const aloneMarker = "alone"

func (l *Lab) claim() {
	l.Must(os.MkdirAll(l.ownerDir(l.Namespace), 0o755))
	if l.options.Alone {
		l.Must(os.WriteFile(filepath.Join(l.ownerDir(l.Namespace), aloneMarker), nil, 0o644))
	}
	for _, name := range append(l.watchedNamespaces(), l.OperatorNamespace) {
		l.CreateNamespace(name)
	}
}

// sweepLeftovers removes what killed tests and the demo have left.
func (l *Lab) sweepLeftovers() {
	owners, err := os.ReadDir(l.ownerDir(""))
	l.Must(err)
	for _, owner := range owners {
		tickets, err := filepath.Glob(filepath.Join(l.state, "queue", "*."+owner.Name()))
		l.Must(err)
		if len(tickets) == 0 {
			l.Logf("removing what %s left", owner.Name())
			if err := l.remove(l.Ctx, owner.Name()); err != nil {
				l.Logf("could not remove all of it: %v", err)
			}
		}
	}
}

func (l *Lab) finish() {
	if l.T.Failed() {
		l.dump()
		l.Keep()
	}
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Minute)
	defer cancel()
	if err := l.remove(ctx, l.Namespace); err != nil {
		l.T.Errorf("cleaning up: %v", err)
	}
	l.Logf("cleaned up")
}

// Keep holds a failed test's turn for CORVID_E2E_KEEP, or until its marker file is removed.
func (l *Lab) Keep() {
	period, err := time.ParseDuration(os.Getenv("CORVID_E2E_KEEP"))
	if err != nil {
		return
	}
	marker := filepath.Join(l.ownerDir(l.Namespace), "keep")
	if err := os.WriteFile(marker, nil, 0o644); err != nil {
		l.T.Error(err)
	}
	l.Logf("keeping %s for %v; to let go sooner: rm %s", l.Namespace, period, marker)
	for end := time.Now().Add(period); time.Now().Before(end) && exists(marker); {
		time.Sleep(pollInterval)
	}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
