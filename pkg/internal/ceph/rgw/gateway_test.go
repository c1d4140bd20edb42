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
		return &http.Response{StatusCode: status, Body: io.NopCloser(strings.NewReader(body))}, nil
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
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") || strings.Contains(err.Error(), "tx123") {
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
