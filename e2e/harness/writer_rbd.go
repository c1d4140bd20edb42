package harness

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"time"
)

// rbdPause is long, since each write starts a process.
const rbdPause = 2 * time.Second

// rbdImage keeps piece n in the n-th block of one image.
type rbdImage struct {
	cluster *Cluster
	name    string
}

// StartRBDWriter makes an image in a pool, and writes one more block of it every two seconds.
func (c *Cluster) StartRBDWriter(pool string) *Writer {
	c.lab.T.Helper()
	image := rbdImage{c, pool + "/writer"}
	end, _ := c.lab.Ctx.Deadline()
	kib := int(time.Until(end)/rbdPause+1) * contentSize >> 10
	// Small objects reach every OSD, and without a lock a write that was cut off cannot hold up the next.
	c.Tool("rbd", "create", image.name, "--size", fmt.Sprint(kib, "K"), "--object-size", "64K", "--image-feature", "layering")
	return c.lab.startWriter("RBD", image, rbdPause)
}

func (i rbdImage) block(n int) []byte { return content(fmt.Sprint(i.name, n)) }

// write uses import-diff, the one command of rbd's that writes at an offset.
func (i rbdImage) write(n int) error {
	diff := binary.LittleEndian.AppendUint64([]byte("rbd diff v1\nw"), uint64(n)*contentSize)
	diff = binary.LittleEndian.AppendUint64(diff, contentSize)
	diff = append(append(diff, i.block(n)...), 'e')
	if err := os.WriteFile(filepath.Join(i.cluster.ClientDir(), "writer.diff"), diff, 0o600); err != nil {
		return err
	}
	_, err := i.cluster.TryTool("rbd", "import-diff", "--no-progress", "writer.diff", i.name)
	return err
}

func (i rbdImage) check(written []int) error {
	if _, err := i.cluster.TryTool("rbd", "export", "--no-progress", i.name, "writer.image"); err != nil {
		return err
	}
	data, err := os.ReadFile(filepath.Join(i.cluster.ClientDir(), "writer.image"))
	if err != nil {
		return err
	}
	for _, n := range written {
		if !bytes.HasPrefix(data[min(n*contentSize, len(data)):], i.block(n)) {
			return fmt.Errorf("block %d of image %s came back changed", n, i.name)
		}
	}
	return nil
}

func (rbdImage) close() {}
