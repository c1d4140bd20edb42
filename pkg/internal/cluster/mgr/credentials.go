package mgr

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"errors"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

const (
	passwordSecret = "rook-ceph-dashboard-password"
	passwordKey    = "password"
	passwordLength = 20
	adminUser      = "admin"
	// appliedKey, in Ceph's key-value store, names the revision of the Secret that the dashboard has.
	// Setting a password costs the mgr half a second and ends its sessions, so it is done once for each.
	appliedKey = "corvid/dashboard-password"
)

func ensurePassword(ctx context.Context, c *pass.Cluster) (*corev1.Secret, error) {
	secret := &corev1.Secret{
		ObjectMeta: c.Meta(passwordSecret), Type: kube.SecretType,
		Data: map[string][]byte{passwordKey: []byte(rand.Text()[:passwordLength])},
	}
	secret.Labels = map[string]string{kube.LabelCluster: c.Namespace}
	return c.Kube.Secrets.Ensure(ctx, secret)
}

func syncLogin(ctx context.Context, c *pass.Cluster, secret *corev1.Secret) (pass.Report, error) {
	password := bytes.TrimRight(secret.Data[passwordKey], "\r\n")
	if len(bytes.TrimSpace(password)) == 0 {
		return pass.Blocked(ReasonPasswordMissing,
			"Secret %s has nothing under the key %q; fill it in, or delete the Secret to get a random password",
			passwordSecret, passwordKey), nil
	}
	done := pass.Done("the dashboard is behind Service %s; the password of user %s is in Secret %s",
		dashboardService, adminUser, passwordSecret)
	revision := fmt.Appendf(nil, "v1 %s %s", secret.UID, secret.ResourceVersion)
	applied, err := c.Ceph.ConfigKeyGet(ctx, appliedKey)
	if err != nil && !ceph.IsNotFound(err) || bytes.Equal(applied, revision) {
		return done, err
	}
	err = c.Ceph.SetDashboardAdmin(ctx, adminUser, password)
	switch {
	case errors.Is(err, ceph.ErrNoMgr):
		return dashboardStarting(), nil
	case err != nil:
		return pass.Report{}, fmt.Errorf("give the dashboard the password in Secret %s: %w", passwordSecret, err)
	}
	return done, c.Ceph.ConfigKeySet(ctx, appliedKey, revision)
}

// selfSigned makes a certificate and key, both PEM, for the dashboard's Service.
// The key is RSA, like the one that Ceph's own `create-self-signed-cert` makes.
func selfSigned(namespace string, now time.Time) (certificate, key []byte, err error) {
	private, err := rsa.GenerateKey(rand.Reader, 2048)
	if err != nil {
		return nil, nil, fmt.Errorf("make the dashboard's key: %w", err)
	}
	inNamespace := dashboardService + "." + namespace
	template := &x509.Certificate{
		Subject:               pkix.Name{Organization: []string{"corvid"}, CommonName: dashboardService},
		DNSNames:              []string{dashboardService, inNamespace, inNamespace + ".svc"},
		NotBefore:             now.Add(-time.Hour),
		NotAfter:              now.AddDate(10, 0, 0),
		KeyUsage:              x509.KeyUsageDigitalSignature | x509.KeyUsageKeyEncipherment,
		ExtKeyUsage:           []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth},
		BasicConstraintsValid: true,
	}
	der, err := x509.CreateCertificate(rand.Reader, template, template, &private.PublicKey, private)
	if err != nil {
		return nil, nil, fmt.Errorf("make the dashboard's certificate: %w", err)
	}
	return pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der}),
		pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(private)}), nil
}
