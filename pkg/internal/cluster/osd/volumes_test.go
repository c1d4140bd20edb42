package osd_test

import (
	"sync"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

func addVolume(w *sim.World, name, node string, source corev1.PersistentVolumeSource) {
	volume := &corev1.PersistentVolume{ObjectMeta: metav1.ObjectMeta{Name: name}}
	volume.Spec.PersistentVolumeSource = source
	if node != "" {
		volume.Spec.NodeAffinity = &corev1.VolumeNodeAffinity{Required: &corev1.NodeSelector{NodeSelectorTerms: []corev1.NodeSelectorTerm{{
			MatchExpressions: []corev1.NodeSelectorRequirement{
				{Key: corev1.LabelHostname, Operator: corev1.NodeSelectorOpIn, Values: []string{node}},
			},
		}}}}
	}
	sim.Must(w.Kube.Core.CoreV1().PersistentVolumes().Create(w.Ctx, volume, metav1.CreateOptions{}))
}

func local(path string) corev1.PersistentVolumeSource {
	return corev1.PersistentVolumeSource{Local: &corev1.LocalVolumeSource{Path: path}}
}

func attach(w *sim.World, name, node, handle string) {
	addVolume(w, name, "", corev1.PersistentVolumeSource{CSI: &corev1.CSIPersistentVolumeSource{Driver: "cloud", VolumeHandle: handle}})
	sim.Must(w.Kube.Core.StorageV1().VolumeAttachments().Create(w.Ctx, &storagev1.VolumeAttachment{
		ObjectMeta: metav1.ObjectMeta{Name: name},
		Spec:       storagev1.VolumeAttachmentSpec{NodeName: node, Source: storagev1.VolumeAttachmentSource{PersistentVolumeName: &name}},
	}, metav1.CreateOptions{}))
}

func TestK15DevicesOfPersistentVolumesAreNeverSelected(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		storage, shelf := w.AddOSDDisks(8, "n4"), w.Disks("n4")
		addVolume(w, "by-name", "n4", local("/dev/sdb"))
		shelf.SetUdev("sdc", "S:disk/by-id/wwn-c\n")
		shelf.Link("/mnt/disks", "../srv/disks")
		shelf.Link("/srv/disks/c", "/dev/disk/by-id/wwn-c")
		addVolume(w, "by-link", "n4", local("/mnt/disks/c"))
		addVolume(w, "host-path", "", corev1.PersistentVolumeSource{HostPath: &corev1.HostPathVolumeSource{Path: "/dev/sdd"}})
		shelf.AddPartition("sdd", "sdd1", sim.DiskSize)
		shelf.AddPartition("sde", "sde1", sim.DiskSize)
		shelf.AddPartition("sde", "sde2", sim.DiskSize)
		addVolume(w, "partition", "n4", local("/dev/sde1"))
		shelf.MapBlockVolume("sdf", "mapped")
		shelf.SetUdev("sdg", "E:ID_SERIAL=Amazon Elastic Block Store_vol0123456789abcdef0\n")
		attach(w, "attached", "n4", "vol-0123456789abcdef0")
		shelf.SetUdev("sdh", "E:ID_SERIAL=6f1e2d3c-aaaa-bbbb-c\n")
		attach(w, "short-serial", "n4", "6f1e2d3c-aaaa-bbbb-cccc-0123456789ab")
		addVolume(w, "of-another-node", "n3", local("/dev/sdi"))
		addVolume(w, "directory", "n4", local("/mnt/absent"))
		untouched := unchanged(w, "n4", "sdb", "sdc", "sdd", "sdd1", "sde", "sde1", "sdf", "sdg", "sdh")

		c := w.Create(oneMon, storage)
		c.WaitReady()
		untouched()
		for device, volume := range map[string]string{
			"sdb": "by-name", "sdc": "by-link", "sdd": "host-path", "sdd1": "host-path", "sde": "partition", "sde1": "partition",
			"sdf": "mapped", "sdg": "attached", "sdh": "short-serial",
		} {
			mentions(w, waitProblem(c, device, "BacksVolume"), "PersistentVolume "+volume)
		}
		expect(w, "OSDs on sde2 and sdi", waitUp(w, 2), onDisks(w, "n4"))

		must(w, w.Kube.Core.CoreV1().PersistentVolumes().Delete(w.Ctx, "by-name", metav1.DeleteOptions{}))
		rescan(w, "n4")
		waitUp(w, 3)
	})
}

func TestK15VolumeThatIsMadeAfterTheInspection(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := w.Create(oneMon)
		c.WaitReady()
		storage, untouched := w.AddOSDDisks(1, "n4"), unchanged(w, "n4", "sdb")
		var once sync.Once
		w.Crash(func(p *sim.Process) error {
			if isPrepare(p) {
				once.Do(func() { addVolume(w, "late", "n4", local("/dev/sdb")) })
			}
			return nil
		})
		c.Edit(storage)
		w.Sleep(5 * time.Minute)
		untouched()
		waitProblem(c, "sdb", "BacksVolume")
		waitUp(w, 0)
	})
}
