package config

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/sirupsen/logrus"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes/fake"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	clientfake "github.com/corvid-operator/corvid/pkg/client/clientset/versioned/fake"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

func TestReadsAs(t *testing.T) {
	for pair, same := range map[[2]string]bool{
		{"4Gi", "4294967296"}: true, {"1K", "1000"}: true, {"1", "true"}: true, {"False", "false"}: true, {"0.5", "0.500000"}: true,
		{"2", "true"}: false, {"4G", "4"}: false, {"a", "b"}: false,
	} {
		if readsAs(pair[0], pair[1]) != same {
			t.Errorf("%q: want %t", pair, same)
		}
	}
}

// synced returns a fake Ceph, and a pass that has applied the spec to it.
func synced(t *testing.T, spec *cephv1.ClusterSpec) (*cephtest.Cluster, *pass.Cluster) {
	t.Helper()
	cluster, target := cephtest.Running(t, cephtest.Shape{})
	client := cluster.Client(t, target)
	view, err := client.Observe(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	// The fake gives out no resourceVersions, by which a record knows that it exists.
	record := &corev1.ConfigMap{
		ObjectMeta: metav1.ObjectMeta{Namespace: "ns", Name: "corvid-ceph-config", ResourceVersion: "1"},
		Data:       map[string]string{"version": "1", "record": "{}"},
	}
	c := &pass.Cluster{
		Namespace: "ns", Spec: spec, Ceph: client, View: view, Memory: &pass.Memory{}, Log: logrus.NewEntry(logrus.New()),
		Kube: kube.NewClient(kube.Clientsets{Core: fake.NewClientset(record), Rook: clientfake.NewSimpleClientset()}),
	}
	if _, err := Sync(t.Context(), c); err != nil {
		t.Fatal(err)
	}
	return cluster, c
}

func TestPlanSaysWhyAnOptionIsUnset(t *testing.T) {
	cluster, c := synced(t, &cephv1.ClusterSpec{CephConfig: map[string]map[string]string{"osd": {"osd_max_scrubs": "3"}}})
	cluster.With(func(s *cephtest.State) { s.Config["global"]["log_file"] = "/elsewhere" })
	c.Spec = &cephv1.ClusterSpec{CephConfig: map[string]map[string]string{"global": {insecureReclaim: "true"}}}
	c.Spec.LogCollector.Enabled = true
	changes, err := Plan(t.Context(), c)
	want := []pass.Change{
		{Action: "set", Object: "global/" + insecureReclaim, Detail: `"true"`},
		{Action: "set", Object: "global/log_to_file", Detail: `"true"`},
		{Action: "unset", Object: "global/log_file", Detail: "the log collector looks for each daemon's file under its default name"},
		{Action: "unset", Object: "mon/" + insecureReclaim, Detail: "it shuts out the old clients that the spec lets in under global"},
		{Action: "unset", Object: "osd/osd_max_scrubs", Detail: "the spec no longer calls for it"},
	}
	if diff := cmp.Diff(want, changes); err != nil || diff != "" {
		t.Errorf("error %v, plan (-want +got):\n%s", err, diff)
	}
}

func TestPlanAndHoldFollowTheStore(t *testing.T) {
	cluster, c := synced(t, &cephv1.ClusterSpec{})
	c.Spec.Network.AddressRanges.Public = []string{"192.0.2.0/24", "198.51.100.0/24"}
	writes := len(cluster.Writes())
	changes, err := Plan(t.Context(), c)
	want := []pass.Change{{Action: "set", Object: "global/public_network", Detail: `"192.0.2.0/24,198.51.100.0/24"`}}
	if diff := cmp.Diff(want, changes); err != nil || diff != "" || len(cluster.Writes()) > writes {
		t.Errorf("error %v, %d writes, plan (-want +got):\n%s", err, len(cluster.Writes())-writes, diff)
	}
	if why, err := HoldsRestart(t.Context(), c); err != nil || why == "" {
		t.Errorf("restarts are not held for a missing network option: %v", err)
	}
	cluster.With(func(s *cephtest.State) { s.Config["global"]["public_network"] = "192.0.2.0/24,198.51.100.0/24" })
	if why, err := HoldsRestart(t.Context(), c); err != nil || why != "" {
		t.Errorf("restarts are still held: %q, %v", why, err)
	}
}
