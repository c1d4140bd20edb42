package validation

import (
	"cmp"
	"fmt"
	"maps"
	"net"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/robfig/cron/v3"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

const (
	kmsPath     = "spec.security.kms"
	detailsPath = kmsPath + ".connectionDetails"
)

var keyStoreDetails = map[string][]string{
	"vault": {
		"KMS_PROVIDER", "VAULT_ADDR", "VAULT_AUTH_KUBERNETES_ROLE", "VAULT_AUTH_KUBERNETES_TOKEN_PATH", "VAULT_AUTH_METHOD",
		"VAULT_AUTH_MOUNT_PATH", "VAULT_BACKEND", "VAULT_BACKEND_PATH", "VAULT_CACERT", "VAULT_CAPATH", "VAULT_CLIENT_CERT",
		"VAULT_CLIENT_KEY", "VAULT_NAMESPACE", "VAULT_SECRET_ENGINE", "VAULT_SKIP_VERIFY", "VAULT_TLS_SERVER_NAME",
	},
	"kmip": {"KMIP_ENDPOINT", "KMS_PROVIDER", "READ_TIMEOUT", "TLS_SERVER_NAME", "WRITE_TIMEOUT"},
}

// RotationSchedule reads the schedule on which passphrases are rotated.
func RotationSchedule(spec cephv1.KeyRotationSpec) (cron.Schedule, error) {
	text := cmp.Or(strings.TrimSpace(spec.Schedule), "@weekly")
	if strings.Contains(text, "TZ=") && !strings.Contains(text, " ") { // the library would panic
		return nil, fmt.Errorf("%q has only a time zone", text)
	}
	return cron.ParseStandard(text)
}

// encryption finds faults that are errors only if a device set is encrypted. Otherwise nothing reads these fields.
func (fs *Findings) encryption(spec *cephv1.ClusterSpec) {
	var found Findings
	kms, rotation := spec.Security.KMS, spec.Security.KeyRotation
	found.keyStore(kms)
	if schedule, err := RotationSchedule(rotation); rotation.Enabled && err != nil {
		found.refuse("spec.security.keyRotation.schedule", "it is not in cron's format: "+err.Error(), `write one such as "@weekly"`)
	} else if rotation.Enabled && schedule.Next(time.Date(2024, 1, 1, 0, 0, 0, 0, time.UTC)).IsZero() {
		found.refuse("spec.security.keyRotation.schedule", "that day never comes", `write one such as "@weekly"`)
	}
	if !slices.ContainsFunc(spec.Storage.StorageClassDeviceSets, func(set cephv1.StorageClassDeviceSet) bool { return set.Encrypted }) {
		for i := range found {
			found[i].Severity = Warning
		}
		const cause, fix = "it serves only encrypted device sets, and there is none", "set encrypted on a device set, or remove it"
		if len(kms.ConnectionDetails) > 0 && len(found) == 0 {
			found.warn(kmsPath, cause, fix)
		}
		if rotation.Enabled {
			found.warn("spec.security.keyRotation", cause, fix)
		}
	}
	*fs = append(*fs, found...)
}

func (fs *Findings) keyStore(kms cephv1.KMSSpec) {
	if len(kms.ConnectionDetails) == 0 {
		if kms.TokenSecretName != "" {
			fs.warn(kmsPath, "it has no connectionDetails, so passphrases go in Secrets", "add them, or remove tokenSecretName")
		}
		return
	}
	detail := func(key string) string { return strings.TrimSpace(kms.ConnectionDetails[key]) }
	provider := detail("KMS_PROVIDER")
	fs.objectName(kmsPath+".tokenSecretName", strings.TrimSpace(kms.TokenSecretName))
	switch provider {
	case "vault":
		fs.vault(detail, kms.TokenSecretName)
	case "kmip":
		fs.kmip(detail, kms.TokenSecretName)
	case "azure-kv", "ibmkeyprotect":
		fs.notActedOn(detailsPath+".KMS_PROVIDER", "corvid does not support "+provider+": it makes no new encrypted OSD on a claim, "+
			"and those that Rook made keep Rook's pod", "use vault, kmip or Secrets for new OSDs")
		return
	default:
		fs.refuse(detailsPath+".KMS_PROVIDER", fmt.Sprintf("%q is not a key store", provider),
			"write vault or kmip, or remove connectionDetails to use Secrets")
		return
	}
	for _, key := range slices.Sorted(maps.Keys(kms.ConnectionDetails)) {
		if !slices.Contains(keyStoreDetails[provider], key) {
			unknown := UnknownKey(detailsPath, key, keyStoreDetails[provider])
			unknown.Severity = Warning // Rook passes any on to Vault's library
			*fs = append(*fs, unknown)
		}
	}
}

// isServerURL refuses one with a password. A finding does not quote the URL, for that reason.
func isServerURL(text string) bool {
	address, err := url.Parse(text)
	return err == nil && address.Host != "" && address.User == nil && (address.Scheme == "http" || address.Scheme == "https")
}

// vaultServer checks the details that say how Vault is reached.
func (fs *Findings) vaultServer(at string, detail func(string) string) {
	refuse := func(key, cause, fix string) { fs.refuse(at+"."+key, cause, fix) }
	if !isServerURL(detail("VAULT_ADDR")) {
		refuse("VAULT_ADDR", "it is not the URL of a server", "write one such as https://vault.vault.svc:8200")
	}
	if detail("VAULT_CAPATH") != "" {
		refuse("VAULT_CAPATH", "pods have no such directory", "name a Secret in VAULT_CACERT")
	}
	if _, err := strconv.ParseBool(cmp.Or(detail("VAULT_SKIP_VERIFY"), "false")); err != nil {
		refuse("VAULT_SKIP_VERIFY", "it is neither true nor false", `write "false", or remove it`)
	}
	if (detail("VAULT_CLIENT_CERT") == "") != (detail("VAULT_CLIENT_KEY") == "") {
		refuse("VAULT_CLIENT_KEY", "a client needs both a certificate and a key", "set it together with VAULT_CLIENT_CERT")
	}
	for _, key := range []string{"VAULT_CACERT", "VAULT_CLIENT_CERT", "VAULT_CLIENT_KEY"} {
		if strings.Contains(detail(key), "-----") {
			refuse(key, "it holds PEM", "put that in a Secret, and write the Secret's name")
		} else {
			fs.objectName(at+"."+key, detail(key))
		}
	}
}

func (fs *Findings) vault(detail func(string) string, tokenSecret string) {
	refuse := func(key, cause, fix string) { fs.refuse(detailsPath+"."+key, cause, fix) }
	fs.vaultServer(detailsPath, detail)
	if engine := detail("VAULT_SECRET_ENGINE"); engine != "" && engine != "kv" {
		refuse("VAULT_SECRET_ENGINE", fmt.Sprintf("the engine %q cannot keep a passphrase", engine), "write kv")
	}
	fs.ignored(detail("VAULT_AUTH_KUBERNETES_TOKEN_PATH") != "", detailsPath+".VAULT_AUTH_KUBERNETES_TOKEN_PATH")
	switch {
	case tokenSecret != "":
	case detail("VAULT_AUTH_METHOD") != "kubernetes":
		fs.refuse(kmsPath+".tokenSecretName", "Vault needs a token", "name its Secret, or set VAULT_AUTH_METHOD to kubernetes")
	case detail("VAULT_AUTH_KUBERNETES_ROLE") == "":
		refuse("VAULT_AUTH_KUBERNETES_ROLE", "Kubernetes auth needs a role", "name one that is bound to the ServiceAccount rook-ceph-osd")
	}
}

func (fs *Findings) kmip(detail func(string) string, tokenSecret string) {
	if host, port, err := net.SplitHostPort(detail("KMIP_ENDPOINT")); err != nil || host == "" || port == "" {
		fs.refuse(detailsPath+".KMIP_ENDPOINT", "it is not a host and a port", "write one such as kmip.example.com:5696")
	}
	for _, key := range []string{"READ_TIMEOUT", "WRITE_TIMEOUT"} {
		if _, err := strconv.ParseUint(cmp.Or(detail(key), "10"), 10, 8); err != nil {
			fs.refuse(detailsPath+"."+key, fmt.Sprintf("%q is not a number of seconds up to 255", detail(key)), `write "10"`)
		}
	}
	if tokenSecret == "" {
		fs.refuse(kmsPath+".tokenSecretName", "KMIP needs certificates", "name a Secret with CA_CERT, CLIENT_CERT and CLIENT_KEY")
	}
}
