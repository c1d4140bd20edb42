package objectstore

import (
	"context"
	"strings"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/options"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// security is what a gateway needs for server-side encryption, for Keystone and for its TLS groups.
type security struct {
	vaults    []vault
	keystone  keystone
	tlsGroups string
	// credentials identifies those for Vault.
	credentials string
}

func readSecurity(ctx context.Context, c *pass.Cluster, obj *cephv1.CephObjectStore) (s security, report pass.Report, err error) {
	if s.vaults = vaultsOf(obj); obj.Spec.Gateway.SecurePort != 0 {
		s.tlsGroups = strings.Join(obj.Spec.Security.TLSGroups, ":")
	}
	if s.credentials, report, err = vaultCredentialsID(ctx, c, s.vaults); err != nil || !report.IsDone() {
		return s, report, err
	}
	s.keystone, report, err = readKeystone(ctx, c, obj)
	return s, report, err
}

func (s security) flags(obj *cephv1.CephObjectStore, version ceph.Version) map[string]string {
	flags := map[string]string{}
	for _, v := range s.vaults {
		v.addFlags(flags)
	}
	s.keystone.addFlags(flags, obj, version)
	return flags
}

// addInputs adds what the flags do not show.
func (s security) addInputs(in *daemon.Inputs) {
	in.Add("vault", s.credentials)
	in.Add("tlsGroups", s.tlsGroups)
	if s.keystone.KeystoneSpec != nil {
		in.Add("keystone", s.keystone.ServiceUserSecretName)
	}
}

// shape returns the agent's flags.
func (s security) shape(pod *daemon.Pod, dataDir string) []string {
	s.keystone.mount(pod)
	args := mountVaults(pod, s.vaults)
	if s.tlsGroups != "" {
		args = append(args, "--tls-groups="+s.tlsGroups, "--openssl-config="+dataDir+"/openssl.cnf")
	}
	return args
}

// warnOfPlainHTTP speaks up where a gateway would refuse every request for encryption.
func (s security) warnOfPlainHTTP(report pass.Report, c *pass.Cluster, obj *cephv1.CephObjectStore) pass.Report {
	if len(s.vaults) == 0 || obj.Spec.Gateway.SecurePort != 0 || statedOption(c, obj, "rgw_crypt_require_ssl") != "" ||
		statedOption(c, obj, "rgw_trust_forwarded_https") != "" {
		return report
	}
	return report.Warn(ReasonEncryptionNeedsTLS, "%s: a gateway encrypts only what comes over TLS; set gateway.securePort, "+
		"or behind a proxy that ends TLS, set rgw_trust_forwarded_https in gateway.rgwConfig", s.vaults[0].field())
}

// statedOption returns the value that the user gives one of the gateway's options in the store or the cluster, or "".
func statedOption(c *pass.Cluster, obj *cephv1.CephObjectStore, option string) string {
	for _, values := range []map[string]string{obj.Spec.Gateway.RGWCommandFlags, obj.Spec.Gateway.RGWConfig} {
		if value, found := lookUpOption(values, option); found {
			return value
		}
	}
	stated, _ := options.Stated(c.Spec, options.NewKey(entity(obj), option))
	return stated.Text
}

func inRGWConfig(obj *cephv1.CephObjectStore, option string) bool {
	_, plain := lookUpOption(obj.Spec.Gateway.RGWConfig, option)
	_, secret := lookUpOption(obj.Spec.Gateway.RGWConfigFromSecret, option)
	return plain || secret
}

func lookUpOption[V any](values map[string]V, option string) (value V, found bool) {
	for name, value := range values {
		if ceph.OptionName(name) == option {
			return value, true
		}
	}
	return value, false
}
