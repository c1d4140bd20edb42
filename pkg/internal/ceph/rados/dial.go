package rados

import (
	"context"
	"fmt"
	"math"
	"net"
	"strconv"
	"strings"
	"syscall"
	"time"

	librados "github.com/ceph/go-ceph/rados"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
)

var _ ceph.Dialer = Dial

// Dial connects to a cluster. It reads no ceph.conf, keyring file or environment variable.
func Dial(ctx context.Context, t ceph.Target) (ceph.Conn, error) {
	if err := t.Validate(); err != nil {
		return nil, err
	}
	reachable, err := withListeningMons(ctx, t)
	if err != nil {
		return nil, fmt.Errorf("%v: %w", t, err)
	}
	cluster, err := configure(reachable)
	if err != nil {
		return nil, err
	}
	c := &conn{cluster: cluster, target: t, timeout: t.CallTimeout(), slots: make(chan struct{}, maxCalls), closed: make(chan struct{})}
	fsid, err := call(ctx, c, "connect", func(cluster *librados.Conn) (string, error) {
		if err := cluster.Connect(); err != nil {
			return "", translate("connect", "", err)
		}
		fsid, err := cluster.GetFSID()
		return fsid, translate("fsid", "", err)
	})
	if err == nil && t.FSID != "" && !strings.EqualFold(fsid, t.FSID) {
		err = fmt.Errorf("%w: their fsid is %s, not %s", ceph.ErrWrongCluster, fsid, t.FSID)
	}
	if err != nil {
		c.Close()
		return nil, fmt.Errorf("%v: %w", t, err)
	}
	return c, nil
}

func withListeningMons(ctx context.Context, t ceph.Target) (ceph.Target, error) {
	limited, cancel := context.WithTimeout(ctx, t.CallTimeout())
	defer cancel()
	mons, err := listening(limited, t.Mons)
	switch {
	case err == nil:
		t.Mons = mons
	case ctx.Err() != nil:
		err = fmt.Errorf("no mon accepts a connection: %w", err)
	default:
		err = ceph.NewError("connect", syscall.ETIMEDOUT, fmt.Sprintf("no mon accepted a connection within %v", t.CallTimeout()))
	}
	return t, err
}

func configure(t ceph.Target) (*librados.Conn, error) {
	monHost, err := ceph.MonHost(t.Mons)
	if err != nil {
		return nil, err
	}
	cluster, err := librados.NewConnWithClusterAndUser("ceph", t.Entity())
	if err != nil {
		return nil, translate("create a handle", "", err)
	}
	seconds := strconv.Itoa(int(math.Ceil(t.CallTimeout().Seconds())))
	for name, value := range map[string]string{
		"mon_host": monHost,
		"key":      t.Key,
		"keyring":  "/dev/null",

		"client_mount_timeout": seconds,
		"rados_mon_op_timeout": seconds,
		"rados_osd_op_timeout": seconds,

		// By default a silent mon is kept for 30 s, and the hunt for another backs off to 30 s.
		"mon_client_ping_interval":              "2",
		"mon_client_ping_timeout":               "6",
		"mon_client_hunt_interval":              "1",
		"mon_client_hunt_interval_max_multiple": "4",

		// Set here, these also beat whatever the cluster's own configuration says for clients.
		"admin_socket":  "",
		"log_file":      "",
		"log_to_stderr": "false",
		"err_to_stderr": "false",
		// Nor does it keep entries in memory, for a crash dump that would go nowhere.
		"log_max_recent": "1",
		"debug_monc":     "0/0",
		"debug_auth":     "0/0",
		"debug_rados":    "0/0",
		"debug_mgrc":     "0/0",

		// A survey of a filesystem must see every user's files, and their snapshots.
		"client_permissions": "false",
		"client_snapdir":     snapshotDir,

		"ms_async_op_threads": "1",
	} {
		if err := cluster.SetConfigOption(name, value); err != nil {
			cluster.Shutdown()
			return nil, translate("set option "+name, "", err)
		}
	}
	return cluster, nil
}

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
