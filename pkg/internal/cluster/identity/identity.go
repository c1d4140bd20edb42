// Package identity reads, stores and protects what makes a cluster itself: its
// fsid, its first keys and the addresses of its mons.
package identity

import (
	"context"
	"errors"
	"fmt"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

// The objects that hold the identity, and the finalizer that keeps them.
const (
	SecretName    = "rook-ceph-mon"
	EndpointsName = "rook-ceph-mon-endpoints"
	Finalizer     = "ceph.rook.io/disaster-protection"

	secretObject    = "Secret " + SecretName
	endpointsObject = "ConfigMap " + EndpointsName
)

// Identity is all that is needed to reach a cluster and to start its mons.
type Identity struct {
	Credentials
	Endpoints Endpoints
}

// Load reads the identity. An error for which neither IsAbsent nor IsDamaged
// holds is a failed read, which says nothing about what is stored.
func Load(ctx context.Context, client *kube.Client, namespace string) (Identity, error) {
	credentials, err := LoadCredentials(ctx, client, namespace)
	if err != nil {
		return Identity{}, err
	}
	endpoints, err := LoadEndpoints(ctx, client, namespace)
	return Identity{credentials, endpoints}, err
}

// Target reads only what a connection needs, so damage to another value does not cut the operator off.
func Target(ctx context.Context, client *kube.Client, namespace string) (ceph.Target, error) {
	credentials, err := LoadCredentials(ctx, client, namespace)
	if err != nil {
		return ceph.Target{}, err
	}
	configMap, found, err := client.ConfigMaps.Get(ctx, namespace, EndpointsName)
	if err := readError(endpointsObject, found, err); err != nil {
		return ceph.Target{}, err
	}
	mons, err := parseMons(configMap.Data[keyData])
	if err != nil {
		return ceph.Target{}, err
	}
	if len(mons) == 0 {
		return ceph.Target{}, &DamagedError{endpointsObject, keyData, errors.New("it lists no mon")}
	}
	return ceph.Target{FSID: credentials.FSID, User: credentials.User, Key: credentials.Key, Mons: Endpoints{Mons: mons}.Addresses()}, nil
}

var errAbsent = errors.New("does not exist")

// DamagedError names a stored value that cannot be used. It never quotes a key.
type DamagedError struct {
	Object, Key string
	Cause       error
}

func (e *DamagedError) Error() string {
	return fmt.Sprintf("key %q of %s is damaged: %v", e.Key, e.Object, e.Cause)
}

// IsAbsent reports whether an object of the identity was looked for and is not there.
func IsAbsent(err error) bool { return errors.Is(err, errAbsent) }

// IsDamaged reports whether err is a DamagedError.
func IsDamaged(err error) bool {
	_, is := errors.AsType[*DamagedError](err)
	return is
}

func readError(object string, found bool, err error) error {
	if err == nil && !found {
		return fmt.Errorf("%s %w", object, errAbsent)
	}
	return err
}
