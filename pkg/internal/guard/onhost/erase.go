package onhost

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/google/uuid"
	"golang.org/x/sync/errgroup"

	"github.com/corvid-operator/corvid/pkg/internal/protocol/cleanupjob"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
)

// Erasure is what one deleted cluster has left on a node or on claims.
type Erasure struct {
	cleanupjob.Order
	// OSDs lists each OSD's devices in the order of their erasure, the data device last.
	OSDs [][]Part
}

// Part is one device of an OSD, with the label that it was found with.
type Part struct {
	Path  string
	Label disk.Label
}

// EraseCluster erases a cluster's disks and directories, and returns how many directories it removed.
//
// Proof: each disk and store names the cluster, and no process holds any of them. A daemon that holds one shows that
// the cluster still runs, so then nothing at all is erased.
func EraseCluster(e Erasure) (directories int, err error) {
	if id, err := uuid.Parse(e.FSID); err != nil || id == uuid.Nil {
		return 0, fmt.Errorf("%q is not a cluster's fsid", e.FSID)
	}
	var held holds
	defer held.release()
	var root *os.Root
	if e.DataDir != "" {
		if root, err = e.holdDataDir(&held); err != nil {
			return 0, fmt.Errorf("nothing was erased: %w", err)
		}
	}
	osds := make([][]*disk.Device, len(e.OSDs))
	for i, parts := range e.OSDs {
		if osds[i], err = e.holdOSD(&held, parts); err != nil {
			return 0, fmt.Errorf("nothing was erased: %w", err)
		}
	}

	var erasing errgroup.Group
	for _, devices := range osds {
		erasing.Go(func() error {
			for _, device := range devices {
				if err := sanitize(e.Sanitize, device); err != nil {
					return fmt.Errorf("erase %s: %w", device.Name(), err)
				}
			}
			return nil
		})
	}
	if root != nil {
		directories, err = e.removeDirectories(root)
	}
	return directories, errors.Join(erasing.Wait(), err)
}

func (e Erasure) holdDataDir(held *holds) (*os.Root, error) {
	if !namespaceName.MatchString(e.Namespace) {
		return nil, fmt.Errorf("%q is not a namespace", e.Namespace)
	}
	root, err := os.OpenRoot(e.DataDir)
	if err != nil {
		return nil, err
	}
	*held = append(*held, root)
	entries, err := fs.ReadDir(root.FS(), ".")
	for _, entry := range entries {
		if entry.IsDir() && e.ownsMonStore(root, entry.Name()) {
			err = errors.Join(err, held.store(root, path.Join(entry.Name(), "data")))
		}
	}
	return root, err
}

func (e Erasure) holdOSD(held *holds, parts []Part) (devices []*disk.Device, err error) {
	for _, part := range parts {
		device, err := HoldDevice(part.Path)
		if err != nil {
			return nil, err
		}
		*held, devices = append(*held, device), append(devices, device)
		err = prove("erase "+part.Path, func() (string, error) {
			content, err := device.Content()
			switch data := parts[len(parts)-1].Label; {
			case content.Label == nil || *content.Label != part.Label:
				return "it no longer holds the OSD that it held a moment ago", err
			case !strings.EqualFold(data.FSID, e.FSID) || data.UUID != part.Label.UUID:
				return "its OSD is not of cluster " + e.FSID, err
			}
			return "", err
		})
		if err != nil {
			return nil, err
		}
	}
	return devices, nil
}

const (
	// quickSize covers BlueStore's superblocks, and is what `ceph-volume lvm zap` clears.
	quickSize = 10 << 20
	chunkSize = 4 << 20
)

// sanitize makes an OSD's device blank.
func sanitize(s cleanupjob.Sanitize, device *disk.Device) error {
	size := int64(device.Size)
	end := min(size, quickSize)
	if s.Complete {
		end = size
	}
	var source io.Reader = zeros{}
	if s.Random {
		source = rand.Reader
	}
	for range cmp.Or(s.Passes, 1) {
		if err := overwrite(device, source, disk.LabelSize, end); err != nil {
			return err
		}
	}
	if err := overwrite(device, zeros{}, disk.LabelSize, min(size, disk.HeadSize)); err != nil {
		return err
	}
	// The first label goes last, so that a disk whose erasure was cut short is still known as ours.
	for _, offset := range slices.Backward(disk.LabelOffsets(device.Size)) {
		if err := overwrite(device, zeros{}, offset, offset+disk.LabelSize); err != nil {
			return err
		}
	}
	return nil
}

func overwrite(device *disk.Device, source io.Reader, from, to int64) error {
	if _, err := io.CopyBuffer(io.NewOffsetWriter(device, from), io.LimitReader(source, to-from), make([]byte, chunkSize)); err != nil {
		return err
	}
	return device.Sync()
}

type zeros struct{}

func (zeros) Read(p []byte) (int, error) {
	clear(p)
	return len(p), nil
}
