package bench

import (
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/e2e/harness"
	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

const claimCount = 100

const claimStorage = `
apiVersion: ceph.rook.io/v1
kind: CephBlockPool
metadata: {name: blocks}
spec: {replicated: {size: 3}}
---
apiVersion: ceph.rook.io/v1
kind: CephFilesystem
metadata: {name: files}
spec:
  metadataPool: {replicated: {size: 3}}
  dataPools: [{replicated: {size: 3}}]
  metadataServer: {activeCount: 1}`

// claims measures with both drivers running. Only CephFS's has node plugins, since the nodes' kernel has no rbd.
func (r run) claims() {
	if !harness.HasCSI() {
		r.lab.Logf("claims are not measured without CORVID_LAB_CSI")
		return
	}
	r.lab.Apply(claimStorage)
	class := r.cluster.BlockClass("blocks", "blocks", nil)
	r.cluster.WaitFor("both drivers run", 5*time.Minute, func(s cephv1.ClusterStatus) bool {
		driver := cephv1.FindCondition(s.Conditions, "CSIDriver")
		return driver != nil && driver.Status == corev1.ConditionTrue && strings.Count(driver.Message, "with ceph-csi") == 2
	})
	r.lab.Kubectl("wait", "--for=jsonpath={.status.phase}=Ready", "--timeout=3m", "cephblockpool/blocks", "cephfilesystem/files")
	r.settle()

	start := time.Now()
	r.inParallel(claimCount, func(meta metav1.ObjectMeta) error { return r.lab.TryClaim(meta.Name, class, "1Gi") })
	r.record(claimsTime, r.secondsUntil("all claims are Bound", start, func() error {
		list, err := r.lab.Kube.CoreV1().PersistentVolumeClaims(r.lab.Namespace).List(r.lab.Ctx, metav1.ListOptions{})
		if err != nil {
			return err
		}
		bound := slices.DeleteFunc(list.Items, func(c corev1.PersistentVolumeClaim) bool { return c.Status.Phase != corev1.ClaimBound })
		if len(bound) < claimCount {
			return fmt.Errorf("%d are", len(bound))
		}
		return nil
	}))
	if images := strings.Count(r.cluster.Tool("rbd", "ls", "blocks"), "csi-vol-"); images != claimCount {
		r.lab.T.Fatalf("the pool has %d images", images)
	}

	r.settle()
	calls := r.lab.RecordCalls()
	time.Sleep(120 * time.Second)
	made := calls()
	// With or without a driver, status and the OSDs' budget follow the PGs, which the autoscaler splits for minutes.
	ofDriver := slices.DeleteFunc(writes(made), func(c harness.Call) bool {
		return c.ObjectRef.Resource == "poddisruptionbudgets" ||
			strings.HasPrefix(c.ObjectRef.Resource, "ceph") && c.ObjectRef.Subresource == "status"
	})
	r.record(driverWrites, float64(len(ofDriver)))
	r.record(driverMemory, float64(r.lab.OperatorUsage().Private)/mebibyte)
	r.save("driver-rest-calls.txt", listCalls(made))
}
