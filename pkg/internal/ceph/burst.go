package ceph

import (
	"context"
	"sync"
	"time"
)

const (
	// burstLength is how long the mons gather changes before they commit, at the least.
	burstLength = 50 * time.Millisecond
	burstGap    = 500 * time.Millisecond
)

// bursts sends a stream of commands in groups, so that the mons commit each group at once. A lone command does not wait.
type bursts struct {
	mu sync.Mutex
	// latest is when the latest burst began, or will.
	latest time.Time
}

func (b *bursts) join(ctx context.Context) error {
	b.mu.Lock()
	if since := time.Since(b.latest); since >= burstGap {
		b.latest = time.Now()
	} else if since > burstLength {
		b.latest = b.latest.Add(burstGap)
	}
	wait := time.Until(b.latest)
	b.mu.Unlock()
	select {
	case <-time.After(wait):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
