package rgw

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/s3/types"
	"github.com/aws/smithy-go"
	smithyhttp "github.com/aws/smithy-go/transport/http"
)

// region is what calls are signed for. A gateway takes any.
const region = "default"

func credentials(key Key) aws.Credentials {
	return aws.Credentials{AccessKeyID: key.Access, SecretAccessKey: key.Secret}
}

// sdkClient gives a request a body of its own. The SDK closes its body once the reply begins, and if the transport has not
// seen the end of it by then, it drops the connection under the reply.
type sdkClient struct{ client *http.Client }

func (c sdkClient) Do(request *http.Request) (*http.Response, error) {
	if request.Body != nil && request.Body != http.NoBody {
		body, err := io.ReadAll(request.Body)
		if err != nil {
			return nil, err
		}
		request.Body = io.NopCloser(bytes.NewReader(body))
	}
	return c.client.Do(request)
}

// as returns an S3 client that acts as the key's user. It retries nothing, since the next pass does.
func (g *Gateway) as(key Key) *s3.Client {
	return s3.New(s3.Options{
		BaseEndpoint: &g.endpoint, UsePathStyle: true, Region: region, HTTPClient: sdkClient{g.client}, Retryer: aws.NopRetryer{},
		Credentials: aws.CredentialsProviderFunc(func(context.Context) (aws.Credentials, error) { return credentials(key), nil }),
	})
}

// cleanS3 rewrites an error of the SDK, which quotes request ids.
func cleanS3(call string, err error) error {
	if invalid, is := errors.AsType[smithy.InvalidParamsError](err); is {
		return &Error{Call: call, Code: "InvalidArgument", Message: invalid.Errs()[0].Error()}
	}
	failed, is := errors.AsType[*smithyhttp.ResponseError](err)
	if !is {
		return clean(call, err)
	}
	switch refusal, refused := errors.AsType[smithy.APIError](err); {
	case failed.HTTPStatusCode() == http.StatusMethodNotAllowed:
		return &Error{Call: call, Code: methodNotAllowed}
	case refused:
		return &Error{Call: call, Code: refusal.ErrorCode(), Message: strings.TrimPrefix(refusal.ErrorMessage(), "UnknownError")}
	case failed.HTTPStatusCode() >= http.StatusMultipleChoices:
		// It is a proxy's error page.
		return &Error{Call: call, Code: failed.Response.Status}
	}
	return clean(call, failed.Err)
}

// CreateBucket makes a bucket that belongs to the key's user.
func (g *Gateway) CreateBucket(ctx context.Context, key Key, bucket string) error {
	_, err := g.as(key).CreateBucket(ctx, &s3.CreateBucketInput{Bucket: &bucket})
	return unless("BucketAlreadyOwnedByYou", cleanS3("create bucket "+bucket, err))
}

// Policy returns a bucket's policy, or nil if it has none.
func (g *Gateway) Policy(ctx context.Context, key Key, bucket string) ([]byte, error) {
	reply, err := g.as(key).GetBucketPolicy(ctx, &s3.GetBucketPolicyInput{Bucket: &bucket})
	if err != nil {
		return nil, unless("NoSuchBucketPolicy", cleanS3("read the policy of bucket "+bucket, err))
	}
	return []byte(aws.ToString(reply.Policy)), nil
}

// SetPolicy replaces a bucket's policy, or removes it if the document is nil.
func (g *Gateway) SetPolicy(ctx context.Context, key Key, bucket string, document []byte) (err error) {
	if document == nil {
		_, err = g.as(key).DeleteBucketPolicy(ctx, &s3.DeleteBucketPolicyInput{Bucket: &bucket})
	} else {
		_, err = g.as(key).PutBucketPolicy(ctx, &s3.PutBucketPolicyInput{Bucket: &bucket, Policy: new(string(document))})
	}
	return cleanS3("set the policy of bucket "+bucket, err)
}

// SetLifecycle replaces a bucket's lifecycle by one in the AWS CLI's JSON, or removes it if the document is empty.
func (g *Gateway) SetLifecycle(ctx context.Context, key Key, bucket, document string) error {
	call := "set the lifecycle of bucket " + bucket
	if document == "" {
		_, err := g.as(key).DeleteBucketLifecycle(ctx, &s3.DeleteBucketLifecycleInput{Bucket: &bucket})
		return cleanS3(call, err)
	}
	input := &s3.PutBucketLifecycleConfigurationInput{Bucket: &bucket, LifecycleConfiguration: &types.BucketLifecycleConfiguration{}}
	decoder := json.NewDecoder(strings.NewReader(document))
	// A misspelt filter that was left out would have its rule expire every object.
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(input.LifecycleConfiguration); err != nil {
		return &Error{Call: call, Code: "InvalidArgument", Message: err.Error()}
	}
	// A gateway may insist on Content-MD5, which the SDK has given up for CRC32.
	_, err := g.as(key).PutBucketLifecycleConfiguration(ctx, input, s3.WithAPIOptions(smithyhttp.AddContentChecksumMiddleware))
	return cleanS3(call, err)
}
