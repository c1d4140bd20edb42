package csidriver

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/settings"
)

const (
	// Package csi writes the first two ConfigMaps, and an admin the others.
	clustersConfig  = "rook-ceph-csi-config"
	mappingConfig   = "rook-ceph-csi-mapping-config"
	keyStoresConfig = "rook-ceph-csi-kms-config"
	cephConfig      = "csi-ceph-conf-override"

	configPath    = "/etc/ceph-csi-config"
	keyStoresPath = "/etc/ceph-csi-encryption-kms-config"
	cephConfPath  = "/etc/ceph/ceph.conf"
	socket        = "unix:///csi/csi.sock"
	addonsSocket  = "unix:///csi/csi-addons.sock"

	// labelContains is how the Service for metrics finds both kinds of pod.
	labelContains = "contains"
)

// builder holds all that a driver's workloads are made from.
type builder struct {
	settings.CSIDriver
	name   string
	kind   driverType
	record record

	// pullSecrets are by account.
	pullSecrets  map[string][]corev1.LocalObjectReference
	historyLimit *int32
	// hostNetwork puts the controller there too.
	hostNetwork, fencing bool
	// attaches is what the CSIDriver says, which the settings cannot always change.
	attaches    bool
	hasCephConf bool
	snapshots   snapshotSupport
	nodes       int
}

func (d *driver) builder(ctx context.Context, snapshots snapshotSupport) (builder, error) {
	pullSecrets, err := d.pullSecrets(ctx)
	if err != nil {
		return builder{}, err
	}
	override, found, err := d.Kube.ConfigMaps.Get(ctx, d.record.Namespace, cephConfig)
	return builder{
		CSIDriver: d.config, name: d.name, kind: d.kind, record: *d.record,
		pullSecrets: pullSecrets, historyLimit: d.settings.RevisionHistoryLimit,
		hostNetwork: d.settings.EnforceHostNetwork || d.record.Legacy.HostNetwork,
		fencing:     d.settings.CSI.Fencing && d.kind.native, attaches: attachRequired(d.object()),
		hasCephConf: found && override.Data["ceph.conf"] != "", snapshots: snapshots, nodes: len(d.nodes),
	}, err
}

// pullSecrets returns what the pods of each of the driver's accounts list.
func (d *driver) pullSecrets(ctx context.Context) (map[string][]corev1.LocalObjectReference, error) {
	own := slices.Concat(d.Operator.PullSecrets, d.record.Legacy.PullSecrets)
	if len(own) == 0 {
		return nil, nil
	}
	byAccount := map[string][]corev1.LocalObjectReference{}
	for _, name := range []string{d.kind.controllerAccount(), d.kind.nodeAccount()} {
		account, found, err := d.Kube.Driver.Accounts.Get(ctx, d.record.Namespace, name)
		if err != nil {
			return nil, err
		} else if !found {
			account = &corev1.ServiceAccount{}
		}
		byAccount[name] = kube.PullSecrets(own, account.ImagePullSecrets)
	}
	return byAccount, nil
}

// check names the settings that the workloads leave out.
func (b builder) check() (report pass.Report) {
	if b.fencing && !b.takes("enable-fencing") {
		report = report.Warn(ReasonSettingHeld, "CSI_ENABLE_FENCING has no effect on %s, since ceph-csi %s has no fencing; "+
			"remove the setting, or name a later image", b.name, b.record.Image.Version)
	}
	if b.Topology && !b.hasTopology() {
		report = report.Warn(ReasonSettingHeld, "CSI_ENABLE_TOPOLOGY has no effect; set CSI_TOPOLOGY_DOMAIN_LABELS too")
	}
	if !b.leaseWorks() {
		report = report.Warn(ReasonSettingHeld, "The sidecars of %s use their own leader election, since they refuse a lease of %s "+
			"that is renewed within %s and tried every %s; make each CSI_LEADER_ELECTION setting clearly longer than the next",
			b.name, b.LeaseDuration, b.RenewDeadline, b.RetryPeriod)
	}
	return report
}

func (b builder) takes(flag string) bool { return slices.Contains(b.record.Image.Flags, flag) }

func (b builder) hasTopology() bool { return b.Topology && len(b.DomainLabels) > 0 }

// flag gives an argument whose value stays text.
func flag[T any](name string, value T) string {
	return "--" + name + "=" + daemon.Literal(fmt.Sprint(value))
}

// cephCSI is a container of ceph-csi's image, without the flags that the image lacks and those that have no value.
func (b builder) cephCSI(name, kind string, args ...string) corev1.Container {
	args = slices.DeleteFunc(append([]string{flag("type", kind), flag("v", b.LogLevel)}, args...), func(arg string) bool {
		name, value, _ := strings.Cut(strings.TrimLeft(arg, "-"), "=")
		return value == "" || !b.takes(name)
	})
	c := b.container(name, b.Images.Plugin, args)
	c.Env = []corev1.EnvVar{
		daemon.FieldEnv("NODE_ID", "spec.nodeName"), daemon.FieldEnv("POD_IP", "status.podIP"),
		daemon.FieldEnv("POD_NAMESPACE", "metadata.namespace"),
	}
	return c
}

func (b builder) container(name, image string, args []string) corev1.Container {
	return corev1.Container{
		Name: name, Image: image, ImagePullPolicy: b.PullPolicy, Args: args, SecurityContext: unprivileged(),
		TerminationMessagePolicy: corev1.TerminationMessageFallbackToLogsOnError,
		VolumeMounts:             []corev1.VolumeMount{{Name: "socket-dir", MountPath: "/csi"}},
	}
}

// All containers are root, which owns the socket. ceph-csi writes to /etc/ceph, which some images give to the user ceph.
func unprivileged() *corev1.SecurityContext {
	return &corev1.SecurityContext{
		RunAsUser: new(int64(0)), AllowPrivilegeEscalation: new(false),
		Capabilities: &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}, Add: []corev1.Capability{"DAC_OVERRIDE"}},
	}
}

// plugin is the driver itself, in either kind of pod.
func (b builder) plugin(pod *corev1.PodSpec, args ...string) corev1.Container {
	args = slices.Concat([]string{flag("drivername", b.name), "--nodeid=$(NODE_ID)", flag("endpoint", socket)}, args, b.record.Legacy.Flags)
	if b.fencing {
		args = append(args, flag("enable-fencing", true))
	}
	if b.Addons {
		args = append(args, flag("csi-addons-endpoint", addonsSocket))
	}
	c := b.cephCSI(b.kind.plugin(), b.kind.name, args...)
	b.mountConfiguration(pod, &c)
	if b.kind.block {
		mount(pod, &c, corev1.VolumeMount{Name: "oidc-token", MountPath: "/run/secrets/tokens", ReadOnly: true},
			projected(corev1.VolumeProjection{ServiceAccountToken: &corev1.ServiceAccountTokenProjection{
				Path: "oidc-token", Audience: "ceph-csi-kms", ExpirationSeconds: new(int64(3600)),
			}}))
	}
	if b.Encryption {
		// Without the file, the driver looks for ConfigMap csi-kms-connection-details.
		source := configFile(cmp.Or(b.record.Legacy.KeyStores, keyStoresConfig), "config.json", "config.json")
		source.ConfigMap.Optional = new(true)
		mount(pod, &c, corev1.VolumeMount{Name: "key-stores", MountPath: keyStoresPath, ReadOnly: true}, projected(source))
	}
	return c
}

func (b builder) mountConfiguration(pod *corev1.PodSpec, c *corev1.Container) {
	mount(pod, c, corev1.VolumeMount{Name: "keys-tmp-dir", MountPath: "/tmp/csi/keys"}, inMemory())
	mount(pod, c, corev1.VolumeMount{Name: "ceph-csi-configs", MountPath: configPath, ReadOnly: true}, projected(
		configFile(clustersConfig, "csi-cluster-config-json", "config.json"),
		configFile(mappingConfig, "csi-mapping-config-json", "cluster-mapping.json")))
	if b.hasCephConf {
		mount(pod, c, corev1.VolumeMount{Name: "ceph-config", MountPath: cephConfPath, SubPath: "ceph.conf", ReadOnly: true},
			projected(configFile(cephConfig, "ceph.conf", "ceph.conf")))
	}
}

// extras are the optional sidecars of either kind of pod.
func (b builder) extras(addonsPort int32, addonsArgs ...string) (containers []corev1.Container) {
	if b.Liveness {
		containers = append(containers, b.cephCSI("liveness-prometheus", "liveness", flag("endpoint", socket),
			flag("metricsport", b.LivenessPort), "--metricspath=/metrics", "--polltime=60s", "--timeout=3s"))
	}
	if b.Addons {
		c := b.container("csi-addons", b.Images.Addons, append([]string{
			flag("v", b.SidecarLogLevel), flag("csi-addons-address", addonsSocket), flag("controller-port", addonsPort),
			"--node-id=$(NODE_ID)", "--pod=$(POD_NAME)", "--pod-uid=$(POD_UID)", "--namespace=$(POD_NAMESPACE)",
		}, addonsArgs...))
		c.Env = []corev1.EnvVar{
			daemon.FieldEnv("NODE_ID", "spec.nodeName"), daemon.FieldEnv("POD_NAME", "metadata.name"),
			daemon.FieldEnv("POD_UID", "metadata.uid"), daemon.FieldEnv("POD_NAMESPACE", "metadata.namespace"),
		}
		containers = append(containers, c)
	}
	return containers
}

// template finishes a pod that has its containers and volumes.
func (b builder) template(app, account string, place settings.CSIPods, pod corev1.PodSpec) corev1.PodTemplateSpec {
	pod.ServiceAccountName, pod.ImagePullSecrets, pod.EnableServiceLinks = account, b.pullSecrets[account], new(false)
	pod.SecurityContext = daemon.DefaultSeccomp()
	pod.PriorityClassName, pod.Tolerations, pod.Affinity = place.PriorityClass, place.Tolerations, affinity(place)
	if pod.HostNetwork {
		pod.DNSPolicy = corev1.DNSClusterFirstWithHostNet
	}
	for i, c := range pod.Containers {
		pod.Containers[i].Resources = place.Resources[c.Name]
	}
	return corev1.PodTemplateSpec{Spec: pod, ObjectMeta: metav1.ObjectMeta{
		Labels:      kube.Merged(b.PodLabels, map[string]string{kube.LabelApp: app, labelContains: b.kind.metrics()}),
		Annotations: map[string]string{kinds.AnnotationMainContainer: b.kind.plugin()},
	}}
}

func selector(app string) *metav1.LabelSelector {
	return &metav1.LabelSelector{MatchLabels: map[string]string{kube.LabelApp: app}}
}

func affinity(place settings.CSIPods) *corev1.Affinity {
	notWindows := corev1.NodeSelectorRequirement{
		Key: corev1.LabelOSStable, Operator: corev1.NodeSelectorOpNotIn, Values: []string{"windows"},
	}
	return &corev1.Affinity{NodeAffinity: cmp.Or(place.NodeAffinity, &corev1.NodeAffinity{
		RequiredDuringSchedulingIgnoredDuringExecution: &corev1.NodeSelector{
			NodeSelectorTerms: []corev1.NodeSelectorTerm{{MatchExpressions: []corev1.NodeSelectorRequirement{notWindows}}},
		},
	})}
}

// mount gives a container a volume, which the pod may have already.
func mount(pod *corev1.PodSpec, c *corev1.Container, at corev1.VolumeMount, source corev1.VolumeSource) {
	c.VolumeMounts = append(c.VolumeMounts, at)
	pod.Volumes = replaceOrAdd(pod.Volumes, corev1.Volume{Name: at.Name, VolumeSource: source}, volumeName)
}

func volumeName(v corev1.Volume) string { return v.Name }

func replaceOrAdd[T any](list []T, item T, key func(T) string) []T {
	if i := slices.IndexFunc(list, func(other T) bool { return key(other) == key(item) }); i >= 0 {
		list[i] = item
		return list
	}
	return append(list, item)
}

func inMemory() corev1.VolumeSource {
	return corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{Medium: corev1.StorageMediumMemory}}
}

func projected(sources ...corev1.VolumeProjection) corev1.VolumeSource {
	return corev1.VolumeSource{Projected: &corev1.ProjectedVolumeSource{Sources: sources}}
}

func configFile(configMap, key, file string) corev1.VolumeProjection {
	return corev1.VolumeProjection{ConfigMap: &corev1.ConfigMapProjection{
		LocalObjectReference: corev1.LocalObjectReference{Name: configMap}, Items: []corev1.KeyToPath{{Key: key, Path: file}},
	}}
}
