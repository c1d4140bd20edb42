package mgr_test

import (
	"crypto/tls"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/mgr"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

const passwordSecret = "rook-ceph-dashboard-password"

func modules(list ...cephv1.MgrModule) func(*cephv1.ClusterSpec) {
	return func(s *cephv1.ClusterSpec) { s.Mgr.Modules = list }
}

func moduleOn(c sim.Cluster, name string) bool {
	return read(c, func(s *cephtest.State) bool { return s.MgrMap.Modules[name] })
}

func option(c sim.Cluster, name string) string {
	return read(c, func(s *cephtest.State) string { return s.Config["mgr"][name] })
}

func password(c sim.Cluster) *corev1.Secret {
	return sim.Must(c.Kube.Core.CoreV1().Secrets(c.Namespace).Get(c.Ctx, passwordSecret, metav1.GetOptions{}))
}

func expectDashboard(c sim.Cluster, url, password string) {
	c.T.Helper()
	c.Ceph().With(func(s *cephtest.State) {
		if got := s.MgrMap.Services["dashboard"]; got != url {
			c.T.Errorf("the dashboard serves at %q, want %q", got, url)
		}
		if got := s.Modules().Passwords["admin"]; got != password || got == "" {
			c.T.Errorf("the dashboard's password is %q, want %q", got, password)
		}
	})
}

func TestKilledWhileMovingTheDashboard(t *testing.T) {
	sim.KillAfterEachWrite(t, func(w *sim.World, arm func()) {
		c := settle(w.Create(mgrs(1)))
		arm()
		c.Edit(func(s *cephv1.ClusterSpec) { s.Dashboard = cephv1.DashboardSpec{Enabled: true, NoSSL: true} })
		first := string(password(settle(c)).Data["password"])
		expectDashboard(c, "http://mgr:7000/", first)

		c.Edit(func(s *cephv1.ClusterSpec) {
			s.Dashboard = cephv1.DashboardSpec{Enabled: true, SSL: true, Port: 443, URLPrefix: "/ceph"}
		})
		expectDashboard(settle(c), "https://mgr:8443/ceph/", first)
		if port := service(c, "rook-ceph-mgr-dashboard").Spec.Ports[0]; port.Name != "https-dashboard" || port.Port != 443 ||
			port.TargetPort.IntVal != 8443 {
			w.T.Errorf("the Service has the port %v", port)
		}
		c.Ceph().With(func(s *cephtest.State) {
			if _, err := tls.X509KeyPair([]byte(s.ConfigKeys["mgr/dashboard/crt"]), []byte(s.ConfigKeys["mgr/dashboard/key"])); err != nil {
				w.T.Error(err)
			}
		})

		c.Edit(func(s *cephv1.ClusterSpec) { s.Dashboard.Enabled = false })
		if settle(c); moduleOn(c, "dashboard") || has(c, "services/rook-ceph-mgr-dashboard") || !has(c, "secrets/"+passwordSecret) {
			w.T.Errorf("with the dashboard off, the namespace has %v", c.Objects(c.Namespace))
		}
	})
}

func TestDashboardKeepsWhatTheAdminSupplies(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		sim.Must(w.Kube.Secrets.Create(w.Ctx,
			&corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: sim.Namespace, Name: passwordSecret}}))
		w.Ceph().With(func(s *cephtest.State) {
			s.ConfigKeys["mgr/dashboard/crt"], s.ConfigKeys["mgr/dashboard/key"] = "theirs", "theirs"
		})
		c := w.Create(mgrs(1), func(s *cephv1.ClusterSpec) {
			s.Dashboard = cephv1.DashboardSpec{Enabled: true, SSL: true}
			s.CephConfig = map[string]map[string]string{"mgr": {"mgr/dashboard/url_prefix": "/own"}}
			s.Labels = map[string]map[string]string{"dashboard": {"team": "storage", "app": "mine"}}
			s.Annotations = map[string]map[string]string{"dashboard": {"expose": "true"}}
		})
		c.WaitReason(mgr.ReasonPasswordMissing)
		for _, text := range []string{`$(a) "b"`, "second\n"} {
			sim.Must(w.Kube.Secrets.Patch(w.Ctx, password(c), func(s *corev1.Secret) {
				s.Data = map[string][]byte{"password": []byte(text)}
			}))
			failActive(c)
			expectDashboard(settle(c), "https://mgr:8443/own/", strings.TrimSpace(text))
		}
		if certificate := read(c, func(s *cephtest.State) string { return s.ConfigKeys["mgr/dashboard/crt"] }); certificate != "theirs" {
			w.T.Error("the admin's certificate was replaced")
		}
		meta := service(c, "rook-ceph-mgr-dashboard").ObjectMeta
		if meta.Labels["team"] != "storage" || meta.Labels["app"] != "rook-ceph-mgr" || meta.Annotations["expose"] != "true" {
			w.T.Errorf("the Service has %v and %v", meta.Labels, meta.Annotations)
		}
		expectQuiet(c)
	})
}

func TestRefusedModuleStopsNothingElse(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		good := []cephv1.MgrModule{
			{Name: "stats", Enabled: true}, {Name: "iostat"}, {Name: "pg_autoscaler", Enabled: true},
			{Name: "balancer", Enabled: true, Settings: cephv1.MgrModuleSettings{BalancerMode: "read"}},
		}
		c := settle(w.Create(mgrs(1),
			modules(append([]cephv1.MgrModule{{Name: "nonesuch", Enabled: true}, {Name: "progress"}}, good...)...)))
		if message := c.WaitReason(mgr.ReasonModuleRefused); !strings.Contains(message, `"nonesuch"`) ||
			!strings.Contains(message, `"progress"`) {
			w.T.Errorf("status says %q", message)
		}
		client := read(c, func(s *cephtest.State) string { return s.OSDMap.MinCompatClient })
		if !moduleOn(c, "stats") || moduleOn(c, "iostat") || !moduleOn(c, "nfs") || option(c, "mgr/balancer/mode") != "read" ||
			client != "reef" {
			w.T.Errorf("the other modules are not as listed; the oldest client is %s", client)
		}
		c.Edit(modules(good...))
		if message, still := settle(c).Reason(mgr.ReasonModuleRefused); still {
			w.T.Errorf("status still says %q", message)
		}
		expectQuiet(c)

		c.Edit(modules(cephv1.MgrModule{Name: "balancer"}))
		w.Until("the balancer is off", func() bool { return option(c, "mgr/balancer/active") == "false" })
		c.Edit(modules())
		w.Until("the balancer has its default", func() bool { return option(c, "mgr/balancer/active") == "" })
	})
}

func TestReadBalancerOnCeph18BarsNoClient(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := w.Create(mgrs(1), func(s *cephv1.ClusterSpec) { s.CephVersion.Image = sim.Image("18.2.7") },
			modules(cephv1.MgrModule{Name: "balancer", Enabled: true, Settings: cephv1.MgrModuleSettings{BalancerMode: "upmap-read"}}))
		message := c.WaitReason(mgr.ReasonModuleRefused)
		if client := read(c, func(s *cephtest.State) string { return s.OSDMap.MinCompatClient }); client != "luminous" ||
			!strings.Contains(message, "Ceph 19") {
			w.T.Errorf("the oldest client is %s, and status says %q", client, message)
		}
	})
}

func rookBindings(c sim.Cluster) int {
	count := len(sim.Must(c.Kube.Core.RbacV1().ClusterRoleBindings().List(c.Ctx, metav1.ListOptions{})).Items)
	if has(c, "rolebindings/corvid-mgr-rook-module") {
		count++
	}
	return count
}

func TestKilledWhileSwitchingTheRookModule(t *testing.T) {
	sim.KillAfterEachWrite(t, func(w *sim.World, arm func()) {
		c := settle(w.Create(mgrs(1), func(s *cephv1.ClusterSpec) { s.CephVersion.Image = sim.Image("19.2.3") }))
		arm()
		for _, on := range []bool{true, false} {
			c.Edit(modules(cephv1.MgrModule{Name: "rook", Enabled: on}))
			settle(c)
			backend, bindings := option(c, "mgr/orchestrator/orchestrator"), rookBindings(c)
			hasToken := !slices.ContainsFunc(podOf(c, "a").Spec.Volumes, func(v corev1.Volume) bool { return v.Name == "no-token" })
			if moduleOn(c, "rook") != on || backend == "rook" != on || bindings > 0 != on || bindings == 1 || hasToken != on {
				w.T.Fatalf("enabled is %t: the backend is %q, there are %d bindings, and the mgr has a token: %t", on, backend,
					bindings, hasToken)
			}
		}
	})
}

func TestRookModuleIsKeptOffWhereRookKeepsItOff(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := settle(w.Create(mgrs(1), modules(cephv1.MgrModule{Name: "rook", Enabled: true})))
		if c.WaitReason(mgr.ReasonModuleRefused); moduleOn(c, "rook") || rookBindings(c) > 0 {
			w.T.Error("the module is on, or has its roles")
		}
	})
}

func TestConvergesWithStaleCachesAndFailedCalls(t *testing.T) {
	for seed := range uint64(3) {
		sim.Run(t, func(w *sim.World) {
			c := settle(w.Create(mgrs(3)))
			w.Operator.SetFaults(sim.Faults{Seed: seed, FailRate: 0.2, Lag: 3 * time.Second})
			c.Edit(func(s *cephv1.ClusterSpec) { served(s); mgrs(2)(s); s.Dashboard.URLPrefix = "/x" })
			w.Sleep(3 * time.Minute)
			w.Operator.SetFaults(sim.Faults{})
			settle(c).Sleep(time.Minute)
			expectDashboard(c, "https://mgr:8443/x/", string(password(c).Data["password"]))
			expectOnlyActiveServes(c)
			if has(c, "secrets/rook-ceph-mgr-c-keyring") {
				w.T.Error("mgr c is left")
			}
		})
	}
}
