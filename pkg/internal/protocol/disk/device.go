package disk

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"syscall"
	"time"
)

// ErrBusy means that a device is mounted, or held by another program or device.
var ErrBusy = errors.New("the device is in use")

// Device is an open block device, or a plain file that stands in for one.
type Device struct {
	*os.File
	Size uint64
	// standIn is set for a plain file.
	standIn bool
}

// OpenExclusive opens a device for writing. The kernel refuses, with ErrBusy, if it is mounted in any
// namespace or held by anything else, and lets nothing take it until it is closed.
func OpenExclusive(path string) (*Device, error) {
	// Another inspection holds a device for an instant, which is no reason to give up.
	for range 5 {
		if device, err := open(path, os.O_RDWR|os.O_EXCL); !errors.Is(err, ErrBusy) {
			return device, err
		}
		time.Sleep(100 * time.Millisecond)
	}
	return nil, fmt.Errorf("%s: %w", path, ErrBusy)
}

func open(path string, flags int) (*Device, error) {
	file, err := os.OpenFile(path, flags, 0)
	if errors.Is(err, syscall.EBUSY) {
		return nil, ErrBusy
	} else if err != nil {
		return nil, err
	}
	size, err := file.Seek(0, io.SeekEnd)
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	info, err := file.Stat()
	return &Device{File: file, Size: uint64(size), standIn: err == nil && info.Mode().IsRegular()}, nil
}

// Sync flushes the writes to the media. A file that stands in for a device need not outlast a power cut.
func (d *Device) Sync() error {
	if d.standIn {
		return nil
	}
	return d.File.Sync()
}

// Content tells what the device holds now.
func (d *Device) Content() (Content, error) {
	if !d.standIn {
		if err := dropCache(d.File); err != nil {
			return Content{}, fmt.Errorf("dropping the cache of %s: %w", d.Name(), err)
		}
	}
	return ReadContent(d, d.Size)
}

// Probe reads the device at a path. It never writes, and leaves a failure in the Error of the result.
func Probe(path string, d Disk) Disk {
	if err := probe(path, &d); err != nil {
		d.Error = err.Error()
	}
	return d
}

func probe(path string, d *Disk) error {
	device, err := open(path, os.O_RDONLY)
	if err != nil {
		return err
	}
	d.Size = device.Size
	d.Content, err = device.Content()
	if err := errors.Join(err, device.Close()); err != nil {
		return err
	}
	// Holding a disk, however briefly, would keep an OSD on one of its partitions from starting.
	mayBeOSDs := slices.Contains([]string{SignatureBlueStore, SignatureLUKS, SignatureLVM}, d.Signature)
	if mayBeOSDs || len(d.Partitions) > 0 || len(d.Holders) > 0 {
		return nil
	}
	device, err = open(path, os.O_RDONLY|os.O_EXCL)
	if errors.Is(err, ErrBusy) {
		time.Sleep(50 * time.Millisecond) // it may be just another inspection
		device, err = open(path, os.O_RDONLY|os.O_EXCL)
	}
	if d.Busy = errors.Is(err, ErrBusy); d.Busy {
		return nil
	} else if err != nil {
		return err
	}
	return device.Close()
}
