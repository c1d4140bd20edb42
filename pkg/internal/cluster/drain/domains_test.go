package drain

import (
	"fmt"
	"testing"

	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
)

func TestTheLowestTypeThatAPoolUsesIsTheDomain(t *testing.T) {
	cluster, target := cephtest.Running(t, cephtest.Shape{Hosts: 5, OSDsPerHost: 1})
	cluster.With(func(s *cephtest.State) {
		for id := range 4 { // osd.4 is in no rack
			s.OSDMap.OSDs[id].Location["rack"], s.OSDMap.OSDs[id].Location["zone"] = fmt.Sprint("r", id/2), "z"
		}
		for rule, kind := range map[int]string{1: "rack", 2: "zone", 3: "osd"} {
			pool := s.AddPool(kind, 2)
			pool.CrushRule, pool.FailureDomain = rule, kind
		}
	})
	tree, err := cluster.Client(t, target).CrushTree(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for _, tc := range []struct {
		rules []int
		want  Domain
	}{
		{nil, host(4)}, {[]int{2}, Domain{"zone", "z"}}, {[]int{2, 1}, Domain{"rack", "r1"}},
		{[]int{2, 0}, host(4)}, {[]int{1, 3}, host(4)},
	} {
		found := findDomains(tree, tc.rules)
		if found.of(3) != tc.want || found.of(4) != host(5) || found.of(9) != (Domain{osdType, "osd.9"}) {
			t.Errorf("rules %v: got %v, want osd.3 in %s", tc.rules, found, tc.want)
		}
	}
}
