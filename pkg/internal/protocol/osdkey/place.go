package osdkey

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Provider is a kind of key store, by Rook's name for it.
type Provider string

// The providers that corvid supports.
const (
	Secrets Provider = "secret"
	Vault   Provider = "vault"
	KMIP    Provider = "kmip"
)

// Supported is false for Azure's and IBM's, and for any that Rook does not have either.
func (p Provider) Supported() bool { return p == Secrets || p == Vault || p == KMIP }

// Place is a key store and how to reach it. It names Secrets and holds no credential. Its JSON is stored in pods.
// The zero value stands for none.
type Place struct {
	Provider Provider `json:"provider"`
	// Address is Vault's URL, or the host and port of a KMIP server.
	Address string `json:"address,omitempty"`
	// TokenSecret has Vault's token, or the certificates for KMIP.
	TokenSecret string `json:"tokenSecret,omitempty"`
	ServerName  string `json:"serverName,omitempty"`
	// TimeoutSeconds bounds a call, if it is set.
	TimeoutSeconds int `json:"timeoutSeconds,omitempty"`

	// The rest is Vault's.
	SkipVerify bool   `json:"skipVerify,omitempty"`
	CASecret   string `json:"caSecret,omitempty"`
	CertSecret string `json:"certSecret,omitempty"`
	KeySecret  string `json:"keySecret,omitempty"`
	Namespace  string `json:"namespace,omitempty"`
	Path       string `json:"path,omitempty"`
	// KVVersion counts only if Vault will not tell.
	KVVersion int `json:"kvVersion,omitempty"`
	// Role and AuthPath are set for Kubernetes auth.
	Role     string `json:"role,omitempty"`
	AuthPath string `json:"authPath,omitempty"`
}

// PlaceFor reads spec.security.kms.
func PlaceFor(details map[string]string, tokenSecret string) Place {
	if len(details) == 0 {
		return Place{Provider: Secrets}
	}
	value := func(key string) string { return strings.TrimSpace(details[key]) }
	path := func(key, fallback string) string { return cmp.Or(strings.Trim(value(key), "/"), fallback) }
	p := Place{Provider: Provider(cmp.Or(value("KMS_PROVIDER"), "unnamed")), TokenSecret: strings.TrimSpace(tokenSecret)}
	switch p.Provider {
	case KMIP:
		p.Address, p.ServerName = value("KMIP_ENDPOINT"), value("TLS_SERVER_NAME")
		for _, key := range []string{"READ_TIMEOUT", "WRITE_TIMEOUT"} {
			seconds, _ := strconv.ParseUint(value(key), 10, 8) // validation names a bad one
			p.TimeoutSeconds = max(p.TimeoutSeconds, int(seconds))
		}
	case Vault:
		p.Address, p.ServerName = value("VAULT_ADDR"), value("VAULT_TLS_SERVER_NAME")
		p.SkipVerify, _ = strconv.ParseBool(value("VAULT_SKIP_VERIFY"))
		p.CASecret, p.CertSecret, p.KeySecret = value("VAULT_CACERT"), value("VAULT_CLIENT_CERT"), value("VAULT_CLIENT_KEY")
		p.Namespace, p.Path = value("VAULT_NAMESPACE"), path("VAULT_BACKEND_PATH", "secret")
		p.KVVersion = map[string]int{"kv": 1, "v1": 1, "kv-v2": 2, "v2": 2}[value("VAULT_BACKEND")]
		if p.TokenSecret == "" && value("VAULT_AUTH_METHOD") == "kubernetes" {
			p.Role, p.AuthPath = value("VAULT_AUTH_KUBERNETES_ROLE"), path("VAULT_AUTH_MOUNT_PATH", "kubernetes")
		}
	}
	return p
}

// Usable reports whether corvid's pod can open an OSD whose passphrase is here.
func (p Place) Usable() bool { return p.Provider.Supported() }

// Outside reports whether the store is a server of its own.
func (p Place) Outside() bool { return p.Provider == Vault || p.Provider == KMIP }

// Check says why the store cannot be reached as it is described.
func (p Place) Check() error {
	switch {
	case !p.Usable():
		return fmt.Errorf("corvid does not support the key store %.40q: use vault, kmip or Secrets", p.Provider)
	case p.Outside() && p.Address == "":
		return fmt.Errorf("spec.security.kms gives no address of a %s server: put it there", p.Provider)
	case p.Outside() && p.TokenSecret == "" && p.Role == "":
		return errors.New("spec.security.kms gives no way to log in: set tokenSecretName, or a role for Vault's Kubernetes auth")
	}
	return nil
}

func (p Place) String() string {
	switch p.Provider {
	case Secrets:
		return "the namespace's Secrets"
	case Vault:
		return strings.TrimSuffix("Vault at "+p.Address, " at ")
	case KMIP:
		return strings.TrimSuffix("the KMIP server at "+p.Address, " at ")
	}
	return "the key store " + string(p.Provider)
}

// Input is the place as JSON, for a pod's arguments and its inputs. It is empty for none.
func (p Place) Input() string {
	if p == (Place{}) {
		return ""
	}
	text, _ := json.Marshal(p) // it has only strings, numbers and booleans
	return string(text)
}

// Credential is one thing that a store asks of its clients, and the name of its file in a pod.
type Credential string

// AccountToken is a token of the OSDs' ServiceAccount. The others come from Secrets.
const (
	Token        Credential = "token"
	CA           Credential = "ca"
	ClientCert   Credential = "cert"
	ClientKey    Credential = "key"
	AccountToken Credential = "account-token"
)

// CredentialSource is the key of a Secret that holds a credential.
type CredentialSource struct {
	Credential  Credential
	Secret, Key string
}

// Sources lists the credentials that the store takes from Secrets.
func (p Place) Sources() []CredentialSource {
	var all []CredentialSource
	switch p.Provider {
	case Vault:
		all = []CredentialSource{
			{Token, p.TokenSecret, "token"}, {CA, p.CASecret, "cert"}, {ClientCert, p.CertSecret, "cert"}, {ClientKey, p.KeySecret, "key"},
		}
	case KMIP:
		all = []CredentialSource{
			{CA, p.TokenSecret, "CA_CERT"}, {ClientCert, p.TokenSecret, "CLIENT_CERT"}, {ClientKey, p.TokenSecret, "CLIENT_KEY"},
		}
	}
	return slices.DeleteFunc(all, func(s CredentialSource) bool { return s.Secret == "" })
}
