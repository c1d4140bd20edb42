//go:build !linux

package wipe

import (
	"errors"

	"github.com/corvid-operator/corvid/pkg/internal/agent/disk"
)

func lock(*disk.Device) error { return errors.ErrUnsupported }

func forgetPartitions(*disk.Device) error { return errors.ErrUnsupported }
