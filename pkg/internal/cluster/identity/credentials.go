package identity

import (
	"context"
	"errors"
	"strings"

	"github.com/google/uuid"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

// OperatorCredsName is the Secret in which an older Rook kept an external cluster's user.
const OperatorCredsName = "rook-ceph-operator-creds"

const (
	keyFSID        = "fsid"
	keyMonSecret   = "mon-secret"
	keyUser        = "ceph-username"
	keySecret      = "ceph-secret"
	keyLegacyAdmin = "admin-secret"
)

// Credentials are the content of the Secret rook-ceph-mon.
type Credentials struct {
	FSID string
	// User is the entity as which the operator connects, and Key is its key.
	User, Key string
	// MonKey is empty for an external cluster.
	MonKey string
}

// String keeps the keys out of logs.
func (c Credentials) String() string { return c.User + " of " + c.FSID }

// GoString keeps the keys out of %#v.
func (c Credentials) GoString() string { return c.String() }

// NewCredentials makes the keys of a new cluster.
func NewCredentials(fsid string, keyType ceph.KeyType) (Credentials, error) {
	adminKey, err := ceph.NewKey(keyType)
	if err != nil {
		return Credentials{}, err
	}
	monKey, err := ceph.NewKey(keyType)
	return Credentials{FSID: fsid, User: ceph.AdminEntity, Key: adminKey, MonKey: monKey}, err
}

// LoadCredentials reads the Secret, in any of the forms that Rook has given it.
func LoadCredentials(ctx context.Context, client *kube.Client, namespace string) (Credentials, error) {
	secret, found, err := client.Secrets.Get(ctx, namespace, SecretName)
	if err := readError(secretObject, found, err); err != nil {
		return Credentials{}, err
	}
	return ReadCredentials(ctx, client, secret)
}

// ReadCredentials reads a Secret that need not be stored yet. The client is for a key that is kept in another.
func ReadCredentials(ctx context.Context, client *kube.Client, secret *corev1.Secret) (_ Credentials, err error) {
	c := Credentials{FSID: text(secret, keyFSID), MonKey: text(secret, keyMonSecret)}
	if id, err := uuid.Parse(c.FSID); err != nil || id == uuid.Nil || !strings.EqualFold(id.String(), c.FSID) {
		return Credentials{}, &DamagedError{secretObject, keyFSID, errors.New("it is not a UUID")}
	}
	c.FSID = strings.ToLower(c.FSID)
	// An external cluster's Secret holds a key's own name in place of a key that it does not share.
	if c.MonKey == keyMonSecret {
		c.MonKey = ""
	}
	if _, err := ceph.KeyTypeOf(c.MonKey); c.MonKey != "" && err != nil {
		return Credentials{}, &DamagedError{secretObject, keyMonSecret, err}
	}
	if c.User, c.Key, err = operatorUser(ctx, client, secret); err != nil {
		return Credentials{}, err
	}
	return c, nil
}

func operatorUser(ctx context.Context, client *kube.Client, secret *corev1.Secret) (user, key string, err error) {
	userField, keyField := keyUser, keySecret
	user, key = text(secret, userField), text(secret, keyField)
	if isLegacy(secret) {
		keyField = keyLegacyAdmin
		user, key = ceph.AdminEntity, text(secret, keyField)
	}
	if key == keyLegacyAdmin {
		var found bool
		secret, found, err = client.Secrets.Get(ctx, secret.Namespace, OperatorCredsName)
		if err != nil {
			return "", "", err
		}
		if !found {
			return "", "", &DamagedError{
				secretObject, keyField, errors.New("it is a placeholder, and Secret " + OperatorCredsName + " does not exist"),
			}
		}
		userField, keyField = "userID", "userKey"
		user, key = text(secret, userField), text(secret, keyField)
	}
	user = ceph.ClientEntity(user)
	if ceph.ValidateEntity(user) != nil {
		return "", "", &DamagedError{"Secret " + secret.Name, userField, errors.New("it is not the name of a Ceph user")}
	}
	if _, err := ceph.KeyTypeOf(key); err != nil {
		return "", "", &DamagedError{"Secret " + secret.Name, keyField, err}
	}
	return user, key, nil
}

func isLegacy(secret *corev1.Secret) bool {
	return text(secret, keyUser) == "" && text(secret, keyLegacyAdmin) != ""
}

// A value restored by hand often ends in a line break.
func text(secret *corev1.Secret, key string) string {
	return strings.TrimSpace(string(secret.Data[key]))
}

// CheckManaged returns a DamagedError unless mons can be run with these credentials.
func (c Credentials) CheckManaged() error {
	switch {
	case c.MonKey == "":
		return &DamagedError{secretObject, keyMonSecret, errors.New("it holds no key")}
	case c.User != ceph.AdminEntity:
		return &DamagedError{secretObject, keyUser, errors.New("only an external cluster can have another user than " + ceph.AdminEntity)}
	}
	return nil
}

// Secret builds the Secret. Create it, and never apply it: an identity that exists must win.
func (c Credentials) Secret(namespace string) *corev1.Secret {
	return &corev1.Secret{
		ObjectMeta: protectedMeta(namespace, SecretName),
		Type:       kube.SecretType,
		Data: map[string][]byte{
			keyFSID: []byte(c.FSID), keyMonSecret: []byte(c.MonKey), keyUser: []byte(c.User), keySecret: []byte(c.Key),
		},
	}
}

func protectedMeta(namespace, name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: namespace, Name: name, Finalizers: []string{Finalizer}}
}
