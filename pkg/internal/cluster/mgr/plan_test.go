package mgr

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/client-go/kubernetes/fake"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	clientfake "github.com/corvid-operator/corvid/pkg/client/clientset/versioned/fake"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

func TestPlan(t *testing.T) {
	c := clusterWith(cephv1.ClusterSpec{
		Mgr:        cephv1.MgrSpec{Modules: []cephv1.MgrModule{{Name: "nfs"}, {Name: "pg_autoscaler", Enabled: true}}},
		Dashboard:  cephv1.DashboardSpec{Enabled: true, SSL: true, Port: 9443},
		Monitoring: cephv1.MonitoringSpec{MetricsDisabled: true},
	})
	cluster, target := cephtest.Running(t, cephtest.Shape{Mgrs: 1})
	c.Ceph = cluster.Client(t, target)
	c.Kube = kube.NewClient(kube.Clientsets{
		Core: fake.NewClientset(&appsv1.Deployment{ObjectMeta: c.Meta("rook-ceph-mgr-b")}), Rook: clientfake.NewSimpleClientset(),
	})
	var err error
	if c.View, err = c.Ceph.Observe(t.Context(), nil); err != nil {
		t.Fatal(err)
	}
	changes, err := new(Orchestrator).Plan(t.Context(), c)
	want := []pass.Change{
		{Action: "add", Object: "mgr a"},
		{Action: "remove", Object: "mgr b", Detail: "with its key"},
		{Action: "remove", Object: "mgr module nfs", Detail: "the mgrs reload"},
		{Action: "add", Object: "mgr module dashboard", Detail: "the mgrs reload"},
		{Action: "set", Object: "mgr/mgr/dashboard/ssl_server_port", Detail: `"9443"`},
	}
	if diff := cmp.Diff(want, changes); diff != "" || err != nil || len(cluster.Writes()) > 0 {
		t.Errorf("error %v, writes %v, plan (-want +got):\n%s", err, cluster.Writes(), diff)
	}
}
