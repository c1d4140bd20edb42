package csidriver

import (
	"cmp"
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"

	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/settings"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// estate is a driver that somebody else has run. Its settings were theirs, so corvid reads them from its objects.
type estate struct {
	kind driverType
	set  *appsv1.DaemonSet
	// controller and object may be nil.
	controller *appsv1.Deployment
	object     *storagev1.CSIDriver
	volumes    []*corev1.PersistentVolume
	holders    bool

	legacy legacy
}

func (e *estate) inherit() legacy {
	e.legacy = legacy{Settings: map[string]string{}, PullSecrets: e.set.Spec.Template.Spec.ImagePullSecrets, Holders: e.holders}
	e.note("CSI_<TYPE>_ATTACH_REQUIRED", strconv.FormatBool(attachRequired(e.object)))
	e.note("CSI_<TYPE>_FSGROUPPOLICY", string(storagev1.ReadWriteOnceWithFSTypeFSGroupPolicy))
	if e.object != nil && e.object.Spec.FSGroupPolicy != nil {
		e.note("CSI_<TYPE>_FSGROUPPOLICY", string(*e.object.Spec.FSGroupPolicy))
	}
	if slices.ContainsFunc(e.volumes, func(v *corev1.PersistentVolume) bool {
		return v.Spec.CSI.VolumeAttributes["encryptionKMSID"] != ""
	}) {
		e.note("CSI_ENABLE_ENCRYPTION", "true")
	}
	e.inheritNode()
	if e.controller != nil {
		e.inheritController()
	}
	return e.legacy
}

func (e *estate) note(key, value string) {
	if value != "" {
		e.legacy.Settings[e.kind.key(key)] = value
	}
}

func asJSON[T any](value T) string {
	// These are Kubernetes' own types.
	text, _ := json.Marshal(value)
	return string(text)
}

func (e *estate) inheritNode() {
	pod := e.set.Spec.Template.Spec
	plugin := withFlag(pod, "nodeserver")
	kubelet := path.Dir(path.Dir(socketDir(pod)))
	e.note("ROOK_CSI_KUBELET_DIR_PATH", kubelet)
	e.note("ROOK_CSI_CEPH_IMAGE", plugin.Image)
	e.note("ROOK_CSI_IMAGE_PULL_POLICY", string(plugin.ImagePullPolicy))
	e.note("ROOK_CSI_REGISTRAR_IMAGE", withFlag(pod, "kubelet-registration-path").Image)
	e.note("CSI_LOG_LEVEL", flagOf(plugin, "v"))
	e.note("CSI_FORCE_CEPHFS_KERNEL_CLIENT", cmp.Or(flagOf(plugin, "forcecephkernelclient"), "false"))
	e.note("CSI_CEPHFS_KERNEL_MOUNT_OPTIONS", flagOf(plugin, "kernelmountoptions"))
	e.note("CSI_CEPHFS_FUSE_MOUNT_OPTIONS", flagOf(plugin, "fusemountoptions"))
	if domains := flagOf(plugin, "domainlabels"); domains != "" {
		e.note("CSI_ENABLE_TOPOLOGY", "true")
		e.note("CSI_TOPOLOGY_DOMAIN_LABELS", domains)
	}
	if port := flagOf(named(pod, "liveness-prometheus"), "metricsport"); port != "" {
		e.note("CSI_ENABLE_LIVENESS", "true")
		e.note("CSI_<TYPE>_LIVENESS_METRICS_PORT", port)
	}
	for _, name := range []string{"instanceid", "radosnamespacecephfs"} {
		if value := flagOf(plugin, name); value != "" {
			e.legacy.Flags = append(e.legacy.Flags, flag(name, value))
		}
	}
	if e.set.Spec.UpdateStrategy.Type == appsv1.OnDeleteDaemonSetStrategyType {
		e.note("CSI_<TYPE>_PLUGIN_UPDATE_STRATEGY", "OnDelete")
	}
	e.inheritLabels()
	e.inheritPlacement("PLUGIN", pod)
	e.inheritMounts(pod, plugin, kubelet)
}

// inheritLabels keeps those that network policies and the like may select.
func (e *estate) inheritLabels() {
	var pairs []string
	for _, key := range slices.Sorted(maps.Keys(e.set.Spec.Template.Labels)) {
		if _, selects := e.set.Spec.Selector.MatchLabels[key]; !selects && key != labelContains && key != kube.LabelApp {
			pairs = append(pairs, key+"="+e.set.Spec.Template.Labels[key])
		}
	}
	e.note("ROOK_CSI_<TYPE>_POD_LABELS", strings.Join(pairs, ","))
}

func (e *estate) inheritController() {
	pod := e.controller.Spec.Template.Spec
	e.legacy.HostNetwork, e.legacy.Networks = pod.HostNetwork, e.controller.Spec.Template.Annotations[daemon.AnnotationNetworks]
	for _, sidecar := range []string{"provisioner", "attacher", "resizer", "snapshotter"} {
		e.note("ROOK_CSI_"+strings.ToUpper(sidecar)+"_IMAGE", named(pod, "csi-"+sidecar).Image)
	}
	if addons := named(pod, "csi-addons"); addons.Image != "" {
		e.note("CSI_ENABLE_CSIADDONS", "true")
		e.note("ROOK_CSIADDONS_IMAGE", addons.Image)
	}
	if named(pod, "csi-omap-generator").Image != "" {
		e.note("CSI_ENABLE_OMAP_GENERATOR", "true")
	}
	if replicas := e.controller.Spec.Replicas; replicas != nil && *replicas > 2 {
		e.note("CSI_PROVISIONER_REPLICAS", strconv.Itoa(int(*replicas)))
	}
	e.note("CSI_CLUSTER_NAME", flagOf(withFlag(pod, "controllerserver"), "clustername"))
	e.inheritPlacement("PROVISIONER", pod)
}

// inheritPlacement notes keys for all types, which any key that the admin gives then beats.
func (e *estate) inheritPlacement(role string, pod corev1.PodSpec) {
	e.note("CSI_"+role+"_TOLERATIONS", asJSON(append([]corev1.Toleration{}, pod.Tolerations...)))
	e.note("CSI_"+role+"_PRIORITY_CLASSNAME", cmp.Or(pod.PriorityClassName, "none"))
	if nodes := nodeAffinityOf(pod); nodes != nil {
		e.note("CSI_"+role+"_NODE_AFFINITY", asJSON(nodes))
	}
	var resources []settings.ContainerResources
	for _, c := range pod.Containers {
		if len(c.Resources.Requests)+len(c.Resources.Limits) > 0 {
			resources = append(resources, settings.ContainerResources{Name: c.Name, Resource: c.Resources})
		}
	}
	if len(resources) > 0 {
		e.note("CSI_<TYPE>_"+role+"_RESOURCE", asJSON(resources))
	}
}

// nodeAffinityOf folds in the pod's node selector, for which there is no setting. It is nil if any node will do.
func nodeAffinityOf(pod corev1.PodSpec) *corev1.NodeAffinity {
	nodes := cmp.Or(cmp.Or(pod.Affinity, &corev1.Affinity{}).NodeAffinity, &corev1.NodeAffinity{}).DeepCopy()
	for _, key := range slices.Sorted(maps.Keys(pod.NodeSelector)) {
		required := cmp.Or(nodes.RequiredDuringSchedulingIgnoredDuringExecution,
			&corev1.NodeSelector{NodeSelectorTerms: make([]corev1.NodeSelectorTerm, 1)})
		for i := range required.NodeSelectorTerms {
			term := &required.NodeSelectorTerms[i]
			term.MatchExpressions = append(term.MatchExpressions,
				corev1.NodeSelectorRequirement{Key: key, Operator: corev1.NodeSelectorOpIn, Values: []string{pod.NodeSelector[key]}})
		}
		nodes.RequiredDuringSchedulingIgnoredDuringExecution = required
	}
	if nodes.Size() == 0 {
		return nil
	}
	return nodes
}

// inheritMounts keeps what the plugin mounts beyond the usual, such as NixOS's modules.
func (e *estate) inheritMounts(pod corev1.PodSpec, plugin corev1.Container, kubelet string) {
	usual := []string{
		"/csi", "/csi/mountinfo", "/dev", "/sys", "/run/mount", "/tmp/csi/keys", "/run/secrets/tokens", configPath,
		path.Join(kubelet, "plugins"), path.Join(kubelet, "pods"),
	}
	var volumes []corev1.Volume
	var mounts []corev1.VolumeMount
	for _, at := range plugin.VolumeMounts {
		volume, _ := sliceutil.Find(pod.Volumes, func(v corev1.Volume) bool { return v.Name == at.Name })
		switch dir := path.Clean(at.MountPath); {
		case dir == keyStoresPath:
			e.note("CSI_ENABLE_ENCRYPTION", "true")
			e.legacy.KeyStores = configMapOf(volume)
		case dir == "/etc/selinux":
			e.note("CSI_PLUGIN_ENABLE_SELINUX_HOST_MOUNT", "true")
		case slices.Contains(usual, dir), dir == cephConfPath && configMapOf(volume) == cephConfig,
			dir == modulesPath && volume.HostPath != nil && path.Clean(volume.HostPath.Path) == modulesPath:
		default:
			volumes, mounts = replaceOrAdd(volumes, volume, volumeName), append(mounts, at)
		}
	}
	if len(mounts) > 0 {
		e.note("CSI_<TYPE>_PLUGIN_VOLUME", asJSON(volumes))
		e.note("CSI_<TYPE>_PLUGIN_VOLUME_MOUNT", asJSON(mounts))
	}
}

// configMapOf names the first ConfigMap of a volume, or "".
func configMapOf(volume corev1.Volume) string {
	if volume.ConfigMap != nil {
		return volume.ConfigMap.Name
	}
	for _, source := range cmp.Or(volume.Projected, &corev1.ProjectedVolumeSource{}).Sources {
		if source.ConfigMap != nil {
			return source.ConfigMap.Name
		}
	}
	return ""
}

// named and withFlag return the zero container if the pod has no such one.
func named(pod corev1.PodSpec, name string) corev1.Container {
	c, _ := sliceutil.Find(pod.Containers, func(c corev1.Container) bool { return c.Name == name })
	return c
}

func withFlag(pod corev1.PodSpec, name string) corev1.Container {
	c, _ := sliceutil.Find(pod.Containers, func(c corev1.Container) bool { return flagOf(c, name) != "" })
	return c
}

// flagOf returns the value of a container's flag, as its program gets it, or "".
func flagOf(c corev1.Container, name string) (value string) {
	pairs := []string{"$$", "$"}
	for _, env := range c.Env {
		pairs = append(pairs, "$("+env.Name+")", env.Value)
	}
	for _, arg := range slices.Concat(c.Command, c.Args) {
		if key, text, hasValue := strings.Cut(strings.TrimLeft(arg, "-"), "="); key == name && hasValue {
			value = strings.NewReplacer(pairs...).Replace(text)
		} else if key == name {
			value = "true"
		}
	}
	return value
}
