package storage_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/drain"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

func says(w *sim.World, text string, parts ...string) {
	w.T.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			w.T.Errorf("%q lacks %q", text, part)
		}
	}
}

// warning returns the message of the first warning with the reason, or "".
func warning(warnings []cephv1.Warning, reason pass.Reason) string {
	if at := slices.IndexFunc(warnings, func(w cephv1.Warning) bool { return w.Reason == string(reason) }); at >= 0 {
		return warnings[at].Message
	}
	return ""
}

func copies(n int) func(*cephv1.PoolSpec) { return func(p *cephv1.PoolSpec) { p.Replicated.Size = n } }

func TestT1PoolsOfEveryKindWaitForTheirHosts(t *testing.T) {
	run(t, func(c sim.Cluster) {
		w := c.World
		addClass(w, "delete", corev1.PersistentVolumeReclaimDelete, "")
		p := createPool(w, "p", erasureCoded)
		fs := createFilesystem(w, func(s *cephv1.FilesystemSpec) { s.DataPools[0].Replicated.Size = 3 })
		store := createStore(w, func(s *cephv1.ObjectStoreSpec) { erasureCoded(&s.DataPool) })
		claim := createClaim(w, "app", "data", claimSpec{StorageClassName: "delete", BucketName: "data"})
		const lack = " needs 3 hosts, and 1 has OSDs"
		p.await(storage.ReasonPoolUnplaceable, "pool p"+lack)
		fs.await(storage.ReasonPoolUnplaceable, "pool myfs-data0"+lack)
		store.await(storage.ReasonPoolUnplaceable, "buckets.data"+lack)
		claim.await(storage.ReasonPoolUnplaceable, "buckets.data"+lack)
		expect(w, "phase", p.get().Status.Phase, cephv1.PhaseFailure)
		isQuiet(w)

		c.Edit(w.AddOSDDisks(1, "n2", "n3"))
		c.WaitReady()
		w.Sleep(10 * time.Second)
		for _, status := range []cephv1.ResourceStatus{
			p.get().Status.ResourceStatus, fs.get().Status.ResourceStatus, store.get().Status.ResourceStatus,
		} {
			expect(w, "phase and warnings", fmt.Sprint(status.Phase, status.Warnings, len(status.Conditions)), "Ready[] 1")
		}
		claim.ready()

		w.Cut("n2")
		w.Cut("n3")
		p.await(storage.ReasonPoolInactive, "OSDs that are down")
		w.Heal("n2")
		w.Heal("n3")
		p.ready()
	})
}

func TestT2WaitsForCleanPGsNameThePool(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := start(w, w.AddOSDDisks(1, "n2", "n3"))
		p := createPool(w, "p", copies(4)).ready()
		const lack = "pool p needs 4 hosts, and 3 have OSDs"
		says(w, warning(p.get().Status.Warnings, storage.ReasonPoolUndersized), lack, "3 of its 4 copies")
		says(w, c.WaitReason(drain.ReasonRecovering), "can never be clean", lack)
		says(w, c.WaitReason(storage.ReasonPoolUndersized), lack)
		c.Edit(func(s *cephv1.ClusterSpec) {
			s.UpgradeOSDRequiresHealthyPGs, s.Annotations = true, map[string]map[string]string{"osd": {"a": "b"}}
		})
		w.Until("the rollout names the pool", func() bool {
			return strings.Contains(cephv1.FindCondition(c.Object().Status.Conditions, "Rollout").Message, lack)
		})
		p.edit(func(p *cephv1.CephBlockPool) { p.Spec.Replicated.Size = 3 })
		c.WaitReady()
		expect(w, "warnings", p.ready().get().Status.Warnings, nil)
	})
}

func TestT3UseIsShownAndQuiet(t *testing.T) {
	run(t, func(c sim.Cluster) {
		w := c.World
		p := createPool(w, "p", func(p *cephv1.PoolSpec) { p.Quotas.MaxSize = new("50Gi") }).ready()
		store := func(bytes uint64) string {
			w.Ceph().With(func(s *cephtest.State) { s.PoolData("p").Bytes = bytes })
			w.Sleep(70 * time.Second)
			usage := p.get().Status.Usage
			return fmt.Sprint(usage.Stored, usage.Available, usage.Quota)
		}
		expect(w, "use", store(20<<30), "20Gi 30Gi 50Gi")
		w.Operator.Calls()
		expect(w, "use", store(20<<30+100<<20), "20Gi 30Gi 50Gi")
		expect(w, "writes for half a percent", w.Operator.Writes(), nil)
		expect(w, "use", store(50<<30), "50Gi 0 50Gi")
		p.await(storage.ReasonQuotaReached, "quota of 50Gi", "writes have stopped")
		expect(w, "use", store(1200<<20), "1200Mi 49Gi 50Gi")
		p.ready()

		w.Ceph().With(func(s *cephtest.State) {
			s.OSDMap.OSDs[0].Fullness, s.Removals().UsedKiB = "nearfull", map[int]uint64{0: cephtest.OSDSizeKiB * 87 / 100}
		})
		says(w, c.WaitReason("OSDsNearFull"), "The fullest is osd.0 on n1, at 87%")
	})
}

func TestT5AnUnkeptPromiseIsNotReady(t *testing.T) {
	run(t, func(c sim.Cluster) {
		w := c.World
		fs := createFilesystem(w, func(s *cephv1.FilesystemSpec) { s.DataPools[0].Mirroring.Enabled = true })
		fs.await(pass.ReasonPromiseUnkept, "spec.dataPools[0].mirroring", "no second copy")
		expect(w, "the rest is applied", myFS(w).MaxMDS, 1)
		isQuiet(w)
		fs.edit(func(fs *cephv1.CephFilesystem) { fs.Spec.DataPools[0].Mirroring.Enabled = false })
		fs.ready()

		c.Edit(func(s *cephv1.ClusterSpec) { s.Mon.FloatingMon.Name = "c" })
		says(w, c.WaitReason(pass.ReasonPromiseUnkept), "spec.mon.floatingMon")
		expect(w, "state", c.Object().Status.State, cephv1.StateError)
	})
}

func TestT6CephsOwnPoolGivesWayAndOthersAreNamed(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := start(w, w.AddOSDDisks(1, "n2", "n3"))
		root := func() string { w.Sleep(20 * time.Second); return ruleOf(w, ".mgr").Steps[0].Item }
		classed := createPool(w, "classed", func(p *cephv1.PoolSpec) { p.DeviceClass = "ssd" }).ready()
		expect(w, "the root of .mgr", root(), "default~ssd")
		expect(w, "warnings", classed.get().Status.Warnings, nil)

		plain := createPool(w, "plain").ready()
		expect(w, "the root of .mgr", root(), "default~ssd")
		for _, message := range []string{
			warning(classed.get().Status.Warnings, storage.ReasonRootsOverlap), c.WaitReason(storage.ReasonRootsOverlap),
		} {
			says(w, message, "default has plain; default~ssd has .mgr, classed")
		}
		isQuiet(w)
		classed.remove()
		expect(w, "the root of .mgr", root(), "default")
		expect(w, "warnings", plain.get().Status.Warnings, nil)

		// A rule that an admin has chosen stays.
		w.Ceph().With(func(s *cephtest.State) { s.OSDMap.Pools[".mgr"].CrushRule = s.Placements().Rules["plain"].ID })
		plain.edit(func(p *cephv1.CephBlockPool) { p.Spec.DeviceClass, p.Spec.EnableCrushUpdates = "ssd", true })
		expect(w, "the root of .mgr", root(), "default")
		says(w, c.WaitReason(storage.ReasonRootsOverlap), "default has .mgr")
	})
}

func TestOneNodeHasRoomForTheMgrsPool(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := w.Create(func(s *cephv1.ClusterSpec) { s.Mon.Count = 1 }, w.AddOSDDisks(3, "n1"))
		domain := func() string { c.WaitReady(); w.Sleep(20 * time.Second); return ruleOf(w, ".mgr").Steps[1].Type }
		expect(w, "the failure domain on one node", domain(), "osd")
		expect(w, "health", c.Object().Status.Ceph.Health, "HEALTH_OK")
		c.Edit(w.AddOSDDisks(1, "n2", "n3"))
		expect(w, "the failure domain on three", domain(), "host")
	})
}

func events(w *sim.World, namespace string) (texts []string) {
	for _, e := range sim.Must(w.Kube.Core.CoreV1().Events(namespace).List(w.Ctx, metav1.ListOptions{})).Items {
		texts = append(texts, e.InvolvedObject.Name+": "+e.Message)
	}
	return texts
}

func TestT14AFinalizerThatIsRefusedShowsInStatus(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		connect(w, nil)
		w.Operator.SetFaults(sim.Faults{Fail: func(call sim.Call) error {
			if call.Write && call.Resource == "cephblockpools" {
				return errors.New("a webhook says no")
			}
			return nil
		}})
		createPool(w, "p").await(pass.ReasonCallFailed, "a webhook says no")
	})
}
