package harness

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/corvid-operator/corvid/e2e/radosclient/wire"
)

// client is a connection to Ceph, held by a radosclient process. It starts on first use, and again after it fails.
type client struct {
	cluster *Cluster

	mutex    sync.Mutex
	requests *json.Encoder
	replies  *json.Decoder
	stop     func() error
}

func (c *client) start() error {
	ctx, cancel := context.WithCancel(c.cluster.lab.Ctx)
	cmd := c.cluster.ToolCommand(ctx, "./radosclient")
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	stdin, inErr := cmd.StdinPipe()
	stdout, outErr := cmd.StdoutPipe()
	err := errors.Join(cmd.Err, inErr, outErr)
	if err == nil {
		err = errors.Join(c.installProgram(), cmd.Start())
	}
	if err != nil {
		cancel()
		return err
	}
	c.requests, c.replies = json.NewEncoder(stdin), json.NewDecoder(stdout)
	c.stop = func() error {
		cancel()
		c.stop = nil
		err := cmd.Wait()
		return fmt.Errorf("radosclient ended (%w): %s", err, bytes.TrimSpace(stderr.Bytes()))
	}
	return nil
}

func (c *client) installProgram() error {
	path := filepath.Join(c.cluster.ClientDir(), "radosclient")
	if exists(path) {
		return nil
	}
	program, err := os.ReadFile(filepath.Join(c.cluster.lab.build, "radosclient"))
	if err != nil {
		return err
	}
	return os.WriteFile(path, program, 0o755)
}

func (c *client) call(request wire.Request) ([]byte, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.stop == nil {
		if err := c.start(); err != nil {
			return nil, err
		}
	}
	var reply wire.Reply
	if c.requests.Encode(request) != nil || c.replies.Decode(&reply) != nil {
		return nil, c.stop()
	}
	if reply.Error == "" {
		return reply.Data, nil
	}
	if reply.Reconnect {
		// The mons or the key may have changed for good, so the next call connects afresh.
		return nil, fmt.Errorf("%s; %w", reply.Error, c.stop())
	}
	return nil, errors.New(reply.Error)
}

func (c *client) command(command []byte) ([]byte, error) {
	return c.call(wire.Request{Op: wire.Command, Data: command})
}

func (c *client) close() {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.stop != nil {
		_ = c.stop() // it always reports that the process ended
	}
}
