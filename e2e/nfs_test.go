package e2e

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/e2e/harness"
	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

const (
	nfsShare    = "cephnfses/share"
	nfsManifest = `
apiVersion: ceph.rook.io/v1
kind: CephFilesystem
metadata: {name: files}
spec:
  metadataPool: {replicated: {size: 1}}
  dataPools: [{replicated: {size: 1}}]
  metadataServer: {activeCount: 1}
---
apiVersion: ceph.rook.io/v1
kind: CephNFS
metadata: {name: share}
spec:
  server: {active: 1, logLevel: NIV_EVENT}
`
)

// inParts runs each part as a subtest, and goes on after one that fails.
func (r storageRig) inParts(t *testing.T, parts ...namedPart) {
	for _, part := range parts {
		t.Run(part.name, func(sub *testing.T) {
			r.T = sub
			defer func() { r.T = t }()
			part.run()
		})
	}
}

type namedPart struct {
	name string
	run  func()
}

func (r storageRig) patchNFS(spec string) {
	r.Kubectl("patch", nfsShare, "--type=merge", "-p", `{"spec":`+spec+`}`)
}

func (r storageRig) nfsAddress(server string) string {
	return strings.TrimSpace(r.Kubectl("get", "service", "rook-ceph-nfs-share-"+server, "-o=jsonpath={.spec.clusterIP}"))
}

// nfsPod waits for a server's ready pod, other than the one given.
func (r storageRig) nfsPod(server string, not corev1.Pod) (pod corev1.Pod) {
	r.T.Helper()
	r.Eventually("server "+server+" has a new pod", 4*time.Minute, func() error {
		pods := r.c.Pods("ceph_nfs=share,instance=" + server)
		if len(pods) != 1 || pods[0].UID == not.UID || !harness.PodReady(pods[0]) {
			return errors.New(r.Kubectl("get", "pods", "-l=ceph_nfs=share"))
		}
		pod = pods[0]
		return nil
	})
	return pod
}

func (r storageRig) exportFiles(pseudo string, more ...string) {
	r.c.Ceph(append([]string{"nfs", "export", "create", "cephfs", "--cluster-id=share", "--fsname=files", "--pseudo-path=" + pseudo},
		more...)...)
}

// awaitExport asks the server itself, over its bus. It lists an export, by its id, once it has mounted the filesystem for it.
func (r storageRig) awaitExport(server, id string) {
	r.T.Helper()
	r.Eventually("server "+server+" has the export "+id, 2*time.Minute, func() error {
		exports, err := r.KubectlCommand("exec", "deploy/rook-ceph-nfs-share-"+server, "-c", "nfs-ganesha", "--", "dbus-send", "--system",
			"--print-reply", "--dest=org.ganesha.nfsd", "/org/ganesha/nfsd/ExportMgr",
			"org.ganesha.nfsd.exportmgr.ShowExports").CombinedOutput()
		if err == nil && !strings.Contains(string(exports), "uint16 "+id+"\n") {
			err = fmt.Errorf("it answers %s", strings.Join(strings.Fields(string(exports)), " "))
		}
		return err
	})
}

// nfsDriverOnly keeps the node plugin to the one node that can mount.
var nfsDriverOnly = map[string]string{
	"ROOK_CSI_ENABLE_CEPHFS": "false", "CSI_NFS_PLUGIN_NODE_AFFINITY": corev1.LabelHostname + "=" + harness.GuestNode,
}

// claimOverNFS returns once the claim "shared" is bound.
func (r storageRig) claimOverNFS() {
	class := r.c.Class("nfs", "nfs", map[string]string{"nfsCluster": "share", "server": r.nfsAddress("a"), "fsName": "files"})
	r.Claim("shared", class, "1Gi", harness.Shared)
	r.WaitBound("shared")
}

// graceTable tries again, since Debian's build of the tool now and then ends with a segmentation fault.
func (r storageRig) graceTable() (table string) {
	r.T.Helper()
	r.Eventually("Ganesha's tool reads the grace database", time.Minute, func() (err error) {
		table, err = r.c.TryTool("ganesha-rados-grace", "--cephconf", "ceph.conf", "--pool", ".nfs", "--ns", "share")
		return err
	})
	return table
}

// TestNFSServers has no client. TestNFSWithAKernelClient has, and needs the guest.
func TestNFSServers(t *testing.T) {
	withDriver := os.Getenv("CORVID_LAB_CSI") != ""
	r := newStorageRig(t, harness.Options{CSI: withDriver, Budget: 20 * time.Minute, Settings: nfsDriverOnly})
	r.Apply(nfsManifest)
	r.ready("cephfilesystems/files", nfsShare)
	r.exportFiles("/files")
	r.awaitExport("a", "1")

	r.inParts(t, namedPart{"a claim", func() {
		if !withDriver {
			r.T.Skip("needs ceph-csi")
		}
		r.claimOverNFS()
		r.awaitExport("a", "2")
		r.DeleteClaim("shared")
		r.expect("the exports", strings.Join(strings.Fields(r.c.Ceph("nfs", "export", "ls", "share")), ""), `["/files"]`)
	}}, namedPart{"scaled", func() {
		r.patchNFS(`{"server":{"active":2}}`)
		r.ready(nfsShare)
		r.awaitExport("b", "1")
		if table := r.graceTable(); !strings.Contains(table, "share.b") {
			r.T.Errorf("Ganesha's own tool does not list the second server:\n%s", table)
		}
	}}, namedPart{"keys rotate", func() {
		a, b := r.nfsPod("a", corev1.Pod{}), r.nfsPod("b", corev1.Pod{})
		old := r.secret("rook-ceph-nfs-share-b-keyring", "keyring")
		r.c.Edit(func(s *cephv1.ClusterSpec) {
			s.Security.Cephx.Daemon.KeyRotationPolicy, s.Security.Cephx.Daemon.KeyGeneration = cephv1.KeyGenerationPolicy, 2
		})
		r.c.WaitFor("the keys are rotated", 8*time.Minute, func(s cephv1.ClusterStatus) bool { return s.Cephx.Admin.KeyGeneration == 2 })
		r.nfsPod("a", a)
		if r.nfsPod("b", b); r.secret("rook-ceph-nfs-share-b-keyring", "keyring") == old {
			r.T.Error("the second server has its old key")
		}
		r.awaitExport("b", "1")
	}}, namedPart{"scaled down", func() {
		r.ready(nfsShare)
		epochs, _, _ := strings.Cut(r.graceTable(), "\n")
		r.patchNFS(`{"server":{"active":1}}`)
		r.Eventually("the second server has gone", 2*time.Minute, func() error {
			if pods := r.c.Pods("ceph_nfs=share"); len(pods) != 1 {
				return fmt.Errorf("there are %d pods", len(pods))
			}
			return nil
		})
		if table := r.graceTable(); strings.Contains(table, "share.b") || !strings.HasPrefix(table, epochs+"\n") {
			r.T.Errorf("the server is still a member, or started a grace period after %s:\n%s", epochs, table)
		}
	}}, namedPart{"frozen", func() {
		pod := r.nfsPod("a", corev1.Pod{})
		r.Signal(pod, syscall.SIGSTOP)
		r.await(nfsShare, "DaemonStarting", "rook-ceph-nfs-share-a")
		r.Signal(pod, syscall.SIGCONT)
		r.ready(nfsShare)
	}}, namedPart{"deleted", func() {
		r.Kubectl("delete", nfsShare, "--wait=false", "--cascade=foreground")
		r.await(nfsShare, "ObjectHasDependents", "export-1")
		r.awaitExport("a", "1")
		r.nfsAddress("a")
		r.c.Ceph("nfs", "export", "rm", "share", "/files")
		r.gone(nfsShare)
		left := strings.Fields(r.c.Tool("rados", "-p", ".nfs", "--all", "ls") + r.Kubectl("get", "deploy,svc,cm,secret", "-o=name"))
		if left = slices.DeleteFunc(left, func(name string) bool { return !strings.Contains(name, "share") }); len(left) > 0 {
			r.T.Errorf("left behind: %v", left)
		}
	}})
}
