package rgw

import (
	"io"
	"net/http"
	"strings"
	"testing"
)

// earlyGateway answers before it has read the request.
type earlyGateway struct{ body io.Reader }

func (g *earlyGateway) RoundTrip(r *http.Request) (*http.Response, error) {
	g.body = r.Body
	return &http.Response{StatusCode: http.StatusNotFound, Body: io.NopCloser(strings.NewReader("<Error><Code>NoSuchKey</Code></Error>"))},
		nil
}

func TestARequestsBodyOutlivesAnEarlyReply(t *testing.T) {
	transport := &earlyGateway{}
	gateway, err := New("http://gateway.invalid", Key{Access: "a", Secret: "s"}, transport)
	if err != nil {
		t.Fatal(err)
	}
	if topic, err := gateway.Topic(t.Context(), "events"); err != nil || topic.ARN != "" {
		t.Errorf("Ceph 18's reply for a missing topic gives %q, %v", topic.ARN, err)
	}
	if n, err := io.Copy(io.Discard, transport.body); err != nil || n == 0 {
		t.Errorf("the transport could read %d bytes: %v", n, err)
	}
}
