package kube

import (
	"encoding/json"
	"fmt"
	"maps"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/internal/kube/naming"
)

// Labels and types that Rook gives its objects.
const (
	LabelApp     = "app"
	LabelCluster = "rook_cluster"
	LabelNode    = "node_name"
	LabelPaused  = "ceph.rook.io/do-not-reconcile"

	SecretType corev1.SecretType = "kubernetes.io/rook"
)

// Paused reports whether an admin has told the operator to leave obj alone.
func Paused(obj metav1.Object) bool {
	_, paused := obj.GetLabels()[LabelPaused]
	return paused
}

// Hash returns the hash of a value's JSON.
func Hash[T any](value T) string {
	encoded, err := json.Marshal(value)
	if err != nil {
		panic(fmt.Sprintf("hash a %T: %v", value, err))
	}
	return naming.HashText(string(encoded))
}

// Merged returns a new map of all entries. On a clash the later set wins.
func Merged(sets ...map[string]string) map[string]string {
	merged := map[string]string{}
	for _, set := range sets {
		maps.Copy(merged, set)
	}
	return merged
}

// OwnedBy returns the owner references of an object that goes with a resource
// of the group ceph.rook.io in the same namespace.
func OwnedBy(kind string, owner metav1.Object) []metav1.OwnerReference {
	return []metav1.OwnerReference{{
		APIVersion: "ceph.rook.io/v1", Kind: kind, Name: owner.GetName(), UID: owner.GetUID(), Controller: new(true),
	}}
}

// IsRookOwner reports whether an owner is a resource of the group ceph.rook.io.
func IsRookOwner(ref metav1.OwnerReference) bool {
	return strings.HasPrefix(ref.APIVersion, "ceph.rook.io/")
}
