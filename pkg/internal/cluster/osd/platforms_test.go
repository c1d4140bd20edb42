package osd_test

import (
	"crypto/sha512"
	"errors"
	"sync/atomic"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/osd"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdjob"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdpod"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

func TestP1NoiseOnANewVolume(t *testing.T) {
	for name, source := range map[string]*corev1.TypedLocalObjectReference{"new": nil,
		"a clone": {Kind: "PersistentVolumeClaim", Name: "x"}} {
		t.Run(name, func(t *testing.T) {
			sim.Run(t, func(w *sim.World) {
				noise := sha512.Sum512(nil)
				w.Crash(func(p *sim.Process) error {
					if !isPrepare(p) {
						return nil
					}
					if shelf := w.Disks(string(claims(w)[0].UID)); len(sim.Must(shelf.List())) == 0 {
						shelf.Add(osdjob.ClaimData, sim.DiskSize)
						shelf.Write(osdjob.ClaimData, 8192, noise[:])
					}
					return nil
				})
				c := w.Create(oneMon, deviceSet(1, true, "data"), func(s *cephv1.ClusterSpec) {
					s.Storage.StorageClassDeviceSets[0].VolumeClaimTemplates[0].Spec.DataSource = source
				})
				if source == nil {
					waitUp(w, 1)
					expect(w, "the signature", "ceph_bluestore", w.Disks(string(claims(w)[0].UID)).InspectOne(osdjob.ClaimData).Signature)
					return
				}
				mentions(w, c.WaitReason(osd.ReasonDisksSkipped), "no known format")
			})
		})
	}
}

func TestP2P11EarlySquid(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		var options atomic.Value
		w.AfterEachJobWrite(func(p *sim.Process, write string) error {
			if cm, _, _ := w.Kube.ConfigMaps.Live(w.Ctx, sim.Namespace, p.Flag("configmap")); write == "mkfs" {
				options.Store(sim.Must(osdjob.Get[osdjob.Orders](cm, osdjob.OrdersKey)).Formats[0].Options)
			}
			return nil
		})
		c := w.Create(oneMon, w.AddOSDDisks(1, "n1"), func(s *cephv1.ClusterSpec) { s.CephVersion.Image = sim.Image("19.2.2") })
		waitUp(w, 1)
		expect(w, "mkfs's options", map[string]string{"bluestore_elastic_shared_blobs": "false"}, options.Load().(map[string]string))
		mentions(w, c.WaitReason(osd.ReasonFaultyCeph), "19.2.4")

		w.Disks("n1").Resize("sdb", 2<<40)
		deleteOSDPods(w)
		rescan(w, "n1")
		mentions(w, c.WaitReason(osd.ReasonGrowthDeferred), "osd.0", "19.2.3")
		w.Sleep(time.Minute)
		waitUp(w, 1)
		expect(w, "the OSD's size", uint64(sim.DiskSize), w.Disks("n1").InspectOne("sdb").Label.Size)

		c.Edit(func(s *cephv1.ClusterSpec) { s.CephVersion.Image = sim.Image("19.2.4") })
		w.Until("the OSD has grown", func() (grown bool) {
			w.Ceph().With(func(s *cephtest.State) { grown = s.Share(0).KiB == 2<<30 })
			return grown
		})
		c.WaitReady()
		if message, warned := c.Reason(osd.ReasonFaultyCeph); warned {
			t.Errorf("19.2.4 is warned of: %s", message)
		}
	})
}

func TestP19P20ThreadCacheAndALockedDevice(t *testing.T) {
	const variable = "TCMALLOC_MAX_TOTAL_THREAD_CACHE_BYTES"
	sim.Run(t, func(w *sim.World) {
		var tries, reports atomic.Int32
		w.AfterEachJobWrite(func(_ *sim.Process, write string) error {
			if write == "report" {
				reports.Add(1)
			} else if write == "claim" && tries.Add(1) < 3 {
				return errors.New("** ERROR: error creating empty object store in /tmp/osd: (11) Resource temporarily unavailable")
			}
			return nil
		})
		w.Create(oneMon, w.AddOSDDisks(1, "n1"), func(s *cephv1.ClusterSpec) {
			s.Annotations = map[string]map[string]string{"osd": {variable: "1024"}}
		})
		waitUp(w, 1)
		expect(w, "tries of mkfs, and the reports of one Job", []int32{3, 2}, []int32{tries.Load(), reports.Load()})
		expect(w, variable, "1024", osdpod.Env(deployments(w)[0], variable))
	})
}

func TestP16ASetsNewOSDsGetTheClassOfItsOldOnes(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := w.Create(oneMon, deviceSet(1, true, "data"), func(s *cephv1.ClusterSpec) {
			s.Storage.StorageClassDeviceSets[0].VolumeClaimTemplates[0].Metadata.Annotations = map[string]string{"crushDeviceClass": "nvme"}
		})
		waitUp(w, 1)
		c.Edit(deviceSet(2, true, "data"))
		waitUp(w, 2)
		expect(w, "the new OSD's class", "nvme", deployments(w)[1].Labels["device-class"])
	})
}
