package bucket

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
)

// grantedActions let a claim use a lent bucket, but neither change its settings nor remove it.
var grantedActions = []string{
	"s3:AbortMultipartUpload", "s3:DeleteObject", "s3:DeleteObjectTagging", "s3:DeleteObjectVersion", "s3:GetBucketLocation",
	"s3:GetBucketVersioning", "s3:GetObject", "s3:GetObjectAcl", "s3:GetObjectTagging", "s3:GetObjectVersion", "s3:ListBucket",
	"s3:ListBucketMultipartUploads", "s3:ListBucketVersions", "s3:ListMultipartUploadParts", "s3:PutObject", "s3:PutObjectTagging",
}

// policy is a bucket policy whose statements are kept as they were written.
type policy struct {
	Version   string     `json:"Version,omitempty"`
	ID        string     `json:"Id,omitempty"`
	Statement statements `json:"Statement"`
}

type statements []json.RawMessage

// UnmarshalJSON also takes a single statement.
func (s *statements) UnmarshalJSON(data []byte) error {
	if bytes.HasPrefix(data, []byte("{")) {
		*s = statements{slices.Clone(data)}
		return nil
	}
	return json.Unmarshal(data, (*[]json.RawMessage)(s))
}

func parsePolicy(document []byte) (p policy, err error) {
	if len(document) == 0 {
		return policy{Version: "2012-10-17"}, nil
	}
	if err := json.Unmarshal(document, &p); err != nil {
		return p, &rgw.Error{Call: "take the bucket's policy", Code: "MalformedPolicy", Message: err.Error()}
	}
	return p, nil
}

// encode returns nil for a policy that says nothing.
func (p policy) encode() ([]byte, error) {
	if len(p.Statement) == 0 {
		return nil, nil
	}
	return json.Marshal(p)
}

// sid returns a statement's id. A grant's is its claim's user.
func sid(statement json.RawMessage) string {
	var named struct{ Sid string }
	if json.Unmarshal(statement, &named) != nil {
		return ""
	}
	return named.Sid
}

func isGrantStatement(statement json.RawMessage) bool {
	return strings.HasPrefix(sid(statement), "obc-")
}

// replaced returns the document, with the grants that p holds.
func (p policy) replaced(document string) (policy, error) {
	next, err := parsePolicy([]byte(document))
	for _, statement := range p.Statement {
		if isGrantStatement(statement) &&
			!slices.ContainsFunc(next.Statement, func(s json.RawMessage) bool { return sid(s) == sid(statement) }) {
			next.Statement = append(next.Statement, statement)
		}
	}
	return next, err
}

// withGrant adds or removes a user's grant. One that exists, which Rook may have written, is left as it is.
func (p policy) withGrant(bucket, user string, granted bool) (policy, error) {
	ours := func(statement json.RawMessage) bool { return sid(statement) == user }
	if !granted {
		p.Statement = slices.DeleteFunc(slices.Clone(p.Statement), ours)
	}
	if !granted || slices.ContainsFunc(p.Statement, ours) {
		return p, nil
	}
	type principal struct{ AWS []string }
	statement, err := json.Marshal(struct {
		Sid, Effect      string
		Principal        principal
		Action, Resource []string
	}{
		user, "Allow", principal{[]string{"arn:aws:iam:::user/" + user}}, grantedActions,
		[]string{"arn:aws:s3:::" + bucket, "arn:aws:s3:::" + bucket + "/*"},
	})
	p.Statement = append(slices.Clone(p.Statement), statement)
	return p, err
}

// setGrant changes the policy of somebody else's bucket, which only its owner may do.
func (c *claim) setGrant(ctx context.Context, bucket rgw.Bucket, granted bool) error {
	owner, exists, err := c.gateway.User(ctx, bucket.Owner)
	if err != nil || !granted && len(owner.Keys) == 0 {
		return err
	}
	if !exists || len(owner.Keys) == 0 {
		return fmt.Errorf("bucket %s can only be lent with a key of its owner, and %s has none", bucket.Name, bucket.Owner)
	}
	return c.editPolicy(ctx, owner.Keys[0], func(have policy) (policy, error) { return have.withGrant(bucket.Name, c.userID(), granted) })
}

func (c *claim) editPolicy(ctx context.Context, key rgw.Key, edit func(policy) (policy, error)) error {
	inHand, id := &c.Gateways.PoliciesInHand, c.store.Namespace+"/"+c.store.Name+"/"+c.bucketName()
	if !inHand.Add(id, true) {
		return storage.ErrBusy
	}
	defer inHand.Delete(id)
	document, err := c.gateway.Policy(ctx, key, c.bucketName())
	if err != nil {
		return err
	}
	have, err := parsePolicy(document)
	if err != nil {
		return err
	}
	want, err := edit(have)
	if err != nil {
		return err
	}
	before, err := have.encode()
	if err != nil {
		return err
	}
	after, err := want.encode()
	if err != nil || bytes.Equal(before, after) {
		return err
	}
	return c.gateway.SetPolicy(ctx, key, c.bucketName(), after)
}
