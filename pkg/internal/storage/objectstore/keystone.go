package objectstore

import (
	"cmp"
	"context"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/options"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/rollout"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

const (
	keystoneDir    = "/etc/corvid/keystone"
	passwordKey    = "OS_PASSWORD"
	passwordOption = "rgw_keystone_admin_password"
)

// keystone is spec.auth.keystone with its service user. The zero value stands for none.
type keystone struct {
	*cephv1.KeystoneSpec
	user, password, project, domain string
}

func readKeystone(ctx context.Context, c *pass.Cluster, obj *cephv1.CephObjectStore) (keystone, pass.Report, error) {
	k := keystone{KeystoneSpec: obj.Spec.Auth.Keystone}
	if k.KeystoneSpec == nil {
		return k, pass.Done(""), nil
	}
	unfit := func(why string) pass.Report {
		return pass.Blocked(ReasonSecretMissing, "spec.auth.keystone.serviceUserSecretName: Secret %s %s", k.ServiceUserSecretName, why)
	}
	secret, found, err := c.Kube.Secrets.Get(ctx, c.Namespace, k.ServiceUserSecretName)
	if !found {
		return k, unfit("does not exist; create it, or correct the field"), err
	}
	value := func(key string) string { return strings.TrimSpace(string(secret.Data[key])) }
	for _, key := range []string{"OS_USERNAME", passwordKey, "OS_PROJECT_NAME", "OS_PROJECT_DOMAIN_NAME", "OS_USER_DOMAIN_NAME"} {
		if value(key) == "" {
			return k, unfit("has no key " + key + "; add it"), nil
		}
	}
	k.user, k.password = value("OS_USERNAME"), value(passwordKey)
	k.project, k.domain = value("OS_PROJECT_NAME"), value("OS_USER_DOMAIN_NAME")
	switch {
	case value("OS_PROJECT_DOMAIN_NAME") != k.domain:
		return k, unfit("has two domains, and a gateway takes one; make OS_USER_DOMAIN_NAME and OS_PROJECT_DOMAIN_NAME the same"), nil
	case cmp.Or(value("OS_AUTH_TYPE"), "password") != "password":
		return k, unfit("has an OS_AUTH_TYPE that a gateway cannot use; write password"), nil
	case cmp.Or(value("OS_IDENTITY_API_VERSION"), "3") != "3":
		return k, unfit("has an OS_IDENTITY_API_VERSION that a gateway cannot use; write 3"), nil
	}
	return k, pass.Done(""), nil
}

func s3UsesKeystone(obj *cephv1.CephObjectStore) bool {
	s3 := obj.Spec.Protocols.S3
	return s3 != nil && s3.AuthUseKeystone != nil && *s3.AuthUseKeystone
}

// root is the URL without the API's version, which the gateway adds.
func (k keystone) root() string { return strings.TrimSuffix(strings.TrimRight(k.URL, "/"), "/v3") }

// settings are the options that Rook keeps in the mons, apart from the password.
func (k keystone) settings(obj *cephv1.CephObjectStore, version ceph.Version) map[string]string {
	settings := map[string]string{}
	if s3UsesKeystone(obj) {
		settings["rgw_s3_auth_use_keystone"] = "true"
	}
	if k.KeystoneSpec == nil {
		return settings
	}
	set := func(option, value string) { settings["rgw_keystone_"+option] = value }
	set("url", k.root())
	set("accepted_roles", strings.Join(k.AcceptedRoles, ","))
	set("admin_user", k.user)
	set("admin_project", k.project)
	set("admin_domain", k.domain)
	if k.ImplicitTenants != "" {
		set("implicit_tenants", strings.ToLower(k.ImplicitTenants))
	}
	if k.TokenCacheSize != nil {
		set("token_cache_size", strconv.Itoa(*k.TokenCacheSize))
	}
	if version.Major < ceph.Tentacle {
		set("api_version", "3")
	}
	return settings
}

// addFlags gives the settings as flags, since a gateway reads most of them once. As in Rook, rgwConfig beats them.
func (k keystone) addFlags(flags map[string]string, obj *cephv1.CephObjectStore, version ceph.Version) {
	settings := k.settings(obj, version)
	if k.KeystoneSpec != nil && !inRGWConfig(obj, passwordOption) {
		settings[passwordOption+"_path"] = keystoneDir + "/" + passwordKey
	}
	if s3UsesKeystone(obj) {
		// By Ceph's default, the store's own users and the operator would wait for a Keystone that does not answer.
		settings["rgw_s3_auth_order"] = "sts,local,external"
	}
	for name, value := range settings {
		if !inRGWConfig(obj, name) {
			flags[name] = value
		}
	}
}

// mount gives the gateway its password as a file, which it reads at each login.
func (k keystone) mount(pod *daemon.Pod) {
	if k.KeystoneSpec != nil {
		pod.Mount(corev1.VolumeMount{Name: "keystone", MountPath: keystoneDir, ReadOnly: true}, corev1.VolumeSource{
			Secret: &corev1.SecretVolumeSource{
				SecretName: k.ServiceUserSecretName, Items: []corev1.KeyToPath{{Key: passwordKey, Path: passwordKey}},
			},
		})
	}
}

// keystoneOptions are wanted only while Rook's pod runs, which reads them from the mons. That makes them corvid's to unset,
// so that neither the password nor Keystone's users outlast that pod there.
func keystoneOptions(ctx context.Context, c *pass.Cluster, obj *cephv1.CephObjectStore) (options.Wanted, pass.Report, error) {
	wanted := options.Wanted{}
	deployment, found, err := c.Kube.Deployments.Get(ctx, c.Namespace, deploymentName(obj))
	if !found || !rollout.BuiltByRook(deployment) {
		return wanted, pass.Done(""), err
	}
	k, report, err := readKeystone(ctx, c, obj)
	for name, value := range k.settings(obj, c.Image.Version) {
		wanted[options.NewKey(entity(obj), name)] = options.Value{Text: value, Explicit: true}
	}
	if k.KeystoneSpec != nil {
		password := options.Value{Text: k.password, Secret: k.ServiceUserSecretName, Explicit: true}
		wanted[options.NewKey(entity(obj), passwordOption)] = password
	}
	return wanted, report, err
}
