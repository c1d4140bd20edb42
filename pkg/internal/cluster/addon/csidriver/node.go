package csidriver

import (
	"path"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/settings"
)

const (
	registrar   = "driver-registrar"
	registryDir = "plugins_registry"
	modulesPath = "/lib/modules"
	// annotationInputs has the hash of what the admin has asked of a node plugin. What a new corvid adds is not in it.
	annotationInputs = "corvid/inputs"
	// With splicing, Debian's ceph-fuse 20.2.4 returned wrong data for large reads, or never answered.
	noSplice = "--fuse_splice_read=false --fuse_splice_write=false --fuse_splice_move=false"
)

// daemonSet never restarts a pod itself: update does, where that cuts off no mount.
func (b builder) daemonSet() *appsv1.DaemonSet {
	name, home := b.kind.plugin(), path.Join(b.KubeletDir, "plugins", b.name)
	pod := corev1.PodSpec{
		// A kernel mount lives as long as the network in which it was made. A holder's is entered through its process.
		HostNetwork: true, HostPID: b.kind.block || b.record.Legacy.Holders,
		Volumes: []corev1.Volume{{Name: "socket-dir", VolumeSource: hostPath(home, corev1.HostPathDirectoryOrCreate)}},
	}
	staging := flag("stagingpath", path.Join(b.KubeletDir, "plugins/kubernetes.io/csi")+"/")
	plugin := b.plugin(&pod, append(b.nodeFlags(), staging)...)
	if b.kind.name == settings.CephFS {
		plugin.Env = append(plugin.Env, corev1.EnvVar{Name: "CEPH_ARGS", Value: noSplice})
	}
	b.mountHost(&pod, &plugin, home)
	register := b.container(registrar, b.Images.Registrar, []string{
		flag("v", b.SidecarLogLevel), flag("csi-address", socket), flag("kubelet-registration-path", path.Join(home, "csi.sock")),
	})
	mount(&pod, &register, corev1.VolumeMount{Name: "registration-dir", MountPath: "/registration"},
		hostPath(path.Join(b.KubeletDir, registryDir), corev1.HostPathDirectory))
	pod.Containers = slices.Concat([]corev1.Container{plugin, register}, b.extras(b.kind.nodeAddonsPort, staging))
	for i := range pod.Containers {
		// Under SELinux, only a privileged container may use the socket of another.
		pod.Containers[i].SecurityContext = &corev1.SecurityContext{Privileged: new(true), RunAsUser: new(int64(0))}
	}
	template := b.template(name, b.kind.nodeAccount(), b.Node, pod)
	template.Annotations[annotationInputs] = kube.Hash(struct {
		Settings          map[string]string
		Fencing, CephConf bool
	}{b.NodeInputs, b.fencing, b.hasCephConf})
	return &appsv1.DaemonSet{ObjectMeta: b.kind.meta(b.record.Namespace, name), Spec: appsv1.DaemonSetSpec{
		Selector: selector(name), Template: template, RevisionHistoryLimit: b.historyLimit,
		UpdateStrategy: appsv1.DaemonSetUpdateStrategy{Type: appsv1.OnDeleteDaemonSetStrategyType},
	}}
}

func (b builder) nodeFlags() []string {
	args := []string{flag("nodeserver", true), flag("pidlimit", -1)}
	if b.hasTopology() {
		args = append(args, flag("domainlabels", strings.Join(b.DomainLabels, ",")))
	}
	if b.kind.name == settings.CephFS {
		args = append(args, flag("forcecephkernelclient", b.ForceKernelClient),
			flag("kernelmountoptions", b.KernelMountOptions), flag("fusemountoptions", b.FuseMountOptions))
	}
	return args
}

func (b builder) mountHost(pod *corev1.PodSpec, c *corev1.Container, home string) {
	for _, dir := range [][2]string{{"plugin-mount-dir", "plugins"}, {"pods-mount-dir", "pods"}} {
		at := path.Join(b.KubeletDir, dir[1])
		mount(pod, c, corev1.VolumeMount{Name: dir[0], MountPath: at, MountPropagation: new(corev1.MountPropagationBidirectional)},
			hostPath(at, corev1.HostPathDirectory))
	}
	same := []corev1.VolumeMount{
		{Name: "host-dev", MountPath: "/dev"}, {Name: "host-sys", MountPath: "/sys"}, {Name: "host-run-mount", MountPath: "/run/mount"},
		{Name: "lib-modules", MountPath: modulesPath, ReadOnly: true},
	}
	if b.SELinuxHostMount {
		same = append(same, corev1.VolumeMount{Name: "etc-selinux", MountPath: "/etc/selinux", ReadOnly: true})
	}
	for _, at := range same {
		mount(pod, c, at, hostPath(at.MountPath, corev1.HostPathUnset))
	}
	if b.kind.name == settings.CephFS {
		mount(pod, c, corev1.VolumeMount{Name: "ceph-csi-mountinfo", MountPath: "/csi/mountinfo"},
			hostPath(path.Join(home, "mountinfo"), corev1.HostPathDirectoryOrCreate))
	}
	for _, volume := range b.Volumes {
		pod.Volumes = replaceOrAdd(pod.Volumes, volume, volumeName)
	}
	for _, at := range b.VolumeMounts {
		c.VolumeMounts = replaceOrAdd(c.VolumeMounts, at, func(m corev1.VolumeMount) string { return path.Clean(m.MountPath) })
	}
}

func hostPath(dir string, kind corev1.HostPathType) corev1.VolumeSource {
	return corev1.VolumeSource{HostPath: &corev1.HostPathVolumeSource{Path: dir, Type: &kind}}
}
