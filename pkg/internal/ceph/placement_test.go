package ceph

import (
	"os"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// capturedTree has osd.0 and osd.1 on hosts n1 and n2, osd.2 and osd.3 on n3, and an emptied n4. Here osd.0 and osd.2 are SSDs.
func capturedTree(t *testing.T) CrushTree {
	reply, err := os.ReadFile("testdata/removal/ceph-20/crush-dump.json")
	if err != nil {
		t.Fatal(err)
	}
	tree, err := NewClient(&scriptedConn{replies: map[string]string{"osd crush dump": string(reply)}}).CrushTree(t.Context())
	if err != nil || tree.Classes[3] != "hdd" {
		t.Fatal(tree.Classes, err)
	}
	tree.Classes[0], tree.Classes[2] = "ssd", "ssd"
	return tree
}

func TestPlace(t *testing.T) {
	tree := capturedTree(t)
	over := func(root, class, level string) []CrushStep {
		return []CrushStep{TakeStep(root, class), ChooseLeafStep(0, level), EmitStep()}
	}
	pairs := []CrushStep{TakeStep("default", ""), ChooseStep(0, "host"), ChooseLeafStep(2, "osd"), EmitStep()}
	retried := []CrushStep{TakeStep("default", ""), {Op: "choosemsr", Num: 2, Type: "host"}, {Op: "choosemsr", Num: 2, Type: "osd"}}
	hybrid := func(primary string) []CrushStep {
		return append([]CrushStep{TakeStep("default", primary), ChooseLeafStep(1, "host"), EmitStep()}, over("default", "hdd", "host")...)
	}
	for name, tc := range map[string]struct {
		steps        []CrushStep
		size, copies int
		out          []int
		says         string
	}{
		"fits":            {tree.Steps(0), 3, 3, nil, ""},
		"too few hosts":   {tree.Steps(0), 6, 3, nil, "needs 6 hosts, and 3 have OSDs"},
		"a host is out":   {tree.Steps(0), 3, 2, []int{1}, "needs 3 hosts, and 2 have OSDs"},
		"half a host out": {tree.Steps(0), 3, 3, []int{2}, ""},
		"a class":         {over("default", "ssd", "host"), 3, 1, []int{0}, "needs 3 hosts, and 1 has OSDs of class ssd"},
		"no racks":        {over("default", "", "rack"), 3, 0, nil, "needs 3 racks, and 0 have OSDs"},
		"no such root":    {over("other", "", "host"), 2, 0, nil, "needs 2 hosts, and 0 have OSDs under other"},
		"over OSDs":       {over("default", "", "osd"), 5, 4, nil, "needs 5 OSDs, and has 4"},
		"pairs":           {pairs, 4, 3, []int{0}, "needs 2 hosts with 2 OSDs each, and the OSDs give some of its PGs only 3 of 4 copies"},
		"retried":         {retried, 3, 3, nil, ""},
		"hybrid":          {hybrid("ssd"), 3, 3, nil, ""},
		"no primary":      {hybrid("nvme"), 3, 2, nil, "needs 1 host, and 0 have OSDs of class nvme"},
	} {
		got := tree.Place(tc.steps, tc.size, func(id int) bool { return !slices.Contains(tc.out, id) })
		if got.Copies != tc.copies || got.Short() != (tc.says != "") || got.Short() && got.String() != tc.says {
			t.Errorf("%s: %d copies, and it %s; want %d and %q", name, got.Copies, got, tc.copies, tc.says)
		}
	}
}

func TestOverlaps(t *testing.T) {
	tree := capturedTree(t)
	tree.steps[1], tree.steps[2] = []crushTreeStep{{Op: "take", ItemName: "default~ssd"}}, []crushTreeStep{{Op: "take", ItemName: "n2"}}
	fast, local := Pool{Name: "fast", CrushRule: 1}, Pool{Name: "local", CrushRule: 2}
	if got := tree.Overlaps([]Pool{fast, local}); len(got) > 0 {
		t.Errorf("roots with no OSD in common overlap: %v", got)
	}
	want := map[string][]string{"default": {".mgr"}, "default~ssd": {"fast"}}
	if diff := cmp.Diff(want, tree.Overlaps([]Pool{fast, {Name: ".mgr"}})); diff != "" {
		t.Error(diff)
	}
}
