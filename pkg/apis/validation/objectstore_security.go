package validation

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

var (
	cipherName = lazyRegexp(`^[A-Za-z0-9_!+@=.:-]+$`)
	// tlsGroup has OpenSSL's names. It may drop a whole list for one that it does not know, and then takes any group.
	tlsGroup = lazyRegexp(`^(?i:x25519|x448|secp(256|384|521)r1|prime256v1|ffdhe(2048|3072|4096|6144|8192)|` +
		`brainpoolP(256|384|512)r1(tls13)?|(X25519|SecP256r1)?MLKEM768|(SecP384r1)?MLKEM1024|MLKEM512)$|^P-(256|384|521)$`)
	// gatewayVaultDetails are those that a gateway has an option for.
	gatewayVaultDetails = []string{
		"KMS_PROVIDER", "VAULT_ADDR", "VAULT_AUTH_METHOD", "VAULT_BACKEND", "VAULT_BACKEND_PATH", "VAULT_CACERT", "VAULT_CLIENT_CERT",
		"VAULT_CLIENT_KEY", "VAULT_NAMESPACE", "VAULT_SECRET_ENGINE", "VAULT_SKIP_VERIFY",
	}
)

func (fs *Findings) storeSecurity(spec *cephv1.ObjectStoreSpec) {
	const at = "spec.security"
	security := spec.Security
	for _, cipher := range slices.Concat(security.Ciphers, security.CipherSuites) {
		if !cipherName().MatchString(cipher) {
			fs.refuse(at, fmt.Sprintf("%q is not the name of a cipher", cipher), "use OpenSSL's names")
		}
	}
	fs.unkept(security.KeyRotation.Enabled, at+".keyRotation", "no key is rotated")
	fs.ignored(!security.KeyRotation.Enabled && security.KeyRotation.Schedule != "", at+".keyRotation")
	if spec.IsExternal() {
		fs.externalStoreSecurity(spec)
		return
	}
	for i, groups := range security.TLSGroups {
		if slices.ContainsFunc(strings.Split(groups, ":"), func(group string) bool { return !tlsGroup().MatchString(group) }) {
			fs.refuse(indexed(at+".tlsGroups", i), fmt.Sprintf("%q is not a TLS group", groups), "write one such as X25519 or P-256")
		}
	}
	fs.moot(len(security.TLSGroups) > 0 && spec.Gateway.SecurePort == 0, at+".tlsGroups", "without gateway.securePort")
	fs.gatewayVault(at+".kms", security.KMS, "", "transit", "kv")
	fs.gatewayVault(at+".s3", security.S3, "transit", "transit")
	fs.keystone(spec)
}

func (fs *Findings) externalStoreSecurity(spec *cephv1.ObjectStoreSpec) {
	fs.moot(len(spec.Security.TLSGroups) > 0, "spec.security.tlsGroups", withExternalGateways)
	fs.moot(len(spec.Security.KMS.ConnectionDetails) > 0, "spec.security.kms", withExternalGateways)
	fs.moot(len(spec.Security.S3.ConnectionDetails) > 0, "spec.security.s3", withExternalGateways)
	fs.moot(spec.Auth.Keystone != nil, "spec.auth.keystone", withExternalGateways)
}

// gatewayVault checks the key store of one kind of server-side encryption.
func (fs *Findings) gatewayVault(at string, kms cephv1.KMSSpec, defaultEngine string, engines ...string) {
	details := at + ".connectionDetails"
	if len(kms.ConnectionDetails) == 0 {
		if kms.TokenSecretName != "" {
			fs.refuse(details, "no key store is named, so objects would not be encrypted", "add them, or remove tokenSecretName")
		}
		return
	}
	detail := func(key string) string { return strings.TrimSpace(kms.ConnectionDetails[key]) }
	if provider := detail("KMS_PROVIDER"); provider != "vault" {
		fs.refuse(details+".KMS_PROVIDER", fmt.Sprintf("%q cannot keep the keys of an object store", provider), "write vault")
		return
	}
	fs.vaultServer(details, detail)
	switch engine := cmp.Or(detail("VAULT_SECRET_ENGINE"), defaultEngine); {
	case !slices.Contains(engines, engine):
		fs.refuse(details+".VAULT_SECRET_ENGINE", fmt.Sprintf("the gateway cannot use the engine %q here", engine),
			"write "+strings.Join(engines, " or "))
	case engine == "kv" && slices.Contains([]string{"v1", "kv"}, detail("VAULT_BACKEND")):
		fs.refuse(details+".VAULT_BACKEND", "the gateway reads only version 2 of the engine kv", "upgrade the engine, and write v2")
	case engine == "transit" && !slices.Contains([]string{"", "transit"}, strings.Trim(detail("VAULT_BACKEND_PATH"), "/")):
		fs.warn(details+".VAULT_BACKEND_PATH", "it has no effect with the engine transit, which is looked for at /v1/transit",
			"remove it, and give any other path as the vault_prefix option in gateway.rgwCommandFlags")
	}
	switch token, agent := strings.TrimSpace(kms.TokenSecretName), detail("VAULT_AUTH_METHOD") == "agent"; {
	case agent && token != "":
		fs.refuse(at+".tokenSecretName", "a Vault agent has a token of its own", "remove it, or remove VAULT_AUTH_METHOD")
	case !agent && token == "":
		fs.refuse(at+".tokenSecretName", "the gateway needs a token", "name its Secret, or set VAULT_AUTH_METHOD to agent")
	default:
		fs.objectName(at+".tokenSecretName", token)
	}
	for _, key := range slices.Sorted(maps.Keys(kms.ConnectionDetails)) {
		switch {
		case slices.Contains(gatewayVaultDetails, key):
		case slices.Contains(keyStoreDetails["vault"], key):
			fs.moot(true, details+"."+key, "on a gateway, which has no such option")
		default:
			unknown := UnknownKey(details, key, gatewayVaultDetails)
			unknown.Severity = Warning
			*fs = append(*fs, unknown)
		}
	}
}

func (fs *Findings) keystone(spec *cephv1.ObjectStoreSpec) {
	const at = "spec.auth.keystone"
	keystone := spec.Auth.Keystone
	if keystone == nil {
		if s3 := spec.Protocols.S3; s3 != nil && s3.AuthUseKeystone != nil && *s3.AuthUseKeystone {
			fs.warn("spec.protocols.s3.authUseKeystone", "spec.auth.keystone names no Keystone", "name one, or remove the field")
		}
		return
	}
	if !isServerURL(keystone.URL) {
		fs.refuse(at+".url", "it is not the URL of a server", "write one such as https://keystone.openstack.svc:5000")
	}
	if keystone.ServiceUserSecretName == "" {
		fs.refuse(at+".serviceUserSecretName", "the gateway needs a user of its own", "name the Secret with its OS_ variables")
	}
	fs.objectName(at+".serviceUserSecretName", keystone.ServiceUserSecretName)
	if len(keystone.AcceptedRoles) == 0 {
		fs.refuse(at+".acceptedRoles", "no role is let in", "list some, such as member")
	}
	for i, role := range keystone.AcceptedRoles {
		if role == "" || strings.ContainsAny(role, ",;= \t\n") {
			fs.refuse(indexed(at+".acceptedRoles", i), fmt.Sprintf("the gateway would not read %q as one role", role),
				"give each role an entry of its own, with no space")
		}
	}
	if !slices.Contains([]string{"", "true", "false", "swift", "s3"}, strings.ToLower(keystone.ImplicitTenants)) {
		fs.refuse(at+".implicitTenants", fmt.Sprintf("%q is not allowed", keystone.ImplicitTenants), `write "true", "false", swift or s3`)
	}
	if size := keystone.TokenCacheSize; size != nil && *size < 0 {
		fs.refuse(at+".tokenCacheSize", "it is negative", "use 0 or more")
	}
	fs.legacy(keystone.RevocationInterval != nil, at+".revocationInterval", "remove it")
}
