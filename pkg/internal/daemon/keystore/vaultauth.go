package keystore

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	vault "github.com/hashicorp/vault/api"

	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

// loggedIn runs work with a client that has a token.
func (v *vaultStore) loggedIn(ctx context.Context, work func(context.Context) error) error {
	return v.call(ctx, func(ctx context.Context, held credentials) error {
		if err := v.connect(held); err != nil {
			return err
		}
		if v.place.Role == "" || time.Now().Before(v.loginEnds) {
			// A token of Kubernetes auth may have been revoked.
			if err := work(ctx); v.place.Role == "" || !denied(err) {
				return v.explain(err)
			}
		}
		if err := v.login(ctx); err != nil {
			return err
		}
		return v.explain(work(ctx))
	})
}

func (v *vaultStore) connect(held credentials) error {
	if v.client != nil && v.held == held {
		return nil
	}
	config, err := v.tlsConfig(held)
	if err != nil {
		return err
	}
	client, err := vault.NewClient(&vault.Config{Address: v.place.Address, HttpClient: &http.Client{
		Transport: &http.Transport{Proxy: http.ProxyFromEnvironment, TLSClientConfig: config, IdleConnTimeout: 10 * time.Second},
		// The library follows a standby's redirect itself.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}})
	if err != nil {
		return err
	}
	// These also undo what the library took from this process's environment.
	client.SetToken(strings.TrimSpace(held.token))
	if client.ClearNamespace(); v.place.Namespace != "" {
		client.SetNamespace(v.place.Namespace)
	}
	v.client, v.held, v.loginEnds = client, held, time.Time{}
	return nil
}

func (v *vaultStore) login(ctx context.Context) error {
	jwt, err := v.caller.AccountToken(ctx)
	if err != nil {
		return err
	}
	v.client.ClearToken()
	v.loginEnds = time.Time{}
	reply, err := v.client.Logical().WriteWithContext(ctx, "auth/"+v.place.AuthPath+"/login",
		map[string]any{"role": v.place.Role, "jwt": jwt})
	if refusal, ok := errors.AsType[*vault.ResponseError](err); ok && !sealed(refusal) {
		return fmt.Errorf("it refuses the login at auth/%s (%s); bind its role %s to the ServiceAccount rook-ceph-osd of this namespace",
			v.place.AuthPath, words(refusal), v.place.Role)
	} else if err != nil {
		return v.explain(err)
	}
	if reply == nil || reply.Auth == nil {
		return fmt.Errorf("auth/%s gives no token; correct VAULT_AUTH_MOUNT_PATH", v.place.AuthPath)
	}
	v.client.SetToken(reply.Auth.ClientToken)
	v.loginEnds = time.Now().Add(time.Duration(reply.Auth.LeaseDuration) * time.Second * 2 / 3)
	return nil
}

func denied(err error) bool {
	refusal, ok := errors.AsType[*vault.ResponseError](err)
	return ok && refusal.StatusCode == http.StatusForbidden
}

func sealed(refusal *vault.ResponseError) bool {
	return refusal.StatusCode == http.StatusServiceUnavailable && strings.Contains(words(refusal), "sealed")
}

// words returns Vault's message on one line. A body that is not Vault's is left out: the address may be anything's.
func words(refusal *vault.ResponseError) string {
	if refusal.RawError {
		return fmt.Sprintf("HTTP %d, and not Vault's answer", refusal.StatusCode)
	}
	return kube.Shorten(strings.Join(strings.Fields(strings.Join(refusal.Errors, "; ")), " "), 200)
}

func (v *vaultStore) explain(err error) error {
	refusal, ok := errors.AsType[*vault.ResponseError](err)
	switch {
	case !ok:
		return err
	case sealed(refusal):
		return errors.New("it is sealed; unseal it")
	case denied(err) && v.place.Role != "":
		return fmt.Errorf("it denies access to %s; check that the engine is there, and the policy of role %s", v.place.Path, v.place.Role)
	case denied(err):
		return fmt.Errorf("it denies access to %s; check that the engine is there, that the token in Secret %s has not expired, "+
			"and its policy", v.place.Path, v.place.TokenSecret)
	}
	at := refusal.URL
	if parsed, err := url.Parse(at); err == nil {
		at = parsed.Path
	}
	return fmt.Errorf("it refuses %s (%s); check the connectionDetails and the server's log", at, words(refusal))
}

// Lease is the life of a store's token.
type Lease struct {
	// Ends is zero for a token that does not expire.
	Ends time.Time
	// Limit is the end that no renewal can put off, or zero if none is known.
	Limit time.Time
}

// usualMaxTTL is Vault's default, which a token cannot read.
const usualMaxTTL = 768 * time.Hour

// Renewer is a store whose token expires unless it is renewed.
type Renewer interface {
	Renew(context.Context) (Lease, error)
}

// Renew extends a token from a Secret once half of its time has gone.
func (v *vaultStore) Renew(ctx context.Context) (lease Lease, err error) {
	if v.place.Role != "" {
		return lease, nil
	}
	err = v.loggedIn(ctx, func(ctx context.Context) error {
		self, err := v.client.Auth().Token().LookupSelfWithContext(ctx)
		if denied(err) || err == nil && self == nil { // a token without the default policy may still read its entries
			return nil
		} else if err != nil {
			return err
		}
		left, full := seconds(self.Data["ttl"]), seconds(self.Data["creation_ttl"])
		if left == 0 {
			return nil
		}
		renewable := self.Data["renewable"] == true
		if renewable && left <= full/2 {
			renewed, err := v.client.Auth().Token().RenewSelfWithContext(ctx, int(full.Seconds()))
			if err != nil {
				return err
			}
			if left, err = renewed.TokenTTL(); err != nil {
				return err
			}
		}
		lease = Lease{Ends: time.Now().Add(left), Limit: limitOf(self)}
		if !renewable || left <= full/2 {
			lease.Limit = lease.Ends
		} else if lease.Limit.Before(lease.Ends.Add(-time.Minute)) { // this Vault allows more than the usual
			lease.Limit = time.Time{}
		}
		return nil
	})
	return lease, err
}

func limitOf(token *vault.Secret) time.Time {
	created := time.Unix(0, 0).Add(seconds(token.Data["creation_time"]))
	if explicit := seconds(token.Data["explicit_max_ttl"]); explicit > 0 {
		return created.Add(explicit)
	}
	if seconds(token.Data["period"]) > 0 || token.Data["role"] != nil { // its role may have a period
		return time.Time{}
	}
	return created.Add(usualMaxTTL)
}

func seconds(field any) time.Duration {
	number, _ := field.(json.Number)
	count, _ := number.Int64() // anything else counts as none
	return time.Duration(count) * time.Second
}
