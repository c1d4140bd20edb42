package rgw

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strings"

	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgwmeta"
)

// ErrLoginRefused means that Keystone does not take a user, its password or its project.
var ErrLoginRefused = errors.New("refuses the login")

// KeystoneLogin is the user as which a gateway asks Keystone about its clients.
type KeystoneLogin struct{ User, Password, Project, Domain string }

// request holds the password.
func (l KeystoneLogin) request() string {
	return fmt.Sprintf(`{"auth":{"identity":{"methods":["password"],`+
		`"password":{"user":{"name":%[1]s,"password":%[2]s,"domain":{"name":%[4]s}}}},`+
		`"scope":{"project":{"name":%[3]s,"domain":{"name":%[4]s}}}}}`,
		rgwmeta.Encode(l.User), rgwmeta.Encode(l.Password), rgwmeta.Encode(l.Project), rgwmeta.Encode(l.Domain))
}

// Try logs in as a gateway does, and follows no redirect. Its errors go after the server's name, quote nothing that the server sent,
// and are the same from one try to the next.
func (l KeystoneLogin) Try(ctx context.Context, root string, transport http.RoundTripper) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, root+"/v3/auth/tokens?nocatalog", strings.NewReader(l.request()))
	if err != nil {
		return errors.New("has no valid URL; correct it")
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := transport.RoundTrip(request)
	if err != nil {
		return explainSilence(ctx, err)
	}
	_ = response.Body.Close() // only the status counts
	switch response.StatusCode {
	case http.StatusCreated:
		return nil
	case http.StatusUnauthorized:
		return ErrLoginRefused
	}
	return fmt.Errorf("answers a login with HTTP %d; check the URL, and the server's log", response.StatusCode)
}

func explainSilence(ctx context.Context, err error) error {
	if untrusted, is := errors.AsType[*tls.CertificateVerificationError](err); is {
		return fmt.Errorf("has a certificate that is not trusted (%w); give its CA in gateway.caBundleRef", untrusted.Err)
	}
	if dns, is := errors.AsType[*net.DNSError](err); is && ctx.Err() == nil {
		return fmt.Errorf("cannot be reached (%s is not found); check the URL", dns.Name)
	}
	return errors.New("does not answer; check the URL, the server and the network")
}
