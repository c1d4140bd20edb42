package e2e

import (
	"bytes"
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/corvid-operator/corvid/e2e/harness"
	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

const storageManifest = `
apiVersion: ceph.rook.io/v1
kind: CephBlockPool
metadata: {name: blocks}
spec:
  replicated: {size: 1}
  compressionMode: passive
  quotas: {maxSize: 1Gi}
  enableRBDStats: true
---
apiVersion: ceph.rook.io/v1
kind: CephBlockPool
metadata: {name: shared}
spec: {replicated: {size: 1}, application: rgw}
---
apiVersion: ceph.rook.io/v1
kind: CephClient
metadata: {name: app}
spec:
  caps: {mon: profile rbd, osd: profile rbd pool=blocks}
---
apiVersion: ceph.rook.io/v1
kind: CephFilesystem
metadata: {name: files}
spec:
  metadataPool: {replicated: {size: 1}}
  dataPools: [{replicated: {size: 1}}]
  metadataServer: {activeCount: 1, activeStandby: true}
---
apiVersion: ceph.rook.io/v1
kind: CephObjectStore
metadata: {name: objects}
spec:
  metadataPool: {replicated: {size: 1}}
  dataPool: {replicated: {size: 1}}
  gateway: {securePort: 443, sslCertificateRef: gateway-tls, opsLogSidecar: {}, rgwConfig: {rgw_thread_pool_size: "32"}}
---
apiVersion: ceph.rook.io/v1
kind: CephObjectStore
metadata: {name: lodger}
spec:
  sharedPools: {metadataPoolName: shared, dataPoolName: shared}
  gateway: {port: 80, rgwConfig: {rgw_thread_pool_size: "32"}}
---
apiVersion: ceph.rook.io/v1
kind: CephObjectStoreUser
metadata: {name: alice}
spec:
  store: lodger
  quotas: {maxBuckets: 2, maxSize: 1Gi}
  capabilities: {bucket: read, usage: "read, write"}
`

// storageRig is a small cluster with the means to watch its storage resources.
type storageRig struct {
	*harness.Lab
	c *harness.Cluster
}

func newStorageRig(t testing.TB, options harness.Options) storageRig {
	lab := harness.New(t, options)
	c := lab.Cluster(harness.Small)
	// Splitting PGs would take most of the machine.
	c.Spec.CephConfig["global"]["osd_pool_default_pg_autoscale_mode"], c.Spec.CephConfig["global"]["osd_pool_default_pg_num"] = "off", "8"
	c.Create()
	c.WaitReady()
	return storageRig{lab, c}
}

func storageResource(plural string) schema.GroupVersionResource {
	if plural == "objectbucketclaims" {
		return schema.GroupVersionResource{Group: "objectbucket.io", Version: "v1alpha1", Resource: plural}
	}
	return cephv1.SchemeGroupVersion.WithResource(plural)
}

// await waits until "plural/name" gives the reason, with a message that says this.
func (r storageRig) await(resource, reason, says string) {
	r.T.Helper()
	plural, name, _ := strings.Cut(resource, "/")
	r.Eventually(resource+" gives "+reason, 3*time.Minute, func() error {
		raw, err := r.Dynamic.Resource(storageResource(plural)).Namespace(r.Namespace).Get(r.Ctx, name, metav1.GetOptions{})
		var obj struct {
			Status cephv1.ResourceStatus `json:"status"`
		}
		if err == nil {
			err = runtime.DefaultUnstructuredConverter.FromUnstructured(raw.Object, &obj)
		}
		if err != nil {
			return err
		}
		ready := cephv1.FindCondition(obj.Status.Conditions, cephv1.ConditionReady)
		if ready == nil || ready.Reason != reason || ready.ObservedGeneration != raw.GetGeneration() ||
			!strings.Contains(ready.Message, says) {
			return fmt.Errorf("its status is %+v", obj.Status)
		}
		return nil
	})
}

func (r storageRig) ready(resources ...string) {
	r.T.Helper()
	for _, resource := range resources {
		r.await(resource, "Settled", "")
	}
}

func (r storageRig) delete(resources ...string) {
	r.Kubectl(append([]string{"delete", "--wait=false"}, resources...)...)
}

func (r storageRig) gone(resources ...string) {
	r.T.Helper()
	for _, resource := range resources {
		plural, name, _ := strings.Cut(resource, "/")
		r.Eventually(resource+" is gone", 2*time.Minute, func() error {
			obj, err := r.Dynamic.Resource(storageResource(plural)).Namespace(r.Namespace).Get(r.Ctx, name, metav1.GetOptions{})
			if err == nil {
				return fmt.Errorf("its status is %v", obj.Object["status"])
			}
			return harness.IgnoreMissing(err)
		})
	}
}

func (r storageRig) secret(name, key string) string {
	secret, err := r.Kube.CoreV1().Secrets(r.Namespace).Get(r.Ctx, name, metav1.GetOptions{})
	r.Must(err)
	return string(secret.Data[key])
}

// sample writes random bytes where Ceph's tools find them as "in", and returns a check of what they wrote to "out".
func (r storageRig) sample() func() {
	data := make([]byte, 1<<20)
	_, err := rand.Read(data)
	r.Must(err)
	r.Must(os.MkdirAll(r.c.ClientDir(), 0o700))
	r.Must(os.WriteFile(filepath.Join(r.c.ClientDir(), "in"), data, 0o600))
	return func() {
		r.T.Helper()
		out := filepath.Join(r.c.ClientDir(), "out")
		got, err := os.ReadFile(out)
		r.Must(err)
		r.Must(os.Remove(out))
		if !bytes.Equal(got, data) {
			r.T.Fatalf("read back %d bytes that are not the %d written", len(got), len(data))
		}
	}
}

func TestStorage(t *testing.T) {
	r := newStorageRig(t, harness.Options{Budget: 12 * time.Minute})
	roots := r.createCertificate("gateway-tls")
	r.Apply(storageManifest)
	// Each part goes on after another has failed, since the cluster is dear.
	for _, part := range []struct {
		name string
		run  func(storageRig)
	}{
		{"block", storageRig.block}, {"file", storageRig.file},
		{"object", func(r storageRig) { r.object(roots) }}, {"shared pools", storageRig.sharedPools},
		{"pool shapes", storageRig.poolShapes},
	} {
		t.Run(part.name, func(sub *testing.T) {
			r.T = sub
			defer func() { r.T = t }()
			part.run(r)
		})
	}
	var pools []string
	r.Must(r.c.Query(&pools, "osd pool ls"))
	if slices.Sort(pools); !slices.Equal(pools, []string{".mgr", ".rgw.root"}) {
		t.Errorf("the pools %v are left", pools)
	}
}

func (r storageRig) block() {
	r.ready("cephblockpools/blocks", "cephblockpools/shared", "cephclients/app")
	r.c.Tool("rados", "-p", "blocks", "stat", "rbd_info")
	check, key := r.sample(), r.secret("rook-ceph-client-app", "userKey")
	r.Must(os.WriteFile(filepath.Join(r.c.ClientDir(), "app.conf"),
		fmt.Appendf(r.clientConfig(), "\n[client.app]\nkey = %s\n", key), 0o600))
	asApp := func(args ...string) []string { return append([]string{"--conf=app.conf", "--id=app"}, args...) }
	r.c.Tool("rbd", asApp("import", "in", "blocks/disk")...)
	r.c.Tool("rbd", asApp("export", "blocks/disk", "out")...)
	check()
	if _, err := r.c.TryTool("rados", asApp("-p", "shared", "put", "trespass", "in")...); err == nil ||
		!strings.Contains(err.Error(), "not permitted") {
		r.T.Errorf("the client's write to another pool gave %v", err)
	}

	r.delete("cephblockpools/blocks", "cephclients/app")
	r.await("cephblockpools/blocks", "PoolNotEmpty", "the images disk")
	r.c.Tool("rbd", "trash", "mv", "blocks/disk")
	r.await("cephblockpools/blocks", "PoolNotEmpty", "in the trash")
	r.c.Tool("rbd", "trash", "purge", "blocks")
	r.gone("cephblockpools/blocks", "cephclients/app")
	if err := r.c.Query(nil, "auth get", "entity", "client.app"); err == nil {
		r.T.Error("client.app is still in Ceph")
	}
}

func (r storageRig) clientConfig() []byte {
	config, err := os.ReadFile(filepath.Join(r.c.ClientDir(), "ceph.conf"))
	r.Must(err)
	return config
}

// The tool has a mount namespace of its own, and gets a /dev with nothing but these three.
const storageMountScript = `mount -t tmpfs dev /dev
mknod /dev/fuse c 10 229; mknod /dev/null c 1 3; mknod /dev/urandom c 1 9
mkdir -p mnt
ceph-fuse -f --admin-socket= --log-file=fuse.log mnt >fuse.out 2>&1 &
trap 'umount mnt || kill $!; wait' EXIT
until mountpoint -q mnt; do kill -0 $! || { cat fuse.out >&2; exit 1; }; sleep 0.2; done
`

const storageFuseScript = storageMountScript + `dd if="$1" of="$2" bs=1M conv=fsync`

func (r storageRig) activeMDS() (name string, gid int64) {
	var dump struct {
		Filesystems []struct {
			MDSMap struct {
				Info map[string]struct {
					Name, State string
					GID         int64
				}
			}
		}
	}
	r.Must(r.c.Query(&dump, "fs dump"))
	for _, mds := range dump.Filesystems[0].MDSMap.Info {
		if mds.State == "up:active" {
			return mds.Name, mds.GID
		}
	}
	return "", 0
}

func (r storageRig) file() {
	r.ready("cephfilesystems/files")
	check := r.sample()
	r.c.Tool("bash", "-ec", storageFuseScript, "-", "in", "mnt/file")
	name, killed := r.activeMDS()
	r.Signal(r.c.Pods("mds=" + name)[0], syscall.SIGKILL)
	r.Eventually("another MDS is active", 2*time.Minute, func() error {
		if _, gid := r.activeMDS(); gid == 0 || gid == killed {
			return fmt.Errorf("the active one has gid %d", gid)
		}
		return nil
	})
	r.c.Tool("bash", "-ec", storageFuseScript, "-", "mnt/file", "out")
	check()

	r.Must(r.c.Query(nil, "fs subvolume create", "vol_name", "files", "group_name", "csi", "sub_name", "volume"))
	r.delete("cephfilesystems/files")
	r.await("cephfilesystems/files", "ObjectHasDependents", "csi/volume")
	r.Must(r.c.Query(nil, "fs subvolume rm", "vol_name", "files", "group_name", "csi", "sub_name", "volume"))
	r.await("cephfilesystems/files", "ObjectHasDependents", "holds /file")
	r.inFilesystem("rm mnt/file")
	r.gone("cephfilesystems/files")
}

// poolShapes needs more OSDs to store anything, and shows only that Ceph takes the rules.
func (r storageRig) poolShapes() {
	r.Apply(`
apiVersion: ceph.rook.io/v1
kind: CephBlockPool
metadata: {name: coded, annotations: {rook.io/force-deletion: "true"}}
spec: {erasureCoded: {dataChunks: 2, codingChunks: 1}, deviceClass: none}
---
apiVersion: ceph.rook.io/v1
kind: CephBlockPool
metadata: {name: pairs, annotations: {rook.io/force-deletion: "true"}}
spec: {replicated: {size: 4, replicasPerFailureDomain: 2, subFailureDomain: osd}, application: test}`)
	r.await("cephblockpools/coded", "CephRefused", "device class none")
	r.Kubectl("patch", "cephblockpools/coded", "--type=merge", `-p={"spec":{"deviceClass":null}}`)
	// Both are made, though this cluster's one OSD cannot serve them.
	r.await("cephblockpools/coded", "PoolUnplaceable", "needs 3 hosts")
	r.await("cephblockpools/pairs", "PoolUnplaceable", "needs 2 hosts")
	r.Kubectl("patch", "cephblockpools/coded", "--type=merge", `-p={"spec":{"failureDomain":"osd","enableCrushUpdates":true}}`)
	r.await("cephblockpools/coded", "PoolUnplaceable", "needs 3 OSDs")
	for pool, want := range map[string]string{"coded": "choose_indep osd", "pairs": "choose_firstn host choose_firstn osd"} {
		var uses struct {
			Rule string `json:"crush_rule"`
		}
		var rule struct{ Steps []struct{ Op, Type string } }
		r.Must(r.c.Query(&uses, "osd pool get", "pool", pool, "var", "crush_rule"))
		r.Must(r.c.Query(&rule, "osd crush rule dump", "name", uses.Rule))
		var choices []string
		for _, step := range rule.Steps {
			if step.Type != "" {
				choices = append(choices, step.Op, step.Type)
			}
		}
		if got := strings.Join(choices, " "); got != want {
			r.T.Errorf("the rule of pool %s is %q, not %q", pool, got, want)
		}
	}
	r.delete("cephblockpools/coded", "cephblockpools/pairs")
	r.gone("cephblockpools/coded", "cephblockpools/pairs")
}
