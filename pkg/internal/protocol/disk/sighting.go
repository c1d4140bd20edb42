package disk

import "slices"

// The agent's commands that `corvid disks wipe` runs.
const (
	LookCommand = "look-at-disk"
	WipeCommand = "wipe-disk"
)

// SightingVersion is that of Sighting's JSON, which passes between a CLI and an agent of other builds.
const SightingVersion = 1

// Sighting is a device at one moment.
type Sighting struct {
	Version int  `json:"version"`
	Disk    Disk `json:"disk"`
	// Partitions go with the disk.
	Partitions []Disk `json:"partitions,omitempty"`
}

// All returns the device and its partitions.
func (s Sighting) All() []Disk { return slices.Concat([]Disk{s.Disk}, s.Partitions) }
