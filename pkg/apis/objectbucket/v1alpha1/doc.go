// +k8s:deepcopy-gen=package
// +groupName=objectbucket.io
// +kubebuilder:validation:Optional

// Package v1alpha1 holds the kinds of objectbucket.io/v1alpha1, by which applications ask for S3 buckets.
package v1alpha1
