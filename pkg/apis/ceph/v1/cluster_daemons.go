package v1

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
)

// MonSpec describes the monitors.
type MonSpec struct {
	// Count is the number of mons, at most 9. An odd number is best. The default is 3.
	// +kubebuilder:validation:Minimum=0
	Count int `json:"count,omitempty"`
	// AllowMultiplePerNode lets mons share a node, so that one node's loss can stop the cluster.
	AllowMultiplePerNode bool `json:"allowMultiplePerNode,omitempty"`
	// VolumeClaimTemplate keeps each mon's store on a claim instead of under dataDirHostPath.
	VolumeClaimTemplate *VolumeClaimTemplate `json:"volumeClaimTemplate,omitempty"`
	// FailureDomainLabel is the node label that names zones. The default is topology.kubernetes.io/zone.
	FailureDomainLabel string `json:"failureDomainLabel,omitempty"`
	// Zones are the zones over which mons are spread.
	Zones []MonZoneSpec `json:"zones,omitempty"`
	// StretchCluster spreads the cluster over two data zones and an arbiter.
	StretchCluster *StretchClusterSpec `json:"stretchCluster,omitempty"`
	// ExternalMonIDs are mons run by someone else. They are published while in quorum, and never counted or
	// removed.
	ExternalMonIDs []string `json:"externalMonIDs,omitempty"`
	// FloatingMon asks for a mon on DRBD that moves between nodes.
	FloatingMon FloatingMonSpec `json:"floatingMon,omitzero"`
}

// MonZoneSpec is a zone that holds mons.
type MonZoneSpec struct {
	// Name is the value of the failure domain label on the zone's nodes.
	Name string `json:"name,omitempty"`
	// Arbiter marks the zone of a stretch cluster that holds the tiebreaker mon and no data.
	Arbiter bool `json:"arbiter,omitempty"`
	// VolumeClaimTemplate replaces mon.volumeClaimTemplate in this zone.
	VolumeClaimTemplate *VolumeClaimTemplate `json:"volumeClaimTemplate,omitempty"`
}

// StretchClusterSpec spreads a cluster over two data zones and an arbiter.
type StretchClusterSpec struct {
	// FailureDomainLabel is the node label that names zones. The default is topology.kubernetes.io/zone.
	FailureDomainLabel string `json:"failureDomainLabel,omitempty"`
	// SubFailureDomain is the CRUSH level over which replicas are spread within a zone. The default is host.
	SubFailureDomain string `json:"subFailureDomain,omitempty"`
	// Zones are exactly three zones, one of them the arbiter.
	Zones []MonZoneSpec `json:"zones,omitempty"`
}

// FloatingMonSpec asks for a mon on DRBD that moves between nodes.
type FloatingMonSpec struct {
	// Name is the mon's id.
	Name string `json:"name,omitempty"`
	// ConfigMapName names the ConfigMap with the DRBD settings.
	ConfigMapName string `json:"configmapName,omitempty"`
}

// MgrSpec describes the managers.
type MgrSpec struct {
	// Count is the number of mgrs, at most 5. One is active. The default is 1.
	// +kubebuilder:validation:Minimum=0
	Count int `json:"count,omitempty"`
	// AllowMultiplePerNode lets mgrs share a node.
	AllowMultiplePerNode bool `json:"allowMultiplePerNode,omitempty"`
	// HostNetwork overrides the cluster's choice of network for mgrs.
	HostNetwork *bool `json:"hostNetwork,omitempty"`
	// Modules are mgr modules to turn on or off.
	Modules []MgrModule `json:"modules,omitempty"`
}

// MgrModule is a mgr module to turn on or off.
type MgrModule struct {
	// Name is the module's name in Ceph.
	Name string `json:"name,omitempty"`
	// Enabled turns the module on; false turns it off.
	Enabled bool `json:"enabled,omitempty"`
	// Settings tune the module.
	Settings MgrModuleSettings `json:"settings,omitzero"`
}

// MgrModuleSettings tune a mgr module.
type MgrModuleSettings struct {
	// BalancerMode is the mode of the balancer module. The default is upmap.
	// +kubebuilder:validation:Enum="";"crush-compat";"upmap";"read";"upmap-read"
	BalancerMode string `json:"balancerMode,omitempty"`
}

// DashboardSpec describes Ceph's dashboard.
type DashboardSpec struct {
	// Enabled serves the dashboard behind the Service rook-ceph-mgr-dashboard.
	Enabled bool `json:"enabled,omitempty"`
	// Port is the dashboard's port. The default is 8443 with ssl, else 7000.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=65535
	Port int32 `json:"port,omitempty"`
	// SSL serves the dashboard over TLS, with a self-signed certificate unless Ceph has one.
	// Left out, a new dashboard gets TLS and a running one stays as it is.
	SSL bool `json:"ssl,omitempty"`
	// URLPrefix is the path under which the dashboard is served.
	URLPrefix string `json:"urlPrefix,omitempty"`
	// PrometheusEndpoint is the URL of the Prometheus from which the dashboard draws graphs.
	PrometheusEndpoint string `json:"prometheusEndpoint,omitempty"`
	// PrometheusEndpointSSLVerify checks that Prometheus's certificate.
	PrometheusEndpointSSLVerify bool `json:"prometheusEndpointSSLVerify,omitempty"`

	// NoSSL stands for ssl: false, written out.
	NoSSL bool `json:"-"`
}

// MonitoringSpec describes Ceph's Prometheus metrics.
type MonitoringSpec struct {
	// Enabled makes ServiceMonitors for prometheus-operator.
	Enabled bool `json:"enabled,omitempty"`
	// MetricsDisabled turns off the prometheus module and the exporter.
	MetricsDisabled bool `json:"metricsDisabled,omitempty"`
	// Port is the port of the prometheus module. The default is 9283.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=65535
	Port int32 `json:"port,omitempty"`
	// Interval is the time between scrapes, such as 10s.
	Interval Duration `json:"interval,omitempty"`
	// Exporter describes ceph-exporter, which serves the counters of a node's daemons.
	Exporter ExporterSpec `json:"exporter,omitzero"`
	// ExternalMgrEndpoints are the addresses of an external cluster's mgrs.
	ExternalMgrEndpoints []corev1.EndpointAddress `json:"externalMgrEndpoints,omitempty"`
	// ExternalMgrPrometheusPort is the metrics port of those mgrs. The default is 9283.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=65535
	ExternalMgrPrometheusPort int32 `json:"externalMgrPrometheusPort,omitempty"`
}

// ExporterSpec describes ceph-exporter.
type ExporterSpec struct {
	// PerfCountersPrioLimit is the lowest priority of the counters that are exported. The default is 5.
	PerfCountersPrioLimit *int64 `json:"perfCountersPrioLimit,omitempty"`
	// StatsPeriodSeconds is the time between readings of the counters. The default is 5.
	StatsPeriodSeconds int64 `json:"statsPeriodSeconds,omitempty"`
	// Port is the exporter's port. The default is 9926.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=65535
	Port int32 `json:"port,omitempty"`
	// HostNetwork overrides the cluster's choice of network for exporters.
	HostNetwork *bool `json:"hostNetwork,omitempty"`
}

// CrashCollectorSpec describes the daemon that posts crash reports to Ceph.
type CrashCollectorSpec struct {
	// Disable runs no crash collectors.
	Disable bool `json:"disable,omitempty"`
	// DaysToRetain prunes older crash reports every night. 0 keeps them.
	// +kubebuilder:validation:Minimum=0
	DaysToRetain int `json:"daysToRetain,omitempty"`
}

// LogCollectorSpec describes log files on the nodes and their rotation.
type LogCollectorSpec struct {
	// Enabled makes daemons also log to files under dataDirHostPath.
	Enabled bool `json:"enabled,omitempty"`
	// Periodicity is how often files are rotated: hourly, daily, weekly, monthly, 1h, 24h or 1d. The default
	// is daily.
	Periodicity string `json:"periodicity,omitempty"`
	// MaxLogSize rotates a file early when it reaches this size.
	MaxLogSize *resource.Quantity `json:"maxLogSize,omitempty"`
}

// HealthCheckSpec tunes the operator's checks and the daemons' probes.
type HealthCheckSpec struct {
	// DaemonHealth tunes the operator's checks.
	DaemonHealth DaemonHealthSpec `json:"daemonHealth,omitzero"`
	// LivenessProbe tunes liveness probes. Keys: mon, mgr, osd.
	LivenessProbe map[string]ProbeSpec `json:"livenessProbe,omitempty"`
	// StartupProbe tunes startup probes. Keys: mon, mgr, osd.
	StartupProbe map[string]ProbeSpec `json:"startupProbe,omitempty"`
	// MuteHealthWarning mutes or unmutes Ceph's health checks, by code, such as MON_DISK_LOW.
	MuteHealthWarning map[string]MuteSpec `json:"muteHealthWarning,omitempty"`
}

// DaemonHealthSpec tunes the operator's checks.
type DaemonHealthSpec struct {
	// Mon is the check of quorum. A mon that is out for the timeout is replaced; the default is 10m, and 0
	// means never.
	Mon CheckSpec `json:"mon,omitzero"`
	// OSD is the check for OSDs that are out and safe to remove.
	OSD CheckSpec `json:"osd,omitzero"`
	// Status is the reading of Ceph's health into status.
	Status CheckSpec `json:"status,omitzero"`
}

// MuteSpec mutes or unmutes one of Ceph's health checks.
type MuteSpec struct {
	// Policy is mute or unmute.
	// +kubebuilder:validation:Enum="mute";"unmute"
	Policy string `json:"policy,omitempty"`
}
