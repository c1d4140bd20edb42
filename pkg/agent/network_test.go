package agent

import (
	"strings"
	"testing"
)

func TestAddressesAreCutDownToTheirRanges(t *testing.T) {
	for addresses, want := range map[string]string{
		"192.0.2.7/24 fe80::1/64":       "192.0.2.0/24",
		"2001:db8::7/64 192.0.2.130/25": "192.0.2.128/25 2001:db8::/64",
		"192.0.2.7/24 192.0.2.8/24":     "192.0.2.0/24",
		"192.0.2.7/32 fe80::1/64":       "",
		"":                              "",
	} {
		ranges, err := rangesOf(strings.Fields(addresses))
		if got := strings.Join(ranges, " "); got != want || (err != nil) != (want == "") {
			t.Errorf("%q gives %q (%v), want %q", addresses, got, err, want)
		}
	}
}
