package asok

import (
	"bufio"
	"encoding/binary"
	"errors"
	"net"
	"path/filepath"
	"testing"
)

// answer serves one request, and passes it on.
func answer(t *testing.T, reply string, cutShort bool) (socket string, request <-chan string) {
	t.Helper()
	socket = filepath.Join(t.TempDir(), "s")
	listener, err := net.Listen("unix", socket)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	requests := make(chan string, 1)
	go func() {
		conn, err := listener.Accept()
		if err != nil {
			return
		}
		defer func() { _ = conn.Close() }()
		text, _ := bufio.NewReader(conn).ReadString(0)
		requests <- text
		frame := append(binary.BigEndian.AppendUint32(nil, uint32(len(reply))), reply...)
		if cutShort {
			frame = frame[:len(frame)-1]
		}
		_, _ = conn.Write(frame)
	}()
	return socket, requests
}

func TestAsk(t *testing.T) {
	socket, request := answer(t, `{"state":"leader"}`, false)
	reply, err := Ask(t.Context(), socket, "mon_status")
	if got := <-request; err != nil || string(reply) != `{"state":"leader"}` || got != `{"format":"json","prefix":"mon_status"}`+"\x00" {
		t.Errorf("sent %q, got %q, %v", got, reply, err)
	}
}

func TestARefusalDiffersFromABrokenReply(t *testing.T) {
	for cutShort, refusal := range map[bool]bool{false: true, true: false} {
		socket, _ := answer(t, "ERROR: (22) Invalid argument\n", cutShort)
		_, err := Ask(t.Context(), socket, "status")
		if _, refused := errors.AsType[*Refusal](err); err == nil || refused != refusal {
			t.Errorf("cut short %t: got %v", cutShort, err)
		}
	}
}
