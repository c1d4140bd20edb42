package ceph

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"sync"
	"syscall"
	"testing"
	"testing/synctest"
	"time"
)

// slowMons takes a while over each command, and counts them.
type slowMons struct {
	Conn
	refused string
	counts  map[string]int
}

func (m *slowMons) Command(_ context.Context, command, _ []byte) ([]byte, error) {
	var sent struct{ Prefix string }
	if err := json.Unmarshal(command, &sent); err != nil {
		return nil, err
	}
	time.Sleep(20 * time.Millisecond)
	if m.counts[sent.Prefix]++; sent.Prefix == m.refused {
		return nil, NewError(sent.Prefix, syscall.EACCES, "access denied")
	}
	return []byte(`{"auth_dump":[]}`), nil
}

func TestUsersThatComeTogetherShareACommitIfCephLets(t *testing.T) {
	for refused, want := range map[string]map[string]int{
		"":            {"auth add": 2, "auth ls": 1, "auth import": 1},
		"auth ls":     {"auth add": 50, "auth ls": 1},
		"auth import": {"auth add": 50, "auth ls": 1, "auth import": 1},
	} {
		synctest.Test(t, func(t *testing.T) {
			mons := &slowMons{refused: refused, counts: map[string]int{}}
			client := NewClient(mons)
			var adding sync.WaitGroup
			for i := range 50 {
				adding.Go(func() {
					key, err := NewKey(AES)
					if err == nil {
						err = client.AuthAdd(t.Context(), User{Entity: fmt.Sprint("client.", i), Key: key, Caps: Caps{"mon": "allow r"}})
					}
					if err != nil {
						t.Error(err)
					}
				})
				synctest.Wait()
			}
			if adding.Wait(); !maps.Equal(mons.counts, want) {
				t.Errorf("with %q refused, the commands are %v, want %v", refused, mons.counts, want)
			}
		})
	}
}
