package v1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// ConditionType names a condition. Besides those below there is one for each component of a cluster.
type ConditionType string

// The condition types that Rook's users know.
const (
	ConditionProgressing           ConditionType = "Progressing"
	ConditionReady                 ConditionType = "Ready"
	ConditionConnecting            ConditionType = "Connecting"
	ConditionConnected             ConditionType = "Connected"
	ConditionFailure               ConditionType = "Failure"
	ConditionUpdating              ConditionType = "Updating"
	ConditionUpgrading             ConditionType = "Upgrading"
	ConditionDeleting              ConditionType = "Deleting"
	ConditionDeletionIsBlocked     ConditionType = "DeletionIsBlocked"
	ConditionPoolDeletionIsBlocked ConditionType = "PoolDeletionIsBlocked"
)

// The condition types by which kstatus, and so Flux and Helm, judge a resource. Each is there only while it is true.
const (
	// ConditionReconciling means that work is under way and needs nobody.
	ConditionReconciling ConditionType = "Reconciling"
	// ConditionStalled means that somebody has to act.
	ConditionStalled ConditionType = "Stalled"
)

// Phase sums up a resource in one word.
type Phase string

// The phases. Connecting and Connected are those of an external cluster, and ReconcileFailed is a
// CephObjectStoreUser's word for Failure.
const (
	PhaseProgressing     Phase = "Progressing"
	PhaseReady           Phase = "Ready"
	PhaseConnecting      Phase = "Connecting"
	PhaseConnected       Phase = "Connected"
	PhaseFailure         Phase = "Failure"
	PhaseReconcileFailed Phase = "ReconcileFailed"
	PhaseDeleting        Phase = "Deleting"
)

// Condition is one aspect of a resource's state.
type Condition struct {
	// Type names the aspect.
	Type ConditionType `json:"type,omitempty"`
	// Status is True, False or Unknown.
	Status corev1.ConditionStatus `json:"status,omitempty"`
	// Reason is the cause, as one word for programs.
	Reason string `json:"reason,omitempty"`
	// Message names the object, the cause and the next step.
	Message string `json:"message,omitempty"`
	// ObservedGeneration is the generation of the spec that the condition describes.
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`
	// LastHeartbeatTime is when the condition was last written.
	LastHeartbeatTime metav1.Time `json:"lastHeartbeatTime,omitzero"`
	// LastTransitionTime is when its status last changed.
	LastTransitionTime metav1.Time `json:"lastTransitionTime,omitzero"`
}

// Warning is something that deserves attention but stops nothing.
type Warning struct {
	// Component is the part of the operator that warns.
	Component string `json:"component,omitempty"`
	// Reason is the cause, as one word for programs.
	Reason string `json:"reason,omitempty"`
	// Message names the object, the cause and the next step.
	Message string `json:"message,omitempty"`
}

// ResourceStatus is what the statuses of pools, filesystems, object stores, users and clients share.
type ResourceStatus struct {
	// Phase sums the resource up in one word.
	Phase Phase `json:"phase,omitempty"`
	// Message says what the resource waits for, or why it failed.
	Message string `json:"message,omitempty"`
	// ObservedGeneration is the generation of the spec that the status describes.
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`
	// Info holds facts for the resource's users, such as the name of its Secret.
	Info map[string]string `json:"info,omitempty"`
	// Conditions say what the resource waits for, or why it failed.
	Conditions []Condition `json:"conditions,omitempty"`
	// Warnings deserve attention but stop nothing.
	Warnings []Warning `json:"warnings,omitempty"`
}
