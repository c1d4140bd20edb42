package storage_test

import (
	"fmt"
	"maps"
	"strings"
	"syscall"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
	"github.com/corvid-operator/corvid/pkg/internal/storage/pool"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

func putObjects(w *sim.World, pool string, paths ...string) {
	w.Ceph().With(func(s *cephtest.State) {
		for _, path := range paths {
			s.PoolData(pool).Objects[path], s.PoolData(pool).Bytes = nil, 3<<20
		}
	})
}

func removeObject(w *sim.World, pool, path string) {
	w.Ceph().With(func(s *cephtest.State) { delete(s.PoolData(pool).Objects, path) })
}

func editFS(w *sim.World, edit func(*cephtest.Filesystem)) {
	w.Ceph().With(func(s *cephtest.State) { edit(s.Filesystems()["myfs"]) })
}

func cephOption(w *sim.World, who, name string) string {
	return inCeph(w, func(s *cephtest.State) string { return s.Config[who][name] })
}

func setCephOption(w *sim.World, who, name, value string) {
	w.Ceph().With(func(s *cephtest.State) {
		options := map[string]string{}
		maps.Copy(options, s.Config[who])
		options[name], s.Config[who] = value, options
	})
}

func TestK9ObjectsHoldAPool(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		connect(w, nil)
		w.Ceph().With(func(s *cephtest.State) { s.AddPool("adopted", 1) })
		p, forced := createPool(w, "adopted").ready(), createPool(w, "forced").ready()
		putObjects(w, "adopted", "/rbd_directory", "team/csi.volumes.default", "team/ledger")
		putObjects(w, "forced", "/ledger")
		p.delete()
		forced.delete()
		p.await(pool.ReasonPoolNotEmpty, "the objects team/ledger", "3.0 MiB", guard.ForceAnnotation)
		forced.await(pool.ReasonPoolNotEmpty)
		removeObject(w, "adopted", "team/ledger")
		forced.annotate(guard.ForceAnnotation)
		p.gone()
		forced.gone()
		expect(w, "a pool is left", hasPool(w, "adopted") || hasPool(w, "forced"), false)
	})
}

func TestK9FilesAndObjectsHoldAFilesystem(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := connect(w, nil)
		fs := createFilesystem(w).ready()
		editFS(w, func(fs *cephtest.Filesystem) { fs.Files = map[string]uint64{"/empty": 0, "/home/thesis": 5 << 20} })
		fs.delete()
		fs.await(storage.ReasonHasDependents, "/empty, /home/thesis", "2 files", "5.0 MiB")
		expect(w, "daemons", deploymentsOf(c, "rook-ceph-mds"), []string{"rook-ceph-mds-myfs-a"})

		editFS(w, func(fs *cephtest.Filesystem) {
			fs.Files, fs.Snapshots = map[string]uint64{"/volumes/_deleting/old": 1}, []string{"/home/.snap/monday"}
		})
		fs.await(storage.ReasonHasDependents, "/home/.snap/monday")

		// The first is the data of a deleted file, which the MDS has yet to purge.
		putObjects(w, "myfs-data0", "/10000000001.00000000", "app/state")
		putObjects(w, "myfs-metadata", "csi/csi.volumes.default", "/notes")
		editFS(w, func(fs *cephtest.Filesystem) { fs.Snapshots = nil })
		fs.await(storage.ReasonHasDependents, "pool myfs-metadata holds the objects notes")
		removeObject(w, "myfs-metadata", "/notes")
		fs.await(storage.ReasonHasDependents, "pool myfs-data0 holds the objects app/state")
		removeObject(w, "myfs-data0", "app/state")
		fs.gone()
		expect(w, "a pool is left", hasPool(w, "myfs-data0") || hasPool(w, "myfs-metadata"), false)
	})
}

func TestFilesHoldNoDeletionThatKeepsThemOrIsForced(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		connect(w, nil)
		kept := createFilesystem(w, func(s *cephv1.FilesystemSpec) { s.PreserveFilesystemOnDelete = true }).ready()
		editFS(w, func(fs *cephtest.Filesystem) { fs.Files = map[string]uint64{"/thesis": 1} })
		kept.remove()
		expect(w, "files", myFS(w).Files, map[string]uint64{"/thesis": 1})
		forced := createFilesystem(w).ready()
		forced.annotate(guard.ForceAnnotation)
		forced.remove()
		expect(w, "a pool is left", hasPool(w, "myfs-data0") || hasPool(w, "myfs-metadata"), false)
	})
}

// putOldRecord puts back the record of a deletion that had once passed its guards.
func putOldRecord(w *sim.World, name, uid string, pools ...string) {
	record := fmt.Sprintf(`{"removing":"%s","doomed":["%s"]}`, uid, strings.Join(pools, `","`))
	sim.Must(w.Kube.ConfigMaps.Apply(w.Ctx, &corev1.ConfigMap{
		ObjectMeta: named(name), Data: map[string]string{"version": "1", "record": record},
	}))
}

func TestOldRecordCostsNoFilesystem(t *testing.T) {
	for name, meanwhile := range map[string]func(*cephtest.State){
		"it is down":       func(s *cephtest.State) { s.Filesystems()["myfs"].Failed = true },
		"only pools exist": func(s *cephtest.State) { clear(s.Filesystems()) },
	} {
		t.Run(name, func(t *testing.T) {
			sim.Run(t, func(w *sim.World) {
				connect(w, nil)
				fs := createFilesystem(w).ready()
				w.Operator.Stop()
				editFS(w, func(fs *cephtest.Filesystem) { fs.Files = map[string]uint64{"/thesis": 3 << 20} })
				putObjects(w, "myfs-data0", "/10000000001.00000000")
				w.Ceph().With(meanwhile)
				putOldRecord(w, "corvid-filesystem-myfs", string(fs.get().UID), "myfs-metadata", "myfs-data0")
				fs.delete()
				w.Operator.Start()
				fs.await(storage.ReasonHasDependents, "3.0 MiB")
				expect(w, "the pools are there", hasPool(w, "myfs-data0") && hasPool(w, "myfs-metadata"), true)
			})
		})
	}
}

func TestOldRecordCostsNoStoresPools(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		connect(w, nil)
		store := createStore(w).ready()
		w.Operator.Stop()
		const meta, data, control = storeName + ".rgw.meta", storeName + ".rgw.buckets.data", storeName + ".rgw.control"
		putObjects(w, meta, "root/photos", "users.uid/alice")
		// The first waits for the gateway's garbage collection.
		putObjects(w, data, "/0b1f6c7e-52a4-4c1e-9d3b-7a8e5f402c11.4137.1__shadow_.x_1", "/ledger")
		putObjects(w, control, "/notify.0", "/DEDUP_WATCH_OBJ")
		putOldRecord(w, "corvid-objectstore-"+storeName, string(store.get().UID), meta, data, control)
		store.delete()
		w.Operator.Start()
		store.await(storage.ReasonHasDependents, "the buckets photos")
		removeObject(w, meta, "root/photos")
		store.await(storage.ReasonHasDependents, "the objects ledger")
		expect(w, "the pools are there", hasPool(w, meta) && hasPool(w, data), true)
		removeObject(w, data, "/ledger")
		store.gone()
		expect(w, "a pool is left", hasPool(w, meta) || hasPool(w, data), false)
	})
}

func TestK16CopiesAreDroppedOnlyWhenAskedOutright(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		start(w, w.AddOSDDisks(1, "n2", "n3"))
		three := cephv1.PoolSpec{Replicated: cephv1.ReplicatedSpec{Size: 3}}
		size := func(name string) int {
			return inCeph(w, func(s *cephtest.State) int { return s.OSDMap.Pools[name].Size })
		}
		block := createPool(w, "p", func(p *cephv1.PoolSpec) { *p = three }).ready()
		empty := createPool(w, "empty", func(p *cephv1.PoolSpec) { *p = three }).ready()
		fs := createFilesystem(w, func(s *cephv1.FilesystemSpec) {
			s.MetadataPool.PoolSpec, s.DataPools[0].PoolSpec = three, three
		}).ready()
		store := createStore(w, func(s *cephv1.ObjectStoreSpec) { s.DataPool = three }).ready()
		putObjects(w, "p", "/ledger")
		putObjects(w, storeName+".rgw.buckets.data", "/photo")

		block.edit(func(p *cephv1.CephBlockPool) { p.Spec.PoolSpec = oneCopy() })
		empty.edit(func(p *cephv1.CephBlockPool) { p.Spec.PoolSpec = oneCopy() })
		fs.edit(func(fs *cephv1.CephFilesystem) {
			fs.Spec.MetadataPool.PoolSpec, fs.Spec.DataPools[0].PoolSpec = oneCopy(), oneCopy()
		})
		store.edit(func(s *cephv1.CephObjectStore) { s.Spec.DataPool = oneCopy() })
		block.await(guard.ReasonUnsafe, "pool p", "3 copies", "spec.replicated.requireSafeReplicaSize")
		fs.await(guard.ReasonUnsafe, "spec.metadataPool.replicated.requireSafeReplicaSize")
		store.await(guard.ReasonUnsafe, "spec.dataPool.replicated.requireSafeReplicaSize")
		empty.ready()
		expect(w, "sizes",
			[]int{size("p"), size("myfs-metadata"), size("myfs-data0"), size(storeName + ".rgw.buckets.data"), size("empty")},
			[]int{3, 3, 3, 3, 1})

		block.edit(func(p *cephv1.CephBlockPool) { p.Spec.Replicated.NoSafeReplicaSize = true })
		block.ready()
		expect(w, "size", size("p"), 1)
	})
}

func TestThreeCopiesOnOneOSDCanBeCorrected(t *testing.T) {
	run(t, func(c sim.Cluster) {
		p := createPool(c.World, "p", func(p *cephv1.PoolSpec) { p.Replicated.Size = 3 })
		p.await(storage.ReasonPoolUnplaceable)
		p.edit(func(p *cephv1.CephBlockPool) { p.Spec.PoolSpec = oneCopy() })
		p.ready()
	})
}

const allowDelete = "mon_allow_pool_delete"

func TestK17AdminsValueStands(t *testing.T) {
	run(t, func(c sim.Cluster) {
		w := c.World
		p, fs := createPool(w, "p").ready(), createFilesystem(w).ready()
		setCephOption(w, "global", allowDelete, "false")
		setCephOption(w, "global", "mon_allow_pool_size_one", "false")
		w.Operator.Start()
		w.Sleep(10 * time.Second)
		p.delete()
		fs.delete()
		p.await(guard.ReasonUnsafe, allowDelete+" is false")
		fs.await(guard.ReasonUnsafe, allowDelete+" is false")
		expect(w, "the filesystem is served", len(myFS(w).Ranks) == 1 && !myFS(w).Failed, true)
		expect(w, "the admin's values",
			cephOption(w, "global", allowDelete)+cephOption(w, "global", "mon_allow_pool_size_one"), "falsefalse")

		setCephOption(w, "global", allowDelete, "true")
		p.gone()
		fs.gone()
		w.Operator.Start()
		w.Sleep(10 * time.Second)
		expect(w, "the admin's value", cephOption(w, "global", allowDelete), "true")
	})
}

func TestK17DeletionIsNotLeftOn(t *testing.T) {
	run(t, func(c sim.Cluster) {
		w := c.World
		value := func() string { return cephOption(w, "global", allowDelete) + cephOption(w, "mon", allowDelete) }
		createPool(w, "p").ready().remove()
		expect(w, "after a deletion", value(), "")

		// The operator cannot turn it off, and the resource is then let go by hand.
		p := createPool(w, "q").ready()
		w.Ceph().With(func(s *cephtest.State) { s.Failures["config rm"] = ceph.NewError("config rm", syscall.EIO, "not now") })
		p.delete()
		p.await(pass.ReasonCallFailed, "not now")
		w.Operator.Stop()
		p.edit(func(p *cephv1.CephBlockPool) { p.Finalizers = nil })
		w.Ceph().With(func(s *cephtest.State) { clear(s.Failures) })
		w.Operator.Start()
		w.Until("it is off", func() bool { return value() == "" })

		// This is how an earlier corvid, or Rook, leaves a cluster.
		w.Operator.Stop()
		w.Ceph().With(func(s *cephtest.State) {
			maps.DeleteFunc(s.ConfigKeys, func(key, _ string) bool { return strings.Contains(key, "pool-deletion") })
		})
		setCephOption(w, "global", allowDelete, "true")
		w.Operator.Start()
		w.Until("it is off", func() bool { return value() == "" })
	})
}

func TestK7FullClusterSaysSoAndCanBeMended(t *testing.T) {
	run(t, func(c sim.Cluster) {
		w := c.World
		p, spare := createPool(w, "p", func(p *cephv1.PoolSpec) { p.Quotas.MaxSize = new("1Mi") }).ready(), createPool(w, "spare").ready()
		fs := createFilesystem(w).ready()
		createStore(w).ready()
		putObjects(w, "p", "/ledger")
		w.Ceph().With(func(s *cephtest.State) { s.OSDMap.OSDs[0].Fullness = "full" })
		w.Sleep(10 * time.Second)

		for _, name := range []string{"rook-ceph-mds-myfs-a", "rook-ceph-rgw-" + storeName + "-a"} {
			if err := w.Kube.Deployments.DeleteNamed(w.Ctx, sim.Namespace, name); err != nil {
				t.Fatal(err)
			}
			w.Until(name+" is back", func() bool { _, back := lookUp(w, w.Kube.Deployments, sim.Namespace, name); return back })
		}
		message := c.WaitReason("OSDsFull")
		for _, part := range []string{"osd.0", "add a disk", "spec.storage.fullRatio", "delete"} {
			expect(w, message+" says "+part, strings.Contains(message, part), true)
		}
		expect(w, "state", c.Object().Status.State, cephv1.StateError)

		p.edit(func(p *cephv1.CephBlockPool) { p.Spec.Quotas.MaxSize = new("2Mi") })
		p.await(storage.ReasonQuotaReached, "2Mi")
		expect(w, "warning", p.get().Status.Warnings[0].Reason, "QuotaReached")
		expect(w, "quota", properties(w, "p")["max_bytes"], "2097152")
		spare.remove()
		// A new pool waits, and holds up no change to the others.
		fs.edit(func(fs *cephv1.CephFilesystem) {
			fs.Spec.DataPools[0].Quotas.MaxSize = new("1Ki")
			fs.Spec.DataPools = append(fs.Spec.DataPools, cephv1.NamedPoolSpec{PoolSpec: oneCopy()})
		})
		fs.await(storage.ReasonPoolFull, "myfs-metadata", "writes have stopped")
		expect(w, "the new pool is there", hasPool(w, "myfs-data1"), false)
		expect(w, "quota", properties(w, "myfs-data0")["max_bytes"], "1024")

		c.Edit(w.AddOSDDisks(1, "n2"))
		c.Edit(func(s *cephv1.ClusterSpec) { s.Storage.FullRatio = new(0.97) })
		w.Until("the disk and the ratio are in", func() bool {
			return inCeph(w, func(s *cephtest.State) bool {
				return s.OSDMap.OSDs[1] != nil && s.OSDMap.OSDs[1].Up && s.OSDMap.FullRatio > 0.96
			})
		})
		w.Ceph().With(func(s *cephtest.State) { s.OSDMap.OSDs[0].Fullness = "nearfull" })
		c.WaitReady()
		c.WaitReason("OSDsNearFull")
		fs.ready()
	})
}

func TestRefusedOptionStopsNoOtherAndCostsTheAdminNothing(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		connect(w, nil)
		store := createStore(w).ready()
		const who = "client.rgw.my.store.a"
		setCephOption(w, who, "rgw_a", "7")
		w.Ceph().With(func(s *cephtest.State) { s.RejectConfig["rgw_a"] = "not a number" })
		store.edit(func(s *cephv1.CephObjectStore) {
			s.Spec.Gateway.RGWConfig = map[string]string{"rgw_a": "many", "rgw  b": "1"}
		})
		store.await(storage.ReasonCephRefused, "rgw_a", "not a number")
		expect(w, "the next option", cephOption(w, who, "rgw_b"), "1")
		store.edit(func(s *cephv1.CephObjectStore) { s.Spec.Gateway.RGWConfig = nil })
		store.ready()
		expect(w, "options", []string{cephOption(w, who, "rgw_a"), cephOption(w, who, "rgw_b")}, []string{"7", ""})
	})
}

func TestK5ClientTakesNoOthersSecretOrUser(t *testing.T) {
	run(t, func(c sim.Cluster) {
		w := c.World
		// None of these exists yet.
		for i, name := range []string{"rook-ceph-osd-1-keyring", "rook-ceph-mds-myfs-a-keyring", "rook-ceph-dashboard-password"} {
			thief := createClient(w, fmt.Sprint("thief", i), func(s *cephv1.ClientSpec) { s.SecretName = name })
			thief.await(storage.ReasonInvalidSpec, "spec.secretName", name)
			expect(w, name, secretData(w, sim.Namespace, name, "userKey"), "")
		}
		createClient(w, "csi", func(s *cephv1.ClientSpec) { s.Name = "csi-rbd-node.2" }).await(storage.ReasonInvalidSpec, "spec.name")
	})
}

func TestK5OldSecretGoesWithItsName(t *testing.T) {
	sim.KillAfterEachWrite(t, func(w *sim.World, arm func()) {
		connect(w, nil)
		client := createClient(w, "app", func(s *cephv1.ClientSpec) { s.SecretName = "first" }).ready()
		key := cephUser(w, "client.app").Key
		arm()
		client.edit(func(c *cephv1.CephClient) { c.Spec.SecretName = "second" })
		client.ready()
		expect(w, "keys", []string{secretData(w, sim.Namespace, "first", "userKey"), secretData(w, sim.Namespace, "second", "userKey")},
			[]string{"", key})
	})
}

func TestK5PoolOfAnotherResourceIsLeftAlone(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		connect(w, nil)
		createFilesystem(w).ready()
		createStore(w).ready()
		w.Sleep(2 * time.Second)
		for name, application := range map[string]string{"myfs-data0": "cephfs", storeName + ".rgw.buckets.data": "rgw"} {
			thief := createPool(w, name, func(p *cephv1.PoolSpec) { p.Application, p.Quotas.MaxSize = application, new("1") })
			thief.await(storage.ReasonNameTaken, "already has the pool "+name)
			thief.remove()
			expect(w, "the pool is there", hasPool(w, name), true)
			expect(w, "properties", properties(w, name), nil)
		}
	})
}

func TestOldStatusReplacesNoClientsKey(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		connect(w, nil)
		generation := func(n uint32) cephv1.CephxSpec {
			return cephv1.CephxSpec{KeyRotationPolicy: "KeyGeneration", KeyGeneration: n}
		}
		client := createClient(w, "app", func(s *cephv1.ClientSpec) { s.Security.Cephx = generation(2) }).ready()
		putBack := func(status cephv1.ClientStatus) {
			key := cephUser(w, "client.app").Key
			w.Operator.Stop()
			sim.Must(kinds.CephClients.In(w.Kube).PatchStatus(w.Ctx, client.get(), func(c *cephv1.CephClient) { c.Status = status }))
			w.Operator.Start()
			now := client.ready().get()
			expect(w, "the key is the same", cephUser(w, "client.app").Key == key, true)
			expect(w, "generation", now.Status.Cephx.KeyGeneration, now.Spec.Security.Cephx.KeyGeneration)
		}
		putBack(cephv1.ClientStatus{})
		old := client.get().Status
		client.edit(func(c *cephv1.CephClient) { c.Spec.Security.Cephx = generation(3) })
		client.ready()
		putBack(old)
	})
}
