package disk

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"strconv"

	"github.com/google/uuid"
)

// LabelSize is the room that BlueStore gives each copy of its label.
const LabelSize = 4096

const (
	labelMagic = "bluestore block device\n"
	// The magic is followed by the OSD's UUID as text, for people to read.
	labelTextSize = len(labelMagic) + 37
)

// Role is the part that a device plays in its OSD.
type Role string

// The roles, as BlueStore writes them.
const (
	RoleData Role = "main"
	RoleDB   Role = "bluefs db"
	RoleWAL  Role = "bluefs wal"
)

// Label is what BlueStore writes on each of an OSD's devices. The key that a label may hold is not read.
type Label struct {
	UUID string `json:"uuid"`
	Role Role   `json:"role"`
	// Size is the size that the OSD believes the device has.
	Size uint64 `json:"size"`
	// FSID, ID and Ready are on the data device alone. ID means something only if Ready is set,
	// which is the last thing that mkfs does.
	FSID  string `json:"fsid,omitempty"`
	ID    int    `json:"id,omitempty"`
	Ready bool   `json:"ready,omitempty"`
}

// LabelOffsets returns where a device of this size may hold copies of a label. Ceph 18 uses the first alone.
func LabelOffsets(size uint64) []int64 {
	var offsets []int64
	for _, offset := range []int64{0, 1 << 30, 10 << 30, 100 << 30, 1000 << 30} {
		if uint64(offset)+LabelSize <= size {
			offsets = append(offsets, offset)
		}
	}
	return offsets
}

// ParseLabel decodes one copy of a label.
func ParseLabel(block []byte) (Label, error) {
	if !bytes.HasPrefix(block, []byte(labelMagic)) {
		return Label{}, errors.New("no BlueStore label")
	}
	outer := decoder{rest: block}
	outer.take(uint32(labelTextSize) + 2) // and the encoding's two version bytes
	body := decoder{rest: outer.take(outer.uint32())}
	covered := block[:len(block)-len(outer.rest)]
	if sum := outer.uint32(); outer.short || sum != checksum(covered) {
		return Label{}, errors.New("the BlueStore label fails its checksum")
	}
	return body.label()
}

func (d *decoder) label() (Label, error) {
	id, err := uuid.FromBytes(d.take(16))
	if err != nil {
		return Label{}, fmt.Errorf("the BlueStore label's UUID: %w", err)
	}
	label := Label{UUID: id.String(), Size: uint64(d.uint32()) | uint64(d.uint32())<<32}
	d.take(8) // the time of creation
	label.Role = Role(d.text())
	meta := map[string]string{}
	for n := d.uint32(); n > 0 && !d.short; n-- {
		key := d.text()
		meta[key] = d.text()
	}
	if d.short {
		return Label{}, errors.New("the BlueStore label is cut short")
	}
	// When Ceph 18 grows a data device, it updates only the size of its free list.
	if size, err := strconv.ParseUint(meta["bfm_size"], 10, 64); err == nil {
		label.Size = max(label.Size, size)
	}
	label.FSID = meta["ceph_fsid"]
	if label.Ready = meta["ready"] != ""; label.Ready {
		if label.ID, err = strconv.Atoi(meta["whoami"]); err != nil {
			return Label{}, fmt.Errorf("the BlueStore label's OSD id: %w", err)
		}
	}
	return label, nil
}

// Encode returns the label as a block of LabelSize bytes that Ceph can read.
func (l Label) Encode() ([]byte, error) {
	id, err := uuid.Parse(l.UUID)
	if err != nil {
		return nil, fmt.Errorf("OSD UUID %q: %w", l.UUID, err)
	}
	var meta []string
	if l.FSID != "" {
		meta = append(meta, "ceph_fsid", l.FSID)
	}
	if l.Ready {
		meta = append(meta, "ready", "ready", "whoami", strconv.Itoa(l.ID))
	}
	body := binary.LittleEndian.AppendUint64(id[:], l.Size)
	body = appendText(append(body, make([]byte, 8)...), string(l.Role))
	body = binary.LittleEndian.AppendUint32(body, uint32(len(meta)/2))
	for _, text := range meta {
		body = appendText(body, text)
	}
	encoded := appendText([]byte(labelMagic+id.String()+"\n\x02\x01"), string(body))
	encoded = binary.LittleEndian.AppendUint32(encoded, checksum(encoded))
	if len(encoded) > LabelSize {
		return nil, fmt.Errorf("a label of %d bytes does not fit its block", len(encoded))
	}
	return append(encoded, make([]byte, LabelSize-len(encoded))...), nil
}

// checksum is Ceph's CRC-32C, which leaves out the final inversion.
func checksum(data []byte) uint32 { return ^crc32.Checksum(data, crc32.MakeTable(crc32.Castagnoli)) }

func appendText(to []byte, text string) []byte {
	return append(binary.LittleEndian.AppendUint32(to, uint32(len(text))), text...)
}

// decoder reads Ceph's encoding. Once it has run short it returns zero values.
type decoder struct {
	rest  []byte
	short bool
}

func (d *decoder) take(n uint32) []byte {
	if d.short || uint64(n) > uint64(len(d.rest)) {
		d.short = true
		return nil
	}
	taken := d.rest[:n]
	d.rest = d.rest[n:]
	return taken
}

func (d *decoder) uint32() uint32 {
	if b := d.take(4); b != nil {
		return binary.LittleEndian.Uint32(b)
	}
	return 0
}

func (d *decoder) text() string { return string(d.take(d.uint32())) }
