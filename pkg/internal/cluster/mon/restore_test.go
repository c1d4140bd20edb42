package mon_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/identity"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/mon"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

const (
	monRecord      = "configmaps/" + mon.RecordName
	monEndpoints   = "configmaps/" + identity.EndpointsName
	identitySecret = "secrets/" + identity.SecretName
	monsKeyring    = "secrets/" + identity.MonsKeyringName
	adminKeyring   = "secrets/" + identity.AdminKeyringName
)

// putBack restores objects as they were at a revision, while the operator is away.
func (r rig) putBack(revision int, names ...string) {
	r.T.Helper()
	r.Operator.Stop()
	restored := 0
	for _, saved := range r.Backup(r.Namespace, revision) {
		if slices.Contains(names, saved.String()) && r.Restore(saved) {
			restored++
		}
	}
	equal(r.T, "objects restored", restored, len(names))
	r.Operator.Start()
}

func (r rig) askFailover(id string) {
	sim.Must(r.Kube.Deployments.PatchAnyVersion(r.Ctx, get(r, r.Kube.Deployments, mon.ObjectName(id)), func(d *appsv1.Deployment) {
		d.Annotations[mon.AnnotationFailover] = "true"
	}))
}

func (r rig) rotate() {
	r.Edit(func(s *cephv1.ClusterSpec) {
		s.Security.Cephx.Daemon.KeyRotationPolicy, s.Security.Cephx.Daemon.KeyGeneration = cephv1.KeyGenerationPolicy, 2
	})
	r.WaitReady()
	r.Sleep(30 * time.Second)
	r.WaitReady()
}

func (r rig) keyring(name string) string { return string(get(r, r.Kube.Secrets, name).Data["keyring"]) }

func TestK2NoEarlierRecordTouchesAMonOfTheMonmap(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := settled(w, onClaims)
		w.Cut(r.nodeOf("a"))
		r.waitMons("b", "c", "d")
		pods, claim := r.Pods(), get(r, r.Kube.Claims, mon.ObjectName("d")).UID
		for i, earlier := range w.Versions(r.Namespace, monRecord) {
			w.Restore(earlier)
			r.waitMons("b", "c", "d")
			equal(t, fmt.Sprintf("pods after version %d", i), r.Pods(), pods)
			equal(t, "claim", get(r, r.Kube.Claims, mon.ObjectName("d")).UID, claim)
		}
		r.checkQuorumHeld()
	})
}

func TestAnOldPlanStartsNoMonThatHasLeftSince(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := settled(w, count(1))
		r.Edit(count(3))
		r.waitMons("a", "b", "c")
		r.Edit(count(1))
		r.waitMons("a")
		w.Operator.Writes()
		for _, earlier := range w.Versions(r.Namespace, monRecord) {
			w.Restore(earlier)
			w.Sleep(10 * time.Second)
		}
		if writes := w.Operator.Writes(); slices.ContainsFunc(writes, func(c sim.Call) bool { return c.Resource == "deployments" }) {
			t.Errorf("the operator wrote %v", writes)
		}
		r.waitMons("a")
	})
}

func TestEndpointsThatListOnlyFormerMonsAreMended(t *testing.T) {
	for name, objects := range map[string][]string{"alone": {monEndpoints}, "with the record": {monEndpoints, monRecord}} {
		t.Run(name, func(t *testing.T) {
			sim.Run(t, func(w *sim.World) {
				r := settled(w, count(1))
				before := w.Revision()
				r.askFailover("a")
				r.waitMons("b")
				r.putBack(before, objects...)
				w.Sleep(time.Minute)
				r.waitMons("b")
			})
		})
	}
}

func TestAnOldPlanFoundsNoEmptyClusterUnderTheOldFSID(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := settled(w, count(1))
		w.MonStores().Remove(w.MonStores().Places()[0])
		r.restart("a")
		r.expect(mon.ReasonMonStoresLost)
		for _, earlier := range w.Versions(r.Namespace, monRecord) {
			w.Restore(earlier)
			w.Sleep(30 * time.Second)
		}
		equal(t, "stores", w.MonStores().Places(), nil)
	})
}

func TestAMonsDeploymentThatIsPutBackWithoutAPlanIsNamed(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := settled(w)
		before := w.Revision()
		r.askFailover("a")
		r.waitMons("b", "c", "d")
		r.putBack(before, monRecord, "deployments/rook-ceph-mon-a")
		r.expect(mon.ReasonStrayMon, "rook-ceph-mon-a")
	})
}

func TestAnIdentityFromBeforeARotationOverwritesNoKey(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := settled(w)
		before := w.Revision()
		r.rotate()
		rotated, pods := w.Revision(), r.Pods()
		mons, admin := r.keyring(identity.MonsKeyringName), r.keyring(identity.AdminKeyringName)
		unharmed := func() {
			t.Helper()
			w.Sleep(time.Minute)
			kept := r.keyring(identity.MonsKeyringName) == mons && r.keyring(identity.AdminKeyringName) == admin
			equal(t, "the keyrings have the working keys", kept, true)
			equal(t, "pods", r.Pods(), pods)
		}

		r.putBack(before, identitySecret)
		w.Sleep(time.Minute)
		unharmed()
		r.expect(mon.ReasonIdentityOutdated, "Secret rook-ceph-mon", "corvid recover identity")

		r.putBack(rotated, identitySecret)
		r.putBack(before, monsKeyring, adminKeyring, "configmaps/corvid-keys")
		unharmed()

		// In mid-rotation the Secret has the admin's new key and the mons' old one.
		versions := w.Versions(r.Namespace, identitySecret)
		first := versions[0].Object().(*corev1.Secret).Data
		w.Restore(versions[slices.IndexFunc(versions, func(v sim.Saved) bool {
			return !slices.Equal(v.Object().(*corev1.Secret).Data["ceph-secret"], first["ceph-secret"])
		})])
		unharmed()
		r.Ceph().Read(func(s *cephtest.State) {
			equal(t, "the Secret has the mons' key", r.credentials().MonKey == s.Users[ceph.MonEntity].Key, true)
		})
	})
}

func TestTheFirstKeysAreOfAnAllowedType(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := settled(w, count(1), func(s *cephv1.ClusterSpec) { s.Security.Cephx.AllowedCiphers = []string{"aes"} })
		r.Ceph().Read(func(s *cephtest.State) {
			equal(t, "allowed ciphers", s.MonMap.Ciphers.Allowed, []ceph.KeyType{ceph.AES})
			for entity, user := range s.Users {
				equal(t, "type of the key of "+entity, sim.Must(ceph.KeyTypeOf(user.Key)), ceph.AES)
			}
		})
	})
}

func TestK19AMonThatCrashesCanBeEvictedAndNoOther(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := settled(w, timeout("1h"))
		w.Crash(func(p *sim.Process) error {
			if p.Flag("id") == "a" {
				return errors.New("assertion failed")
			}
			return nil
		})
		r.restart("a")
		w.Sleep(time.Minute)
		equal(t, "a and b may be evicted", []bool{w.MayEvict(r.podOf("a")), w.MayEvict(r.podOf("b"))}, []bool{true, false})
	})
}

func TestK18MonsOnOneNodeHaveNoBudget(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		for _, node := range []string{"n2", "n3", "n4"} {
			w.DeleteNode(node)
		}
		r := settled(w, func(s *cephv1.ClusterSpec) {
			s.Mon.AllowMultiplePerNode, s.DisruptionManagement.ManagePodBudgets = true, true
		})
		equal(t, "there is a budget", has(r, r.Kube.Budgets, mon.BudgetName), false)
	})
}
