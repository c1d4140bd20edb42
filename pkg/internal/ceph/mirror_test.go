package ceph_test

import (
	"encoding/base64"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
)

const peerKey = "AQAAAAAAAAAAABAAAAAAAAAAAAAAAAAAAAAAAA=="

var peerToken = ceph.MirrorToken{
	FSID: "0b5c6a1e-52c4-4b0e-9f43-6d1f6f0f3c11", ClientID: "rbd-mirror-peer", Key: peerKey,
	MonHost: "[v2:192.0.2.1:3300/0,v1:192.0.2.1:6789/0]",
}

func TestParseMonHostReadsWhatTokensHold(t *testing.T) {
	for monHost, want := range map[string][]string{
		"[v2:192.0.2.1:3300/0,v1:192.0.2.1:6789/0],[v2:192.0.2.2:3300]":    {"192.0.2.1:6789", "192.0.2.2:3300"},
		"[v2:[2001:db8::1]:3300,v1:[2001:db8::1]:6789] [2001:db8::2]:3300": {"[2001:db8::1]:6789", "[2001:db8::2]:3300"},
		"192.0.2.1;v2:192.0.2.2, mon.example.test":                         {"192.0.2.1:6789", "192.0.2.2:3300", "mon.example.test:6789"},
		"": nil, "192.0.2.1:0": nil, "--keyring=/x": nil,
	} {
		if got, err := ceph.ParseMonHost(monHost); !slices.Equal(got, want) || (err == nil) != (want != nil) {
			t.Errorf("%q: got %q, %v", monHost, got, err)
		}
	}
}

func TestABadTokenIsExplainedAndNotQuoted(t *testing.T) {
	edited := func(edit func(*ceph.MirrorToken)) string {
		token := peerToken
		edit(&token)
		return string(token.Encode())
	}
	for text, want := range map[string]string{
		"": "empty", peerKey + "!": "not base64", peerKey: "JSON",
		base64.StdEncoding.EncodeToString(peerToken.Encode()):              "once too often",
		edited(func(t *ceph.MirrorToken) { t.FSID = "" }):                  "no fsid",
		edited(func(t *ceph.MirrorToken) { t.MonHost = peerKey }):          "mon number 1",
		edited(func(t *ceph.MirrorToken) { t.ClientID = "a\n" + peerKey }): "client_id",
		edited(func(t *ceph.MirrorToken) { t.Key = peerKey[:20] }):         "key",
	} {
		if _, err := ceph.ParseMirrorToken([]byte(text)); err == nil || !strings.Contains(err.Error(), want) ||
			strings.Contains(err.Error(), "AQAA") {
			t.Errorf("want %q, got %v", want, err)
		}
	}
	if shown := fmt.Sprintf("%v %+v %#v", peerToken, peerToken, peerToken); strings.Contains(shown, peerKey) {
		t.Errorf("a token prints its key: %s", shown)
	}
}

func FuzzMirrorToken(f *testing.F) {
	f.Add(append(peerToken.Encode(), '\n'))
	f.Fuzz(func(t *testing.T, text []byte) {
		token, err := ceph.ParseMirrorToken(text)
		if err != nil {
			return
		}
		if again, err := ceph.ParseMirrorToken(token.Encode()); err != nil || again != token {
			t.Errorf("%v reads back as %v, %v", token, again, err)
		}
	})
}

func TestAToolsFailureIsTheSameEachTime(t *testing.T) {
	err := ceph.ToolCall{Command: "rbd mirror pool disable"}.Failure(16,
		"2026-01-02T03:04:05.678+0000 7f3a9c0ff640 -1 librbd::api::Mirror: mode_set: mirror peers still registered\n")
	if want := "ceph rbd mirror pool disable: mirror peers still registered (device or resource busy)"; err.Error() != want {
		t.Errorf("got %q", err)
	}
}
