package monagent

import (
	"context"
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/synctest"
)

func TestOnlyAStalledFirstElectionIsCalledAgain(t *testing.T) {
	// A state for each poll. The last one lasts.
	for _, c := range []struct {
		name, states string
		rank, calls  int
	}{
		{"a mon was still probing", "absent probing electing electing electing electing leader", 0, 1},
		{"a mon never comes", "absent probing electing", 0, mostCalls},
		{"no other mon has started", "absent probing", 0, 0},
		{"all goes well", "electing electing electing leader", 0, 0},
		{"stalled after a moment as leader", "leader electing electing electing electing leader", 0, 1},
		{"a later election", "leader leader leader leader electing", 0, 0},
		{"another mon's business", "electing", 1, 0},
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
				state := states[0]
				states = states[min(1, len(states)-1):]
				if state == "absent" {
					return nil, fs.ErrNotExist
				}
				return fmt.Appendf(nil, `{"rank": %d, "state": %q}`, c.rank, state), nil
			})
			if err != nil || calls != c.calls {
				t.Errorf("%s: %d elections were called (%v), want %d", c.name, calls, err, c.calls)
			}
		})
	}
}
