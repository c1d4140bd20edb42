package objectstore

import (
	"bytes"
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"slices"

	corev1 "k8s.io/api/core/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/kube/naming"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// certificate is the public part of the Secret that gateway.sslCertificateRef names.
type certificate struct {
	// id changes when the certificate does.
	id                string
	certFile, keyFile string
	chain, authority  []byte
}

func readCertificate(ctx context.Context, c *pass.Cluster, obj *cephv1.CephObjectStore) (certificate, pass.Report, error) {
	name := obj.Spec.Gateway.SSLCertificateRef
	if name == "" || obj.Spec.Gateway.SecurePort == 0 {
		return certificate{}, pass.Done(""), nil
	}
	secret, found, err := c.Kube.Secrets.Get(ctx, c.Namespace, name)
	if !found {
		return certificate{}, pass.Blocked(ReasonSecretMissing,
			"spec.gateway.sslCertificateRef: there is no Secret %s; create it, or correct the field", name), err
	}
	cert := certificate{certFile: corev1.TLSCertKey, keyFile: corev1.TLSPrivateKeyKey, authority: secret.Data["ca.crt"]}
	if len(secret.Data[cert.certFile]) == 0 {
		cert.certFile, cert.keyFile = "cert", "cert"
	}
	cert.chain = secret.Data[cert.certFile]
	cert.id = naming.HashText(name + string(cert.chain) + string(cert.authority))
	// For external gateways the Secret only says whom to trust.
	if obj.Spec.IsExternal() {
		return cert, pass.Done(""), nil
	}
	if _, err := tls.X509KeyPair(cert.chain, secret.Data[cert.keyFile]); err != nil {
		return cert, pass.Blocked(ReasonSecretMissing, "spec.gateway.sslCertificateRef: Secret %s holds no usable certificate (%v); "+
			"put it in tls.crt and tls.key, or with its key in cert", name, err), nil
	}
	return cert, pass.Done(""), nil
}

// clientConfig trusts the very certificate that the gateway was given, or any that is valid for one of its names.
func (c certificate) clientConfig(names []string) *tls.Config {
	// The usual check would want the Service's IP in the certificate. VerifyConnection takes its place.
	return &tls.Config{MinVersion: tls.VersionTLS12, InsecureSkipVerify: true, VerifyConnection: func(state tls.ConnectionState) error {
		return c.verify(state.PeerCertificates, names)
	}}
}

func (c certificate) verify(peer []*x509.Certificate, names []string) (err error) {
	for block, rest := pem.Decode(c.chain); block != nil; block, rest = pem.Decode(rest) {
		if bytes.Equal(block.Bytes, peer[0].Raw) {
			return nil
		}
	}
	roots, err := x509.SystemCertPool()
	if err != nil {
		roots = x509.NewCertPool()
	}
	roots.AppendCertsFromPEM(slices.Concat(c.chain, []byte("\n"), c.authority))
	intermediates := x509.NewCertPool()
	for _, cert := range peer[1:] {
		intermediates.AddCert(cert)
	}
	for _, name := range names {
		if _, err = peer[0].Verify(x509.VerifyOptions{DNSName: name, Roots: roots, Intermediates: intermediates}); err == nil {
			break
		}
	}
	return err
}
