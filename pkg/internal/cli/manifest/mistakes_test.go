package manifest

import (
	"fmt"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
)

func TestOneMistakeGivesOneFinding(t *testing.T) {
	const sound = `apiVersion: ceph.rook.io/v1
kind: CephCluster
metadata: {name: main, namespace: ns}
spec:
  cephVersion: {image: "example.test/ceph:v20"}
  dataDirHostPath: /var/lib/rook
  disruptionManagement: {managePodBudgets: true}
  mon: {count: 3}
  storage: {nodes: [{name: a, deviceFilter: sdb}, {name: b, deviceFilter: sdb}, {name: c, deviceFilter: sdb}]}
---
apiVersion: ceph.rook.io/v1
kind: CephBlockPool
metadata: {name: replicapool, namespace: ns}
spec: {failureDomain: osd, replicated: {size: 4}}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: block}
provisioner: ns.rbd.csi.ceph.com
parameters: {clusterID: ns, pool: replicapool}
`
	for _, c := range [][3]string{
		{"size: 4", `size: "4"`, "spec.replicated.size"},
		{"size: 4", "sise: 4", "spec.replicated.sise"},
		{"replicated:", "replicatd:", "spec.replicatd"},
		{"failureDomain: osd", "failureDomain: 0", "spec.failureDomain"},
		{"name: replicapool, ", "", "metadata.name"},
		{"name: replicapool, ", "name: no, ", "metadata.name"},
		{"image:", "imgae:", "spec.cephVersion.imgae"},
		{"dataDirHostPath", "dataDirHostpath", "spec.dataDirHostpath"},
	} {
		before, got := map[string]bool{}, []string{}
		for _, d := range readChecked(t, sound) {
			for _, finding := range d.Findings.Warnings() {
				before[finding.Path] = true
			}
		}
		for _, d := range readChecked(t, strings.Replace(sound, c[0], c[1], 1)) {
			for _, finding := range d.Findings {
				if !before[finding.Path] {
					got = append(got, finding.Path)
				}
			}
		}
		if len(got) != 1 || got[0] != c[2] {
			t.Errorf("%q in place of %q: findings at %q, want one at %s", c[1], c[0], got, c[2])
		}
	}
}

func TestAHugeQuantityIsToldFromAHash(t *testing.T) {
	empty := func() *corev1.PersistentVolume { return &corev1.PersistentVolume{} }
	for text, refused := range map[string]bool{
		`{"spec": {"capacity": {"storage": "1e-999999999"}}}`:                                                      true,
		`{"spec": {"capacity": {"storage": 1e-999999999}}}`:                                                        true,
		`{"spec": {"capacity": {"storage": "` + strings.Repeat("9", 5000) + `Gi"}}}`:                               true,
		`{"metadata": {"labels": {"hash": "12e45678", "x": "a:3e999"}}, "spec": {"capacity": {"storage": "1e9"}}}`: false,
	} {
		if err := CheckObject([]byte(text), empty); (err != nil) != refused {
			t.Errorf("%.70s: %v", text, err)
		}
	}
}

func TestManyOfOneNameGetOneFindingEach(t *testing.T) {
	const count = 300
	var text strings.Builder
	for i := range count {
		for _, object := range []string{
			"ceph.rook.io/v1, kind: CephBlockPool, spec: {name: .mgr, replicated: {size: 3}}",
			"ceph.rook.io/v1, kind: CephClient, spec: {name: one, caps: {mon: allow r}}",
			"objectbucket.io/v1alpha1, kind: ObjectBucketClaim, spec: {bucketName: one, storageClassName: buckets}",
			"storage.k8s.io/v1, kind: StorageClass, provisioner: rbd.csi.ceph.com, parameters: {clusterID: ns, pool: typo}",
		} {
			fmt.Fprintf(&text, "---\n{metadata: {name: n%d, namespace: ns}, apiVersion: %s}\n", i, object)
		}
	}
	for _, d := range readChecked(t, text.String()) {
		if len(d.Findings) != 1 || len(d.Findings[0].Cause) > 100 {
			t.Fatalf("%s %s has %d findings: %.500s", d.Kind, d.Name, len(d.Findings), d.Findings)
		}
	}
}
