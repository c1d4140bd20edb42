package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/corvid-operator/corvid/e2e/harness"
	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

const (
	attachmentCRD = `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: network-attachment-definitions.k8s.cni.cncf.io}
spec:
  group: k8s.cni.cncf.io
  scope: Namespaced
  names: {kind: NetworkAttachmentDefinition, plural: network-attachment-definitions}
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]
`
	// The nodes share one directory of leases. Nothing but an attached pod has a route to such a network.
	attachmentManifest = `
apiVersion: k8s.cni.cncf.io/v1
kind: NetworkAttachmentDefinition
metadata: {name: %[1]s}
spec:
  config: '{"cniVersion": "0.4.0", "name": "%[1]s", "type": "macvlan", "master": "eth0", "mode": "bridge",
    "ipam": {"type": "host-local", "subnet": "%[2]s", "dataDir": "%[3]s"}}'
`
	multusPool = `
apiVersion: ceph.rook.io/v1
kind: CephBlockPool
metadata: {name: images}
spec: {replicated: {size: 1, requireSafeReplicaSize: false}, parameters: {pg_num: "8", pg_autoscale_mode: "off"}}
`
)

func TestMultus(t *testing.T) {
	if os.Getenv("CORVID_LAB_MULTUS") == "" {
		t.Skip("needs the program multus: name it in CORVID_LAB_MULTUS")
	}
	const front, back = "10.81.0.0/24", "10.82.0.0/25"
	lab := harness.New(t, harness.Options{Budget: 12 * time.Minute})
	t.Cleanup(func() {
		if output, err := exec.Command(harness.Repo("e2e", "lab", "lab"), "multus", "off").CombinedOutput(); err != nil {
			t.Errorf("Multus is left on the nodes: %v: %s", err, output)
		}
	})
	leases := lab.Run("multus", "on", lab.Namespace)
	lab.Apply(attachmentCRD)
	lab.WaitForCRDs()
	lab.Apply(fmt.Sprintf(attachmentManifest, "front", front, leases))
	lab.Apply(fmt.Sprintf(attachmentManifest, "back", back, leases))

	c := lab.Cluster(harness.Small)
	r := storageRig{lab, c}
	c.Spec.Network = cephv1.NetworkSpec{
		Provider: "multus", Selectors: map[string]string{"public": "frnot", "cluster": lab.Namespace + "/back"},
	}
	c.Create()
	refusal := c.WaitForReason("NoAddressRanges", 2*time.Minute).Message
	if !strings.Contains(refusal, "frnot") || len(c.Pods("app=rook-ceph-mon")) > 0 {
		t.Errorf("a misspelt network should be named, and start no mon: %s", refusal)
	}

	c.Edit(func(s *cephv1.ClusterSpec) { s.Network.Selectors["public"] = "front" })
	c.WaitFor("the cluster is ready", 5*time.Minute, func(s cephv1.ClusterStatus) bool { return s.Phase == cephv1.PhaseReady })
	for option, want := range map[string]string{"public_network": front, "cluster_network": back} {
		if got := strings.TrimSpace(c.Ceph("config", "get", "osd", option)); got != want {
			t.Errorf("%s is %q, want %s", option, got, want)
		}
	}
	var osd struct {
		Front string `json:"front_addr"`
		Back  string `json:"back_addr"`
	}
	var mgr struct {
		Address string `json:"active_addr"`
	}
	lab.Must(c.Query(&osd, "osd metadata", "id", 0))
	lab.Must(c.Query(&mgr, "mgr dump"))
	if !strings.Contains(osd.Front, ":10.81.0.") || !strings.Contains(osd.Back, ":10.82.0.") ||
		!strings.HasPrefix(mgr.Address, "10.81.0.") {
		t.Errorf("the daemons are not on their networks: %+v, %+v", osd, mgr)
	}

	lab.Apply(multusPool)
	r.await("cephblockpools/images", "OSDsUnreachable", "podAnnotations")
	lab.StopOperator()
	lab.Kubectl("--namespace", lab.OperatorNamespace, "patch", "deployment", "corvid-operator", "--patch",
		`{"spec":{"template":{"metadata":{"annotations":{"k8s.v1.cni.cncf.io/networks":"`+lab.Namespace+`/front"}}}}}`)
	lab.StartOperator()
	r.ready("cephblockpools/images")

	const text = "written over the public network"
	put := lab.CLICommand("rados", "--pool=images", "put", "note", "-")
	put.Stdin = strings.NewReader(text)
	lab.Output(put)
	if got := lab.CLI("rados", "--pool=images", "get", "note", "-"); !strings.Contains(got, text) {
		t.Errorf("read back %q", got)
	}
}
