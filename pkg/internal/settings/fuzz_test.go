package settings

import (
	"maps"
	"net"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"
)

func TestAValueThatWouldFailLaterWarnsNow(t *testing.T) {
	for name, values := range map[string][]string{
		"ROOK_OPERATOR_METRICS_BIND_ADDRESS": {":80800", ":8o80", ":-1"},
		"DISCOVER_AGENT_NODE_AFFINITY":       {";", "role=a b", "role=a,zone=b", "role==a"},
		"DISCOVER_DAEMON_RESOURCES":          {"limits: {memory: '1e-999'}", `limits: {memory: "1\x65999"}`},
	} {
		for _, value := range values {
			if s := read(map[string]string{name: value}, nil); len(s.Warnings) != 1 {
				t.Errorf("%s=%s: warnings %q", name, value, s.Warnings)
			}
		}
	}
}

func TestACommaInARepetitionSplitsNoPattern(t *testing.T) {
	s := read(map[string]string{"DISCOVER_DAEMON_UDEV_BLACKLIST": "dm-[0-9]{1,3}, ,rbd[0-9]{2,} ,nbd"}, nil)
	if diff := cmp.Diff([]string{"dm-[0-9]{1,3}", "rbd[0-9]{2,}", "nbd"}, s.Discovery.UdevBlacklist); diff != "" {
		t.Error(diff)
	}
}

func TestATolerationKeyLeavesTheListAlone(t *testing.T) {
	s := read(map[string]string{"DISCOVER_TOLERATIONS": "- {effect: NoSchedule, operator: Exists}", "DISCOVER_TOLERATION_KEY": "disk"}, nil)
	want := []corev1.Toleration{{Effect: "NoSchedule", Operator: "Exists"}, {Key: "disk", Operator: "Exists"}}
	if diff := cmp.Diff(want, s.Discovery.Tolerations); diff != "" {
		t.Error(diff)
	}
}

// FuzzRead gives one value to each key in turn.
func FuzzRead(f *testing.F) {
	for _, value := range []string{
		"true", "debug", "45s", "8", ":8080", "role=a, b; fast", "team=x,tier=y", "dm-[0-9]{1,3},rbd", "NoSchedule",
		"- {key: disk, operator: Exists}", "- name: a\n  resource: {limits: {memory: 1Gi}}", "requests: {cpu: 1e3}",
	} {
		f.Add(value)
	}
	f.Fuzz(func(t *testing.T, value string) {
		for _, key := range new(Settings).keys() {
			s := read(map[string]string{key.name: value}, nil)
			if warnings := s.Warnings; len(warnings) > 0 {
				if s.Warnings = nil; len(warnings) > 1 || !strings.HasPrefix(warnings[0], key.name) || !cmp.Equal(Default(), s) {
					t.Errorf("%s=%q gave the warnings %q and %+v", key.name, value, warnings, s)
				}
			} else if faults := faultsOf(s, value); len(faults) > 0 {
				t.Errorf("%s=%q was taken: %q", key.name, value, faults)
			}
		}
	})
}

// faultsOf says what Kubernetes or the operator would stumble over.
func faultsOf(s Settings, value string) (faults []string) {
	d := s.Discovery
	if s.CommandTimeout <= 0 || s.ConcurrentClusters < 1 || d.Interval <= 0 || s.UnreachableSeconds < 0 {
		faults = append(faults, "a number is out of range")
	}
	if _, _, err := net.SplitHostPort(s.MetricsAddress); err != nil && s.MetricsAddress != "" {
		faults = append(faults, err.Error())
	}
	keys, values := append(slices.Collect(maps.Keys(d.PodLabels)), s.HostnameLabel), slices.Collect(maps.Values(d.PodLabels))
	if shortForm := !strings.Contains(value, ":"); shortForm && d.NodeAffinity != nil {
		requirements := d.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution.NodeSelectorTerms[0].MatchExpressions
		if len(requirements) == 0 {
			faults = append(faults, "an empty term matches no node")
		}
		for _, requirement := range requirements {
			keys, values = append(keys, requirement.Key), append(values, requirement.Values...)
		}
	}
	for _, key := range keys {
		faults = append(faults, validation.IsQualifiedName(key)...)
	}
	for _, value := range values {
		faults = append(faults, validation.IsValidLabelValue(value)...)
	}
	return faults
}
