// Radosclient is the tests' lasting connection to Ceph. It runs in the lab's Ceph root, whose librados
// can read the cluster's keys, and answers one JSON request per line.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"syscall"

	"github.com/ceph/go-ceph/rados"

	"github.com/corvid-operator/corvid/e2e/radosclient/wire"
)

var lostConnection = []syscall.Errno{syscall.ETIMEDOUT, syscall.EACCES, syscall.EPERM}

func main() {
	if err := serve(os.Stdin, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "radosclient:", err)
		os.Exit(1)
	}
}

func serve(in io.Reader, out io.Writer) error {
	conn, err := rados.NewConn()
	if err != nil {
		return err
	}
	if err := conn.ReadDefaultConfigFile(); err != nil {
		return err
	}
	if err := conn.Connect(); err != nil {
		return fmt.Errorf("connect: %w", err)
	}
	requests, replies := json.NewDecoder(in), json.NewEncoder(out)
	for {
		var request wire.Request
		if err := requests.Decode(&request); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		var reply wire.Reply
		if reply.Data, err = answer(conn, request); err != nil {
			var coded interface{ ErrorCode() int }
			reply.Error = err.Error()
			reply.Reconnect = errors.As(err, &coded) && slices.Contains(lostConnection, syscall.Errno(-coded.ErrorCode()))
		}
		if err := replies.Encode(reply); err != nil {
			return err
		}
	}
}

func answer(conn *rados.Conn, r wire.Request) ([]byte, error) {
	if r.Op == wire.Command {
		out, status, err := conn.MonCommand(r.Data)
		if err != nil {
			return nil, fmt.Errorf("%w: %s", err, status)
		}
		return out, nil
	}
	pool, err := conn.OpenIOContext(r.Pool)
	if err != nil {
		return nil, fmt.Errorf("open pool %s: %w", r.Pool, err)
	}
	defer pool.Destroy()
	if r.Op == wire.Write {
		return nil, pool.WriteFull(r.Object, r.Data)
	}
	stat, err := pool.Stat(r.Object)
	if err != nil {
		return nil, err
	}
	data := make([]byte, stat.Size)
	n, err := pool.Read(r.Object, data, 0)
	return data[:max(n, 0)], err
}
