package storage_test

import (
	"encoding/base64"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/rollout"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
	"github.com/corvid-operator/corvid/pkg/internal/storage/filesystem"
	"github.com/corvid-operator/corvid/pkg/internal/storage/fsmirror"
	"github.com/corvid-operator/corvid/pkg/internal/storage/mirrorcheck"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

// farSite is another cluster with the filesystem "backup". Its token is in the Secret "far".
type farSite struct {
	*cephtest.Cluster
	w     *sim.World
	token ceph.FSMirrorToken
}

func newFarSite(w *sim.World) *farSite {
	cluster, admin := cephtest.Running(w.T, cephtest.Shape{Mons: 1, Mgrs: 1, Hosts: 1, OSDsPerHost: 1})
	w.SetCeph("far", cluster)
	cluster.With(func(s *cephtest.State) {
		s.Filesystems()["backup"] = &cephtest.Filesystem{Pools: []int{s.AddPool("meta", 1).ID, s.AddPool("data", 1).ID}, MaxMDS: 1}
	})
	cluster.Start(cephtest.Daemon{Type: "mds", ID: "a"})
	far := &farSite{cluster, w, ceph.FSMirrorToken{
		FSID: admin.FSID, Filesystem: "backup", User: "client.mirror", Site: "far", MonHost: sim.Must(ceph.MonHost(admin.Mons)),
	}}
	far.newKey()
	far.giveToken()
	return far
}

func (f *farSite) newKey() {
	f.token.Key = cephtest.MustKey(f.w.T, ceph.AES256K)
	f.With(func(s *cephtest.State) {
		s.Users[f.token.User] = ceph.User{Entity: f.token.User, Key: f.token.Key, Caps: ceph.Caps{"mon": "allow r", "mds": "allow rwps"}}
	})
}

func (f *farSite) giveToken() {
	putSecret(f.w, sim.Namespace, "far", "token", string(f.token.Encode()))
}

func (f *farSite) edit(edit func(*cephtest.FSMirroring)) {
	f.With(func(s *cephtest.State) { edit(s.Filesystems()["backup"].Mirror()) })
}

func (f *farSite) mark() (mark string) {
	f.edit(func(m *cephtest.FSMirroring) { mark = m.Mark })
	return mark
}

func editMyMirroring(w *sim.World, edit func(*cephtest.FSMirroring)) {
	w.Ceph().With(func(s *cephtest.State) { edit(s.Filesystems()["myfs"].Mirror()) })
}

// myMirroring lists what is set up for myfs, with the sites whose keys Ceph holds.
func myMirroring(w *sim.World) (facts []string) {
	w.Ceph().With(func(s *cephtest.State) {
		m := s.Filesystems()["myfs"].Mirror()
		if m.Enabled {
			facts = append(facts, "enabled")
		}
		for _, peer := range m.Peers {
			facts = append(facts, "peer "+peer.Site)
		}
		for _, schedule := range m.Schedules {
			facts = append(facts, "schedule "+schedule.Path+" "+schedule.Interval)
		}
		for dir, retention := range m.Retention {
			if len(retention) > 0 {
				facts = append(facts, "retention "+dir+" "+retention.String())
			}
		}
		for key := range s.ConfigKeys {
			if strings.HasPrefix(key, "cephfs/mirror/") {
				facts = append(facts, "key")
			}
		}
	})
	slices.Sort(facts)
	return facts
}

func mirroredToFar(s *cephv1.FilesystemSpec) {
	s.Mirroring = cephv1.FilesystemMirroringSpec{
		Enabled: true, Peers: cephv1.MirroringPeersSpec{SecretNames: []string{"far"}},
		SnapshotSchedules: []cephv1.SnapshotSchedule{{Path: "/data", Interval: "1h"}},
		SnapshotRetention: []cephv1.SnapshotRetention{{Path: "/data", Duration: "24h7d"}},
	}
}

var allMirrored = []string{"enabled", "key", "peer far", "retention /data 7d24h", "schedule /data 1h"}

func createFSMirror(w *sim.World) handle[*cephv1.CephFilesystemMirror] {
	return create(w, kinds.FilesystemMirrors.In(w.Kube), &cephv1.CephFilesystemMirror{ObjectMeta: named("mirror")},
		func(m *cephv1.CephFilesystemMirror) []cephv1.Condition { return m.Status.Conditions })
}

func mirrorDir(w *sim.World) {
	w.Ceph().With(func(s *cephtest.State) {
		s.PoolData("myfs-metadata").Objects["/cephfs_mirror"] = []string{"dir_map_/data"}
	})
}

// awaitFSWarning also checks that the filesystem is served all the while.
func awaitFSWarning(fs handle[*cephv1.CephFilesystem], reason pass.Reason, says string) {
	fs.w.T.Helper()
	defer func() {
		if fs.w.T.Failed() {
			fs.w.T.Logf("the warnings are %+v", fs.get().Status.Warnings)
		}
	}()
	fs.w.Until(fmt.Sprintf("the warning %s says %q", reason, says), func() bool {
		return slices.ContainsFunc(fs.get().Status.Warnings, func(w cephv1.Warning) bool {
			return w.Reason == string(reason) && strings.Contains(w.Message, says)
		})
	})
	expect(fs.w, "phase", fs.get().Status.Phase, cephv1.PhaseReady)
}

func awaitMirroring(w *sim.World, want ...string) {
	w.T.Helper()
	for deadline := time.Now().Add(5 * time.Minute); time.Now().Before(deadline) && !slices.Equal(myMirroring(w), want); {
		w.Sleep(time.Second)
	}
	expect(w, "mirroring", myMirroring(w), want)
}

func TestFilesystemMirrorSurvivesKills(t *testing.T) {
	sim.KillAfterEachWrite(t, func(w *sim.World, arm func()) {
		c := connect(w, nil)
		clean := leavesNothing(w)
		arm()
		mirror := createFSMirror(w).ready()
		expect(w, "daemons", deploymentsOf(c, "rook-ceph-fs-mirror"), []string{"rook-ceph-fs-mirror"})
		mirror.remove()
		clean()
	})
}

func TestFilesystemMirroringSurvivesKills(t *testing.T) {
	sim.KillAfterEachWrite(t, func(w *sim.World, arm func()) {
		connect(w, nil)
		// With the modules on, no case waits for the mgrs to restart.
		w.Ceph().With(func(s *cephtest.State) { s.MgrMap.Modules["mirroring"], s.MgrMap.Modules["snap_schedule"] = true, true })
		far, fs := newFarSite(w), createFilesystem(w).ready()
		arm()
		fs.edit(func(fs *cephv1.CephFilesystem) { mirroredToFar(&fs.Spec) })
		awaitMirroring(w, allMirrored...)
		expect(w, "the peer is marked", far.mark() != "", true)

		// At no moment may Ceph prune a daily snapshot that both retentions keep.
		w.Operator.AfterEachWrite(func(sim.Call) {
			editMyMirroring(w, func(m *cephtest.FSMirroring) {
				if kept := m.Retention["/data"]; len(kept) > 0 && kept["d"] < 7 && kept["n"] < 100 {
					w.T.Errorf("the retention is %s", kept)
				}
			})
		})
		fs.edit(func(fs *cephv1.CephFilesystem) { fs.Spec.Mirroring.SnapshotRetention[0].Duration = "24h14d" })
		awaitMirroring(w, "enabled", "key", "peer far", "retention /data 14d24h", "schedule /data 1h")

		fs.edit(func(fs *cephv1.CephFilesystem) { fs.Spec.Mirroring = cephv1.FilesystemMirroringSpec{} })
		awaitMirroring(w)
		w.Until("the token has gone", func() bool { return secretData(w, sim.Namespace, "fs-peer-token-myfs", "token") == "" })
		expect(w, "the peer's mark", far.mark(), "")
	})
}

func TestWhatWasMirroredByHandStays(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		connect(w, nil)
		far, fs := newFarSite(w), createFilesystem(w).ready()
		editMyMirroring(w, func(m *cephtest.FSMirroring) {
			m.Enabled, m.Peers["by-hand"] = true, ceph.FSPeer{User: "client.x", Site: "third", Filesystem: "x"}
			m.Schedules = []cephtest.SnapSchedule{{Path: "/data", Interval: "60m", Start: "1999-01-01T00:00:00"}}
			m.Retention["/data"] = ceph.Retention{"d": 30}
		})
		byHand := myMirroring(w)
		w.Sleep(2 * time.Minute)
		expect(w, "mirroring", myMirroring(w), byHand)
		fs.edit(func(fs *cephv1.CephFilesystem) { mirroredToFar(&fs.Spec) })
		awaitFSWarning(fs, fsmirror.ReasonScheduleInactive, "keeps the retention 30d")
		awaitMirroring(w, "enabled", "key", "peer far", "peer third", "retention /data 30d24h", "schedule /data 60m")
		fs.edit(func(fs *cephv1.CephFilesystem) { fs.Spec.Mirroring.Enabled = false })
		awaitMirroring(w, byHand...)

		fs.edit(func(fs *cephv1.CephFilesystem) { fs.Spec.Mirroring.Enabled = true })
		w.Until("the peer is marked", func() bool { return far.mark() != "" })
		fs.remove()
		expect(w, "the mark of a deleted filesystem's peer", far.mark(), "")
		expect(w, "the token's user", cephUser(w, "client.mirror").Key, "")
		expect(w, "config-keys", slices.DeleteFunc(
			inCeph(w, func(s *cephtest.State) []string { return slices.Collect(maps.Keys(s.ConfigKeys)) }),
			func(key string) bool { return !strings.Contains(key, "mirror") }), nil)
	})
}

func TestNothingIsInheritedWhereRookDidNotMirror(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		connect(w, nil)
		newFarSite(w)
		fs := createFilesystem(w).ready()
		w.Operator.Stop()
		leftByRook(fs, filesystem.Kind().Status)
		editMyMirroring(w, func(m *cephtest.FSMirroring) {
			m.Enabled = true
			m.Schedules = []cephtest.SnapSchedule{{Path: "/data", Interval: "1h", Start: "1999-01-01T00:00:00"}}
			m.Retention["/data"] = ceph.Retention{"d": 7, "h": 24}
		})
		byHand := myMirroring(w)
		w.Operator.Start()
		// After a kill at any write, corvid's own token must not pass for Rook's.
		w.Operator.AfterEachWrite(func(sim.Call) {
			w.Ceph().With(func(s *cephtest.State) {
				if s.Users["client.mirror"].Key != "" && !strings.Contains(s.ConfigKeys["corvid/fs-mirror/myfs"], `"inherited":true`) {
					w.T.Error("there is a token before the record says that nothing is to be inherited")
				}
			})
		})
		fs.ready().edit(func(fs *cephv1.CephFilesystem) { mirroredToFar(&fs.Spec) })
		awaitMirroring(w, allMirrored...)
		w.Sleep(2 * time.Minute)
		fs.edit(func(fs *cephv1.CephFilesystem) { fs.Spec.Mirroring.Enabled = false })
		w.Until("the token has gone", func() bool { return secretData(w, sim.Namespace, "fs-peer-token-myfs", "token") == "" })
		expect(w, "mirroring", myMirroring(w), byHand)
	})
}

func TestBadFilesystemPeersAreNamed(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		connect(w, nil)
		far := newFarSite(w)
		far.edit(func(m *cephtest.FSMirroring) { m.Mark = "cluster_id=00000000-0000-0000-0000-000000000001 fs_id=4" })
		fs := createFilesystem(w, mirroredToFar).ready()
		awaitFSWarning(fs, fsmirror.ReasonPeerRefused, "already the mirror of filesystem 4")
		awaitMirroring(w, "enabled", "retention /data 7d24h", "schedule /data 1h")
		far.edit(func(m *cephtest.FSMirroring) { m.Mark = "" })
		awaitFSWarning(fs, mirrorcheck.ReasonNoDaemon, "CephFilesystemMirror")
		awaitFSWarning(fs, fsmirror.ReasonNoDirectory, "mirror add myfs")

		silent := far.token
		silent.FSID = "00000000-0000-0000-0000-000000000002"
		for says, token := range map[string]string{
			"not base64": "{}", "once too often": base64.StdEncoding.EncodeToString(far.token.Encode()),
			"own token":       secretData(w, sim.Namespace, "fs-peer-token-myfs", "token"),
			"token of a pool": base64.StdEncoding.EncodeToString([]byte(`{"fsid":"` + far.token.FSID + `"}`)),
		} {
			putSecret(w, sim.Namespace, "far", "token", token)
			awaitFSWarning(fs, mirrorcheck.ReasonBadToken, says)
			expect(w, "mirroring under a token that is "+says, myMirroring(w), allMirrored)
		}
		putSecret(w, sim.Namespace, "far", "token", string(silent.Encode()))
		awaitFSWarning(fs, mirrorcheck.ReasonPeerUnreachable, "Secret far")
		expect(w, "mirroring while a new token leads nowhere", myMirroring(w), allMirrored)

		far.giveToken()
		far.newKey()
		awaitFSWarning(fs, mirrorcheck.ReasonBadToken, "refuses the key")
		far.giveToken()
		w.Until("Ceph has the new key", func() bool {
			return inCeph(w, func(s *cephtest.State) bool {
				return slices.ContainsFunc(slices.Collect(maps.Values(s.ConfigKeys)),
					func(v string) bool { return strings.Contains(v, far.token.Key) })
			})
		})
		awaitMirroring(w, allMirrored...)
		expect(w, "the peer is still marked", far.mark() != "", true)
		for _, call := range w.Ceph().Calls() {
			if strings.Contains(call.Command, far.token.Key) || strings.Contains(call.Command, string(far.token.Encode())) {
				t.Errorf("the arguments of %s, which the mons log, hold the peer's key", call.Prefix)
			}
		}

		fs.edit(func(fs *cephv1.CephFilesystem) { fs.Spec.Mirroring.SnapshotSchedules[0].Interval = "hourly" })
		awaitFSWarning(fs, storage.ReasonSpecWarning, `"hourly" is not an interval`)
		fs.edit(func(fs *cephv1.CephFilesystem) { fs.Spec.Mirroring.SnapshotSchedules[0].Interval = "5m" })
		awaitFSWarning(fs, fsmirror.ReasonScheduleInactive, "allow_m_granularity")
		expect(w, "mirroring under a schedule that cannot be added", myMirroring(w), allMirrored)

		fs.edit(func(fs *cephv1.CephFilesystem) {
			m := &fs.Spec.Mirroring
			m.SnapshotSchedules = []cephv1.SnapshotSchedule{{Path: "/other", Interval: "1h"}}
			m.SnapshotRetention = []cephv1.SnapshotRetention{{Path: "/other", Duration: "2h"}, {Path: "/other", Duration: "30 days"}}
		})
		awaitFSWarning(fs, fsmirror.ReasonScheduleInactive, "no retention changes")
		expect(w, "mirroring under half a retention", myMirroring(w), append(slices.Clone(allMirrored), "schedule /other 1h"))
	})
}

func TestFilesystemLagAndQuiet(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		connect(w, nil)
		far := newFarSite(w)
		createFSMirror(w).ready()
		fs := createFilesystem(w, mirroredToFar).ready()
		mirrorDir(w)
		first := ceph.DirSnapshot{Name: "1", Taken: time.Now().Add(-50 * time.Minute)}
		second := ceph.DirSnapshot{Name: "2", Taken: time.Now()}
		editMyMirroring(w, func(m *cephtest.FSMirroring) { m.Snapshots["/data"] = []ceph.DirSnapshot{first} })
		far.edit(func(m *cephtest.FSMirroring) {
			m.Snapshots["/data"] = []ceph.DirSnapshot{{Name: "1", Taken: time.Now()}}
		})
		w.Sleep(2 * time.Minute)
		status := fs.get().Status
		expect(w, "warnings", status.Warnings, nil)
		expect(w, "lag", *status.MirroringLag, cephv1.MirroringLag{
			Seconds: int64(status.MirroringLag.Measured.Sub(first.Taken.Truncate(time.Second)).Seconds()), Worst: "/data",
			Measured: status.MirroringLag.Measured,
		})
		expect(w, "the daemon's peer", status.MirroringStatus.DaemonsStatus[0].Filesystems[0].Peers[0].Remote.FSName, "backup")
		expect(w, "the schedule", status.SnapshotScheduleStatus.SnapshotSchedules[0].Schedule, "1h")
		expect(w, "the token's Secret", status.Info["fsMirrorBootstrapPeerSecretName"], "fs-peer-token-myfs")

		w.Operator.Calls()
		w.Operator.Start()
		w.Sleep(3 * time.Minute)
		writes := sliceutil.Map(w.Operator.Writes(), sim.Call.String)
		if len(writes) < 2 || len(writes) > 4 ||
			slices.ContainsFunc(writes, func(w string) bool { return !strings.Contains(w, "cephfilesystems/status") }) {
			t.Errorf("a settled mirror should write its status once a minute, and wrote %v", writes)
		}

		editMyMirroring(w, func(m *cephtest.FSMirroring) { m.Snapshots["/data"] = []ceph.DirSnapshot{first, second} })
		w.Sleep(10 * time.Minute)
		awaitFSWarning(fs, mirrorcheck.ReasonBehind, "/data")
		far.Stop("mon", "a")
		awaitFSWarning(fs, mirrorcheck.ReasonPeerUnreachable, "Secret far")
		before := fs.get().Status.MirroringLag.Seconds
		w.Sleep(2 * time.Minute)
		lag := fs.get().Status.MirroringLag
		expect(w, "the lag grows in silence", lag.Seconds > before && lag.Unknown == 1, true)

		fs.edit(func(fs *cephv1.CephFilesystem) { fs.Spec.Mirroring.Peers.SecretNames = nil })
		awaitMirroring(w, "enabled", "retention /data 7d24h", "schedule /data 1h")
		fs.edit(func(fs *cephv1.CephFilesystem) { fs.Spec.StatusCheck.Mirror.Disabled = true })
		expect(w, "status", fs.ready().get().Status.MirroringStatus, nil)
	})
}

func TestRooksFilesystemMirroringIsAdopted(t *testing.T) {
	run(t, func(c sim.Cluster) {
		w := c.World
		far, fs := newFarSite(w), createFilesystem(w).ready()
		w.Operator.Stop()
		fs.edit(func(fs *cephv1.CephFilesystem) {
			mirroredToFar(&fs.Spec)
			fs.Spec.Mirroring.SnapshotRetention[0].Duration = "h 24"
		})
		sim.Must(fs.resource.PatchStatus(w.Ctx, fs.get(), func(fs *cephv1.CephFilesystem) {
			fs.Status.ResourceStatus = cephv1.ResourceStatus{
				Phase: cephv1.PhaseReady, ObservedGeneration: fs.Generation,
				Info: map[string]string{"fsMirrorBootstrapPeerSecretName": "fs-peer-token-myfs"},
			}
		}))
		editMyMirroring(w, func(m *cephtest.FSMirroring) {
			m.Enabled, m.Peers["rooks"] = true, far.token.Peer()
			m.Schedules = []cephtest.SnapSchedule{{Path: "/data", Interval: "1h", Start: "1999-01-01T00:00:00"}}
		})
		w.Ceph().With(func(s *cephtest.State) {
			s.ConfigKeys[ceph.FSPeerKey("myfs", "rooks")] = fmt.Sprintf(`{"fsid": %q, "key": %q, "mon_host": %q}`,
				far.token.FSID, far.token.Key, far.token.MonHost)
		})
		mirror := leftByRook(createFSMirror(w), fsmirror.Kind().Status)
		asRooks(w, mirror.get(), "CephFilesystemMirror", "rook-ceph-fs-mirror", "client.fs-mirror",
			map[string]string{"app": "rook-ceph-fs-mirror", "fs-mirror": "fs-mirror", "ceph_daemon_id": "fs-mirror", "team": "a"},
			"--id=fs-mirror")
		w.Sleep(5 * time.Second)
		before := c.Pods()
		w.Operator.Start()
		mirror.ready()
		awaitFSWarning(fs, fsmirror.ReasonScheduleInactive, "write it as 24h")
		w.Sleep(time.Minute)
		expect(w, "pods", c.Pods(), before)
		expect(w, "mirroring", myMirroring(w), []string{"enabled", "key", "peer far", "schedule /data 1h"})
		editMyMirroring(w, func(m *cephtest.FSMirroring) {
			expect(w, "peers", slices.Collect(maps.Keys(m.Peers)), []string{"rooks"})
		})

		key := cephUser(w, "client.fs-mirror").Key
		c.Edit(func(s *cephv1.ClusterSpec) {
			s.Security.Cephx.Daemon.KeyRotationPolicy, s.Security.Cephx.Daemon.KeyGeneration = cephv1.KeyGenerationPolicy, 2
		})
		w.Until("the keys are rotated", func() bool { return mirror.get().Status.Cephx.Daemon.KeyGeneration == 2 })
		expect(w, "the daemon has its old key", cephUser(w, "client.fs-mirror").Key == key, false)
		fs.edit(func(fs *cephv1.CephFilesystem) { fs.Spec.Mirroring.Enabled = false })
		awaitMirroring(w)
	})
}

func TestP13RanksWaitForTheMDSsHealth(t *testing.T) {
	run(t, func(c sim.Cluster) {
		w := c.World
		fs := createFilesystem(w, twoWithStandbys).ready()
		w.Ceph().With(func(s *cephtest.State) {
			s.Checks["MDS_TRIM"] = ceph.HealthCheck{Severity: ceph.HealthWarn, Message: "behind"}
		})
		fs.edit(func(fs *cephv1.CephFilesystem) {
			fs.Spec.MetadataServer.ActiveCount, fs.Spec.MetadataServer.ActiveStandby = 1, false
			fs.Spec.DataPools = append(fs.Spec.DataPools, cephv1.NamedPoolSpec{PoolSpec: oneCopy()})
		})
		awaitFSWarning(fs, filesystem.ReasonRanksHeld, "MDS_TRIM")
		have := myFS(w)
		expect(w, "ranks, standbys wanted and pools", []int{have.MaxMDS, have.StandbysWanted, len(have.Pools)}, []int{2, 0, 3})
		expect(w, "daemons", len(deploymentsOf(c, "rook-ceph-mds")), 4)

		fs.edit(func(fs *cephv1.CephFilesystem) { fs.Spec.MetadataServer.ActiveCount = 2 })
		c.Edit(func(s *cephv1.ClusterSpec) { s.CephVersion.Image = sim.Image("20.2.5") })
		w.Until("the upgrade names the warning", func() bool {
			why, _ := c.Reason(rollout.ReasonNotSafeToStop)
			return strings.Contains(why, "MDS_TRIM")
		})
		c.Edit(func(s *cephv1.ClusterSpec) { s.ContinueUpgradeAfterChecksEvenIfNotHealthy = true })
		c.WaitReady()
		w.Until("the ranks are back", func() bool { return len(myFS(w).Ranks) == 2 })
		expect(w, "versions were mixed", myFS(w).MixedVersions, false)
	})
}
