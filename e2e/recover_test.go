package e2e

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/corvid-operator/corvid/e2e/harness"
	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

// TestRecover takes one cluster through each disaster in turn.
func TestRecover(t *testing.T) {
	lab := harness.New(t, harness.Options{Budget: 12 * time.Minute})
	c := monCluster(lab)
	c.Spec.HealthCheck.DaemonHealth.Mon.Timeout = "10m"
	monStart(c)
	for _, disaster := range []struct {
		name    string
		survive func(*harness.Lab, *harness.Cluster)
	}{
		{"a lost quorum", recoverQuorum},
		{"a lost identity", recoverIdentity},
		{"a deletion", recoverDeletion},
		{"the loss of every object", recoverFromExport},
	} {
		disaster.survive(lab, c)
		c.WaitReady()
		c.CheckData()
		lab.Logf("recovered from %s", disaster.name)
	}
}

func recoverQuorum(lab *harness.Lab, c *harness.Cluster) {
	if out, err := lab.CLICommand("recover", "quorum", "b", "--yes").CombinedOutput(); err == nil {
		lab.T.Fatalf("a healthy quorum was recovered: %s", out)
	}
	lab.StopOperator()
	for _, pod := range c.Pods("app=rook-ceph-mon,mon in (a,c)") {
		lab.Must(os.RemoveAll(lab.HostPath(pod.Spec.NodeName, c.Spec.DataDirHostPath+"/mon-"+pod.Labels["mon"]+"/data/store.db")))
		lab.DeletePod(pod)
	}
	home := c.Pods("app=rook-ceph-mon,mon=b")[0].Spec.NodeName
	lab.StartOperator()
	c.WaitForReason("NoQuorum", 2*time.Minute)
	lab.CLI("recover", "quorum", "b", "--yes")
	monWaitTidy(lab, c, monWait(c, 3, "a", "c"))
	copies, err := filepath.Glob(lab.HostPath(home, c.Spec.DataDirHostPath+"/mon-b/data/store.db.before-recovery-*/CURRENT"))
	if err != nil || len(copies) != 1 {
		lab.T.Errorf("the copies of the store are %v: %v", copies, err)
	}
}

func recoverDestroy(lab *harness.Lab, objects ...string) {
	for _, object := range objects {
		lab.Kubectl("patch", object, "--type=merge", "-p", `{"metadata":{"finalizers":null}}`)
		lab.Kubectl("delete", object, "--wait=false")
	}
}

// recoverIdentity loses the keyring Secrets too, so that the keys have to come from the mons.
func recoverIdentity(lab *harness.Lab, c *harness.Cluster) {
	secret := func() string { return lab.Kubectl("get", "secret/rook-ceph-mon", "-o", "jsonpath={.data}") }
	keys, endpoints := secret(), monEndpoints(lab)
	lab.StopOperator()
	recoverDestroy(lab, "secret/rook-ceph-mon", "configmap/rook-ceph-mon-endpoints", "secret/rook-ceph-mons-keyring",
		"secret/rook-ceph-admin-keyring")
	lab.StartOperator()
	c.WaitForReason("IdentityLost", time.Minute)
	lab.CLI("recover", "identity", "--yes")
	if secret() != keys || !maps.Equal(monEndpoints(lab), endpoints) {
		lab.T.Error("the identity is not the one that was lost")
	}
}

func recoverDeletion(lab *harness.Lab, c *harness.Cluster) {
	lab.Apply("apiVersion: ceph.rook.io/v1\nkind: CephClient\nmetadata: {name: holder}\nspec: {caps: {mon: allow r}}\n")
	pods := monOtherPods(c)
	lab.Kubectl("delete", "cephcluster/"+c.Name, "secret/rook-ceph-mon", "configmap/rook-ceph-mon-endpoints", "--wait=false")
	c.WaitFor("the deletion is held", time.Minute, func(s cephv1.ClusterStatus) bool { return s.Phase == cephv1.PhaseDeleting })
	lab.CLI("recover", "undelete", "--yes")
	c.WaitReady()
	marks := lab.Kubectl("get", "cephcluster/"+c.Name, "secret/rook-ceph-mon", "configmap/rook-ceph-mon-endpoints",
		"-o", "jsonpath={..deletionTimestamp}")
	if marks != "" || !slices.Equal(monOtherPods(c), pods) {
		lab.T.Errorf("deletions remain (%q), or a daemon has restarted", marks)
	}
}

// recoverFromExport stands in for a new Kubernetes by deleting the namespace with the operator stopped.
func recoverFromExport(lab *harness.Lab, c *harness.Cluster) {
	file := filepath.Join(lab.T.TempDir(), "identity")
	lab.CLI("identity", "export", "--file", file)
	lab.StopOperator()
	recoverDestroy(lab, "cephclient/holder", "cephcluster/"+c.Name, "secret/rook-ceph-mon", "configmap/rook-ceph-mon-endpoints")
	lab.Kubectl("delete", "namespace", lab.Namespace, "--timeout=2m")
	lab.CLI("identity", "import", "--file", file, "--yes")
	lab.StartOperator()
}
