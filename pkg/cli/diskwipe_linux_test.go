package cli

import (
	"context"
	"fmt"
	"io"
	"slices"
	"testing"

	"github.com/google/uuid"
	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	clienttesting "k8s.io/client-go/testing"

	"github.com/corvid-operator/corvid/pkg/internal/agent/wipe"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/cli/session"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/blockdev"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk/disktest"
)

// wipeRig runs the real agent commands on a node whose one disk, sdb, is a plain file.
type wipeRig struct {
	*rig
	node          *disktest.Node
	ceph          *cephtest.Cluster
	fsid, osdUUID string
}

func newWipeRig(t *testing.T, objects ...runtime.Object) *wipeRig {
	cephCluster, target := cephtest.Running(t, cephtest.Shape{Hosts: 1, OSDsPerHost: 1})
	cluster := readyCluster()
	cluster.Status.Ceph.FSID = target.FSID
	r := &wipeRig{
		rig:  newRig(t, append(objects, cluster, runningOperator(), &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: "n1"}})...),
		node: disktest.NewNode(t), ceph: cephCluster, fsid: target.FSID,
	}
	cephCluster.With(func(s *cephtest.State) { r.osdUUID = s.OSDMap.OSDs[0].UUID })
	r.node.Add("sdb", 8<<30)
	r.DialCeph = func(ctx context.Context) (ceph.Conn, error) { return cephCluster.Dial(ctx, target) }
	r.core.PrependReactor("create", "pods", func(action clienttesting.Action) (bool, runtime.Object, error) {
		action.(clienttesting.CreateAction).GetObject().(*corev1.Pod).Status.Phase = corev1.PodRunning
		return false, nil, nil
	})
	r.Exec = func(ctx context.Context, _ *corev1.Pod, command session.PodCommand) error {
		agent := &cobra.Command{SilenceUsage: true, SilenceErrors: true}
		agent.AddCommand(wipe.Commands(blockdev.Stack{Host: r.node.Host})...)
		agent.SetArgs(command.Argv[2:])
		agent.SetIn(command.In)
		agent.SetOut(command.Out)
		if err := agent.ExecuteContext(ctx); err != nil {
			_, _ = fmt.Fprintln(command.ErrOut, "corvid:", err)
			return session.ExitCode(1)
		}
		return nil
	}
	return r
}

func (r *wipeRig) wantBlank(want bool) {
	r.t.Helper()
	if got := disk.Probe(r.node.Path("sdb"), disk.Disk{}); got.Blank() != want {
		r.t.Errorf("the disk is %+v; blank should be %t", got, want)
	}
	if pods, err := r.Kube.Pods.ListLive(r.t.Context(), testNamespace, nil); err != nil || len(pods) > 0 {
		r.t.Errorf("%d pods are left, error %v", len(pods), err)
	}
}

func TestWipeNeedsTheNameTyped(t *testing.T) {
	r := newWipeRig(t)
	r.node.WriteFilesystem("sdb")
	r.run("disks", "wipe", "n1", "sdb", "--dry-run").want(t, 0, "/dev/sdb of node n1 (8.0 GiB), which holds ext4")
	r.stdin = "yes\n"
	r.run("disks", "wipe", "n1", "sdb").want(t, 1, "not confirmed")
	r.run("disks", "wipe", "n1", "--yes", "--", "--help").want(t, 1, "no device --help; it has sdb")
	r.run("disks", "wipe", "n9", "sdb", "--yes").want(t, 1, "no node n9")
	r.wantBlank(false)

	r.stdin = "n1:sdb\n"
	r.run("disks", "wipe", "n1", "/dev/sdb").want(t, 0, "n1:sdb is blank.")
	r.wantBlank(true)
	if !slices.Contains(r.writes(), "patch nodes") {
		t.Errorf("no rescan was asked for: %v", r.writes())
	}
	r.run("disks", "wipe", "n1", "sdb").want(t, 0, "blank already")
}

func TestWipeRefusesAnOSDUntilItIsPurged(t *testing.T) {
	r := newWipeRig(t)
	r.ceph.Stop("osd", "0")
	for _, label := range []disk.Label{
		{UUID: r.osdUUID, Role: disk.RoleDB}, {UUID: r.osdUUID, Role: disk.RoleData, FSID: r.fsid, Ready: true},
	} {
		r.node.WriteLabel("sdb", label)
		r.run("disks", "wipe", "n1", "sdb", "--yes").want(t, 1, "belongs to osd.0")
	}
	r.ceph.With(func(s *cephtest.State) {
		s.OSDMap.OSDs[0].UUID = uuid.NewString() // purged, and its id given to another
		s.Failures["osd dump"] = ceph.ErrClosed
	})
	r.run("disks", "wipe", "n1", "sdb", "--yes").want(t, 1, "ask Ceph whether it needs the disk")
	r.wantBlank(false)
	r.ceph.With(func(s *cephtest.State) { clear(s.Failures) })
	r.run("disks", "wipe", "n1", "sdb", "--yes").want(t, 0)
	r.wantBlank(true)
}

func TestWipeRefusesWhatOthersMayNeed(t *testing.T) {
	other := readyCluster()
	other.Namespace, other.Status.Ceph.FSID = "other", uuid.NewString()
	down := osdOnN1(7, uuid.NewString())
	down.Namespace = "other"
	r := newWipeRig(t, other, down)
	args := []string{"-n", testNamespace, "disks", "wipe", "n1", "sdb", "--yes"}

	r.node.Write("sdb", 512, []byte("LABELONE"))
	r.run(args...).want(t, 1, "may be the data of other/rook-ceph-osd-7")
	r.node.WriteLabel("sdb", disk.Label{UUID: uuid.NewString(), Role: disk.RoleData, FSID: other.Status.Ceph.FSID})
	r.run(args...).want(t, 1, "with -n other")
	r.node.WriteLabel("sdb", disk.Label{UUID: down.Spec.Template.Spec.Containers[0].Env[0].Value, Role: disk.RoleWAL})
	r.run(args...).want(t, 1, "belongs to rook-ceph-osd-7 in namespace other")
	r.wantBlank(false)
}

func TestWipeRefusesTheDiskOfABoundVolume(t *testing.T) {
	for phase, refused := range map[corev1.PersistentVolumePhase]bool{corev1.VolumeBound: true, corev1.VolumeReleased: false} {
		volume := &corev1.PersistentVolume{ObjectMeta: metav1.ObjectMeta{Name: "local-1"}}
		volume.Spec.Local, volume.Status.Phase = &corev1.LocalVolumeSource{Path: "/dev/sdb"}, phase
		volume.Spec.ClaimRef = &corev1.ObjectReference{Namespace: "shop", Name: "orders"}
		r := newWipeRig(t, volume)
		r.node.WriteFilesystem("sdb")
		if result := r.run("disks", "wipe", "n1", "sdb", "--yes"); refused {
			result.want(t, 1, "it backs PersistentVolume local-1 of claim shop/orders")
		}
		r.wantBlank(!refused)
	}
}

// answerAfter types its text once something has happened.
type answerAfter struct {
	happen func()
	text   string
}

func (a answerAfter) Read(to []byte) (int, error) {
	a.happen()
	return copy(to, a.text), io.EOF
}

func TestWipeAsksCephAgainAfterTheQuestion(t *testing.T) {
	r, newcomer := newWipeRig(t), uuid.NewString()
	r.node.WriteLabel("sdb", disk.Label{UUID: newcomer, Role: disk.RoleData, FSID: r.fsid})
	joins := func() { r.ceph.With(func(s *cephtest.State) { s.AddOSD(newcomer) }) }
	r.runReading(answerAfter{joins, "n1:sdb\n"}, "disks", "wipe", "n1", "sdb").want(t, 1, "to go on", "belongs to osd.1")
	r.wantBlank(false)
}
