package options

import (
	"slices"
	"testing"

	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

func TestRespelledValueIsSentOnlyWhenEitherSideChanges(t *testing.T) {
	k := Key{"osd", "osd_memory_target"}
	known := new(pass.Table[string, pass.Spelling])
	known.Set(k.String(), pass.Spelling{Sent: "4G", Stored: "4294967296"})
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
