// Package fsmirror reconciles CephFilesystemMirrors, and the mirroring of filesystems: tokens, peers and snapshot schedules.
package fsmirror

import (
	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
	"github.com/corvid-operator/corvid/pkg/internal/storage/mirrordaemon"
)

// Kind describes CephFilesystemMirror to the loop.
func Kind() storage.Kind[*cephv1.CephFilesystemMirror] {
	return mirrordaemon.Mirror[*cephv1.CephFilesystemMirror]{
		Resource: kinds.FilesystemMirrors, Type: kinds.FSMirror, ID: string(kinds.FSMirror), Deployment: kinds.FSMirror.App(),
		Program: "cephfs-mirror", Entity: "client.fs-mirror",
		Caps: ceph.Caps{
			"mon": "allow profile cephfs-mirror", "mgr": "allow r", "mds": "allow r",
			"osd": "allow rw tag cephfs metadata=*, allow r tag cephfs data=*",
		},
		Pod: func(m *cephv1.CephFilesystemMirror) storage.PodSettings {
			return storage.PodSettings{
				Placement: m.Spec.Placement, Annotations: m.Spec.Annotations, Labels: m.Spec.Labels,
				Resources: m.Spec.Resources, PriorityClass: m.Spec.PriorityClassName,
			}
		},
		Key: func(m *cephv1.CephFilesystemMirror) *cephv1.CephxStatus { return &m.Status.Cephx.Daemon },
	}.Kind()
}
