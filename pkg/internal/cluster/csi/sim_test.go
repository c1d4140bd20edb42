package csi_test

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/csi"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/identity"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

const configName, configKey = "rook-ceph-csi-config", "csi-cluster-config-json"

var userNames = []string{"csi-cephfs-node", "csi-cephfs-provisioner", "csi-rbd-node", "csi-rbd-provisioner"}

func small(s *cephv1.ClusterSpec) { s.Mon.Count = 1 }

func settle(c sim.Cluster) sim.Cluster {
	c.T.Helper()
	c.WaitReady()
	c.Sleep(70 * time.Second)
	return c
}

func secret(c sim.Cluster, user string) *corev1.Secret {
	return sim.Must(c.Kube.Core.CoreV1().Secrets(c.Namespace).Get(c.Ctx, "rook-"+user, metav1.GetOptions{}))
}

func cephUsers(c sim.Cluster) (users map[string]ceph.User) {
	c.Ceph().With(func(s *cephtest.State) { users = maps.Clone(s.Users) })
	return users
}

func expectUsers(c sim.Cluster, suffix string, keyType ceph.KeyType) {
	c.T.Helper()
	for _, name := range userNames {
		data := secret(c, name).Data
		key := cephUsers(c)["client."+name+suffix].Key
		if string(data["userID"]) != name+suffix || string(data["userKey"]) != key || sim.Must(ceph.KeyTypeOf(key)) != keyType {
			c.T.Fatalf("the Secret of %s names %s, or lacks Ceph's %s key", name+suffix, data["userID"], keyType)
		}
	}
}

type entry struct {
	ClusterID string
	Monitors  []string
	Theirs    string
}

func entries(w *sim.World, namespace string) (list []entry) {
	configMap := sim.Must(w.Kube.Core.CoreV1().ConfigMaps(namespace).Get(w.Ctx, configName, metav1.GetOptions{}))
	if err := json.Unmarshal([]byte(configMap.Data[configKey]), &list); err != nil {
		w.T.Fatal(err)
	}
	return list
}

func putConfig(w *sim.World, namespace, text string, owners ...metav1.OwnerReference) {
	sim.Must(w.Kube.ConfigMaps.Apply(w.Ctx, &corev1.ConfigMap{
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: configName, OwnerReferences: owners},
		Data:       map[string]string{configKey: text},
	}))
}

func mons(c sim.Cluster) []string {
	return sim.Must(identity.LoadEndpoints(c.Ctx, c.Kube, c.Namespace)).Addresses()
}

// specs returns the JSON spec of each object of a kind of ceph-csi-operator, by namespace.
func specs(w *sim.World, resource string) map[string]string {
	found := map[string]string{}
	kind := schema.GroupVersionResource{Group: "csi.ceph.io", Version: "v1", Resource: resource}
	for _, item := range sim.Must(w.Kube.Dynamic.Resource(kind).List(w.Ctx, metav1.ListOptions{})).Items {
		found[item.GetNamespace()] = string(sim.Must(json.Marshal(item.Object["spec"])))
	}
	return found
}

func TestPublishesForADriverInstalledLater(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := settle(w.Create(small, func(s *cephv1.ClusterSpec) {
			s.CSI.ReadAffinity = cephv1.ReadAffinitySpec{Enabled: true, CrushLocationLabels: []string{"rack"}}
			s.CSI.CephFS.KernelMountOptions = "ms_mode=crc,noatime"
		}))
		expectUsers(c, ".1", ceph.AES)

		w.InstallCRDs("csi.ceph.io")
		settle(c)
		if profile := specs(w, "clientprofiles")[c.Namespace]; !strings.Contains(profile, `"cephConnectionRef":{"name":"rook-ceph"}`) ||
			!strings.Contains(profile, `"kernelMountOptions":{"ms_mode":"crc","noatime":""}`) {
			w.T.Errorf("the ClientProfile is %s", profile)
		}

		w.SetSettings(map[string]string{"CORVID_CSI_NAMESPACE": "drivers"})
		c.Edit(func(s *cephv1.ClusterSpec) { s.Mon.Count = 3 })
		settle(c)
		want := `{"monitors":` + string(sim.Must(json.Marshal(mons(c)))) + `,"readAffinity":{"crushLocationLabels":["rack"]}}`
		for _, namespace := range []string{c.Namespace, "drivers"} {
			if got := specs(w, "cephconnections")[namespace]; got != want || specs(w, "clientprofiles")[namespace] == "" {
				w.T.Errorf("in %s the CephConnection is %s, want %s and a ClientProfile", namespace, got, want)
			}
			if list := entries(w, namespace); len(list) != 1 || len(list[0].Monitors) != 3 {
				w.T.Errorf("in %s the ConfigMap lists %v", namespace, list)
			}
		}
		w.Operator.Writes()
		w.Operator.Start()
		w.Sleep(5 * time.Minute)
		if writes := w.Operator.Writes(); len(writes) > 0 {
			w.T.Errorf("a settled cluster was written to: %v", writes)
		}
	})
}

func TestSharedConfigMapIsUpdatedWhereItIs(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		operator := sim.Must(w.Kube.Deployments.Create(w.Ctx, &appsv1.Deployment{
			ObjectMeta: metav1.ObjectMeta{Namespace: "rook", Name: "rook-ceph-operator"},
			Spec:       appsv1.DeploymentSpec{Replicas: new(int32(0)), Selector: &metav1.LabelSelector{}},
		}))
		putConfig(w, "rook", `[{"clusterID":"other","monitors":["192.0.2.9:6789"],"theirs":"1"},{"clusterID":"rook-ceph","theirs":"2"},`+
			`{"clusterID":"0123","namespace":"rook-ceph","theirs":"3"}]`,
			*metav1.NewControllerRef(operator, appsv1.SchemeGroupVersion.WithKind("Deployment")))
		c := settle(w.Create(small))
		want := []entry{{"other", []string{"192.0.2.9:6789"}, "1"}, {"rook-ceph", mons(c), "2"}, {"0123", mons(c), "3"}}
		if diff := cmp.Diff(want, entries(w, "rook")); diff != "" {
			w.T.Errorf("entries (-want +got):\n%s", diff)
		}
		shared := sim.Must(w.Kube.Core.CoreV1().ConfigMaps("rook").Get(w.Ctx, configName, metav1.GetOptions{}))
		if len(shared.OwnerReferences) > 0 || slices.Contains(c.Objects(c.Namespace), "configmaps/"+configName) {
			w.T.Error("the ConfigMap would go with Rook's operator, or a second one was made")
		}
	})
}

func TestDamagedConfigMapIsNamedAndKept(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		putConfig(w, sim.Namespace, `[{"clusterID":"other"`)
		c := w.Create(small)
		c.WaitReason(csi.ReasonConfigDamaged)
		expectUsers(settle(c), ".1", ceph.AES)
		putConfig(w, sim.Namespace, `[{"clusterID":"other"}]`)
		if list := entries(settle(c).World, c.Namespace); len(list) != 2 {
			w.T.Errorf("the ConfigMap lists %v", list)
		}
	})
}

func TestKilledWhileMakingAndRotatingUsers(t *testing.T) {
	sim.KillAfterEachWrite(t, func(w *sim.World, arm func()) {
		c := settle(w.Create(small, func(s *cephv1.ClusterSpec) { s.CSI.SkipUserCreation = true }))
		arm()
		c.Edit(func(s *cephv1.ClusterSpec) { s.CSI.SkipUserCreation = false })
		expectUsers(settle(c), ".1", ceph.AES)
		w.Operator.AfterEachWrite(func(call sim.Call) {
			for _, name := range userNames {
				if data := secret(c, name).Data; cephUsers(c)["client."+string(data["userID"])].Key != string(data["userKey"]) {
					w.T.Errorf("after %v the Secret of %s does not work", call, name)
				}
			}
		})
		c.Edit(rotated(2, 0))
		expectUsers(settle(c), ".2", ceph.AES256K)
		if _, left := cephUsers(c)["client.csi-rbd-node.1"]; left {
			w.T.Error("the first generation is left")
		}
	})
}

func rotated(generation uint32, keep int) func(*cephv1.ClusterSpec) {
	return func(s *cephv1.ClusterSpec) {
		s.Security.Cephx.CSI = cephv1.CSICephxSpec{
			CephxSpec:            cephv1.CephxSpec{KeyRotationPolicy: "KeyGeneration", KeyGeneration: generation, KeyType: "aes256k"},
			KeepPriorKeyCountMax: keep,
		}
	}
}

func TestPriorKeysAreKept(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := settle(w.Create(small))
		for _, generation := range []uint32{2, 10} {
			c.Edit(rotated(generation, 1))
			settle(c)
		}
		users := slices.DeleteFunc(slices.Sorted(maps.Keys(cephUsers(c))), func(name string) bool {
			return !strings.Contains(name, "csi-rbd-node")
		})
		status := c.Object().Status.Cephx.CSI
		if !slices.Equal(users, []string{"client.csi-rbd-node.10", "client.csi-rbd-node.2"}) || status.KeyGeneration != 10 ||
			status.PriorKeyCount != 1 {
			w.T.Errorf("Ceph has %v, and status %+v", users, status)
		}
	})
}

func TestSecretsThatOthersMade(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		for name, data := range map[string]map[string]string{
			"csi-rbd-node":    {"userID": "admin", "userKey": "theirs"},
			"csi-cephfs-node": {"adminID": "csi-cephfs-node", "adminKey": "stale"},
		} {
			sim.Must(w.Kube.Secrets.Create(w.Ctx,
				&corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: sim.Namespace, Name: "rook-" + name}, StringData: data}))
		}
		c := settle(w.Create(small))
		c.WaitReason(csi.ReasonUserNotOurs)
		if string(secret(c, "csi-rbd-node").Data["userKey"]) != "theirs" ||
			!maps.Equal(cephUsers(c)["client.admin"].Caps, ceph.AdminCaps()) {
			w.T.Error("a Secret that names client.admin got its key, or changed its caps")
		}
		legacy, key := secret(c, "csi-cephfs-node").Data, cephUsers(c)["client.csi-cephfs-node"].Key
		if key == "" || string(legacy["adminKey"]) != key || string(legacy["userKey"]) != key {
			w.T.Error("an older Secret does not hold its user's key in both spellings")
		}

		c.Edit(func(s *cephv1.ClusterSpec) { s.CSI.SkipUserCreation = true })
		left := slices.DeleteFunc(settle(c).Objects(c.Namespace), func(o string) bool { return !strings.HasPrefix(o, "secrets/rook-csi") })
		if !slices.Equal(left, []string{"secrets/rook-csi-cephfs-node", "secrets/rook-csi-rbd-node"}) {
			w.T.Errorf("skipUserCreation left %v", left)
		}
	})
}
