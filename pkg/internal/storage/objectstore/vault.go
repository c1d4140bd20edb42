package objectstore

import (
	"context"
	"path"
	"strings"

	corev1 "k8s.io/api/core/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kube/naming"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdkey"
)

const (
	// A gateway reads a token only from a file that is its alone, which no Secret's volume gives it. So the agent copies the
	// credentials from vaultSecretsDir to vaultDir, which is in memory.
	vaultSecretsDir = "/etc/corvid/vault"
	vaultDir        = "/run/vault"

	transitEngine = "transit"
)

// vault is the key store of SSE-KMS or of SSE-S3.
type vault struct {
	osdkey.Place
	// name is the field's under spec.security.
	name, engine string
	// backendOption turns this kind of encryption on, and optionPrefix starts its other options.
	backendOption, optionPrefix string
}

func vaultsOf(obj *cephv1.CephObjectStore) (vaults []vault) {
	add := func(spec cephv1.KMSSpec, v vault) {
		if v.Place = osdkey.PlaceFor(spec.ConnectionDetails, spec.TokenSecretName); v.Provider != osdkey.Vault {
			return
		}
		// As in Rook, VAULT_BACKEND_PATH does not move the engine transit. Objects that exist were encrypted there.
		if v.engine = strings.TrimSpace(spec.ConnectionDetails["VAULT_SECRET_ENGINE"]); v.engine != "kv" {
			v.engine, v.Path = transitEngine, transitEngine
		}
		v.ServerName = "" // a gateway has no such option
		vaults = append(vaults, v)
	}
	add(obj.Spec.Security.KMS, vault{name: "kms", backendOption: "rgw_crypt_s3_kms_backend", optionPrefix: "rgw_crypt_vault_"})
	add(obj.Spec.Security.S3, vault{name: "s3", backendOption: "rgw_crypt_sse_s3_backend", optionPrefix: "rgw_crypt_sse_s3_vault_"})
	return vaults
}

func (v vault) field() string { return "spec.security." + v.name }

// throughAgent reports whether the address is that of a Vault agent, which logs in for the gateway.
func (v vault) throughAgent() bool { return v.TokenSecret == "" }

func (v vault) file(credential osdkey.Credential) string { return v.name + "-" + string(credential) }

func (v vault) addFlags(flags map[string]string) {
	set := func(option, value string) { flags[v.optionPrefix+option] = value }
	flags[v.backendOption] = "vault"
	set("addr", v.Address)
	set("secret_engine", v.engine)
	if set("prefix", "/v1/"+v.Path); v.engine != transitEngine {
		set("prefix", "/v1/"+v.Path+"/data")
	}
	if set("auth", "token"); v.throughAgent() {
		set("auth", "agent")
	}
	if v.Namespace != "" {
		set("namespace", v.Namespace)
	}
	if v.SkipVerify {
		set("verify_ssl", "false")
	}
	options := map[osdkey.Credential]string{
		osdkey.Token: "token_file", osdkey.CA: "ssl_cacert", osdkey.ClientCert: "ssl_clientcert", osdkey.ClientKey: "ssl_clientkey",
	}
	for _, source := range v.Sources() {
		set(options[source.Credential], path.Join(vaultDir, v.file(source.Credential)))
	}
}

// vaultCredentialsID changes when a token or a certificate does, and is empty if there is none.
func vaultCredentialsID(ctx context.Context, c *pass.Cluster, vaults []vault) (id string, report pass.Report, err error) {
	for _, v := range vaults {
		for _, source := range v.Sources() {
			value, report, err := secretValue(ctx, c.Kube, c.Namespace, v.field(), source.Secret, source.Key)
			if err != nil || !report.IsDone() {
				return "", report, err
			}
			id = naming.HashText(id + source.Secret + " " + value)
		}
	}
	return id, pass.Done(""), nil
}

// mountVaults returns the agent's flags.
func mountVaults(pod *daemon.Pod, vaults []vault) []string {
	files := &corev1.ProjectedVolumeSource{DefaultMode: new(int32(0o400))}
	for _, v := range vaults {
		if v.throughAgent() {
			// The agent's injector looks for the account's token in the pod.
			pod.UseAccount(daemon.RGWAccount)
		}
		for _, source := range v.Sources() {
			files.Sources = append(files.Sources, corev1.VolumeProjection{Secret: &corev1.SecretProjection{
				LocalObjectReference: corev1.LocalObjectReference{Name: source.Secret},
				Items:                []corev1.KeyToPath{{Key: source.Key, Path: v.file(source.Credential)}},
			}})
		}
	}
	if len(files.Sources) == 0 {
		return nil
	}
	pod.Mount(corev1.VolumeMount{Name: "vault-secrets", MountPath: vaultSecretsDir, ReadOnly: true}, corev1.VolumeSource{Projected: files})
	pod.Mount(corev1.VolumeMount{Name: "vault", MountPath: vaultDir},
		corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{Medium: corev1.StorageMediumMemory}})
	return []string{"--secrets-from=" + vaultSecretsDir, "--secrets-to=" + vaultDir}
}
