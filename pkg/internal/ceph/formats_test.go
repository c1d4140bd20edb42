package ceph

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

const zeroKey = "AQAAAAAAAAAAABAAAAAAAAAAAAAAAAAAAAAAAA=="

var versionTexts = map[string]string{
	"ceph version 20.2.4 (7f793731f1b39eb4f465e960113d2363c311b964) tentacle (stable - RelWithDebInfo)\n": "20.2.4-0",
	"warning: x\nceph version 18.2.1-262.el9cp (4857b2aa) reef (stable)":                                  "18.2.1-262",
	"ceph version 19.0.0-1234-gabcdef (abcdef) squid (dev)":                                               "19.0.0-1234",
	"20.2.4-0": "20.2.4-0",
	"ceph version Development (no_version) squid (dev)": "",
	"busybox 1.36.1": "",
	"20.2.99999":     "",
	"":               "",
}

func TestParseVersion(t *testing.T) {
	for text, want := range versionTexts {
		got, err := ParseVersion(text)
		if (err != nil) != (want == "") || err == nil && got.String() != want {
			t.Errorf("%q: got %v, %v; want %q", text, got, err, want)
		}
	}
}

func FuzzParseVersion(f *testing.F) {
	for text := range versionTexts {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if v, err := ParseVersion(text); err == nil {
			if again, err := ParseVersion(v.String()); again != v {
				t.Errorf("%v read back as %v, %v", v, again, err)
			}
		}
	})
}

func TestSupportsAES256K(t *testing.T) {
	for v, want := range map[Version]bool{
		{18, 2, 9, 0}: false, {19, 2, 5, 9}: false, {19, 2, 6, 0}: true, {20, 2, 3, 0}: false, {20, 2, 4, 0}: true, {21, 2, 0, 0}: true,
	} {
		if v.SupportsAES256K() != want {
			t.Errorf("%v: want %v", v, want)
		}
	}
}

func TestKeys(t *testing.T) {
	for keyType, shape := range map[KeyType]string{AES: "AQ 40", AES256K: "Ag 60"} {
		key, err := NewKey(keyType)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := KeyTypeOf(key); got != keyType || fmt.Sprint(key[:2], " ", len(key)) != shape {
			t.Errorf("a new %s key of %d characters reads as %q, %v", keyType, len(key), got, err)
		}
		if shown := fmt.Sprintf("%v %+v %#v %+v", Keyring{{Key: key}}, User{Key: key}, Target{Key: key},
			&Target{Key: key}); strings.Contains(shown, key) {
			t.Errorf("printing shows the key: %s", shown)
		}
	}
	for _, bad := range []string{"", "admin-secret", zeroKey + "\n", zeroKey[:36], "Ag" + zeroKey[2:], "Aw" + zeroKey[2:]} {
		if got, err := KeyTypeOf(bad); err == nil {
			t.Errorf("%q reads as %s", bad, got)
		}
	}
}

func FuzzKeyringReadsBackOrIsRefused(f *testing.F) {
	f.Add("client.a", "mon", `allow command "a b", allow command 'c\d' # ; =`)
	f.Add("client.a]\n[client.admin", "mon", "allow r")
	f.Add("client.a", "mon", "allow r\"\n[client.admin]\ncaps mon = \"allow *")
	f.Add("mon.", "mon = x\ncaps osd", "")
	f.Fuzz(func(t *testing.T, entity, daemon, grant string) {
		keyring := Keyring{{Entity: entity, Key: zeroKey, Caps: Caps{daemon: grant}}}
		text, err := keyring.Format()
		if err != nil {
			return
		}
		if got, err := ParseKeyring(text); !cmp.Equal(got, keyring, cmpopts.EquateEmpty()) {
			t.Errorf("%q read back as %v, %v", text, got, err)
		}
	})
}

func FuzzParseKeyring(f *testing.F) {
	f.Add("\n[mon.]\n\tkey = " + zeroKey + "\n\tcaps mon = \"allow *\"\n\n# note\n[client.admin]\nkey=" + zeroKey + "\r\nauid = 0\n")
	f.Add("key = " + zeroKey)
	f.Add("[client.a]\n" + zeroKey[:38])
	f.Add("[")
	f.Fuzz(func(t *testing.T, text string) {
		keyring, err := ParseKeyring(text)
		if err != nil && strings.Contains(err.Error(), zeroKey[:20]) {
			t.Errorf("the error quotes the key: %v", err)
		}
		for _, user := range keyring {
			if _, err := KeyTypeOf(user.Key); err != nil {
				t.Errorf("accepted %s: %v", user, err)
			}
		}
	})
}

func TestMonHost(t *testing.T) {
	for address, want := range map[string]string{
		"192.0.2.1:6789":     "[v2:192.0.2.1:3300,v1:192.0.2.1:6789]",
		"[2001:db8::1]:3300": "[v2:[2001:db8::1]:3300]",
		"192.0.2.1:7000":     "192.0.2.1:7000",
		"mon.example:6789":   "mon.example:6789",
		"192.0.2.1":          "",
		"192.0.2.1:0":        "",
		"a,b:6789":           "",
		"[fe80::1%a b]:6789": "",
	} {
		if got, err := MonHost([]string{address}); got != want || (err != nil) != (want == "") {
			t.Errorf("%s: got %q, %v; want %q", address, got, err, want)
		}
	}
}
