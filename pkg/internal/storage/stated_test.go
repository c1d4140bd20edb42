package storage_test

import (
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/osd"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

type sections = map[string]map[string]string

func TestT7WhatTheUserStatesWins(t *testing.T) {
	run(t, func(c sim.Cluster) {
		const cache, mds, gateway, stats = "mds_cache_memory_limit", "mds.myfs-a", "client.rgw.my.store.a", "mgr/prometheus/rbd_stats_pools"
		w := c.World
		fs := createFilesystem(w, func(s *cephv1.FilesystemSpec) {
			s.MetadataServer.Resources.Limits = corev1.ResourceList{"memory": resource.MustParse("2G")}
		}).ready()
		store := createStore(w, func(s *cephv1.ObjectStoreSpec) { s.Gateway.RGWConfig = map[string]string{"rgw_a": "1"} }).ready()
		p := createPool(w, "p", func(p *cephv1.PoolSpec) { p.EnableRBDStats = true }).ready()
		stored := func(who, name string) string {
			return inCeph(w, func(s *cephtest.State) string { return s.Config[who][name] })
		}
		state := func(config sections) {
			c.Edit(func(s *cephv1.ClusterSpec) { s.CephConfig = config })
			w.Sleep(130 * time.Second)
		}

		state(sections{"mds": {cache: "7"}, "client.rgw": {"rgw_enable_usage_log": "false", "rgw_a": "2", "rgw_dns_name": "x"}})
		expect(w, "what would hide the user's", stored(mds, cache)+stored(gateway, "rgw_enable_usage_log"), "")
		expect(w, "the store's own", stored(gateway, "rgw_a"), "1")

		state(sections{mds: {cache: "8"}, gateway: {"rgw_a": "3"}, "mgr": {stats: "other"}})
		w.Sleep(10 * time.Minute)
		expect(w, "the values", []string{stored(mds, cache), stored(gateway, "rgw_a"), stored("mgr", stats)}, []string{"8", "3", "other"})
		says(w, warning(store.get().Status.Warnings, pass.ReasonOptionHidden), "cephConfig", gateway+"/rgw_a")
		says(w, warning(p.get().Status.Warnings, pass.ReasonOptionHidden), "enableRBDStats", stats)
		isQuiet(w)

		state(sections{"mds/host:n1": {cache: "9"}, "global": {"rgw_zone": "elsewhere"}})
		expect(w, "the values", []string{stored(mds, cache), stored(gateway, "rgw_zone")}, []string{"1000000000", storeName})
		says(w, warning(fs.get().Status.Warnings, pass.ReasonOptionHidden), "mds/host:n1/"+cache, mds+"/"+cache)
		says(w, c.WaitReason(pass.ReasonOptionHidden), "global/rgw_zone", "rook-ceph-rgw-my-store-a", "--rgw-zone")

		store.edit(func(s *cephv1.CephObjectStore) {
			s.Spec.Gateway.RGWConfig = map[string]string{"rgw_frontends": "beast"}
		})
		says(w, store.ready().get().Status.Warnings[0].Message, "rgwConfig.rgw_frontends", "--rgw-frontends")
	})
}

func TestWhatStaysCanBeAccepted(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		connect(w, nil)
		store := createStore(w, func(s *cephv1.ObjectStoreSpec) { s.DefaultRealm = true }).ready()
		store.edit(func(s *cephv1.CephObjectStore) { s.Spec.DefaultRealm = false })
		says(w, warning(store.ready().get().Status.Warnings, storage.ReasonEffectStays), "stays the default",
			"corvid/accept=spec.defaultRealm")
		store.edit(func(s *cephv1.CephObjectStore) {
			s.Annotations = map[string]string{storage.AcceptAnnotation: "a, spec.defaultRealm"}
		})
		w.Sleep(time.Second)
		expect(w, "warnings", store.get().Status.Warnings, nil)
	})
}

func TestAnOSDsClassThatStaysIsNamed(t *testing.T) {
	run(t, func(c sim.Cluster) {
		c.Edit(func(s *cephv1.ClusterSpec) { s.Storage.Config = map[string]string{"deviceClass": "fast"} })
		says(c.World, c.WaitReason(osd.ReasonClassKept), "osd.0 (ssd, not fast)", "allowDeviceClassUpdate")
		c.Edit(func(s *cephv1.ClusterSpec) { s.Storage.AllowDeviceClassUpdate = true })
		c.Until("the advice has worked", func() bool {
			_, warns := c.Reason(osd.ReasonClassKept)
			return !warns && inCeph(c.World, func(s *cephtest.State) string { return s.Share(0).Class }) == "fast"
		})
	})
}
