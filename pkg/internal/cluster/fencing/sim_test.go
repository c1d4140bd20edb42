package fencing_test

import (
	"errors"
	"maps"
	"net/netip"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/fencing"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

const (
	lost, lostHost = "w1", "192.0.2.105:0/0"
	// The lost node's kernel is masqueraded, and a provisioner has its image open too.
	kernel, provisioner, neighbour = "10.9.0.1:0/11", "10.9.7.7:0/12", "10.9.1.1:0/13"
)

type rig struct{ sim.Cluster }

// start gives the lost node the volume "db", and n4 the volume "other".
func start(w *sim.World) rig {
	r := rig{w.Create(func(s *cephv1.ClusterSpec) { s.Mon.Count = 1 }, w.AddOSDDisks(1, "n1"))}
	r.WaitReady()
	w.AddNode(lost, func(n *corev1.Node) { n.Status.NodeInfo.BootID, n.Spec.Unschedulable = "first", true })
	db, other := ceph.ImageSpec{Pool: "block", Name: "db"}, ceph.ImageSpec{Pool: "block", Name: "other"}
	w.Ceph().With(func(s *cephtest.State) {
		s.AddPool("block", 1)
		s.AddImage(db)
		s.AddImage(other)
		s.Clients().Running = []cephtest.Client{
			{Address: kernel, Kernel: true, Images: []ceph.ImageSpec{db}}, {Address: provisioner, Images: []ceph.ImageSpec{db}},
			{Address: neighbour, Kernel: true, Images: []ceph.ImageSpec{other}},
		}
	})
	w.Attach(r.AddCSIVolume("db", map[string]string{"pool": "block"}), lost)
	w.Attach(r.AddCSIVolume("other", map[string]string{"pool": "block"}), "n4")
	w.Sleep(30 * time.Second)
	return r
}

// lose has Ceph forget the node's watch before Kubernetes misses the node.
func (r rig) lose() {
	r.Ceph().With(func(s *cephtest.State) { s.Clients().Running[0].Images = nil })
	r.Cut(lost)
	r.Until("the attachment is held", func() bool { return fencing.IsHeld(r.Attachment("db", lost)) })
}

func (r rig) taint(on bool) {
	r.EditNode(lost, func(n *corev1.Node) {
		n.Spec.Taints = slices.DeleteFunc(n.Spec.Taints, func(t corev1.Taint) bool { return t.Key == corev1.TaintNodeOutOfService })
		if on {
			n.Spec.Taints = append(n.Spec.Taints, corev1.Taint{Key: corev1.TaintNodeOutOfService, Effect: corev1.TaintEffectNoExecute})
		}
	})
}

func (r rig) reboot() { r.EditNode(lost, func(n *corev1.Node) { n.Status.NodeInfo.BootID += "+" }) }

func (r rig) blocked() (entries []ceph.ClientAddress) {
	r.Ceph().With(func(s *cephtest.State) { entries = slices.Sorted(maps.Keys(s.Clients().Blocked)) })
	return entries
}

func (r rig) awaitBlocked(want ...ceph.ClientAddress) {
	r.T.Helper()
	slices.Sort(want)
	for deadline := time.Now().Add(5 * time.Minute); !slices.Equal(r.blocked(), want); r.Sleep(time.Second) {
		if time.Now().After(deadline) {
			r.T.Fatalf("the blocklist is %v, want %v\n%s", r.blocked(), want, r.Describe())
		}
	}
}

func (r rig) awaitDetached() {
	r.T.Helper()
	r.Until("the volume is free to move", func() bool { return r.Attachment("db", lost) == nil })
}

func (r rig) awaitMessage(reason pass.Reason, text string) {
	r.T.Helper()
	r.Until("status says "+text, func() bool {
		message, _ := r.Reason(reason)
		return strings.Contains(message, text)
	})
}

func TestAVolumeMovesOnlyOnceItsClientIsRefused(t *testing.T) {
	sim.KillAfterEachWrite(t, func(w *sim.World, arm func()) {
		r := start(w)
		r.lose()
		w.Operator.SetFaults(sim.Faults{Seed: 1, Lag: 2 * time.Second})
		w.Operator.AfterEachWrite(func(call sim.Call) {
			if call.Resource == "volumeattachments" && w.Attachment("db", lost) == nil && !slices.Contains(r.blocked(), kernel) {
				w.T.Error("the volume could attach elsewhere while its old client could write")
			}
		})
		arm()
		r.taint(true)
		w.Detach("db", lost)
		r.awaitDetached()
		r.awaitBlocked(kernel, "10.9.0.1:0/0", lostHost)
		w.Heal(lost)
		r.reboot()
		r.taint(false)
		r.awaitBlocked()
	})
}

func TestANodeIsLetInOnlyAfterAReboot(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := start(w)
		w.Operator.Writes()
		w.Operator.Start()
		if w.Sleep(11 * time.Minute); len(w.Operator.Writes()) > 0 {
			w.T.Error("attached volumes cause writes at rest")
		}
		r.lose()
		r.taint(true)
		w.Detach("db", lost)
		r.awaitMessage(fencing.ReasonFenced, "reboot it, then remove the taint")
		w.Heal(lost)
		r.taint(false)
		r.awaitMessage(fencing.ReasonFenced, "has not rebooted")
		w.Sleep(10 * time.Minute)
		r.awaitBlocked(kernel, "10.9.0.1:0/0", lostHost)

		r.taint(true)
		w.Sleep(5 * time.Second)
		r.reboot()
		r.awaitMessage(fencing.ReasonFenced, "until its out-of-service taint is removed")
		ranges := map[netip.Prefix]bool{netip.MustParsePrefix("10.9.0.1/32"): true, netip.MustParsePrefix("192.0.2.104/32"): true}
		w.Ceph().With(func(s *cephtest.State) { s.Clients().Ranges = ranges })
		r.taint(false)
		r.awaitBlocked()
		r.awaitMessage(fencing.ReasonBlocklisted, "node n4 is on Ceph's blocklist")
		w.Ceph().With(func(s *cephtest.State) {
			if len(s.Clients().Ranges) != 1 {
				w.T.Errorf("the ranges are %v, want only the other node's", s.Clients().Ranges)
			}
		})
	})
}

func TestWithoutTheTaintNothingIsHeldUp(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := start(w)
		r.lose()
		w.Heal(lost)
		w.Until("the hold has gone", func() bool { return !fencing.IsHeld(w.Attachment("db", lost)) })
		r.lose()
		w.Detach("db", lost)
		r.awaitDetached()
		r.awaitBlocked()
	})
}

func TestTheOperatorWasLostWithTheNode(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := start(w)
		w.Operator.Stop()
		w.Cut(lost)
		r.taint(true)
		w.Detach("db", lost)
		w.Operator.Start()
		r.awaitBlocked(kernel, "10.9.0.1:0/0", lostHost)

		// Its addresses pass to others, and only the client stays out.
		w.DeleteNode(lost)
		r.awaitBlocked(kernel, lostHost)
		w.AddNode("successor", func(n *corev1.Node) { n.Status.Addresses[0].Address = "192.0.2.105" })
		r.awaitBlocked(kernel)
	})
}

func TestAnAddressThatAPodOfTheDriverHasIsSpared(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := start(w)
		pods := w.Kube.Core.CoreV1().Pods("drivers")
		pod := sim.Must(pods.Create(w.Ctx, &corev1.Pod{
			ObjectMeta: metav1.ObjectMeta{Name: "controller", Labels: map[string]string{"app": "csi-rbdplugin-provisioner"}},
			Spec:       corev1.PodSpec{NodeName: "n3", Containers: []corev1.Container{{Name: "idle", Image: sim.ImageWithoutCeph}}},
		}, metav1.CreateOptions{}))
		w.Until("the pod runs", func() bool {
			pod = sim.Must(pods.Get(w.Ctx, pod.Name, metav1.GetOptions{}))
			return pod.Status.Phase == corev1.PodRunning
		})
		w.EditNode(lost, func(n *corev1.Node) {
			n.Status.Addresses = append(n.Status.Addresses, corev1.NodeAddress{Type: corev1.NodeInternalIP, Address: pod.Status.PodIP})
		})
		r.lose()
		r.taint(true)
		r.awaitMessage(fencing.ReasonFenced, "reboot it, then remove the taint")
		r.awaitBlocked(kernel, "10.9.0.1:0/0", lostHost)
	})
}

func TestAVolumeWaitsWhileCephCannotBlocklist(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := start(w)
		r.lose()
		w.Ceph().With(func(s *cephtest.State) { s.Failures["osd blocklist"] = errors.New("no answer") })
		r.taint(true)
		w.Detach("db", lost)
		if w.Sleep(5 * time.Minute); w.Attachment("db", lost) == nil {
			w.T.Fatal("the volume was let go")
		}
		w.Ceph().With(func(s *cephtest.State) {
			s.Failures["osd blocklist"] = ceph.NewError("osd blocklist", syscall.EACCES, "")
		})
		r.awaitMessage(fencing.ReasonNotFenced, "ceph osd blocklist add")
		r.awaitDetached()
	})
}

func TestMountsOfASharedVolumeAreToldApart(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := start(w)
		pool := cephv1.NamedPoolSpec{PoolSpec: cephv1.PoolSpec{Replicated: cephv1.ReplicatedSpec{Size: 1}}}
		sim.Must(kinds.Filesystems.In(w.Kube).Create(w.Ctx, &cephv1.CephFilesystem{
			ObjectMeta: metav1.ObjectMeta{Namespace: r.Namespace, Name: "files"},
			Spec: cephv1.FilesystemSpec{
				MetadataPool: pool, DataPools: []cephv1.NamedPoolSpec{pool}, MetadataServer: cephv1.MetadataServerSpec{ActiveCount: 1},
			},
		}))
		shared := r.AddCSIVolume("shared", map[string]string{"fsName": "files"})
		w.Attach(shared, lost)
		w.Attach(shared, "n4")
		w.Ceph().With(func(s *cephtest.State) {
			s.Clients().Running = append(s.Clients().Running,
				// Both reach the mons through n4.
				cephtest.Client{Address: "10.9.1.1:0/21", Hostname: "W1.example.com", Root: "/volumes/csi/shared/1"},
				cephtest.Client{Address: "10.9.1.1:0/22", Hostname: "n4", Root: "/volumes/csi/shared/1"},
				cephtest.Client{Address: "198.51.100.1:0/23", Hostname: lost, Root: "/volumes/csi/of-another-kubernetes/1"})
		})
		w.Sleep(time.Minute)
		r.lose()
		r.taint(true)
		r.awaitBlocked(kernel, "10.9.0.1:0/0", lostHost, "10.9.1.1:0/21")
	})
}
