package nfsagent

import (
	"encoding/hex"
	"errors"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestPing(t *testing.T) {
	const call = "80000028 00000001 00000000 00000002 000186a3 00000004 00000000 00000000 00000000 00000000 00000000"
	for answer, serves := range map[string]bool{
		"80000018 00000001 00000001 00000000 00000000 00000000 00000000":                   true,
		"80000020 00000001 00000001 00000000 00000000 00000000 00000002 00000003 00000003": false, // only NFSv3
		hex.EncodeToString([]byte("HTTP/1.1 400 Bad Request\r\n\r\n")):                     false,
		"": false,
	} {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			t.Fatal(err)
		}
		result := make(chan error, 1)
		go func() { result <- ping(listener.Addr().String()) }()
		conn, err := listener.Accept()
		if err != nil {
			t.Fatal(err)
		}
		got := make([]byte, 44)
		_, readErr := io.ReadFull(conn, got)
		reply, hexErr := hex.DecodeString(strings.ReplaceAll(answer, " ", ""))
		_, writeErr := conn.Write(reply)
		if err := errors.Join(readErr, hexErr, writeErr, conn.Close(), listener.Close()); err != nil {
			t.Fatal(err)
		}
		if hex.EncodeToString(got) != strings.ReplaceAll(call, " ", "") {
			t.Errorf("the call is %x", got)
		}
		if err := <-result; (err == nil) != serves {
			t.Errorf("the answer %q gave %v", answer, err)
		}
	}
}

func TestIdentityFiles(t *testing.T) {
	const imagesSwitch = "passwd:  files systemd\nhosts: files dns\ngroup: files\n"
	for name, test := range map[string]struct {
		id      identity
		mounted bool
		want    map[string]string
	}{
		"nothing":                {want: map[string]string{"nsswitch.conf": imagesSwitch, "krb5.conf": "", "idmapd.conf": ""}},
		"the image's own keytab": {id: identity{kerberos: true}, want: map[string]string{"krb5.keytab": "built in", "idmapd.conf": ""}},
		"all": {id: identity{kerberos: true, sssd: true, domain: "example.net"}, mounted: true, want: map[string]string{
			"krb5.keytab": "mounted", "idmapd.conf": "[General]\nDomain = example.net\n",
			"krb5.conf":     "[logging]\ndefault = STDERR\n\nincludedir /etc/krb5.conf.rook/\n",
			"nsswitch.conf": "passwd: files sss\ngroup: files sss\nnetgroup: sss\nhosts: files dns\n",
		}},
	} {
		root, files := t.TempDir(), map[string]string{"nsswitch.conf": imagesSwitch, "krb5.keytab": "built in"}
		if test.mounted {
			files["corvid/keytab/krb5.keytab"] = "mounted"
		}
		for file, text := range files {
			path := filepath.Join(root, "etc", file)
			if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
				t.Fatal(err)
			}
		}
		if err := errors.Join(test.id.write(root), test.id.write(root)); err != nil {
			t.Fatal(err)
		}
		for file, want := range test.want {
			if got, _ := os.ReadFile(filepath.Join(root, "etc", file)); string(got) != want {
				t.Errorf("%s: %s holds %q, not %q", name, file, got, want)
			}
		}
	}
}
