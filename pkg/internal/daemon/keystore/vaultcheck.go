package keystore

import (
	"context"
	"crypto/x509"
	"fmt"

	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdkey"
)

// CheckVault is for a Vault that an object store's gateways use. It renews the token, and fails unless the token has some right in
// an engine of this type at the place's path. roots, if set, are trusted where the place names no CA.
func CheckVault(ctx context.Context, place osdkey.Place, caller Caller, engine string, roots *x509.CertPool) (Lease, error) {
	v := &vaultStore{server: server{place: place, caller: caller, roots: roots}}
	lease, err := v.Renew(ctx)
	if err != nil {
		return lease, err
	}
	return lease, v.loggedIn(ctx, func(ctx context.Context) error {
		mount, err := v.client.Logical().ReadWithContext(ctx, "sys/internal/ui/mounts/"+place.Path)
		if mount == nil { // with no error, a proxy has hidden the answer
			return err
		}
		options, _ := mount.Data["options"].(map[string]any)
		switch {
		case mount.Data["type"] != engine:
			return fmt.Errorf("%s is not a %s engine; correct VAULT_SECRET_ENGINE or the path", place.Path, engine)
		case engine == "kv" && options["version"] != "2":
			return fmt.Errorf("%s has version 1 of the engine kv, and a gateway reads only version 2; upgrade it", place.Path)
		}
		return nil
	})
}
