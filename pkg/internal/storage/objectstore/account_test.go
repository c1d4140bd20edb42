package objectstore

import "testing"

func TestAccountIDOf(t *testing.T) {
	for uid, want := range map[string]string{
		"01000000-0000-4000-8000-000000000001": "RGW00000000000000257",
		"ffffffff-ffff-4fff-8fff-ffffffffffff": "RGW72057594037927935",
	} {
		if got := accountIDOf(uid); got != want {
			t.Errorf("%s gives %s, want %s", uid, got, want)
		}
	}
}
