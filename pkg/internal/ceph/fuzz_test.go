package ceph

import (
	"encoding/json"
	"net"
	"net/netip"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const otherKey = "AQAAAAAAAAAAABAAAQEBAQEBAQEBAQEBAQEBAQ=="

func withKeys(text string) string {
	return strings.NewReplacer("OLD", zeroKey, "NEW", otherKey).Replace(text)
}

func TestKeyringsAreReadAsCephReadsThem(t *testing.T) {
	one := Keyring{{Entity: "client.a", Key: otherKey, Caps: Caps{"mon": "allow r"}}}
	for text, want := range map[string]Keyring{
		"[client.a]\nkey = OLD\ncaps mon = allow r\n[client.a]\nkey = NEW\n":        one,
		"[client.a] ; ours\nkey = NEW # rotated\ncaps mon = \"allow r\" # enough\n": one,
		"[client.a]\nkey = NEW\ncaps mon = allow r;w\n":                             one,
		"[client.a]\nkey = NEW\ncaps mon = allow \\#\n": {
			{Entity: "client.a", Key: otherKey, Caps: Caps{"mon": "allow #"}},
		},
		"[mon.]\nkey = OLD\n[client.a] # uid=0\nkey = NEW\n": {
			{Entity: "mon.", Key: zeroKey}, {Entity: "client.a", Key: otherKey},
		},
	} {
		got, err := ParseKeyring(withKeys(text))
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%q: %v\n%s", text, err, diff)
		}
	}
}

func TestADamagedHeadingGivesNobodyAnothersKey(t *testing.T) {
	for _, heading := range []string{"[client.a key = NEW", "[client.a] key = NEW", "[client.a"} {
		_, err := ParseKeyring(withKeys("[mon.]\nkey = OLD\n" + heading + "\nkey = NEW\n"))
		if err == nil || !strings.Contains(err.Error(), "line 3") {
			t.Errorf("%q: got %v", heading, err)
		}
	}
}

func FuzzAnAppendedUserWinsAndChangesNoOther(f *testing.F) {
	f.Add(withKeys("[mon.]\nkey = OLD\ncaps mon = 'allow *'"), "client.a", "uid=0")
	f.Add(withKeys("[client.a]\nkey = OLD\n[client.b]\nkey = OLD"), "client.a", "]")
	f.Fuzz(func(t *testing.T, text, entity, comment string) {
		before, err := ParseKeyring(text)
		if err != nil || ValidateEntity(entity) != nil || strings.Contains(comment, "\n") {
			return
		}
		after, err := ParseKeyring(text + "\n[" + entity + "] #" + comment + "\nkey = " + otherKey + " ;" + comment)
		if user, _ := after.Find(entity); user.Key != otherKey {
			t.Fatalf("%s has the key %q, %v", entity, user.Key, err)
		}
		for _, want := range before {
			if got, _ := after.Find(want.Entity); want.Entity != entity && !cmp.Equal(got, want) {
				t.Errorf("%s changed: %s", want, cmp.Diff(want, got))
			}
		}
	})
}

func FuzzErrorsHoldNoKey(f *testing.F) {
	f.Add("invalid key ", " for client.a")
	f.Add("AQ", "==")
	f.Fuzz(func(t *testing.T, before, after string) {
		secret := otherKey[16:38]
		if strings.Contains(before+after, secret[:4]) {
			return
		}
		if err := NewError("auth add", syscall.EINVAL, before+otherKey+after); strings.Contains(err.Error(), secret[:12]) {
			t.Errorf("the error quotes the key: %v", err)
		}
	})
}

func TestAMistypedIPIsNoHostName(t *testing.T) {
	for host, valid := range map[string]bool{
		"192.0.2.256": false, "192.0.2": false, "192.0.02.1": false, "192.0.2.1.1": false,
		"192.0..1": false, "7": false, "mon..example": false,
		"mon": true, "1.mon.example": true, "mon-1": true, "3com": true,
	} {
		if _, err := MonHost([]string{host + ":6789"}); (err == nil) != valid {
			t.Errorf("%s: got %v", host, err)
		}
	}
}

func FuzzMonHost(f *testing.F) {
	for _, address := range []string{"192.0.2.1:6789", "[2001:db8::1]:3300", "mon.example:7000", "192.0.2.256:6789"} {
		f.Add(address)
	}
	f.Fuzz(func(t *testing.T, address string) {
		entry, err := MonHost([]string{address})
		if err != nil {
			return
		}
		host, _, _ := net.SplitHostPort(address)
		if ip, err := netip.ParseAddr(host); err == nil {
			host = ip.String()
		} else if strings.Trim(host, "0123456789.") == "" {
			t.Errorf("%q passes for a host name", host)
		}
		if !strings.Contains(entry, host) || strings.ContainsAny(entry, " \t\r\n;#\"'\\$/") {
			t.Errorf("%q became %q", address, entry)
		}
	})
}

func TestAScoreThatIsNoNumberDoesNotHideTheCluster(t *testing.T) {
	want := recorded(t, "ceph-18").observe(t, nil)
	for _, score := range []string{"inf", "-inf", "nan", "-nan"} {
		r := recorded(t, "ceph-18")
		r.edit(t, "osd dump", `"score_acting":1`, `"score_acting":`+score)
		if diff := cmp.Diff(want.OSDs, r.observe(t, nil).OSDs); diff != "" {
			t.Errorf("%s: %s", score, diff)
		}
	}
}

func FuzzTextBesideAnInfiniteScoreIsKept(f *testing.F) {
	f.Add(`finance\":inf,"nan\`)
	f.Fuzz(func(t *testing.T, text string) {
		quoted, err := json.Marshal(text)
		if err != nil {
			t.Fatal(err)
		}
		got, err := decode[struct{ Before, After string }]("osd dump",
			[]byte(`{"before":`+string(quoted)+`,"score":inf,"after":`+string(quoted)+`}`))
		if want := string([]rune(text)); err != nil || got.Before != want || got.After != want {
			t.Errorf("%q read back as %q, %v", text, got, err)
		}
	})
}

// FuzzVerdicts holds that no reply lets an OSD stop or go, unless it says so.
func FuzzVerdicts(f *testing.F) {
	for _, reply := range []string{
		`{"ok_to_stop":true,"osds":[7,2]}`, `{"safe_to_destroy":[7],"active":[]}`, `{"safe_to_destroy":[],"active":[7]}`, "null", "",
	} {
		f.Add(reply)
	}
	f.Fuzz(func(t *testing.T, reply string) {
		r := &replay{replies: map[string]string{
			"mgr stat": `{"available":true}`, "osd ok-to-stop": reply, "osd safe-to-destroy": reply, "osd purge-actual": "",
		}}
		stop, err := NewClient(r).OSDOKToStop(t.Context(), []int{7}, 1)
		if stop.OK && (err != nil || !strings.Contains(reply, "true")) || !stop.OK && err == nil && stop.Reason == "" {
			t.Errorf("%q gave %+v, %v", reply, stop, err)
		}
		purge, err := NewClient(r).PurgeOSD(t.Context(), 7)
		if purge.OK != slices.Contains(r.asked, "osd purge-actual") || purge.OK && !strings.Contains(reply, "7") ||
			!purge.OK && err == nil && purge.Reason == "" {
			t.Errorf("%q gave %+v, %v, after %q", reply, purge, err, r.asked)
		}
	})
}

func TestANameWithNoRuleIsNotListed(t *testing.T) {
	m := emptyCrushMap(nil, nil)
	m.rules, m.ruleNames = [][]byte{nil}, crushNames{-1: "below", 0: "free", 1: "beyond"}
	read, err := ParseCrushMap(m.Encode())
	if err != nil {
		t.Fatal(err)
	}
	if rules := read.Rules(); len(rules) > 0 {
		t.Errorf("got %+v", rules)
	}
}

func FuzzCrushMapGainsARuleAndLosesNothing(f *testing.F) {
	f.Add(capturedCrushMap(f))
	f.Add(emptyCrushMap([]string{"osd"}, []string{"default"}).Encode())
	f.Fuzz(func(t *testing.T, encoded []byte) {
		before, err := ParseCrushMap(encoded)
		if err != nil {
			return
		}
		rules, buckets, tail := before.Rules(), slices.Clone(before.buckets), slices.Clone(before.tail)
		if added, err := before.AddRule("added", []CrushStep{EmitStep()}); err != nil || !added {
			return
		}
		after, err := ParseCrushMap(before.Encode())
		if err != nil {
			t.Fatal(err)
		}
		all := after.Rules()
		others := slices.DeleteFunc(slices.Clone(all), func(rule CrushRule) bool { return rule.Name == "added" })
		if len(all) != len(rules)+1 || !slices.EqualFunc(rules, others, func(a, b CrushRule) bool { return cmp.Equal(a, b) }) {
			t.Errorf("the rules %+v became %+v", rules, all)
		}
		if !slices.Equal(after.buckets, buckets) || !slices.Equal(after.tail, tail) {
			t.Error("the buckets or the tunables changed")
		}
	})
}
