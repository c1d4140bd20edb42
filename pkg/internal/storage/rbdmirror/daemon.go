// Package rbdmirror reconciles CephRBDMirrors, and the mirroring of pools and RADOS namespaces.
package rbdmirror

import (
	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
	"github.com/corvid-operator/corvid/pkg/internal/storage/mirrordaemon"
)

// Kind describes CephRBDMirror to the loop.
func Kind() storage.Kind[*cephv1.CephRBDMirror] {
	return mirrordaemon.Mirror[*cephv1.CephRBDMirror]{
		Resource: kinds.RBDMirrors, Type: kinds.RBDMirror, ID: "a", Deployment: kinds.RBDMirror.App() + "-a",
		Program: "rbd-mirror", Entity: "client.rbd-mirror.a", Caps: ceph.Caps{"mon": "profile rbd-mirror", "osd": "profile rbd"},
		Pod: func(m *cephv1.CephRBDMirror) storage.PodSettings {
			return storage.PodSettings{
				Placement: m.Spec.Placement, Annotations: m.Spec.Annotations, Labels: m.Spec.Labels,
				Resources: m.Spec.Resources, PriorityClass: m.Spec.PriorityClassName,
			}
		},
		Replicas: func(m *cephv1.CephRBDMirror) int32 { return int32(m.Spec.Count) },
		Key:      func(m *cephv1.CephRBDMirror) *cephv1.CephxStatus { return &m.Status.Cephx.Daemon },
		Also:     checkOlderPeers,
	}.Kind()
}
