package nfs

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/nfspod"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
)

// describe returns one server, whose input Key is empty while it has none. files is the hash from readFiles.
func (g group) describe(ctx context.Context, s server, files string) (d daemon.Daemon, err error) {
	spec := g.obj.Spec.Server
	d = storage.NewDaemon(g.Cluster, kinds.NFS, s.group+"-"+s.letters(), kinds.NFSes.Plural, s.group, storage.PodSettings{
		Placement: spec.Placement, Annotations: spec.Annotations, Labels: spec.Labels,
		Resources: spec.Resources, PriorityClass: spec.PriorityClassName,
	})
	d.Selector[labelGroup], d.Selector["instance"] = s.group, s.letters()
	in := &d.Inputs
	// The server logs to its standard error, and needs nothing of its node.
	in.Liveness, in.DataDir, in.Privileged, in.Logs = spec.LivenessProbe, "", false, nil
	in.Image, in.PullPolicy = cmp.Or(spec.Image, in.Image), cmp.Or(spec.ImagePullPolicy, in.PullPolicy)
	if spec.HostNetwork != nil {
		in.HostNetwork = *spec.HostNetwork || g.Settings.EnforceHostNetwork
	}
	in.Add("port", strconv.Itoa(int(spec.ServingPort())))
	in.Add("logLevel", logLevel(spec))
	in.Add("files", files)
	if security := g.obj.Spec.Security; security != (cephv1.NFSSecuritySpec{}) {
		in.Add("security", kube.Hash(security))
	}
	d.Shape = func(pod *daemon.Pod) {
		g.shapeServer(pod, s)
		g.addIdentity(pod)
	}
	in.Key, err = s.keyring().ID(ctx, g.Cluster)
	return d, err
}

func logLevel(spec cephv1.NFSServerSpec) string { return cmp.Or(spec.LogLevel, "NIV_INFO") }

func (g group) shapeServer(pod *daemon.Pod, s server) {
	spec, main := g.obj.Spec.Server, pod.Main()
	main.Name = "nfs-ganesha"
	// On the host's network the scheduler takes this for a host port, and keeps two servers apart.
	main.Ports = []corev1.ContainerPort{{Name: portName, ContainerPort: spec.ServingPort()}}
	pod.Agent("nfs", "serve", "--log-level="+logLevel(spec))
	if len(validation.IsDNS1123Label(g.obj.Hostname())) == 0 {
		pod.Spec.Hostname = g.obj.Hostname()
	}
	fromConfigMap := func(key, file string) corev1.VolumeSource {
		return corev1.VolumeSource{ConfigMap: &corev1.ConfigMapVolumeSource{
			LocalObjectReference: corev1.LocalObjectReference{Name: s.name()}, Items: []corev1.KeyToPath{{Key: key, Path: file}},
		}}
	}
	override := slices.IndexFunc(pod.Spec.Volumes, func(v corev1.Volume) bool { return v.Name == daemon.OverrideName })
	pod.Spec.Volumes[override].VolumeSource = fromConfigMap(keyCeph, "ceph.conf")
	pod.Mount(corev1.VolumeMount{Name: "ganesha-config", MountPath: nfspod.ConfigDir, ReadOnly: true},
		fromConfigMap(keyGanesha, nfspod.ConfigFile))
	pod.MountKeyring(s.keyring().Secret)

	probe := corev1.Probe{
		ProbeHandler: corev1.ProbeHandler{Exec: &corev1.ExecAction{
			Command: []string{daemon.AgentPath, "agent", "nfs", "probe", strconv.Itoa(int(spec.ServingPort()))},
		}},
		PeriodSeconds: 10, TimeoutSeconds: 5, SuccessThreshold: 1, FailureThreshold: 10,
	}
	main.LivenessProbe = daemon.Tuned(probe, spec.LivenessProbe)
	// A frozen server still accepts connections, and must leave its Service all the same.
	probe.FailureThreshold = 3
	main.ReadinessProbe = probe.DeepCopy()
	// A server listens only once all the others have joined its grace period.
	probe.PeriodSeconds, probe.FailureThreshold = 3, 200
	main.StartupProbe = &probe

	// The server exits when its bus does, so the bus is a sidecar that is stopped after it.
	pod.MountEmptyDir("run-dbus", nfspod.BusDir)
	bus := pod.Container("dbus-daemon", busResources(spec.Resources), "nfs", "bus")
	// The bus sheds its capabilities as it becomes its own user.
	daemon.Grant(&bus, "SETGID", "SETUID", "SETPCAP")
	bus.RestartPolicy = new(corev1.ContainerRestartPolicyAlways)
	bus.VolumeMounts = append(bus.VolumeMounts, corev1.VolumeMount{Name: "run-dbus", MountPath: nfspod.BusDir})
	pod.Spec.InitContainers = append(pod.Spec.InitContainers, bus)

	pod.LeaveUnreachableNode()
	if spec.Placement.PodAntiAffinity == nil {
		pod.Repel(&metav1.LabelSelector{MatchLabels: map[string]string{labelGroup: s.group}}, g.Settings.HostnameLabel, false)
	}
}

// busResources sets a little of whatever the server sets, so that quotas accept the pod and its QoS class stays.
func busResources(server corev1.ResourceRequirements) corev1.ResourceRequirements {
	little := func(set corev1.ResourceList) corev1.ResourceList {
		list := corev1.ResourceList{}
		for name, amount := range map[corev1.ResourceName]string{corev1.ResourceCPU: "50m", corev1.ResourceMemory: "64Mi"} {
			if _, has := set[name]; has {
				list[name] = resource.MustParse(amount)
			}
		}
		return list
	}
	return corev1.ResourceRequirements{Limits: little(server.Limits), Requests: little(server.Requests)}
}

// addIdentity adds Kerberos and SSSD.
func (g group) addIdentity(pod *daemon.Pod) {
	var flags []string
	before := len(pod.Main().VolumeMounts)
	if kerberos := g.obj.Spec.Security.Kerberos; kerberos != nil {
		flags = append(flags, "--kerberos", "--domain="+daemon.Literal(kerberos.DomainName))
		if source := kerberos.ConfigFiles.VolumeSource; source != nil {
			pod.Mount(corev1.VolumeMount{Name: "krb5-conf", MountPath: nfspod.KerberosConfigDir, ReadOnly: true}, source.ToCore())
		}
		if source := kerberos.KeytabFile.VolumeSource; source != nil {
			pod.Mount(corev1.VolumeMount{Name: "krb5-keytab", MountPath: nfspod.KeytabDir, ReadOnly: true}, source.ToCore())
		}
	}
	pod.Main().Args = append(pod.Main().Args, flags...)
	spec := g.obj.Spec.Security.Sidecar()
	if spec == nil {
		return
	}
	pod.Main().Args = append(pod.Main().Args, "--sssd")
	pod.MountEmptyDir("sssd-sockets", nfspod.SSSDPipesDir)
	pod.MountEmptyDir("sssd-mmap-cache", nfspod.SSSDCacheDir)
	sssd := pod.Container("sssd", spec.Resources, append([]string{"nfs", "sssd"}, flags...)...)
	sssd.Image, sssd.ImagePullPolicy = spec.Image, ""
	// SSSD sheds its capabilities, and its helpers regain theirs from their files.
	daemon.Grant(&sssd, daemon.HandOver...)
	daemon.Grant(&sssd, "SETPCAP")
	sssd.SecurityContext.AllowPrivilegeEscalation = nil
	sssd.VolumeMounts = append(sssd.VolumeMounts, pod.Main().VolumeMounts[before:]...)
	if spec.DebugLevel > 0 {
		sssd.Args = append(sssd.Args, "--", "--debug-level="+strconv.Itoa(spec.DebugLevel))
	}
	mount := func(mount corev1.VolumeMount, source *cephv1.VolumeSource) {
		pod.Spec.Volumes = append(pod.Spec.Volumes, corev1.Volume{Name: mount.Name, VolumeSource: source.ToCore()})
		sssd.VolumeMounts = append(sssd.VolumeMounts, mount)
	}
	if source := spec.SSSDConfigFile.VolumeSource; source != nil {
		mount(corev1.VolumeMount{Name: "sssd-conf", MountPath: nfspod.SSSDConfigPath, SubPath: nfspod.SSSDConfigFile}, source)
	}
	for i, extra := range spec.AdditionalFiles {
		mount(corev1.VolumeMount{Name: "sssd-extra-" + strconv.Itoa(i), MountPath: path.Join(nfspod.SSSDExtraDir, extra.SubPath)},
			&extra.VolumeSource)
	}
	pod.Spec.Containers = append(pod.Spec.Containers, sssd)
}
