package ceph

import (
	"encoding/base64"
	"fmt"
	"strings"
	"testing"
)

// The first seed is spelt as the mgr's peer_bootstrap create spells it.
func FuzzFSMirrorToken(f *testing.F) {
	const cephs = `{"fsid": "0df17217-dfcd-4030-9079-367985d42eab", "filesystem": "backup", "user": "client.mirror", "site_name": "far", ` +
		`"key": "` + zeroKey + `", "mon_host": "[v2:192.0.2.1:3300,v1:192.0.2.1:6789] [v2:192.0.2.2:3300]"}`
	for _, text := range []string{cephs, strings.Replace(cephs, "far", "a@b", 1), strings.Replace(cephs, "client.", "", 1), "{}", "null"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		token, err := ParseFSMirrorToken([]byte(base64.StdEncoding.EncodeToString([]byte(text)) + "\n"))
		if shown := fmt.Sprintf("%v %#v %v", token, token, err); strings.Contains(shown, zeroKey) {
			t.Errorf("the key shows in %s", shown)
		}
		if err != nil {
			if text == cephs {
				t.Fatal(err)
			}
			return
		}
		if again, err := ParseFSMirrorToken(token.Encode()); err != nil || again != token || strings.Contains(token.User+token.Site, "@") {
			t.Errorf("%v came back as %v: %v", token, again, err)
		}
	})
}
