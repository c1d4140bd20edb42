package csivolume

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime"
	clienttesting "k8s.io/client-go/testing"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	rookfake "github.com/corvid-operator/corvid/pkg/client/clientset/versioned/fake"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

func TestWhereAVolumeIs(t *testing.T) {
	const uuid = "11111111-2222-3333-4444-555555555555"
	type attributes = map[string]string
	places := map[string]Place{"ns": {}, "tenant": {RadosNamespace: "t"}, "team": {Group: "g"}}
	for want, given := range map[string]attributes{
		"p/csi-vol-" + uuid:    {"clusterID": "ns", "pool": "p"},
		"p/t/pre-" + uuid:      {"clusterID": "tenant", "pool": "p", "volumeNamePrefix": "pre-"},
		"p/t/0001-" + uuid:     {"clusterID": "tenant", "pool": "p", "staticVolume": "true"},
		"p/old/named":          {"clusterID": "deleted", "pool": "p", "radosNamespace": "old", "imageName": "named"},
		"fs:g/csi-vol-" + uuid: {"clusterID": "team", "fsName": "fs"},
		"fs:other/sub":         {"clusterID": "ns", "fsName": "fs", "subvolumePath": "/volumes/other/sub/1"},
		"fs:/":                 {"clusterID": "ns", "fsName": "fs", "staticVolume": "true", "rootPath": "/home"},
	} {
		volume := &corev1.PersistentVolume{}
		volume.Spec.CSI = &corev1.CSIPersistentVolumeSource{
			Driver: "x.rbd.csi.ceph.com", VolumeHandle: "0001-" + uuid, VolumeAttributes: given,
			NodeStageSecretRef: &corev1.SecretReference{Namespace: "ns", Name: "rook-csi-rbd-node"},
		}
		found := describeAll([]*corev1.PersistentVolume{volume}, nil, "ns", places)
		if len(found) != 1 || IsOf(volume, "another", map[string]Place{"another": {}}) {
			t.Fatalf("%v is not of its own cluster alone", given)
		}
		got := found[0].Image.String()
		if v := found[0]; v.Filesystem != "" {
			got = v.Filesystem + ":" + v.Group + "/" + v.Subvolume
		}
		if got != want {
			t.Errorf("%v is at %s, want %s", given, got, want)
		}
	}
}

func TestAClusterHasItsPlaceWithoutTheCRDs(t *testing.T) {
	rook := rookfake.NewSimpleClientset()
	rook.PrependReactor("list", "*", func(action clienttesting.Action) (bool, runtime.Object, error) {
		return true, nil, apierrors.NewNotFound(cephv1.Resource(action.GetResource().Resource), "")
	})
	client := &kube.Client{Clientsets: kube.Clientsets{Rook: rook}}
	if places, err := Places(t.Context(), client, "ns"); err != nil || len(places) != 1 {
		t.Errorf("got %v, %v", places, err)
	}
}
