package objectstore

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/synctest"
	"time"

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

// hanging takes each request, and never answers.
type hanging struct{}

func (hanging) RoundTrip(r *http.Request) (*http.Response, error) {
	<-r.Context().Done()
	return nil, r.Context().Err()
}

func TestAPeerThatHangsHoldsOnePassBriefly(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const endpoint = "http://east.invalid"
		var silent pass.Table[string, pass.Silence]
		peer, err := rgw.New(endpoint, rgw.Key{Access: "a", Secret: "s"}, peerWay{hanging{}, &silent, "east", endpoint})
		if err != nil {
			t.Fatal(err)
		}
		waits := func(want time.Duration) {
			began := time.Now()
			if _, _, err := peer.User(t.Context(), "alice"); !errors.Is(err, errPeerSilent) || time.Since(began) != want {
				t.Errorf("a call took %v, and not %v: %v", time.Since(began), want, err)
			}
		}
		waits(probeTimeout)
		waits(0)
		time.Sleep(silenceLasts)
		go waits(probeTimeout)
		synctest.Wait()
		waits(0)
		time.Sleep(2 * probeTimeout)
	})
}
