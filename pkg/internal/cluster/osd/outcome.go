package osd

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
)

// Outcome says what became of one disk that the spec selects. Its JSON form is stored.
type Outcome struct {
	Device string `json:"device"`
	Reason Cause  `json:"reason"`
	// Message completes a sentence that starts with the device: the cause, then the next step.
	Message string `json:"message"`
	// AwaitsTurn is set on a pending disk that lets its twin on another node go first.
	AwaitsTurn bool `json:"awaitsTurn,omitempty"`
}

// Cause is an outcome in one word, which programs may rely on.
type Cause string

// The outcomes that need nobody's attention.
const (
	CauseOSD     Cause = "OSD"
	CausePending Cause = "Pending"
)

// The outcomes of a disk that is skipped.
const (
	CauseMissing           Cause = "Missing"
	CauseUnreadable        Cause = "Unreadable"
	CauseInUse             Cause = "InUse"
	CauseBacksVolume       Cause = "BacksVolume"
	CauseOnOtherNode       Cause = "OnOtherNode"
	CauseHasPartitions     Cause = "HasPartitions"
	CauseHasFilesystem     Cause = "HasFilesystem"
	CauseHasData           Cause = "HasData"
	CauseOtherCluster      Cause = "OtherCluster"
	CausePurged            Cause = "Purged"
	CauseTooSmall          Cause = "TooSmall"
	CauseReadOnly          Cause = "ReadOnly"
	CauseUnsupported       Cause = "Unsupported"
	CausePreparationFailed Cause = "PreparationFailed"
	CauseNodeUnavailable   Cause = "NodeUnavailable"
)

// transient reports whether another look may well end differently, with nothing in Kubernetes to announce it.
func (o Outcome) transient() bool {
	return o.Reason == CauseMissing || o.Reason == CauseUnreadable || o.Reason == CausePreparationFailed
}

const wipeOrExclude = "wipe it if nothing on it is needed, or exclude it from the spec"

var missingDisk = outcome(CauseMissing, "does not exist: attach it, or correct its name in the spec")

func outcome(reason Cause, format string, args ...any) Outcome {
	return Outcome{Reason: reason, Message: fmt.Sprintf(format, args...)}
}

func backsVolume(d disk.Disk) Outcome {
	return outcome(CauseBacksVolume,
		"backs PersistentVolume %s: exclude it from the spec, or delete the volume if nothing on it is needed", d.Volume)
}

// obstacle says why a disk that holds no BlueStore label cannot be formatted.
func obstacle(d disk.Disk, minSize uint64) (Outcome, bool) {
	switch {
	case d.Volume != "":
		return backsVolume(d), true
	case d.Error != "":
		return outcome(CauseUnreadable, "cannot be read (%s): check the disk and the node's kernel log", d.Error), true
	case len(d.Partitions) > 0:
		return outcome(CauseHasPartitions, "has partitions (%s): list those instead, or %s",
			strings.Join(d.Partitions, ", "), wipeOrExclude), true
	case len(d.Holders) > 0:
		return outcome(CauseInUse, "is in use by %s: release and wipe it, or exclude it from the spec", strings.Join(d.Holders, ", ")), true
	case d.Busy:
		return outcome(CauseInUse, "is mounted or held by a program: release and wipe it, or exclude it from the spec"), true
	case d.Partitioned():
		return outcome(CauseHasPartitions, "has a partition table (%s): %s", d.Signature, wipeOrExclude), true
	case d.Signature == disk.SignatureUnknown:
		return outcome(CauseHasData, "has data of no known format in its first %d KiB: %s", disk.HeadSize>>10, wipeOrExclude), true
	case d.Signature == disk.SignatureBlueStore:
		return outcome(CauseHasData, "is part of a BlueStore device, or has a damaged label: %s", wipeOrExclude), true
	case d.Signature != "":
		return outcome(CauseHasFilesystem, "has a filesystem or volume (%s): %s", d.Signature, wipeOrExclude), true
	case d.ReadOnly:
		return outcome(CauseReadOnly, "is read-only: make it writable, or exclude it from the spec"), true
	case d.Size < minSize:
		return outcome(CauseTooSmall, "has %d MiB and needs %d MiB: use a larger one", d.Size>>20, minSize>>20), true
	}
	return Outcome{}, false
}

func purged(osd disk.Label) Outcome {
	return outcome(CausePurged, "held osd.%d (UUID %s), which has been removed from Ceph: %s", osd.ID, osd.UUID, wipeOrExclude)
}

// and sums up the outcomes of two parts of one disk. What needs attention comes first.
func (o Outcome) and(other Outcome) Outcome {
	weight := func(o Outcome) int { return cmp.Or(map[Cause]int{CauseOSD: 1, CausePending: 2}[o.Reason], 3) }
	switch {
	case weight(other) > weight(o):
		return other
	case other.Reason == CauseOSD && o.Reason == CauseOSD && !strings.Contains(o.Message+" ", other.Message+" "):
		o.Message += " and " + strings.TrimPrefix(other.Message, "holds ")
	}
	return o
}
