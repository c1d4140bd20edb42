package harness

import (
	corev1 "k8s.io/api/core/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

// AllowGuestOSDs lets a drafted cluster have OSDs on the guest, and gives them the patience that emulation needs.
func (c *Cluster) AllowGuestOSDs() {
	tolerant := cephv1.Placement{Tolerations: []corev1.Toleration{GuestToleration}}
	c.Spec.Placement = map[string]cephv1.Placement{"osd": tolerant, "prepareosd": tolerant}
	// Each probe starts a process, which costs the guest seconds.
	c.Spec.HealthCheck.LivenessProbe = map[string]cephv1.ProbeSpec{"osd": {Disabled: true}}
	c.Spec.HealthCheck.StartupProbe = map[string]cephv1.ProbeSpec{"osd": {Probe: &corev1.Probe{PeriodSeconds: 20, TimeoutSeconds: 20}}}
	if c.Spec.CephConfig == nil {
		c.Spec.CephConfig = map[string]map[string]string{"global": {}}
	}
	c.Spec.CephConfig["global"]["osd_heartbeat_grace"] = "90"
	c.Spec.CephConfig["osd"] = map[string]string{
		"osd_mclock_skip_benchmark": "true", "osd_op_queue": "wpq", "osd_op_num_shards": "1", "osd_memory_target": "939524096",
	}
}

// AddVolume makes a local block PersistentVolume of the disk, in the class Lab.StorageClass.
func (d *GuestDisk) AddVolume() {
	d.guest.lab.T.Helper()
	d.guest.Run("modprobe", "loop") // the kubelet pins a block volume with a loop device
	d.guest.lab.disks++
	d.guest.lab.addVolume(GuestNode, d.link, corev1.PersistentVolumeBlock)
}
