package osdremoval_test

import (
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/apis/validation"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/osdremoval"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdpod"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

func TestUpdateStoreRebuildsOnlyAnOSDOnAnotherStore(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		m := migration{onClaim: true, encrypt: true}
		s := m.start(w)
		edit := func(edit func(*cephv1.ClusterSpec)) {
			s.Edit(edit)
			w.Sleep(time.Minute)
			if !s.entry().In || s.entry().UUID != s.uuid {
				t.Fatal("osd.0 is being rebuilt")
			}
		}
		sim.Must(w.Kube.Deployments.PatchAnyVersion(w.Ctx, s.deployment(), func(d *appsv1.Deployment) {
			d.Labels[osdpod.LabelStore] = "bluestore-rdr"
		}))
		edit(func(spec *cephv1.ClusterSpec) {
			spec.Storage.Store = cephv1.OSDStoreSpec{Type: "bluestore-rdr", UpdateStore: validation.UpdateStoreConfirmation}
		})
		// The phrase does not cover a change of encryption.
		edit(func(spec *cephv1.ClusterSpec) { spec.Storage.Store.Type = ""; m.set(true)(spec) })
		s.Edit(m.set(false))
		s.Until("another osd.0 is up", func() bool { return s.entry().UUID != s.uuid && s.entry().Up })
		s.Ceph().With(func(state *cephtest.State) { state.Outages = 0 }) // see migration.run
		s.settle("it runs on bluestore", func() bool {
			d := s.deployment()
			return d != nil && osdremoval.UUIDOf(d) == s.entry().UUID && osdpod.Store(d) == osdpod.Bluestore && !osdpod.Encrypted(d)
		})
	})
}
