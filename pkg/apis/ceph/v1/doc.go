// +k8s:deepcopy-gen=package
// +groupName=ceph.rook.io
// +kubebuilder:validation:Optional

// Package v1 holds the kinds of ceph.rook.io/v1, which are Rook's, field for field.
package v1
