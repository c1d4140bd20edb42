package cephtest

import (
	"errors"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
)

func mustObserve(t *testing.T, client *ceph.Client, previous *ceph.View) *ceph.View {
	t.Helper()
	view, err := client.Observe(t.Context(), previous)
	if err != nil {
		t.Fatal(err)
	}
	return view
}

func restartOf(c *Cluster, name string) (start MonStart) {
	c.With(func(s *State) {
		start = MonStart{
			Member: *s.Member(name), Version: s.metadata["mon."+name], FSID: s.FSID, Keyring: ceph.Keyring{s.Users[ceph.MonEntity]},
		}
	})
	return start
}

func TestCallsWaitForAQuorum(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, target := Running(t, Shape{Mons: 3})
		client := c.Client(t, target)
		b := restartOf(c, "b")
		c.Stop("mon", "a")
		if q := mustObserve(t, client, nil).Quorum; q.Leader != "b" || !slices.Equal(q.Out(), []string{"a"}) {
			t.Errorf("with mon a down: %+v", q)
		}
		c.Stop("mon", "b")
		if _, err := client.Health(t.Context()); !ceph.IsTimeout(err) {
			t.Errorf("a command without a quorum: %v", err)
		}
		if _, err := c.Dial(t.Context(), target); !ceph.IsTimeout(err) {
			t.Errorf("a dial without a quorum: %v", err)
		}
		time.AfterFunc(time.Second, func() {
			if err := c.StartMon(b); err != nil {
				t.Error(err)
			}
		})
		mustObserve(t, client, nil)
		c.With(func(s *State) {
			if s.QuorumLosses != 1 {
				t.Errorf("counted %d losses of quorum", s.QuorumLosses)
			}
		})
	})
}

func TestARemovedMonStaysOutUntilWiped(t *testing.T) {
	c, target := Running(t, Shape{Mons: 3})
	client, start := c.Client(t, target), restartOf(c, "c")
	if err := client.MonRemove(t.Context(), "c"); err != nil {
		t.Fatal(err)
	}
	if c.StartMon(start) == nil {
		t.Error("a removed mon started from its old store")
	}
	c.WipeMon("c")
	if err := c.StartMon(start); err != nil || !mustObserve(t, client, nil).Quorum.Has("c") {
		t.Errorf("a wiped mon did not join: %v", err)
	}
}

func TestPGsAndStopsFollowTheOSDs(t *testing.T) {
	c, target := Running(t, Shape{Mgrs: 1, Hosts: 3, OSDsPerHost: 2})
	client := c.Client(t, target)
	before := mustObserve(t, client, nil)
	if !before.PGs.Clean() || before.PGs.Total == 0 || before.Health.Status != ceph.HealthOK {
		t.Fatalf("at rest: %v, %+v", before.PGs, before.Health)
	}
	if verdict, err := client.OSDOKToStop(t.Context(), []int{2}, 20); err != nil || !slices.Equal(verdict.OSDs, []int{2, 3}) {
		t.Errorf("the batch of osd.2 is %+v, %v; want its host", verdict, err)
	}
	c.Stop("osd", "0")
	after := mustObserve(t, client, before)
	if after.PGs.Clean() || after.OSDs.OSDs[0].Up || !after.Differs(before) {
		t.Errorf("with osd.0 down: %v, %+v", after.PGs, after.OSDs.OSDs[0])
	}
	if verdict, err := client.OSDOKToStop(t.Context(), []int{2}, 1); err != nil || verdict.OK {
		t.Errorf("a second host may stop: %+v, %v", verdict, err)
	}
	c.Stop("osd", "2")
	c.With(func(s *State) {
		if s.Outages != 1 {
			t.Errorf("counted %d outages", s.Outages)
		}
	})
}

func TestHooksFailCallsBeforeOrAfterTheyHappen(t *testing.T) {
	killed := errors.New("killed")
	kill := func(Call) error { return killed }
	for writes, hook := range []Hook{{Before: kill}, {After: kill}} {
		c, target := Running(t, Shape{})
		conn, err := c.Dialer(hook)(t.Context(), target)
		if err != nil {
			t.Fatal(err)
		}
		if err := ceph.NewClient(conn).ConfigSet(t.Context(), "global", "x", "1"); !errors.Is(err, killed) || len(c.Writes()) != writes {
			t.Errorf("got %v and writes %v, want %d", err, c.Writes(), writes)
		}
	}
}
