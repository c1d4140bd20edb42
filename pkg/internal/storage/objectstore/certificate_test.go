package objectstore

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"testing"
	"time"
)

type issued struct {
	*x509.Certificate
	key ed25519.PrivateKey
}

// issue makes a certificate, which signs itself if by is nil.
func issue(t *testing.T, name string, by *issued) issued {
	t.Helper()
	public, key, err := ed25519.GenerateKey(rand.Reader)
	if err != nil {
		t.Fatal(err)
	}
	template := &x509.Certificate{
		Subject: pkix.Name{CommonName: name}, DNSNames: []string{name}, NotAfter: time.Now().Add(time.Hour),
		IsCA: by == nil, BasicConstraintsValid: true,
	}
	if by == nil {
		by = &issued{template, key}
	}
	der, err := x509.CreateCertificate(rand.Reader, template, by.Certificate, public, by.key)
	if err != nil {
		t.Fatal(err)
	}
	cert, err := x509.ParseCertificate(der)
	if err != nil {
		t.Fatal(err)
	}
	return issued{cert, key}
}

func TestOnlyTheStoresCertificateIsTrusted(t *testing.T) {
	authority := issue(t, "ca.invalid", nil)
	given := issue(t, "public.invalid", &authority)
	encode := func(c issued) []byte { return pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: c.Raw}) }
	trust := certificate{chain: encode(given), authority: encode(authority)}
	for what, c := range map[string]struct {
		peer    issued
		trusted bool
	}{
		"the given one, whatever its name": {given, true},
		"an earlier one for the store":     {issue(t, "store.invalid", &authority), true},
		"the authority's for another name": {issue(t, "other.invalid", &authority), false},
		"a stranger's for the store":       {issue(t, "store.invalid", nil), false},
	} {
		if err := trust.verify([]*x509.Certificate{c.peer.Certificate}, []string{"store.invalid"}); (err == nil) != c.trusted {
			t.Errorf("%s: %v", what, err)
		}
	}
}
