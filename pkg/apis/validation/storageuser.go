package validation

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	k8svalidation "k8s.io/apimachinery/pkg/util/validation"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

var (
	reservedClient = lazyRegexp(`^(admin|admin-rotator|crash|ceph-exporter|rgw.*|rbd-mirror(\..*)?|rbd-mirror-peer|osd\.[0-9]+|` +
		`bootstrap-(mds|mgr|mon|osd|rbd|rbd-mirror|rgw))$`)
	csiClient      = lazyRegexp(`^csi-(rbd|cephfs)-(node|provisioner)(\.[0-9]+)?$`)
	operatorSecret = lazyRegexp(`^(corvid-.+|rgw-admin-ops-user|rook-csi-(rbd|cephfs)-(node|provisioner)|rook-ceph-(` +
		`mon|config|operator-creds|dashboard-password|osd-encryption-key-.+|object-(root-)?user-.+|` +
		`(mons|admin|admin-rotator|crash-collector|exporter|(mgr|osd|mds|rgw)-.+)-keyring))$`)
	// The operator's own user, the dashboard's, and those of bucket claims.
	reservedObjectUser = lazyRegexp(`^(rgw-admin-ops-user|dashboard|dashboard-admin|` +
		`obc-.+-[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})$`)
)

// IsOperatorSecret reports whether the operator keeps, or may come to keep, a Secret of this name in a cluster's namespace.
func IsOperatorSecret(name string) bool { return operatorSecret().MatchString(name) }

// Client checks a CephClient.
func Client(client *cephv1.CephClient) Findings {
	var fs Findings
	spec, path := client.Spec, "metadata.name"
	if spec.Name != "" {
		path = "spec.name"
	}
	if name := client.UserName(); reservedClient().MatchString(name) || csiClient().MatchString(name) {
		fs.refuse(path, "client."+name+" belongs to Ceph or to the operator", "choose another name")
	} else if name == "userID" || strings.HasPrefix(name, "..") {
		fs.refuse(path, name+" cannot name a key in the Secret", "choose another name")
	}
	fs.word(path, client.UserName())
	if spec.SecretName != "" && len(k8svalidation.IsDNS1123Subdomain(spec.SecretName)) > 0 {
		fs.refuse("spec.secretName", fmt.Sprintf("%q is not the name of a Secret", spec.SecretName),
			"use lower-case letters, digits, dots and dashes")
	} else if IsOperatorSecret(spec.SecretName) {
		fs.refuse("spec.secretName", "Secret "+spec.SecretName+" belongs to the operator", "choose another name")
	}
	if len(spec.Caps) == 0 {
		fs.refuse("spec.caps", "no caps are given", `add some, such as mon: "profile rbd"`)
	}
	for _, daemon := range slices.Sorted(maps.Keys(spec.Caps)) {
		if !slices.Contains([]string{"mds", "mgr", "mon", "osd"}, daemon) {
			fs.refuse("spec.caps."+daemon, "there is no such daemon", "use mon, mgr, osd or mds")
		} else if caps := strings.TrimSpace(spec.Caps[daemon]); caps == "" || strings.ContainsFunc(caps, unicode.IsControl) {
			fs.refuse("spec.caps."+daemon, "the caps are empty or span lines", "write them on one line, with commas between")
		} else {
			fs.caps("spec.caps."+daemon, caps)
		}
	}
	return fs
}

// ObjectStoreUser checks a CephObjectStoreUser.
func ObjectStoreUser(user *cephv1.CephObjectStoreUser) Findings {
	var fs Findings
	spec := user.Spec
	if reservedObjectUser().MatchString(user.Name) {
		fs.refuse("metadata.name", user.Name+" belongs to the operator, the dashboard or a bucket claim", "choose another name")
	}
	if spec.Store == "" {
		fs.refuse("spec.store", "no store is named", "name a CephObjectStore")
	}
	fs.accountRef(user)
	for i, key := range spec.Keys {
		if key.AccessKeyRef == nil || key.SecretKeyRef == nil {
			fs.refuse(fmt.Sprintf("spec.keys[%d]", i), "a key needs accessKeyRef and secretKeyRef", "set both")
		}
	}
	if spec.Quotas != nil && spec.Quotas.MaxSize != nil && spec.Quotas.MaxSize.Sign() >= 0 {
		fs.byteCount("spec.quotas.maxSize", spec.Quotas.MaxSize.String())
	}
	return fs
}
