package fencing

import (
	"net/netip"
	"slices"
	"testing"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/kinds/csivolume"
)

type clients = []ceph.ClientAddress

func twoNodes() world {
	node := func(name, ip, pods string) *corev1.Node {
		return &corev1.Node{
			ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: corev1.NodeSpec{PodCIDRs: []string{pods}},
			Status: corev1.NodeStatus{Addresses: []corev1.NodeAddress{
				{Type: corev1.NodeInternalIP, Address: ip}, {Type: corev1.NodeExternalIP, Address: "203.0.113.1"},
			}},
		}
	}
	return world{
		nodes: map[string]*corev1.Node{"a": node("a", "2001:db8::a", "10.9.1.0/24"), "b": node("b", "192.0.2.2", "10.9.2.0/24")},
		boots: map[string]*boot{}, pods: map[netip.Addr]string{},
	}
}

func TestOnlyANodesOwnAddressIsBlockedWhole(t *testing.T) {
	for name, c := range map[string]struct {
		client ceph.ClientAddress
		edit   func(*world)
		whole  bool
	}{
		"its bridge":              {"10.9.1.1:0/5", nil, true},
		"a tunnel":                {"172.16.0.1:0/5", nil, true},
		"behind another node":     {"192.0.2.2:0/5", nil, false},
		"another node's bridge":   {"10.9.2.1:0/5", nil, false},
		"a shared public address": {"203.0.113.1:0/5", nil, false},
		"loopback":                {"127.0.0.1:0/5", nil, false},
		"a gateway":               {"172.16.0.1:0/5", func(w *world) { w.external = true }, false},
		"now an OSD's":            {"172.16.0.1:0/5", func(w *world) { w.pods[netip.MustParseAddr("172.16.0.1")] = "b" }, false},
		"its own OSD's":           {"172.16.0.1:0/5", func(w *world) { w.pods[netip.MustParseAddr("172.16.0.1")] = "a" }, true},
	} {
		w := twoNodes()
		w.boots["a"] = &boot{Fence: &fence{Hosts: hostsOf(w.nodes["a"])}}
		if w.boots["a"].see(clients{c.client}); c.edit != nil {
			c.edit(&w)
		}
		want := clients{c.client, "[2001:db8::a]:0/0"}
		if c.whole {
			want = append(want, ceph.AllClientsAt(c.client.IP()))
		}
		if slices.Sort(want); !slices.Equal(w.entriesFor("a"), want) {
			t.Errorf("%s: got %v, want %v", name, w.entriesFor("a"), want)
		}
	}
}

func TestAnotherNodesClientIsNeverPicked(t *testing.T) {
	on := func(nodes ...string) csivolume.Volume {
		v := csivolume.Volume{Image: ceph.ImageSpec{Name: "disk"}}
		for _, node := range nodes {
			v.Attachments = append(v.Attachments, &storagev1.VolumeAttachment{Spec: storagev1.VolumeAttachmentSpec{NodeName: node}})
		}
		return v
	}
	for name, c := range map[string]struct {
		volume     csivolume.Volume
		seen, want []ceph.ClientAddress
	}{
		"the sole watcher":             {on("a"), clients{"172.16.0.1:0/1"}, clients{"172.16.0.1:0/1"}},
		"the last node's stale watch":  {on("a"), clients{"172.16.0.2:0/9"}, nil},
		"a watch from another node":    {on("a"), clients{"192.0.2.2:0/1"}, nil},
		"two strangers":                {on("a"), clients{"172.16.0.1:0/1", "172.16.0.3:0/1"}, nil},
		"a stranger on a shared image": {on("a", "b"), clients{"172.16.0.1:0/1"}, nil},
		"a shared image":               {on("a", "b"), clients{"10.9.1.0:0/1", "10.9.2.0:0/1"}, clients{"10.9.1.0:0/1"}},
	} {
		w := twoNodes()
		w.boots["b"] = &boot{Clients: clients{"172.16.0.2:0/9"}}
		var seen []sighting
		for _, address := range c.seen {
			seen = append(seen, sighting{address: address})
		}
		if got := w.pick("a", c.volume, seen); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}
