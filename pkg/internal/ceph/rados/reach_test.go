package rados

import (
	"context"
	"errors"
	"net"
	"slices"
	"testing"
	"time"
)

// monPort returns a loopback address, and keeps it open if asked to.
func monPort(t *testing.T, open bool) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	if open {
		t.Cleanup(func() { _ = listener.Close() })
	} else if err := listener.Close(); err != nil {
		t.Fatal(err)
	}
	return listener.Addr().String()
}

func TestOnlyListeningMonsAreGivenToLibrados(t *testing.T) {
	a, b := monPort(t, true), monPort(t, true)
	for name, c := range map[string]struct{ mons, want []string }{
		"a majority":                     {[]string{a, monPort(t, false), b}, []string{a, b}},
		"the last of an old list":        {[]string{monPort(t, false), monPort(t, false), b}, []string{b}},
		"a name, which is not looked up": {[]string{"mon.invalid:3300"}, []string{"mon.invalid:3300"}},
		"a cluster of a single mon":      {[]string{a}, []string{a}},
	} {
		got, err := listening(t.Context(), c.mons)
		if slices.Sort(got); err != nil || !slices.Equal(got, slices.Sorted(slices.Values(c.want))) {
			t.Errorf("%s: got %v, %v; want %v", name, got, err, c.want)
		}
	}
}

func TestNoMonListens(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if got, err := listening(ctx, []string{monPort(t, false)}); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v, %v", got, err)
	}
}
