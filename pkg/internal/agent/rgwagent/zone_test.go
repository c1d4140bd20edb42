package rgwagent

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgwmeta"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/rgwzone"
)

func TestRequestNamesRealmZonegroupAndZone(t *testing.T) {
	for encoded, want := range map[string]string{
		`{"version":1,"store":"z","setup":{"endpoint":"e"}}`:                             "--rgw-realm=z --rgw-zonegroup=z --rgw-zone=z",
		`{"version":1,"store":"z","realm":"r","zonegroup":"g","setup":{"endpoint":"e"}}`: "--rgw-realm=r --rgw-zonegroup=g --rgw-zone=z",
	} {
		var request rgwzone.Request
		if err := json.Unmarshal([]byte(encoded), &request); err != nil {
			t.Fatal(err)
		}
		if again, err := json.Marshal(request); err != nil || string(again) != encoded {
			t.Errorf("%s is written as %s, which changes its Job's hash: %v", encoded, again, err)
		}
		var commands []string
		enough := errors.New("enough")
		_, err := RunZoneRequest(t.Context(), func(_ context.Context, _ []byte, _ string, args ...string) ([]byte, error) {
			if commands = append(commands, strings.Join(args, " ")); args[0] == "period" {
				return nil, enough
			}
			return []byte("{}"), nil
		}, Peers{}, request, rgwmeta.Key{})
		if !errors.Is(err, enough) || !slices.Contains(commands, "zone create "+want+" --master --endpoints=e") ||
			!slices.Contains(commands, "period get "+want) {
			t.Errorf("%s ran %q: %v", encoded, commands, err)
		}
	}
}
