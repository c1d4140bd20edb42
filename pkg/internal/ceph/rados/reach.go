package rados

import (
	"context"
	"net"
	"strconv"
	"time"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
)

const (
	knockGap = 100 * time.Millisecond
	// stragglerWait is how long a minority of listening mons waits for company. It may be all that is left of an old list.
	stragglerWait = time.Second
)

// listening waits for mons that accept a connection, and returns those. librados is kept from the others because
// it spins, at the cost of a whole core, on an address that is rejected by ICMP, as a Service with no pod is.
func listening(ctx context.Context, mons []string) ([]string, error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	answered := make(chan string, len(mons))
	for _, mon := range mons {
		go func() {
			for !accepts(ctx, mon) {
				select {
				case <-ctx.Done():
					return
				case <-time.After(knockGap):
				}
			}
			answered <- mon
		}()
	}
	var found []string
	var enough <-chan time.Time
	for len(found) <= len(mons)/2 {
		select {
		case mon := <-answered:
			if found = append(found, mon); enough == nil {
				enough = time.After(stragglerWait)
			}
		case <-enough:
			return found, nil
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	return found, nil
}

// accepts tries both protocols of a mon that has both, since a firewall may pass only one.
func accepts(ctx context.Context, mon string) bool {
	addresses := []string{mon}
	host, port, _ := net.SplitHostPort(mon)
	if net.ParseIP(host) == nil {
		return true // a name may take longer to resolve than a knock has, so it is left to librados
	}
	if port == strconv.Itoa(ceph.Msgr1Port) {
		addresses = []string{net.JoinHostPort(host, strconv.Itoa(ceph.Msgr2Port)), mon}
	}
	// A lost first packet is sent again after a second.
	dialer := net.Dialer{Timeout: 1500 * time.Millisecond}
	for _, address := range addresses {
		if conn, err := dialer.DialContext(ctx, "tcp", address); err == nil {
			_ = conn.Close()
			return true
		}
	}
	return false
}
