package asok

import (
	"bufio"
	"net"
	"os"
	"testing"
)

func TestEveryGatewayOfANameIsTold(t *testing.T) {
	t.Chdir(t.TempDir())
	const socket = "ceph-client.rgw.s.a.asok"
	if err := os.WriteFile("ceph-client.rgw.s.a.1.10.asok", nil, 0o600); err != nil {
		t.Fatal(err)
	}
	if err := TellAll(t.Context(), socket, "log reopen"); err == nil {
		t.Error("a socket that was left behind counted as an answer")
	}
	told := make(chan string, 2)
	for _, name := range []string{"ceph-client.rgw.s.a.1.20.asok", "ceph-client.rgw.s.a.1.30.asok"} {
		listener, err := net.Listen("unix", name)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = listener.Close() })
		go func() {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			defer func() { _ = conn.Close() }()
			request, _ := bufio.NewReader(conn).ReadString(0)
			told <- request
			_, _ = conn.Write([]byte{0, 0, 0, 2, '{', '}'})
		}()
	}
	if err := TellAll(t.Context(), socket, "log reopen"); err != nil || len(told) != 2 {
		t.Errorf("%d gateways were told: %v", len(told), err)
	}
}
