package ceph

import (
	"crypto/rand"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"strings"
	"time"
)

// KeyType is the cipher of a cephx key, by Ceph's name for it.
type KeyType string

// The key types.
const (
	AES     KeyType = "aes"
	AES256K KeyType = "aes256k"
)

var keyFormats = map[KeyType]struct{ code, secretSize uint16 }{AES: {1, 16}, AES256K: {2, 32}}

// keyHeaderSize covers the type, the creation time and the secret's length.
const keyHeaderSize = 2 + 4 + 4 + 2

// NewKey makes a random cephx key.
func NewKey(t KeyType) (string, error) {
	format, known := keyFormats[t]
	if !known {
		return "", fmt.Errorf("unknown key type %q: use %s or %s", t, AES, AES256K)
	}
	now := time.Now()
	key := make([]byte, keyHeaderSize+format.secretSize)
	binary.LittleEndian.PutUint16(key, format.code)
	binary.LittleEndian.PutUint32(key[2:], uint32(now.Unix()))
	binary.LittleEndian.PutUint32(key[6:], uint32(now.Nanosecond()))
	binary.LittleEndian.PutUint16(key[10:], format.secretSize)
	if _, err := rand.Read(key[keyHeaderSize:]); err != nil {
		return "", fmt.Errorf("make a key: %w", err)
	}
	return base64.StdEncoding.EncodeToString(key), nil
}

// KeyTypeOf checks a cephx key and returns its type. Its errors do not quote the key.
func KeyTypeOf(key string) (KeyType, error) {
	if key == "" {
		return "", errors.New("the key is empty")
	}
	if strings.ContainsAny(key, " \t\r\n") {
		return "", errors.New("the key holds a space or a line break")
	}
	raw, err := base64.StdEncoding.DecodeString(key)
	if err != nil || len(raw) < keyHeaderSize {
		return "", errors.New("not a cephx key")
	}
	code, size := binary.LittleEndian.Uint16(raw), binary.LittleEndian.Uint16(raw[10:])
	for t, format := range keyFormats {
		if format.code != code {
			continue
		}
		if size < format.secretSize || len(raw) != keyHeaderSize+int(size) {
			return "", fmt.Errorf("the %s key has the wrong length", t)
		}
		return t, nil
	}
	return "", errors.New("not a cephx key of a known type")
}

// KeyIsNewer reports whether both are cephx keys, and the first was made after the second.
func KeyIsNewer(key, than string) bool {
	made := func(key string) (time.Time, bool) {
		raw, err := base64.StdEncoding.DecodeString(key)
		if err != nil || len(raw) < keyHeaderSize {
			return time.Time{}, false
		}
		return time.Unix(int64(binary.LittleEndian.Uint32(raw[2:])), int64(binary.LittleEndian.Uint32(raw[6:]))), true
	}
	first, isKey := made(key)
	second, isKeyToo := made(than)
	return isKey && isKeyToo && first.After(second)
}
