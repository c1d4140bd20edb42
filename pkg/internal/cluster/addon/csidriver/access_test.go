package csidriver_test

import (
	"slices"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

func TestNodePluginsReadOtherSecretsOnlyWhileAVolumeNeedsThem(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := start(w)
		r.class(blocks)
		r.settled("with ceph-csi")
		expect := func(when string, want bool) {
			w.Sleep(5 * time.Second)
			if slices.Contains(r.driverObjects(), "corvid-csi-secrets-rbd-"+r.Namespace) != want {
				w.T.Errorf("%s there are %v", when, r.driverObjects())
			}
		}
		plain := r.AddCSIVolume("plain", map[string]string{"mounter": "rbd-nbd", "encrypted": "false"})
		expect("with a plain volume", false)
		sealed := r.AddCSIVolume("sealed", map[string]string{"encrypted": "true"})
		expect("with an encrypted volume", true)
		sim.Must(0, w.Kube.Volumes.Delete(w.Ctx, sealed))
		expect("once that has gone", false)

		own := &corev1.PersistentVolume{Spec: *plain.Spec.DeepCopy()}
		own.Name, own.Spec.CSI.NodeStageSecretRef.Name = "own", "my-key"
		sim.Must(w.Kube.Volumes.Create(w.Ctx, own))
		expect("with a key of another name", true)
	})
}
