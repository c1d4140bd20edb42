package mgr

import (
	"testing"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

func TestAnOptionIsTheUsersInAnySpellingThatCephTakes(t *testing.T) {
	for _, c := range []struct {
		section, name string
		want          bool
	}{
		{"mgr", "mgr/dashboard/server_port", true},
		{" mgr", "mgr/dashboard/server port", true},
		{"mgr", "mgr/dashboard/ssl_server_port", false},
		{"mon", "mgr/dashboard/server_port", false},
	} {
		spec := &cephv1.ClusterSpec{CephConfig: map[string]map[string]string{c.section: {c.name: "7000"}}}
		if got := configured(spec, "mgr/dashboard/server_port"); got != c.want {
			t.Errorf("%q in %q: got %t", c.name, c.section, got)
		}
	}
}
