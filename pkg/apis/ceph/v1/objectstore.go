package v1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// CephObjectStore is an S3 service with its pools and gateways.
//
// +genclient
// +kubebuilder:subresource:scale:specpath=.spec.gateway.instances,statuspath=.status.replicas,selectorpath=.status.selector
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
// +kubebuilder:object:root=true
// +kubebuilder:resource:shortName=cephos
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name="Phase",type=string,JSONPath=`.status.phase`
// +kubebuilder:printcolumn:name="Endpoint",type=string,JSONPath=`.status.info.endpoint`
// +kubebuilder:printcolumn:name="SecureEndpoint",type=string,JSONPath=`.status.info.secureEndpoint`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Stored",type=string,JSONPath=`.status.usage.stored`
// +kubebuilder:printcolumn:name="Available",type=string,JSONPath=`.status.usage.available`
// +kubebuilder:printcolumn:name="Message",type=string,priority=1,JSONPath=`.status.message`
type CephObjectStore struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec is what the user asks for.
	// +required
	Spec ObjectStoreSpec `json:"spec"`
	// Status is what the operator last saw.
	Status ObjectStoreStatus `json:"status,omitzero"`
}

// CephObjectStoreList is a list of CephObjectStore objects.
//
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
// +kubebuilder:object:root=true
type CephObjectStoreList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	// Items are the objects.
	Items []CephObjectStore `json:"items"`
}

// ObjectStoreSpec describes an object store.
type ObjectStoreSpec struct {
	// MetadataPool is the pattern for the replicated pools of indexes and other metadata.
	MetadataPool PoolSpec `json:"metadataPool,omitzero"`
	// DataPool holds the objects.
	DataPool PoolSpec `json:"dataPool,omitzero"`
	// SharedPools keeps the store in pools that exist already.
	SharedPools SharedPoolsSpec `json:"sharedPools,omitzero"`
	// PreservePoolsOnDelete keeps the pools when the resource is deleted.
	PreservePoolsOnDelete bool `json:"preservePoolsOnDelete,omitempty"`
	// Gateway describes the RGW daemons.
	Gateway GatewaySpec `json:"gateway,omitzero"`
	// Zone has the gateways serve a CephObjectZone, in place of a zone and pools of the store's own.
	Zone ZoneSpec `json:"zone,omitzero"`
	// DefaultRealm makes the store's realm Ceph's default.
	DefaultRealm bool `json:"defaultRealm,omitempty"`
	// AllowUsersInNamespaces are other namespaces whose CephObjectStoreUsers may use the store, or * for all.
	AllowUsersInNamespaces []string `json:"allowUsersInNamespaces,omitempty"`
	// Hosting gives the names by which clients reach the store.
	Hosting HostingSpec `json:"hosting,omitzero"`
	// Protocols picks the APIs that are served.
	Protocols ProtocolsSpec `json:"protocols,omitzero"`
	// Auth names other sources of users.
	Auth ObjectAuthSpec `json:"auth,omitzero"`
	// Security describes TLS and server-side encryption.
	Security ObjectSecuritySpec `json:"security,omitzero"`
	// HealthCheck tunes the gateways' probes.
	HealthCheck ObjectHealthCheckSpec `json:"healthCheck,omitzero"`
}

// ObjectStoreStatus is what the operator last saw of an object store.
type ObjectStoreStatus struct {
	ResourceStatus `json:",inline"`

	// Usage is what the data pools hold and have room for.
	Usage Usage `json:"usage,omitzero"`
	// Endpoints are the store's URLs.
	Endpoints ObjectEndpoints `json:"endpoints,omitzero"`
	// Replicas is the number of gateway pods.
	Replicas int32 `json:"replicas,omitempty"`
	// Selector is the label selector of those pods.
	Selector string `json:"selector,omitempty"`
	// Cephx describes the gateways' key.
	Cephx DaemonCephxStatus `json:"cephx,omitzero"`
}

// ObjectEndpoints are an object store's URLs.
type ObjectEndpoints struct {
	// Insecure are the http URLs.
	Insecure []string `json:"insecure,omitempty"`
	// Secure are the https URLs.
	Secure []string `json:"secure,omitempty"`
}

// SharedPoolsSpec keeps an object store in pools that exist already.
type SharedPoolsSpec struct {
	// MetadataPoolName is the pool for metadata.
	MetadataPoolName string `json:"metadataPoolName,omitempty"`
	// DataPoolName is the pool for objects.
	DataPoolName string `json:"dataPoolName,omitempty"`
	// PreserveRadosNamespaceDataOnDelete keeps the store's data in those pools when the resource is deleted.
	PreserveRadosNamespaceDataOnDelete bool `json:"preserveRadosNamespaceDataOnDelete,omitempty"`
	// PoolPlacements are placement targets that a bucket can choose.
	PoolPlacements []PoolPlacementSpec `json:"poolPlacements,omitempty"`
}

// PoolPlacementSpec is a placement target that a bucket can choose.
type PoolPlacementSpec struct {
	// Name identifies the target.
	Name string `json:"name,omitempty"`
	// Default makes it the target of buckets that choose none.
	Default bool `json:"default,omitempty"`
	// MetadataPoolName is the pool for bucket indexes.
	MetadataPoolName string `json:"metadataPoolName,omitempty"`
	// DataPoolName is the pool for objects of the STANDARD storage class.
	DataPoolName string `json:"dataPoolName,omitempty"`
	// DataNonECPoolName is a replicated pool for multipart uploads.
	DataNonECPoolName string `json:"dataNonECPoolName,omitempty"`
	// StorageClasses are further S3 storage classes.
	StorageClasses []PlacementStorageClass `json:"storageClasses,omitempty"`
}

// PlacementStorageClass is an S3 storage class.
type PlacementStorageClass struct {
	// Name identifies the class.
	Name string `json:"name,omitempty"`
	// DataPoolName is the pool for its objects.
	DataPoolName string `json:"dataPoolName,omitempty"`
}

// ZoneSpec joins a multisite zone.
type ZoneSpec struct {
	// Name names a CephObjectZone.
	Name string `json:"name,omitempty"`
}

// HostingSpec gives the names by which clients reach an object store.
type HostingSpec struct {
	// AdvertiseEndpoint is the endpoint given to users and bucket claims instead of the Service.
	AdvertiseEndpoint *AdvertiseEndpointSpec `json:"advertiseEndpoint,omitempty"`
	// DNSNames are the names under which buckets are served as subdomains.
	DNSNames []string `json:"dnsNames,omitempty"`
}

// AdvertiseEndpointSpec is the endpoint given to an object store's clients.
type AdvertiseEndpointSpec struct {
	// DNSName is the host name.
	DNSName string `json:"dnsName,omitempty"`
	// Port is the port.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=65535
	Port int32 `json:"port,omitempty"`
	// UseTLS says that the endpoint speaks https.
	UseTLS bool `json:"useTls,omitempty"`
}

// ProtocolsSpec picks the APIs that an object store serves.
type ProtocolsSpec struct {
	// EnableAPIs are the APIs to serve. The default is Ceph's.
	// +kubebuilder:validation:items:Enum="s3";"s3website";"swift";"swift_auth";"admin";"sts";"iam";"notifications"
	EnableAPIs []string `json:"enableAPIs,omitempty"`
	// S3 tunes the S3 API.
	S3 *S3Spec `json:"s3,omitempty"`
	// Swift tunes the Swift API.
	Swift *SwiftSpec `json:"swift,omitempty"`
}

// S3Spec tunes the S3 API.
type S3Spec struct {
	// Enabled set to false turns the API off.
	Enabled *bool `json:"enabled,omitempty"`
	// AuthUseKeystone checks S3 credentials with Keystone.
	AuthUseKeystone *bool `json:"authUseKeystone,omitempty"`
}

// SwiftSpec tunes the Swift API.
type SwiftSpec struct {
	// AccountInURL expects the account's name in URLs.
	AccountInURL *bool `json:"accountInUrl,omitempty"`
	// URLPrefix is the path under which the API is served.
	URLPrefix *string `json:"urlPrefix,omitempty"`
	// VersioningEnabled allows versioned containers.
	VersioningEnabled *bool `json:"versioningEnabled,omitempty"`
}

// ObjectAuthSpec names other sources of users.
type ObjectAuthSpec struct {
	// Keystone lets the users of an OpenStack Keystone in.
	Keystone *KeystoneSpec `json:"keystone,omitempty"`
}

// KeystoneSpec asks for OpenStack Keystone.
type KeystoneSpec struct {
	// URL is Keystone's address.
	URL string `json:"url,omitempty"`
	// ServiceUserSecretName names the Secret with the gateway's credentials: OS_USERNAME, OS_PASSWORD, OS_PROJECT_NAME,
	// OS_PROJECT_DOMAIN_NAME and OS_USER_DOMAIN_NAME.
	ServiceUserSecretName string `json:"serviceUserSecretName,omitempty"`
	// AcceptedRoles are the roles that may use the store.
	AcceptedRoles []string `json:"acceptedRoles,omitempty"`
	// ImplicitTenants gives new users tenants of their own: true, false, or only for swift or s3.
	ImplicitTenants string `json:"implicitTenants,omitempty"`
	// TokenCacheSize is the number of tokens that are cached.
	TokenCacheSize *int `json:"tokenCacheSize,omitempty"`
	// RevocationInterval was the number of seconds between checks for revoked tokens, which Ceph no longer makes.
	RevocationInterval *int `json:"revocationInterval,omitempty"`
}

// ObjectSecuritySpec describes an object store's TLS and server-side encryption.
type ObjectSecuritySpec struct {
	// KMS names the Vault with the keys of SSE-KMS, which clients choose.
	KMS KMSSpec `json:"kms,omitzero"`
	// S3 names the Vault with the keys of SSE-S3, which the gateway makes for each bucket.
	S3 KMSSpec `json:"s3,omitzero"`
	// KeyRotation asks that encryption keys be rotated.
	KeyRotation KeyRotationSpec `json:"keyRotation,omitzero"`
	// Ciphers are the ciphers for TLS 1.2 and earlier.
	Ciphers []string `json:"ciphers,omitempty"`
	// CipherSuites are the cipher suites for TLS 1.3.
	CipherSuites []string `json:"cipherSuites,omitempty"`
	// TLSGroups are the groups for key exchange.
	TLSGroups []string `json:"tlsGroups,omitempty"`
	// SSLOptions picks versions and options of TLS.
	SSLOptions *SSLOptionsSpec `json:"sslOptions,omitempty"`
}

// SSLOptionsSpec picks versions and options of TLS.
type SSLOptionsSpec struct {
	// DefaultWorkarounds works around the bugs of known clients.
	DefaultWorkarounds *bool `json:"defaultWorkarounds,omitempty"`
	// NoCompression turns TLS compression off.
	NoCompression *bool `json:"noCompression,omitempty"`
	// SingleDiffieHellmanUse makes a new key for each exchange.
	SingleDiffieHellmanUse *bool `json:"singleDiffieHellmanUse,omitempty"`
	// SSLv2 allows SSL 2.
	SSLv2 *bool `json:"sslv2,omitempty"`
	// SSLv3 allows SSL 3.
	SSLv3 *bool `json:"sslv3,omitempty"`
	// TLSv10 allows TLS 1.0.
	TLSv10 *bool `json:"tlsv1_0,omitempty"`
	// TLSv11 allows TLS 1.1.
	TLSv11 *bool `json:"tlsv1_1,omitempty"`
	// TLSv12 allows TLS 1.2.
	TLSv12 *bool `json:"tlsv1_2,omitempty"`
}

// ObjectHealthCheckSpec tunes the gateways' probes.
type ObjectHealthCheckSpec struct {
	// ReadinessProbe tunes the readiness probe.
	// +kubebuilder:pruning:PreserveUnknownFields
	ReadinessProbe ProbeSpec `json:"readinessProbe,omitzero"`
	// StartupProbe tunes the startup probe.
	StartupProbe ProbeSpec `json:"startupProbe,omitzero"`
}
