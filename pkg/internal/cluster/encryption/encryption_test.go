package encryption_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/encryption"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/teardown"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/blockdev/blocktest"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdkey"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdpod"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

var stores = map[string]func(*cephv1.ClusterSpec){"Secrets": inSecrets, "Vault": sim.InVault}

var errSealed = errors.New("it is sealed")

// rotateWatched checks after each write of the operator's and of the Job's that the stored passphrase opens the disks.
func rotateWatched(s subject, jobWrote func() error) {
	old, pod := s.current(), s.pod()
	s.Operator.AfterEachWrite(func(call sim.Call) { s.checkOpens(call.String()) })
	s.AfterEachJobWrite(func(_ *sim.Process, write string) error {
		s.checkOpens(write)
		return jobWrote()
	})
	s.Edit(rotating)
	s.checkSlots(s.awaitRotation(old))
	if s.pod() != pod {
		s.T.Error("the OSD was restarted")
	}
}

func TestOperatorKilledAtEachStepOfARotation(t *testing.T) {
	sim.KillAfterEachWrite(t, func(w *sim.World, arm func()) {
		s := start(w)
		w.Sleep(10 * time.Second)
		arm()
		rotateWatched(s, func() error { return nil })
	})
}

func TestJobKilledAtEachStepOfARotation(t *testing.T) {
	const writes = 4 // an addition and a removal on each of two devices
	for n := range int32(writes) {
		sim.Run(t, func(w *sim.World) {
			var count atomic.Int32
			rotateWatched(start(w, sim.InVault), func() error {
				if count.Add(1) == n+1 {
					return sim.ErrJobKilled
				}
				return nil
			})
			if count.Load() != writes {
				t.Errorf("killed after write %d, the Jobs made %d", n+1, count.Load())
			}
		})
	}
}

func TestRotationWithStaleCachesAndFailedCalls(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		s := start(w, sim.InVault)
		w.Operator.SetFaults(sim.Faults{Seed: 5, FailRate: 0.1, Lag: 3 * time.Second})
		rotateWatched(s, func() error { return nil })
	})
}

func TestRotationKeepsItsScheduleAndOthersSlots(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		s := start(w)
		first := s.current()
		for _, path := range s.devices() { // as a rotation of Rook's that was cut short leaves it
			sim.Must(0, blocktest.SetSlots(path, map[int]string{0: first, 1: first, 5: "the admin's own"}))
		}
		sim.Must(w.Kube.CronJobs.Create(w.Ctx, &batchv1.CronJob{ObjectMeta: metav1.ObjectMeta{
			Namespace: s.Namespace, Name: "rooks", Labels: map[string]string{"app": "rook-ceph-osd-key-rotation",
				"rook_cluster": s.Namespace},
		}}))
		s.Edit(rotating)
		second := s.awaitRotation(first)
		s.checkSlots(second, "the admin's own")
		w.Operator.Start()
		if w.Sleep(4 * time.Minute); s.current() != second || slices.Contains(w.Objects(s.Namespace), "cronjobs/rooks") {
			t.Error("it was rotated again before its time, or Rook's CronJob is left")
		}
		s.checkSlots(s.awaitRotation(second), "the admin's own")

		pod := s.pod()
		s.askRestart()
		w.Until("the OSD has a new pod", func() bool { return s.pod() != pod && s.pod() != "" })
		w.Sleep(20 * time.Second)
		s.waitUp()
	})
}

func TestNoPassphraseIsShown(t *testing.T) {
	for name, store := range stores {
		sim.Run(t, func(w *sim.World) {
			logs := gatherLogs(w)
			s := start(w, store)
			first := s.current()
			var failed atomic.Bool
			w.AfterEachJobWrite(func(*sim.Process, string) error {
				if failed.Swap(true) {
					return nil
				}
				return errors.New("an I/O error")
			})
			s.Edit(rotating)
			s.says(encryption.ReasonRotationFailed, "osd.0", "an I/O error")
			second := s.awaitRotation(first)
			shown := s.shown(logs, name == "Vault")
			for _, seen := range []string{"luksAddKey", string(encryption.ReasonRotated), "--expect=", "an I/O error", "Started osd.0"} {
				if !strings.Contains(shown, seen) {
					t.Errorf("%s: the search has not met %q", name, seen)
				}
			}
			if strings.Contains(shown, first) || strings.Contains(shown, second) {
				t.Errorf("%s: a passphrase is shown", name)
			}
		})
	}
}

func (s subject) wantNoRestartUntil(cause string, mend func()) {
	s.T.Helper()
	pod := s.pod()
	s.askRestart()
	s.Sleep(time.Minute)
	if gate := cephv1.FindCondition(s.Object().Status.Conditions, "Rollout"); s.pod() != pod || !strings.Contains(gate.Message, cause) {
		s.T.Errorf("the OSD was restarted, or the gate does not say %q: %s", cause, gate.Message)
	}
	mend()
	s.Until("the OSD is restarted", func() bool { return s.pod() != pod })
	s.Sleep(20 * time.Second)
	s.waitUp()
	s.WaitReady()
}

func TestAStoreThatIsDownStopsNothingAndMakesNothing(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		s := start(w, sim.InVault)
		w.KeyStore().Fail(errSealed)
		s.says(encryption.ReasonStoreUnavailable, "osd.0", "sealed")
		s.Edit(func(spec *cephv1.ClusterSpec) { spec.Storage.StorageClassDeviceSets[0].Count = 2 })
		s.wantNoRestartUntil("sealed", func() {
			for _, claim := range sim.Must(w.Kube.Claims.ListLive(w.Ctx, s.Namespace, map[string]string{osdpod.LabelSetIndex: "1"})) {
				for _, d := range sim.Must(w.Disks(string(claim.UID)).Inspect()) {
					if !d.Blank() {
						t.Errorf("%s of claim %s was written", d.Name, claim.Name)
					}
				}
			}
			if len(s.stored()) != 1 {
				t.Errorf("there are %d passphrases", len(s.stored()))
			}
			w.KeyStore().Fail(nil)
		})
		w.Until("the second OSD has its passphrase", func() bool { return len(s.stored()) == 2 })
		if message, still := s.Reason(encryption.ReasonStoreUnavailable); still {
			t.Errorf("status still says %q", message)
		}
	})
}

func TestARestoredSecretIsNamedAndRestartsNothing(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		s := start(w)
		first := s.current()
		s.Edit(rotating)
		second := s.awaitRotation(first)
		put := func(passphrase string) {
			secret, _, err := w.Kube.Secrets.Live(w.Ctx, s.Namespace, osdkey.Current.Entry(s.claim))
			sim.Must(w.Kube.Secrets.Patch(w.Ctx, sim.Must(secret, err),
				func(s *corev1.Secret) { s.Data["dmcrypt-key"] = []byte(passphrase) }))
		}
		put(first)
		s.says(encryption.ReasonPassphraseLost, "osd.0", "retired")
		s.wantNoRestartUntil("retired", func() { put(second) })
	})
}

func TestAnOSDStaysWithItsStore(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		s := start(w, sim.InVault)
		first, pod := s.current(), s.pod()
		s.Edit(func(spec *cephv1.ClusterSpec) { spec.Security.KMS = cephv1.KMSSpec{} })
		s.says(encryption.ReasonOtherStore, "osd.0", "vault.invalid")
		s.Edit(rotating)
		if second := s.awaitRotation(first); w.KeyStore().Entries()[osdkey.Current.Entry(s.claim)] != second || s.pod() != pod {
			t.Error("the passphrase left Vault, or the OSD was restarted")
		}
	})
}

func TestAnImportGivesTheMonsTheirPassphrasesBack(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		s := subject{Cluster: w.Create(w.AddOSDDisks(1, "n1"), func(spec *cephv1.ClusterSpec) {
			spec.Mon.Count, spec.Storage.Config = 1, map[string]string{"encryptedDevice": "true"}
			spec.CephConfig = map[string]map[string]string{"global": {"osd_pool_default_size": "1"}}
		})}
		s.waitUp()
		uuid, kept := osdpod.Env(s.deployment(), osdpod.EnvUUID), ""
		w.Ceph().With(func(state *cephtest.State) {
			kept = state.ConfigKeys[osdkey.MonKey(uuid)]
			delete(state.ConfigKeys, osdkey.MonKey(uuid))
		})
		s.says(encryption.ReasonPassphraseLost, "osd.0", "identity export")
		secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: s.Namespace, Name: osdkey.ExportedSecret}}
		secret.Data = map[string][]byte{uuid: []byte(kept), "removed": []byte("since")}
		s.wantNoRestartUntil("lost its passphrase", func() { secret = sim.Must(w.Kube.Secrets.Create(w.Ctx, secret)) })
		s.says(encryption.ReasonImported, "UUID removed")
		sim.Must(w.Kube.Secrets.Patch(w.Ctx, secret, func(s *corev1.Secret) { delete(s.Data, "removed") }))
		w.Until("the Secret is deleted", func() bool { return !slices.Contains(w.Objects(s.Namespace), "secrets/"+secret.Name) })
	})
}

func TestAPassphraseGoesOnlyWithItsErasedDisk(t *testing.T) {
	for name, store := range stores {
		for _, c := range []struct{ confirmed, skipped bool }{{false, false}, {true, true}, {true, false}} {
			if name == "Vault" && (!c.confirmed || c.skipped) {
				continue
			}
			t.Run(fmt.Sprintf("%s %+v", name, c), func(t *testing.T) {
				sim.Run(t, func(w *sim.World) {
					s := start(w, store)
					s.EditObject(func(o *cephv1.CephCluster) {
						if c.confirmed {
							o.Spec.CleanupPolicy.Confirmation = cephv1.DestroyDataConfirmation
						}
						if c.skipped {
							metav1.SetMetaDataAnnotation(&o.ObjectMeta, teardown.AnnotationSkip, s.claim)
						}
					})
					erased := c.confirmed && !c.skipped
					w.KeyStore().Fail(errSealed)
					if s.Delete(); erased && name == "Vault" {
						s.says(teardown.ReasonCleanupFailed, "cannot delete its passphrase", "sealed")
						w.KeyStore().Fail(nil)
					}
					w.Until("the cluster has gone",
						func() bool { return !slices.Contains(w.Objects(s.Namespace), "cephclusters/rook-ceph") })
					w.Sleep(10 * time.Second)
					if blank := w.Disks(s.claimUID).InspectOne("corvid-data").Blank(); blank != erased || (len(s.stored()) == 0) != erased {
						t.Errorf("the disk is blank: %t; there are %d passphrases", blank, len(s.stored()))
					}
				})
			})
		}
	}
}
