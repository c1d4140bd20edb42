//go:build !linux

package onhost

import (
	"errors"
	"os"

	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
)

func lockStore(*os.File) error { return errors.ErrUnsupported }

func lockDevice(*os.File) error { return errors.ErrUnsupported }

func forgetPartitions(*disk.Device) error { return errors.ErrUnsupported }
