package harness

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
)

const pollInterval = 500 * time.Millisecond

// poll returns check's last error if it never passes.
func poll(ctx context.Context, timeout time.Duration, check func() error) error {
	var last error
	err := wait.PollUntilContextTimeout(ctx, pollInterval, timeout, true, func(context.Context) (bool, error) {
		err := check()
		if err != nil && (last == nil || ctx.Err() == nil) {
			last = err
		}
		return err == nil, nil
	})
	if err != nil && last != nil {
		return last
	}
	return err
}

// Eventually waits until check returns nil, and fails with its last error otherwise.
func (l *Lab) Eventually(what string, timeout time.Duration, check func() error) {
	l.T.Helper()
	start := time.Now()
	if err := poll(l.Ctx, timeout, check); err != nil {
		if l.Ctx.Err() != nil {
			l.T.Error("the test has used up its Options.Budget")
		}
		l.T.Fatalf("waited %.0f s for %s: %v", time.Since(start).Seconds(), what, err)
	}
	l.Logf("%s", what)
}

// Consistently fails if check returns an error at any time during the period.
func (l *Lab) Consistently(what string, period time.Duration, check func() error) {
	l.T.Helper()
	for end := time.Now().Add(period); ; time.Sleep(2 * pollInterval) {
		if err := check(); err != nil {
			l.T.Fatalf("%s did not hold: %v", what, err)
		}
		if time.Now().After(end) {
			l.Logf("%s held for %v", what, period)
			return
		}
	}
}
