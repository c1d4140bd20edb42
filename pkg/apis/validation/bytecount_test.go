package validation

import "testing"

func TestByteCounts(t *testing.T) {
	for text, want := range map[string]bool{
		"10Gi": true, "1e12": true, "1E": true, "0": true, "500m": false, "-1": false,
		"1e30": false, "1e999999999": false, "1e-999999999": false,
	} {
		if isByteCount(text) != want {
			t.Errorf("%s: want %t", text, want)
		}
	}
}
