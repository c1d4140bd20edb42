package rgw

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	signer "github.com/aws/aws-sdk-go-v2/aws/signer/v4"
	"github.com/ceph/go-ceph/rgw/admin"

	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgwmeta"
)

// SetKeys makes these the user's only keys. It adds before it removes.
func (g *Gateway) SetKeys(ctx context.Context, user User, keys ...Key) error {
	if slices.ContainsFunc(keys, func(key Key) bool { return !slices.Contains(user.Keys, key) }) {
		if err := g.addKeys(ctx, user.ID, keys); err != nil {
			return err
		}
	}
	for _, old := range user.Keys {
		if !slices.ContainsFunc(keys, func(key Key) bool { return key.Access == old.Access }) {
			if err := g.api.RemoveKey(ctx, admin.UserKeySpec{UID: user.ID, KeyType: "s3", AccessKey: old.Access}); err != nil {
				return clean("remove a key of user "+user.ID, err)
			}
		}
	}
	return nil
}

// addKeys edits the user's metadata, which takes the cap metadata=*. The call that is made for keys has them in its URL,
// which the gateway and any proxy log.
func (g *Gateway) addKeys(ctx context.Context, uid string, keys []Key) error {
	call, target := "add a key to user "+uid, "/admin/metadata/user?"+url.Values{"format": {"json"}, "key": {uid}}.Encode()
	metadata, err := g.send(ctx, call, http.MethodGet, target, nil)
	if err != nil {
		return err
	}
	replaced := func(access string) bool {
		return slices.ContainsFunc(keys, func(key Key) bool { return key.Access == access })
	}
	if metadata, err = rgwmeta.WithKeys(metadata, uid, replaced, keys...); err != nil {
		return err
	}
	// The gateway has one name for all that exists already.
	if _, err = g.send(ctx, call, http.MethodPut, target, metadata); Is(err, "BucketAlreadyExists") {
		return &Error{Call: call, Code: "KeyExists", Message: "another user has that access key"}
	}
	return err
}

// send makes a call that go-ceph and the SDK lack. target is a path with its query.
func (g *Gateway) send(ctx context.Context, call, method, target string, body []byte) ([]byte, error) {
	if g.master != nil && strings.HasPrefix(target, "/admin/") {
		return g.master.send(ctx, call, method, target, body)
	}
	request, err := http.NewRequestWithContext(ctx, method, g.endpoint+target, bytes.NewReader(body))
	if err != nil {
		return nil, clean(call, err)
	}
	digest := fmt.Sprintf("%x", sha256.Sum256(body))
	request.Header.Set("X-Amz-Content-Sha256", digest)
	if err := signer.NewSigner().SignHTTP(ctx, credentials(g.key), request, digest, "s3", region, time.Now()); err != nil {
		return nil, clean(call, err)
	}
	response, err := g.client.Do(request)
	if err != nil {
		return nil, clean(call, err)
	}
	reply, err := io.ReadAll(io.LimitReader(response.Body, 1<<20))
	if err := errors.Join(err, response.Body.Close()); err != nil || response.StatusCode < http.StatusMultipleChoices {
		return reply, clean(call, err)
	}
	type cause struct{ Code, Message string }
	var refusal struct {
		cause
		// Error is where the IAM API has it.
		Error cause
	}
	// The admin API refuses in JSON, and a gateway without it in XML. A proxy's page leaves the status to speak.
	if xml.Unmarshal(reply, &refusal) != nil {
		_ = json.Unmarshal(reply, &refusal)
	}
	return nil, &Error{
		Call: call, Code: cmp.Or(refusal.Code, refusal.Error.Code, response.Status),
		Message: cmp.Or(refusal.Message, refusal.Error.Message),
	}
}
