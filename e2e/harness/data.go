package harness

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"sync"
	"time"

	"github.com/corvid-operator/corvid/e2e/radosclient/wire"
)

// DataPool holds the objects that the harness writes. Its size is the cluster's default.
const DataPool = "e2e"

// content is 16 KiB that only this object holds.
func content(object string) []byte {
	sum := sha256.Sum256([]byte(object))
	return bytes.Repeat(sum[:], 512)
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
	c.checkObjects(c.written)
}

func (c *Cluster) checkObjects(objects []string) {
	c.lab.T.Helper()
	if len(objects) == 0 {
		c.lab.T.Fatal("nothing was written, so there is nothing to check")
	}
	reader := &client{cluster: c}
	defer reader.close()
	c.lab.Must(reader.check(objects))
	c.lab.Logf("%d objects read back equal", len(objects))
}

// Writer writes numbered objects in the background, five a second.
type Writer struct {
	cluster *Cluster
	stop    func()
	result  Writes
	acked   []string
}

// Writes is what a Writer saw.
type Writes struct {
	Acknowledged, Failed int
	LongestStall         time.Duration // between two acknowledgements
}

// StartWriter starts a Writer.
func (c *Cluster) StartWriter() *Writer {
	c.lab.T.Helper()
	c.ensurePool()
	stop, done := make(chan struct{}), make(chan struct{})
	w := &Writer{cluster: c, stop: sync.OnceFunc(func() { close(stop); <-done })}
	go func() {
		defer close(done)
		w.run(stop)
	}()
	return w
}

func (w *Writer) run(stop <-chan struct{}) {
	writer := &client{cluster: w.cluster}
	defer writer.close()
	start := time.Now()
	for n, last := 0, start; ; n++ {
		object := fmt.Sprintf("writer-%d-%d", start.UnixNano(), n)
		err := writer.write(object)
		w.result.LongestStall = max(w.result.LongestStall, time.Since(last))
		if err != nil {
			w.result.Failed++
		} else {
			w.acked, last = append(w.acked, object), time.Now()
		}
		select {
		case <-stop:
			return
		case <-w.cluster.lab.Ctx.Done():
			return
		case <-time.After(200 * time.Millisecond):
		}
	}
}

// StopAndCheck stops writing, and fails the test unless every acknowledged write reads back.
func (w *Writer) StopAndCheck() Writes {
	w.cluster.lab.T.Helper()
	w.stop()
	w.result.Acknowledged = len(w.acked)
	w.cluster.checkObjects(w.acked)
	w.cluster.lab.Logf("writes: %+v", w.result)
	return w.result
}
