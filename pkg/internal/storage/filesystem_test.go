package storage_test

import (
	"maps"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
	"github.com/corvid-operator/corvid/pkg/internal/storage/filesystem"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

func createFilesystem(w *sim.World, edits ...func(*cephv1.FilesystemSpec)) handle[*cephv1.CephFilesystem] {
	obj := &cephv1.CephFilesystem{ObjectMeta: named("myfs"), Spec: cephv1.FilesystemSpec{
		MetadataPool: cephv1.NamedPoolSpec{PoolSpec: oneCopy()}, DataPools: []cephv1.NamedPoolSpec{{PoolSpec: oneCopy()}},
		MetadataServer: cephv1.MetadataServerSpec{ActiveCount: 1},
	}}
	for _, edit := range edits {
		edit(&obj.Spec)
	}
	return create(w, kinds.Filesystems.In(w.Kube), obj, func(fs *cephv1.CephFilesystem) []cephv1.Condition { return fs.Status.Conditions })
}

func twoWithStandbys(s *cephv1.FilesystemSpec) {
	s.MetadataServer.ActiveCount, s.MetadataServer.ActiveStandby = 2, true
}

func myFS(w *sim.World) (fs cephtest.Filesystem) {
	w.Ceph().With(func(s *cephtest.State) {
		if found := s.Filesystems()["myfs"]; found != nil {
			fs = *found
			fs.Subvolumes = maps.Clone(found.Subvolumes)
		}
	})
	return fs
}

func deploymentsOf(c sim.Cluster, prefix string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(c.Pods())), func(name string) bool { return !strings.HasPrefix(name, prefix) })
}

func TestFilesystemSurvivesKills(t *testing.T) {
	sim.KillAfterEachWrite(t, func(w *sim.World, arm func()) {
		c := connect(w, nil)
		clean := leavesNothing(w)
		arm()
		fs := createFilesystem(w).ready()
		expect(w, "groups", slices.Collect(maps.Keys(myFS(w).Subvolumes)), []string{"csi"})
		expect(w, "daemons", deploymentsOf(c, "rook-ceph-mds"), []string{"rook-ceph-mds-myfs-a"})
		fs.remove()
		clean()
	})
}

func TestFilesystemScales(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := start(w, w.AddOSDDisks(1, "n2"))
		fs := createFilesystem(w, twoWithStandbys, func(s *cephv1.FilesystemSpec) {
			s.MetadataServer.Resources.Limits = corev1.ResourceList{corev1.ResourceMemory: resource.MustParse("4Gi")}
		}).ready()
		expect(w, "options", inCeph(w, func(s *cephtest.State) map[string]string { return maps.Clone(s.Config["mds.myfs-d"]) }),
			map[string]string{"mds_join_fs": "myfs", "mds_cache_memory_limit": "2147483648"})
		budget, _ := lookUp(w, w.Kube.Budgets, sim.Namespace, "rook-ceph-mds-myfs")
		expect(w, "minAvailable", budget.Spec.MinAvailable.IntValue(), 2)
		expect(w, "what is not ready", string(*budget.Spec.UnhealthyPodEvictionPolicy), "AlwaysAllow")
		isQuiet(w)

		fs.edit(func(fs *cephv1.CephFilesystem) {
			fs.Spec.MetadataServer.ActiveCount, fs.Spec.MetadataServer.ActiveStandby = 1, false
		})
		fs.ready()
		w.Sleep(10 * time.Second)
		expect(w, "daemons", deploymentsOf(c, "rook-ceph-mds"), []string{"rook-ceph-mds-myfs-a"})
		expect(w, "keys", cephUser(w, "mds.myfs-b").Key, "")
		_, budgeted := lookUp(w, w.Kube.Budgets, sim.Namespace, "rook-ceph-mds-myfs")
		expect(w, "there is a budget", budgeted, false)

		fs.edit(func(fs *cephv1.CephFilesystem) { fs.Spec.MetadataPool.Name = "other" })
		fs.await(storage.ReasonCannotChange, "myfs-metadata")
	})
}

func TestMDSUpgradeNeverMixesVersions(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := start(w, func(s *cephv1.ClusterSpec) { s.CephVersion.Image = sim.Image("19.2.3") })
		createFilesystem(w, twoWithStandbys).ready()
		w.Operator.SetFaults(sim.Faults{Seed: 1, Lag: time.Second})
		c.Edit(func(s *cephv1.ClusterSpec) { s.CephVersion.Image = sim.Image("20.2.0") })
		w.Until("the filesystem is down to one rank", func() bool { return myFS(w).MaxMDS == 1 })
		w.Operator.Start()
		w.Until("the ranks are back", func() bool { fs := myFS(w); return len(fs.Ranks) == 2 && fs.StandbyReplay })
		// The ranks return once no old daemon runs, which may be before the last new one does.
		c.WaitReady()
		expect(w, "versions were mixed", myFS(w).MixedVersions, false)
		for _, id := range []string{"a", "b", "c", "d"} {
			expect(w, "version of "+id, inCeph(w, func(s *cephtest.State) int { return s.Daemons["mds.myfs-"+id].Version.Major }), 20)
		}
	})
}

func TestLoneMDSRestarts(t *testing.T) {
	run(t, func(c sim.Cluster) {
		fs := createFilesystem(c.World).ready()
		before := c.Pods()["rook-ceph-mds-myfs-a"]
		fs.edit(func(fs *cephv1.CephFilesystem) { fs.Spec.MetadataServer.Annotations = map[string]string{"a": "b"} })
		c.Until("the MDS has restarted", func() bool { now := c.Pods()["rook-ceph-mds-myfs-a"]; return now != "" && now != before })
	})
}

func TestFilesystemDeletionIsHeld(t *testing.T) {
	run(t, func(c sim.Cluster) {
		w := c.World
		fs := createFilesystem(w).ready()
		// The subvolume appears after the guard has been passed once.
		w.Ceph().With(func(s *cephtest.State) { s.Failures["fs fail"] = ceph.NewError("fs fail", syscall.EBUSY, "not now") })
		fs.delete()
		fs.await(pass.ReasonCallFailed, "not now")
		w.Ceph().With(func(s *cephtest.State) {
			s.Filesystems()["myfs"].Subvolumes["csi"] = []string{"vol1"}
			clear(s.Failures)
		})
		w.DeleteDependents(fs.get().UID)
		fs.await(storage.ReasonHasDependents, "csi/vol1")
		expect(w, "daemons", deploymentsOf(c, "rook-ceph-mds"), []string{"rook-ceph-mds-myfs-a"})
		w.Ceph().With(func(s *cephtest.State) { clear(s.Filesystems()["myfs"].Subvolumes) })
		fs.gone()
		expect(w, "the pool is there", hasPool(w, "myfs-data0"), false)
	})
}

func TestFilesystemIsPreserved(t *testing.T) {
	run(t, func(c sim.Cluster) {
		w := c.World
		createFilesystem(w, func(s *cephv1.FilesystemSpec) { s.PreserveFilesystemOnDelete = true }).ready().remove()
		pools := myFS(w).Pools
		expect(w, "pools kept", len(pools), 2)

		again := createFilesystem(w, func(s *cephv1.FilesystemSpec) { s.PreservePoolsOnDelete = true }).ready()
		expect(w, "pools adopted", myFS(w).Pools, pools)
		again.remove()
		expect(w, "pools kept", myFS(w).Pools, pools)

		w.Ceph().With(func(s *cephtest.State) { clear(s.Filesystems()) })
		// A later resource cannot use the preserved pools, and must not take them with it.
		third := createFilesystem(w)
		third.await(storage.ReasonCephRefused, "already contains some objects")
		third.remove()
		expect(w, "the pools are there", hasPool(w, "myfs-metadata") && hasPool(w, "myfs-data0"), true)
	})
}

func TestFilesystemServesWithoutTheVolumesModule(t *testing.T) {
	run(t, func(c sim.Cluster) {
		w := c.World
		const prefix = "fs subvolumegroup ls"
		w.Ceph().With(func(s *cephtest.State) {
			s.Failures[prefix] = ceph.NewError(prefix, syscall.EINVAL, "command not known")
		})
		fs := createFilesystem(w).ready()
		expect(w, "warning", fs.get().Status.Warnings[0].Reason, string(filesystem.ReasonNoCSIGroup))
		w.Ceph().With(func(s *cephtest.State) { clear(s.Failures) })
		w.Until("the group is made", func() bool { return len(myFS(w).Subvolumes) == 1 && len(fs.get().Status.Warnings) == 0 })
	})
}
