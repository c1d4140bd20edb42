package chaos

import (
	"fmt"
	"slices"
	"strings"
	"syscall"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/e2e/harness"
	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

const daemons = "app in (rook-ceph-mon,rook-ceph-mgr,rook-ceph-osd)"

// awayNodes may be cut or powered off. The clients run on the other.
var awayNodes = slices.DeleteFunc(slices.Clone(harness.Nodes), func(n string) bool { return n == harness.HomeNode })

func (s *storm) cutNode() func() { return s.loseNode("cut", pick(s, awayNodes), s.lab.Cut, s.lab.Heal) }

func (s *storm) cutLeadersNode() func() {
	return s.loseNode("cut the leading operator's node", s.leader("").Spec.NodeName, s.lab.Cut, s.lab.Heal)
}

func (s *storm) powerOffNode() func() {
	return s.loseNode("power off", pick(s, awayNodes), s.lab.StopNode, s.lab.StartNode)
}

func (s *storm) loseNode(how, node string, lose, regain func(node string)) func() {
	period := s.seconds(10, 90) // either side of the mon timeout
	s.note("%s %s for at least %v", how, node, period)
	lose(node)
	s.lostNode = node
	return s.after(period, func() {
		regain(node)
		s.lostNode = ""
	})
}

func (s *storm) rotateKeys() func() {
	s.keyGeneration = s.cluster.Get().Status.Cephx.Admin.KeyGeneration + 1
	s.note("rotate the keys to generation %d", s.keyGeneration)
	s.cluster.Edit(func(spec *cephv1.ClusterSpec) {
		spec.Security.Cephx.Daemon.KeyRotationPolicy, spec.Security.Cephx.Daemon.KeyGeneration = "KeyGeneration", s.keyGeneration
	})
	return nil
}

func (s *storm) deletePod() func() {
	pod := pick(s, s.cluster.Pods(daemons))
	s.note("delete pod %s", pod.Name)
	s.lab.DeletePod(pod)
	return nil
}

func (s *storm) deleteDeployment() func() { return s.deleteOne("deployments", "--selector", daemons) }

func (s *storm) deleteService() func() { return s.deleteOne("services") }

func (s *storm) deleteOne(kind string, filter ...string) func() {
	name := pick(s, strings.Fields(s.lab.Kubectl(append([]string{"get", kind, "-o", "name"}, filter...)...)))
	s.note("delete %s", name)
	s.lab.Kubectl("delete", "--wait=false", name)
	return nil
}

func (s *storm) restartDaemons() func() {
	kind := pick(s, []string{"mon", "mgr", "osd"})
	s.edits++
	s.note("edit the spec to restart every %s", kind)
	s.cluster.Edit(func(spec *cephv1.ClusterSpec) {
		if spec.Annotations == nil {
			spec.Annotations = map[string]map[string]string{}
		}
		spec.Annotations[kind] = map[string]string{"example.com/edit": fmt.Sprint(s.edits)}
	})
	return nil
}

func (s *storm) editOption() {
	value := fmt.Sprint(1 + s.random.IntN(9))
	s.note("edit the spec to set osd_max_scrubs to %s", value)
	s.cluster.Edit(func(spec *cephv1.ClusterSpec) { spec.CephConfig["osd"] = map[string]string{"osd_max_scrubs": value} })
}

// leader waits until the lease is held by a running operator other than the pod named, on a node that is there.
func (s *storm) leader(except string) (leader corev1.Pod) {
	s.lab.Eventually("an operator leads", 3*time.Minute, func() error {
		s.skipBackOff()
		leases, err := s.lab.Kube.CoordinationV1().Leases(s.lab.OperatorNamespace).List(s.lab.Ctx, metav1.ListOptions{})
		if err != nil {
			return err
		}
		for _, lease := range leases.Items {
			for _, leader = range s.lab.OperatorPods() {
				holder := lease.Spec.HolderIdentity
				eligible := leader.Name != except && leader.Spec.NodeName != s.lostNode && leader.DeletionTimestamp == nil
				if holder != nil && strings.HasPrefix(*holder, leader.Name) && eligible && len(s.lab.Processes(leader)) > 0 {
					return nil
				}
			}
		}
		return fmt.Errorf("the leases are %v", leases.Items)
	})
	return leader
}

// skipBackOff replaces an operator that has lost its lease so often that the kubelet would keep it down for minutes.
func (s *storm) skipBackOff() {
	for _, pod := range s.lab.OperatorPods() {
		if statuses := pod.Status.ContainerStatuses; len(statuses) > 0 && statuses[0].RestartCount > 0 && statuses[0].State.Waiting != nil {
			s.lab.DeletePod(pod)
		}
	}
}

func (s *storm) killLeader() {
	pod := s.leader("")
	s.note("kill the operator %s", pod.Name)
	s.lab.Signal(pod, syscall.SIGKILL)
	s.lab.DeletePod(pod)
}

// freezeLeader wakes the old leader, perhaps in the middle of a pass, once another is at work.
func (s *storm) freezeLeader() {
	pod, overlap := s.leader(""), s.seconds(1, 5)
	s.note("freeze the operator %s past its lease", pod.Name)
	s.lab.Signal(pod, syscall.SIGSTOP)
	s.leader(pod.Name)
	time.Sleep(overlap)
	s.lab.Signal(pod, syscall.SIGCONT)
}

func (s *storm) stallAPIServer() {
	period := s.seconds(3, 25)
	s.note("stall the API server for %v", period)
	s.lab.Run("freeze")
	time.Sleep(period)
	s.lab.Run("thaw")
}
