package objectstore

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"net/http"
	"strings"
	"time"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/keystore"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
)

const (
	// ReasonVaultUnavailable warns that the Vault with a store's keys cannot be used, so encrypted objects cannot be read or written.
	ReasonVaultUnavailable pass.Reason = "KeyStoreUnavailable"
	// ReasonTokenExpires warns that a store's token for Vault ends within two weeks, and that no renewal can put that off.
	ReasonTokenExpires pass.Reason = "KeyStoreTokenExpires"
	// ReasonKeystoneUnavailable warns that a store's Keystone does not answer, or refuses the gateway's user.
	ReasonKeystoneUnavailable pass.Reason = "KeystoneUnavailable"
	// ReasonEncryptionNeedsTLS warns that a store has a key store and no TLS, so its gateways refuse to encrypt.
	ReasonEncryptionNeedsTLS pass.Reason = "EncryptionNeedsTLS"

	serverTimeout = 3 * time.Second
	recheckServer = time.Minute
	// recheckLogin spaces the tries of a password that is refused, for which Keystone may lock the user.
	recheckLogin     = 10 * time.Minute
	warnBeforeExpiry = 14 * 24 * time.Hour
)

// checkingServers follows a step with checkServers however it ends, since a token must be renewed while the store waits too.
func checkingServers(step storage.Step[*cephv1.CephObjectStore]) storage.Step[*cephv1.CephObjectStore] {
	return func(ctx context.Context, p *storage.Pass, obj *cephv1.CephObjectStore) (pass.Report, error) {
		report, err := step(ctx, p, obj)
		if obj.Spec.IsExternal() {
			return report, err
		}
		servers, serversErr := (&store{Pass: p, obj: obj}).checkServers(ctx)
		return pass.Worst(report, servers), cmp.Or(err, serversErr)
	}
}

// checkServers tries Vault and Keystone as the gateways do, and renews Vault's tokens. It gives only warnings: all else goes on
// without these servers, and the gateways may reach one that the operator cannot.
func (s *store) checkServers(ctx context.Context) (pass.Report, error) {
	security, report, err := readSecurity(ctx, s.Cluster, s.obj)
	if err != nil || !report.IsDone() || len(security.vaults) == 0 && security.keystone.KeystoneSpec == nil {
		return pass.Done(""), err // serve names a Secret that is missing
	}
	id := s.Namespace + "/" + s.obj.Name
	inputs := kube.Hash(s.obj.Spec) + security.credentials + kube.Hash(security.keystone.login())
	last := s.Gateways.Servers.Get(id)
	if last.Inputs != inputs {
		last = storage.ServerChecks{Inputs: inputs}
	}
	if len(security.vaults) > 0 && !time.Now().Before(last.Vaults.Again) {
		last.Vaults = s.checkVaults(ctx, security.vaults)
	}
	if security.keystone.KeystoneSpec != nil && !time.Now().Before(last.Keystone.Again) {
		last.Keystone = s.checkKeystone(ctx, security.keystone)
	}
	s.Gateways.Servers.Set(id, last)
	for _, check := range []storage.ServerCheck{last.Vaults, last.Keystone} {
		if !check.Again.IsZero() {
			report = pass.Worst(report, check.Report.RetryIn(max(time.Until(check.Again), time.Second)))
		}
	}
	return report, nil
}

func (s *store) checkVaults(ctx context.Context, vaults []vault) storage.ServerCheck {
	check := storage.ServerCheck{Again: time.Now().Add(recheckServer)}
	for _, v := range vaults {
		// An agent listens inside the gateway's pod.
		if v.throughAgent() {
			continue
		}
		lease, err := s.useVault(ctx, v)
		switch {
		case err != nil:
			check.Report = check.Report.Warn(ReasonVaultUnavailable, "%s: %v", v.field(), err)
		case !lease.Limit.IsZero() && time.Until(lease.Limit) < warnBeforeExpiry:
			check.Report = check.Report.Warn(ReasonTokenExpires, "%s: the token for %s cannot be renewed past %s; "+
				"put a periodic token in Secret %s", v.field(), v.Place, lease.Limit.UTC().Format(time.DateOnly), v.TokenSecret)
		}
		if soon := time.Now().Add(time.Until(lease.Ends) / 4); !lease.Ends.IsZero() && soon.Before(check.Again) {
			check.Again = soon
		}
	}
	return check
}

func (s *store) useVault(ctx context.Context, v vault) (keystore.Lease, error) {
	if prefix, moved := lookUpOption(s.obj.Spec.Gateway.RGWCommandFlags, v.optionPrefix+"prefix"); moved {
		v.Path = strings.TrimPrefix(strings.Trim(prefix, "/"), "v1/")
	}
	if standIn := s.Operator.KeyStore; standIn != nil {
		_, err := standIn.Get(ctx, v.Path)
		return keystore.Lease{}, err
	}
	v.TimeoutSeconds = int(serverTimeout / time.Second)
	return keystore.CheckVault(ctx, v.Place, keystore.InCluster{Kube: s.Kube, Namespace: s.Namespace}, v.engine, s.authorities(ctx))
}

func (k keystone) login() rgw.KeystoneLogin {
	return rgw.KeystoneLogin{User: k.user, Password: k.password, Project: k.project, Domain: k.domain}
}

func (s *store) checkKeystone(ctx context.Context, k keystone) storage.ServerCheck {
	ctx, cancel := context.WithTimeout(ctx, serverTimeout)
	defer cancel()
	transport := cmp.Or[http.RoundTripper](s.Transport, &http.Transport{
		Proxy: http.ProxyFromEnvironment, DisableKeepAlives: true, TLSClientConfig: &tls.Config{
			MinVersion: tls.VersionTLS12, RootCAs: s.authorities(ctx),
			InsecureSkipVerify: statedOption(s.Cluster, s.obj, "rgw_keystone_verify_ssl") == "false",
		},
	})
	check := storage.ServerCheck{Again: time.Now().Add(recheckServer)}
	switch err := k.login().Try(ctx, k.root(), transport); {
	case errors.Is(err, rgw.ErrLoginRefused):
		check.Again = time.Now().Add(recheckLogin)
		check.Report = check.Report.Warn(ReasonKeystoneUnavailable, "spec.auth.keystone: Keystone at %s refuses the user in Secret %s; "+
			"correct its password, or give it a role in its project", k.root(), k.ServiceUserSecretName)
	case err != nil:
		check.Report = check.Report.Warn(ReasonKeystoneUnavailable, "spec.auth.keystone: Keystone at %s %v", k.root(), err)
	}
	return check
}

// authorities returns those that the gateways trust, or nil for the usual ones.
func (s *store) authorities(ctx context.Context) *x509.CertPool {
	if s.obj.Spec.Gateway.CABundleRef == "" {
		return nil
	}
	// serve reports a bundle that cannot be read.
	bundle, _, _ := caBundle(ctx, s.Cluster, s.obj)
	roots, err := x509.SystemCertPool()
	if err != nil {
		roots = x509.NewCertPool()
	}
	roots.AppendCertsFromPEM([]byte(bundle))
	return roots
}
