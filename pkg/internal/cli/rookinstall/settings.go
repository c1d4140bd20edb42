package rookinstall

import (
	"cmp"
	"context"
	"maps"
	"reflect"
	"slices"
	"strings"

	storagev1 "k8s.io/api/storage/v1"

	"github.com/corvid-operator/corvid/pkg/internal/cli/session"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/settings"
)

// podSettings change pods or Ceph, so corvid must have Rook's values. Each is given with Rook's default.
var podSettings = map[string]string{
	"ROOK_CUSTOM_HOSTNAME_LABEL":               "kubernetes.io/hostname",
	"ROOK_ENFORCE_HOST_NETWORK":                "false",
	"ROOK_HOSTPATH_REQUIRES_PRIVILEGED":        "false",
	"ROOK_UNREACHABLE_NODE_TOLERATION_SECONDS": "5",
	"ROOK_CEPH_ALLOW_LOOP_DEVICES":             "false",
	"ROOK_DELETE_UNUSED_CRUSH_RULES":           "true",
}

// bucketSettings are the same for a Kubernetes that has a class of buckets.
var bucketSettings = map[string]string{
	"ROOK_OBC_PROVISIONER_NAME_PREFIX":        "",
	"ROOK_OBC_WATCH_OPERATOR_NAMESPACE":       "false",
	"ROOK_OBC_ALLOW_ADDITIONAL_CONFIG_FIELDS": "maxObjects,maxSize",
}

// ownSettings concern only the operator that has them.
var ownSettings = []string{
	"ROOK_LOG_LEVEL", "ROOK_CURRENT_NAMESPACE_ONLY", "ROOK_OPERATOR_METRICS_BIND_ADDRESS", "ROOK_RECONCILE_CONCURRENT_CLUSTERS",
}

func servesBuckets(class *storagev1.StorageClass) bool {
	return strings.HasSuffix(class.Provisioner, "ceph.rook.io/bucket")
}

func (f *Findings) compareSettings(ctx context.Context, client *kube.Client, h Handover) error {
	classes, err := client.StorageClasses.ListLive(ctx, "", nil)
	if err != nil {
		return err
	}
	configMap, hasConfigMap, err := client.SettingsMaps.Live(ctx, h.Corvid.Namespace, kube.SettingsName)
	if err != nil {
		return err
	}
	ours, binding := session.Environment(h.Corvid), maps.Clone(podSettings)
	if hasConfigMap {
		for key, value := range configMap.Data {
			ours[key] = cmp.Or(strings.TrimSpace(value), ours[key])
		}
	}
	if slices.ContainsFunc(classes, servesBuckets) {
		maps.Copy(binding, bucketSettings)
	}
	fixes, rooks := map[string]string{}, kube.Merged(binding, h.Rook.Settings)
	for _, key := range slices.Sorted(maps.Keys(rooks)) {
		rooksDefault, binds := binding[key]
		value := cmp.Or(strings.TrimSpace(rooks[key]), rooksDefault)
		switch {
		case slices.Contains(ownSettings, key) || reflect.DeepEqual(effectOf(key, value), effectOf(key, ours[key])):
		case binds:
			fixes[key] = value
		case value != "":
			f.warn("Rook has the setting %s=%q, and corvid does not; copy it if you want it", key, value)
		}
	}
	if len(fixes) > 0 {
		f.obstacle("Rook's values of %s differ from corvid's, and reach pods or Ceph. Set them in corvid's chart or ConfigMap: %s",
			strings.Join(slices.Sorted(maps.Keys(fixes)), ", "), howToSet(h.Corvid.Namespace, hasConfigMap, fixes))
	}
	return nil
}

// effectOf leaves out the CSI driver, which keeps its settings when it is taken over. A key that corvid lacks has no effect.
func effectOf(key, value string) settings.Settings {
	s := settings.Read(map[string]string{key: value}, func(string) string { return "" })
	s.CSI, s.Warnings = settings.CSI{}, nil
	return s
}

func howToSet(namespace string, hasConfigMap bool, values map[string]string) string {
	if hasConfigMap {
		return command("kubectl", "-n", namespace, "patch", "configmap", kube.SettingsName, "-p", patchOf("data", values))
	}
	words := []string{"kubectl", "-n", namespace, "create", "configmap", kube.SettingsName}
	for _, key := range slices.Sorted(maps.Keys(values)) {
		words = append(words, "--from-literal="+key+"="+values[key])
	}
	return command(words...)
}
