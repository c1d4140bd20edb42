package rgw

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestKeystoneLogin(t *testing.T) {
	const password = `a"b\%s`
	server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var request struct {
			Auth struct {
				Identity struct {
					Password struct{ User struct{ Password string } }
				}
			}
		}
		switch err := json.NewDecoder(r.Body).Decode(&request); {
		case err != nil || r.URL.Path != "/v3/auth/tokens":
			http.Redirect(w, r, "/v3/auth/tokens", http.StatusTemporaryRedirect)
		case request.Auth.Identity.Password.User.Password == password:
			w.WriteHeader(http.StatusCreated)
		default:
			w.WriteHeader(http.StatusUnauthorized)
		}
	}))
	defer server.Close()
	trusting := server.Client().Transport
	for _, c := range []struct {
		path, password string
		transport      http.RoundTripper
		want           string
	}{
		{"", password, trusting, ""},
		{"", "other", trusting, "refuses the login"},
		{"/elsewhere", password, trusting, "HTTP 307"},
		{"", password, &http.Transport{}, "caBundleRef"},
	} {
		err := KeystoneLogin{User: "u", Password: c.password}.Try(t.Context(), server.URL+c.path, c.transport)
		if (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}
