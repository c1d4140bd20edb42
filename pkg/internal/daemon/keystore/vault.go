package keystore

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"path"
	"strings"
	"time"

	vault "github.com/hashicorp/vault/api"
)

// vaultStore keeps an entry as Rook does: under its name, in a field of the same name.
type vaultStore struct {
	server
	// client was built with these credentials.
	client *vault.Client
	held   credentials
	// loginEnds is when a token from Kubernetes auth is to be replaced.
	loginEnds time.Time
	// engine is zero until Vault has described it.
	engine kvEngine
}

type kvEngine struct {
	mount, below string
	version      int
}

// path is where an entry has its "data" or its "metadata". Version 1 has one place for both.
func (e kvEngine) path(part, name string) string {
	if e.version == 1 {
		part = ""
	}
	return path.Join(e.mount, part, e.below, name)
}

func (v *vaultStore) Get(ctx context.Context, name string) (passphrase string, err error) {
	err = v.onEngine(ctx, func(ctx context.Context, engine kvEngine) (err error) {
		passphrase, err = v.read(ctx, engine, name)
		return err
	})
	return passphrase, err
}

func (v *vaultStore) Create(ctx context.Context, name, passphrase string) error {
	return v.onEngine(ctx, func(ctx context.Context, engine kvEngine) error {
		if stored, err := v.read(ctx, engine, name); err != nil {
			return err
		} else if stored != "" {
			return fmt.Errorf("create %s: %w", name, errExists)
		}
		return v.write(ctx, engine, name, passphrase, 0)
	})
}

func (v *vaultStore) Replace(ctx context.Context, name, passphrase string) error {
	return v.onEngine(ctx, func(ctx context.Context, engine kvEngine) error {
		if engine.version == 1 {
			return v.write(ctx, engine, name, passphrase, 0)
		}
		// An engine may demand the version that is replaced.
		latest, err := v.client.KVv2(engine.mount).Get(ctx, path.Join(engine.below, name))
		if err != nil {
			return err
		}
		return v.write(ctx, engine, name, passphrase, latest.VersionMetadata.Version)
	})
}

// Delete removes every version.
func (v *vaultStore) Delete(ctx context.Context, name string) error {
	return v.onEngine(ctx, func(ctx context.Context, engine kvEngine) error {
		_, err := v.client.Logical().DeleteWithContext(ctx, engine.path("metadata", name))
		return err
	})
}

func (v *vaultStore) write(ctx context.Context, engine kvEngine, name, passphrase string, over int) error {
	fields := map[string]any{name: passphrase}
	if engine.version == 1 {
		return v.client.KVv1(engine.mount).Put(ctx, path.Join(engine.below, name), fields)
	}
	_, err := v.client.KVv2(engine.mount).Put(ctx, path.Join(engine.below, name), fields, vault.WithCheckAndSet(over))
	return err
}

// read takes the raw reply, because the library makes "not found" of a missing engine too.
func (v *vaultStore) read(ctx context.Context, engine kvEngine, name string) (string, error) {
	at := engine.path("data", name)
	reply, err := v.client.Logical().ReadRawWithContext(ctx, at)
	if refusal, ok := errors.AsType[*vault.ResponseError](err); ok &&
		(refusal.StatusCode != http.StatusNotFound || len(refusal.Errors) > 0) {
		return "", errors.Join(err, reply.Body.Close())
	}
	secret, err := v.client.Logical().ParseRawResponseAndCloseBody(reply, err)
	if secret == nil {
		return "", err
	}
	fields := secret.Data
	if engine.version == 2 {
		if fields, _ = secret.Data["data"].(map[string]any); fields == nil {
			return "", fmt.Errorf("the latest version of %s is deleted; bring it back with vault kv undelete", at)
		}
	}
	if passphrase, _ := fields[name].(string); passphrase != "" {
		return passphrase, nil
	}
	return "", fmt.Errorf("%s has no field %s; restore it, or check VAULT_BACKEND", at, name)
}

func (v *vaultStore) onEngine(ctx context.Context, work func(context.Context, kvEngine) error) error {
	return v.loggedIn(ctx, func(ctx context.Context) error {
		engine, err := v.findEngine(ctx)
		if err == nil {
			err = work(ctx, engine)
		}
		if err != nil {
			v.engine = kvEngine{} // it may have been upgraded to version 2
		}
		return err
	})
}

// findEngine asks as Vault's own command does, which needs no right beyond those on the entries.
func (v *vaultStore) findEngine(ctx context.Context) (kvEngine, error) {
	if v.engine.version != 0 {
		return v.engine, nil
	}
	mount, err := v.client.Logical().ReadWithContext(ctx, "sys/internal/ui/mounts/"+v.place.Path)
	switch {
	case err != nil && !denied(err):
		return kvEngine{}, err
	case mount == nil && v.place.KVVersion != 0:
		return kvEngine{mount: v.place.Path, version: v.place.KVVersion}, nil
	case err != nil:
		return kvEngine{}, err
	case mount == nil || mount.Data["type"] != "kv" && mount.Data["type"] != "generic":
		return kvEngine{}, fmt.Errorf("%s is not a kv engine; correct VAULT_BACKEND_PATH", v.place.Path)
	}
	root, _ := mount.Data["path"].(string)
	root = strings.TrimSuffix(root, "/")
	v.engine = kvEngine{mount: v.place.Path, version: 1}
	if below, found := strings.CutPrefix(v.place.Path, root+"/"); found {
		v.engine.mount, v.engine.below = root, below
	}
	if options, _ := mount.Data["options"].(map[string]any); options["version"] == "2" {
		v.engine.version = 2
	}
	return v.engine, nil
}
