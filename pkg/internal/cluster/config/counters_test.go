package config

import (
	"testing"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/options"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

func TestTheMgrExportsCountersOnlyInPlaceOfAnExporter(t *testing.T) {
	for name, test := range map[string]struct {
		image    pass.Image
		disabled bool
		want     string
	}{
		"no exporter":      {image: pass.Image{Name: "ceph"}, want: "false"},
		"an exporter":      {image: pass.Image{Name: "ceph", HasExporter: true}},
		"no metrics":       {image: pass.Image{Name: "ceph"}, disabled: true},
		"an unknown image": {},
	} {
		s := settings{}
		s.addCounters(&pass.Cluster{
			Image: test.image, Spec: &cephv1.ClusterSpec{Monitoring: cephv1.MonitoringSpec{MetricsDisabled: test.disabled}},
		})
		if got := s[options.NewKey("mgr", "mgr/prometheus/exclude_perf_counters")].Text; got != test.want {
			t.Errorf("with %s, exclude_perf_counters is %q, want %q", name, got, test.want)
		}
	}
}
