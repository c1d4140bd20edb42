package v1

import (
	corev1 "k8s.io/api/core/v1"
)

// Placement says where pods run.
//
// +kubebuilder:pruning:PreserveUnknownFields
type Placement struct {
	// NodeAffinity picks nodes by their labels.
	NodeAffinity *corev1.NodeAffinity `json:"nodeAffinity,omitempty"`
	// PodAffinity draws the pods towards other pods.
	PodAffinity *corev1.PodAffinity `json:"podAffinity,omitempty"`
	// PodAntiAffinity keeps the pods away from other pods.
	PodAntiAffinity *corev1.PodAntiAffinity `json:"podAntiAffinity,omitempty"`
	// Tolerations let the pods run on tainted nodes.
	Tolerations []corev1.Toleration `json:"tolerations,omitempty"`
	// TopologySpreadConstraints spread the pods over failure domains.
	TopologySpreadConstraints []corev1.TopologySpreadConstraint `json:"topologySpreadConstraints,omitempty"`

	// UnknownKeys are the keys of the decoded object that are not fields of this type.
	UnknownKeys []string `json:"-"`
}

// ProbeSpec tunes one probe.
type ProbeSpec struct {
	// Disabled removes the probe.
	Disabled bool `json:"disabled,omitempty"`
	// Probe overrides the timings that it sets. Its handler is ignored.
	Probe *corev1.Probe `json:"probe,omitempty"`
}

// CheckSpec tunes a periodic check.
type CheckSpec struct {
	// Disabled turns the check off.
	Disabled bool `json:"disabled,omitempty"`
	// Interval is the time between checks, such as 45s.
	Interval Duration `json:"interval,omitempty"`
	// Timeout is how long a failure lasts before the operator acts, such as 10m.
	Timeout Duration `json:"timeout,omitempty"`
}

// Toggle turns a feature on.
type Toggle struct {
	// Enabled turns the feature on.
	Enabled bool `json:"enabled,omitempty"`
}

// VolumeClaimTemplate is the pattern for a PersistentVolumeClaim.
//
// +kubebuilder:pruning:PreserveUnknownFields
type VolumeClaimTemplate struct {
	// Metadata is copied to the claim.
	Metadata ClaimMetadata `json:"metadata,omitzero"`
	// Spec is the claim's spec.
	Spec corev1.PersistentVolumeClaimSpec `json:"spec,omitzero"`
}

// ClaimMetadata is the metadata of a claim template.
type ClaimMetadata struct {
	// Name is the template's role in a device set: data, metadata or wal.
	Name string `json:"name,omitempty"`
	// Namespace is ignored: claims live in the cluster's namespace.
	Namespace string `json:"namespace,omitempty"`
	// Labels are added to the claim.
	Labels map[string]string `json:"labels,omitempty"`
	// Annotations are added to the claim. In a device set, crushDeviceClass, crushInitialWeight and
	// crushPrimaryAffinity tune the OSD.
	Annotations map[string]string `json:"annotations,omitempty"`
	// Finalizers are accepted for Rook's sake.
	Finalizers []string `json:"finalizers,omitempty"`
}
