package osd

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
)

// config is the spec's `config` for one disk, after inheritance.
type config map[string]string

const (
	keyClass     = "deviceClass"
	keyWeight    = "initialWeight"
	keyAffinity  = "primaryAffinity"
	keyMetadata  = "metadataDevice"
	keyPerDevice = "osdsPerDevice"
	keyDBSize    = "databaseSizeMB"
	keyEncrypted = "encryptedDevice"
	keyCrushRoot = "crushRoot"
	// keyFlashClass is not the spec's. It keeps a device set's new OSDs in the pools of its old ones.
	keyFlashClass = "flash class"
)

// maxWeight is the most that CRUSH can store.
const maxWeight = 65535

// A class is both a CRUSH name and a label's value.
var classPattern = regexp.MustCompile(`^[A-Za-z0-9]([\w.-]*[A-Za-z0-9])?$`)

func validClass(class string) bool { return len(class) <= 63 && classPattern.MatchString(class) }

// with applies a device's own keys. A device cannot opt out of its node's encryption.
func (c config) with(own map[string]string) config {
	if len(own) == 0 {
		return c
	}
	merged := kube.Merged(c, own)
	if c.encrypted() {
		merged[keyEncrypted] = "true"
	}
	return merged
}

// encrypted takes anything but a plain no for yes, so that a misspelling never gives a plain OSD.
func (c config) encrypted() bool {
	wanted, err := strconv.ParseBool(cmp.Or(c[keyEncrypted], "false"))
	return wanted || err != nil
}

// refusal says why corvid makes no OSD with this config, or nothing if it would.
func (c config) refusal() string {
	if c.osds() == 0 {
		return fmt.Sprintf("has %s %q: use a whole number from 1 to %d", keyPerDevice, c[keyPerDevice], maxPerDevice)
	}
	if _, err := strconv.ParseUint(cmp.Or(c[keyDBSize], "0"), 10, 32); err != nil {
		return fmt.Sprintf("has %s %q: use a whole number of MiB", keyDBSize, c[keyDBSize])
	}
	if class := c[keyClass]; class != "" && !validClass(class) {
		return fmt.Sprintf("has device class %q: use at most 63 letters, digits and inner marks of -_.", class)
	}
	if _, ok := c.number(keyWeight, maxWeight); !ok && c[keyWeight] != "" {
		return fmt.Sprintf("has initial weight %q: use a number of TiB, such as 1.5", c[keyWeight])
	}
	if _, ok := c.number(keyAffinity, 1); !ok && c[keyAffinity] != "" {
		return fmt.Sprintf("has primary affinity %q: use a number from 0 to 1", c[keyAffinity])
	}
	return ""
}

// maxPerDevice is far more than any disk gains from.
const maxPerDevice = 64

// osds is how many OSDs a disk is to have, or 0 if the config cannot be read.
func (c config) osds() int {
	if count, err := strconv.Atoi(cmp.Or(c[keyPerDevice], "1")); err == nil && count >= 1 && count <= maxPerDevice {
		return count
	}
	return 0
}

// dbSize is in bytes, and 0 if the OSDs are to divide their metadata device. As in Rook, less than 1 GiB is ignored.
func (c config) dbSize() uint64 {
	if size, err := strconv.ParseUint(c[keyDBSize], 10, 32); err == nil && size >= 1024 {
		return size << 20
	}
	return 0
}

// number returns a key's value, if it is a number from 0 to limit.
func (c config) number(key string, limit float64) (float64, bool) {
	value, err := strconv.ParseFloat(c[key], 64)
	return value, err == nil && value >= 0 && value <= limit
}

// classOf returns the class that a disk's OSD gets.
func (c config) classOf(d disk.Disk) string {
	if validClass(c[keyClass]) {
		return c[keyClass]
	}
	if !d.Rotational && c[keyFlashClass] != "" {
		return c[keyFlashClass]
	}
	return mediaOf(d)
}

func mediaOf(d disk.Disk) string {
	switch {
	case d.Rotational:
		return "hdd"
	case strings.Contains(cmp.Or(d.KernelName, d.Name), "nvme"), d.LV != nil && strings.Contains(strings.Join(d.LV.On, " "), "nvme"):
		return "nvme"
	}
	return "ssd"
}
