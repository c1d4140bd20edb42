package osd_test

import (
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/osd"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

var errCannotStart = errors.New("it cannot start")

func recordOf(w *sim.World, node string) *corev1.ConfigMap {
	cm, _, err := w.Kube.ConfigMaps.Live(w.Ctx, sim.Namespace, "corvid-osd-node-"+node)
	return sim.Must(cm, err)
}

// putBack overwrites an object with an earlier copy of it.
func putBack[T kube.Object](w *sim.World, kind *kube.Resource[T], old T) {
	old = old.DeepCopyObject().(T)
	old.SetResourceVersion("")
	old.SetUID("")
	sim.Must(kind.Update(w.Ctx, old))
}

// Each version of a node's record goes back, with its intents, orders and report, after the disk has changed.
func TestOldRecordOfANodeFormatsNothing(t *testing.T) {
	for name, change := range map[string]func(*sim.World){
		"the OSD runs": func(*sim.World) {},
		"a blank disk has its name": func(w *sim.World) {
			w.Disks("n4").Remove("sdb")
			w.Disks("n4").Add("sdb", sim.DiskSize)
		},
		"the disk has other data": func(w *sim.World) {
			w.Disks("n4").Write("sdb", 0, make([]byte, 4096))
			w.Disks("n4").WriteFilesystem("sdb")
		},
	} {
		t.Run(name, func(t *testing.T) {
			sim.Run(t, func(w *sim.World) {
				var mutex sync.Mutex
				var versions []*corev1.ConfigMap
				note := func() {
					mutex.Lock()
					defer mutex.Unlock()
					cm := recordOf(w, "n4")
					if cm != nil && (len(versions) == 0 || versions[len(versions)-1].ResourceVersion != cm.ResourceVersion) {
						versions = append(versions, cm)
					}
				}
				w.Operator.AfterEachWrite(func(sim.Call) { note() })
				w.AfterEachJobWrite(func(*sim.Process, string) error { note(); return nil })
				c := w.Create(oneMon, w.AddOSDDisks(2, "n4"), func(s *cephv1.ClusterSpec) {
					s.Storage.Config = map[string]string{"metadataDevice": "sdc"}
				})
				uuids := waitUp(w, 1)
				c.WaitReady()
				mutex.Lock()
				old := slices.Clone(versions)
				mutex.Unlock()
				if len(old) < 5 {
					w.T.Fatalf("only %d versions were seen", len(old))
				}
				change(w)
				untouched := unchanged(w, "n4", "sdb", "sdc")
				for _, version := range old {
					putBack(w, w.Kube.ConfigMaps, version)
					w.Sleep(2 * time.Minute)
					untouched()
					now, _ := inCeph(w)
					expect(w, "OSDs", uuids, now)
					expect(w, "the open attempt", "", recordOf(w, "n4").Data["attempt"])
				}
			})
		})
	}
}

func TestIDWhoseIntentWasLostIsNamed(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := w.Create(oneMon, w.AddOSDDisks(1, "n4"))
		c.WaitReady()
		if message, warned := c.Reason(osd.ReasonUnfinished); warned {
			w.T.Error(message)
		}
		w.Ceph().With(func(s *cephtest.State) { s.AddOSD("aaaaaaaa-0000-0000-0000-000000000000") })
		mentions(w, c.WaitReason(osd.ReasonUnfinished), "osd.1,", "corvid osd remove")
	})
}

func TestDamagedKeyringIsMendedAndRestartsNothing(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := w.Create(oneMon, w.AddOSDDisks(1, "n2", "n3", "n4"))
		waitUp(w, 3)
		c.WaitReady()
		w.Sleep(time.Minute)
		secret := func() *corev1.Secret {
			secret, _, err := w.Kube.Secrets.Live(w.Ctx, sim.Namespace, "rook-ceph-osd-0-keyring")
			return sim.Must(secret, err)
		}
		pods, good := osdPods(c), string(secret().Data["keyring"])
		otherKey := sim.Must(ceph.Keyring{{Entity: "osd.0", Key: sim.Must(ceph.NewKey("aes"))}}.Format())
		for _, damaged := range []string{"", "[osd.0", otherKey, good + "\n"} {
			// The gate sees the damage for as long as it cannot be mended.
			w.Operator.SetFaults(sim.Faults{Fail: func(call sim.Call) error {
				if call.Write && call.Resource == "secrets" {
					return errors.New("the API server is busy")
				}
				return nil
			}})
			sim.Must(w.Kube.Secrets.Patch(w.Ctx, secret(), func(s *corev1.Secret) { s.Data["keyring"] = []byte(damaged) }))
			w.Sleep(30 * time.Second)
			w.Operator.SetFaults(sim.Faults{})
			w.Sleep(time.Minute)
			expect(w, "the keyring is as it was", true, string(secret().Data["keyring"]) == good)
			expect(w, "pods", pods, osdPods(c))
		}
	})
}

func TestAKeyringThatNoPassHasListedIsMadeAgain(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := w.Create(oneMon, w.AddOSDDisks(1, "n2"))
		c.WaitReady()
		w.Sleep(30 * time.Second)
		const name = "rook-ceph-osd-0-keyring"
		remove := func() {
			sim.Must(0, w.Kube.Core.CoreV1().Secrets(sim.Namespace).Delete(w.Ctx, name, metav1.DeleteOptions{}))
		}
		var made atomic.Int32
		w.Operator.AfterEachWrite(func(call sim.Call) {
			if call.Verb == "create" && call.Name == name && made.Add(1) == 1 {
				remove()
			}
		})
		remove()
		if w.Sleep(30 * time.Second); made.Load() != 2 {
			w.T.Errorf("the Secret was made %d times, want twice", made.Load())
		}
	})
}
