// Package cephpod is what the operator and the agent agree on about every pod of a Ceph image.
package cephpod

// Paths inside a daemon's pod.
const (
	KeyringDir  = "/etc/ceph/keyring-store"
	KeyringPath = KeyringDir + "/keyring"
	LogDir      = "/var/log/ceph"
	CrashDir    = "/var/lib/ceph/crash"
	SocketDir   = "/run/ceph"
)

// Paths inside the pod of an OSD on LVM or LUKS.
const (
	// LVMLockDir and LUKSLockDir are the node's own, so that its programs and those of all pods take turns.
	LVMLockDir  = "/run/lock/lvm"
	LUKSLockDir = "/run/cryptsetup"
	// VolumeKeyDir is in memory, and lasts as long as the pod.
	VolumeKeyDir = "/run/corvid-volume-keys"
	// LockboxFile, in KeyringDir, is the keyring with which an OSD on a host asks the mons for its passphrase.
	LockboxFile = "lockbox"
)

// An OSD that has stopped itself may be kept down for a time.
const (
	// HoldFile, beside the agent, has the end of that time.
	HoldFile = "/corvid/osd-held"
	// HeldPrefix and that time are the last words of the container that ran the OSD.
	HeldPrefix = "the OSD stopped itself, and is kept down until "
)

// AdminSocket returns the socket of a daemon such as "mgr.a".
func AdminSocket(name string) string { return SocketDir + "/ceph-" + name + ".asok" }

// ImageReport is what `corvid agent inspect-image` finds.
type ImageReport struct {
	Format int `json:"format"`
	// Version is Ceph's own version line.
	Version     string `json:"version"`
	UID         int64  `json:"uid"`
	GID         int64  `json:"gid"`
	HasExporter bool   `json:"hasExporter,omitempty"`
}

// EnvThreadCache sizes tcmalloc's thread caches. Rook also takes it from the OSDs' annotation of this name.
const EnvThreadCache = "TCMALLOC_MAX_TOTAL_THREAD_CACHE_BYTES"

// EnvBytecodeDir names where Python may keep what it compiles. It is no flag, which an earlier agent under the same tag would refuse.
const EnvBytecodeDir = "CORVID_BYTECODE_DIR"

// How a daemon's cache follows its container's memory limit.
const (
	// EnvMemoryLimit has a limit, in bytes, that Ceph is not told of. Without any it is the node's memory.
	EnvMemoryLimit = "CORVID_MEMORY_LIMIT"
	// FlagOSDMemoryTarget is followed by bytes. Of several, the last counts.
	FlagOSDMemoryTarget = "--default-osd-memory-target="
	// LeastOSDMemoryTarget is Ceph's floor. An OSD does not start with a target below it.
	LeastOSDMemoryTarget = 896 << 20
	// OSDShareOfLimit is the share of a limit that Ceph takes as the target.
	OSDShareOfLimit = 0.8
)

// NetworkReport is what `corvid agent inspect-network` finds.
type NetworkReport struct {
	Format int `json:"format"`
	// Ranges are the CIDRs of the interface's addresses.
	Ranges []string `json:"ranges"`
}
