package identity

import (
	"context"
	"errors"
	"net/netip"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// The Secrets that follow from the credentials.
const (
	MonsKeyringName  = "rook-ceph-mons-keyring"
	AdminKeyringName = "rook-ceph-admin-keyring"
)

const activeMons = "rook-ceph-active-mons"

// CreateCredentials stores a new identity, and fails if there is one.
func CreateCredentials(ctx context.Context, c *pass.Cluster, credentials Credentials) error {
	secret := credentials.Secret(c.Namespace)
	kube.MergeMetadata(secret, new(annotated(c, secret.ObjectMeta)))
	_, err := c.Kube.Secrets.Create(ctx, secret)
	return err
}

// CreateEndpoints stores the ConfigMap, and fails if there is one.
func CreateEndpoints(ctx context.Context, c *pass.Cluster, e Endpoints) error {
	configMap := e.ConfigMap(c.Namespace)
	kube.MergeMetadata(configMap, new(annotated(c, configMap.ObjectMeta)))
	_, err := c.Kube.ConfigMaps.Create(ctx, configMap)
	return err
}

// SaveEndpoints updates the ConfigMap, unless what it holds is damaged.
func SaveEndpoints(ctx context.Context, c *pass.Cluster, e Endpoints) error {
	configMap, found, err := c.Kube.ConfigMaps.Get(ctx, c.Namespace, EndpointsName)
	if err := readError(endpointsObject, found, err); err != nil {
		return err
	}
	if _, err := ParseEndpoints(configMap.Data); err != nil {
		return err
	}
	_, err = c.Kube.ConfigMaps.Patch(ctx, configMap, func(next *corev1.ConfigMap) {
		next.Data = kube.Merged(next.Data, e.ConfigMap(c.Namespace).Data)
	})
	return err
}

// PublishMonHost writes the Secret from which daemons learn the mons when they start.
func PublishMonHost(ctx context.Context, c *pass.Cluster, e Endpoints) error {
	ids := slices.DeleteFunc(e.IDs(), func(id string) bool { return slices.Contains(e.OutOfQuorum, id) })
	if len(ids) == 0 {
		ids = e.IDs()
	}
	monHost, err := ceph.MonHost(e.addressesOf(ids))
	if err != nil {
		return err
	}
	return guard.StoreMonHost(ctx, c, &corev1.Secret{
		ObjectMeta: c.Meta(daemon.MonHostSecret),
		Type:       kube.SecretType,
		Data:       map[string][]byte{"mon_host": []byte(monHost), "mon_initial_members": []byte(strings.Join(ids, ","))},
	})
}

// PublishSlices writes an EndpointSlice for each IP family that has mons.
func PublishSlices(ctx context.Context, c *pass.Cluster, e Endpoints) error {
	return errors.Join(publishSlice(ctx, c, e, discoveryv1.AddressTypeIPv4), publishSlice(ctx, c, e, discoveryv1.AddressTypeIPv6))
}

func publishSlice(ctx context.Context, c *pass.Cluster, e Endpoints, family discoveryv1.AddressType) error {
	slice := &discoveryv1.EndpointSlice{ObjectMeta: c.OwnedMeta(activeMons + "-" + strings.ToLower(string(family))), AddressType: family}
	var ips []string
	msgr1 := false
	for _, address := range e.Addresses() {
		if mon, err := netip.ParseAddrPort(address); err == nil && mon.Addr().Is6() == (family == discoveryv1.AddressTypeIPv6) {
			ips = append(ips, mon.Addr().String())
			msgr1 = msgr1 || mon.Port() != ceph.Msgr2Port
		}
	}
	if len(ips) == 0 {
		return c.Kube.EndpointSlices.DeleteNamed(ctx, c.Namespace, slice.Name)
	}
	slice.Labels = map[string]string{discoveryv1.LabelServiceName: activeMons, kube.LabelApp: daemon.Mon.App()}
	slice.Endpoints = []discoveryv1.Endpoint{{Addresses: ips}}
	slice.Ports = []discoveryv1.EndpointPort{{Name: new("tcp-msgr2"), Port: new(int32(ceph.Msgr2Port)), Protocol: new(corev1.ProtocolTCP)}}
	if msgr1 {
		slice.Ports = append(slice.Ports,
			discoveryv1.EndpointPort{Name: new("tcp-msgr1"), Port: new(int32(ceph.Msgr1Port)), Protocol: new(corev1.ProtocolTCP)})
	}
	_, err := c.Kube.EndpointSlices.Apply(ctx, slice)
	return err
}

// PublishKeyrings writes the keyring Secrets of the mons and of the admin.
func PublishKeyrings(ctx context.Context, c *pass.Cluster, credentials Credentials) error {
	admin := ceph.User{Entity: credentials.User, Key: credentials.Key, Caps: ceph.AdminCaps()}
	mon := ceph.User{Entity: ceph.MonEntity, Key: credentials.MonKey, Caps: ceph.Caps{"mon": "allow *"}}
	if err := publishKeyring(ctx, c, MonsKeyringName, ceph.Keyring{mon, admin}); err != nil {
		return err
	}
	return publishKeyring(ctx, c, AdminKeyringName, ceph.Keyring{admin})
}

func publishKeyring(ctx context.Context, c *pass.Cluster, name string, keyring ceph.Keyring) error {
	file, err := keyring.Format()
	if err != nil {
		return err
	}
	_, err = guard.StoreKeyring(ctx, c, &corev1.Secret{
		ObjectMeta: annotated(c, c.Meta(name)), Type: kube.SecretType, Data: map[string][]byte{"keyring": []byte(file)},
	})
	return err
}
