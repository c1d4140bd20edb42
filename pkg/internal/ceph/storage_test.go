package ceph

import (
	"context"
	"encoding/base64"
	"os"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// storageReply answers any command with a reply captured from Ceph 20.2.4.
type storageReply string

func (name storageReply) Command(context.Context, []byte, []byte) ([]byte, error) {
	return os.ReadFile("testdata/storage-20/" + string(name))
}

func (storageReply) Close() {}

func capturedCrushMap(t testing.TB) []byte {
	t.Helper()
	text, err := storageReply("crushmap.base64").Command(t.Context(), nil, nil)
	if err == nil {
		text, err = base64.StdEncoding.DecodeString(string(text))
	}
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func TestCapturedPoolsAndFilesystem(t *testing.T) {
	pools, err := NewClient(storageReply("pool-ls-detail.json")).PoolDetails(t.Context())
	if p := pools["p"]; err != nil || p.MaxBytes != 1e9 || p.Erasure() || !slices.Equal(p.Applications(), []string{"rbd"}) {
		t.Errorf("pool p is %+v, %v", p, err)
	}
	fsMap, err := NewClient(storageReply("fs-dump.json")).FSMap(t.Context())
	fs, _ := fsMap.Filesystem("myfs")
	if err != nil || !fs.UsesPool(pools["myfs-d1"].ID) || !fs.Flags.Joinable || !fs.Flags.StandbyReplay || fs.Count(MDSActive) != 1 ||
		len(fs.Ranks) != 1 {
		t.Errorf("myfs is %+v, %v", fs, err)
	}
	if mds, found := fsMap.MDS("myfs-a"); !found || mds.HoldsRank() {
		t.Errorf("the standby is %+v", mds)
	}
}

func TestCrushMapKeepsItsRulesAndGainsOne(t *testing.T) {
	want, err := NewClient(storageReply("crush-rule-dump.json")).CrushRules(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	crush, err := ParseCrushMap(capturedCrushMap(t))
	if err != nil {
		t.Fatal(err)
	}
	if _, err := crush.AddRule("bad", []CrushStep{TakeStep("default", "nvme")}); !IsInvalid(err) {
		t.Errorf("an unknown class gave %v", err)
	}
	steps := []CrushStep{TakeStep("default", "hdd"), ChooseStep(0, "rack"), ChooseLeafStep(2, "host"), EmitStep()}
	for _, first := range []bool{true, false} {
		if added, err := crush.AddRule("pairs", steps); added != first || err != nil {
			t.Fatalf("added %t, %v", added, err)
		}
	}
	if crush, err = ParseCrushMap(crush.Encode()); err != nil {
		t.Fatal(err)
	}
	want = append(want, CrushRule{ID: len(want), Name: "pairs", Type: TypeReplicated, Steps: steps})
	if diff := cmp.Diff(want, crush.Rules()); diff != "" {
		t.Error(diff)
	}
}

func TestDamagedCrushMapIsRefusedOrKeptAsItIs(t *testing.T) {
	whole := capturedCrushMap(t)
	for at := range whole {
		flipped := slices.Clone(whole)
		flipped[at] ^= 0x81
		for _, damaged := range [][]byte{whole[:at], flipped} {
			if crush, err := ParseCrushMap(damaged); err == nil && !slices.Equal(crush.Encode(), damaged) {
				t.Fatalf("a map damaged at byte %d would be written back changed", at)
			}
		}
	}
}
