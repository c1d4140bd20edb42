package rgw

import (
	"errors"
	"io"
	"net/http"
	"strings"
	"testing"
)

type roundTrip func() (*http.Response, error)

func (f roundTrip) RoundTrip(*http.Request) (*http.Response, error) { return f() }

func replying(status int, body string) roundTrip {
	return func() (*http.Response, error) {
		return &http.Response{
			StatusCode: status, Status: http.StatusText(status), Header: http.Header{}, Body: io.NopCloser(strings.NewReader(body)),
		}, nil
	}
}

func TestErrorsHoldNoKeyAndNoRequestID(t *testing.T) {
	for want, transport := range map[string]roundTrip{
		"connection refused": func() (*http.Response, error) { return nil, errors.New("connection refused") },
		"unknown form":       replying(http.StatusOK, `[{"secret_key":"hunter2"`),
		"KeyExists":          replying(http.StatusConflict, `{"Code":"KeyExists","RequestId":"tx123"}`),
	} {
		gateway, err := New("http://gateway.invalid", Key{Access: "a", Secret: "b"}, transport)
		if err != nil {
			t.Fatal(err)
		}
		err = gateway.SetKeys(t.Context(), User{Profile: Profile{ID: "alice"}}, Key{Access: "access", Secret: "hunter2"})
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") ||
			strings.Contains(err.Error(), "tx123") {
			t.Errorf("want %q and no secret, got %v", want, err)
		}
	}
}

func TestDamagedReplyOfTheAdminAPIIsNotQuoted(t *testing.T) {
	gateway, err := New("http://gateway.invalid", Key{Access: "a", Secret: "b"}, replying(http.StatusOK, `[{"secret_key":"hunter2"`))
	if err != nil {
		t.Fatal(err)
	}
	if _, _, err = gateway.User(t.Context(), "alice"); err == nil || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("want an error with no secret, got %v", err)
	}
}

func TestS3ErrorsNameTheCauseAndNoRequestID(t *testing.T) {
	const rule = `{"Rules":[{"Status":"Enabled","Expiration":{"Days":1}}]}`
	refusal := `<Error><Code>MalformedXML</Code><Message></Message><RequestId>tx123</RequestId></Error>`
	for _, test := range []struct {
		document  string
		transport roundTrip
		want      string
		badInput  bool
	}{
		{rule, func() (*http.Response, error) { return nil, errors.New("connection refused") }, "bucket b: connection refused", false},
		{rule, replying(http.StatusBadRequest, refusal), "bucket b: MalformedXML", true},
		{rule, replying(http.StatusMethodNotAllowed, `{"Code":"Other","RequestId":"tx123"}`), "bucket b: MethodNotAllowed", true},
		{rule, replying(http.StatusBadGateway, `<html><hr></html>`), "bucket b: Bad Gateway", false},
		{`{"Rules":[{"Status":"Enabled","Filter":{"Prefx":"tmp/"}}]}`, replying(http.StatusOK, ""), `unknown field "Prefx"`, true},
		{`{"Rules":[{"ID":"a"}]}`, replying(http.StatusOK, ""), "Rules[0].Status.", true},
	} {
		gateway, err := New("http://gateway.invalid", Key{Access: "a", Secret: "b"}, test.transport)
		if err != nil {
			t.Fatal(err)
		}
		err = gateway.SetLifecycle(t.Context(), Key{Access: "a", Secret: "b"}, "b", test.document)
		if err == nil || !strings.HasSuffix(err.Error(), test.want) || strings.Contains(err.Error(), "RequestID") ||
			IsBadInput(err) != test.badInput {
			t.Errorf("want %q, bad input %t, got %v", test.want, test.badInput, err)
		}
	}
}
