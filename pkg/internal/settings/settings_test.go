package settings

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/sirupsen/logrus"
	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/pkg/internal/testkit/rookmade"
)

func read(data, env map[string]string) Settings {
	return Read(data, func(name string) string { return env[name] })
}

func TestTheConfigMapBeatsTheEnvironmentWhichBeatsTheDefault(t *testing.T) {
	s := read(
		map[string]string{"ROOK_LOG_LEVEL": " trace\r\n", "ROOK_CEPH_ALLOW_LOOP_DEVICES": "", "ROOK_MON_OUT_TIMEOUT": "0s"},
		map[string]string{"ROOK_LOG_LEVEL": "ERROR", "ROOK_CEPH_ALLOW_LOOP_DEVICES": "TRUE"})
	if s.LogLevel != logrus.DebugLevel || !s.AllowLoop || s.CommandTimeout != 15*time.Second || len(s.Warnings) > 0 {
		t.Errorf("got %+v", s)
	}
	if s.MonOutTimeout == nil || *s.MonOutTimeout != 0 || s.MonCheckInterval != nil {
		t.Errorf("a timeout of 0 must differ from none: %v, %v", s.MonOutTimeout, s.MonCheckInterval)
	}
}

func TestABadValueWarnsAndChangesNothing(t *testing.T) {
	for name, value := range map[string]string{
		"ROOK_LOG_LEVEL": "loud", "ROOK_CEPH_COMMANDS_TIMEOUT_SECONDS": "0", "ROOK_ENFORCE_HOST_NETWORK": "yes please",
		"ROOK_MON_OUT_TIMEOUT": "600", "DISCOVER_DAEMON_UDEV_BLACKLIST": "dm-[", "DISCOVER_TOLERATIONS": "- kye: a",
		"ROOK_CUSTOM_HOSTNAME_LABEL": "not a label", "ROOK_OPERATOR_METRICS_BIND_ADDRESS": "8080", "DISCOVER_AGENT_NODE_AFFINITY": "role=",
		"ROOK_ENABLE_FLEX_DRIVER": "true", "ROOK_LOGLEVEL": "INFO",
	} {
		s := read(map[string]string{name: value}, nil)
		if len(s.Warnings) != 1 || !strings.Contains(s.Warnings[0], name) {
			t.Errorf("%s=%s: warnings %q", name, value, s.Warnings)
		}
		s.Warnings = nil
		if diff := cmp.Diff(Default(), s); diff != "" {
			t.Errorf("%s=%s changed the settings:\n%s", name, value, diff)
		}
	}
}

func TestDiscoveryTakesRooksSpellings(t *testing.T) {
	d := read(map[string]string{
		"DISCOVER_TOLERATIONS": "- {key: disk, operator: Exists}", "DISCOVER_TOLERATION": "NoSchedule",
		"DISCOVER_TOLERATION_KEY":      "storage",
		"DISCOVER_AGENT_NODE_AFFINITY": "role=a, b; fast", "DISCOVER_AGENT_POD_LABELS": "team=x,tier=y",
		"DISCOVER_DAEMON_RESOURCES": "- name: rook-discover\n  resource: {limits: {memory: 1Gi}}",
	}, nil).Discovery
	tolerations := []corev1.Toleration{{Key: "disk", Operator: "Exists"}, {Key: "storage", Operator: "Exists", Effect: "NoSchedule"}}
	affinity := []corev1.NodeSelectorRequirement{
		{Key: "role", Operator: "In", Values: []string{"a", "b"}}, {Key: "fast", Operator: "Exists"},
	}
	diff := cmp.Diff(tolerations, d.Tolerations) + cmp.Diff(map[string]string{"team": "x", "tier": "y"}, d.PodLabels) +
		cmp.Diff(affinity, d.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution.NodeSelectorTerms[0].MatchExpressions) +
		cmp.Diff("1Gi", d.Resources.Limits.Memory().String())
	if diff != "" {
		t.Error(diff)
	}
}

var keyName = regexp.MustCompile("`((?:ROOK|DISCOVER|CORVID|CSI)_[A-Z_<>]+)`")

func namesIn(text string) (names []string) {
	for _, match := range keyName.FindAllStringSubmatch(text, -1) {
		names = append(names, match[1])
	}
	return names
}

func TestEveryKeyOfRookIsKnown(t *testing.T) {
	expectKnown := func(t *testing.T, names ...string) {
		for _, name := range names {
			if !slices.ContainsFunc(new(Settings).keys(), func(k key) bool { return k.name == name }) {
				t.Errorf("%s is unknown", name)
			}
		}
	}
	expectKnown(t, "ROOK_LOG_LEVEL", "ROOK_CURRENT_NAMESPACE_ONLY", "ROOK_CEPH_ALLOW_LOOP_DEVICES", "ROOK_ENFORCE_HOST_NETWORK",
		"ROOK_ENABLE_DISCOVERY_DAEMON", "DISCOVER_TOLERATIONS", "ROOK_MON_OUT_TIMEOUT", "ROOK_OBC_PROVISIONER_NAME_PREFIX")
	t.Run("the whole contract", func(t *testing.T) {
		_, section, _ := strings.Cut(rookmade.Shared(t, "rook-contract.md"), "## 2. ")
		section, _, _ = strings.Cut(section, "## 3. ")
		if len(namesIn(section)) == 0 {
			t.Fatal("the contract lists no setting")
		}
		expectKnown(t, namesIn(section)...)
	})
}

func TestEveryKeyIsDocumented(t *testing.T) {
	page, err := os.ReadFile("../../../docs/reference/settings.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, k := range new(Settings).keys() {
		anyType := regexp.MustCompile("_(RBD|CEPHFS|NFS)").ReplaceAllString(k.name, "_<TYPE>")
		if names := namesIn(string(page)); !slices.Contains(names, k.name) && !slices.Contains(names, anyType) {
			t.Errorf("%s is not in the reference", k.name)
		}
	}
}
