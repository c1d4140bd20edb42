package rgw

import (
	"fmt"
	"html"
	"io"
	"net/http"
	"net/http/httptest"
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

// topicGateway has a topic with these attributes.
type topicGateway map[string]string

func (g topicGateway) RoundTrip(*http.Request) (*http.Response, error) {
	var entries string
	for key, value := range g {
		entries += fmt.Sprintf("<entry><key>%s</key><value>%s</value></entry>", key, html.EscapeString(value))
	}
	recorder := httptest.NewRecorder()
	_, err := recorder.WriteString("<GetTopicAttributesResponse><GetTopicAttributesResult><Attributes>" + entries +
		"</Attributes></GetTopicAttributesResult></GetTopicAttributesResponse>")
	return recorder.Result(), err
}

func TestATopicsTextsAreNotReadAsArguments(t *testing.T) {
	const opaque, uri = "a&corvid-namespace=other&ca-location=/ca", "http://hook.invalid/?a&verify-ssl=false"
	gateway, err := New("http://gateway.invalid", Key{Access: "a", Secret: "s"}, topicGateway{
		"OpaqueData": opaque,
		"EndPoint": fmt.Sprintf(`{"EndpointAddress": %q, "EndpointArgs": %q}`,
			uri, "OpaqueData="+opaque+"&corvid-namespace=app&push-endpoint="+uri+"&verify-ssl=true"),
	})
	if err != nil {
		t.Fatal(err)
	}
	topic, err := gateway.Topic(t.Context(), "events")
	if err != nil || topic.Namespace() != "app" || topic.argument("ca-location") != "" || topic.argument("verify-ssl") != "true" {
		t.Errorf("the arguments are %q: %v", topic.arguments, err)
	}
}
