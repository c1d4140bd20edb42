package disk

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/google/uuid"
)

// LUKSHeaderSize is where the data starts on a LUKS2 device. All its key slots lie before.
const LUKSHeaderSize = 16 << 20

// LUKS is what the header of an encrypted device says in the clear.
type LUKS struct {
	UUID string `json:"uuid"`
	// Owner is the cluster's fsid on a claim, and the OSD's UUID where ceph-volume has the last word. It is empty if not Ceph's.
	Owner string `json:"owner,omitempty"`
}

// LUKSSubsystem is the value of the header's field that gives a device this Owner.
func LUKSSubsystem(owner string) string { return ownerPrefix + owner }

const ownerPrefix = "ceph_fsid="

// LUKSLabel says in the 47 bytes of a header's label what the BlueStore label under it says, so that no key is needed to tell.
func (l Label) LUKSLabel() string {
	switch {
	case l.Role != RoleData:
		return l.Role.VolumeType() + "=" + l.UUID
	case l.Ready:
		return fmt.Sprintf("osd.%d=%s", l.ID, l.UUID)
	}
	return "new=" + l.UUID
}

func readLUKS(head []byte, size uint64) Content {
	content := Content{Signature: SignatureLUKS}
	if len(head) < 256 || field(head, 168, 40) == "" {
		return content
	}
	content.LUKS = &LUKS{UUID: field(head, 168, 40)}
	owner, owned := strings.CutPrefix(field(head, 208, 48), ownerPrefix)
	if version := head[7]; version != 2 || !owned || !isUUID(owner) {
		return content
	}
	content.LUKS.Owner = owner
	kind, osd, _ := strings.Cut(field(head, 24, 48), "=")
	label := Label{UUID: osd, Role: RoleData, FSID: owner, Size: size}
	id, err := strconv.ParseUint(strings.TrimPrefix(kind, "osd."), 10, 31)
	switch {
	case !isUUID(osd):
		return content
	case kind == "db" || kind == "wal":
		label.Role = RoleOfVolume(kind)
	case err == nil:
		label.ID, label.Ready = int(id), true
	case kind != "new":
		return content
	}
	content.Label = &label
	return content
}

func field(block []byte, offset, length int) string {
	text, _, _ := strings.Cut(string(block[offset:offset+length]), "\x00")
	return strings.ToValidUTF8(text, "")
}

func isUUID(text string) bool { return len(text) == 36 && uuid.Validate(text) == nil }
