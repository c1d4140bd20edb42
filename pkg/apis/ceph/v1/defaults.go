package v1

import (
	"cmp"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
)

// Values that fields of a ClusterSpec take.
const (
	NetworkProviderHost   = "host"
	NetworkProviderMultus = "multus"
	IPv4                  = "IPv4"
	IPv6                  = "IPv6"
	// KeyGenerationPolicy rotates keys when the spec's generation exceeds that in status.
	KeyGenerationPolicy = "KeyGeneration"
	// DestroyDataConfirmation is the only cleanupPolicy.confirmation that erases anything.
	DestroyDataConfirmation = "yes-really-destroy-data"
)

// Duration is a length of time such as 45s or 10m. It stays text, so that one object with a malformed
// value cannot stop a whole list from being decoded.
type Duration string

// Or returns the duration, or fallback if it is unset or is one that validation refuses.
func (d Duration) Or(fallback time.Duration) time.Duration {
	parsed, err := time.ParseDuration(string(d))
	if err != nil || parsed < 0 {
		return fallback
	}
	return parsed
}

// PullPolicy returns the image's pull policy, with its default.
func (v CephVersionSpec) PullPolicy() corev1.PullPolicy {
	return cmp.Or(v.ImagePullPolicy, corev1.PullIfNotPresent)
}

// WantedCount returns the number of mons, with its default.
func (m MonSpec) WantedCount() int { return cmp.Or(m.Count, 3) }

// IsStretched reports whether the spec asks for a stretch cluster.
func (m MonSpec) IsStretched() bool {
	return m.StretchCluster != nil && len(m.StretchCluster.Zones) > 0
}

// WantedZones returns the zones of a stretch cluster, or else the mons' own.
func (m MonSpec) WantedZones() []MonZoneSpec {
	if m.IsStretched() {
		return m.StretchCluster.Zones
	}
	return m.Zones
}

// ZoneLabel returns the node label that names the wanted zones, with its default.
func (m MonSpec) ZoneLabel() string {
	if m.IsStretched() {
		return cmp.Or(m.StretchCluster.FailureDomainLabel, corev1.LabelTopologyZone)
	}
	return cmp.Or(m.FailureDomainLabel, corev1.LabelTopologyZone)
}

// WantedCount returns the number of mgrs, with its default.
func (m MgrSpec) WantedCount() int { return cmp.Or(m.Count, 1) }

// WantedPort returns the dashboard's port, with the default that goes with SSL.
func (d DashboardSpec) WantedPort() int32 {
	if d.SSL {
		return cmp.Or(d.Port, 8443)
	}
	return cmp.Or(d.Port, 7000)
}

// IsHost reports whether daemons use the nodes' network, in either spelling.
func (n NetworkSpec) IsHost() bool {
	return n.Provider == NetworkProviderHost || n.Provider == "" && n.HostNetwork
}

// IsMultus reports whether daemons use Multus attachments.
func (n NetworkSpec) IsMultus() bool { return n.Provider == NetworkProviderMultus }

// RequiresMsgr2 reports whether msgr2 is required, outright or by a feature that needs it.
func (n NetworkSpec) RequiresMsgr2() bool {
	c := n.Connections
	return c.RequireMsgr2 || c.Encryption.Enabled || c.Compression.Enabled
}

// MaxParallelUpdates returns the most OSDs that restart together, with its default.
func (s StorageSpec) MaxParallelUpdates() int { return cmp.Or(s.OSDMaxUpdatesInParallel, 20) }

// MaintenanceTimeout returns how long a drained failure domain keeps noout, with its default.
func (d DisruptionManagementSpec) MaintenanceTimeout() time.Duration {
	return time.Duration(cmp.Or(d.OSDMaintenanceTimeout, 30)) * time.Minute
}

// HealthyOSDTimeout returns how long a rollout waits for an OSD to become safe to stop, with its default.
func (s *ClusterSpec) HealthyOSDTimeout() time.Duration {
	return time.Duration(cmp.Or(s.WaitTimeoutForHealthyOSDInMinutes, 10)) * time.Minute
}

// DestroysData reports whether deleting the cluster erases its directories and disks.
func (c CleanupPolicySpec) DestroysData() bool { return c.Confirmation == DestroyDataConfirmation }

// IsReplicated reports whether the pool keeps whole copies.
func (p PoolSpec) IsReplicated() bool { return p.Replicated.Size > 0 }

// IsErasureCoded reports whether the pool keeps chunks.
func (p PoolSpec) IsErasureCoded() bool {
	return p.ErasureCoded.DataChunks > 0 || p.ErasureCoded.CodingChunks > 0
}

// AllowedOperations returns what the user may do: everything if opMask is left out, and nothing if it is empty.
func (s *ObjectStoreUserSpec) AllowedOperations() []string {
	return slices.DeleteFunc([]string{"read", "write", "delete"}, func(operation string) bool {
		return s.OpMask != nil && !slices.Contains(s.OpMask, operation)
	})
}

// FindCondition returns the condition of a type, or nil.
func FindCondition(conditions []Condition, kind ConditionType) *Condition {
	for i := range conditions {
		if conditions[i].Type == kind {
			return &conditions[i]
		}
	}
	return nil
}
