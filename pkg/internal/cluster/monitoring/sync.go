// Package monitoring makes the Services and ServiceMonitors through which Prometheus reaches a cluster.
package monitoring

import (
	"context"
	"errors"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/mgrrole"
)

// ReasonNoServiceMonitorCRD means that monitoring is enabled and prometheus-operator is not installed.
const ReasonNoServiceMonitorCRD pass.Reason = "NoServiceMonitorCRD"

// source is a kind of daemon that serves metrics. Its Service and its ServiceMonitor are named after its app.
type source struct {
	kind     daemon.Kind
	portName string
	port     int32
	wanted   bool
}

func sources(c *pass.Cluster) []source {
	if c.Spec.External.Enable {
		return []source{{kind: daemon.Mgr, portName: "http-external-metrics", wanted: true}}
	}
	return []source{
		{daemon.Mgr, daemon.MetricsPortName, daemon.MgrMetricsPort, !c.Spec.Monitoring.MetricsDisabled},
		{daemon.Exporter, "ceph-exporter-http-metrics", daemon.ExporterMetricsPort, c.Counters() == pass.CountersFromExporter},
	}
}

// Sync applies the metrics Services and the ServiceMonitors. For an external cluster it makes only the ServiceMonitor.
func (o *Orchestrator) Sync(ctx context.Context, c *pass.Cluster) (pass.Report, error) {
	var errs []error
	if !c.Spec.External.Enable {
		for _, s := range sources(c) {
			errs = append(errs, syncService(ctx, c, s))
		}
		errs = append(errs, followActiveMgr(ctx, c))
	}
	report, err := o.syncMonitors(ctx, c)
	return report, errors.Join(append(errs, err)...)
}

func syncService(ctx context.Context, c *pass.Cluster, s source) error {
	if !s.wanted {
		return c.Kube.Services.DeleteNamed(ctx, c.Namespace, s.kind.App())
	}
	service := &corev1.Service{ObjectMeta: c.OwnedMeta(s.kind.App()), Spec: corev1.ServiceSpec{
		Selector: daemon.AppLabels(c.Namespace, s.kind),
		Ports:    []corev1.ServicePort{{Name: s.portName, Port: s.port, TargetPort: intstr.FromInt32(daemon.MetricsPort(c.Spec, s.kind))}},
	}}
	if s.kind == daemon.Mgr {
		service.Spec.Selector[mgrrole.Label] = mgrrole.Active
	}
	in := daemon.InputsFor(c, string(s.kind))
	service.Labels, service.Annotations = kube.Merged(in.Labels, daemon.AppLabels(c.Namespace, s.kind)), in.Annotations
	_, err := c.Kube.Services.Apply(ctx, service)
	return err
}

// followActiveMgr updates users' own mgr Services. An older Rook kept the active mgr's id in their selectors.
func followActiveMgr(ctx context.Context, c *pass.Cluster) error {
	services, err := c.Kube.Services.List(ctx, c.Namespace, map[string]string{kube.LabelApp: daemon.Mgr.App()})
	if err != nil {
		return err
	}
	for _, service := range services {
		selector := service.Spec.Selector
		if selector[kube.LabelApp] != daemon.Mgr.App() || selector[mgrrole.Label] != "" || kube.Paused(service) {
			continue
		}
		_, err := c.Kube.Services.Patch(ctx, service, func(next *corev1.Service) {
			delete(next.Spec.Selector, daemon.LabelID)
			next.Spec.Selector[mgrrole.Label] = mgrrole.Active
		})
		if err != nil {
			return err
		}
	}
	return nil
}
