package storage_test

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ceph/go-ceph/rgw/admin"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw/rgwtest"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/rgwzone"
	"github.com/corvid-operator/corvid/pkg/internal/storage/objectstore"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

const gatewayDeployment = "rook-ceph-rgw-my-store-a"

func gatewayPod(w *sim.World) corev1.PodSpec {
	d, _ := lookUp(w, w.Kube.Deployments, sim.Namespace, gatewayDeployment)
	return d.Spec.Template.Spec
}

func gatewayArgs(w *sim.World, prefixes ...string) []string {
	return slices.DeleteFunc(gatewayPod(w).Containers[0].Args, func(arg string) bool {
		return !slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(arg, prefix) })
	})
}

func awaitStoreWarnings(store handle[*cephv1.CephObjectStore], want ...pass.Reason) {
	store.w.T.Helper()
	store.w.Until("the store has the warnings that are wanted", func() bool {
		gives := func(w cephv1.Warning, reason pass.Reason) bool { return w.Reason == string(reason) }
		return slices.EqualFunc(store.get().Status.Warnings, want, gives)
	})
}

func TestStoreWithVault(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := connect(w, nil)
		store := createStore(w, func(s *cephv1.ObjectStoreSpec) {
			s.Security.KMS = cephv1.KMSSpec{TokenSecretName: "token", ConnectionDetails: map[string]string{
				"KMS_PROVIDER": "vault", "VAULT_ADDR": "https://vault.invalid", "VAULT_SECRET_ENGINE": "kv", "VAULT_BACKEND_PATH": "rgw/",
			}}
			s.Security.S3.ConnectionDetails = map[string]string{
				"KMS_PROVIDER": "vault", "VAULT_ADDR": "http://agent.invalid", "VAULT_AUTH_METHOD": "agent",
			}
		})
		store.await(objectstore.ReasonSecretMissing, "spec.security.kms", "Secret token")
		putSecret(w, sim.Namespace, "token", "token", "first")
		awaitStoreWarnings(store.ready(), objectstore.ReasonEncryptionNeedsTLS)
		expect(w, "flags", gatewayArgs(w, "--rgw-crypt"), []string{
			"--rgw-crypt-s3-kms-backend=vault", "--rgw-crypt-sse-s3-backend=vault", "--rgw-crypt-sse-s3-vault-addr=http://agent.invalid",
			"--rgw-crypt-sse-s3-vault-auth=agent", "--rgw-crypt-sse-s3-vault-prefix=/v1/transit",
			"--rgw-crypt-sse-s3-vault-secret-engine=transit", "--rgw-crypt-vault-addr=https://vault.invalid",
			"--rgw-crypt-vault-auth=token", "--rgw-crypt-vault-prefix=/v1/rgw/data", "--rgw-crypt-vault-secret-engine=kv",
			"--rgw-crypt-vault-token-file=/run/vault/kms-token",
		})
		expect(w, "the agent gets the account's token", *gatewayPod(w).AutomountServiceAccountToken, true)

		store.edit(func(s *cephv1.CephObjectStore) {
			s.Spec.Gateway.RGWConfig = map[string]string{"rgw_trust_forwarded_https": "true"}
		})
		w.KeyStore().Fail(errors.New("it is sealed"))
		awaitStoreWarnings(store, objectstore.ReasonVaultUnavailable)
		store.ready()
		createUser(w, sim.Namespace, "alice").ready()
		w.KeyStore().Fail(nil)
		awaitStoreWarnings(store)
		isQuiet(w)

		before := c.Pods()[gatewayDeployment]
		putSecret(w, sim.Namespace, "token", "token", "second")
		w.Until("the gateway has restarted", func() bool { return !slices.Contains([]string{"", before}, c.Pods()[gatewayDeployment]) })
	})
}

func TestRooksKeystoneOptionsGoWithItsPod(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := connect(w, nil)
		stored := func() []string {
			names := inCeph(w, func(s *cephtest.State) []string { return slices.Sorted(maps.Keys(s.Config["client.rgw.my.store.a"])) })
			return slices.DeleteFunc(names, func(name string) bool { return !strings.Contains(name, "keystone") })
		}
		store := createStore(w, func(s *cephv1.ObjectStoreSpec) {
			s.Auth.Keystone = &cephv1.KeystoneSpec{
				URL: "https://keystone.invalid/v3/", ServiceUserSecretName: "os", AcceptedRoles: []string{"member", "admin"},
			}
			s.Protocols.S3 = &cephv1.S3Spec{AuthUseKeystone: new(true)}
			s.Gateway.RGWConfig = map[string]string{"rgw-s3-auth-order": "external,local"}
		})
		for _, key := range []string{"OS_USERNAME", "OS_PASSWORD", "OS_PROJECT_NAME", "OS_PROJECT_DOMAIN_NAME", "OS_USER_DOMAIN_NAME"} {
			store.await(objectstore.ReasonSecretMissing, "Secret os")
			putSecret(w, sim.Namespace, "os", key, "x")
		}
		awaitStoreWarnings(store.ready(), objectstore.ReasonKeystoneUnavailable)
		expect(w, "flags", gatewayArgs(w, "--rgw-keystone", "--rgw-s3-auth"), []string{
			"--rgw-keystone-accepted-roles=member,admin", "--rgw-keystone-admin-domain=x",
			"--rgw-keystone-admin-password-path=/etc/corvid/keystone/OS_PASSWORD", "--rgw-keystone-admin-project=x",
			"--rgw-keystone-admin-user=x", "--rgw-keystone-url=https://keystone.invalid", "--rgw-s3-auth-use-keystone=true",
		})
		expect(w, "options in the mons", stored(), nil)

		w.Operator.Stop()
		d, _ := lookUp(w, w.Kube.Deployments, sim.Namespace, gatewayDeployment)
		sim.Must(w.Kube.Deployments.Patch(w.Ctx, d, func(d *appsv1.Deployment) {
			d.Annotations, d.Spec.Template.Spec.InitContainers = nil, nil
		}))
		w.Ceph().With(func(s *cephtest.State) {
			maps.Copy(s.Config["client.rgw.my.store.a"], map[string]string{
				"rgw_keystone_url": "https://keystone.invalid", "rgw_keystone_admin_password": "x",
			})
		})
		w.Sleep(20 * time.Second)
		rooks := c.Pods()[gatewayDeployment]
		w.Operator.Start()
		w.Sleep(70 * time.Second)
		expect(w, "Rook's pod runs on", c.Pods()[gatewayDeployment], rooks)
		expect(w, "it has its password", slices.Contains(stored(), "rgw_keystone_admin_password"), true)
		store.edit(func(s *cephv1.CephObjectStore) { s.Spec.Auth.Keystone.ImplicitTenants = "swift" })
		w.Until("the options have gone with Rook's pod", func() bool { return len(stored()) == 0 })
		expect(w, "the pod is corvid's", len(gatewayPod(w).InitContainers), 1)
	})
}

func dashboardOptions(w *sim.World) (key admin.UserKeySpec) {
	w.Ceph().With(func(s *cephtest.State) {
		key = admin.UserKeySpec{
			User:      rgwzone.DashboardUser,
			AccessKey: s.Config["mgr"]["mgr/dashboard/RGW_API_ACCESS_KEY"], SecretKey: s.Config["mgr"]["mgr/dashboard/RGW_API_SECRET_KEY"],
		}
	})
	return key
}

func dashboardHasItsUser(w *sim.World) {
	w.T.Helper()
	w.Until("the dashboard's key is its user's only one", func() bool {
		return slices.Contains(storeUsers(w), rgwzone.DashboardUser) &&
			slices.Equal(storeUser(w, rgwzone.DashboardUser).Keys, []admin.UserKeySpec{dashboardOptions(w)})
	})
}

func TestDashboardUserSurvivesKills(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := start(w)
		store := createStore(w).ready()
		expect(w, "users while the dashboard is off", storeUsers(w), nil)
		enable := func(enabled bool) {
			store.edit(func(s *cephv1.CephObjectStore) { s.Spec.Gateway.DashboardEnabled = &enabled })
		}
		setKey := func(access, secret string) {
			w.Ceph().With(func(s *cephtest.State) {
				s.Config["mgr"]["mgr/dashboard/RGW_API_ACCESS_KEY"], s.Config["mgr"]["mgr/dashboard/RGW_API_SECRET_KEY"] = access, secret
			})
		}
		c.Edit(func(s *cephv1.ClusterSpec) { s.Dashboard.Enabled = true })
		dashboardHasItsUser(w)
		for write := 1; write <= 5; write++ {
			enable(false)
			w.Until("the user has gone", func() bool { return len(storeUsers(w)) == 0 })
			store.ready()
			setKey("", "")
			w.Operator.KillAfter(write)
			enable(true)
			dashboardHasItsUser(w)
			store.ready()
		}
		setKey("BYHAND", "secret")
		dashboardHasItsUser(w)
		expect(w, "the admin's key", dashboardOptions(w).AccessKey, "BYHAND")

		editStore(w, func(s *rgwtest.State) { s.AddBucket("kept", rgwzone.DashboardUser) })
		c.Edit(func(s *cephv1.ClusterSpec) { s.Dashboard.Enabled = false })
		w.Until("a user with a bucket has only lost its key", func() bool { return len(storeUser(w, rgwzone.DashboardUser).Keys) == 0 })
	})
}
