package osd

import (
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
)

func TestDerivedOptionsAreOnlyDefaults(t *testing.T) {
	memory := func(size string) corev1.ResourceList { return corev1.ResourceList{"memory": resource.MustParse(size)} }
	for _, tc := range []struct{ tuning, request, limit, want string }{
		{"", "2G", "0", "--default-osd-memory-target=2000000000"},
		{"", "2G", "4G", "--default-osd-memory-target=2000000000"},
		{"", "4G", "4G", ""},
		{"", "512Mi", "0", ""},
		{"slow", "0", "0", "--default-osd-recovery-sleep=0.1 --default-osd-snap-trim-sleep=2 --default-osd-delete-sleep=2"},
	} {
		flags := derivedFlags(tc.tuning, corev1.ResourceRequirements{Requests: memory(tc.request), Limits: memory(tc.limit)})
		if got := strings.Join(flags, " "); got != tc.want {
			t.Errorf("%+v: got %q", tc, got)
		}
	}
}
