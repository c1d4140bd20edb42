package guard_test

import (
	"strings"
	"testing"

	"github.com/sirupsen/logrus"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	dynamicfake "k8s.io/client-go/dynamic/fake"
	"k8s.io/client-go/kubernetes/fake"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	clientfake "github.com/corvid-operator/corvid/pkg/client/clientset/versioned/fake"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

func clusterWithResources(t *testing.T, resources ...runtime.Object) (*pass.Cluster, *cephtest.Cluster) {
	cluster, target := cephtest.Running(t, cephtest.Shape{Mons: 1, Mgrs: 1, Hosts: 1, OSDsPerHost: 1})
	return &pass.Cluster{
		Namespace: "ns", Spec: &cephv1.ClusterSpec{}, Ceph: cluster.Client(t, target), Memory: &pass.Memory{},
		Log: logrus.NewEntry(logrus.New()),
		Kube: kube.NewClient(kube.Clientsets{
			Core: fake.NewClientset(), Rook: clientfake.NewSimpleClientset(resources...),
			Dynamic: dynamicfake.NewSimpleDynamicClient(runtime.NewScheme()),
		}),
	}, cluster
}

// The callers' copies all say that the resource is being deleted, by force. The live ones do not.
func TestStorageActsReadTheResourceLive(t *testing.T) {
	staying := metav1.ObjectMeta{Namespace: "ns", Name: "a", UID: "1"}
	going := staying
	going.DeletionTimestamp, going.Finalizers = new(metav1.Now()), []string{"ceph.rook.io/test"}
	forced := going
	forced.Annotations = map[string]string{guard.ForceAnnotation: "true"}
	rotating := cephv1.ClientSpec{}
	rotating.Security.Cephx.KeyGeneration = 2
	liveClient := &cephv1.CephClient{ObjectMeta: staying, Spec: rotating}
	liveClient.Status.Info, liveClient.Status.Cephx.KeyGeneration = map[string]string{guard.InfoEntity: "client.a"}, 2
	c, cluster := clusterWithResources(t, liveClient, &cephv1.CephBlockPool{ObjectMeta: going}, &cephv1.CephFilesystem{ObjectMeta: staying},
		&cephv1.CephObjectStore{ObjectMeta: going, Spec: cephv1.ObjectStoreSpec{PreservePoolsOnDelete: true}})
	var id int
	user := ceph.User{Entity: "client.a", Key: cephtest.MustKey(t, ceph.AES), Caps: ceph.Caps{"mon": "allow r"}}
	cluster.With(func(s *cephtest.State) {
		id, s.Users[user.Entity] = s.AddPool("a", 1).ID, user
		s.PoolData("a").Objects["team/ledger"] = nil
	})
	ctx, writes, pools := t.Context(), len(cluster.Writes()), []string{"a"}
	fs, client := &cephv1.CephFilesystem{ObjectMeta: forced}, &cephv1.CephClient{ObjectMeta: forced, Spec: rotating}
	for _, tc := range []struct {
		err  error
		says string
	}{
		{guard.DeleteBlockPool(ctx, c, &cephv1.CephBlockPool{ObjectMeta: forced}, id), "team/ledger"},
		{guard.DeleteFilesystem(ctx, c, fs, pools), "not being deleted"},
		{guard.DeleteFilesystemPools(ctx, c, fs, pools), "not being deleted"},
		{guard.DeleteStorePools(ctx, c, &cephv1.CephObjectStore{ObjectMeta: forced}, pools), "preserves"},
		{guard.RemoveClientUser(ctx, c, client, user.Entity), "not being deleted"},
		{guard.ReplaceClientKey(ctx, c, client, user), "generation 2"},
		{guard.ProveAdoptable(ctx, c, ceph.AdminEntity), ceph.AdminEntity},
	} {
		if _, refused := guard.Refused(tc.err); !refused || !strings.Contains(tc.err.Error(), tc.says) {
			t.Errorf("got %v, want a refusal that says %q", tc.err, tc.says)
		}
	}
	if done := cluster.Writes()[writes:]; len(done) > 0 {
		t.Errorf("Ceph was changed: %v", done)
	}
}

func TestAnothersSecretIsNeitherWrittenNorDeleted(t *testing.T) {
	c, _ := clusterWithResources(t)
	ctx, mine := t.Context(), &metav1.ObjectMeta{Namespace: "ns", Name: "app"}
	maker := guard.Maker{Kind: "CephClient", Object: mine}
	for name, owners := range map[string][]metav1.OwnerReference{
		"nobodys":     nil,
		"other-kinds": kube.OwnedBy("CephObjectStoreUser", mine),
		"other-names": kube.OwnedBy("CephClient", &metav1.ObjectMeta{Name: "other"}),
	} {
		secret := &corev1.Secret{ObjectMeta: c.Meta(name), Data: map[string][]byte{"key": []byte("theirs")}}
		secret.OwnerReferences = owners
		if _, err := c.Kube.Secrets.Create(ctx, secret); err != nil {
			t.Fatal(err)
		}
		secret.Data["key"] = []byte("mine")
		if _, refused := guard.Refused(guard.WriteSecret(ctx, c.Kube, maker, secret)); !refused {
			t.Errorf("writing %s was not refused", name)
		}
		if err := guard.DeleteSecret(ctx, c.Kube, maker, name); err != nil {
			t.Fatal(err)
		}
		if now, found, err := c.Kube.Secrets.Live(ctx, "ns", name); !found || string(now.Data["key"]) != "theirs" {
			t.Errorf("Secret %s has changed or gone: %v", name, err)
		}
	}
}
