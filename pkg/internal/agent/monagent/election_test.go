package monagent

import (
	"context"
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/synctest"
)

func TestOnlyAStalledElectionAfterTheFirstMonmapIsCalledAgain(t *testing.T) {
	// A state and the monmap's epoch for each poll. The last one lasts.
	for _, c := range []struct {
		name, states string
		rank, calls  int
	}{
		{"stalled", "absent probing:0 electing:0 electing:1", 0, 1},
		{"a mon has yet to start", "absent probing:0 electing:0", 0, 0},
		{"all goes well", "electing:0 electing:1 electing:1 leader:1", 0, 0},
		{"stalled after a moment as leader", "leader:1 electing:1", 0, 1},
		{"a later election", "leader:1 leader:1 leader:1 leader:1 electing:1", 0, 0},
		{"another mon's business", "electing:1", 1, 0},
	} {
		synctest.Test(t, func(t *testing.T) {
			ctx, cancel := context.WithTimeout(t.Context(), foundingLimit)
			defer cancel()
			states, calls := strings.Fields(c.states), 0
			err := watchFirstElection(ctx, func(command string) ([]byte, error) {
				if command == "quorum enter" {
					calls++
					return nil, nil
				}
				state, epoch, listens := strings.Cut(states[0], ":")
				states = states[min(1, len(states)-1):]
				if !listens {
					return nil, fs.ErrNotExist
				}
				return fmt.Appendf(nil, `{"rank": %d, "state": %q, "monmap": {"epoch": %s}}`, c.rank, state, epoch), nil
			})
			if err != nil || calls != c.calls {
				t.Errorf("%s: %d elections were called (%v), want %d", c.name, calls, err, c.calls)
			}
		})
	}
}
