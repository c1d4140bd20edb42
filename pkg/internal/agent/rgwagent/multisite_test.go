package rgwagent

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw/rgwtest"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgwmeta"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/rgwzone"
)

// testSites has a zone of its own name at each site, whose host name that is too.
type testSites struct{ rgwtest.Sites }

func (s *testSites) RoundTrip(r *http.Request) (*http.Response, error) {
	gateway, recorder := s.Gateway(r.URL.Host, r.URL.Host), httptest.NewRecorder()
	if gateway == nil {
		return nil, errors.New("connection refused")
	}
	gateway.ServeHTTP(recorder, r)
	return recorder.Result(), nil
}

var errCutShort = errors.New("the pod was killed")

// run ends after this many commands, if that is not negative.
func (s *testSites) run(t *testing.T, site string, request rgwzone.Request, commands int) (rgwzone.Result, error) {
	request.Version, request.Realm, request.Zonegroup, request.Zone = rgwzone.Version, "earth", "europe", site
	peers := Peers{Transport: s, Import: func(_ context.Context, pulled Pulled) error {
		s.Import(site, pulled.Realm.Name, pulled.Period)
		return nil
	}}
	return RunZoneRequest(t.Context(), func(_ context.Context, input []byte, _ string, args ...string) ([]byte, error) {
		if commands == 0 {
			return nil, errCutShort
		}
		commands--
		return s.Admin(site, input, args...)
	}, peers, request, rgwmeta.Key{Access: "A", Secret: "S"})
}

func joinRequest(site, pull string) rgwzone.Request {
	return rgwzone.Request{Join: &rgwzone.Join{
		Realm: rgwzone.Realm{Pull: pull}, Endpoints: rgwzone.Endpoints{Wanted: []string{"http://" + site}},
		Layout: rgwzone.Setup{SharedMetadata: "meta", Placements: []rgwzone.Placement{{
			Name: "fast", Default: true, Index: "meta:i", NonEC: "meta:n", Data: map[string]string{rgwzone.Standard: "data:d"},
		}}},
	}}
}

func (s *testSites) describe(site string) (text string) {
	s.With(site, func(at *rgwtest.Site) {
		text = fmt.Sprint(len(at.Periods), " realms, epoch ", at.Periods["earth"].Epoch)
		for _, group := range at.Periods["earth"].Map.Zonegroups {
			text += fmt.Sprint(", ", group.Default, group.Endpoints, len(group.Zones))
		}
		for _, zone := range at.Zones {
			text += fmt.Sprint(", ", zone.DomainRoot, " ", zone.SystemKey.Access)
		}
	})
	return text
}

func TestAJobMayBeCutShortAfterAnyCommand(t *testing.T) {
	steps := []struct {
		site    string
		request rgwzone.Request
		east    string
	}{
		{"east", joinRequest("east", ""), "1 realms, epoch 2, fast[http://east] 1, meta:east.meta.root A"},
		{"west", joinRequest("west", "http://east"), "1 realms, epoch 3, fast[http://east] 2, meta:east.meta.root A"},
		{"west", rgwzone.Request{Leave: &rgwzone.Leave{}}, "1 realms, epoch 4, fast[http://east] 1, meta:east.meta.root A"},
		{"east", rgwzone.Request{Leave: &rgwzone.Leave{}}, "0 realms, epoch 0"},
	}
	for commands, cut := 0, true; cut; commands++ {
		sites := &testSites{}
		cut = false
		for i, step := range steps {
			_, err := sites.run(t, step.site, step.request, commands)
			cut = cut || errors.Is(err, errCutShort)
			if result, err := sites.run(t, step.site, step.request, -1); halts(result, err) || sites.describe("east") != step.east {
				t.Fatalf("step %d, cut after %d commands: %+v, %v; east has %s", i, commands, result, err, sites.describe("east"))
			}
		}
	}
}

func TestAPulledRealmDoesNotTakeAZonegroupsName(t *testing.T) {
	sites := &testSites{}
	if result, err := sites.run(t, "east", joinRequest("east", ""), -1); halts(result, err) {
		t.Fatal(result, err)
	}
	sites.With("west", func(at *rgwtest.Site) { at.Zonegroups["europe"] = &rgwmeta.Zonegroup{ID: "other", Name: "europe"} })
	result, err := sites.run(t, "west", joinRequest("west", "http://east"), -1)
	if err != nil || !strings.Contains(result.Refusal, "another of that name") || sites.describe("west") != "0 realms, epoch 0" {
		t.Errorf("%+v, %v; west has %s", result, err, sites.describe("west"))
	}
}

func TestImportGivesEachReplyOnce(t *testing.T) {
	var got []string
	pulled := Pulled{Realm: rgwmeta.Realm{Name: "earth"}, RealmJSON: []byte("realm"), PeriodJSON: []byte("period")}
	err := importWith(func(ctx context.Context, _ []byte, _ string, args ...string) ([]byte, error) {
		for _, path := range []string{"/admin/realm?name=earth", "/admin/realm/period", "/admin/realm/period"} {
			request, err := http.NewRequestWithContext(ctx, http.MethodGet, strings.TrimPrefix(args[3], "--url=")+path, nil)
			if err != nil {
				return nil, err
			}
			response, err := (&http.Transport{}).RoundTrip(request)
			if err != nil {
				return nil, err
			}
			reply, err := io.ReadAll(response.Body)
			if got = append(got, strings.TrimSpace(string(reply))); errors.Join(err, response.Body.Close()) != nil {
				return nil, err
			}
		}
		return nil, nil
	})(t.Context(), pulled)
	if want := []string{"realm", "period", "404 page not found"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}
