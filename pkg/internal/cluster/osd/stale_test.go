package osd_test

import (
	"errors"
	"testing"
	"time"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/osd"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

// With no peer left to report it, the mons keep a dead OSD up for 15 minutes.
func TestAnOSDThatOnlyTheMapCallsUpIsDown(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		disks := w.AddOSDDisks(1, "n1")
		c := w.Create(oneMon, disks)
		c.WaitReady()
		c.Delete()
		w.Until("the cluster is gone", func() bool { return c.Object() == nil })
		w.Sleep(10 * time.Second)
		w.Ceph().Start(cephtest.Daemon{Type: "osd", ID: "0", Version: sim.Must(ceph.ParseVersion("20.2.4"))})
		w.Crash(func(p *sim.Process) error {
			if p.Pod.Labels["app"] == "rook-ceph-osd" {
				return errors.New("its disk cannot be read")
			}
			return nil
		})
		c = w.Create(oneMon, disks)
		w.Sleep(3 * time.Minute)
		if _, down := c.Reason(osd.ReasonDown); !down || c.Object().Status.Phase == cephv1.PhaseReady {
			w.T.Errorf("the OSD counts as up\n%s", w.Describe())
		}
	})
}
