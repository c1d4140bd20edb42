package sim

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	corev1 "k8s.io/api/core/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/passphrase"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdkey"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// KeyStore stands in for every Vault and KMIP server. The real ones are met in package keystore.
type KeyStore struct {
	mu      sync.Mutex
	entries map[string]string
	outage  error
}

// KeyStore returns the world's one.
func (w *World) KeyStore() *KeyStore { return State[KeyStore](w) }

// InVault is the edit that keeps new passphrases in the KeyStore.
func InVault(spec *cephv1.ClusterSpec) {
	spec.Security.KMS = cephv1.KMSSpec{
		TokenSecretName: "vault-token", ConnectionDetails: map[string]string{"KMS_PROVIDER": "vault",
			"VAULT_ADDR": "https://vault.invalid"},
	}
}

// Fail makes every call fail, until it is called with nil.
func (k *KeyStore) Fail(outage error) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.outage = outage
}

// Entries returns a copy of them all, even during an outage.
func (k *KeyStore) Entries() map[string]string {
	k.mu.Lock()
	defer k.mu.Unlock()
	return maps.Clone(k.entries)
}

// Client returns a client whose calls go through the hooks.
func (k *KeyStore) Client(hooks Hooks) osdkey.Store { return keyStoreClient{k, hooks} }

type keyStoreClient struct {
	store *KeyStore
	hooks Hooks
}

func (c keyStoreClient) do(verb, name string, act func(entries map[string]string) error) (err error) {
	call := Call{Verb: verb, Resource: "passphrases", Name: name, Write: verb != "get"}
	if c.hooks.Before != nil {
		err = c.hooks.Before(call)
	}
	c.store.mu.Lock()
	if c.store.entries == nil {
		c.store.entries = map[string]string{}
	}
	if err = errors.Join(err, c.store.outage); err == nil {
		err = act(c.store.entries)
	}
	c.store.mu.Unlock()
	if err == nil && c.hooks.After != nil {
		err = c.hooks.After(call)
	}
	return err
}

func (c keyStoreClient) Get(_ context.Context, name string) (stored string, err error) {
	if err := c.do("get", name, func(entries map[string]string) error {
		stored = entries[name]
		return nil
	}); err != nil {
		return "", err
	}
	return stored, nil
}

func (c keyStoreClient) Create(_ context.Context, name, value string) error {
	return c.do("create", name, func(entries map[string]string) error {
		if entries[name] != "" {
			return fmt.Errorf("%s exists", name)
		}
		entries[name] = value
		return nil
	})
}

func (c keyStoreClient) Replace(_ context.Context, name, value string) error {
	return c.do("update", name, func(entries map[string]string) error {
		entries[name] = value
		return nil
	})
}

func (c keyStoreClient) Delete(_ context.Context, name string) error {
	return c.do("delete", name, func(entries map[string]string) error {
		delete(entries, name)
		return nil
	})
}

// Passphrases returns what the pod has in osdkey.Dir. It plays the kubelet's volume, or the init container.
func (p *Process) Passphrases() (osdkey.Passphrases, error) {
	held := osdkey.Passphrases{}
	volume, found := sliceutil.Find(p.Pod.Spec.Volumes, func(v corev1.Volume) bool { return v.Name == passphrase.Volume })
	if !found {
		return held, nil
	}
	if volume.Projected == nil {
		fetch, _ := sliceutil.Find(p.Pod.Spec.InitContainers, func(c corev1.Container) bool { return c.Name == passphrase.FetchCommand })
		return p.fetchPassphrases(fetch)
	}
	for _, file := range volume.Projected.Sources {
		secret, err := p.World.store.get(secrets, p.Pod.Namespace, file.Secret.Name)
		if item := file.Secret.Items[0]; err == nil {
			held[osdkey.Slot(item.Path)] = string(secret.(*corev1.Secret).Data[item.Key])
		} else if !*file.Secret.Optional {
			return nil, err
		}
	}
	return held, nil
}

func (p *Process) fetchPassphrases(fetch corev1.Container) (held osdkey.Passphrases, err error) {
	if !slices.Equal(fetch.Command, []string{"/usr/local/bin/corvid", passphrase.FetchCommand}) {
		return nil, errors.New("unknown command " + strings.Join(fetch.Command, " "))
	}
	held = osdkey.Passphrases{}
	claim := ""
	for _, arg := range fetch.Args {
		switch flag, value, _ := strings.Cut(arg, "="); flag {
		case "--claim":
			claim = value
		case "--slot":
			slot := osdkey.Slot(value)
			if held[slot], err = p.World.KeyStore().Client(Hooks{}).Get(p.Ctx, slot.Entry(claim)); err != nil {
				return nil, err
			}
		}
	}
	if held[osdkey.Current] == "" {
		return nil, errors.New("the key store has no entry for claim " + claim)
	}
	return held, nil
}
