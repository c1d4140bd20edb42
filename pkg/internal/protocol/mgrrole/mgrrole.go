// Package mgrrole is the protocol by which the operator and each mgr's sidecar share the label that
// the mgr Services select.
//
// A mgr that is cut off from the mons goes on believing that it is active. So the operator records
// the epoch of the mgr map behind each correction, and a sidecar claims the role only on a map that
// is no older.
package mgrrole

import (
	"strconv"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// The pod label and its values.
const (
	Label   = "mgr_role"
	Active  = "active"
	Standby = "standby"
)

const epochAnnotation = "corvid/mgr-map-epoch"

// Reading is a mgr's role according to one mgr map.
type Reading struct {
	Active bool
	Epoch  uint64
}

// Role returns the label value for the reading.
func (r Reading) Role() string {
	if r.Active {
		return Active
	}
	return Standby
}

// Matches reports whether the pod's label agrees with the reading.
func (r Reading) Matches(pod *corev1.Pod) bool { return pod.Labels[Label] == r.Role() }

// Outdated reports whether the reading claims the active role on an older map than the one that last set the label.
func (r Reading) Outdated(pod *corev1.Pod) bool {
	recorded, err := strconv.ParseUint(pod.Annotations[epochAnnotation], 10, 64)
	return r.Active && err == nil && r.Epoch < recorded
}

// Apply gives the pod this role in memory.
func (r Reading) Apply(pod *corev1.Pod) {
	metav1.SetMetaDataLabel(&pod.ObjectMeta, Label, r.Role())
	if r.Epoch > 0 { // a standby's socket gives no epoch
		metav1.SetMetaDataAnnotation(&pod.ObjectMeta, epochAnnotation, strconv.FormatUint(r.Epoch, 10))
	}
}
