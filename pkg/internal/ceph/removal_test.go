package ceph

import (
	"context"
	"encoding/json"
	"os"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// scriptedConn answers by command prefix, and notes what it was sent.
type scriptedConn struct {
	replies map[string]string
	sent    []string
}

func (c *scriptedConn) Close() {}

func (c *scriptedConn) Command(_ context.Context, command, _ []byte) ([]byte, error) {
	var named struct{ Prefix string }
	err := json.Unmarshal(command, &named)
	c.sent = append(c.sent, named.Prefix)
	if named.Prefix == "mgr stat" {
		return []byte(`{"available":true}`), err
	}
	return []byte(c.replies[named.Prefix]), err
}

// The captured cluster had osd.0 and osd.1 on hosts n1 and n2, osd.2 and osd.3 on n3, and an emptied n4.
func TestCapturedLayout(t *testing.T) {
	for _, release := range []string{"ceph-18", "ceph-20"} {
		conn := &scriptedConn{replies: map[string]string{}}
		for prefix, file := range map[string]string{"osd crush dump": "crush-dump", "osd df": "osd-df"} {
			reply, err := os.ReadFile("testdata/removal/" + release + "/" + file + ".json")
			if err != nil {
				t.Fatal(err)
			}
			conn.replies[prefix] = string(reply)
		}
		tree, err := NewClient(conn).CrushTree(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		host, _ := tree.Parent(3)
		if host.Name != "n3" || !slices.Equal(tree.OSDsUnder(host.ID), []int{2, 3}) ||
			!slices.Equal(tree.OSDsUnder(-1), []int{0, 1, 2, 3}) {
			t.Errorf("%s: osd.3 is in %+v, and the root holds %v", release, host, tree.OSDsUnder(-1))
		}
		if got := tree.Spreads(0); !slices.Equal(got, []Spread{{Root: -1, Type: "host"}}) || tree.Levels["zone"] <= tree.Levels["rack"] {
			t.Errorf("%s: the default rule spreads as %v, with levels %v", release, got, tree.Levels)
		}
		usages, err := NewClient(conn).OSDUsages(t.Context())
		if got := usages[1]; err != nil || got.SizeKiB != 1<<20 || got.UsedKiB == 0 || got.PGs == 0 {
			t.Errorf("%s: osd.1 has usage %+v, error %v", release, got, err)
		}
	}
}

func TestSpreads(t *testing.T) {
	take, emit := crushTreeStep{Op: "take", Item: -1}, crushTreeStep{Op: "emit"}
	choose := func(n int, kind string) crushTreeStep { return crushTreeStep{Op: "choose_indep", Num: n, Type: kind} }
	for name, tc := range map[string]struct {
		steps []crushTreeStep
		want  []Spread
	}{
		"erasure": {
			[]crushTreeStep{{Op: "set_chooseleaf_tries", Num: 5}, take, choose(0, "rack"), emit}, []Spread{{-1, "rack", 0}},
		},
		"one host in a rack": {[]crushTreeStep{take, choose(3, "rack"), choose(1, "host"), emit}, []Spread{{-1, "rack", 3}}},
		"stretch":            {[]crushTreeStep{take, choose(0, "zone"), choose(2, "host"), emit}, []Spread{{-1, "host", 0}}},
		"two in a host":      {[]crushTreeStep{take, choose(3, "host"), choose(2, "osd"), emit}, []Spread{{-1, "osd", 6}}},
		"hybrid": {
			[]crushTreeStep{take, choose(1, "host"), emit, {Op: "take", Item: -2}, choose(-1, "host"), emit},
			[]Spread{{-1, "host", 1}, {-2, "host", -1}},
		},
	} {
		if diff := cmp.Diff(tc.want, CrushTree{steps: map[int][]crushTreeStep{7: tc.steps}}.Spreads(7)); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestPurgeNeedsCephToNameTheOSDAsSafe(t *testing.T) {
	for reply, purges := range map[string]bool{
		`{"safe_to_destroy":[3],"active":[],"missing_stats":[],"stored_pgs":[]}`: true,
		`{"safe_to_destroy":[],"active":[3],"missing_stats":[],"stored_pgs":[]}`: false,
		`{"safe_to_destroy":[],"active":[],"missing_stats":[3],"stored_pgs":[]}`: false,
		`{"safe_to_destroy":[4]}`: false,
		`{}`:                      false,
		``:                        false,
	} {
		conn := &scriptedConn{replies: map[string]string{"osd safe-to-destroy": reply}}
		verdict, err := NewClient(conn).PurgeOSD(t.Context(), 3)
		if sent := slices.Contains(conn.sent, "osd purge-actual"); sent != purges || verdict.OK != purges {
			t.Errorf("after %q: purge sent is %t, verdict %+v, error %v", reply, sent, verdict, err)
		}
	}
}
