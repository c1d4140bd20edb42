package v1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// NotificationLabelPrefix starts the label by which a bucket claim asks for a notification: bucket-notification-<name>: <name>.
const NotificationLabelPrefix = "bucket-notification-"

// CephBucketNotification sends events to a topic, from the buckets of the claims that have its label.
//
// +genclient
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
// +kubebuilder:object:root=true
// +kubebuilder:resource:shortName=cephbn
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name="Phase",type=string,JSONPath=`.status.phase`
// +kubebuilder:printcolumn:name="Topic",type=string,JSONPath=`.spec.topic`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Message",type=string,priority=1,JSONPath=`.status.message`
type CephBucketNotification struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec is what the user asks for.
	// +required
	Spec BucketNotificationSpec `json:"spec"`
	// Status is what the operator last saw.
	Status BucketNotificationStatus `json:"status,omitzero"`
}

// CephBucketNotificationList is a list of CephBucketNotification objects.
//
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
// +kubebuilder:object:root=true
type CephBucketNotificationList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	// Items are the objects.
	Items []CephBucketNotification `json:"items"`
}

// BucketNotificationSpec says which events go to which topic.
type BucketNotificationSpec struct {
	// Topic names a CephBucketTopic of the same namespace.
	// +required
	// +kubebuilder:validation:MinLength=1
	Topic string `json:"topic"`
	// Events are those to send. The default is s3:ObjectCreated:* and s3:ObjectRemoved:*.
	// +kubebuilder:validation:items:Enum="s3:ObjectCreated:*";"s3:ObjectCreated:Put";"s3:ObjectCreated:Post";"s3:ObjectCreated:Copy";"s3:ObjectCreated:CompleteMultipartUpload";"s3:ObjectRemoved:*";"s3:ObjectRemoved:Delete";"s3:ObjectRemoved:DeleteMarkerCreated";"s3:ObjectLifecycle:Expiration:Current";"s3:ObjectLifecycle:Expiration:NonCurrent";"s3:ObjectLifecycle:Expiration:DeleteMarker";"s3:ObjectLifecycle:Expiration:AbortMultipartUpload";"s3:ObjectLifecycle:Transition:Current";"s3:ObjectLifecycle:Transition:NonCurrent";"s3:LifecycleExpiration:*";"s3:LifecycleExpiration:Delete";"s3:LifecycleExpiration:DeleteMarkerCreated";"s3:LifecycleTransition";"s3:ObjectSynced:*";"s3:ObjectSynced:Create";"s3:ObjectSynced:Delete";"s3:ObjectSynced:DeletionMarkerCreated";"s3:Replication:*";"s3:Replication:Create";"s3:Replication:Delete";"s3:Replication:DeletionMarkerCreated";"s3:ObjectRestore:*";"s3:ObjectRestore:Post";"s3:ObjectRestore:Completed";"s3:ObjectRestore:Delete"
	Events []string `json:"events,omitempty"`
	// Filter holds back the events of objects that do not meet all its rules.
	Filter NotificationFilterSpec `json:"filter,omitzero"`
}

// NotificationFilterSpec has the rules that an object must meet.
type NotificationFilterSpec struct {
	// KeyFilters are rules for the object's key.
	KeyFilters []NotificationKeyFilterRule `json:"keyFilters,omitempty"`
	// MetadataFilters are metadata that the object must have, such as x-amz-meta-color.
	MetadataFilters []NotificationFilterRule `json:"metadataFilters,omitempty"`
	// TagFilters are tags that the object must have.
	TagFilters []NotificationFilterRule `json:"tagFilters,omitempty"`
}

// NotificationKeyFilterRule is a rule for an object's key.
type NotificationKeyFilterRule struct {
	// Name is the kind of rule.
	// +required
	// +kubebuilder:validation:Enum=prefix;suffix;regex
	Name string `json:"name"`
	// Value is what the key starts with, ends with, or matches as a whole.
	// +required
	Value string `json:"value"`
}

// NotificationFilterRule is a piece of metadata or a tag.
type NotificationFilterRule struct {
	// Name is its name.
	// +required
	// +kubebuilder:validation:MinLength=1
	Name string `json:"name"`
	// Value is its value.
	// +required
	Value string `json:"value"`
}

// BucketNotificationStatus is what the operator last saw of a notification.
type BucketNotificationStatus struct {
	ResourceStatus `json:",inline"`
}
