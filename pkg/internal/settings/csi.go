package settings

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/validation"
)

// The types of CSI driver.
const (
	RBD    = "rbd"
	CephFS = "cephfs"
	NFS    = "nfs"
)

// MaxDriverPrefix keeps the longest driver's name within Kubernetes' limit.
const MaxDriverPrefix = 63 - len(".cephfs.csi.ceph.com")

// CSI configures the CSI drivers.
type CSI struct {
	Disabled bool
	Prefix   string
	// Fencing turns on the driver's own fencing, where its image has any.
	Fencing bool

	// Given holds the valid values of the keys that shape one driver or all. Driver reads them.
	Given map[string]string
}

// CSIDriver is the settings of one type of driver.
type CSIDriver struct {
	Enabled    bool
	Images     CSIImages
	PullPolicy corev1.PullPolicy
	PodLabels  map[string]string

	Node, Controller CSIPods

	KubeletDir       string
	SELinuxHostMount bool
	Volumes          []corev1.Volume
	VolumeMounts     []corev1.VolumeMount
	// OnDelete leaves it to the admin to restart node plugins.
	OnDelete       bool
	MaxUnavailable intstr.IntOrString

	ForceKernelClient  bool
	KernelMountOptions string
	FuseMountOptions   string

	Replicas                                  int32
	TimeoutSeconds                            int
	LogLevel, SidecarLogLevel                 int
	LeaseDuration, RenewDeadline, RetryPeriod time.Duration
	QPS                                       float64
	Burst                                     int
	ClusterName                               string

	FSGroupPolicy  string
	AttachRequired bool

	Snapshotter, GroupSnapshots, Metadata, Encryption, Topology, OMapGenerator, Liveness, Addons bool
	DomainLabels                                                                                 []string
	LivenessPort                                                                                 int32

	// NodeInputs are the given values that reach a running node plugin. No default is among them.
	NodeInputs map[string]string
}

// CSIImages are those of a driver's containers.
type CSIImages struct{ Plugin, Provisioner, Attacher, Resizer, Snapshotter, Registrar, Addons string }

// CSIPods places the pods of a driver's DaemonSet or Deployment.
type CSIPods struct {
	Tolerations   []corev1.Toleration
	NodeAffinity  *corev1.NodeAffinity
	PriorityClass string
	// Resources are by the container's name.
	Resources map[string]corev1.ResourceRequirements
}

func defaultDriver(kind string) CSIDriver {
	const sidecars = "registry.k8s.io/sig-storage/"
	return CSIDriver{
		Enabled: true,
		Images: CSIImages{
			// v3.17.0 cannot read aes256k keys.
			Plugin: "quay.io/cephcsi/cephcsi:v3.17.1", Addons: "quay.io/csiaddons/k8s-sidecar:v0.14.0",
			Provisioner: sidecars + "csi-provisioner:v6.2.0", Attacher: sidecars + "csi-attacher:v4.12.0",
			Resizer: sidecars + "csi-resizer:v2.1.0", Snapshotter: sidecars + "csi-snapshotter:v8.5.0",
			Registrar: sidecars + "csi-node-driver-registrar:v2.17.0",
		},
		PullPolicy: corev1.PullIfNotPresent,
		// Any node may get a pod with a volume, and a taint that evicted the plugin would cut off its FUSE mounts.
		Node:       CSIPods{PriorityClass: "system-node-critical", Tolerations: []corev1.Toleration{{Operator: corev1.TolerationOpExists}}},
		Controller: CSIPods{PriorityClass: "system-cluster-critical"},
		KubeletDir: "/var/lib/kubelet", MaxUnavailable: intstr.FromInt32(1), ForceKernelClient: true,
		Replicas: 2, TimeoutSeconds: 150,
		// No volume is made or attached between the loss of the leader and the end of its lease.
		LeaseDuration: 45 * time.Second, RenewDeadline: 30 * time.Second, RetryPeriod: 10 * time.Second,
		// At the sidecars' own 5 calls a second, a hundred claims take minutes.
		QPS: 50, Burst: 100,
		FSGroupPolicy: "File", AttachRequired: true, Snapshotter: true, GroupSnapshots: true, Metadata: true,
		LivenessPort: map[string]int32{RBD: 9080, CephFS: 9081}[kind],
		NodeInputs:   map[string]string{},
	}
}

// Driver returns the settings of one type. Those that it inherited from a driver that corvid took over rank below the given ones.
func (c CSI) Driver(kind string, inherited map[string]string) CSIDriver {
	d := defaultDriver(kind)
	keys := d.keys(kind)
	for _, k := range keys {
		if value, has := inherited[k.name]; has {
			// One that cannot be read leaves the default.
			_ = k.set(value)
		}
	}
	for _, k := range keys {
		if value, has := c.Given[k.name]; has && k.set(value) == nil && k.reach == nodePlugin {
			d.NodeInputs[k.name] = value
		}
	}
	return d
}

func (c *CSI) keys() []key {
	keys := []key{
		{"ROOK_CSI_DISABLE_DRIVER", into(&c.Disabled, parseBool)},
		{"CSI_DRIVER_NAME_PREFIX", into(&c.Prefix, parsePrefix)},
		{"CSI_ENABLE_FENCING", into(&c.Fencing, parseBool)},
		{"CSI_ENABLE_HOST_NETWORK", func(value string) error {
			if on, err := parseBool(value); on || err != nil {
				return err
			}
			return errors.New("off the host's network, a node plugin's restart would hang every volume of its node")
		}},
	}
	for _, kind := range []string{RBD, CephFS, NFS} {
		for _, k := range new(CSIDriver).keys(kind) {
			if !slices.ContainsFunc(keys, func(known key) bool { return known.name == k.name }) {
				keys = append(keys, key{k.name, c.keep(k.key)})
			}
		}
	}
	return keys
}

// keep notes a value once it has proved valid.
func (c *CSI) keep(k key) func(string) error {
	return func(value string) error {
		if err := k.set(value); err != nil {
			return err
		}
		if c.Given == nil {
			c.Given = map[string]string{}
		}
		c.Given[k.name] = value
		return nil
	}
}

// reach says whether a change of a key restarts node plugins.
type reach bool

const (
	nodePlugin reach = true
	elsewhere  reach = false
)

type driverKey struct {
	key
	reach reach
}

// keys lists a key for all types before the one for this type, which so beats it.
func (d *CSIDriver) keys(kind string) (keys []driverKey) {
	add := func(r reach, name string, set func(string) error) {
		keys = append(keys, driverKey{key{strings.Replace(name, "<TYPE>", strings.ToUpper(kind), 1), set}, r})
	}
	add(elsewhere, "ROOK_CSI_ENABLE_<TYPE>", into(&d.Enabled, parseBool))
	add(nodePlugin, "ROOK_CSI_CEPH_IMAGE", into(&d.Images.Plugin, parseImage))
	add(nodePlugin, "ROOK_CSI_REGISTRAR_IMAGE", into(&d.Images.Registrar, parseImage))
	add(elsewhere, "ROOK_CSI_PROVISIONER_IMAGE", into(&d.Images.Provisioner, parseImage))
	add(elsewhere, "ROOK_CSI_ATTACHER_IMAGE", into(&d.Images.Attacher, parseImage))
	add(elsewhere, "ROOK_CSI_RESIZER_IMAGE", into(&d.Images.Resizer, parseImage))
	add(elsewhere, "ROOK_CSI_SNAPSHOTTER_IMAGE", into(&d.Images.Snapshotter, parseImage))
	add(elsewhere, "ROOK_CSI_IMAGE_PULL_POLICY", into(&d.PullPolicy, oneOf(corev1.PullIfNotPresent, corev1.PullAlways, corev1.PullNever)))
	add(nodePlugin, "ROOK_CSI_<TYPE>_POD_LABELS", into(&d.PodLabels, parseLabels))

	for _, scope := range []string{"CSI_", "CSI_<TYPE>_"} {
		add(nodePlugin, scope+"PLUGIN_TOLERATIONS", into(&d.Node.Tolerations, parseYAML[[]corev1.Toleration]))
		add(elsewhere, scope+"PLUGIN_NODE_AFFINITY", into(&d.Node.NodeAffinity, parseNodeAffinity))
		add(elsewhere, scope+"PROVISIONER_TOLERATIONS", into(&d.Controller.Tolerations, parseYAML[[]corev1.Toleration]))
		add(elsewhere, scope+"PROVISIONER_NODE_AFFINITY", into(&d.Controller.NodeAffinity, parseNodeAffinity))
	}
	add(nodePlugin, "CSI_PLUGIN_PRIORITY_CLASSNAME", into(&d.Node.PriorityClass, parsePriorityClass))
	add(elsewhere, "CSI_PROVISIONER_PRIORITY_CLASSNAME", into(&d.Controller.PriorityClass, parsePriorityClass))
	add(nodePlugin, "CSI_<TYPE>_PLUGIN_RESOURCE", into(&d.Node.Resources, parseContainerResources))
	add(elsewhere, "CSI_<TYPE>_PROVISIONER_RESOURCE", into(&d.Controller.Resources, parseContainerResources))

	add(nodePlugin, "ROOK_CSI_KUBELET_DIR_PATH", into(&d.KubeletDir, parseDirectory))
	add(nodePlugin, "CSI_PLUGIN_ENABLE_SELINUX_HOST_MOUNT", into(&d.SELinuxHostMount, parseBool))
	add(nodePlugin, "CSI_<TYPE>_PLUGIN_VOLUME", into(&d.Volumes, parseSized[[]corev1.Volume]))
	add(nodePlugin, "CSI_<TYPE>_PLUGIN_VOLUME_MOUNT", into(&d.VolumeMounts, parseYAML[[]corev1.VolumeMount]))
	add(elsewhere, "CSI_<TYPE>_PLUGIN_UPDATE_STRATEGY", into(&d.OnDelete, func(value string) (bool, error) {
		strategy, err := oneOf("RollingUpdate", "OnDelete")(value)
		return strategy == "OnDelete", err
	}))
	add(elsewhere, "CSI_<TYPE>_PLUGIN_UPDATE_STRATEGY_MAX_UNAVAILABLE", into(&d.MaxUnavailable, parseCountOrShare))

	add(elsewhere, "CSI_PROVISIONER_REPLICAS", into(&d.Replicas, atLeast[int32](1)))
	add(elsewhere, "CSI_GRPC_TIMEOUT_SECONDS", into(&d.TimeoutSeconds, atLeast[int](1)))
	add(nodePlugin, "CSI_LOG_LEVEL", into(&d.LogLevel, atLeast[int](0)))
	add(elsewhere, "CSI_SIDECAR_LOG_LEVEL", into(&d.SidecarLogLevel, atLeast[int](0)))
	add(elsewhere, "CSI_LEADER_ELECTION_LEASE_DURATION", into(&d.LeaseDuration, duration(time.Second)))
	add(elsewhere, "CSI_LEADER_ELECTION_RENEW_DEADLINE", into(&d.RenewDeadline, duration(time.Second)))
	add(elsewhere, "CSI_LEADER_ELECTION_RETRY_PERIOD", into(&d.RetryPeriod, duration(time.Second)))
	add(elsewhere, "CSI_KUBE_API_QPS", into(&d.QPS, parseRate))
	add(elsewhere, "CSI_KUBE_API_BURST", into(&d.Burst, atLeast[int](1)))
	add(elsewhere, "CSI_CLUSTER_NAME", into(&d.ClusterName, parseText))
	add(elsewhere, "CSI_<TYPE>_FSGROUPPOLICY", into(&d.FSGroupPolicy, oneOf("File", "None", "ReadWriteOnceWithFSType")))
	add(elsewhere, "CSI_<TYPE>_ATTACH_REQUIRED", into(&d.AttachRequired, parseBool))
	add(elsewhere, "CSI_ENABLE_<TYPE>_SNAPSHOTTER", into(&d.Snapshotter, parseBool))
	if kind == NFS {
		return keys
	}

	add(elsewhere, "CSI_ENABLE_VOLUME_GROUP_SNAPSHOT", into(&d.GroupSnapshots, parseBool))
	add(elsewhere, "CSI_ENABLE_METADATA", into(&d.Metadata, parseBool))
	add(nodePlugin, "CSI_ENABLE_ENCRYPTION", into(&d.Encryption, parseBool))
	add(nodePlugin, "CSI_ENABLE_LIVENESS", into(&d.Liveness, parseBool))
	add(nodePlugin, "CSI_<TYPE>_LIVENESS_METRICS_PORT", into(&d.LivenessPort, parsePort))
	add(nodePlugin, "CSI_ENABLE_CSIADDONS", into(&d.Addons, parseBool))
	add(nodePlugin, "ROOK_CSIADDONS_IMAGE", into(&d.Images.Addons, parseImage))
	if kind == CephFS {
		add(nodePlugin, "CSI_FORCE_CEPHFS_KERNEL_CLIENT", into(&d.ForceKernelClient, parseBool))
		add(nodePlugin, "CSI_CEPHFS_KERNEL_MOUNT_OPTIONS", into(&d.KernelMountOptions, parseText))
		add(nodePlugin, "CSI_CEPHFS_FUSE_MOUNT_OPTIONS", into(&d.FuseMountOptions, parseText))
		return keys
	}
	add(elsewhere, "CSI_ENABLE_OMAP_GENERATOR", into(&d.OMapGenerator, parseBool))
	add(nodePlugin, "CSI_ENABLE_TOPOLOGY", into(&d.Topology, parseBool))
	add(nodePlugin, "CSI_TOPOLOGY_DOMAIN_LABELS", into(&d.DomainLabels, parseLabelNames))
	return keys
}

func parsePrefix(value string) (string, error) {
	if len(value) > MaxDriverPrefix {
		return "", fmt.Errorf("use at most %d characters", MaxDriverPrefix)
	}
	return checked(validation.IsDNS1123Subdomain)(value)
}

func parsePriorityClass(value string) (string, error) {
	if value == "none" {
		return "", nil
	}
	return checked(validation.IsDNS1123Subdomain)(value)
}

func parseDirectory(value string) (string, error) {
	if !path.IsAbs(value) || path.Clean(value) == "/" || strings.ContainsAny(value, ":\n") {
		return "", errors.New("use an absolute path such as /var/lib/kubelet")
	}
	return path.Clean(value), nil
}
