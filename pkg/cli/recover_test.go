package cli

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/cli/recovery"
	"github.com/corvid-operator/corvid/pkg/internal/cli/session"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/identity"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/mon"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

// disaster is a settled cluster, and a command that can be cut off after any of its writes.
type disaster struct {
	sim.Cluster
	*rig
	// writesLeft is negative for no limit.
	writesLeft int
}

func newDisaster(w *sim.World) *disaster {
	d := &disaster{Cluster: w.Create(), writesLeft: -1}
	_, err := w.Kube.Core.CoreV1().Namespaces().
		Create(w.Ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: sim.Namespace}}, metav1.CreateOptions{})
	if err != nil && !kube.IsStale(err) {
		w.T.Fatal(err)
	}
	d.WaitReady()
	w.Sleep(10 * time.Second)
	d.rig = simulatedRig(w, sim.Hooks{Before: func(call sim.Call) error {
		if d.writesLeft == 0 {
			return errors.New("interrupted")
		}
		if call.Write {
			d.writesLeft--
		}
		return nil
	}})
	d.Exec = func(_ context.Context, pod *corev1.Pod, command session.PodCommand) error {
		state := "probing"
		if slices.Contains(d.quorum(), pod.Labels["mon"]) {
			state = "peon"
		}
		_, err := fmt.Fprintf(command.Out, `{"state":%q}`, state)
		return err
	}
	return d
}

func (d *disaster) quorum() (names []string) {
	d.Ceph().With(func(s *cephtest.State) { names = slices.Sorted(slices.Values(s.Quorum)) })
	return names
}

// runInterrupted cuts the command off after one write, then after two, and so on until a run finishes.
func (d *disaster) runInterrupted(args ...string) {
	d.T.Helper()
	var last result
	for limit := 1; limit < 30; limit++ {
		d.writesLeft = limit
		if last = d.run(append(args, "--yes", "-n", sim.Namespace)...); !strings.Contains(last.errOut, "interrupted") {
			break
		}
		d.Sleep(2 * time.Second)
	}
	d.writesLeft = -1
	d.T.Logf("%s%s", last.out, last.errOut)
}

func (d *disaster) identity() identity.Identity {
	return sim.Must(identity.Load(d.Ctx, d.World.Kube, sim.Namespace))
}

func (d *disaster) checkIdentity(want identity.Identity) {
	d.T.Helper()
	if got := d.identity(); got.Credentials != want.Credentials || !maps.Equal(got.Endpoints.Mons, want.Endpoints.Mons) {
		d.T.Errorf("the identity is %v at %v, and was %v at %v", got.Credentials, got.Endpoints.Mons, want.Credentials, want.Endpoints.Mons)
	}
}

func eraseObject[T kube.Object](d *disaster, resource *kube.Resource[T], name string) {
	obj, _, err := resource.Live(d.Ctx, sim.Namespace, name)
	obj = sim.Must(resource.Patch(d.Ctx, sim.Must(obj, err), func(o T) { o.SetFinalizers(nil) }))
	if err := resource.Delete(d.Ctx, obj); err != nil {
		d.T.Fatal(err)
	}
}

// checkAnnouncedBackup begins a recovery in which time passes, as it does at the question, and cuts it off after one write.
func (d *disaster) checkAnnouncedBackup(survivor string) {
	d.T.Helper()
	prompt := d.Exec
	d.Exec = func(ctx context.Context, pod *corev1.Pod, command session.PodCommand) error {
		time.Sleep(time.Second)
		return prompt(ctx, pod, command)
	}
	d.writesLeft = 1
	begun := d.run("recover", "quorum", survivor, "--yes")
	d.Exec, d.writesLeft = prompt, -1
	deployment, _, err := d.World.Kube.Deployments.Live(d.Ctx, sim.Namespace, mon.ObjectName(survivor))
	begun.want(d.t, 1, " to "+sim.Must(deployment, err).Annotations[recovery.AnnotationRecovery]+" in its data directory")
}

func TestMonFailoverAndRecoverQuorum(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		d := newDisaster(w)
		d.run("mon", "failover", "x", "--yes").want(t, 1, `no daemon "x"`)
		d.run("mon", "failover", "a", "--yes").want(t, 0, "Mon a has been replaced")
		d.run("recover", "quorum", "b", "--yes").want(t, 1, "is in quorum")

		nodes := d.identity().Endpoints.Nodes
		w.Cut(nodes["c"].Name)
		w.Cut(nodes["d"].Name)
		d.WaitReason(mon.ReasonNoQuorum)
		pods := d.Pods()["rook-ceph-mon-b"]
		d.run("recover", "quorum", "b", "--dry-run").want(t, 0, "nothing was changed")
		d.run("recover", "quorum", "b").want(t, 1, "not confirmed")
		if d.Pods()["rook-ceph-mon-b"] != pods {
			t.Fatal("the survivor was stopped without consent")
		}
		d.checkAnnouncedBackup("b")
		d.runInterrupted("recover", "quorum", "b")
		w.Heal(nodes["c"].Name)
		w.Until("new mons have joined the survivor", func() bool { return slices.Equal(d.quorum(), []string{"b", "e", "f"}) })
		d.WaitReady()
	})
}

func TestRecoverIdentityAndUndelete(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		d := newDisaster(w)
		before, pods := d.identity(), d.Pods()
		d.run("recover", "identity").want(t, 0, "is whole")
		d.run("recover", "undelete").want(t, 0, "No deletion")

		w.Operator.Stop()
		eraseObject(d, w.Kube.Secrets, identity.SecretName)
		eraseObject(d, w.Kube.ConfigMaps, identity.EndpointsName)
		w.Operator.Start()
		d.WaitReason(mon.ReasonIdentityLost)
		d.runInterrupted("recover", "identity")
		d.checkIdentity(before)
		d.WaitReady()

		client := sim.Must(kinds.CephClients.In(w.Kube).Create(w.Ctx, &cephv1.CephClient{
			ObjectMeta: metav1.ObjectMeta{Namespace: sim.Namespace, Name: "holder", Finalizers: []string{"example.test/held"}},
			Spec:       cephv1.ClientSpec{Caps: map[string]string{"mon": "allow r"}},
		}))
		d.Delete()
		if err := errors.Join(w.Kube.Secrets.DeleteNamed(w.Ctx, sim.Namespace, identity.SecretName),
			kinds.CephClients.In(w.Kube).Delete(w.Ctx, client)); err != nil {
			t.Fatal(err)
		}
		w.Sleep(10 * time.Second)
		d.runInterrupted("recover", "undelete")
		d.run("recover", "undelete").want(t, 0, "No deletion")
		d.WaitReady()
		d.checkIdentity(before)
		if !maps.Equal(d.Pods(), pods) || !slices.Contains(w.Objects(sim.Namespace), "cephclients/holder") {
			t.Errorf("a daemon has restarted, or the client is gone: %v", w.Objects(sim.Namespace))
		}
	})
}

func TestACopyOfAClusterGetsNoIdentity(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		d := newDisaster(w)
		w.Operator.Stop()
		// A restore into another namespace brings the record that names the first.
		owner := sim.Must(guard.OwnerRecord.LoadLive(w.Ctx, w.Kube, sim.Namespace))
		owner.Value = guard.Owner{FSID: d.identity().FSID, Namespace: "first"}
		sim.Must(0, owner.Save(w.Ctx))
		eraseObject(d, w.Kube.Secrets, identity.SecretName)
		eraseObject(d, w.Kube.ConfigMaps, identity.EndpointsName)
		before := w.Objects(sim.Namespace)
		d.run("recover", "identity", "--dry-run").want(w.T, 1, "namespace first", "only a copy")
		d.run("recover", "identity", "--yes").want(w.T, 1, "namespace first", "only a copy")
		if after := w.Objects(sim.Namespace); !slices.Equal(before, after) {
			t.Errorf("the objects %v became %v", before, after)
		}
	})
}

func TestRecoverAnIdentityFromBeforeARotation(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		d := newDisaster(w)
		d.Edit(func(s *cephv1.ClusterSpec) {
			s.Security.Cephx.Daemon.KeyRotationPolicy, s.Security.Cephx.Daemon.KeyGeneration = cephv1.KeyGenerationPolicy, 2
		})
		d.WaitReady()
		w.Sleep(time.Minute)
		rotated := d.identity()
		w.Operator.Stop()
		w.Restore(w.Versions(sim.Namespace, "secrets/"+identity.SecretName)[0])
		w.Operator.Start()
		d.WaitReason(mon.ReasonIdentityOutdated)
		d.runInterrupted("recover", "identity")
		d.checkIdentity(rotated)
		d.WaitReady()
	})
}

func TestIdentityExportAndImport(t *testing.T) {
	file := filepath.Join(t.TempDir(), "identity")
	if err := os.WriteFile(file, []byte("{"), 0o644); err != nil {
		t.Fatal(err)
	}
	newRig(t).run("identity", "import", "-f", file).want(t, 1, "is damaged")
	sim.Run(t, func(w *sim.World) {
		d := newDisaster(w)
		before := d.identity()
		d.run("identity", "export", "-f", file).want(t, 0, before.FSID)
		if mode := sim.Must(os.Stat(file)).Mode().Perm(); mode != 0o600 {
			t.Errorf("the export's mode is %o", mode)
		}
		d.run("identity", "import", "-f", file, "-n", "other").want(t, 1, "is of namespace rook-ceph")

		w.LoseKubernetes()
		d.rig = simulatedRig(w, sim.Hooks{})
		d.run("identity", "import", "-f", file, "--yes").want(t, 0, "Imported")
		w.Operator.Start()
		d.WaitReady()
		d.checkIdentity(before)
	})
	sim.Run(t, func(w *sim.World) {
		newDisaster(w).run("identity", "import", "-f", file, "--yes").want(t, 1, "was not imported")
	})
}
