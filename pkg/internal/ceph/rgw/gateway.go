// Package rgw talks to a gateway: its admin API through go-ceph, and what that lacks through the AWS SDK.
// Its errors hold no keys and no request ids, so they are fit for status.
package rgw

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/ceph/go-ceph/rgw/admin"

	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgwmeta"
)

const (
	callTimeout = 30 * time.Second
	// methodNotAllowed stands for status 405, with which a gateway answers a bucket that has the name of another of its APIs.
	methodNotAllowed = "MethodNotAllowed"
)

// Key is an S3 key.
type Key = rgwmeta.Key

// Error is a gateway's refusal.
type Error struct {
	Call string
	// Code is the gateway's name for the cause, such as NoSuchUser.
	Code, Message string
}

func (e *Error) Error() string {
	return strings.TrimSuffix(fmt.Sprintf("the gateway refused to %s: %s: %s", e.Call, e.Code, e.Message), ": ")
}

// Is reports whether the gateway refused with one of these codes.
func Is(err error, codes ...string) bool {
	refusal, ok := errors.AsType[*Error](err)
	return ok && slices.Contains(codes, refusal.Code)
}

// IsBadKey reports whether the gateway does not take the key that signed the call.
func IsBadKey(err error) bool {
	return Is(err, "InvalidAccessKeyId", "SignatureDoesNotMatch", "AccessDenied")
}

// IsBadInput reports whether the gateway refused what a user wrote, and would do so again.
func IsBadInput(err error) bool {
	return Is(err, "InvalidArgument", "InvalidRequest", "InvalidBucketName", "InvalidAccessKey", "InvalidSecretKey", "InvalidCapability",
		"InvalidLocationConstraint", "MalformedXML", "MalformedPolicy", methodNotAllowed, "NotImplemented")
}

// IsConflict reports whether the gateway refused for something else that it holds, which may go.
func IsConflict(err error) bool { return Is(err, "KeyExists", "TooManyBuckets") }

// Gateway is a client of one object store.
type Gateway struct {
	endpoint string
	key      Key
	client   *http.Client
	api      *admin.API
	// master and local are set by Following. bucketsAt is nil if the master zone has this zone's buckets.
	master, local, bucketsAt *Gateway
}

// New returns a client that signs its admin calls with key.
func New(endpoint string, key Key, transport http.RoundTripper) (*Gateway, error) {
	client := &http.Client{Transport: transport, Timeout: callTimeout}
	api, err := admin.New(endpoint, key.Access, key.Secret, client)
	if err != nil {
		return nil, fmt.Errorf("the gateway's admin key: %w", err)
	}
	return &Gateway{endpoint: endpoint, key: key, client: client, api: api}, nil
}

// clean rewrites an error of go-ceph, which may quote the URL or the reply, and so a key.
func clean(call string, err error) error {
	if err == nil {
		return nil
	}
	if failed, ok := errors.AsType[*url.Error](err); ok {
		return fmt.Errorf("the gateway did not answer a call to %s: %w", call, failed.Err)
	}
	if strings.HasPrefix(err.Error(), "failed to unmarshal") {
		return fmt.Errorf("the reply to a call to %s is not that of a gateway's admin API", call)
	}
	if _, refused := err.(interface{ Is(error) bool }); refused {
		code, _, _ := strings.Cut(err.Error(), " ")
		return &Error{Call: call, Code: code}
	}
	return fmt.Errorf("%s: %w", call, err)
}

func unless(code string, err error) error {
	if Is(err, code) {
		return nil
	}
	return err
}

// Buckets lists the buckets of the store.
func (g *Gateway) Buckets(ctx context.Context) ([]string, error) {
	buckets, err := g.api.ListBuckets(ctx)
	slices.Sort(buckets)
	return buckets, clean("list the buckets", err)
}

// BucketsOf lists the buckets of a user that exists.
func (g *Gateway) BucketsOf(ctx context.Context, uid string) ([]string, error) {
	buckets, err := g.api.ListUsersBuckets(ctx, uid)
	slices.Sort(buckets)
	return buckets, clean("list the buckets of "+uid, err)
}

// Bucket is what the admin API says of a bucket.
type Bucket struct {
	Name string
	// Owner is empty if there is no such bucket.
	Owner string
	// Marker tells the bucket from an earlier one of its name.
	Marker         string
	Quota          Quota
	Objects, Bytes uint64
}

// Bucket looks a bucket up.
func (g *Gateway) Bucket(ctx context.Context, name string) (Bucket, error) {
	bucket, err := cmp.Or(g.bucketsAt, g).api.GetBucketInfo(ctx, admin.Bucket{Bucket: name})
	found := Bucket{Name: name, Owner: bucket.Owner, Marker: bucket.Marker, Quota: quotaOf(bucket.BucketQuota)}
	if usage := bucket.Usage.RgwMain; usage.NumObjects != nil && usage.Size != nil {
		found.Objects, found.Bytes = *usage.NumObjects, *usage.Size
	}
	return found, unless("NoSuchBucket", clean("look up bucket "+name, err))
}

// DestroyBucket removes a bucket with its objects. If the call times out, the next goes on from there.
func (g *Gateway) DestroyBucket(ctx context.Context, name string) error {
	err := cmp.Or(g.bucketsAt, g).api.RemoveBucket(ctx, admin.Bucket{Bucket: name, PurgeObject: new(true)})
	return unless("NoSuchBucket", clean("remove bucket "+name, err))
}

// SetBucketQuota limits a bucket, unless it is so limited already.
func (g *Gateway) SetBucketQuota(ctx context.Context, bucket Bucket, quota Quota) error {
	if bucket.Quota == quota {
		return nil
	}
	spec := quota.spec(bucket.Owner)
	spec.Bucket = bucket.Name
	return clean("set the quota of bucket "+bucket.Name, g.api.SetIndividualBucketQuota(ctx, spec))
}

// Quota limits a user or a bucket. A limit of -1 is none.
type Quota struct{ MaxBytes, MaxObjects int64 }

// Unlimited returns the quota that limits nothing.
func Unlimited() Quota { return Quota{-1, -1} }

func quotaOf(spec admin.QuotaSpec) Quota {
	if spec.Enabled == nil || !*spec.Enabled || spec.MaxSize == nil || spec.MaxObjects == nil {
		return Unlimited()
	}
	return Quota{max(*spec.MaxSize, -1), max(*spec.MaxObjects, -1)}
}

func (q Quota) spec(uid string) admin.QuotaSpec {
	return admin.QuotaSpec{UID: uid, Enabled: new(q != Unlimited()), MaxSize: &q.MaxBytes, MaxObjects: &q.MaxObjects}
}
