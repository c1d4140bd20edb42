package options

import (
	"slices"
	"testing"
)

func TestRespelledValueIsSentOnlyWhenEitherSideChanges(t *testing.T) {
	k := Key{"osd", "osd_memory_target"}
	known := map[Key]spelling{k: {"4G", "4294967296"}}
	for _, tc := range []struct {
		wanted, stored string
		sent           bool
	}{{"4G", "4294967296", false}, {"8G", "4294967296", true}, {"4G", "1", true}} {
		todo := decide(Wanted{k: {Text: tc.wanted}}, map[Key]string{k: tc.stored}, nil, known)
		if slices.Contains(todo.Set, k) != tc.sent {
			t.Errorf("%+v: got %+v", tc, todo)
		}
	}
}
