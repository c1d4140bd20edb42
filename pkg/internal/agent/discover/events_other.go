//go:build !linux

package discover

import (
	"context"
	"errors"
)

// WatchKernel needs Linux.
func WatchKernel(context.Context, chan<- string) error { return errors.ErrUnsupported }

// WatchDev needs Linux.
func WatchDev(context.Context, string, chan<- string) error { return errors.ErrUnsupported }
