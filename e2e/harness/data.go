package harness

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"time"

	"github.com/corvid-operator/corvid/e2e/radosclient/wire"
)

// DataPool holds the objects that the harness writes. Its size is the cluster's default.
const DataPool = "e2e"

const contentSize = 16 << 10

// content is 16 KiB that only this object holds.
func content(object string) []byte {
	sum := sha256.Sum256([]byte(object))
	return bytes.Repeat(sum[:], contentSize/len(sum))
}

func (c *client) write(object string) error {
	_, err := c.call(wire.Request{Op: wire.Write, Pool: DataPool, Object: object, Data: content(object)})
	return err
}

func (c *client) check(objects []string) error {
	for _, object := range objects {
		data, err := c.call(wire.Request{Op: wire.Read, Pool: DataPool, Object: object})
		if err != nil {
			return fmt.Errorf("read %s: %w", object, err)
		}
		if !bytes.Equal(data, content(object)) {
			return fmt.Errorf("object %s came back changed, with %d bytes", object, len(data))
		}
	}
	return nil
}

func (c *Cluster) ensurePool() {
	c.lab.T.Helper()
	c.lab.Must(poll(c.lab.Ctx, time.Minute, func() error {
		return c.Query(nil, "osd pool create", "pool", DataPool, "pg_num", 8, "autoscale_mode", "off")
	}))
	c.lab.Must(c.Query(nil, "osd pool application enable", "pool", DataPool, "app", "e2e"))
}

// WriteData writes enough new objects to reach every OSD of a lab cluster, and reads them back.
func (c *Cluster) WriteData() {
	c.lab.T.Helper()
	c.ensurePool()
	for range 16 {
		object := fmt.Sprint("object-", len(c.written))
		c.lab.Must(c.client.write(object))
		c.written = append(c.written, object)
	}
	c.CheckData()
}

// CheckData reads back, over a new connection, all that WriteData wrote.
func (c *Cluster) CheckData() {
	c.lab.T.Helper()
	if len(c.written) == 0 {
		c.lab.T.Fatal("nothing was written, so there is nothing to check")
	}
	c.lab.Must(c.readBack(c.written))
	c.lab.Logf("%d objects read back equal", len(c.written))
}

func (c *Cluster) readBack(objects []string) error {
	reader := &client{cluster: c}
	defer reader.close()
	return reader.check(objects)
}
