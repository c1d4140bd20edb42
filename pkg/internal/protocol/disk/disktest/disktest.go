// Package disktest builds a node's /sys, /dev and udev records from plain files, for tests.
package disktest

import (
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
)

// Node is a node whose disks are sparse files in a temporary directory.
type Node struct {
	disk.Host
	t testing.TB
}

// NewNode returns a node with no disks.
func NewNode(t testing.TB) *Node {
	root := t.TempDir()
	n := &Node{t: t, Host: disk.Host{Sys: root + "/sys", Dev: root + "/dev", Udev: root + "/udev", Init: root + "/init", PlainFiles: true}}
	n.writeFile(n.Init+"/mountinfo", "")
	n.must(os.MkdirAll(n.Sys+"/class/block", 0o755))
	n.must(os.MkdirAll(n.Dev, 0o755))
	return n
}

// Add attaches a blank disk and returns the path of its file.
func (n *Node) Add(name string, size int64) string { return n.add(name, name, size) }

// AddPartition adds a blank partition to a disk and returns the path of its file.
func (n *Node) AddPartition(parent, name string, size int64) string {
	path := n.add(name, parent+"/"+name, size)
	n.SetAttribute(name, "partition", "1")
	return path
}

func (n *Node) add(name, dir string, size int64) string {
	dir = filepath.Join(n.Sys, "devices", dir)
	n.must(os.MkdirAll(dir, 0o755))
	n.must(os.Symlink(dir, filepath.Join(n.Sys, "class/block", name)))
	n.SetAttribute(name, "dev", number(name))
	n.writeFile(n.Path(name), "")
	n.Resize(name, size)
	return n.Path(name)
}

// Resize changes a disk's size.
func (n *Node) Resize(name string, size int64) {
	n.SetAttribute(name, "size", fmt.Sprint(size/512))
	n.must(os.Truncate(n.Path(name), size))
}

// SetAttribute writes a file in a disk's sysfs directory.
func (n *Node) SetAttribute(name, attribute, value string) {
	n.writeFile(filepath.Join(n.Sys, "class/block", name, attribute), value+"\n")
}

// SetUdev writes a disk's udev record, with lines such as "S:disk/by-id/x" and "E:ID_BUS=usb".
func (n *Node) SetUdev(name, record string) { n.writeFile(n.Udev+"/data/b"+number(name), record) }

// Link makes a symbolic link among the node's own files.
func (n *Node) Link(path, target string) {
	path = filepath.Join(n.Init, "root", path)
	n.must(os.MkdirAll(filepath.Dir(path), 0o755))
	n.must(os.Symlink(target, path))
}

// MapBlockVolume does what a kubelet does to give a pod a disk as a block volume. A link stands in for its bind mount.
func (n *Node) MapBlockVolume(name, volume string) {
	path := "/srv/kube let/plugins/kubernetes.io/csi/volumeDevices/" + volume + "/dev/pod-uid"
	n.Link(path, "/dev/"+name)
	mounts, err := os.ReadFile(n.Init + "/mountinfo")
	n.must(err)
	mount := fmt.Sprintf("90 25 0:5 /%s %s rw - devtmpfs udev rw\n", name, strings.ReplaceAll(path, " ", `\040`))
	n.writeFile(n.Init+"/mountinfo", string(mounts)+mount)
}

// CopyTo attaches to another node a disk with the same size and BlueStore label.
func (n *Node) CopyTo(name string, other *Node, otherName string) {
	d := n.InspectOne(name)
	other.Add(otherName, int64(d.Size))
	other.WriteLabel(otherName, *d.Label)
}

// Write puts data on a disk.
func (n *Node) Write(name string, offset int64, data []byte) {
	file, err := os.OpenFile(n.Path(name), os.O_WRONLY, 0)
	n.must(err)
	_, err = file.WriteAt(data, offset)
	n.must(err)
	n.must(file.Close())
}

// WriteLabel puts a BlueStore label at the start of a disk.
func (n *Node) WriteLabel(name string, label disk.Label) {
	block, err := label.Encode()
	n.must(err)
	n.Write(name, 0, block)
}

// WriteFilesystem puts the signature of ext4 on a disk.
func (n *Node) WriteFilesystem(name string) { n.Write(name, 1080, []byte{0x53, 0xef}) }

func number(name string) string { return fmt.Sprintf("8:%d", crc32.ChecksumIEEE([]byte(name))) }

func (n *Node) writeFile(path, text string) {
	n.must(os.MkdirAll(filepath.Dir(path), 0o755))
	n.must(os.WriteFile(path, []byte(text), 0o644))
}

func (n *Node) must(err error) {
	n.t.Helper()
	if err != nil {
		n.t.Fatal(err)
	}
}

// Digest stands for all the places of a disk that making an OSD would write.
func (n *Node) Digest(name string) string {
	file, err := os.Open(n.Path(name))
	n.must(err)
	info, err := file.Stat()
	n.must(err)
	sum := crc32.NewIEEE()
	for _, offset := range disk.LabelOffsets(uint64(info.Size())) {
		_, err := io.Copy(sum, io.NewSectionReader(file, offset, 2*disk.LabelSize))
		n.must(err)
	}
	n.must(file.Close())
	return fmt.Sprintf("%x", sum.Sum32())
}

// Swap exchanges what two disks hold, as if they had taken each other's names.
func (n *Node) Swap(a, b string) {
	aside := n.Path(a) + ".aside"
	n.must(os.Rename(n.Path(a), aside))
	n.must(os.Rename(n.Path(b), n.Path(a)))
	n.must(os.Rename(aside, n.Path(b)))
}

// Remove detaches a disk.
func (n *Node) Remove(name string) {
	n.must(os.Remove(n.Path(name)))
	n.must(os.Remove(filepath.Join(n.Sys, "class/block", name)))
}
