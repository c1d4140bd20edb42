package mon_test

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/identity"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/mon"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/monpod"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

func TestFirstMonsStartTogetherAndThenRest(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := create(w)
		r.waitMons("a", "b", "c")
		for _, place := range w.MonStores().Places() {
			seed, _ := w.MonStores().Get(place)
			equal(t, "first monmap of "+place, seed.Mons, r.endpoints().Mons)
		}
		equal(t, "nodes", len(map[string]bool{r.nodeOf("a"): true, r.nodeOf("b"): true, r.nodeOf("c"): true}), 3)
		w.Operator.Writes()
		w.Operator.Start()
		w.Sleep(10 * time.Minute)
		if writes := w.Operator.Writes(); len(writes) > 0 {
			t.Errorf("writes at rest: %v", writes)
		}
	})
}

func TestMonsThatFitNoNodeKeepTheirNamesUntilTheSpecIsCorrected(t *testing.T) {
	for name, correction := range map[string]struct {
		edit edit
		mons []string
	}{
		"fewer mons":    {count(3), []string{"a", "b", "c"}},
		"sharing nodes": {func(s *cephv1.ClusterSpec) { s.Mon.AllowMultiplePerNode = true }, []string{"a", "b", "c", "d", "e"}},
	} {
		t.Run(name, func(t *testing.T) {
			sim.Run(t, func(w *sim.World) {
				r := create(w, count(5), onClaims)
				r.expect(mon.ReasonMonUnplaceable, "Mon e", "0/4 nodes are available")
				equal(t, "an identity exists", has(r, r.Kube.Secrets, identity.SecretName), false)
				r.Edit(correction.edit)
				r.waitMons(correction.mons...)
			})
		})
	}
}

func TestAUsersAntiAffinityAlsoSpreadsCanaries(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		labelNodes(w, "rack", map[string]string{"n1": "r1", "n2": "r1", "n3": "r2", "n4": "r3"})
		r := settled(w, func(s *cephv1.ClusterSpec) {
			s.Placement = map[string]cephv1.Placement{"mon": {PodAntiAffinity: &corev1.PodAntiAffinity{
				RequiredDuringSchedulingIgnoredDuringExecution: []corev1.PodAffinityTerm{{
					TopologyKey: "rack", LabelSelector: &metav1.LabelSelector{MatchLabels: map[string]string{"app": "rook-ceph-mon"}},
				}},
			}}}
		})
		equal(t, "nodes", []string{r.nodeOf("a"), r.nodeOf("b"), r.nodeOf("c")}, []string{"n1", "n3", "n4"})
		w.Cut("n1")
		r.waitMons("b", "c", "d")
		equal(t, "the successor's node", r.nodeOf("d"), "n2")
	})
}

func labelNodes(w *sim.World, label string, values map[string]string) {
	for node, value := range values {
		w.EditNode(node, func(n *corev1.Node) { n.Labels[label] = value })
	}
}

func TestI3AnOldStoreIsFoundBeforeAnFSIDIsMade(t *testing.T) {
	const place = "n2:/var/lib/rook/mon-f/data"
	sim.Run(t, func(w *sim.World) {
		w.MonStores().Put(place, monpod.Seed{FSID: "old"})
		r := create(w)
		r.expect(mon.ReasonOldMonStore, "/var/lib/rook/mon-f/data", "node n2", "restore", "remove")
		for range 20 {
			w.Sleep(7 * time.Second)
			if _, found := r.Reason(mon.ReasonOldMonStore); !found || has(r, r.Kube.Secrets, identity.SecretName) || len(r.Pods()) > 0 {
				t.Fatalf("the old store stopped counting\n%s", w.Describe())
			}
		}
		equal(t, "stores", w.MonStores().Places(), []string{place})
		w.MonStores().Remove(place)
		r.waitMons("a", "b", "c")
	})
}

func TestC2IPv6(t *testing.T) {
	ipv6 := func(s *cephv1.ClusterSpec) { s.Network.IPFamily = cephv1.IPv6 }
	sim.Run(t, func(w *sim.World) {
		w.Operator.SetFaults(sim.Faults{Fail: func(c sim.Call) error {
			if c.Verb != "create" || c.Resource != "services" {
				return nil
			}
			return apierrors.NewInvalid(schema.GroupKind{Kind: "Service"}, "mon", field.ErrorList{
				field.Invalid(field.NewPath("spec", "ipFamilies").Index(0), "IPv6", "not configured on this cluster"),
			})
		}})
		r := create(w, ipv6)
		r.expect(mon.ReasonMonUnplaceable, "IPv6", "not configured on this cluster")
		w.Sleep(time.Minute)
		equal(t, "daemons", len(r.Pods()), 0)

		w.Operator.SetFaults(sim.Faults{})
		r.waitMons("a", "b", "c")
		address := netip.MustParseAddrPort(r.endpoints().Mons["a"]).Addr()
		equal(t, "IPv6", address.Is6(), true)
		monHost := string(get(r, r.Kube.Secrets, daemon.MonHostSecret).Data["mon_host"])
		equal(t, "mon_host "+monHost, strings.HasPrefix(monHost, fmt.Sprintf("[v2:[%s]:3300,v1:[%[1]s]:6789],", address)), true)
		equal(t, "public address", slices.Contains(r.podOf("a").Spec.Containers[0].Args, "--public-addr=["+address.String()+"]"), true)
		equal(t, "slice", len(get(r, r.Kube.EndpointSlices, "rook-ceph-active-mons-ipv6").Endpoints[0].Addresses), 3)
		equal(t, "an IPv4 slice exists", has(r, r.Kube.EndpointSlices, "rook-ceph-active-mons-ipv4"), false)
	})
}

func TestC3HostAddressesComeFromTheRangeOrTheAnnotation(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		annotate := func(node, key, value string) {
			w.EditNode(node, func(n *corev1.Node) { metav1.SetMetaDataAnnotation(&n.ObjectMeta, key, value) })
		}
		annotate("n2", sim.AnnotationInterfaces, "203.0.113.202")
		annotate("n3", sim.AnnotationInterfaces, "203.0.113.203")
		annotate("n3", "network.rook.io/mon-ip", "203.0.113.233")
		r := create(w, hostNetwork, func(s *cephv1.ClusterSpec) { s.Network.AddressRanges.Public = []string{"203.0.113.192/26"} })
		r.expect(mon.ReasonMonUnplaceable, "n1, n4", "203.0.113.192/26")

		annotate("n4", sim.AnnotationInterfaces, "203.0.113.204")
		r.waitMons("a", "b", "c")
		want := []string{"203.0.113.202:6789", "203.0.113.204:6789", "203.0.113.233:6789"}
		equal(t, "addresses", slices.Sorted(slices.Values(r.endpoints().Addresses())), want)

		annotate("n3", "network.rook.io/mon-ip", "203.0.113.244")
		r.Edit(func(s *cephv1.ClusterSpec) { s.Annotations = map[string]map[string]string{"mon": {"restart": "now"}} })
		r.WaitReady()
		equal(t, "addresses after a restart", slices.Sorted(slices.Values(r.endpoints().Addresses())), want)
	})
}
