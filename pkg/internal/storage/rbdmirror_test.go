package storage_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
	"github.com/corvid-operator/corvid/pkg/internal/storage/mirrorcheck"
	"github.com/corvid-operator/corvid/pkg/internal/storage/rbdmirror"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

const rbdMirrorDeployment = "rook-ceph-rbd-mirror-a"

var wholePool = ceph.ImageSpace{Pool: "p"}

// rbdPeer is another Ceph with a mirrored pool p, whose token is in the Secret far.
type rbdPeer struct {
	*cephtest.Cluster
	token ceph.MirrorToken
}

func addRBDPeer(w *sim.World) rbdPeer {
	far, target := cephtest.Running(w.T, cephtest.Shape{Mons: 1, Mgrs: 1, Hosts: 1, OSDsPerHost: 1})
	w.SetCeph("far", far)
	cephtest.Link(w.Ceph(), far)
	admin := far.Client(w.T, target)
	for _, name := range []string{"other", "p"} {
		sim.Must(name, admin.CreatePool(w.Ctx, ceph.NewPool{Name: name, Rule: "replicated_rule", Size: 1}))
	}
	far.With(func(s *cephtest.State) { s.Mirroring(wholePool).Mode = ceph.MirrorImage })
	token := sim.Must(admin.OwnMirrorToken(w.Ctx, "far-ns", ""))
	putSecret(w, sim.Namespace, "far", "token", string(token.Encode()))
	return rbdPeer{far, token}
}

func createRBDMirror(w *sim.World, name string) handle[*cephv1.CephRBDMirror] {
	obj := &cephv1.CephRBDMirror{ObjectMeta: named(name), Spec: cephv1.RBDMirrorSpec{Count: 1}}
	return create(w, kinds.RBDMirrors.In(w.Kube), obj, func(m *cephv1.CephRBDMirror) []cephv1.Condition { return m.Status.Conditions })
}

func mirroredIn(mode string) func(*cephv1.PoolSpec) {
	return func(p *cephv1.PoolSpec) { p.Mirroring = cephv1.MirroringSpec{Enabled: true, Mode: mode} }
}

func mirroredHourly(p *cephv1.PoolSpec) {
	p.Mirroring = cephv1.MirroringSpec{
		Enabled: true, Mode: ceph.MirrorImage, Peers: cephv1.MirroringPeersSpec{SecretNames: []string{"far"}},
		SnapshotSchedules: []cephv1.SnapshotSchedule{{Interval: "60m", StartTime: "14:00"}},
	}
}

// awaitRBDMirroring waits for the condition's reason, or with "" for the condition to go. The resource must be Ready throughout.
func awaitRBDMirroring[T kube.Object](h handle[T], reason pass.Reason, says ...string) {
	h.w.T.Helper()
	var c *cephv1.Condition
	for deadline := time.Now().Add(30 * time.Minute); time.Now().Before(deadline); h.w.Sleep(time.Second) {
		obj := h.ready().get()
		c = cephv1.FindCondition(h.conditions(obj), mirrorcheck.Condition)
		lacks := func(text string) bool { return !strings.Contains(c.Message, text) }
		if c == nil && reason == "" || c != nil && c.Reason == string(reason) && !slices.ContainsFunc(says, lacks) {
			return
		}
	}
	h.w.T.Fatalf("the mirroring of %s never gave the reason %q with %q: %+v", h.name, reason, says, c)
}

// mirroringOf lists the mode, the peers' directions and the schedules that Ceph has.
func mirroringOf(w *sim.World, space ceph.ImageSpace, level ceph.ScheduleLevel) []string {
	return inCeph(w, func(s *cephtest.State) []string {
		found := []string{s.Mirroring(space).Mode}
		for _, peer := range s.Mirroring(space).Peers {
			found = append(found, peer.Direction)
		}
		for _, schedule := range s.MirrorSchedules(space.Pool)[level] {
			found = append(found, schedule.Interval)
		}
		return found
	})
}

func expectPoolMirroring(w *sim.World, want ...string) {
	w.T.Helper()
	expect(w, "the pool's mirroring", mirroringOf(w, wholePool, "p/"), want)
}

func mirrorKeys(w *sim.World) []string {
	return inCeph(w, func(s *cephtest.State) []string {
		return slices.DeleteFunc(slices.Collect(maps.Keys(s.ConfigKeys)), func(key string) bool { return !strings.Contains(key, "mirror") })
	})
}

func setImage(w *sim.World, space ceph.ImageSpace, image *cephtest.MirroredImage) {
	w.Ceph().With(func(s *cephtest.State) {
		if s.Mirroring(space).Images["disk"] = image; image == nil {
			clear(s.Mirroring(space).Images)
		}
	})
}

func TestRBDMirrorSurvivesKills(t *testing.T) {
	sim.KillAfterEachWrite(t, func(w *sim.World, arm func()) {
		connect(w, nil)
		clean := leavesNothing(w)
		arm()
		m := createRBDMirror(w, "m").ready()
		expect(w, "the daemon has got in", w.Ceph().Registered("rbd-mirror", "rbd-mirror.a"), true)
		m.remove()
		clean()
	})
}

func TestPoolMirroringSurvivesKills(t *testing.T) {
	sim.KillAfterEachWrite(t, func(w *sim.World, arm func()) {
		connect(w, nil)
		far := addRBDPeer(w)
		p := createPool(w, "p").ready()
		arm()
		p.edit(func(p *cephv1.CephBlockPool) { mirroredHourly(&p.Spec.PoolSpec) })
		awaitRBDMirroring(p, pass.ReasonSettled)
		expectPoolMirroring(w, "image", "rx-tx", "1h")
		far.With(func(s *cephtest.State) { expect(w, "the other site's peers", len(s.Mirroring(wholePool).Peers), 1) })
		p.edit(func(p *cephv1.CephBlockPool) { p.Spec.Mirroring = cephv1.MirroringSpec{} })
		awaitRBDMirroring(p, "")
		expectPoolMirroring(w, "disabled")
		expect(w, "config-keys", mirrorKeys(w), nil)
		expect(w, "the token", secretData(w, sim.Namespace, "pool-peer-token-p", "token"), "")
	})
}

func createMirroredNamespace(w *sim.World, name string, remote *string) handle[*cephv1.CephBlockPoolRadosNamespace] {
	return create(w, kinds.RadosNamespaces.In(w.Kube), &cephv1.CephBlockPoolRadosNamespace{
		ObjectMeta: named("n"), Spec: cephv1.RadosNamespaceSpec{BlockPoolName: "p", Name: name,
			Mirroring: &cephv1.RadosNamespaceMirroringSpec{
				RemoteNamespace: remote, SnapshotSchedules: []cephv1.SnapshotSchedule{{Interval: "5m"}},
			}},
	}, func(n *cephv1.CephBlockPoolRadosNamespace) []cephv1.Condition { return n.Status.Conditions })
}

func TestNamespaceMirroringSurvivesKills(t *testing.T) {
	sim.KillAfterEachWrite(t, func(w *sim.World, arm func()) {
		connect(w, nil)
		createPool(w, "p", mirroredIn(ceph.MirrorImage)).ready()
		space, before := ceph.ImageSpace{Pool: "p", Namespace: "n"}, mirrorKeys(w)
		arm()
		n := createMirroredNamespace(w, "", new("theirs"))
		awaitRBDMirroring(n, pass.ReasonSettled)
		expect(w, "the mirroring", mirroringOf(w, space, "p/n/"), []string{"image", "5m"})
		expect(w, "the remote", inCeph(w, func(s *cephtest.State) string { return s.Mirroring(space).Remote }), "theirs")
		n.edit(func(n *cephv1.CephBlockPoolRadosNamespace) { n.Spec.Mirroring = nil })
		awaitRBDMirroring(n, "")
		expect(w, "the mirroring", mirroringOf(w, space, "p/n/"), []string{"disabled"})
		expect(w, "config-keys", mirrorKeys(w), before)
	})
}

func TestASettledMirrorWritesOnlyItsStatus(t *testing.T) {
	run(t, func(c sim.Cluster) {
		w := c.World
		far := addRBDPeer(w)
		p := createPool(w, "p", mirroredHourly)
		awaitRBDMirroring(p, mirrorcheck.ReasonNoDaemon)
		createRBDMirror(w, "m").ready()
		createRBDMirror(w, "second").await(storage.ReasonNameTaken, "CephRBDMirror m already")
		awaitRBDMirroring(p, pass.ReasonSettled)
		n := createMirroredNamespace(w, "", nil)
		awaitRBDMirroring(n, pass.ReasonSettled)
		w.Sleep(6 * time.Minute)

		status := p.get().Status
		expect(w, "the peer", status.MirroringInfo.Peers[0].SiteName, far.token.FSID)
		expect(w, "the health", status.MirroringStatus.Summary.Health, "OK")
		expect(w, "the schedules", status.SnapshotScheduleStatus.SnapshotSchedules[0], cephv1.RBDSchedules{
			Pool: "p", Namespace: "-", Image: "-", Items: []cephv1.RBDSchedule{{Interval: "1h", StartTime: "14:00:00"}},
		})
		token := sim.Must(ceph.ParseMirrorToken([]byte(secretData(w, sim.Namespace, status.Info[rbdmirror.InfoTokenSecret], "token"))))
		expect(w, "the token's namespace", token.Namespace, sim.Namespace)
		expect(w, "the cluster's token", secretData(w, sim.Namespace, "cluster-peer-token-rook-ceph", "token"), string(token.Encode()))
		mapping, _ := lookUp(w, w.Kube.ConfigMaps, sim.Namespace, "rook-ceph-csi-mapping-config")
		theirs := n.get()
		theirs.Namespace = "far-ns"
		for from, to := range map[string]string{"far-ns": sim.Namespace, theirs.ClusterID(): n.get().ClusterID()} {
			if text := mapping.Data["csi-mapping-config-json"]; !strings.Contains(text, `{"`+from+`":"`+to+`"},"RBDPoolIDMapping":[{"`) {
				t.Errorf("ceph-csi's mapping lacks %s: %s", from, text)
			}
		}

		w.Operator.Calls()
		w.Operator.Start()
		w.Sleep(3 * time.Minute)
		isStatus := func(c sim.Call) bool { return strings.HasSuffix(c.Resource, "/status") }
		expect(w, "writes", slices.DeleteFunc(w.Operator.Writes(), isStatus), nil)
		if now := p.get().Status.MirroringStatus; now.LastChecked == status.MirroringStatus.LastChecked ||
			now.LastChanged == now.LastChecked {
			t.Errorf("the check is not kept current, or shows a change: %+v", now)
		}
	})
}

func TestTroubleWithAPeerIsNamedAndRemovesNothing(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		connect(w, nil)
		far := addRBDPeer(w)
		far.With(func(s *cephtest.State) { s.Mirroring(wholePool).Mode = ceph.MirrorDisabled })
		p := createPool(w, "p", mirroredHourly)
		awaitRBDMirroring(p, rbdmirror.ReasonPeerNotReady, "is not mirrored")
		far.With(func(s *cephtest.State) { s.Mirroring(wholePool).Mode = ceph.MirrorImage })
		awaitRBDMirroring(p, pass.ReasonSettled)

		wrongKey := far.token
		wrongKey.Key = cephtest.MustKey(t, ceph.AES)
		for token, says := range map[string]string{
			"%%%": "not base64", secretData(w, sim.Namespace, "pool-peer-token-p",
				"token"): "own token", string(wrongKey.Encode()): "refuses the key",
		} {
			putSecret(w, sim.Namespace, "far", "token", token)
			awaitRBDMirroring(p, mirrorcheck.ReasonBadToken, "Secret far", says)
			expectPoolMirroring(w, "image", "rx-tx", "1h")
		}
		p.edit(func(p *cephv1.CephBlockPool) { p.Spec.Mirroring.Peers.SecretNames = []string{"typo"} })
		awaitRBDMirroring(p, mirrorcheck.ReasonBadToken, "no Secret typo")
		expectPoolMirroring(w, "image", "rx-tx", "1h")

		putSecret(w, sim.Namespace, "typo", "token", string(far.token.Encode()))
		far.Stop("mon", "a")
		p.edit(func(p *cephv1.CephBlockPool) { p.Spec.Mirroring.SnapshotSchedules[0].Interval = "5m" })
		awaitRBDMirroring(p, mirrorcheck.ReasonPeerUnreachable, "192.0.2.1:6789")
		expectPoolMirroring(w, "image", "rx-tx", "5m")

		p.edit(func(p *cephv1.CephBlockPool) { p.Spec.Mirroring.Peers.SecretNames = nil })
		awaitRBDMirroring(p, pass.ReasonSettled)
		expectPoolMirroring(w, "image", "5m")
		p.remove()
		expect(w, "config-keys", mirrorKeys(w), nil)
	})
}

func TestMirroringThatWasSetUpByHandStays(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		connect(w, nil)
		far := addRBDPeer(w)
		p := createPool(w, "p").ready()
		w.Ceph().With(func(s *cephtest.State) {
			m := s.Mirroring(wholePool)
			m.Mode, m.Peers = ceph.MirrorImage, []ceph.MirrorPeer{{UUID: "u", Direction: ceph.MirrorReceive, Site: far.token.FSID}}
			s.MirrorSchedules("p")["p/"] = []cephv1.RBDSchedule{{Interval: "1h", StartTime: "14:00:00"}}
		})
		w.Sleep(11 * time.Minute)
		expectPoolMirroring(w, "image", "rx-only", "1h")
		p.edit(func(p *cephv1.CephBlockPool) {
			mirroredHourly(&p.Spec.PoolSpec)
			p.Spec.Mirroring.SnapshotSchedules = append(p.Spec.Mirroring.SnapshotSchedules, cephv1.SnapshotSchedule{Interval: "5m"})
		})
		awaitRBDMirroring(p, pass.ReasonSettled)
		expectPoolMirroring(w, "image", "rx-tx", "1h", "5m")
		p.edit(func(p *cephv1.CephBlockPool) { p.Spec.Mirroring = cephv1.MirroringSpec{} })
		awaitRBDMirroring(p, "")
		expectPoolMirroring(w, "image", "rx-tx", "1h")
	})
}

// In the mode pool, Ceph would end the mirroring of every image, and the other site would delete its copies.
func TestMirroringIsKeptWhileAnythingIsMirrored(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		connect(w, nil)
		addRBDPeer(w)
		p := createPool(w, "p", mirroredHourly, func(p *cephv1.PoolSpec) { p.Mirroring.Mode = ceph.MirrorPool })
		awaitRBDMirroring(p, pass.ReasonSettled)
		n := createMirroredNamespace(w, "", nil)
		awaitRBDMirroring(n, pass.ReasonSettled)
		setImage(w, wholePool, &cephtest.MirroredImage{})
		for _, spec := range []cephv1.MirroringSpec{{Enabled: true, Mode: ceph.MirrorInitOnly}, {}} {
			p.edit(func(p *cephv1.CephBlockPool) {
				p.Spec.Mirroring.Enabled, p.Spec.Mirroring.Mode = spec.Enabled, spec.Mode
			})
			awaitRBDMirroring(p, rbdmirror.ReasonKept, "the images disk")
			expectPoolMirroring(w, "pool", "rx-tx", "1h")
		}
		setImage(w, wholePool, nil)
		awaitRBDMirroring(p, rbdmirror.ReasonKept, "namespaces n")
		n.remove()
		awaitRBDMirroring(p, "")
		expectPoolMirroring(w, "disabled")
	})
}

func TestTheUnnamedNamespaceDecidesThePoolsMode(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		connect(w, nil)
		createPool(w, "p", mirroredIn(ceph.MirrorInitOnly)).ready()
		n := createMirroredNamespace(w, cephv1.ImplicitRadosNamespace, new("theirs"))
		awaitRBDMirroring(n, pass.ReasonSettled)
		w.Operator.Calls()
		w.Sleep(3 * time.Minute)
		expect(w, "writes to Ceph", slices.DeleteFunc(w.Operator.Writes(), func(c sim.Call) bool { return c.Verb != "ceph" }), nil)
		expect(w, "the mirroring", mirroringOf(w, wholePool, "p//"), []string{"image", "5m"})
		n.remove()
		w.Sleep(2 * time.Minute)
		expect(w, "the mirroring", mirroringOf(w, wholePool, "p//"), []string{"init-only"})
	})
}

func TestASilentSiteMakesTheLagGrow(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		connect(w, nil)
		addRBDPeer(w)
		p := createPool(w, "p", mirroredHourly).ready()
		report := func(state, description string) {
			setImage(w, wholePool, &cephtest.MirroredImage{
				Report: ceph.SiteReport{State: "up+stopped", Description: "local image is primary"},
				Peers:  []ceph.SiteReport{{State: state, Description: description}},
			})
		}
		copied := time.Now().Add(-10 * time.Minute)
		report("up+replaying", fmt.Sprintf(`replaying, {"local_snapshot_timestamp":%d,"remote_snapshot_timestamp":%[1]d}`, copied.Unix()))
		w.Sleep(61 * time.Second)
		lag := p.get().Status.MirroringLag
		expect(w, "the lag", *lag, cephv1.MirroringLag{Seconds: lag.Measured.Unix() - copied.Unix(), Worst: "disk", Measured: lag.Measured})
		report("down+unknown", "status not found")
		awaitRBDMirroring(p, mirrorcheck.ReasonBehind, "disk")
		lag = p.get().Status.MirroringLag
		expect(w, "the age and the unknown", []int64{lag.Seconds, int64(lag.Unknown)}, []int64{lag.Measured.Unix() - copied.Unix(), 1})
		report("up+stopped", "local image is primary")
		awaitRBDMirroring(p, rbdmirror.ReasonTwoPrimaries, "--resync")
		report("up+error", "split-brain")
		awaitRBDMirroring(p, rbdmirror.ReasonImageFails, "split-brain")
		p.edit(func(p *cephv1.CephBlockPool) { p.Spec.StatusCheck.Mirror.Disabled = true })
		expect(w, "the status", p.ready().get().Status.RBDMirroringStatus, cephv1.RBDMirroringStatus{})
	})
}

func TestThePeerKeyRotatesOnceAndReachesThePeer(t *testing.T) {
	sim.KillAfterEachWrite(t, func(w *sim.World, arm func()) {
		c := start(w)
		far := addRBDPeer(w)
		p := createPool(w, "p", mirroredHourly).ready()
		key := func() string { return cephUser(w, ceph.MirrorPeerEntity).Key }
		first := key()
		arm()
		c.Edit(func(s *cephv1.ClusterSpec) {
			s.Security.Cephx.RBDMirrorPeer = cephv1.CephxSpec{KeyRotationPolicy: cephv1.KeyGenerationPolicy, KeyGeneration: 2,
				KeyType: "aes"}
		})
		w.Until("the pool has the new key", func() bool { return p.get().Status.Cephx.PeerToken.KeyGeneration == 2 })
		second := key()
		w.Sleep(70 * time.Second)
		expect(w, "the key changed once", []bool{first == second, second == key()}, []bool{false, true})
		expect(w, "its type", p.get().Status.Cephx.PeerToken.KeyType, "aes")
		far.With(func(s *cephtest.State) {
			way := s.ConfigKeys[ceph.MirrorPeerKey(s.OSDMap.Pools["p"].ID, s.Mirroring(wholePool).Peers[0].UUID)]
			expect(w, "the peer has the new key", strings.Contains(way, second), true)
		})
	})
}

func TestRooksMirrorIsAdoptedWithoutARestart(t *testing.T) {
	run(t, func(c sim.Cluster) {
		w := c.World
		addRBDPeer(w)
		putSecret(w, sim.Namespace, "far", "pool", "p")
		p := createPool(w, "p").ready()
		w.Operator.Stop()
		m := leftByRook(createRBDMirror(w, "m"), rbdmirror.Kind().Status)
		m.edit(func(m *cephv1.CephRBDMirror) { m.Spec.Peers.SecretNames = []string{"far"} })
		p.edit(func(p *cephv1.CephBlockPool) {
			p.Spec.Mirroring = cephv1.MirroringSpec{Enabled: true, Mode: ceph.MirrorImage}
		})
		sim.Must(p.resource.PatchStatus(w.Ctx, p.get(), func(p *cephv1.CephBlockPool) {
			p.Status.Conditions, p.Status.Info = nil, map[string]string{rbdmirror.InfoTokenSecret: "pool-peer-token-p"}
		}))
		user := ceph.User{Entity: "client.rbd-mirror.a", Key: cephtest.MustKey(t, ceph.AES)}
		user.Caps = ceph.Caps{"mon": "profile rbd-mirror", "osd": "profile rbd"}
		w.Ceph().With(func(s *cephtest.State) { s.Users[user.Entity], s.Mirroring(wholePool).Mode = user, ceph.MirrorImage })
		labels := map[string]string{"app": "rook-ceph-rbd-mirror", "rook_cluster": sim.Namespace, "rbd-mirror": "a", "team": "storage"}
		sim.Must(w.Kube.Secrets.Create(w.Ctx, &corev1.Secret{
			ObjectMeta: named(rbdMirrorDeployment + "-keyring"), Type: kube.SecretType,
			Data: map[string][]byte{"keyring": []byte(sim.Must(ceph.Keyring{user}.Format()))},
		}))
		sim.Must(w.Kube.Deployments.Create(w.Ctx, &appsv1.Deployment{
			ObjectMeta: metav1.ObjectMeta{Namespace: sim.Namespace, Name: rbdMirrorDeployment, Labels: labels},
			Spec: appsv1.DeploymentSpec{Replicas: new(int32(1)), Selector: &metav1.LabelSelector{MatchLabels: labels},
				Template: corev1.PodTemplateSpec{
					ObjectMeta: metav1.ObjectMeta{Labels: labels},
					Spec: corev1.PodSpec{
						Containers: []corev1.Container{{
							Name: "rbd-mirror", Image: sim.Image("20.2.4"), Args: []string{"--id=rbd-mirror.a"},
							VolumeMounts: []corev1.VolumeMount{{Name: "key", MountPath: "/etc/ceph/keyring-store/"}},
						}},
						Volumes: []corev1.Volume{{Name: "key", VolumeSource: corev1.VolumeSource{
							Secret: &corev1.SecretVolumeSource{SecretName: rbdMirrorDeployment + "-keyring"},
						}}},
					},
				}},
		}))
		w.Sleep(10 * time.Second)
		before := c.Pods()
		w.Operator.Start()
		m.ready()
		awaitRBDMirroring(p, pass.ReasonSettled)
		w.Sleep(2 * time.Minute)
		expect(w, "the pods", c.Pods(), before)
		expectPoolMirroring(w, "image", "rx-tx")

		c.Edit(func(s *cephv1.ClusterSpec) {
			s.Security.Cephx.Daemon = cephv1.CephxSpec{KeyRotationPolicy: cephv1.KeyGenerationPolicy, KeyGeneration: 2}
		})
		w.Until("the daemon's key is rotated", func() bool { return m.get().Status.Cephx.Daemon.KeyGeneration == 2 })
		if cephUser(w, user.Entity).Key == user.Key || c.Pods()[rbdMirrorDeployment] == before[rbdMirrorDeployment] {
			t.Error("the daemon has not restarted with a new key")
		}
		p.edit(func(p *cephv1.CephBlockPool) { p.Spec.Mirroring.Enabled = false })
		awaitRBDMirroring(p, "")
		expectPoolMirroring(w, "disabled")
	})
}
