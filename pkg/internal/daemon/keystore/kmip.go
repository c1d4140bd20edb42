package keystore

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"

	"github.com/ovh/kmip-go"
	"github.com/ovh/kmip-go/kmipclient"
	"github.com/ovh/kmip-go/payloads"

	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdkey"
)

// rookKeySize is the number of bytes whose base64 is a passphrase of Rook's.
const rookKeySize = 128

// kmipStore keeps an entry as Rook does: the server has the decoded bytes as a symmetric key, and a Secret has its identifier.
type kmipStore struct {
	server
	identifiers osdkey.Store
}

var errNoObject = errors.New("it has no such object")

func (k *kmipStore) Get(ctx context.Context, name string) (string, error) {
	id, err := k.identifiers.Get(ctx, name)
	if id == "" {
		return "", err
	}
	reply, err := request[*payloads.GetResponsePayload](ctx, k, &payloads.GetRequestPayload{UniqueIdentifier: id})
	if errors.Is(err, errNoObject) {
		return "", fmt.Errorf("%w as Secret %s names; restore the object or the Secret", err, name)
	} else if err != nil {
		return "", err
	}
	key, isKey := reply.Object.(*kmip.SymmetricKey)
	if !isKey {
		return "", fmt.Errorf("%s has no symmetric key under the identifier in Secret %s; restore the Secret", k.place, name)
	}
	raw, err := key.KeyBlock.GetBytes()
	if err != nil {
		return "", fmt.Errorf("%s does not reveal the key that Secret %s names (%w); allow its export", k.place, name, err)
	}
	return base64.StdEncoding.EncodeToString(raw), nil
}

func (k *kmipStore) Create(ctx context.Context, name, passphrase string) error {
	id, err := k.register(ctx, passphrase)
	if err != nil {
		return err
	}
	// After any other error the Secret may have been made all the same.
	if err = k.identifiers.Create(ctx, name, id); errors.Is(err, errExists) {
		return errors.Join(err, k.destroy(ctx, id))
	}
	return err
}

// Replace lets the Secret name a whole key at every instant.
func (k *kmipStore) Replace(ctx context.Context, name, passphrase string) error {
	former, err := k.identifiers.Get(ctx, name)
	if err != nil {
		return err
	}
	id, err := k.register(ctx, passphrase)
	if err != nil {
		return err
	}
	if err := k.identifiers.Replace(ctx, name, id); err != nil {
		return err
	}
	return k.destroy(ctx, former)
}

// Delete takes the Secret first, so that none is ever left that names nothing.
func (k *kmipStore) Delete(ctx context.Context, name string) error {
	id, err := k.identifiers.Get(ctx, name)
	if id == "" {
		return err
	}
	// Without the Secret the object could not be found again, so the server has to be there.
	if _, err := k.Get(ctx, name); err != nil && !errors.Is(err, errNoObject) {
		return err
	}
	if err := k.identifiers.Delete(ctx, name); err != nil {
		return err
	}
	return k.destroy(ctx, id)
}

func (k *kmipStore) register(ctx context.Context, passphrase string) (string, error) {
	raw, err := base64.StdEncoding.DecodeString(passphrase)
	if err != nil || base64.StdEncoding.EncodeToString(raw) != passphrase {
		return "", errors.New("a passphrase for KMIP must be base64")
	}
	block := kmip.KeyBlock{
		KeyFormatType: kmip.KeyFormatTypeRaw, CryptographicAlgorithm: kmip.CryptographicAlgorithmAES, CryptographicLength: 256,
		KeyValue: &kmip.KeyValue{Plain: &kmip.PlainKeyValue{KeyMaterial: kmip.KeyMaterial{Bytes: &raw}}},
	}
	if len(raw) == rookKeySize { // the server has taken it in this form before
		block.KeyFormatType = kmip.KeyFormatTypeOpaque
	}
	reply, err := request[*payloads.RegisterResponsePayload](ctx, k, &payloads.RegisterRequestPayload{
		ObjectType: kmip.ObjectTypeSymmetricKey, Object: &kmip.SymmetricKey{KeyBlock: block},
		TemplateAttribute: kmip.TemplateAttribute{Attribute: []kmip.Attribute{
			{AttributeName: kmip.AttributeNameCryptographicUsageMask, AttributeValue: kmip.CryptographicUsageExport},
		}},
	})
	if err != nil {
		return "", err
	}
	return reply.UniqueIdentifier, nil
}

func (k *kmipStore) destroy(ctx context.Context, id string) error {
	_, err := request[*payloads.DestroyResponsePayload](ctx, k, &payloads.DestroyRequestPayload{UniqueIdentifier: id})
	if errors.Is(err, errNoObject) {
		return nil
	}
	return err
}

// request makes one operation on a connection of its own. They are rare, and servers drop idle ones.
func request[Reply kmip.OperationPayload](ctx context.Context, k *kmipStore, operation kmip.OperationPayload) (reply Reply, err error) {
	err = k.call(ctx, func(ctx context.Context, held credentials) error {
		config, err := k.tlsConfig(held)
		if err != nil {
			return err
		}
		client, err := kmipclient.DialContext(ctx, k.place.Address, kmipclient.WithTlsConfig(config))
		if err != nil {
			return err
		}
		defer func() { _ = client.Close() }() // the reply has come, or an error
		replies, err := client.Batch(ctx, operation)
		switch {
		case err != nil:
			return err
		case replies[0].ResultReason == kmip.ResultReasonItemNotFound:
			return errNoObject
		case replies[0].Err() != nil:
			return fmt.Errorf("%w; check the rights of the client's certificate", replies[0].Err())
		}
		var ok bool
		if reply, ok = replies[0].ResponsePayload.(Reply); !ok {
			return errors.New("it answers another operation; check the server")
		}
		return nil
	})
	return reply, err
}
