package mgr_test

import (
	"errors"
	"slices"
	"testing"
	"time"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

func expectDashboardAt(c sim.Cluster, url string, port int32) {
	c.T.Helper()
	served := read(c, func(s *cephtest.State) string { return s.MgrMap.Services["dashboard"] })
	if got := service(c, "rook-ceph-mgr-dashboard").Spec.Ports[0].Port; served != url || got != port {
		c.T.Errorf("the dashboard serves at %s behind port %d, want %s behind %d", served, got, url, port)
	}
}

func TestK20ANewDashboardGetsTLS(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := settle(w.Create(mgrs(1), served))
		expectDashboardAt(c, "https://mgr:8443/", 8443)
		expectQuiet(c)
	})
}

func TestK20ARunningDashboardKeepsItsPort(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := settle(w.Create(mgrs(1), served, func(s *cephv1.ClusterSpec) { s.Dashboard.NoSSL = true }))
		c.Edit(func(s *cephv1.ClusterSpec) { s.Dashboard.NoSSL = false })
		expectDashboardAt(settle(c), "http://mgr:7000/", 7000)
		c.WaitReason("DashboardWithoutTLS")

		if err := w.Kube.Services.DeleteNamed(w.Ctx, c.Namespace, "rook-ceph-mgr-dashboard"); err != nil {
			w.T.Fatal(err)
		}
		w.Operator.Start()
		expectDashboardAt(settle(c), "http://mgr:7000/", 7000)

		// An old Service that is put back does not take TLS away again.
		old := service(c, "rook-ceph-mgr-dashboard")
		c.Edit(func(s *cephv1.ClusterSpec) { s.Dashboard.SSL = true })
		settle(c).Edit(func(s *cephv1.ClusterSpec) { s.Dashboard.SSL = false })
		old.ResourceVersion = ""
		sim.Must(w.Kube.Services.Update(w.Ctx, old))
		expectDashboardAt(settle(c), "https://mgr:8443/", 8443)
	})
}

func TestK19ACrashingMgrCanBeEvicted(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		w.Crash(func(p *sim.Process) error {
			if id := p.Pod.Labels["mgr"]; id == "b" || id == "c" {
				return errors.New("out of memory")
			}
			return nil
		})
		c := settle(w.Create(mgrs(3)))
		if w.MayEvict(podOf(c, "a")) || !w.MayEvict(podOf(c, "b")) {
			w.T.Error("the only working mgr can be evicted, or a crashing one cannot")
		}
	})
}

func TestTheSidecarsRoleFollowsTheMgrsPods(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		sim.Must(w.Kube.RoleBindings.Apply(w.Ctx, &rbacv1.RoleBinding{
			ObjectMeta: metav1.ObjectMeta{Namespace: sim.Namespace, Name: "corvid-mgr"},
			RoleRef:    rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "ClusterRole", Name: "corvid-mgr"},
		}))
		c := settle(w.Create(mgrs(2)))
		if err := w.Kube.Pods.Delete(w.Ctx, podOf(c, "b")); err != nil {
			w.T.Fatal(err)
		}
		w.Sleep(5 * time.Second)
		if has(c, "rolebindings/corvid-mgr") {
			w.T.Fatal("the wide binding is still there")
		}
		role := sim.Must(w.Kube.Core.RbacV1().Roles(c.Namespace).Get(w.Ctx, "corvid-mgr-pods", metav1.GetOptions{}))
		want := []string{podOf(c, "a").Name, podOf(c, "b").Name}
		if len(role.Rules) != 1 || !slices.Equal(role.Rules[0].ResourceNames, want) {
			w.T.Errorf("the role has %+v, want the pods %v", role.Rules, want)
		}
	})
}
