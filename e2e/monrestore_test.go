package e2e

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/e2e/harness"
	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

// TestK2MonRecordPutBack fails a mon over, and then puts back versions that corvid-mons had on the way.
func TestK2MonRecordPutBack(t *testing.T) {
	lab := harness.New(t, harness.Options{})
	for _, node := range harness.Nodes {
		lab.AddFilesystemVolume(node)
	}
	c := monCluster(lab)
	c.Spec.HealthCheck.DaemonHealth.Mon.Timeout = "10s"
	c.Spec.Mon.VolumeClaimTemplate = &cephv1.VolumeClaimTemplate{
		Spec: corev1.PersistentVolumeClaimSpec{StorageClassName: new(lab.StorageClass())},
	}
	monStart(c)

	watching, stopWatching := context.WithCancel(lab.Ctx)
	defer stopWatching()
	watched := make(chan []string, 1)
	go func() {
		var records []string
		for ; watching.Err() == nil; time.Sleep(200 * time.Millisecond) {
			configMap, err := lab.Kube.CoreV1().ConfigMaps(lab.Namespace).Get(watching, "corvid-mons", metav1.GetOptions{})
			if err == nil && strings.Contains(configMap.Data["record"], `"change"`) {
				records = slices.Compact(append(records, configMap.Data["record"]))
			}
		}
		watched <- records
	}()
	endpointsBefore := lab.Kubectl("get", "configmap", "rook-ceph-mon-endpoints", "-o", "jsonpath={.data}")

	frozen := monAway(lab, c)
	lab.Signal(frozen, syscall.SIGSTOP)
	mons := monWait(c, 3, frozen.Labels["mon"])
	monWaitTidy(lab, c, mons)
	objects := func() string {
		return lab.Kubectl("get", "deployments,services,pvc,pods", "-l", "app=rook-ceph-mon", "-o",
			`jsonpath={range .items[*]}{.kind}/{.metadata.name}:{.metadata.uid}{.metadata.deletionTimestamp} {end}`)
	}
	planned := func() error {
		if record := lab.Kubectl("get", "configmap", "corvid-mons", "-o", "jsonpath={.data.record}"); strings.Contains(record, `"change"`) {
			return fmt.Errorf("the record is %s", record)
		}
		return nil
	}
	lab.Eventually("the failover has ended", time.Minute, func() error {
		if left := objects(); strings.Contains(left, "rook-ceph-mon-"+frozen.Labels["mon"]) {
			return fmt.Errorf("the objects are %s", left)
		}
		return planned()
	})
	stopWatching()
	records, before := <-watched, objects()
	if len(records) == 0 || strings.Contains(records[0], `"started"`) {
		t.Fatalf("no early record was seen: %v", records)
	}

	for i, record := range records {
		lab.Logf("putting back %s", record)
		lab.Kubectl("patch", "configmap", "corvid-mons", "-p", fmt.Sprintf(`{"data":{"record":%q}}`, record))
		if i == 0 {
			lab.Kubectl("patch", "configmap", "rook-ceph-mon-endpoints", "-p", `{"data":`+endpointsBefore+`}`)
		}
		lab.Eventually("the old plan is dropped", time.Minute, planned)
		if after := objects(); after != before {
			t.Fatalf("the mons' objects were %s, and are %s", before, after)
		}
	}
	monWaitTidy(lab, c, mons)
	c.WaitReady()
	if now := monWait(c, 3); !slices.Equal(now, mons) || objects() != before {
		t.Errorf("the mons were %v, and are %v with %s", mons, now, objects())
	}
	c.CheckData()
}
