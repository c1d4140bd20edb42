package discover

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/sys/unix"
)

const kernelEventGroup = 1

// WatchKernel sends the name of each block device that the kernel announces, until ctx ends. These
// are the events that udev acts on. Unlike udev's own, they reach a pod off the host's network.
func WatchKernel(ctx context.Context, events chan<- string) error {
	fd, err := unix.Socket(unix.AF_NETLINK, unix.SOCK_DGRAM|unix.SOCK_CLOEXEC|unix.SOCK_NONBLOCK, unix.NETLINK_KOBJECT_UEVENT)
	if err != nil {
		return fmt.Errorf("open the kernel's event socket: %w", err)
	}
	socket := os.NewFile(uintptr(fd), "the kernel's event socket")
	if err := unix.Bind(fd, &unix.SockaddrNetlink{Family: unix.AF_NETLINK, Groups: kernelEventGroup}); err != nil {
		return errors.Join(fmt.Errorf("listen for the kernel's events: %w", err), socket.Close())
	}
	return forward(ctx, socket, kernelEventNames, events)
}

// WatchDev sends the name of whatever may be a block device and appears in dir or leaves it,
// until ctx ends. It serves nodes that are containers themselves, where /dev is filled by hand.
func WatchDev(ctx context.Context, dir string, events chan<- string) error {
	fd, err := unix.InotifyInit1(unix.IN_CLOEXEC | unix.IN_NONBLOCK)
	if err != nil {
		return fmt.Errorf("watch %s: %w", dir, err)
	}
	watch := os.NewFile(uintptr(fd), "the watch on "+dir)
	if _, err := unix.InotifyAddWatch(fd, dir, unix.IN_CREATE|unix.IN_DELETE|unix.IN_MOVE); err != nil {
		return errors.Join(fmt.Errorf("watch %s: %w", dir, err), watch.Close())
	}
	return forward(ctx, watch, func(data []byte) []string { return withoutCharDevices(dir, inotifyNames(data)) }, events)
}

func forward(ctx context.Context, source *os.File, names func([]byte) []string, events chan<- string) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	context.AfterFunc(ctx, func() { _ = source.Close() }) // ends the read; nothing was written
	buffer := make([]byte, 16<<10)
	for {
		n, err := source.Read(buffer)
		found := names(buffer[:n])
		switch {
		case ctx.Err() != nil:
			return nil
		case errors.Is(err, unix.ENOBUFS):
			found = []string{""}
		case err != nil:
			return err
		}
		for _, name := range found {
			select {
			case events <- name:
			case <-ctx.Done():
			}
		}
	}
}

// kernelEventNames reads one event: a header and KEY=value fields, each ended by a zero byte.
func kernelEventNames(message []byte) []string {
	block, name := false, ""
	for field := range bytes.SplitSeq(message, []byte{0}) {
		block = block || string(field) == "SUBSYSTEM=block"
		if value, ok := bytes.CutPrefix(field, []byte("DEVNAME=")); ok {
			name = string(value)
		}
	}
	if !block {
		return nil
	}
	return []string{name}
}

// inotifyNames reads a run of inotify_event structures. That of an overflow has no name.
func inotifyNames(data []byte) []string {
	var names []string
	for len(data) >= unix.SizeofInotifyEvent {
		length, rest := binary.NativeEndian.Uint32(data[unix.SizeofInotifyEvent-4:]), data[unix.SizeofInotifyEvent:]
		if uint64(length) > uint64(len(rest)) {
			break
		}
		names, data = append(names, string(bytes.TrimRight(rest[:length], "\x00"))), rest[length:]
	}
	return names
}

func withoutCharDevices(dir string, names []string) []string {
	return slices.DeleteFunc(names, func(name string) bool {
		info, err := os.Lstat(filepath.Join(dir, name))
		return err == nil && info.Mode()&os.ModeCharDevice != 0
	})
}
