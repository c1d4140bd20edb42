package manager_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/cluster"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

func TestANodesHeartbeatStartsNoPass(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		w.Create().WaitReady()
		// Every pass compares Ceph's options with the spec's, and nothing else reads them.
		passesAfter := func(edit func(*corev1.Node)) (passes int) {
			w.Sleep(30 * time.Second)
			before := len(w.Ceph().Calls())
			w.EditNode("n4", edit)
			w.Sleep(10 * time.Second)
			for _, call := range w.Ceph().Calls()[before:] {
				if call.Prefix == "config dump" {
					passes++
				}
			}
			return passes
		}
		heartbeat := passesAfter(func(n *corev1.Node) { n.Status.Conditions[0].LastHeartbeatTime = metav1.Now() })
		relabel := passesAfter(func(n *corev1.Node) { n.Labels[corev1.LabelTopologyZone] = "z" })
		if heartbeat != 0 || relabel == 0 {
			w.T.Errorf("%d passes after a heartbeat, %d after a new label", heartbeat, relabel)
		}
	})
}

func TestSettingsApplyLive(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		w.SetSettings(map[string]string{"ROOK_CURRENT_NAMESPACE_ONLY": "true"})
		w.Sleep(time.Second)
		c := w.Create(func(s *cephv1.ClusterSpec) { s.Mon.Count = 1 })
		w.Sleep(time.Minute)
		if objects := w.Objects(c.Namespace); !slices.Equal(objects, []string{"cephclusters/rook-ceph"}) {
			w.T.Fatalf("an unwatched namespace has %v", objects)
		}
		w.SetSettings(nil)
		c.WaitReady()

		w.SetSettings(map[string]string{"ROOK_LOG_LEVEL": "loud"})
		c.WaitReason(cluster.ReasonSettingIgnored)
		pods := c.Pods()
		w.SetSettings(map[string]string{"ROOK_HOSTPATH_REQUIRES_PRIVILEGED": "true"})
		w.Until("the mgr has restarted", func() bool { return c.Pods()["rook-ceph-mgr-a"] != pods["rook-ceph-mgr-a"] })
		if message, found := c.Reason(cluster.ReasonSettingIgnored); found {
			w.T.Errorf("status still says %q", message)
		}
	})
}

func TestAVolumeWakesOnlyTheLanesThatSpeakOfIt(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := w.Create(func(s *cephv1.ClusterSpec) { s.Mon.Count = 1 })
		c.AddCSIVolume("first", nil)
		c.WaitReady()
		commandsAfter := func(event func()) (commands string) {
			w.Sleep(30 * time.Second)
			before := len(w.Ceph().Calls())
			event()
			w.Sleep(10 * time.Second)
			for _, call := range w.Ceph().Calls()[before:] {
				commands += call.Command
			}
			return commands
		}
		const ofConfig, ofMgrs = "config dump", `"mgr.a"`
		volume := commandsAfter(func() { c.AddCSIVolume("second", nil) })
		whole := commandsAfter(func() { w.AddNode("n5") })
		if !strings.Contains(volume, ofConfig) || strings.Contains(volume, ofMgrs) || !strings.Contains(whole, ofMgrs) {
			w.T.Errorf("a volume led to %v, and a node to %v", volume, whole)
		}
	})
}
