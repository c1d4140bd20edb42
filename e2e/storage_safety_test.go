package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/corvid-operator/corvid/e2e/harness"
	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

const safetyManifest = `
apiVersion: ceph.rook.io/v1
kind: CephBlockPool
metadata: {name: plain}
spec: {replicated: {size: 1}}
---
apiVersion: ceph.rook.io/v1
kind: CephBlockPool
metadata: {name: kept}
spec: {replicated: {size: 1}, quotas: {maxSize: 1Gi}}
---
apiVersion: ceph.rook.io/v1
kind: CephBlockPool
metadata: {name: ballast, annotations: {rook.io/force-deletion: "true"}}
spec: {replicated: {size: 1}}
---
apiVersion: ceph.rook.io/v1
kind: CephFilesystem
metadata: {name: files}
spec:
  metadataPool: {replicated: {size: 1}}
  dataPools: [{replicated: {size: 1}}]
  metadataServer: {activeCount: 1}
---
apiVersion: ceph.rook.io/v1
kind: CephObjectStore
metadata: {name: objects}
spec:
  metadataPool: {replicated: {size: 1}}
  dataPool: {replicated: {size: 1}}
  gateway: {port: 80, rgwConfig: {rgw_thread_pool_size: "32"}}
`

func TestK7K9DataOutlivesDeletionsAndFullDisks(t *testing.T) {
	r := newStorageRig(t, harness.Options{Budget: 12 * time.Minute})
	r.Apply(safetyManifest)
	r.ready("cephblockpools/plain", "cephblockpools/kept", "cephblockpools/ballast", "cephfilesystems/files", "cephobjectstores/objects")
	check := r.sample()
	for _, part := range []struct {
		name string
		run  func(storageRig, func())
	}{
		{"objects hold a pool", storageRig.objectsHoldAPool}, {"files hold a filesystem", storageRig.filesHoldAFilesystem},
		{"ways out of a full cluster", storageRig.waysOutOfAFullCluster}, {"what is empty goes", storageRig.whatIsEmptyGoes},
	} {
		t.Run(part.name, func(sub *testing.T) {
			r.T = sub
			defer func() { r.T = t }()
			part.run(r, check)
		})
	}
}

func (r storageRig) objectsHoldAPool(check func()) {
	const pool = "cephblockpools/plain"
	r.c.Tool("rados", "-p", "plain", "-N", "team", "put", "ledger", "in")
	r.delete(pool)
	r.await(pool, "PoolNotEmpty", "the objects team/ledger, and about 1.0 MiB")
	r.c.Tool("rados", "-p", "plain", "-N", "team", "get", "ledger", "out")
	check()

	r.Must(r.c.Query(nil, "config set", "who", "global", "name", "mon_allow_pool_delete", "value", "false"))
	r.c.Tool("rados", "-p", "plain", "-N", "team", "rm", "ledger")
	r.await(pool, "UnsafeStepRefused", "mon_allow_pool_delete is false")
	r.Must(r.c.Query(nil, "config rm", "who", "global", "name", "mon_allow_pool_delete"))
	r.gone(pool)
	r.expect("mon_allow_pool_delete", strings.TrimSpace(r.c.Ceph("config", "get", "mon", "mon_allow_pool_delete")), "false")
}

func (r storageRig) inFilesystem(script string) { r.c.Tool("bash", "-ec", storageMountScript+script) }

// filesHoldAFilesystem leaves the deletion held by mnt/private/thesis.
func (r storageRig) filesHoldAFilesystem(check func()) {
	const fs = "cephfilesystems/files"
	// Only the MDS's journal knows of this file, and only its owner may list it.
	r.inFilesystem("mkdir -m 700 mnt/private; touch mnt/private/empty; chown -R 1234 mnt/private")
	r.expect("the data pool's objects", strings.TrimSpace(r.c.Tool("rados", "-p", "files-data0", "ls")), "")
	r.delete(fs)
	r.await(fs, "ObjectHasDependents", "holds /private/empty, and about 0 B in 1 file")
	r.inFilesystem("mkdir mnt/private/.snap/monday; rm mnt/private/empty")
	r.await(fs, "ObjectHasDependents", "the snapshots /private/.snap/monday")
	r.inFilesystem("dd if=in of=mnt/private/thesis conv=fsync bs=1M; rmdir mnt/private/.snap/monday")
	r.await(fs, "ObjectHasDependents", "holds /private/thesis, and about 1.0 MiB")
	r.inFilesystem("cp mnt/private/thesis out")
	check()
}

// fillUp makes the first OSD full by this many MiB. Lowering the ratios spares the lab a disk's worth of writes.
func (r storageRig) fillUp(excessMiB int) {
	r.T.Helper()
	var df struct {
		Nodes []struct {
			KB   float64
			Used float64 `json:"kb_used"`
		}
	}
	// An OSD reports its usage every five seconds.
	time.Sleep(10 * time.Second)
	r.Must(r.c.Query(&df, "osd df"))
	r.setFullRatio((df.Nodes[0].Used - float64(excessMiB<<10)) / df.Nodes[0].KB)
	r.Logf("status says: %s", r.c.WaitForReason("OSDsFull", time.Minute).Message)
	r.c.WaitFor("the cluster names the OSD and the ways out", time.Minute, func(s cephv1.ClusterStatus) bool {
		return s.Ceph.Health == "HEALTH_ERR" && s.State == cephv1.StateError && strings.Contains(s.Message, "osd.0; add a disk")
	})
}

func (r storageRig) setFullRatio(ratio float64) {
	r.c.Edit(func(s *cephv1.ClusterSpec) {
		s.Storage.NearFullRatio, s.Storage.BackfillFullRatio, s.Storage.FullRatio = new(ratio*0.98), new(ratio*0.99), &ratio
	})
}

func (r storageRig) takesWrites() {
	r.T.Helper()
	r.c.WaitReady()
	r.c.Tool("rados", "-p", "kept", "put", "probe", "in")
}

func (r storageRig) waysOutOfAFullCluster(check func()) {
	r.bucketClass("delete", "Delete", "")
	claim := r.claim("scratch", "delete", "bucketName: scratch")
	r.ready(claim)
	client, bucket := r.claimed("scratch", nil)
	r.put(client, bucket, "hello")
	r.c.Tool("rbd", "import", "in", "kept/precious")
	r.c.Tool("rbd", "import", "in", "kept/scratch")
	r.Must(os.WriteFile(filepath.Join(r.c.ClientDir(), "ballast"), []byte(strings.Repeat("ballast\n", 32<<20)), 0o600))
	r.c.Tool("rbd", "import", "ballast", "kept/ballast")
	r.c.Tool("rbd", "import", "ballast", "ballast/ballast")

	r.fillUp(128)
	if _, err := r.c.TryTool("timeout", "3", "rados", "-p", "kept", "put", "probe", "in"); err == nil {
		r.T.Fatal("the full cluster took a write")
	}
	r.Kubectl("patch", "cephblockpools/kept", "--type=merge", `-p={"spec":{"quotas":{"maxSize":"2Gi"}}}`)
	r.await("cephblockpools/kept", "PoolFull", "writes have stopped")
	var quota struct {
		Bytes int64 `json:"quota_max_bytes"`
	}
	r.Must(r.c.Query(&quota, "osd pool get-quota", "pool", "kept"))
	r.expect("the quota", fmt.Sprint(quota.Bytes), fmt.Sprint(2<<30))
	r.c.Tool("rbd", "rm", "kept/scratch")
	r.delete(claim)
	r.gone(claim)
	_, deleted := r.activeMDS()
	r.Kubectl("delete", "deployment/rook-ceph-mds-files-a", "deployment/rook-ceph-rgw-objects-a")
	r.Eventually("a new MDS is active, and the gateway has a Deployment", 2*time.Minute, func() error {
		if _, gid := r.activeMDS(); gid == 0 || gid == deleted {
			return fmt.Errorf("the active one has gid %d", gid)
		}
		return r.KubectlCommand("get", "deployment/rook-ceph-rgw-objects-a").Run()
	})
	r.await("cephfilesystems/files", "ObjectHasDependents", "/private/thesis")
	r.expect("Ceph's health through all that", r.c.Get().Status.Ceph.Health, "HEALTH_ERR")
	r.delete("cephblockpools/ballast")
	r.gone("cephblockpools/ballast")
	r.takesWrites()

	r.fillUp(16)
	r.setFullRatio(0.97)
	r.takesWrites()

	r.fillUp(16)
	// At so low a ratio, a second disk of the same size is filled by what moves to it.
	disk := r.AddDiskOf(36, "n2")
	r.c.Edit(func(s *cephv1.ClusterSpec) { harness.ListDisk(s, disk) })
	r.takesWrites()
	r.setFullRatio(0.95)
	r.c.Tool("rbd", "export", "kept/precious", "out")
	check()
	r.inFilesystem("cp mnt/private/thesis out")
	check()
}

func (r storageRig) whatIsEmptyGoes(func()) {
	r.setFullRatio(0.95)
	r.ready("cephobjectstores/objects")
	r.inFilesystem("rm mnt/private/thesis")
	r.delete("cephobjectstores/objects")
	r.gone("cephfilesystems/files", "cephobjectstores/objects")
	var pools []string
	r.Must(r.c.Query(&pools, "osd pool ls"))
	for _, pool := range pools {
		if strings.HasPrefix(pool, "files-") || strings.HasPrefix(pool, "objects.") {
			r.T.Errorf("pool %s is left", pool)
		}
	}
}
