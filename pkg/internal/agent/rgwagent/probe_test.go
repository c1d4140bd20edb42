package rgwagent

import (
	"bufio"
	"encoding/binary"
	"net"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"runtime"
	"testing"
)

func TestT4ProbeTellsAFrozenGatewayFromASlowCluster(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the probe reads /proc")
	}
	refusing := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(http.StatusForbidden)
	}))
	defer refusing.Close()
	// As for a frozen process, the kernel takes the connection and nobody reads it.
	frozen, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = frozen.Close() })
	if err := Probe(t.Context(), refusing.URL, "absent"); err != nil {
		t.Errorf("a refusal is an answer: %v", err)
	}
	for name, tc := range map[string]struct {
		url, reply string
		passes     bool
	}{
		"frozen":        {"http://" + frozen.Addr().String(), "", false},
		"slow":          {"http://" + frozen.Addr().String(), `{"version":"20.2.4"}`, true},
		"not listening": {"http://127.0.0.1:0", `{"version":"20.2.4"}`, false},
	} {
		dir := t.TempDir()
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			socket, err := net.Listen("unix", filepath.Join(dir, "s.1.2.asok"))
			if err != nil {
				t.Fatal(err)
			}
			defer func() { _ = socket.Close() }()
			if tc.reply != "" {
				go answerOnce(socket, tc.reply)
			}
			if err := Probe(t.Context(), tc.url, filepath.Join(dir, "s.asok")); (err == nil) != tc.passes {
				t.Errorf("got %v", err)
			}
		})
	}
}

func answerOnce(socket net.Listener, reply string) {
	if conn, err := socket.Accept(); err == nil {
		_, _ = bufio.NewReader(conn).ReadString(0)
		_, _ = conn.Write(append(binary.BigEndian.AppendUint32(nil, uint32(len(reply))), reply...))
		_ = conn.Close()
	}
}
