package kube

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"maps"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"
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

// NameFor puts a node's or a claim's name into format's one %s. If the result
// would pass 63 characters, the name's hash takes its place, as in Rook.
func NameFor(format, name string) string {
	return NameWithin(validation.DNS1035LabelMaxLength, format, name)
}

// NameWithin is NameFor with another limit.
func NameWithin(limit int, format, name string) string {
	if full := fmt.Sprintf(format, name); len(full) <= limit {
		return full
	}
	return fmt.Sprintf(format, HashText(name))
}

// LabelValue returns text, or its hash if a label cannot hold it.
func LabelValue(text string) string {
	if len(validation.IsValidLabelValue(text)) == 0 {
		return text
	}
	return HashText(text)
}

// HashText returns the first 16 bytes of text's SHA-256, in hex.
func HashText(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:16])
}

// Hash returns the hash of a value's JSON.
func Hash[T any](value T) string {
	encoded, err := json.Marshal(value)
	if err != nil {
		panic(fmt.Sprintf("hash a %T: %v", value, err))
	}
	return HashText(string(encoded))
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
