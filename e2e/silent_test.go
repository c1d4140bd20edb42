package e2e

import (
	"crypto/rand"
	"encoding/base64"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/corvid-operator/corvid/e2e/harness"
	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

const silentIdentity = `
apiVersion: v1
kind: Secret
metadata: {name: rook-ceph-mon}
type: kubernetes.io/rook
stringData: {fsid: %s, mon-secret: %q, ceph-username: client.admin, ceph-secret: %q}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: rook-ceph-mon-endpoints}
data:
  data: a=%s:6789
  maxMonId: "0"
  mapping: '{"node":{"a":{"Name":"lost","Hostname":"lost","Address":"%[4]s"}}}'
`

// silentKey makes an AES cephx key: type 1, no time, 16 bytes.
func silentKey() string {
	return base64.StdEncoding.EncodeToString(append([]byte{1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 16, 0}, rand.Text()[:16]...))
}

// In TestS1SilentMons real librados hangs on cluster A, for longer than cluster B is given for anything.
func TestS1SilentMons(t *testing.T) {
	lab := harness.New(t, harness.Options{
		ExtraNamespaces: []string{"b"},
		Settings:        map[string]string{"ROOK_CEPH_COMMANDS_TIMEOUT_SECONDS": "300"},
	})
	lab.Apply(fmt.Sprintf(silentIdentity, uuid.NewString(), silentKey(), silentKey(), harness.SilentAddress))
	a := lab.Cluster(harness.Size{Mons: 1, Mgrs: 1})
	a.Create()
	b := lab.Cluster(harness.Size{Mons: 1, Mgrs: 1})
	b.Namespace += "-b"
	b.Create()
	b.WaitReady()

	lab.StopOperator()
	b.Edit(func(spec *cephv1.ClusterSpec) {
		spec.CephConfig = map[string]map[string]string{"osd": {"osd_max_scrubs": "7"}}
	})
	lab.StartOperator()
	lab.Eventually("B's new option is set", time.Minute, func() error {
		var value any
		if err := b.Query(&value, "config get", "who", "osd", "key", "osd_max_scrubs"); err != nil || fmt.Sprint(value) == "7" {
			return err
		}
		return fmt.Errorf("it is %v", value)
	})
	b.WaitReady()
	a.WaitFor("A's status names its mon", time.Minute, func(s cephv1.ClusterStatus) bool {
		return s.Phase != cephv1.PhaseReady && strings.Contains(s.Message, "mon a")
	})
	lab.Eventually("the operator is dialling A's mon", 30*time.Second, func() error {
		if sockets := lab.OperatorSockets(); !strings.Contains(sockets, harness.SilentAddress) {
			return fmt.Errorf("its sockets are:\n%s", sockets)
		}
		return nil
	})
}
