package manifest

import (
	"strings"
	"testing"

	"github.com/corvid-operator/corvid/pkg/apis/validation"
)

func TestP23UnknownKeys(t *testing.T) {
	const store = "CephObjectStore\nspec: {metadataPool: {replicated: {size: 3}}, dataPool: {replicated: {size: 3}}, gateway: {port: 80}, "
	const pool = "CephBlockPool\nspec: {replicated: {size: 3"
	for _, c := range []struct {
		object, path string
		severity     validation.Severity
		says, never  string
	}{
		{store + "healthCheck: {bucket: {interval: 60s}}}", "spec.healthCheck.bucket", validation.Warning, "Rook once had", "nearest"},
		{store + "healthCheck: {buckets: {}}}", "spec.healthCheck.buckets", validation.Error, "readinessProbe, startupProbe", "once had"},
		{pool + "}, healthCheck: {bucket: {}}}", "spec.healthCheck", validation.Error, "unknown key", "once had"},
		{pool + ", minSize: 2}}", "spec.replicated.minSize", validation.Error, "remove it; the keys here are", `"size"`},
		{pool + "}, quotas: {minSize: 1Gi}}", "spec.quotas.minSize", validation.Error, "remove it", `"maxSize"`},
		{pool + "}, quotas: {max_size: 1Gi}}", "spec.quotas.max_size", validation.Error, `"maxSize"`, "once had"},
		{pool + "}, fialureDomain: host}", "spec.fialureDomain", validation.Error, `"failureDomain"`, "once had"},
	} {
		findings := readChecked(t, "apiVersion: ceph.rook.io/v1\nmetadata: {name: x, namespace: ns}\nkind: "+c.object)[0].Findings
		if len(findings) != 1 || findings[0].Path != c.path || findings[0].Severity != c.severity ||
			!strings.Contains(findings[0].String(), c.says) || strings.Contains(findings[0].String(), c.never) {
			t.Errorf("%s: got %q", c.path, findings)
		}
	}
}
