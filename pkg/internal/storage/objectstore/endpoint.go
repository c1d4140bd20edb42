package objectstore

import (
	"cmp"
	"net"
	"strconv"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
)

// Endpoint is where a store is reached.
type Endpoint struct {
	Host string
	Port int32
	TLS  bool
}

// URL returns the endpoint with its scheme and port.
func (e Endpoint) URL() string {
	scheme := "http://"
	if e.TLS {
		scheme = "https://"
	}
	return scheme + net.JoinHostPort(e.Host, strconv.Itoa(int(e.Port)))
}

func serviceHost(obj *cephv1.CephObjectStore) string {
	return serviceName(obj) + "." + obj.Namespace + ".svc"
}

func hosts(obj *cephv1.CephObjectStore) []string {
	if !obj.Spec.IsExternal() {
		return []string{serviceHost(obj)}
	}
	return sliceutil.Map(obj.Spec.Gateway.ExternalRGWEndpoints, func(e cephv1.GatewayEndpoint) string { return cmp.Or(e.Hostname, e.IP) })
}

// bestAt returns the store's endpoint at a host, with TLS if it has that.
func bestAt(obj *cephv1.CephObjectStore, host string) Endpoint {
	gateway := obj.Spec.Gateway
	return Endpoint{Host: host, Port: cmp.Or(gateway.SecurePort, gateway.Port), TLS: gateway.SecurePort != 0}
}

// Advertised returns the endpoint that users and claims are told.
func Advertised(obj *cephv1.CephObjectStore) Endpoint {
	if e := obj.Spec.Hosting.AdvertiseEndpoint; e != nil {
		return Endpoint{Host: e.DNSName, Port: e.Port, TLS: e.UseTLS}
	}
	return bestAt(obj, hosts(obj)[0])
}

// publish puts the endpoints in status.
func publish(obj *cephv1.CephObjectStore) {
	status, gateway := &obj.Status, obj.Spec.Gateway
	status.Endpoints = cephv1.ObjectEndpoints{}
	for _, host := range hosts(obj) {
		if gateway.Port != 0 {
			status.Endpoints.Insecure = append(status.Endpoints.Insecure, Endpoint{Host: host, Port: gateway.Port}.URL())
		}
		if gateway.SecurePort != 0 {
			status.Endpoints.Secure = append(status.Endpoints.Secure, bestAt(obj, host).URL())
		}
	}
	delete(status.Info, "secureEndpoint")
	storage.SetInfo(&status.ResourceStatus, "endpoint", Advertised(obj).URL())
	if gateway.Port != 0 && gateway.SecurePort != 0 && obj.Spec.Hosting.AdvertiseEndpoint == nil {
		status.Info["endpoint"], status.Info["secureEndpoint"] = status.Endpoints.Insecure[0], status.Endpoints.Secure[0]
	}
}
