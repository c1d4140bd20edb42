package memory

import (
	"slices"
	"testing"
)

func TestOnlyWhatAFileCanRestoreIsReleased(t *testing.T) {
	entry := func(header, anonymous, swap string) string {
		return header + "\nRss: 64 kB\nAnonymous: " + anonymous + " kB\nSwap: " + swap + " kB\nVmFlags: rd mr mw me sd\n"
	}
	got := untouchedFiles(entry("00400000-00500000 r-xp 00000000 fe:00 77 /usr/local/bin/corvid-operator", "0", "0") +
		entry("00500000-00600000 r--p 00100000 fe:00 77 /a path/with spaces", "0", "0") +
		entry("00600000-00601000 r--p 00200000 fe:00 77 /relocated", "4", "0") +
		entry("00601000-00602000 r--p 00201000 fe:00 77 /relocated-and-swapped", "0", "4") +
		entry("00602000-00603000 rw-p 00202000 fe:00 77 /not-written-yet", "0", "0") +
		entry("00700000-00701000 r--p 00000000 00:00 0", "0", "0") +
		entry("00800000-00801000 r-xp 00000000 00:00 0 [vdso]", "0", "0"))
	if want := []mapping{{0x400000, 0x500000}, {0x500000, 0x600000}}; !slices.Equal(got, want) {
		t.Errorf("got %x, want %x", got, want)
	}
}
