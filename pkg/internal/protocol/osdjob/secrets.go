package osdjob

import (
	"crypto/ecdh"
	"crypto/hpke"
	"encoding/json"
	"errors"
	"fmt"
)

// Secrets are the keys that a Job needs to make an OSD. They cross the ConfigMap sealed to a key that only the Job's process has,
// so the Job needs no access to a key store, and gets no key until a disk is known to need one.
type Secrets struct {
	Passphrase string `json:"passphrase,omitempty"`
	// OSDKey is the cephx key of an OSD on LVM, which ceph-volume expects in its label.
	OSDKey string `json:"osdKey,omitempty"`
	// Lockbox is the cephx key with which ceph-volume asks the mons for the passphrase. Claims have none.
	Lockbox string `json:"lockbox,omitempty"`
}

var (
	kem     = hpke.DHKEM(ecdh.P256())
	purpose = []byte("corvid osd secrets v1")
)

// Recipient is one process's key for Secrets.
type Recipient struct{ key hpke.PrivateKey }

// NewRecipient makes a key that is never stored.
func NewRecipient() (Recipient, error) {
	key, err := kem.GenerateKey()
	return Recipient{key}, err
}

// Public is for the report.
func (r Recipient) Public() []byte { return r.key.PublicKey().Bytes() }

// Seal encrypts the secrets to a report's Recipient.
func (s Secrets) Seal(recipient []byte) ([]byte, error) {
	public, err := kem.NewPublicKey(recipient)
	if err != nil {
		return nil, fmt.Errorf("the prepare Job's public key: %w", err)
	}
	text, err := json.Marshal(s)
	if err != nil {
		return nil, err
	}
	return hpke.Seal(public, hpke.HKDFSHA256(), hpke.AES256GCM(), purpose, text)
}

// Open returns no secrets if nothing was sealed.
func (r Recipient) Open(sealed []byte) (secrets Secrets, err error) {
	if len(sealed) == 0 {
		return secrets, nil
	}
	text, err := hpke.Open(r.key, hpke.HKDFSHA256(), hpke.AES256GCM(), purpose, sealed)
	if err != nil || json.Unmarshal(text, &secrets) != nil {
		return Secrets{}, errors.New("the keys in the orders are not for this process")
	}
	return secrets, nil
}
