package monitoring

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	monitoringv1 "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/kube/foreign"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

const defaultInterval = 10 * time.Second

var serviceMonitors = foreign.Kind{
	Resource: monitoringv1.SchemeGroupVersion.WithResource(monitoringv1.ServiceMonitorName), Name: monitoringv1.ServiceMonitorsKind,
}

// Orchestrator keeps one cluster's metrics Services and ServiceMonitors.
type Orchestrator struct {
	pace pass.Pace
	// cleared means that monitoring is off and its ServiceMonitors are gone, so there is nothing to look at again.
	cleared bool
}

func (o *Orchestrator) syncMonitors(ctx context.Context, c *pass.Cluster) (pass.Report, error) {
	if !c.Spec.Monitoring.Enabled {
		report := pass.Done("monitoring.enabled is off, so there are no ServiceMonitors")
		if o.cleared {
			return report, nil
		}
		err := foreign.IgnoreNoCRD(applyMonitors(ctx, c))
		*o = Orchestrator{cleared: err == nil}
		return report, err
	}
	o.cleared = false
	var inputs string
	for _, s := range sources(c) {
		inputs += fmt.Sprint(s.wanted, kube.Hash(serviceMonitor(c, s)))
	}
	return o.pace.Do(inputs, func() (pass.Report, error) {
		err := applyMonitors(ctx, c)
		if errors.Is(err, foreign.ErrNoCRD) {
			return pass.Blocked(ReasonNoServiceMonitorCRD, "monitoring.enabled needs the CRD servicemonitors.monitoring.coreos.com; "+
				"install prometheus-operator, and the ServiceMonitors follow within a minute"), nil
		}
		return pass.Done("the ServiceMonitors are as the spec has them"), err
	})
}

func applyMonitors(ctx context.Context, c *pass.Cluster) error {
	for _, s := range sources(c) {
		want, wanted := serviceMonitor(c, s), s.wanted && c.Spec.Monitoring.Enabled
		have, err := serviceMonitors.Named(ctx, c.Kube.Dynamic, c.Namespace, want.Name)
		switch {
		case err != nil:
		case wanted && len(have) == 0:
			err = serviceMonitors.Create(ctx, c.Kube.Dynamic, want)
		case wanted:
			err = serviceMonitors.Update(ctx, c.Kube.Dynamic, &have[0], want)
		// Users who leave monitoring off make their own, under the same names.
		case len(have) > 0 && metav1.IsControlledBy(&have[0], c.Object):
			err = serviceMonitors.Delete(ctx, c.Kube.Dynamic, &have[0])
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func serviceMonitor(c *pass.Cluster, s source) foreign.Object {
	spec := monitoringv1.ServiceMonitorSpec{
		NamespaceSelector: monitoringv1.NamespaceSelector{MatchNames: []string{c.Namespace}},
		Selector:          metav1.LabelSelector{MatchLabels: daemon.AppLabels(c.Namespace, s.kind)},
		Endpoints: []monitoringv1.Endpoint{{
			Port: s.portName, Path: "/metrics", HonorLabels: true,
			Interval:       prometheusDuration(cmp.Or(c.Spec.Monitoring.Interval.Or(0), defaultInterval)),
			RelabelConfigs: []monitoringv1.RelabelConfig{{Action: "replace", TargetLabel: "cluster", Replacement: new(c.Namespace)}},
		}},
	}
	object := foreign.Object{ObjectMeta: c.OwnedMeta(s.kind.App()), Fields: []foreign.Field{
		foreign.Set("spec.namespaceSelector", spec.NamespaceSelector),
		foreign.Set("spec.selector", spec.Selector),
		foreign.Set("spec.endpoints", spec.Endpoints),
	}}
	object.Labels = kube.Merged(map[string]string{"team": "rook"}, c.Spec.Labels["monitoring"], c.Spec.Labels["all"])
	return object
}

// Prometheus reads no fractions, and nothing finer than milliseconds.
func prometheusDuration(d time.Duration) monitoringv1.Duration {
	if d%time.Second == 0 {
		return monitoringv1.Duration(fmt.Sprintf("%ds", d/time.Second))
	}
	return monitoringv1.Duration(fmt.Sprintf("%dms", max(d.Milliseconds(), 1)))
}
