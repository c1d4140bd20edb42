package ceph

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"
)

// replay answers with replies recorded from real Ceph by hack/ceph-contract.sh.
type replay struct {
	replies map[string]string
	asked   []string
}

func recorded(t testing.TB, release string) *replay {
	files, err := filepath.Glob(filepath.Join("testdata", release, "*.json"))
	if err != nil || len(files) == 0 {
		t.Fatalf("no replies of %s: %v", release, err)
	}
	r := &replay{replies: map[string]string{}}
	for _, file := range files {
		reply, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		r.replies[strings.ReplaceAll(strings.TrimSuffix(filepath.Base(file), ".json"), "-", " ")] = string(reply)
	}
	return r
}

func (r *replay) Close() {}

func (r *replay) Command(_ context.Context, command, _ []byte) ([]byte, error) {
	var header struct{ Prefix, Value string }
	if err := json.Unmarshal(command, &header); err != nil {
		return nil, err
	}
	r.asked = append(r.asked, header.Prefix)
	reply, found := r.replies[header.Prefix]
	if !found {
		return nil, NewError(header.Prefix, syscall.EINVAL, "cannot take "+header.Value)
	}
	return []byte(reply), nil
}

func (r *replay) observe(t *testing.T, previous *View) *View {
	t.Helper()
	r.asked = nil
	view, err := NewClient(r).Observe(t.Context(), previous)
	if err != nil {
		t.Fatal(err)
	}
	return view
}

func (r *replay) edit(t *testing.T, prefix, from, to string) {
	t.Helper()
	if !strings.Contains(r.replies[prefix], from) {
		t.Fatalf("the reply to %s has no %s", prefix, from)
	}
	r.replies[prefix] = strings.ReplaceAll(r.replies[prefix], from, to)
}

func TestRecordedRepliesParse(t *testing.T) {
	for release, version := range map[string]Version{"ceph-18": {18, 2, 7, 0}, "ceph-20": {20, 2, 4, 0}} {
		t.Run(release, func(t *testing.T) {
			r := recorded(t, release)
			v := r.observe(t, nil)
			c, _ := v.Quorum.Mon("c")
			pool, _ := v.OSDs.Pool("data")
			osdVersions, err := NewClient(r).DaemonVersions(t.Context(), "osd")
			if err != nil {
				t.Fatal(err)
			}
			for what, pair := range map[string][2]any{
				"fsid":   {v.Quorum.FSID, v.FSID},
				"quorum": {v.Quorum.In(), []string{"a", "b"}},
				"leader": {v.Quorum.Leader, "a"},
				"mon c": {
					c, Mon{Name: "c", Rank: 2, V1: "127.0.0.3:6789", V2: "127.0.0.3:3300", Location: map[string]string{"zone": "z3"}},
				},
				"ciphers":  {v.Quorum.Ciphers.Service == AES256K, version.SupportsAES256K()},
				"mgr":      {v.Mgr.Active + "@" + v.Mgr.ActiveIP, "a@127.0.0.1"},
				"osd":      {v.OSDs.OSDs[0].State, []string{"exists", "up"}},
				"release":  {v.OSDs.RequireOSDRelease, version.Release()},
				"pool":     {pool, Pool{ID: 1, Name: "data", Size: 1, MinSize: 1, PGNum: 1, FixedPGs: true, Applications: []string{"rbd"}}},
				"pgs":      {v.PGs.States, map[string]int{"active+clean": v.PGs.Total}},
				"health":   {v.Health.Checks["POOL_NO_REDUNDANCY"].Severity, HealthWarn},
				"versions": {v.Versions.Of(Overall), []Version{version}},
				"metadata": {osdVersions, map[string]Version{"0": version}},
			} {
				if diff := cmp.Diff(pair[1], pair[0]); diff != "" {
					t.Errorf("%s (-want +got):\n%s", what, diff)
				}
			}
		})
	}
}

func TestObserveRereadsOnlyWhatMoved(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := recorded(t, "ceph-20")
		first := r.observe(t, nil)
		time.Sleep(versionsSettle)
		rest := r.observe(t, first)
		if !slices.Equal(r.asked, []string{"status", "mgr stat"}) || rest.Differs(first) {
			t.Errorf("at rest it asked %v, and differs is %v", r.asked, rest.Differs(first))
		}
		time.Sleep(versionsMaxAge)
		if rest = r.observe(t, rest); !slices.Contains(r.asked, "versions") {
			t.Errorf("old versions were kept: asked %v", r.asked)
		}
		r.edit(t, "status", `"osdmap":{"epoch":`, `"osdmap":{"epoch":1`)
		r.edit(t, "osd dump", `"up":1`, `"up":0`)
		moved := r.observe(t, rest)
		if !slices.Equal(r.asked, []string{"status", "mgr stat", "osd dump", "versions"}) || !moved.Differs(rest) || !rest.OSDs.OSDs[0].Up {
			t.Errorf("after an OSD went down it asked %v, with %+v before and %+v after", r.asked, rest.OSDs.OSDs, moved.OSDs.OSDs)
		}
	})
}

func TestDiffers(t *testing.T) {
	for _, c := range []struct {
		prefix, from, to string
		differs          bool
	}{
		{"status", `"bytes_used":`, `"bytes_used":1`, false},
		{"status", "active+clean", "active+clean+scrubbing+deep", false},
		{"status", " pool(s)", "0 pool(s)", false},
		{"osd dump", `"pg_num":1`, `"pg_num":2`, false},
		{"status", "active+clean", "active+degraded", true},
		{"status", "POOL_NO_REDUNDANCY", "OSD_FULL", true},
		{"osd dump", `"in":1`, `"in":0`, true},
		{"osd dump", `"up_from":`, `"up_from":1`, true},
		{"mgr dump", `"active_gid":`, `"active_gid":1`, true},
		{"quorum_status", `["a","b"]`, `["a","b","c"]`, true},
		{"versions", "20.2.4", "20.2.5", true},
	} {
		r := recorded(t, "ceph-20")
		before := r.observe(t, nil)
		r.edit(t, c.prefix, c.from, c.to)
		if got := r.observe(t, nil).Differs(before); got != c.differs {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

func TestAnEmptyReplyIsNotAnEmptyCluster(t *testing.T) {
	for _, prefix := range []string{"status", "quorum_status", "osd dump"} {
		for _, reply := range []string{"", "null", "{}"} {
			r := recorded(t, "ceph-20")
			r.replies[prefix] = reply
			if view, err := NewClient(r).Observe(t.Context(), nil); err == nil {
				t.Errorf("%q for %s gave %+v", reply, prefix, view)
			}
		}
	}
}

func TestErrorsHoldNoSecret(t *testing.T) {
	key, err := NewKey(AES256K)
	if err != nil {
		t.Fatal(err)
	}
	client := NewClient(&replay{})
	for secret, err := range map[string]error{
		key:       client.ConfigSet(t.Context(), "global", "key", key),
		"hunter2": client.ConfigSetSecret(t.Context(), "global", "password", "hunter2"),
	} {
		if !IsInvalid(err) || strings.Contains(err.Error(), secret) {
			t.Errorf("got %v", err)
		}
	}
}

func FuzzReplies(f *testing.F) {
	for _, release := range []string{"ceph-18", "ceph-20"} {
		for prefix, reply := range recorded(f, release).replies {
			f.Add(prefix, reply)
		}
	}
	f.Add("quorum_status", `{"monmap":{"mons":[{"crush_location":"{=,,a}"}]}}`)
	f.Fuzz(func(t *testing.T, prefix, reply string) {
		r := recorded(t, "ceph-20")
		r.replies[prefix] = reply
		view, err := NewClient(r).Observe(t.Context(), nil)
		if err == nil && (len(view.Quorum.Mons) == 0 || view.Health.Status == "" || view.Differs(view)) {
			t.Errorf("accepted %+v", view)
		}
	})
}
