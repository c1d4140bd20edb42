package csi

import (
	"slices"
	"testing"

	jsonpatch "gopkg.in/evanphx/json-patch.v4"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/settings"
)

func accessFor(spec cephv1.ClusterSpec, patch int) access {
	image := pass.Image{Version: ceph.Version{Major: 20, Minor: 2, Patch: patch}}
	return describe(&pass.Cluster{Namespace: "ns", Spec: &spec, Image: image, Settings: settings.Default()},
		[]string{"192.0.2.1:6789", "[2001:db8::1]:6789"})
}

func TestEntryHasTheDriversSpelling(t *testing.T) {
	spec := cephv1.ClusterSpec{CSI: cephv1.CSISpec{
		ReadAffinity: cephv1.ReadAffinitySpec{Enabled: true, CrushLocationLabels: []string{"rack"}},
		CephFS:       cephv1.CSICephFSSpec{FuseMountOptions: `a="b"`},
	}}
	spec.Network.Connections.Encryption.Enabled = true
	list, _, err := entries{}.with(accessFor(spec, 4))
	const want = `[{"clusterID":"ns","namespace":"ns","monitors":["192.0.2.1:3300","[2001:db8::1]:3300"],
		"cephFS":{"kernelMountOptions":"ms_mode=secure","fuseMountOptions":"a=\"b\"",
			"controllerPublishSecretRef":{"name":"rook-csi-cephfs-provisioner","namespace":"ns"}},
		"rbd":{"controllerPublishSecretRef":{"name":"rook-csi-rbd-provisioner","namespace":"ns"},
			"nodePublishSecretRef":{"name":"rook-csi-rbd-node","namespace":"ns"}},
		"readAffinity":{"enabled":true,"crushLocationLabels":["rack"]}}]`
	if err != nil || !jsonpatch.Equal([]byte(list.String()), []byte(want)) {
		t.Fatalf("got %s, %v", list, err)
	}
	if _, changed, err := list.with(accessFor(spec, 4)); changed || err != nil {
		t.Errorf("a second update changed it again: %v", err)
	}
	if rest := append(list, []byte(`{"clusterID":"other"}`)).without("ns"); rest.String() != `[{"clusterID":"other"}]` {
		t.Errorf("without the cluster: %s", rest)
	}
}

func TestReadAffinityLabels(t *testing.T) {
	spec := cephv1.ClusterSpec{CSI: cephv1.CSISpec{ReadAffinity: cephv1.ReadAffinitySpec{Enabled: true}}}
	if labels := accessFor(spec, 1).AffinityLabels; !slices.Contains(labels, "kubernetes.io/hostname") ||
		!slices.Contains(labels, "topology.rook.io/rack") {
		t.Errorf("the default is %v", labels)
	}
	if labels := accessFor(spec, 0).AffinityLabels; labels != nil {
		t.Errorf("Ceph 20.2.0 has %v", labels)
	}
}

func TestParseEntries(t *testing.T) {
	for text, valid := range map[string]bool{
		"": true, " \n": true, "null": true, "[]": true, "{}": false, "[1]": false, `[{"clusterID":1}]`: false, "[": false,
	} {
		if _, err := parseEntries(text); (err == nil) != valid {
			t.Errorf("%q: %v", text, err)
		}
	}
}
