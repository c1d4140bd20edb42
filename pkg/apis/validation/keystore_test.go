package validation

import (
	"strings"
	"testing"
)

func withEncryptedSet(security string) string {
	return `storage: {storageClassDeviceSets: [{name: a, count: 1, encrypted: true, volumeClaimTemplates: [` + dataTemplate + `]}]}, ` +
		`security: {` + security + `}`
}

func TestKeyStores(t *testing.T) {
	const vault, at = `KMS_PROVIDER: vault, VAULT_ADDR: "https://v.invalid"`, "security.kms.connectionDetails."
	kms := func(details string) string { return `kms: {tokenSecretName: t, connectionDetails: {` + details + `}}` }
	for _, sound := range []string{
		"", kms(vault), kms(`KMS_PROVIDER: " kmip", KMIP_ENDPOINT: "k.invalid:5696"`),
		`keyRotation: {enabled: true, schedule: "0 3 29 2 *"}`,
		`kms: {connectionDetails: {` + vault + `, VAULT_AUTH_METHOD: kubernetes, VAULT_AUTH_KUBERNETES_ROLE: r}}`,
	} {
		if found := Cluster(editedCluster(t, withEncryptedSet(sound))); len(found) > 0 {
			t.Errorf("%s: got %q", sound, found)
		}
	}
	for security, want := range map[string]string{
		kms(`VAULT_ADDR: x`): at + "KMS_PROVIDER",
		kms(`KMS_PROVIDER: vault, VAULT_ADDR: "https://me:hunter2@v.invalid"`): at + "VAULT_ADDR",
		kms(vault + `, VAULT_SECRET_ENGINE: transit`):                          at + "VAULT_SECRET_ENGINE",
		kms(vault + `, VAULT_CACERT: "-----BEGIN hunter2"`):                    at + "VAULT_CACERT: Secret",
		kms(vault + `, VAULT_CLIENT_CERT: c`):                                  at + "VAULT_CLIENT_KEY",
		kms(`KMS_PROVIDER: kmip, KMIP_ENDPOINT: k.invalid`):                    at + "KMIP_ENDPOINT",
		`kms: {connectionDetails: {` + vault + `}}`:                            "security.kms.tokenSecretName",
		`keyRotation: {enabled: true, schedule: weekly}`:                       "security.keyRotation.schedule",
		`keyRotation: {enabled: true, schedule: "TZ=UTC"}`:                     "security.keyRotation.schedule",
		`keyRotation: {enabled: true, schedule: "0 0 30 2 *"}`:                 "security.keyRotation.schedule: never",
	} {
		found := Cluster(editedCluster(t, withEncryptedSet(security)))
		if wantOnly(t, found, Error, want); strings.Contains(found[0].String(), "hunter2") {
			t.Errorf("%q quotes a secret", found[0])
		}
	}
	wantOnly(t, Cluster(editedCluster(t, withEncryptedSet(kms(`KMS_PROVIDER: azure-kv`)))), Warning, at+"KMS_PROVIDER: azure-kv")
	wantOnly(t, Cluster(editedCluster(t, withEncryptedSet(kms(vault+`, VAULT_NAMESPAC: a`)))), Warning,
		at+"VAULT_NAMESPAC: VAULT_NAMESPACE")
	wantOnly(t, Cluster(editedCluster(t, `security: {`+kms(`KMS_PROVIDER: safe`)+`}`)), Warning, at+"KMS_PROVIDER")
}
