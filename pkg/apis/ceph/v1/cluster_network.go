package v1

// NetworkSpec says how daemons reach each other and are reached.
//
// +kubebuilder:pruning:PreserveUnknownFields
type NetworkSpec struct {
	// Provider is empty for the pod network, host, or multus.
	// +kubebuilder:validation:Enum="";"host";"multus"
	Provider string `json:"provider,omitempty"`
	// HostNetwork is the legacy spelling of provider: host.
	HostNetwork bool `json:"hostNetwork,omitempty"`
	// Selectors name the Multus attachments, as name, namespace/name or JSON. Keys: public, cluster.
	Selectors map[string]string `json:"selectors,omitempty"`
	// AddressRanges are Ceph's public and cluster networks, with the host and multus providers.
	AddressRanges AddressRangesSpec `json:"addressRanges,omitzero"`
	// Connections describes the protocol between daemons and clients.
	Connections ConnectionsSpec `json:"connections,omitzero"`
	// IPFamily is the family of the daemons' addresses: IPv4 or IPv6.
	// +kubebuilder:validation:Enum="IPv4";"IPv6"
	IPFamily string `json:"ipFamily,omitempty"`
	// DualStack makes daemons listen on both families.
	DualStack bool `json:"dualStack,omitempty"`
	// MultiClusterService asks that Services be exported to other Kubernetes clusters.
	MultiClusterService MultiClusterServiceSpec `json:"multiClusterService,omitzero"`

	// UnknownKeys are the keys of the decoded object that are not fields of this type.
	UnknownKeys []string `json:"-"`
}

// AddressRangesSpec holds Ceph's public and cluster networks.
type AddressRangesSpec struct {
	// Public are the CIDRs on which daemons serve clients.
	Public []string `json:"public,omitempty"`
	// Cluster are the CIDRs on which OSDs replicate.
	Cluster []string `json:"cluster,omitempty"`
}

// ConnectionsSpec describes the protocol between daemons and clients.
type ConnectionsSpec struct {
	// RequireMsgr2 makes new mons listen on port 3300 alone.
	RequireMsgr2 bool `json:"requireMsgr2,omitempty"`
	// Encryption encrypts traffic, and implies requireMsgr2.
	Encryption Toggle `json:"encryption,omitzero"`
	// Compression compresses traffic between OSDs, and implies requireMsgr2.
	Compression Toggle `json:"compression,omitzero"`
}

// MultiClusterServiceSpec asks that Services be exported to other Kubernetes clusters.
type MultiClusterServiceSpec struct {
	// Enabled asks for the export.
	Enabled bool `json:"enabled,omitempty"`
	// ClusterID names this Kubernetes cluster among the others.
	ClusterID string `json:"clusterID,omitempty"`
}
