package csidriver

import (
	"errors"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/kube/envelope"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/csipod"
)

const (
	annotationRecord = "corvid/driver"
	recordVersion    = 1
)

// record says that corvid runs a driver. It is an annotation of the CSIDriver, which only admins can write, and which outlives
// the operator's namespace. The DaemonSet has a copy, in case the CSIDriver is deleted.
type record struct {
	// Cluster is the namespace of the cluster that first needed the driver. The operator that watches it runs the driver.
	Cluster string `json:"cluster"`
	// Namespace holds the driver's pods.
	Namespace string `json:"namespace"`
	Image     image  `json:"image,omitzero"`

	Legacy legacy `json:"legacy,omitzero"`
	// AsFound is set while the pods' templates are still those that Rook wrote.
	AsFound bool `json:"asFound,omitempty"`
	// InPlace outlasts AsFound: the node plugins that Rook started stay until a setting reaches them.
	InPlace bool `json:"inPlace,omitempty"`
	// Predecessor is set from `corvid adopt --csi` until its node plugins belong to our DaemonSet.
	Predecessor *predecessor `json:"predecessor,omitempty"`
}

// image is what running an image of ceph-csi showed.
type image struct {
	Name string `json:"name"`
	csipod.ImageReport
}

// legacy is what a driver keeps of the one that corvid took over.
type legacy struct {
	// Settings rank below those that the admin gives.
	Settings map[string]string `json:"settings,omitempty"`
	// Flags say where the journal of existing volumes is.
	Flags []string `json:"flags,omitempty"`
	// KeyStores is the ConfigMap that describes them.
	KeyStores string `json:"keyStores,omitempty"`
	// PullSecrets are in the driver's namespace.
	PullSecrets []corev1.LocalObjectReference `json:"pullSecrets,omitempty"`
	// HostNetwork and Networks, which are Multus's, say how the controller reaches Ceph.
	HostNetwork bool   `json:"hostNetwork,omitempty"`
	Networks    string `json:"networks,omitempty"`
	// Holders is set if other pods keep the network in which volumes are mounted.
	Holders bool `json:"holders,omitempty"`
}

// predecessor names the workloads by which somebody else ran the driver.
type predecessor struct {
	DaemonSet string            `json:"daemonSet"`
	UID       types.UID         `json:"uid"`
	Selector  map[string]string `json:"selector"`
	// Controllers are Deployments, and Helpers other DaemonSets. No mount depends on them.
	Controllers []string `json:"controllers,omitempty"`
	Helpers     []string `json:"helpers,omitempty"`
}

// recordOf returns nil for an object that has none.
func recordOf(obj metav1.Object) (*record, error) {
	text, found := obj.GetAnnotations()[annotationRecord]
	if !found {
		return nil, nil
	}
	r, err := envelope.Open[record](text, recordVersion)
	if err == nil && (r == nil || r.Namespace == "") {
		err = errors.New("it names no namespace")
	}
	if err != nil {
		return nil, fmt.Errorf("annotation %s of %s cannot be read: %w", annotationRecord, obj.GetName(), err)
	}
	return r, nil
}

func (r record) stamp(obj metav1.Object) {
	// A record holds nothing that JSON cannot.
	text, _ := envelope.Seal(&r, recordVersion)
	obj.SetAnnotations(kube.Merged(obj.GetAnnotations(), map[string]string{annotationRecord: text}))
}
