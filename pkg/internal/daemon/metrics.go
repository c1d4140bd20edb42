package daemon

import (
	"cmp"
	"strconv"

	corev1 "k8s.io/api/core/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

// The default metrics ports, which the Services keep whatever the daemons listen on.
const (
	MgrMetricsPort      = 9283
	ExporterMetricsPort = 9926
)

// MetricsPortName names the port in the pods.
const MetricsPortName = "http-metrics"

// MetricsPort returns the port on which a mgr or an exporter serves metrics.
func MetricsPort(spec *cephv1.ClusterSpec, kind Kind) int32 {
	if kind == Exporter {
		return cmp.Or(spec.Monitoring.Exporter.Port, ExporterMetricsPort)
	}
	return cmp.Or(spec.Monitoring.Port, MgrMetricsPort)
}

// OfferMetrics declares the metrics port. As in Rook, the pod asks to be scraped only if the spec gives it no annotations.
func (p *Pod) OfferMetrics(port int32) {
	p.Main().Ports = append(p.Main().Ports, corev1.ContainerPort{Name: MetricsPortName, ContainerPort: port, Protocol: corev1.ProtocolTCP})
	if len(p.inputs.Annotations) == 0 {
		p.Annotations["prometheus.io/scrape"], p.Annotations["prometheus.io/port"] = "true", strconv.Itoa(int(port))
	}
}
