package onhost

import (
	"cmp"
	"context"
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

	"github.com/corvid-operator/corvid/pkg/internal/protocol/blockdev"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/cleanupjob"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
)

// Erasure is what one deleted cluster has left on a node or on claims.
type Erasure struct {
	cleanupjob.Order
	// OSDs lists each OSD's devices in the order of their erasure, the data device last.
	OSDs  [][]Part
	Stack blockdev.Stack
	// Groups are the disks that hold nothing but the cluster's logical volumes.
	Groups []disk.Disk
}

// Part is one device of an OSD, with the label that it was found with.
type Part struct {
	Path  string
	Label disk.Label
	// Layered is set for a logical volume or a LUKS device, whose Label comes from tags or a header.
	Layered *disk.Disk
}

// EraseCluster erases a cluster's disks and directories, and returns how many directories it removed.
//
// Proof: each disk and store names the cluster, and no process holds any of them. A daemon that holds one shows that
// the cluster still runs, so then nothing at all is erased.
func EraseCluster(ctx context.Context, e Erasure) (directories int, err error) {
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
		if osds[i], err = e.holdOSD(ctx, &held, parts); err != nil {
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
	if err := errors.Join(erasing.Wait(), err); err != nil {
		return directories, err
	}
	held.release() // LVM removes no volume that is open
	return directories, e.removeVolumes(ctx)
}

func (e Erasure) removeVolumes(ctx context.Context) error {
	for _, part := range slices.Concat(e.OSDs...) {
		if part.Layered != nil && part.Layered.IsOSDVolume() {
			if err := dropVolume(ctx, e.Stack, *part.Layered); err != nil {
				return err
			}
		}
	}
	for _, member := range e.Groups {
		if err := dissolveGroup(ctx, e.Stack, member.Name, func(d disk.Disk) bool { return d.DedicatedTo(e.FSID) }); err != nil {
			return err
		}
	}
	return nil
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

func (e Erasure) holdOSD(ctx context.Context, held *holds, parts []Part) (devices []*disk.Device, err error) {
	for _, part := range parts {
		err = prove("erase "+part.Path, func() (string, error) {
			if data := parts[len(parts)-1].Label; !strings.EqualFold(data.FSID, e.FSID) || data.UUID != part.Label.UUID {
				return "its OSD is not of cluster " + e.FSID, nil
			}
			return "", nil
		})
		if err != nil {
			return nil, err
		}
		device, err := holdAsSeen(ctx, e.Stack, part.Path, *cmp.Or(part.Layered, &disk.Disk{Content: disk.Content{Label: &part.Label}}))
		if err != nil {
			return nil, err
		}
		*held, devices = append(*held, device), append(devices, device)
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
	content, err := device.Content()
	end := min(size, quickSize)
	switch {
	case err != nil:
		return err
	case s.Complete:
		end = size
	case content.Signature == disk.SignatureLUKS: // with the key slots gone, no passphrase opens what is left
		end = min(size, disk.LUKSHeaderSize)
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
	buffer := make([]byte, min(chunkSize, max(to-from, 1)))
	if _, err := io.CopyBuffer(io.NewOffsetWriter(device, from), io.LimitReader(source, to-from), buffer); err != nil {
		return err
	}
	return device.Sync()
}

type zeros struct{}

func (zeros) Read(p []byte) (int, error) {
	clear(p)
	return len(p), nil
}
