package e2e

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/minio/minio-go/v7"
)

const (
	teamAccount = `
apiVersion: ceph.rook.io/v1
kind: CephObjectStoreAccount
metadata: {name: team}
spec: {store: objects, name: The Team}`
	teamRoot     = "rook-ceph-object-root-user-team"
	s3FullAccess = "arn:aws:iam::aws:policy/AmazonS3FullAccess"
)

func (r notifyRig) rootKey() aws.Credentials { return r.keyIn(teamRoot, "AccessKey", "SecretKey") }

func (r notifyRig) accountID() string {
	return r.Kubectl("get", "cephobjectstoreaccounts/team", "-o", "jsonpath={.status.accountID}")
}

// iam acts as the root user. Its arguments are pairs of name and value.
func (r notifyRig) iam(action string, arguments ...string) string {
	r.T.Helper()
	form := url.Values{"Action": {action}}
	for i := 0; i < len(arguments); i += 2 {
		form.Set(arguments[i], arguments[i+1])
	}
	reply := r.call(r.rootKey(), http.MethodPost, "/", form.Encode())
	if len(xmlValues(reply, "Code")) > 0 {
		r.T.Fatalf("%s: %s", action, reply)
	}
	return reply
}

func (r notifyRig) accountUser(name, displayName string) string {
	r.Apply(fmt.Sprintf(`
apiVersion: ceph.rook.io/v1
kind: CephObjectStoreUser
metadata: {name: %s}
spec: {store: objects, displayName: %s, accountRef: {name: team}}`, name, displayName))
	return "cephobjectstoreusers/" + name
}

func (r notifyRig) accountAndIAM() {
	member := r.accountUser("member", "member")
	r.await(member, "WaitingForAccount", "team")
	r.Apply(teamAccount)
	r.ready("cephobjectstoreaccounts/team", member)

	r.iam("CreateUser", "UserName", "alice")
	made := r.iam("CreateAccessKey", "UserName", "alice")
	alice := r.as(aws.Credentials{AccessKeyID: xmlValues(made, "AccessKeyId")[0], SecretAccessKey: xmlValues(made, "SecretAccessKey")[0]})
	r.expect("a user with no policy", minio.ToErrorResponse(alice.MakeBucket(r.Ctx, "shared", minio.MakeBucketOptions{})).Code,
		"AccessDenied")
	r.iam("AttachUserPolicy", "UserName", "alice", "PolicyArn", s3FullAccess)
	r.Must(alice.MakeBucket(r.Ctx, "shared", minio.MakeBucketOptions{}))
	r.put(alice, "shared", "hello")
	r.expect("the IAM user's object", r.get(alice, "shared"), "hello")

	asMember := r.as(r.keyIn("rook-ceph-object-user-objects-member", "AccessKey", "SecretKey"))
	r.expect("the resource's user, with no policy", r.get(asMember, "shared"), "AccessDenied")
	r.iam("AttachUserPolicy", "UserName", "member", "PolicyArn", s3FullAccess)
	r.expect("the resource's user, with a policy", r.get(asMember, "shared"), "hello")
	r.ready(r.accountUser("member", "renamed"))
	r.expect("the resource's user, after an edit", r.get(asMember, "shared"), "hello")
	r.await(r.accountUser("member", "alice"), "NameTaken", "displayName")
	twin := r.accountUser("twin", "alice")
	r.await(twin, "NameTaken", "displayName")
	r.delete(twin)
	r.gone(twin)
}

func (r notifyRig) restoredAccount() {
	const account = "cephobjectstoreaccounts/team"
	id, key := r.accountID(), r.rootKey()
	r.Apply(strings.Replace(teamAccount, "{name: team}", "{name: rival}", 1))
	r.await("cephobjectstoreaccounts/rival", "NameTaken", id)
	r.delete("cephobjectstoreaccounts/rival")
	r.gone("cephobjectstoreaccounts/rival")

	r.StopOperator()
	r.Kubectl("patch", account, "--type=merge", "-p", `{"metadata": {"finalizers": null}}`)
	r.Kubectl("delete", "--ignore-not-found", "secrets/"+teamRoot, "configmaps/corvid-objectaccount-team", account)
	r.Apply(teamAccount)
	r.StartOperator()
	r.ready(account)
	r.expect("the id and the root user's key", r.accountID()+r.rootKey().AccessKeyID, id+key.AccessKeyID)

	r.Kubectl("patch", account, "--type=merge", "-p", `{"spec": {"name": "renamed", "rootUser": {"displayName": "boss"}}}`)
	r.ready(account)
	r.expect("the root user's view", r.get(r.as(key), "shared"), "hello")
	r.Kubectl("patch", account, "--type=merge", "-p", `{"spec": {"rootUser": {"skipCreate": true, "displayName": null}}}`)
	r.ready(account)
	r.expect("the key of a root user that has gone", r.get(r.as(key), "shared"), "InvalidAccessKeyId")
	r.Kubectl("patch", account, "--type=merge", "-p", `{"spec": {"rootUser": null}}`)
	r.ready(account)
	r.expect("a new root user's view", r.get(r.as(r.rootKey()), "shared"), "hello")
}

func (r notifyRig) deletedAccount() {
	const (
		account = "cephobjectstoreaccounts/team"
		policy  = `{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": "s3:*", "Resource": "*"}]}`
		trust   = `{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": "sts:AssumeRole", "Principal": {"AWS": "*"}}]}`
	)
	id := r.accountID()
	r.iam("CreateRole", "RoleName", "reader", "AssumeRolePolicyDocument", trust)
	r.iam("CreateGroup", "GroupName", "staff")
	r.iam("AddUserToGroup", "GroupName", "staff", "UserName", "alice")
	for kind, name := range map[string]string{"Role": "reader", "Group": "staff"} {
		r.iam("Put"+kind+"Policy", kind+"Name", name, "PolicyName", "all", "PolicyDocument", policy)
		r.iam("Attach"+kind+"Policy", kind+"Name", name, "PolicyArn", s3FullAccess)
	}
	r.iam("CreateOpenIDConnectProvider", "Url", "https://login.invalid", "ThumbprintList.member.1", strings.Repeat("0", 40))

	r.delete(account)
	r.await(account, "ObjectHasDependents", "CephObjectStoreUsers member")
	r.delete("cephobjectstoreusers/member")
	r.await(account, "ObjectHasDependents", "bucket shared, user alice, role reader, group staff, openidconnectprovider")
	r.expect("the root user's view while the deletion is held", r.get(r.as(r.rootKey()), "shared"), "hello")
	r.Kubectl("annotate", account, "rook.io/force-deletion=true")
	r.gone(account)
	operator := r.keyIn("corvid-rgw-admin-objects", "accessKey", "secretKey")
	for _, target := range []string{"/admin/account?id=" + id, "/admin/bucket?bucket=shared"} {
		if reply := r.call(operator, http.MethodGet, target, ""); !strings.Contains(reply, "NoSuch") {
			r.T.Errorf("%s is left: %s", target, reply)
		}
	}
}
