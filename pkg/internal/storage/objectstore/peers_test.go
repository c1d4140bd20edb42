package objectstore

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// proxy answers each request with its status.
type proxy int

func (p proxy) RoundTrip(*http.Request) (*http.Response, error) {
	recorder := httptest.NewRecorder()
	recorder.WriteHeader(int(p))
	return recorder.Result(), nil
}

func TestAProxyWithoutGatewaysIsASilentPeer(t *testing.T) {
	const endpoint = "http://east.invalid"
	for status, want := range map[proxy]bool{
		http.StatusBadGateway: true, http.StatusServiceUnavailable: true, http.StatusGatewayTimeout: true, http.StatusForbidden: false,
	} {
		var silent pass.Table[string, pass.Silence]
		peer, err := rgw.New(endpoint, rgw.Key{Access: "a", Secret: "s"}, peerWay{status, &silent, "east", endpoint})
		if err != nil {
			t.Fatal(err)
		}
		_, _, err = peer.User(t.Context(), "alice")
		if remembered := silent.Get(endpoint).Err != nil; errors.Is(err, errPeerSilent) != want || remembered != want {
			t.Errorf("status %d gives %v, and is remembered: %v", status, err, remembered)
		}
	}
}
