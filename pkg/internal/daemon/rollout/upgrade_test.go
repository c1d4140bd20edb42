package rollout_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/image"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/rollout"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

func isNewOSD(p *sim.Process) bool {
	return p.Pod.Labels[kube.LabelApp] == daemon.OSD.App() && p.Version.Major == ceph.Tentacle
}

func crashNewOSDs(p *sim.Process) error {
	if isNewOSD(p) {
		return errors.New("assertion failed")
	}
	return nil
}

func TestAnUpgradeSurvivesAKillAfterEachWrite(t *testing.T) {
	sim.KillAfterEachWrite(t, func(w *sim.World, arm func()) {
		r := settled(w, reef, w.AddOSDDisks(1, threeHosts...))
		arm()
		r.Edit(useVersion(tentacle))
		r.WaitReady()
		r.expectVersion(tentacle, "tentacle")
		r.expectRestarts("", 7)
		r.expectNoOutage()
		if status := r.Object().Status; status.Version.Version != "20.2.4-0" ||
			cephv1.FindCondition(status.Conditions, cephv1.ConditionUpgrading) != nil {
			w.T.Errorf("version %v\n%s", status.Version, w.Describe())
		}
	})
}

func TestU1AnOSDThatNeverReturnsHaltsTheUpgrade(t *testing.T) {
	for perHost, hosts := range map[int][]string{1: threeHosts, 3: {"n1"}} {
		sim.Run(t, func(w *sim.World) {
			r := settled(w, reef, w.AddOSDDisks(perHost, hosts...), func(s *cephv1.ClusterSpec) {
				s.ContinueUpgradeAfterChecksEvenIfNotHealthy = true
			})
			w.Crash(crashNewOSDs)
			r.Edit(useVersion(tentacle))
			r.waitFor(rollout.ReasonDaemonNotBack, "OSDs 0 of 3", "osd.0", "assertion failed")
			r.linger()
			r.expectRestarts("osd", 1)
			if cephv1.FindCondition(r.Object().Status.Conditions, cephv1.ConditionFailure) == nil {
				w.T.Errorf("no Failure condition\n%s", w.Describe())
			}
			w.Crash(nil)
			w.Until("the last OSD restarts", func() bool { return len(r.restarts("osd")) == 3 })
			r.WaitReady()
			r.expectVersion(tentacle, "tentacle")
		})
	}
}

func TestU1DegradedPGsHaltTheUpgrade(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := settled(w, reef, w.AddOSDDisks(1, threeHosts...), func(s *cephv1.ClusterSpec) { s.UpgradeOSDRequiresHealthyPGs = true })
		r.Edit(useVersion(tentacle))
		w.Until("an OSD restarts", func() bool { return len(r.restarts("osd")) > 0 })
		w.Ceph().With(func(s *cephtest.State) { s.PGOverride = "active+degraded" })
		r.linger()
		r.waitFor(rollout.ReasonNotSafeToStop, "active+degraded", "upgradeOSDRequiresHealthyPGs")
		r.expectRestarts("osd", 1)
		w.Ceph().With(func(s *cephtest.State) { s.PGOverride = "" })
		r.WaitReady()
		r.expectVersion(tentacle, "tentacle")
	})
}

func TestU2AMajorDowngradeIsRefusedAndFailoverCarriesOn(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := settled(w, tentacle)
		r.Edit(useVersion("19.2.6"))
		r.waitFor(image.ReasonImageRefused, "19.2.6", "20.2.4", "restore")
		mon := sim.Must(w.Kube.Pods.List(w.Ctx, r.Namespace, labels.Set{"mon": "a"}))[0]
		w.DeleteNode(mon.Spec.NodeName)
		w.Until("mon d has replaced mon a", func() (replaced bool) {
			w.Ceph().With(func(s *cephtest.State) { replaced = len(s.Quorum) == 3 && s.Member("d") != nil })
			return replaced
		})
		r.expectVersion(tentacle, "tentacle")
		r.Edit(useVersion(tentacle))
		r.WaitReady()
	})
}

func TestU2AMajorDowngradeIsRefusedMidway(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := settled(w, reef, w.AddOSDDisks(1, threeHosts...))
		r.Edit(useVersion(tentacle))
		w.Until("two mons have restarted", func() bool { return len(r.restarts("")) == 2 })
		r.Edit(useVersion(reef))
		r.waitFor(image.ReasonImageRefused, "18.2.7", "20.2.4", "restore")
		r.linger()
		r.expectRestarts("", 2)
		r.Edit(useVersion(tentacle))
		r.WaitReady()
		r.expectVersion(tentacle, "tentacle")
	})
}

func TestU2APatchRollbackReachesEveryDaemon(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := settled(w, reef, w.AddOSDDisks(1, threeHosts...), func(s *cephv1.ClusterSpec) { s.CrashCollector.Disable = false })
		r.Edit(useVersion("18.2.4"))
		r.waitFor(image.ReasonImageRollback, "18.2.7", "18.2.4")
		r.WaitReady()
		r.expectVersion("18.2.4", "reef")
		collectors := 0
		for _, d := range sim.Must(w.Kube.Deployments.List(w.Ctx, r.Namespace, nil)) {
			collectors += strings.Count(d.Name, "crashcollector")
			if got := d.Spec.Template.Spec.Containers[0].Image; got != sim.Image("18.2.4") ||
				d.Labels[daemon.LabelCephVersion] != "18.2.4-0" {
				w.T.Errorf("%s has image %s and labels %v", d.Name, got, d.Labels)
			}
		}
		if collectors == 0 {
			w.T.Error("there is no crash collector")
		}
	})
}

func TestU2APatchThatCannotReadTheKeysIsRefused(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := settled(w, tentacle)
		r.Edit(useVersion("20.2.1"))
		r.waitFor(image.ReasonImageRefused, "aes256k")
		w.Sleep(time.Minute)
		r.expectRestarts("", 0)
	})
}

func TestU3ANewOSDFreesAHeldUpgrade(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := settled(w, reef, w.AddOSDDisks(1, threeHosts...))
		w.Crash(func(p *sim.Process) error {
			if p.Pod.Labels["ceph-osd-id"] == "2" {
				return errors.New("I/O error")
			}
			return nil
		})
		dead := sim.Must(w.Kube.Pods.List(w.Ctx, r.Namespace, labels.Set{"ceph-osd-id": "2"}))[0]
		if err := w.Kube.Pods.Delete(w.Ctx, dead); err != nil {
			w.T.Fatal(err)
		}
		r.Edit(useVersion(tentacle))
		r.waitFor(rollout.ReasonNotSafeToStop, "osd.2")
		r.linger()
		r.expectRestarts("osd", 1)

		r.Edit(w.AddOSDDisks(1, "n4"))
		w.Until("the new OSD is up", func() bool { return w.Ceph().Registered("osd", "3") })
		w.Ceph().With(func(s *cephtest.State) { s.OSDMap.OSDs[2].In = false })
		r.waitFor(rollout.ReasonFinishingUpgrade, "osd.2")
		r.expectVersion(tentacle, "reef")
		r.expectNoOutage()
	})
}

func TestU4TheReleaseIsRaisedOnlyWhenEveryOSDReportsIt(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := settled(w, reef, w.AddOSDDisks(1, threeHosts...))
		w.Crash(func(p *sim.Process) error {
			if isNewOSD(p) && len(r.restarts("osd")) == 3 {
				select {
				case <-time.After(time.Minute):
				case <-p.Ctx.Done():
				}
			}
			return nil
		})
		r.Edit(useVersion(tentacle))
		w.Until("the last OSD restarts", func() bool { return len(r.restarts("osd")) == 3 })
		w.Sleep(10 * time.Second)
		w.Operator.Start()
		for range 45 {
			w.Sleep(time.Second)
			status := r.Object().Status
			if upgrading := cephv1.FindCondition(status.Conditions, cephv1.ConditionUpgrading); r.release() != "reef" ||
				upgrading == nil || upgrading.Status != corev1.ConditionTrue || status.Phase == cephv1.PhaseReady {
				w.T.Fatalf("release %s\n%s", r.release(), w.Describe())
			}
		}
		r.WaitReady()
		r.expectVersion(tentacle, "tentacle")
	})
}

func TestTheHealthGateHoldsAnUpgradeUnlessSkipped(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := settled(w, reef)
		w.Ceph().With(func(s *cephtest.State) { s.Checks["PG_DAMAGED"] = ceph.HealthCheck{Severity: ceph.HealthErr} })
		r.Edit(useVersion(tentacle))
		r.waitFor(rollout.ReasonCephUnhealthy, "PG_DAMAGED", "skipUpgradeChecks")
		w.Sleep(time.Minute)
		r.expectRestarts("", 0)
		r.Edit(func(s *cephv1.ClusterSpec) { s.SkipUpgradeChecks = true })
		r.WaitReady()
		r.expectVersion(tentacle, "tentacle")
	})
}

func TestARefusedOSDStopsAfterTheTimeoutOnlyIfTheSpecSaysSo(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := settled(w, tentacle, w.AddOSDDisks(1, threeHosts...), func(s *cephv1.ClusterSpec) { s.WaitTimeoutForHealthyOSDInMinutes = 2 })
		w.Ceph().Stop("osd", "2")
		r.Edit(annotate("osd", "1"))
		w.Crash(func(p *sim.Process) error {
			if p.Pod.Labels["ceph-osd-id"] == "2" {
				return errors.New("I/O error")
			}
			return nil
		})
		w.Sleep(5 * time.Minute)
		r.expectRestarts("osd", 1)
		r.Edit(func(s *cephv1.ClusterSpec) { s.ContinueUpgradeAfterChecksEvenIfNotHealthy = true })
		r.waitFor(rollout.ReasonUnguardedRestart, "continueUpgradeAfterChecksEvenIfNotHealthy")
		w.Sleep(time.Minute)
		r.expectRestarts("osd", 2)
	})
}
