package keystore

import (
	"context"
	"encoding/base64"
	"fmt"
	"strings"

	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/kube/naming"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdkey"
)

// SecretKey is the key of an entry's Secret.
const SecretKey = "dmcrypt-key"

// annotationProvider tells a passphrase from a KMIP server's identifier, for which Rook uses the same name and key.
const annotationProvider = "corvid/key-store"

// InCluster is the Caller that reads a namespace through the API server.
type InCluster struct {
	Kube      *kube.Client
	Namespace string
	// Account is the OSDs' ServiceAccount. The operator's own token never goes to an address that a spec names.
	Account string
}

// Credential implements Caller.
func (c InCluster) Credential(ctx context.Context, source osdkey.CredentialSource) (string, error) {
	secret, found, err := c.Kube.Secrets.Get(ctx, c.Namespace, source.Secret)
	if !found {
		return "", err
	}
	return string(secret.Data[source.Key]), nil
}

// AccountToken implements Caller.
func (c InCluster) AccountToken(ctx context.Context) (string, error) {
	request := &authenticationv1.TokenRequest{Spec: authenticationv1.TokenRequestSpec{ExpirationSeconds: new(int64(600))}}
	request, err := c.Kube.Core.CoreV1().ServiceAccounts(c.Namespace).CreateToken(ctx, c.Account, request, metav1.CreateOptions{})
	if err != nil {
		return "", fmt.Errorf("get a token of ServiceAccount %s: %w", c.Account, err)
	}
	return request.Status.Token, nil
}

// Secrets implements Caller.
func (c InCluster) Secrets(provider osdkey.Provider) osdkey.Store { return secretStore{c, provider} }

// secretStore reads live, since a cache may miss an entry or hold its former value.
type secretStore struct {
	InCluster
	provider osdkey.Provider
}

// read does not find the Secret of another provider.
func (s secretStore) read(ctx context.Context, name string) (*corev1.Secret, bool, error) {
	secret, found, err := s.Kube.Secrets.Live(ctx, s.Namespace, name)
	if !found {
		return nil, false, err
	}
	provider := osdkey.Provider(secret.Annotations[annotationProvider])
	if raw, err := base64.StdEncoding.DecodeString(string(secret.Data[SecretKey])); provider == "" && err == nil &&
		len(raw) == rookKeySize {
		provider = osdkey.Secrets
	}
	return secret, provider == "" || provider == s.provider, nil
}

func (s secretStore) Get(ctx context.Context, name string) (string, error) {
	secret, found, err := s.read(ctx, name)
	if !found {
		return "", err
	}
	if len(secret.Data[SecretKey]) == 0 {
		return "", fmt.Errorf("the Secret %s has nothing under %s; restore it from an identity export", name, SecretKey)
	}
	return string(secret.Data[SecretKey]), nil
}

// Create gives the Secret no owner, so that it outlives the CephCluster as the disk does.
func (s secretStore) Create(ctx context.Context, name, value string) error {
	if _, found, err := s.Kube.Secrets.Live(ctx, s.Namespace, name); err != nil {
		return err
	} else if found {
		return fmt.Errorf("create Secret %s: %w, perhaps from another key store; delete it if its OSD has gone", name, errExists)
	}
	_, err := s.Kube.Secrets.Create(ctx, &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: s.Namespace, Name: name, Annotations: map[string]string{annotationProvider: string(s.provider)},
			Labels: map[string]string{"pvc_name": naming.LabelValue(strings.TrimPrefix(name, osdkey.Prefix))},
		},
		Type: kube.SecretType, Data: map[string][]byte{SecretKey: []byte(value)},
	})
	return err
}

func (s secretStore) Replace(ctx context.Context, name, value string) error {
	secret, found, err := s.read(ctx, name)
	switch {
	case err != nil:
		return err
	case !found:
		return fmt.Errorf("the Secret %s has gone; restore it from an identity export", name)
	}
	metav1.SetMetaDataAnnotation(&secret.ObjectMeta, annotationProvider, string(s.provider))
	secret.Data = map[string][]byte{SecretKey: []byte(value)}
	_, err = s.Kube.Secrets.Update(ctx, secret)
	return err
}

func (s secretStore) Delete(ctx context.Context, name string) error {
	secret, found, err := s.read(ctx, name)
	if !found {
		return err
	}
	return s.Kube.Secrets.Delete(ctx, secret)
}
