package csidriver

import (
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/corvid-operator/corvid/pkg/internal/daemon"
)

// deployment is the controller, which makes, grows and attaches volumes. It touches no host, and no mount depends on it.
func (b builder) deployment() *appsv1.Deployment {
	// On the host's network, the node plugin has the port.
	b.Liveness = b.Liveness && !b.hostNetwork
	name := b.kind.controller()
	pod := corev1.PodSpec{HostNetwork: b.hostNetwork, Volumes: []corev1.Volume{{Name: "socket-dir", VolumeSource: inMemory()}}}
	metadata := []string{flag("clustername", b.ClusterName), flag("setmetadata", b.Metadata && b.kind.native)}
	plugin := b.plugin(&pod, append(metadata, flag("controllerserver", true))...)
	pod.Containers = slices.Concat([]corev1.Container{plugin}, b.sidecars(), b.extras(b.kind.addonsPort, b.election()...))
	if b.OMapGenerator {
		c := b.cephCSI("csi-omap-generator", "controller",
			slices.Concat(metadata, b.record.Legacy.Flags, []string{flag("drivername", b.name), "--drivernamespace=$(POD_NAMESPACE)"})...)
		b.mountConfiguration(&pod, &c)
		pod.Containers = append(pod.Containers, c)
	}
	template := b.template(name, b.kind.controllerAccount(), b.Controller, pod)
	if networks := b.record.Legacy.Networks; networks != "" {
		template.Annotations[daemon.AnnotationNetworks] = networks
	}
	// Only preferred, so that a replica is not left pending where placement allows one node.
	template.Spec.Affinity.PodAntiAffinity = &corev1.PodAntiAffinity{
		PreferredDuringSchedulingIgnoredDuringExecution: []corev1.WeightedPodAffinityTerm{{
			Weight: 100, PodAffinityTerm: corev1.PodAffinityTerm{LabelSelector: selector(name), TopologyKey: corev1.LabelHostname},
		}},
	}
	return &appsv1.Deployment{ObjectMeta: b.kind.meta(b.record.Namespace, name), Spec: appsv1.DeploymentSpec{
		Replicas: replicas(b.Replicas, b.nodes), Selector: selector(name), Template: template,
		RevisionHistoryLimit: b.historyLimit,
		// The containers have no probes, so only time shows that one does not crash. Until then the other replica stays.
		MinReadySeconds: 10,
		Strategy: appsv1.DeploymentStrategy{
			Type:          appsv1.RollingUpdateDeploymentStrategyType,
			RollingUpdate: &appsv1.RollingUpdateDeployment{MaxUnavailable: new(intstr.FromInt32(1)), MaxSurge: new(intstr.FromInt32(0))},
		},
	}}
}

func replicas(wanted int32, nodes int) *int32 { return new(max(1, min(wanted, int32(nodes)))) }

// sidecars get only flags that every release since those of Rook 1.14 has.
func (b builder) sidecars() []corev1.Container {
	sidecar := func(name, image string, args ...string) corev1.Container {
		return b.container(name, image, slices.Concat([]string{
			flag("v", b.SidecarLogLevel), flag("csi-address", socket), flag("timeout", b.TimeoutSeconds) + "s",
			flag("kube-api-qps", b.QPS), flag("kube-api-burst", b.Burst), flag("leader-election", true),
		}, b.election(), args))
	}
	metadata := flag("extra-create-metadata", b.kind.native)
	var fstype []string
	if b.kind.block {
		fstype = []string{"--default-fstype=ext4"}
	}
	containers := []corev1.Container{
		sidecar("csi-provisioner", b.Images.Provisioner, append(fstype, metadata,
			// A claim that came before its clusterID is skipped for five minutes, and the default back-off would add over three.
			"--retry-interval-start=500ms", "--retry-interval-max=20s",
			// RBD's driver claims to know topology even if its nodes report none, and no volume could then be placed.
			"--prevent-volume-mode-conversion=true", "--immediate-topology=false", flag("feature-gates=Topology", b.hasTopology()))...),
		sidecar("csi-resizer", b.Images.Resizer, "--handle-volume-inuse-error=false"),
	}
	if b.attaches {
		containers = append(containers, sidecar("csi-attacher", b.Images.Attacher, fstype...))
	}
	if b.Snapshotter && b.snapshots.served {
		args := []string{metadata}
		if version := groupSnapshotAPI(b.Images.Snapshotter); version != "" {
			groups := b.GroupSnapshots && b.kind.native && slices.Contains(b.snapshots.groupAPIs, version)
			args = append(args, flag("feature-gates=CSIVolumeGroupSnapshot", groups))
		}
		containers = append(containers, sidecar("csi-snapshotter", b.Images.Snapshotter, args...))
	}
	return containers
}

func (b builder) election() []string {
	args := []string{flag("leader-election-namespace", b.record.Namespace)}
	if !b.leaseWorks() {
		return args
	}
	return append(args, flag("leader-election-lease-duration", b.LeaseDuration), flag("leader-election-renew-deadline", b.RenewDeadline),
		flag("leader-election-retry-period", b.RetryPeriod))
}

// leaseWorks is client-go's own rule, which allows for jitter.
func (b builder) leaseWorks() bool {
	return b.LeaseDuration > b.RenewDeadline && b.RenewDeadline > b.RetryPeriod*12/10
}
