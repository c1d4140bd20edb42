package storage_test

import (
	"maps"
	"testing"
	"time"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
	"github.com/corvid-operator/corvid/pkg/internal/storage/pool"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

func createPool(w *sim.World, name string, edits ...func(*cephv1.PoolSpec)) handle[*cephv1.CephBlockPool] {
	obj := &cephv1.CephBlockPool{ObjectMeta: named(name), Spec: cephv1.BlockPoolSpec{PoolSpec: oneCopy()}}
	for _, edit := range edits {
		edit(&obj.Spec.PoolSpec)
	}
	return create(w, kinds.BlockPools.In(w.Kube), obj, func(p *cephv1.CephBlockPool) []cephv1.Condition { return p.Status.Conditions })
}

func hasPool(w *sim.World, name string) bool {
	return inCeph(w, func(s *cephtest.State) bool { return s.OSDMap.Pools[name] != nil })
}

func properties(w *sim.World, name string) map[string]string {
	return inCeph(w, func(s *cephtest.State) map[string]string { return maps.Clone(s.PoolData(name).Properties) })
}

func ruleOf(w *sim.World, name string) ceph.CrushRule {
	return inCeph(w, func(s *cephtest.State) ceph.CrushRule {
		for _, rule := range s.Placements().Rules {
			if rule.ID == s.OSDMap.Pools[name].CrushRule {
				return rule
			}
		}
		return ceph.CrushRule{}
	})
}

func erasureCoded(p *cephv1.PoolSpec) {
	p.Replicated, p.ErasureCoded = cephv1.ReplicatedSpec{}, cephv1.ErasureCodedSpec{DataChunks: 2, CodingChunks: 1}
}

func TestPoolSurvivesKills(t *testing.T) {
	sim.KillAfterEachWrite(t, func(w *sim.World, arm func()) {
		connect(w, nil)
		clean := leavesNothing(w)
		arm()
		p := createPool(w, "p", func(p *cephv1.PoolSpec) { p.CompressionMode, p.EnableRBDStats = "force", true }).ready()
		expect(w, "properties", properties(w, "p"), map[string]string{"compression_mode": "force"})
		expect(w, "initialised", inCeph(w, func(s *cephtest.State) int { return len(s.PoolData("p").Objects) }), 2)
		p.edit(func(p *cephv1.CephBlockPool) {
			p.Spec.CompressionMode, p.Spec.FailureDomain, p.Spec.EnableCrushUpdates = "", "osd", true
		})
		p.ready()
		expect(w, "properties", properties(w, "p"), nil)
		expect(w, "rule", ruleOf(w, "p").Name, "p_osd")
		p.remove()
		clean()
	})
}

func TestC4CephRejectsPoolSettings(t *testing.T) {
	run(t, func(c sim.Cluster) {
		w := c.World
		p := createPool(w, "p", func(p *cephv1.PoolSpec) { p.DeviceClass = "nvme" })
		p.await(storage.ReasonCephRefused, "pool p", "device class nvme does not exist", "correct the spec")
		before := p.get().Status
		expect(w, "phase", before.Phase, cephv1.PhaseFailure)
		w.Operator.Start()
		w.Sleep(time.Minute)
		expect(w, "status after a restart", p.get().Status, before)

		p.edit(func(p *cephv1.CephBlockPool) {
			p.Spec.DeviceClass, p.Spec.Parameters = "", map[string]string{"min_size": "3"}
		})
		p.await(storage.ReasonCephRefused, "min_size must be between")
		p.edit(func(p *cephv1.CephBlockPool) { p.Spec.Parameters = nil })
		expect(w, "phase", p.ready().get().Status.Phase, cephv1.PhaseReady)
		isQuiet(w)
	})
}

func TestPoolIsAdoptedWithoutLoss(t *testing.T) {
	run(t, func(c sim.Cluster) {
		w := c.World
		w.Ceph().With(func(s *cephtest.State) {
			s.AddPool("old", 1)
			s.PoolData("old").Properties["max_objects"] = "7"
			s.AddPool("files", 1).Applications = []string{"cephfs"}
		})
		p := createPool(w, "old", func(p *cephv1.PoolSpec) { p.FailureDomain, p.Quotas.MaxSize = "osd", new("1Ki") }).ready()
		expect(w, "quotas", properties(w, "old"), map[string]string{"max_objects": "7", "max_bytes": "1024"})
		expect(w, "rule", ruleOf(w, "old").Name, "replicated_rule")
		expect(w, "warning", p.get().Status.Warnings[0].Reason, string(pool.ReasonPlacementDiffers))

		p.edit(func(p *cephv1.CephBlockPool) { erasureCoded(&p.Spec.PoolSpec) })
		p.await(storage.ReasonCannotChange, "is replicated and not erasure-coded")

		other := createPool(w, "files")
		other.await(storage.ReasonNameTaken, "exists for cephfs")
		other.remove()
		expect(w, "the filesystem's pool is there", hasPool(w, "files"), true)

		w.Ceph().With(func(s *cephtest.State) { delete(s.OSDMap.Pools, "old") })
		p.edit(func(p *cephv1.CephBlockPool) { p.Spec.PoolSpec = oneCopy() })
		p.await(storage.ReasonVanished)
	})
}

func TestPoolShapes(t *testing.T) {
	run(t, func(c sim.Cluster) {
		w := c.World
		clean := leavesNothing(w)
		ec := createPool(w, "ec", erasureCoded)
		ec.await(storage.ReasonPoolUnplaceable, "needs 3 hosts, and 1 has OSDs")
		expect(w, "properties", properties(w, "ec"), map[string]string{"allow_ec_overwrites": "true"})
		ec.edit(func(p *cephv1.CephBlockPool) { p.Spec.FailureDomain, p.Spec.EnableCrushUpdates = "osd", true })
		ec.await(storage.ReasonPoolUnplaceable, "needs 3 OSDs, and has 1")
		expect(w, "rule", ruleOf(w, "ec").Name, "ec_osd")
		ec.edit(func(p *cephv1.CephBlockPool) { p.Spec.ErasureCoded.DataChunks = 3 })
		ec.await(storage.ReasonCannotChange, "k=2 and not 3")

		pairs := createPool(w, "pairs", func(p *cephv1.PoolSpec) {
			p.Replicated = cephv1.ReplicatedSpec{Size: 4, ReplicasPerFailureDomain: 2, SubFailureDomain: "osd"}
		})
		pairs.await(storage.ReasonPoolUnplaceable, "needs 2 hosts with 2 OSDs each")
		expect(w, "steps", ruleOf(w, "pairs").Steps, []ceph.CrushStep{
			ceph.TakeStep("default", ""), ceph.ChooseStep(0, "host"), ceph.ChooseStep(2, "osd"), ceph.EmitStep(),
		})
		for _, p := range []handle[*cephv1.CephBlockPool]{ec, pairs} {
			p.delete()
			p.await(storage.ReasonPoolInactive, "cannot be checked")
			p.annotate(guard.ForceAnnotation)
			p.gone()
		}
		clean()
	})
}

func TestPoolDeletionIsHeld(t *testing.T) {
	run(t, func(c sim.Cluster) {
		w := c.World
		p := createPool(w, "p").ready()
		for i, step := range []struct {
			objects map[string][]string
			says    string
		}{
			{map[string][]string{"/rbd_directory": {"id_1", "name_disk"}}, "the images disk"},
			{map[string][]string{"/rbd_namespace": {"name_team"}, "team/rbd_trash": {"id_9"}}, "team/9 (in the trash)"},
			{map[string][]string{"/rbd_data.2.abc.0": nil}, "another pool lists"},
		} {
			w.Ceph().With(func(s *cephtest.State) { s.PoolData("p").Objects = step.objects })
			if i == 0 {
				p.delete()
			}
			p.await(pool.ReasonPoolNotEmpty, step.says)
		}
		held := cephv1.FindCondition(p.get().Status.Conditions, cephv1.ConditionPoolDeletionIsBlocked)
		expect(w, "condition", held != nil && held.Status == "True" && hasPool(w, "p"), true)
		w.Ceph().With(func(s *cephtest.State) { clear(s.PoolData("p").Objects) })
		p.gone()
		expect(w, "the pool is there", hasPool(w, "p"), false)
	})
}

func TestNoClusterHoldsNothingUp(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		early := createPool(w, "early")
		early.await(storage.ReasonWaitingForCluster, "no CephCluster")
		createPool(w, "unwanted").remove()
		start(w)
		early.await(pass.ReasonSettled)
	})
}

func TestD2DeletedNamespaceCostsNoPool(t *testing.T) {
	run(t, func(c sim.Cluster) {
		w := c.World
		p, fs := createPool(w, "p").ready(), createFilesystem(w).ready()
		w.DeleteNamespace(sim.Namespace)
		p.gone()
		fs.gone()
		expect(w, "the pools are there", hasPool(w, "p") && hasPool(w, "myfs-data0"), true)
	})
}

func TestReadOnlyKeyGoesAsFarAsItMay(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		connect(w, ceph.Caps{"mon": "allow r"})
		w.Ceph().With(func(s *cephtest.State) { s.AddPool("there", 1).Applications = []string{"rbd"} })
		there := createPool(w, "there").ready()
		missing, client := createPool(w, "missing"), createClient(w, "app")
		missing.await(storage.ReasonCephRefused, "access denied")
		client.await(storage.ReasonCephRefused, "access denied")
		missing.remove()
		client.remove()
		there.delete()
		there.await(storage.ReasonCephRefused, "remove the finalizer cephblockpool.ceph.rook.io")
	})
}
