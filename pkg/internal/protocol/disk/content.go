package disk

import (
	"bytes"
	"fmt"
	"io"
)

// Signatures that are not a filesystem's or a volume manager's. The others have blkid's names.
const (
	SignatureBlueStore = "ceph_bluestore"
	SignatureGPT       = "gpt"
	SignatureDOS       = "dos"
	// SignatureUnknown stands for data of no known format. Encrypted volumes can look like that.
	SignatureUnknown = "unknown"
)

// The signatures under which an OSD may lie.
const (
	SignatureLUKS = "crypto_LUKS"
	SignatureLVM  = "LVM2_member"
)

// HeadSize is how much of a device's start must be empty for it to count as blank.
const HeadSize = 128 << 10

// Content is what a device holds.
type Content struct {
	// Signature names the format found. It is empty if the device is blank.
	Signature string `json:"signature,omitempty"`
	// Label is set for a BlueStore device, unless no copy of it can be read. A LUKS header or LVM's tags may stand in for it.
	Label *Label `json:"label,omitempty"`
	LUKS  *LUKS  `json:"luks,omitempty"`
	// PV is LVM's id for a member, without dashes.
	PV string `json:"pv,omitempty"`
}

// Partitioned reports whether the device holds a partition table.
func (c Content) Partitioned() bool {
	return c.Signature == SignatureGPT || c.Signature == SignatureDOS
}

// magic is a run of bytes by which a format is known.
type magic struct {
	signature string
	offset    int64
	bytes     string
}

const (
	raidMagic = "\xfc\x4e\x2b\xa9"
	zfsMagic  = "\x0c\xb1\xba\x00\x00\x00\x00\x00"
)

// magics lists the formats in the order they are tried: what contains another comes before it.
// A format that is missing here and starts within HeadSize is still found, as SignatureUnknown.
func magics(size int64) []magic {
	zfsEnd := size &^ (256<<10 - 1)
	return []magic{
		{"linux_raid_member", 0, raidMagic},
		{"linux_raid_member", 4096, raidMagic},
		{"linux_raid_member", size&^4095 - 8192, raidMagic},
		{"linux_raid_member", size&^65535 - 65536, raidMagic},
		{"ddf_raid_member", size - 512, "\xde\x11\xde\x11"},
		{"isw_raid_member", size - 1024, "Intel Raid ISM Cfg Sig. "},
		{"drbd", size&^4095 - 4096 + 60, "\x83\x74\x02"},
		{SignatureLUKS, 0, "LUKS\xba\xbe"},
		{SignatureLVM, 512, "LABELONE"},
		{"bcache", 4096 + 24, "\xc6\x85\x73\xf6\x4e\x1a\x45\xca"},
		{"xfs", 0, "XFSB"},
		{"ext4", 1080, "\x53\xef"},
		{"btrfs", 65536 + 64, "_BHRfS_M"},
		{"f2fs", 1024, "\x10\x20\xf5\xf2"},
		{"swap", 4096 - 10, "SWAPSPACE2"},
		{"swap", 65536 - 10, "SWAPSPACE2"},
		{"ntfs", 3, "NTFS    "},
		{"exfat", 3, "EXFAT   "},
		{"vfat", 82, "FAT32   "},
		{"vfat", 54, "FAT1"},
		{"iso9660", 32769, "CD001"},
		{"VMFS_volume_member", 1 << 20, "\x0d\xd0\x01\xc0"},
		{"VMFS", 2 << 20, "\x5e\xf1\xab\x2f"},
		{SignatureGPT, 512, "EFI PART"},
		{SignatureGPT, 4096, "EFI PART"},
		{SignatureDOS, 510, "\x55\xaa"},
		{SignatureGPT, size - 512, "EFI PART"},
		{SignatureGPT, size - 4096, "EFI PART"},
		{"zfs_member", 128 << 10, zfsMagic},
		{"zfs_member", 384 << 10, zfsMagic},
		{"zfs_member", zfsEnd - 128<<10, zfsMagic},
	}
}

// ReadContent tells what a device of the given size holds.
func ReadContent(device io.ReaderAt, size uint64) (Content, error) {
	head, err := readAt(device, 0, int(min(size, HeadSize)))
	if err != nil {
		return Content{}, err
	}
	labels, err := readLabels(device, size)
	labelFirst := bytes.HasPrefix(head, []byte(labelMagic))
	if err != nil || labelFirst && !labels.unfinished() {
		return labels, err
	}
	// Other formats come before the label's later copies, which can outlive the OSD they belonged to,
	// and before an unfinished label, which a partition table or a RAID can leave in place.
	for _, m := range magics(int64(size)) {
		if m.offset < 0 || uint64(m.offset)+uint64(len(m.bytes)) > size {
			continue
		}
		found, err := readAt(device, m.offset, len(m.bytes))
		if err != nil {
			return Content{}, err
		}
		switch {
		case string(found) != m.bytes:
		case m.signature == SignatureLUKS:
			return readLUKS(head, size), nil
		case m.signature == SignatureLVM && len(head) >= 1024:
			return Content{Signature: m.signature, PV: field(head, 544, 32)}, nil
		default:
			return Content{Signature: m.signature}, nil
		}
	}
	if !labelFirst && !erased(head) && (labels.Signature == "" || labels.unfinished()) {
		return Content{Signature: SignatureUnknown}, nil
	}
	return labels, nil
}

// unfinished reports whether the label is one that lets a device be formatted again.
func (c Content) unfinished() bool {
	return c.Label != nil && c.Label.Role == RoleData && !c.Label.Ready
}

// readLabels returns the first sound copy of a BlueStore label.
func readLabels(device io.ReaderAt, size uint64) (Content, error) {
	var content Content
	for _, offset := range LabelOffsets(size) {
		block, err := readAt(device, offset, LabelSize)
		if err != nil {
			return Content{}, err
		}
		if !bytes.HasPrefix(block, []byte(labelMagic)) {
			continue
		}
		content.Signature = SignatureBlueStore
		if label, err := ParseLabel(block); err == nil {
			content.Label = &label
			break
		}
	}
	return content, nil
}

// erased accepts all ones as well as all zeros, since some flash reads that way when new.
func erased(data []byte) bool {
	return bytes.Count(data, []byte{0}) == len(data) || bytes.Count(data, []byte{0xff}) == len(data)
}

func readAt(device io.ReaderAt, offset int64, length int) ([]byte, error) {
	data := make([]byte, length)
	if n, err := device.ReadAt(data, offset); n < length {
		return nil, fmt.Errorf("reading %d bytes at offset %d: %w", length, offset, err)
	}
	return data, nil
}
