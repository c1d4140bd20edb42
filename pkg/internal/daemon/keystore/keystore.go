// Package keystore implements osdkey.Store for Secrets, Vault and KMIP. Its errors name the cause and the next step,
// and never hold a passphrase or a credential.
package keystore

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"sync"
	"time"

	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdkey"
)

const (
	defaultTimeout = 10 * time.Second
	// silenceLasts is how long a server that let a call time out is not asked again. A pass over many OSDs then waits once.
	silenceLasts = 30 * time.Second
)

// Caller is who uses a store: the operator, or a pod.
type Caller interface {
	// Credential reads one that the place names.
	Credential(context.Context, osdkey.CredentialSource) (string, error)
	// AccountToken proves that the caller acts for the OSDs' ServiceAccount.
	AccountToken(context.Context) (string, error)
	// Secrets returns the entries that Secrets hold for a provider: passphrases, or a KMIP server's identifiers.
	Secrets(osdkey.Provider) osdkey.Store
}

// Open does not connect. The store reads its credentials at each call, so it may be kept while they change.
func Open(place osdkey.Place, caller Caller) (osdkey.Store, error) {
	if err := place.Check(); err != nil {
		return nil, err
	}
	switch place.Provider {
	case osdkey.Vault:
		return &vaultStore{server: server{place: place, caller: caller}}, nil
	case osdkey.KMIP:
		return &kmipStore{server: server{place: place, caller: caller}, identifiers: caller.Secrets(osdkey.KMIP)}, nil
	}
	return caller.Secrets(osdkey.Secrets), nil
}

var errExists = errors.New("it exists already")

// server is what the outside stores share.
type server struct {
	place  osdkey.Place
	caller Caller
	// roots are trusted if the place names no CA. Nil stands for the system's.
	roots *x509.CertPool

	// mutex lets one call run at a time.
	mutex       sync.Mutex
	silence     error
	silentUntil time.Time
}

type credentials struct{ token, ca, cert, key string }

// call runs work within the timeout, and names the server in its error.
func (s *server) call(ctx context.Context, work func(context.Context, credentials) error) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if time.Now().Before(s.silentUntil) {
		return s.silence
	}
	bounded, cancel := context.WithTimeout(ctx, cmp.Or(time.Duration(s.place.TimeoutSeconds)*time.Second, defaultTimeout))
	defer cancel()
	held, err := s.credentials(bounded)
	if err == nil {
		err = work(bounded, held)
	}
	switch {
	case err == nil:
		return nil
	case bounded.Err() != nil && ctx.Err() == nil:
		s.silence = fmt.Errorf("%s does not answer; check the server and the network", s.place)
		s.silentUntil = time.Now().Add(silenceLasts)
		return s.silence
	}
	if untrusted, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return fmt.Errorf("%s has a certificate that is not trusted (%w); give its CA and its name in the connectionDetails", s.place,
			untrusted.Err)
	}
	// The whole error has the connection's own port, which would change the status at each try.
	if broken, ok := errors.AsType[*net.OpError](err); ok {
		if dns, ok := errors.AsType[*net.DNSError](err); ok {
			return fmt.Errorf("%s cannot be reached (%s is not found); check its address", s.place, dns.Name)
		}
		return fmt.Errorf("%s cannot be reached (%w); check the server, the network and the client's certificate", s.place, broken.Err)
	}
	return fmt.Errorf("%s: %w", s.place, err)
}

func (s *server) credentials(ctx context.Context) (held credentials, err error) {
	into := map[osdkey.Credential]*string{
		osdkey.Token: &held.token, osdkey.CA: &held.ca, osdkey.ClientCert: &held.cert, osdkey.ClientKey: &held.key,
	}
	for _, source := range s.place.Sources() {
		if *into[source.Credential], err = s.caller.Credential(ctx, source); err != nil {
			return held, err
		}
		if *into[source.Credential] == "" {
			return held, fmt.Errorf("its Secret %s is missing or has no key %s; create it", source.Secret, source.Key)
		}
	}
	return held, nil
}

func (s *server) tlsConfig(held credentials) (*tls.Config, error) {
	config := &tls.Config{
		MinVersion: tls.VersionTLS12, RootCAs: s.roots, ServerName: s.place.ServerName, InsecureSkipVerify: s.place.SkipVerify,
	}
	if held.ca != "" {
		if config.RootCAs = x509.NewCertPool(); !config.RootCAs.AppendCertsFromPEM([]byte(held.ca)) {
			return nil, errors.New("its CA is not a certificate in PEM; correct the Secret")
		}
	}
	if held.cert != "" || held.key != "" {
		pair, err := tls.X509KeyPair([]byte(held.cert), []byte(held.key))
		if err != nil {
			return nil, fmt.Errorf("the client's certificate and key are not a pair in PEM (%w); correct the Secret", err)
		}
		config.Certificates = []tls.Certificate{pair}
	}
	return config, nil
}
