package osd_test

import (
	"errors"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdjob"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

func TestOrdersHoldNoSecretAndNoRejectedOption(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		sim.Must(w.Kube.Secrets.Create(w.Ctx, &corev1.Secret{
			ObjectMeta: metav1.ObjectMeta{Namespace: sim.Namespace, Name: "mine"}, Data: map[string][]byte{"k": []byte("hunter2")},
		}))
		ref := corev1.SecretKeySelector{LocalObjectReference: corev1.LocalObjectReference{Name: "mine"}, Key: "k"}
		c := w.Create(oneMon, func(s *cephv1.ClusterSpec) {
			s.CephConfigFromSecret = map[string]map[string]corev1.SecretKeySelector{
				"osd": {"bluestore-private": ref, "bluefs_withdrawn": ref},
			}
		})
		c.WaitReady()
		w.Sleep(time.Minute)
		w.Ceph().With(func(s *cephtest.State) {
			expect(w, "the stored secret", "hunter2", s.Config["osd"]["bluefs_withdrawn"])
			s.Config["osd"]["bdev_by_hand"], s.RejectConfig["bluestore_typo"] = "1", "unrecognized config option"
		})
		w.Operator.SetFaults(sim.Faults{Fail: func(call sim.Call) error {
			if strings.Contains(call.String(), "config rm") {
				return errors.New("not yet")
			}
			return nil
		}})
		var options atomic.Pointer[map[string]string]
		w.AfterEachJobWrite(func(p *sim.Process, write string) error {
			cm, _, err := w.Kube.ConfigMaps.Live(w.Ctx, sim.Namespace, p.Flag("configmap"))
			if write == "claim" && err == nil {
				options.Store(&sim.Must(osdjob.Get[osdjob.Orders](cm, osdjob.OrdersKey)).Formats[0].Options)
			}
			return err
		})
		c.Edit(func(s *cephv1.ClusterSpec) {
			w.AddOSDDisks(1, "n1")(s)
			delete(s.CephConfigFromSecret["osd"], "bluefs_withdrawn")
			s.CephConfig = map[string]map[string]string{"osd": {"bluestore_typo": "1", "bluestore min-alloc size": "8192"}}
		})
		waitUp(w, 1)
		expect(w, "the options for mkfs", map[string]string{"bdev_by_hand": "1", "bluestore_min_alloc_size": "8192"}, *options.Load())
	})
}

func TestDiskExcludedInMidFormatStillGetsItsDeployment(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := w.Create(oneMon, deviceSet(1, true, "data"))
		waitUp(w, 1)
		var formatting, refused atomic.Bool
		w.AfterEachJobWrite(func(_ *sim.Process, write string) error {
			if write == "half of mkfs" {
				formatting.Store(true)
				time.Sleep(time.Minute)
			}
			return nil
		})
		w.Operator.SetFaults(sim.Faults{Fail: func(call sim.Call) error {
			if call.Write && call.Resource == "deployments" && call.Name == "rook-ceph-osd-1" {
				refused.Store(true)
				return errors.New("killed")
			}
			return nil
		}})
		c.Edit(w.AddOSDDisks(1, "n4"))
		w.Until("the disk is being formatted", formatting.Load)
		c.Edit(func(s *cephv1.ClusterSpec) { s.Storage.Nodes = nil })
		w.Until("the operator is about to create the Deployment", refused.Load)
		w.Operator.Stop()
		w.Operator.SetFaults(sim.Faults{})
		w.Operator.Start()
		waitUp(w, 2)
	})
}

func TestDeploymentRecreatedWithoutItsMetadataDiskStillAsksForIt(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		w.Create(oneMon, w.AddOSDDisks(2, "n4"), func(s *cephv1.ClusterSpec) {
			s.Storage.Config = map[string]string{"metadataDevice": "sdc"}
		}).WaitReady()
		uuids, shelf := waitUp(w, 1), w.Disks("n4")
		label := *shelf.InspectOne("sdc").Label
		w.Ceph().With(func(s *cephtest.State) { s.OSDMap.OSDs[0].DB = "/dev/sdc" })
		shelf.Remove("sdc")
		must(w, w.Kube.Deployments.Delete(w.Ctx, deployments(w)[0]))
		w.Sleep(time.Minute)
		mentions(w, strings.Join(deployments(w)[0].Spec.Template.Spec.Containers[0].Args, " "), "--db=/dev/sdc")
		shelf.Add("sdq", sim.DiskSize)
		shelf.WriteLabel("sdq", label)
		expect(w, "OSDs", uuids, waitUp(w, 1))
	})
}
