package v1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

// CephBucketTopic is a receiver to which an object store sends the notifications of buckets.
//
// +genclient
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
// +kubebuilder:object:root=true
// +kubebuilder:resource:shortName=cephbt
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name="Phase",type=string,JSONPath=`.status.phase`
// +kubebuilder:printcolumn:name="Store",type=string,JSONPath=`.spec.objectStoreName`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Message",type=string,priority=1,JSONPath=`.status.message`
type CephBucketTopic struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec is what the user asks for.
	// +required
	Spec BucketTopicSpec `json:"spec"`
	// Status is what the operator last saw.
	Status BucketTopicStatus `json:"status,omitzero"`
}

// CephBucketTopicList is a list of CephBucketTopic objects.
//
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
// +kubebuilder:object:root=true
type CephBucketTopicList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	// Items are the objects.
	Items []CephBucketTopic `json:"items"`
}

// BucketTopicSpec describes a topic. The resource's name is also the AMQP routing key, or the Kafka topic.
type BucketTopicSpec struct {
	// ObjectStoreName names the CephObjectStore.
	// +required
	// +kubebuilder:validation:MinLength=1
	ObjectStoreName string `json:"objectStoreName"`
	// ObjectStoreNamespace is the store's namespace.
	// +required
	// +kubebuilder:validation:MinLength=1
	ObjectStoreNamespace string `json:"objectStoreNamespace"`
	// OpaqueData is sent with each event.
	OpaqueData string `json:"opaqueData,omitempty"`
	// Persistent queues events in Ceph until the receiver takes them. Otherwise each is sent once, while the request waits.
	Persistent bool `json:"persistent,omitempty"`
	// Endpoint is the receiver.
	// +required
	Endpoint TopicEndpointSpec `json:"endpoint"`
}

// TopicEndpointSpec has exactly one receiver.
type TopicEndpointSpec struct {
	// HTTP is a web server.
	HTTP *HTTPEndpointSpec `json:"http,omitempty"`
	// AMQP is a broker that speaks AMQP 0.9.1, such as RabbitMQ.
	AMQP *AMQPEndpointSpec `json:"amqp,omitempty"`
	// Kafka is a Kafka broker.
	Kafka *KafkaEndpointSpec `json:"kafka,omitempty"`
}

// HTTPEndpointSpec is a web server to which events are posted.
type HTTPEndpointSpec struct {
	// URI is http[s]://host[:port][/path].
	// +required
	// +kubebuilder:validation:MinLength=1
	URI string `json:"uri"`
	// DisableVerifySSL accepts any certificate.
	DisableVerifySSL bool `json:"disableVerifySSL,omitempty"`
	// SendCloudEvents adds the headers of CloudEvents.
	SendCloudEvents bool `json:"sendCloudEvents,omitempty"`
}

// AMQPEndpointSpec is an exchange of an AMQP broker.
type AMQPEndpointSpec struct {
	// URI is amqp[s]://[user:password@]host[:port][/vhost].
	// +required
	// +kubebuilder:validation:MinLength=1
	URI string `json:"uri"`
	// Exchange names a topic exchange, which must exist.
	// +required
	// +kubebuilder:validation:MinLength=1
	Exchange string `json:"exchange"`
	// DisableVerifySSL accepts any certificate.
	DisableVerifySSL bool `json:"disableVerifySSL,omitempty"`
	// AckLevel says when an event counts as delivered. The default is broker, and routeable is an old spelling of routable.
	// +kubebuilder:validation:Enum=none;broker;routable;routeable
	AckLevel string `json:"ackLevel,omitempty"`
	// UserSecretRef selects the user's name, in place of the URI's. Rook has no such field.
	UserSecretRef *corev1.SecretKeySelector `json:"userSecretRef,omitempty"`
	// PasswordSecretRef selects the password, in place of the URI's. Rook has no such field.
	PasswordSecretRef *corev1.SecretKeySelector `json:"passwordSecretRef,omitempty"`
}

// KafkaEndpointSpec is a Kafka broker.
type KafkaEndpointSpec struct {
	// URI is kafka://[user:password@]host[:port].
	// +required
	// +kubebuilder:validation:MinLength=1
	URI string `json:"uri"`
	// UseSSL reaches the broker over TLS.
	UseSSL bool `json:"useSSL,omitempty"`
	// DisableVerifySSL accepts any certificate.
	DisableVerifySSL bool `json:"disableVerifySSL,omitempty"`
	// AckLevel says when an event counts as delivered. The default is broker.
	// +kubebuilder:validation:Enum=none;broker
	AckLevel string `json:"ackLevel,omitempty"`
	// Mechanism is the SASL mechanism. The default is PLAIN.
	// +kubebuilder:validation:Enum="PLAIN";"SCRAM-SHA-512";"SCRAM-SHA-256";"GSSAPI";"OAUTHBEARER"
	Mechanism string `json:"mechanism,omitempty"`
	// UserSecretRef selects the user's name, in place of the URI's.
	UserSecretRef *corev1.SecretKeySelector `json:"userSecretRef,omitempty"`
	// PasswordSecretRef selects the password, in place of the URI's.
	PasswordSecretRef *corev1.SecretKeySelector `json:"passwordSecretRef,omitempty"`
}

// BucketTopicStatus is what the operator last saw of a topic.
type BucketTopicStatus struct {
	ResourceStatus `json:",inline"`
	// ARN is the name by which a notification refers to the topic.
	// +nullable
	ARN string `json:"ARN,omitempty"`
	// Secrets are those from which the topic has its user and password.
	Secrets []SecretVersion `json:"secrets,omitempty"`
}

// SecretVersion is a Secret as it was when it was read.
type SecretVersion struct {
	// Name is the Secret's name.
	Name string `json:"name,omitempty"`
	// Namespace is the Secret's namespace.
	Namespace string `json:"namespace,omitempty"`
	// UID is the Secret's UID.
	UID types.UID `json:"uid,omitempty"`
	// ResourceVersion is the version that was read.
	ResourceVersion string `json:"resourceVersion,omitempty"`
}
