package envelope

import (
	"errors"
	"testing"
)

func TestTheStoredFormat(t *testing.T) {
	const stored = `{"version":1,"value":"a"}`
	if text, err := Seal(new("a"), 1); text != stored || err != nil {
		t.Errorf("sealed as %s (%v)", text, err)
	}
	if value, err := Open[string](stored, 2); err != nil || *value != "a" {
		t.Errorf("opened as %v (%v)", value, err)
	}
}

func TestANewerRecordIsToldFromADamagedOne(t *testing.T) {
	for text, newer := range map[string]bool{
		`{"version":2,"value":"a"}`: true, `{"value":{"of":"another shape"},"version":2}`: true,
		`{"version":1,"value":7}`: false, `{"version":"1"}`: false, `{"vers`: false, ``: false,
	} {
		if value, err := Open[string](text, 1); value != nil || err == nil || errors.Is(err, ErrNewer) != newer {
			t.Errorf("%s gave %v and %v", text, value, err)
		}
	}
}
