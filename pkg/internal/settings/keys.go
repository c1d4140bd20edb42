package settings

import (
	"errors"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"
)

type key struct {
	name string
	set  func(value string) error
}

func (s *Settings) keys() []key {
	d := &s.Discovery
	extra := &extraToleration{list: &d.Tolerations}
	return append(s.CSI.keys(), []key{
		{"ROOK_LOG_LEVEL", into(&s.LogLevel, parseLevel)},
		{"ROOK_CURRENT_NAMESPACE_ONLY", into(&s.CurrentNamespaceOnly, parseBool)},
		{"ROOK_OPERATOR_METRICS_BIND_ADDRESS", into(&s.MetricsAddress, parseAddress)},
		{"ROOK_RECONCILE_CONCURRENT_CLUSTERS", into(&s.ConcurrentClusters, atLeast[int](1))},
		{"ROOK_CEPH_COMMANDS_TIMEOUT_SECONDS", func(value string) error {
			seconds, err := atLeast[int](1)(value)
			if err == nil {
				s.CommandTimeout = time.Duration(seconds) * time.Second
			}
			return err
		}},
		{"ROOK_ENABLE_DISCOVERY_DAEMON", into(&d.Enabled, parseBool)},
		{"ROOK_DISCOVER_DEVICES_INTERVAL", into(&d.Interval, duration(time.Second))},
		{"DISCOVER_DAEMON_UDEV_BLACKLIST", into(&d.UdevBlacklist, parsePatterns)},
		{"DISCOVER_TOLERATIONS", into(&d.Tolerations, parseYAML[[]corev1.Toleration])},
		{"DISCOVER_TOLERATION", extra.setEffect},
		{"DISCOVER_TOLERATION_KEY", extra.setKey},
		{"DISCOVER_AGENT_NODE_AFFINITY", into(&d.NodeAffinity, parseNodeAffinity)},
		{"DISCOVER_AGENT_POD_LABELS", into(&d.PodLabels, parseLabels)},
		{"DISCOVER_PRIORITY_CLASS_NAME", into(&d.PriorityClass, checked(validation.IsDNS1123Subdomain))},
		{"DISCOVER_DAEMON_RESOURCES", into(&d.Resources, parseResources)},
		{"ROOK_DISABLE_DEVICE_HOTPLUG", into(&s.DisableHotplug, parseBool)},
		{"ROOK_CEPH_ALLOW_LOOP_DEVICES", into(&s.AllowLoop, parseBool)},
		{"ROOK_ENFORCE_HOST_NETWORK", into(&s.EnforceHostNetwork, parseBool)},
		{"ROOK_CUSTOM_HOSTNAME_LABEL", into(&s.HostnameLabel, checked(validation.IsQualifiedName))},
		{"ROOK_REVISION_HISTORY_LIMIT", into(&s.RevisionHistoryLimit, optional(atLeast[int32](0)))},
		{"ROOK_UNREACHABLE_NODE_TOLERATION_SECONDS", into(&s.UnreachableSeconds, atLeast[int64](0))},
		{"ROOK_HOSTPATH_REQUIRES_PRIVILEGED", into(&s.PrivilegedHostPath, parseBool)},
		{"ROOK_CEPH_MON_RUN_AS_ROOT", into(new(bool), parseBool)}, // mon pods always start as root
		{"ROOK_DELETE_UNUSED_CRUSH_RULES", into(&s.DeleteUnusedCrushRules, parseBool)},
		{"ROOK_MON_OUT_TIMEOUT", into(&s.MonOutTimeout, optional(duration(0)))},
		{"ROOK_MON_HEALTHCHECK_INTERVAL", into(&s.MonCheckInterval, optional(duration(time.Second)))},
		{"ROOK_CEPH_STATUS_CHECK_INTERVAL", into(&s.StatusCheckInterval, optional(duration(time.Second)))},
		{"ROOK_WATCH_FOR_NODE_FAILURE", into(&s.WatchNodeFailure, parseBool)},
		{"ROOK_OBC_WATCH_OPERATOR_NAMESPACE", into(&s.BucketsByNamespace, parseBool)},
		{"ROOK_OBC_PROVISIONER_NAME_PREFIX", into(&s.BucketPrefix, checked(validation.IsDNS1123Subdomain))},
		{"ROOK_OBC_ALLOW_ADDITIONAL_CONFIG_FIELDS", into(&s.BucketConfigFields, parseList)},
		{"ROOK_ENABLE_FLEX_DRIVER", func(value string) error {
			if strings.EqualFold(value, "false") {
				return nil
			}
			return errors.New("there is no Flex driver; use CSI")
		}},
		{"CORVID_CSI_NAMESPACE", into(&s.CSINamespace, checked(validation.IsDNS1123Label))},
	}...)
}

func into[T any](field *T, parse func(string) (T, error)) func(string) error {
	return func(value string) error {
		parsed, err := parse(value)
		if err == nil {
			*field = parsed
		}
		return err
	}
}

// extraToleration is the one toleration that two keys describe, after those of the list.
type extraToleration struct {
	list  *[]corev1.Toleration
	added bool
}

func (e *extraToleration) entry() *corev1.Toleration {
	if !e.added {
		*e.list, e.added = append(*e.list, corev1.Toleration{Operator: corev1.TolerationOpExists}), true
	}
	return &(*e.list)[len(*e.list)-1]
}

func (e *extraToleration) setEffect(value string) error {
	effect := corev1.TaintEffect(value)
	if effect != corev1.TaintEffectNoSchedule && effect != corev1.TaintEffectPreferNoSchedule && effect != corev1.TaintEffectNoExecute {
		return errors.New("use NoSchedule, PreferNoSchedule or NoExecute")
	}
	e.entry().Effect = effect
	return nil
}

func (e *extraToleration) setKey(value string) error {
	if _, err := checked(validation.IsQualifiedName)(value); err != nil {
		return err
	}
	e.entry().Key = value
	return nil
}
