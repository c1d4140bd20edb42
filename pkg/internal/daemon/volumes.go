package daemon

import (
	"path"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/pkg/internal/protocol/cephpod"
)

// The objects that a daemon's pod mounts.
const (
	// OverrideName is the ConfigMap with the user's ceph.conf, and the volume that holds it.
	OverrideName = "rook-config-override"
	// MonHostSecret lists the mons for the daemons.
	MonHostSecret = "rook-ceph-config"

	logVolume    = "rook-ceph-log"
	crashVolume  = "rook-ceph-crash"
	socketVolume = "ceph-daemons-sock-dir"
)

// Mount adds a volume, and mounts it in the main container.
func (p *Pod) Mount(mount corev1.VolumeMount, source corev1.VolumeSource) {
	if !slices.ContainsFunc(p.Spec.Volumes, func(v corev1.Volume) bool { return v.Name == mount.Name }) {
		p.Spec.Volumes = append(p.Spec.Volumes, corev1.Volume{Name: mount.Name, VolumeSource: source})
	}
	p.Main().VolumeMounts = append(p.Main().VolumeMounts, mount)
}

// MountHostPath mounts a directory of the host, which is made if it is missing.
func (p *Pod) MountHostPath(name, hostPath, mountPath string) {
	p.Mount(corev1.VolumeMount{Name: name, MountPath: mountPath},
		corev1.VolumeSource{HostPath: &corev1.HostPathVolumeSource{Path: hostPath, Type: new(corev1.HostPathDirectoryOrCreate)}})
}

// MountHostDevices gives the pod the host's disks, and the privilege to open them.
func (p *Pod) MountHostDevices() {
	p.Main().SecurityContext.Privileged = new(true)
	p.MountHostPath("devices", "/dev", "/dev")
	p.MountHostPath("run-udev", "/run/udev", "/run/udev")
}

// AttachClaim gives the pod one volume as the device /dev/name. That needs no privilege, and shows it no other disk.
func (p *Pod) AttachClaim(name, claim string) {
	p.Spec.Volumes = append(p.Spec.Volumes, corev1.Volume{Name: name, VolumeSource: ClaimSource(claim)})
	p.Main().VolumeDevices = append(p.Main().VolumeDevices, corev1.VolumeDevice{Name: name, DevicePath: "/dev/" + name})
}

// ClaimSource is the volume of a claim.
func ClaimSource(claim string) corev1.VolumeSource {
	return corev1.VolumeSource{PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: claim}}
}

// MountEmptyDir mounts a directory that lasts as long as the pod.
func (p *Pod) MountEmptyDir(name, mountPath string) {
	p.Mount(corev1.VolumeMount{Name: name, MountPath: mountPath}, corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{}})
}

// MountSecret mounts a Secret, read-only.
func (p *Pod) MountSecret(name, secret, mountPath string) {
	p.Mount(corev1.VolumeMount{Name: name, MountPath: mountPath, ReadOnly: true},
		corev1.VolumeSource{Secret: &corev1.SecretVolumeSource{SecretName: secret}})
}

// MountKeyring mounts a keyring Secret at KeyringPath.
func (p *Pod) MountKeyring(secret string) { p.MountSecret("keyring", secret, cephpod.KeyringDir) }

// MountConfig mounts the user's ceph.conf, and sets the variables that list
// the mons. Every daemon has both already.
func (p *Pod) MountConfig() {
	p.Mount(corev1.VolumeMount{Name: OverrideName, MountPath: "/etc/ceph", ReadOnly: true}, OverrideSource(OverrideName))
	for _, v := range [][2]string{{"ROOK_CEPH_MON_HOST", "mon_host"}, {"ROOK_CEPH_MON_INITIAL_MEMBERS", "mon_initial_members"}} {
		p.Main().Env = append(p.Main().Env, corev1.EnvVar{Name: v[0], ValueFrom: &corev1.EnvVarSource{
			SecretKeyRef: &corev1.SecretKeySelector{LocalObjectReference: corev1.LocalObjectReference{Name: MonHostSecret}, Key: v[1]},
		}})
	}
}

// OverrideSource presents a ConfigMap's key "config" as ceph.conf.
func OverrideSource(configMap string) corev1.VolumeSource {
	return corev1.VolumeSource{Projected: &corev1.ProjectedVolumeSource{Sources: []corev1.VolumeProjection{{
		ConfigMap: &corev1.ConfigMapProjection{
			LocalObjectReference: corev1.LocalObjectReference{Name: configMap},
			Items:                []corev1.KeyToPath{{Key: "config", Path: "ceph.conf", Mode: new(int32(0o444))}},
		},
	}}}}
}

// MountHostDirs mounts the log, crash and socket directories. Every daemon has them already.
func (p *Pod) MountHostDirs() {
	for _, dir := range []struct{ volume, onHost, inPod string }{
		{logVolume, path.Join(p.cluster.Namespace, "log"), cephpod.LogDir},
		{crashVolume, path.Join(p.cluster.Namespace, "crash"), cephpod.CrashDir},
		{socketVolume, "exporter", cephpod.SocketDir},
	} {
		if p.inputs.DataDir == "" {
			p.MountEmptyDir(dir.volume, dir.inPod)
			continue
		}
		p.MountHostPath(dir.volume, path.Join(p.inputs.DataDir, dir.onHost), dir.inPod)
	}
}

// SocketMount lets a sidecar reach the daemon's admin socket.
func SocketMount() corev1.VolumeMount {
	return corev1.VolumeMount{Name: socketVolume, MountPath: cephpod.SocketDir}
}
