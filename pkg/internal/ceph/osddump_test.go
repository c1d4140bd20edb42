package ceph

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// dumpOf has the OSDs from 0 to count, but for those that are gone.
func dumpOf(epoch, count, down int, gone ...int) string {
	var osds []string
	for id := range count {
		if !slices.Contains(gone, id) {
			up := map[bool]int{true: 1}[id != down]
			osds = append(osds, fmt.Sprintf(`{"osd":%d,"uuid":"u%[1]d","up":%d,"addr":"[::1],\"}","state":["exists"]}`, id, up))
		}
	}
	return fmt.Sprintf(`{"epoch":%d,"crush_node_flags":{"osds":["noout"]},"pools":[],"osds":[%s],"osd_xinfo":[{"osd":0}],"pg_temp":[]}`,
		epoch, strings.Join(osds, ","))
}

func TestALargeOSDMapIsReadAgainOnlyAtANewEpoch(t *testing.T) {
	r := &replay{replies: map[string]string{}}
	client := NewClient(r)
	for _, step := range []struct {
		epoch int
		dump  string
		asks  string
	}{
		{1, dumpOf(1, 100, -1), "osd dump"},
		{1, dumpOf(1, 100, -1), "osd stat"},
		{2, dumpOf(2, 100, 7, 0, 50), "osd stat, osd dump"},
		{3, dumpOf(3, 101, -1), "osd stat, osd dump"},
		{2, dumpOf(2, 3, -1), "osd stat, osd dump"},
		{2, dumpOf(2, 3, -1), "osd dump"},
	} {
		r.replies["osd stat"], r.replies["osd dump"], r.asked = fmt.Sprintf(`{"epoch":%d}`, step.epoch), step.dump, nil
		got, err := client.OSDMap(t.Context())
		want, wantErr := decodeOSDMap([]byte(step.dump), nil)
		if diff := cmp.Diff(want, got); err != nil || wantErr != nil || diff != "" || strings.Join(r.asked, ", ") != step.asks {
			t.Errorf("at epoch %d it asked %q, not %q (%v, %v):\n%s", step.epoch, r.asked, step.asks, err, wantErr, diff)
		}
	}
}

func TestOnlyTheEntriesThatChangedAreDecoded(t *testing.T) {
	first, _ := osdDump{}.next([]byte(dumpOf(1, 6, -1, 2)))
	second, err := first.next([]byte(dumpOf(2, 7, 4, 0)))
	var anew []int
	for _, osd := range second.OSDs {
		if earlier, found := first.OSD(osd.ID); !found || &earlier.State[0] != &osd.State[0] {
			anew = append(anew, osd.ID)
		}
	}
	if err != nil || !slices.Equal(anew, []int{2, 4, 6}) {
		t.Errorf("decoded %v anew (%v)", anew, err)
	}
}

func TestRecordedDumpsAreReadEntryByEntryAndNeverInPart(t *testing.T) {
	for _, release := range []string{"ceph-18", "ceph-20"} {
		text := []byte(strings.TrimSpace(recorded(t, release).replies["osd dump"]))
		want, err := decodeOSDMap(text, nil)
		got, gotErr := osdDump{}.next(text)
		if diff := cmp.Diff(want, got.OSDMap); err != nil || gotErr != nil || diff != "" || len(got.list.entries) != len(want.OSDs) {
			t.Fatalf("%s: %v, %v, %d entries\n%s", release, err, gotErr, len(got.list.entries), diff)
		}
		for length := 0; length < len(text); length += 7 {
			if _, err := got.next(text[:length]); err == nil {
				t.Errorf("%s: the first %d bytes passed for a map", release, length)
			}
		}
	}
}

func FuzzAnEarlierOSDDumpDoesNotChangeHowTheNextReads(f *testing.F) {
	f.Add(dumpOf(1, 3, -1), dumpOf(2, 4, 1, 0))
	f.Add(dumpOf(1, 3, -1), `{"pools":[], "osds": [{"osd":1}]}`)
	f.Fuzz(func(t *testing.T, earlier, text string) {
		last, _ := osdDump{}.next([]byte(earlier))
		got, gotErr := last.next([]byte(text))
		want, err := osdDump{}.next([]byte(text))
		if diff := cmp.Diff(want.OSDMap, got.OSDMap); err == nil && (gotErr != nil || diff != "") {
			t.Error(gotErr, diff)
		}
	})
}
