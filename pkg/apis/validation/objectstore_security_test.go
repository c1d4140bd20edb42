package validation

import (
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

func TestStoreSecurity(t *testing.T) {
	vault := func(field, details, rest string) string {
		return "security: {" + field + ": {connectionDetails: {KMS_PROVIDER: vault, VAULT_ADDR: 'https://v.invalid', " + details + "}, " +
			rest + "}}"
	}
	keystone := func(fields string) string {
		return "auth: {keystone: {url: 'http://k.invalid', serviceUserSecretName: s, " + fields + "}}"
	}
	const token = "tokenSecretName: t"
	for spec, want := range map[string]string{
		vault("kms", "VAULT_SECRET_ENGINE: kv, VAULT_BACKEND: v2", token): "",
		vault("s3", "", token):                                            "",
		vault("s3", "VAULT_AUTH_METHOD: agent", ""):                       "",
		vault("kms", "", token):                                           "error VAULT_SECRET_ENGINE",
		vault("s3", "VAULT_SECRET_ENGINE: kv", token):                     "error VAULT_SECRET_ENGINE",
		vault("kms", "VAULT_SECRET_ENGINE: kv, VAULT_BACKEND: v1", token): "error VAULT_BACKEND",
		vault("s3", "VAULT_AUTH_METHOD: agent", token):                    "error tokenSecretName",
		vault("s3", "", ""):                                               "error tokenSecretName",
		vault("s3", "VAULT_CLIENT_CERT: c", token):                        "error VAULT_CLIENT_KEY",
		vault("s3", "VAULT_BACKEND_PATH: rgw", token):                     "warning VAULT_BACKEND_PATH",
		vault("s3", "VAULT_TLS_SERVER_NAME: v", token):                    "warning VAULT_TLS_SERVER_NAME",
		"security: {kms: {connectionDetails: {KMS_PROVIDER: kmip}}}":      "error KMS_PROVIDER",
		"security: {kms: {tokenSecretName: t}}":                           "error connectionDetails",
		"security: {tlsGroups: [X25519, 'P-256:X25519MLKEM768']}":         "",
		`security: {tlsGroups: ["X25519\n[x]"]}`:                          "error tlsGroups[0]",
		keystone("acceptedRoles: [member], implicitTenants: Swift"):       "",
		keystone(""):                                          "error acceptedRoles",
		keystone("acceptedRoles: ['a,admin']"):                "error acceptedRoles[0]",
		keystone("acceptedRoles: [a], implicitTenants: both"): "error implicitTenants",
		"protocols: {s3: {authUseKeystone: true}}":            "warning authUseKeystone",
	} {
		var store cephv1.CephObjectStore
		if err := yaml.UnmarshalStrict([]byte("gateway: {securePort: 443, sslCertificateRef: c}\n"+spec), &store.Spec); err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, f := range ObjectStore(&store) {
			got = append(got, string(f.Severity)+" "+f.Path[strings.LastIndexByte(f.Path, '.')+1:])
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%s: got %q, want %q", spec, got, want)
		}
	}
}
