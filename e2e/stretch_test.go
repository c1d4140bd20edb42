package e2e

import (
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/e2e/harness"
	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

// stretchCluster starts one with mon a in the east, on n1, the tiebreaker b in the middle, and c in the west, on n2.
func stretchCluster(lab *harness.Lab) *harness.Cluster {
	for node, zone := range map[string]string{"n1": "east", "n2": "west", "n3": "middle", "n4": "middle"} {
		lab.EditNode(node, func(n *corev1.Node) { n.Labels[corev1.LabelTopologyZone] = zone })
	}
	c := lab.Cluster(harness.Size{Mons: 3, Mgrs: 1})
	for _, node := range []string{"n1", "n1", "n2", "n2"} {
		harness.ListDisk(&c.Spec, lab.AddDisk(node))
	}
	c.Spec.Placement = map[string]cephv1.Placement{"mgr": {NodeAffinity: monOnNodes(harness.HomeNode)}}
	c.Spec.Mon.StretchCluster = &cephv1.StretchClusterSpec{
		SubFailureDomain: "osd", Zones: []cephv1.MonZoneSpec{{Name: "east"}, {Name: "middle", Arbiter: true}, {Name: "west"}},
	}
	// With one host in each zone, only one host is left to report the other's OSDs as down.
	c.Spec.CephConfig = map[string]map[string]string{"global": {"mon_osd_min_down_reporters": "1"}}
	monStart(c)
	return c
}

// TestStretch replaces the tiebreaker, and then writes with one data zone cut off.
func TestStretch(t *testing.T) {
	lab := harness.New(t, harness.Options{Alone: true, Budget: 8 * time.Minute})
	c := stretchCluster(lab)
	checkTiebreaker := func(want string) {
		var monmap struct {
			Stretched  bool   `json:"stretch_mode"`
			Tiebreaker string `json:"tiebreaker_mon"`
		}
		lab.Must(c.Query(&monmap, "mon dump"))
		if !monmap.Stretched || monmap.Tiebreaker != want {
			t.Fatalf("the monmap has %+v, want stretch mode with the tiebreaker %s", monmap, want)
		}
	}
	checkTiebreaker("b")
	lab.CLI("mon", "failover", "b", "--yes")
	checkTiebreaker("d")

	c.WaitForCeph("every PG is clean", 2*time.Minute, harness.CephStatus.Clean)
	lab.Cut("n1")
	c.WaitForCeph("the east is down", 2*time.Minute, func(s harness.CephStatus) bool { return s.OSDMap.Up == 2 && len(s.Quorum) == 2 })
	c.WriteData()
	c.CheckData()
}
