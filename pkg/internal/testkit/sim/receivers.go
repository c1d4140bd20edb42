package sim

import (
	"context"
	"errors"
	"net"
	"sync"
)

type receivers struct{ sync.Map }

// Listen has the receiver of a topic, at host:port, answer the operator. No network is used.
func (w *World) Listen(address string) { State[receivers](w).Store(address, true) }

// DialContext stands in for the network when the operator tries a receiver.
func (t gatewayTransport) DialContext(_ context.Context, _, address string) (net.Conn, error) {
	if _, listens := State[receivers](t.world).Load(address); !listens {
		return nil, errors.New("connection refused")
	}
	ours, theirs := net.Pipe()
	return ours, theirs.Close()
}
