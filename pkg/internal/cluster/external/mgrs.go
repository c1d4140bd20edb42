package external

import (
	"cmp"
	"context"
	"errors"
	"net/netip"
	"slices"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

const (
	mgrService  = "rook-ceph-mgr-external"
	metricsName = "http-external-metrics"
)

// publishMgrs keeps a Service that leads to the active mgr's metrics. view is nil while Ceph cannot be asked.
func publishMgrs(ctx context.Context, c *pass.Cluster, view *ceph.View) error {
	if !c.Spec.Monitoring.Enabled {
		return errors.Join(c.Kube.Services.DeleteNamed(ctx, c.Namespace, mgrService),
			c.Kube.EndpointSlices.DeleteNamed(ctx, c.Namespace, mgrService))
	}
	have, found, err := c.Kube.EndpointSlices.Get(ctx, c.Namespace, mgrService)
	if err != nil {
		return err
	}
	active := ""
	if view != nil {
		active = view.Mgr.ActiveIP
	}
	addresses := mgrAddresses(active, c.Spec.Monitoring.ExternalMgrEndpoints)
	if _, err := c.Kube.Services.Apply(ctx, buildService(c)); err != nil || found && active == "" || len(addresses) == 0 {
		return err
	}
	want := buildSlice(c, addresses)
	if found && have.AddressType != want.AddressType { // which cannot be changed
		if err := c.Kube.EndpointSlices.Delete(ctx, have); err != nil {
			return err
		}
	}
	_, err = c.Kube.EndpointSlices.Apply(ctx, want)
	return err
}

// mgrAddresses returns each address once, the active one first. A slice holds one IP family: that of the first.
func mgrAddresses(active string, listed []corev1.EndpointAddress) []netip.Addr {
	var addresses []netip.Addr
	for _, entry := range slices.Concat([]corev1.EndpointAddress{{IP: active}}, listed) {
		address, err := netip.ParseAddr(entry.IP)
		if err == nil && !slices.Contains(addresses, address) && (len(addresses) == 0 || address.Is4() == addresses[0].Is4()) {
			addresses = append(addresses, address)
		}
	}
	return addresses
}

func targetPort(c *pass.Cluster) int32 {
	return cmp.Or(c.Spec.Monitoring.ExternalMgrPrometheusPort, daemon.MgrMetricsPort)
}

func buildService(c *pass.Cluster) *corev1.Service {
	service := &corev1.Service{ObjectMeta: c.OwnedMeta(mgrService)}
	service.Labels = daemon.AppLabels(c.Namespace, daemon.Mgr)
	service.Spec.Ports = []corev1.ServicePort{{
		Name: metricsName, Port: daemon.MgrMetricsPort, TargetPort: intstr.FromInt32(targetPort(c)), Protocol: corev1.ProtocolTCP,
	}}
	return service
}

// buildSlice makes one endpoint of all the addresses, since kube-proxy and Prometheus then use only the first.
func buildSlice(c *pass.Cluster, addresses []netip.Addr) *discoveryv1.EndpointSlice {
	slice := &discoveryv1.EndpointSlice{ObjectMeta: c.OwnedMeta(mgrService), AddressType: discoveryv1.AddressTypeIPv6}
	if addresses[0].Is4() {
		slice.AddressType = discoveryv1.AddressTypeIPv4
	}
	slice.Labels = kube.Merged(daemon.AppLabels(c.Namespace, daemon.Mgr), map[string]string{discoveryv1.LabelServiceName: mgrService})
	endpoint := discoveryv1.Endpoint{Conditions: discoveryv1.EndpointConditions{Ready: new(true)}}
	endpoint.Addresses = sliceutil.Map(addresses, netip.Addr.String)
	slice.Endpoints = []discoveryv1.Endpoint{endpoint}
	slice.Ports = []discoveryv1.EndpointPort{{Name: new(metricsName), Port: new(targetPort(c)), Protocol: new(corev1.ProtocolTCP)}}
	return slice
}
