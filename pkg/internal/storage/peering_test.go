package storage_test

import (
	"testing"
	"time"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/drain"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

func TestPeeringIsAFaultOnlyOnceItLasts(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		// With no periodic refresh, every write to the cluster's status is news.
		c := start(w, w.AddOSDDisks(1, "n2", "n3"), func(s *cephv1.ClusterSpec) { s.HealthCheck.DaemonHealth.Status.Disabled = true })
		p := createPool(w, "p", copies(3)).ready()
		pgsAre := func(state string, seconds int) {
			w.Ceph().With(func(s *cephtest.State) { s.PGOverride = state })
			w.Sleep(time.Duration(seconds) * time.Second)
		}
		budget := func() drain.Mode {
			object, _ := lookUp(w, w.Kube.Budgets, sim.Namespace, drain.BudgetName)
			return sim.Must(drain.StateOf(object)).Mode
		}
		pgsAre("", 70)
		w.Operator.Calls()
		for range 5 {
			for _, state := range []string{"unknown", "peering", "remapped+peering", "activating", "active+remapped+backfilling", ""} {
				pgsAre(state, 6)
			}
		}
		expect(w, "writes while PGs split", w.Operator.Writes(), nil)
		expect(w, "the budget", budget(), drain.Normal)

		pgsAre("peering", 70)
		expect(w, "the budget when peering lasts", budget(), drain.Shut)
		expect(w, "health", c.Object().Status.Ceph.Health, "HEALTH_WARN")
		p.await(storage.ReasonPoolInactive, "run corvid doctor")
		before := p.get().Status
		w.Operator.Calls()
		w.Operator.Start()
		w.Sleep(70 * time.Second)
		expect(w, "the pool under a new operator", p.get().Status, before)
		expect(w, "writes of a new operator", w.Operator.Writes(), nil)

		pgsAre("", 10)
		p.ready()
		pgsAre("activating+undersized+degraded", 6)
		expect(w, "the budget when a copy is missing", budget(), drain.Shut)
		pgsAre("peering", 6)
		expect(w, "a shut budget while PGs peer", budget(), drain.Shut)
		pgsAre("down", 7)
		expect(w, "the pool when PGs are down", p.get().Status.Phase, cephv1.PhaseProgressing)
	})
}

func TestAnErasureCodedPoolNeedsAChunkToSpare(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := start(w, w.AddOSDDisks(1, "n2"))
		p := createPool(w, "p", erasureCoded, func(p *cephv1.PoolSpec) { p.ErasureCoded.DataChunks, p.ErasureCoded.CodingChunks = 2, 2 })
		p.await(storage.ReasonPoolUnplaceable, "needs 4 hosts, and 2 have OSDs")
		c.Edit(w.AddOSDDisks(1, "n3"))
		says(w, warning(p.ready().get().Status.Warnings, storage.ReasonPoolUndersized), "3 of its 4 copies")
	})
}
