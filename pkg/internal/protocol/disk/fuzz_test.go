package disk

import (
	"encoding/binary"
	"os"
	"testing"
)

// FuzzParseLabel gives each body its checksum, which no mutation would hit upon.
func FuzzParseLabel(f *testing.F) {
	const headerSize = labelTextSize + 2
	var header []byte
	for _, release := range []string{"ceph-18", "ceph-20"} {
		block, err := os.ReadFile("testdata/" + release + ".label")
		if err != nil {
			f.Fatal(err)
		}
		header = block[:headerSize:headerSize]
		f.Add((&decoder{rest: block[headerSize:]}).text(), uint16(100))
	}
	f.Fuzz(func(t *testing.T, body string, at uint16) {
		block := appendText(header, body)
		block = binary.LittleEndian.AppendUint32(block, checksum(block))
		label, err := ParseLabel(block)
		if err != nil || len(block) > LabelSize {
			return
		}
		encoded, err := label.Encode()
		if err != nil {
			t.Fatal(err)
		}
		if again, err := ParseLabel(encoded); again != label {
			t.Errorf("%+v read back as %+v, %v", label, again, err)
		}
		block[int(at)%len(block)] ^= 1
		if damaged, err := ParseLabel(block); err == nil {
			t.Errorf("a label with a flipped bit reads as %+v", damaged)
		}
	})
}
