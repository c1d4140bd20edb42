package storage_test

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/api/resource"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
	"github.com/corvid-operator/corvid/pkg/internal/storage/radosnamespace"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

func createNamespace(w *sim.World, name string, spec cephv1.RadosNamespaceSpec) handle[*cephv1.CephBlockPoolRadosNamespace] {
	spec.BlockPoolName = "replicapool"
	return create(w, kinds.RadosNamespaces.In(w.Kube), &cephv1.CephBlockPoolRadosNamespace{ObjectMeta: named(name), Spec: spec},
		func(n *cephv1.CephBlockPoolRadosNamespace) []cephv1.Condition { return n.Status.Conditions })
}

func createGroup(w *sim.World, name string, spec cephv1.SubVolumeGroupSpec) handle[*cephv1.CephFilesystemSubVolumeGroup] {
	spec.FilesystemName = "myfs"
	return create(w, kinds.SubVolumeGroups.In(w.Kube), &cephv1.CephFilesystemSubVolumeGroup{ObjectMeta: named(name), Spec: spec},
		func(g *cephv1.CephFilesystemSubVolumeGroup) []cephv1.Condition { return g.Status.Conditions })
}

func rbdNamespaces(w *sim.World) []string {
	return inCeph(w, func(s *cephtest.State) []string {
		return slices.Clone(s.PoolData("replicapool").Objects["/rbd_namespace"])
	})
}

func groupIn(w *sim.World, name string) cephtest.Group {
	return inCeph(w, func(s *cephtest.State) cephtest.Group { return *s.Filesystems()["myfs"].Group(name) })
}

func isPublished(w *sim.World, text string) bool {
	w.Sleep(5 * time.Second)
	config, _ := lookUp(w, w.Kube.ConfigMaps, sim.Namespace, "rook-ceph-csi-config")
	return strings.Contains(config.Data["csi-cluster-config-json"], text)
}

func TestRadosNamespace(t *testing.T) {
	run(t, func(c sim.Cluster) {
		w := c.World
		namespace := createNamespace(w, "namespace-a", cephv1.RadosNamespaceSpec{})
		namespace.await(storage.ReasonWaitingForParent, "create a CephBlockPool")
		pool := createPool(w, "replicapool").ready()
		// Rook's documentation shows this id for these names.
		expect(w, "clusterID", namespace.ready().get().Status.Info["clusterID"], "80fc4f4bacc064be641633e6ed25ba7e")
		expect(w, "published", isPublished(w, `"radosNamespace":"namespace-a"`), true)
		twin := createNamespace(w, "twin", cephv1.RadosNamespaceSpec{Name: "namespace-a", ClusterID: "short"}).ready()
		thief := createNamespace(w, "a-thief", cephv1.RadosNamespaceSpec{ClusterID: "short"})
		thief.await(storage.ReasonNameTaken, "rook-ceph/twin")
		implicit := createNamespace(w, "implicit", cephv1.RadosNamespaceSpec{Name: cephv1.ImplicitRadosNamespace}).ready()
		isQuiet(w)
		thief.remove()
		twin.remove()
		implicit.remove()
		expect(w, "namespaces", rbdNamespaces(w), []string{"name_namespace-a"})
		expect(w, "the twin's id is published", isPublished(w, `"short"`), false)

		w.Ceph().With(func(s *cephtest.State) {
			s.AddImage(ceph.ImageSpec{Pool: "replicapool", Namespace: "namespace-a", Name: "db"})
		})
		w.Attach(c.AddCSIVolume("db", map[string]string{"pool": "replicapool", "clusterID": namespace.get().ClusterID()}), "n1")
		pool.delete()
		pool.await(storage.ReasonHasDependents, "CephBlockPoolRadosNamespace namespace-a")
		namespace.delete()
		namespace.await(radosnamespace.ReasonNotEmpty, "the images db")
		namespace.annotate(guard.ForceAnnotation)
		namespace.await(storage.ReasonHasDependents, "apps/db", "stop their pods")
		w.Detach("db", "n1")
		namespace.gone()
		pool.gone()
	})
}

func TestSubvolumeGroup(t *testing.T) {
	run(t, func(c sim.Cluster) {
		w := c.World
		group := createGroup(w, "group-a", cephv1.SubVolumeGroupSpec{Quota: new(resource.MustParse("10G")), DataPoolName: "data1"})
		group.await(storage.ReasonWaitingForParent, "create a CephFilesystem")
		fs := createFilesystem(w, func(s *cephv1.FilesystemSpec) { s.DataPools = append(s.DataPools, s.DataPools[0]) }).ready()
		group.await(storage.ReasonInvalidSpec, "myfs-data1")
		expect(w, "published with the wrong pool", isPublished(w, "group-a"), false)
		w.Ceph().With(func(s *cephtest.State) { s.Filesystems()["myfs"].Group("group-a").UID = 7 })
		group.edit(func(g *cephv1.CephFilesystemSubVolumeGroup) { g.Spec.DataPoolName = "myfs-data1" })
		group.ready()
		expect(w, "the group", groupIn(w, "group-a"),
			cephtest.Group{DataPool: "myfs-data1", Quota: 10e9, UID: 7, Pins: map[string]string{"distributed": "1"}})
		expect(w, "published", isPublished(w, `"subvolumeGroup":"group-a"`), true)
		isQuiet(w)

		w.Ceph().With(func(s *cephtest.State) { s.Filesystems()["myfs"].Group("group-a").Used = 2e9 })
		group.edit(func(g *cephv1.CephFilesystemSubVolumeGroup) { g.Spec.Quota = new(resource.MustParse("1G")) })
		group.await(storage.ReasonCannotChange, "already holds")
		group.edit(func(g *cephv1.CephFilesystemSubVolumeGroup) {
			g.Spec.Quota, g.Spec.DataPoolName, g.Spec.Pinning.Export = nil, "", new(0)
		})
		expect(w, "pinning", group.ready().get().Status.Info["pinning"], "export=0")
		expect(w, "the group", groupIn(w, "group-a"),
			cephtest.Group{DataPool: "myfs-data0", Used: 2e9, UID: 7, Pins: map[string]string{"distributed": "0", "export": "0"}})

		// The default group is adopted with what was set by hand, and outlives its resource.
		w.Ceph().With(func(s *cephtest.State) { s.Filesystems()["myfs"].Group("csi").Quota = 5 })
		csi := createGroup(w, "myfs-csi", cephv1.SubVolumeGroupSpec{Name: "csi"}).ready()
		expect(w, "a quota set by hand", groupIn(w, "csi").Quota, 5)
		csi.remove()
		expect(w, "groups", slices.Sorted(maps.Keys(myFS(w).Subvolumes)), []string{"csi", "group-a"})

		w.Ceph().With(func(s *cephtest.State) { s.Filesystems()["myfs"].Subvolumes["group-a"] = []string{"db"} })
		fs.delete()
		fs.await(storage.ReasonHasDependents, "CephFilesystemSubVolumeGroup group-a")
		group.delete()
		group.await(storage.ReasonHasDependents, "the subvolumes db")
		group.annotate(guard.ForceAnnotation)
		group.gone()
		fs.gone()
	})
}

func TestAnExternalClustersNamespaceIsOnlyPublished(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		connect(w, ceph.Caps{"mon": "allow r"})
		w.Ceph().With(func(s *cephtest.State) {
			s.AddPool("replicapool", 1)
			s.PoolData("replicapool").Objects["/rbd_namespace"] = []string{"name_tenant"}
		})
		namespace := createNamespace(w, "tenant", cephv1.RadosNamespaceSpec{}).ready()
		expect(w, "published", isPublished(w, `"radosNamespace":"tenant"`), true)
		namespace.remove()
		expect(w, "namespaces", rbdNamespaces(w), []string{"name_tenant"})
	})
}

func TestKilledWhileMakingAndRemovingPlaces(t *testing.T) {
	sim.KillAfterEachWrite(t, func(w *sim.World, arm func()) {
		connect(w, nil)
		createPool(w, "replicapool").ready()
		createFilesystem(w).ready()
		arm()
		namespace := createNamespace(w, "tenant", cephv1.RadosNamespaceSpec{}).ready()
		group := createGroup(w, "team", cephv1.SubVolumeGroupSpec{Quota: new(resource.MustParse("1G"))}).ready()
		expect(w, "namespaces", rbdNamespaces(w), []string{"name_tenant"})
		expect(w, "the group", groupIn(w, "team"), cephtest.Group{Quota: 1e9, Pins: map[string]string{"distributed": "1"}})
		namespace.remove()
		group.remove()
		expect(w, "namespaces", rbdNamespaces(w), nil)
		expect(w, "groups", slices.Sorted(maps.Keys(myFS(w).Subvolumes)), []string{"csi"})
	})
}
