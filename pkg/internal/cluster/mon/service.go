package mon

import (
	"context"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

func ports(msgr2Only bool) []corev1.ContainerPort {
	all := []corev1.ContainerPort{
		{Name: "tcp-msgr2", ContainerPort: ceph.Msgr2Port, Protocol: corev1.ProtocolTCP},
		{Name: "tcp-msgr1", ContainerPort: ceph.Msgr1Port, Protocol: corev1.ProtocolTCP},
	}
	if msgr2Only {
		return all[:1]
	}
	return all
}

func newService(c *pass.Cluster, id string, msgr2Only bool) *corev1.Service {
	service := &corev1.Service{
		ObjectMeta: c.Meta(ObjectName(id)),
		// Mons must reach each other before any of them is ready.
		Spec: corev1.ServiceSpec{Selector: selector(c.Namespace, id), PublishNotReadyAddresses: true},
	}
	service.Labels = selector(c.Namespace, id)
	for _, port := range ports(msgr2Only) {
		service.Spec.Ports = append(service.Spec.Ports, corev1.ServicePort{Name: port.Name, Port: port.ContainerPort})
	}
	return service
}

func (r *run) hasService(m mon) bool {
	service := r.objects.services[m.ID]
	return service != nil && slices.Contains(append([]string{service.Spec.ClusterIP}, service.Spec.ClusterIPs...), m.ip())
}

// keepService gives a mon its Service on the recorded IP and on no other. It reports whether that IP cannot be had.
func (r *run) keepService(ctx context.Context, m mon) (lost bool, err error) {
	if m.HostNetwork {
		return false, nil
	}
	want := newService(r.Cluster, m.ID, m.msgr2Only())
	// An exported Service's mon advertises an address that is not the Service's own.
	exported := r.policy.network.MultiClusterService.Enabled
	if have := r.objects.services[m.ID]; have != nil && !r.hasService(m) && !exported {
		if err := guard.DeleteMonService(ctx, r.Cluster, m.ID); err != nil {
			return false, err
		}
	}
	if ip, known := parseIP(m.ip()); known && !exported {
		want.Spec.ClusterIP, want.Spec.IPFamilies = ip.String(), []corev1.IPFamily{corev1.IPv4Protocol}
		if ip.Is6() {
			want.Spec.IPFamilies[0] = corev1.IPv6Protocol
		}
	}
	_, err = r.Kube.Services.Apply(ctx, want)
	if refusesAddress(err) {
		return true, nil
	}
	return false, err
}

func refusesAddress(err error) bool {
	return apierrors.IsInvalid(err) && (strings.Contains(err.Error(), "spec.clusterIP") || strings.Contains(err.Error(), "spec.ipFamilies"))
}

// assignService takes a new mon's address from a new Service.
func (p placer) assignService(ctx context.Context) (pass.Report, error) {
	msgr2Only := p.policy.network.RequiresMsgr2()
	want := newService(p.Cluster, p.pending.ID, msgr2Only)
	if family := p.policy.network.IPFamily; family != "" {
		want.Spec.IPFamilies = []corev1.IPFamily{corev1.IPFamily(family)}
	}
	service, err := p.Kube.Services.Apply(ctx, want)
	if refusesAddress(err) {
		return pass.Blocked(ReasonMonUnplaceable,
			"Mon %s gets no %s address: %v. Correct network.ipFamily, or enable that family in Kubernetes",
			p.pending.ID, p.policy.network.IPFamily, err), nil
	}
	if err != nil {
		return pass.Report{}, err
	}
	ip, ok := parseIP(service.Spec.ClusterIP)
	if !ok || p.wasUsed(ip.String()) {
		return pass.Waiting(ReasonPlacingMons, "Looking for an address that no mon has had, for mon %s", p.pending.ID).RetryIn(lookAgain),
			guard.DeleteMonService(ctx, p.Cluster, p.pending.ID)
	}
	p.pending.Address = addressOf(ip, msgr2Only)
	return pass.Report{}, nil
}

// wasUsed reports whether a client could take the IP for that of another mon.
func (p placer) wasUsed(ip string) bool {
	return p.isPublished(ip) || slices.ContainsFunc(p.stored.Value.Retired, func(old retired) bool { return old.IP == ip })
}

func (r *run) isPublished(ip string) bool {
	addresses := r.endpoints.Addresses()
	if r.View != nil {
		addresses = append(addresses, sliceutil.Map(r.View.Quorum.Mons, ceph.Mon.Address)...)
	}
	return slices.ContainsFunc(addresses, func(address string) bool { return mon{Address: address}.ip() == ip })
}
