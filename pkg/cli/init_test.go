package cli

import (
	"context"
	"os"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	clienttesting "k8s.io/client-go/testing"

	"github.com/corvid-operator/corvid/pkg/internal/agent/discover"
	"github.com/corvid-operator/corvid/pkg/internal/cli/session"
	"github.com/corvid-operator/corvid/pkg/internal/cli/starter"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk/disktest"
)

// site is some nodes with disks, on which init runs the real agent.
type site struct {
	*rig
	disks map[string]*disktest.Node
}

func newSite(t *testing.T) site {
	s := site{newRig(t, runningOperator()), map[string]*disktest.Node{}}
	s.core.PrependReactor("create", "pods", func(action clienttesting.Action) (bool, runtime.Object, error) {
		action.(clienttesting.CreateAction).GetObject().(*corev1.Pod).Status.Phase = corev1.PodRunning
		return false, nil, nil
	})
	s.Exec = func(ctx context.Context, pod *corev1.Pod, command session.PodCommand) error {
		agent := discover.SurveyCommand(s.disks[pod.Spec.NodeName].Host)
		agent.SetArgs([]string{})
		agent.SetIn(command.In)
		agent.SetOut(command.Out)
		return agent.ExecuteContext(ctx)
	}
	return s
}

func (s site) addNode(name, zone string, blank []string, taints ...corev1.Taint) *disktest.Node {
	node := &corev1.Node{
		ObjectMeta: metav1.ObjectMeta{Name: name, Labels: map[string]string{corev1.LabelHostname: name, corev1.LabelTopologyZone: zone}},
		Spec:       corev1.NodeSpec{Taints: taints},
		Status:     corev1.NodeStatus{Conditions: []corev1.NodeCondition{{Type: corev1.NodeReady, Status: corev1.ConditionTrue}}},
	}
	if err := s.core.Tracker().Add(node); err != nil {
		s.t.Fatal(err)
	}
	s.disks[name] = disktest.NewNode(s.t)
	for _, device := range blank {
		s.disks[name].Add(device, 10<<30)
		s.disks[name].SetUdev(device, "S:disk/by-id/ata-"+name+"-"+device+"\nE:ID_SERIAL="+name+"-"+device+"\n")
		s.disks[name].SetAttribute(device, "queue/rotational", map[bool]string{true: "1", false: "0"}[strings.HasPrefix(device, "sd")])
	}
	return s.disks[name]
}

// wantValid checks that what init prints passes validate, and that init leaves nothing behind.
func (s site) wantValid(args []string, texts ...string) result {
	s.t.Helper()
	res := s.run(append([]string{"init"}, args...)...)
	res.want(s.t, 0, texts...)
	s.runReading(strings.NewReader(res.out), "validate", "-f", "-").want(s.t, 0, "0 errors")
	pods, _ := s.Kube.Pods.ListLive(s.t.Context(), "", nil)
	if len(pods) > 0 || slices.ContainsFunc(s.writes(), func(write string) bool { return !strings.HasSuffix(write, " pods") }) {
		s.t.Errorf("init left %d pods, and wrote %v", len(pods), s.writes())
	}
	return res
}

func TestInitFitsOneNode(t *testing.T) {
	s := newSite(t)
	s.addNode("123", "", []string{"sdb", "sdc"}, corev1.Taint{Key: "node-role.kubernetes.io/control-plane", Effect: "NoSchedule"})
	s.run("init").want(t, 1, "has the taint", "no node can be used")
	s.wantValid([]string{"--node", "123", "-n", "lone"}, "count: 1", "failureDomain: osd", "size: 2", "activeStandby: false",
		`- name: "123"`, "control-plane\", operator: Exists", "provisioner: lone.rbd.csi.ceph.com", "kind: Namespace", "all on one node")
	s.wantValid([]string{"--node", "123", "--disks", "sdc$"}, "size: 1", "all is lost")
	s.run("init", "--node", "123", "--disks", "nvme").want(t, 1, "no node has a blank disk")
	s.run("init", "--disks", "(").want(t, 1, "--disks")
	s.run("init", "--node", "n9").want(t, 1, "no node n9")
	newRig(t, readyCluster(), runningOperator()).run("init").want(t, 1, "has CephCluster main already")
}

func TestInitSpreadsOverZonesAndMedia(t *testing.T) {
	s := newSite(t)
	for _, zone := range []string{"a", "b", "c"} {
		s.addNode("n-"+zone, zone, []string{"sdb", "nvme0n1"})
	}
	s.wantValid(nil, "count: 3", "failureDomain: zone", `- name: "c"`, "deviceClass: ssd", "name: rook-ceph-block-hdd")
	s.wantValid([]string{"-l", corev1.LabelTopologyZone + "!=c"}, "failureDomain: host", "size: 2", `values: ["n-a","n-b"]`)
}

func TestInitTakesOnlyDisksThatAreSurelyFree(t *testing.T) {
	s := newSite(t)
	first, second := s.addNode("n1", "", []string{"sdb", "sdc", "sdd", "sde", "sdf", "sdg"}), s.addNode("n2", "", []string{"sdb"})
	first.WriteFilesystem("sdc")
	first.SetUdev("sdd", "S:disk/by-id/usb-stick\nE:ID_BUS=usb\n")
	first.SetUdev("sde", "")
	first.MapBlockVolume("sdf", "pv-1")
	for node, device := range map[*disktest.Node]string{first: "sdg", second: "sdb"} {
		node.SetUdev(device, "S:disk/by-id/wwn-0x51\nE:ID_WWN=0x51\n")
	}
	first.SetUdev("sdb", "S:disk/by-path/pci-1\nS:disk/by-id/ata-a\nS:disk/by-id/wwn-0x77\nE:ID_WWN=0x77\nE:ID_MODEL=a\r  - name: sdc\n")
	res := s.wantValid(nil, "sdc holds", "sdd is a USB disk", "sde has no path", "sdf backs PersistentVolume",
		"sdg has the WWN of sdb on node n2")
	if strings.Count(res.out, `- name: "/dev`) != 1 || !strings.Contains(res.out, `"/dev/disk/by-id/wwn-0x77"`) ||
		strings.Contains(res.out, "\r") {
		t.Error(res.out)
	}
}

func TestInitHasTheImageOfTheExamples(t *testing.T) {
	example, err := os.ReadFile("../../manifests/examples/cluster.yaml")
	if err != nil || !strings.Contains(string(example), "image: "+starter.DefaultImage+"\n") {
		t.Errorf("the example lacks %s (%v)", starter.DefaultImage, err)
	}
}
