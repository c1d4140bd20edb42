package onhost

import (
	"cmp"
	"crypto/rand"
	"io"
	"slices"

	"github.com/corvid-operator/corvid/pkg/internal/protocol/cleanupjob"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
)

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
