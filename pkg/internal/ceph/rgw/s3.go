package rgw

import (
	"bytes"
	"cmp"
	"context"
	"crypto/md5"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"encoding/xml"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	signer "github.com/aws/aws-sdk-go-v2/aws/signer/v4"
)

// Subresources of a bucket.
const (
	Policy    = "policy"
	Lifecycle = "lifecycle"
)

const maxReply = 1 << 20

// CreateBucket makes a bucket that belongs to the key's user.
func (g *Gateway) CreateBucket(ctx context.Context, key Key, bucket string) error {
	_, err := g.s3(ctx, key, "create bucket "+bucket, http.MethodPut, bucket, "", nil)
	return unless("BucketAlreadyOwnedByYou", err)
}

// Document returns a bucket's Policy or Lifecycle, or nil if it has none.
func (g *Gateway) Document(ctx context.Context, key Key, bucket, kind string) ([]byte, error) {
	document, err := g.s3(ctx, key, "read the "+kind+" of bucket "+bucket, http.MethodGet, bucket, kind, nil)
	if Is(err, "NoSuchBucketPolicy", "NoSuchLifecycleConfiguration") {
		return nil, nil
	}
	return document, err
}

// SetDocument replaces a bucket's Policy or Lifecycle, or removes it if the document is nil.
func (g *Gateway) SetDocument(ctx context.Context, key Key, bucket, kind string, document []byte) error {
	method := http.MethodPut
	if document == nil {
		method = http.MethodDelete
	}
	_, err := g.s3(ctx, key, "set the "+kind+" of bucket "+bucket, method, bucket, kind, document)
	return err
}

func (g *Gateway) s3(ctx context.Context, key Key, call, method, bucket, subresource string, body []byte) ([]byte, error) {
	return g.send(ctx, key, call, method, strings.TrimSuffix("/"+url.PathEscape(bucket)+"?"+subresource, "?"), body)
}

// send signs and makes a call that has a body. target is a path with its query.
func (g *Gateway) send(ctx context.Context, key Key, call, method, target string, body []byte) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, method, g.endpoint+target, bytes.NewReader(body))
	if err != nil {
		return nil, clean(call, err)
	}
	digest, checksum := sha256.Sum256(body), md5.Sum(body)
	request.Header.Set("X-Amz-Content-Sha256", hex.EncodeToString(digest[:]))
	request.Header.Set("Content-MD5", base64.StdEncoding.EncodeToString(checksum[:]))
	credentials := aws.Credentials{AccessKeyID: key.Access, SecretAccessKey: key.Secret}
	if err := signer.NewSigner().SignHTTP(ctx, credentials, request, hex.EncodeToString(digest[:]), "s3", "default", time.Now()); err != nil {
		return nil, clean(call, err)
	}
	response, err := g.client.Do(request)
	if err != nil {
		return nil, clean(call, err)
	}
	reply, err := io.ReadAll(io.LimitReader(response.Body, maxReply))
	if err := errors.Join(err, response.Body.Close()); err != nil || response.StatusCode < http.StatusMultipleChoices {
		return reply, clean(call, err)
	}
	if response.StatusCode == http.StatusMethodNotAllowed {
		return nil, &Error{Call: call, Code: methodNotAllowed}
	}
	var refusal struct{ Code, Message string }
	// S3 refuses in XML and the admin API in JSON. A proxy's error page is neither, and leaves the status to speak.
	if xml.Unmarshal(reply, &refusal) != nil {
		_ = json.Unmarshal(reply, &refusal)
	}
	return nil, &Error{Call: call, Code: cmp.Or(refusal.Code, response.Status), Message: refusal.Message}
}
