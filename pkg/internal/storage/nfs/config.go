package nfs

import (
	"context"
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/rollout"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/cephpod"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/nfspod"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// The keys of a server's ConfigMap.
const (
	keyGanesha = "config"
	keyCeph    = "ceph.conf"
)

const (
	portName    = "nfs"
	metricsPort = 9587
)

// ganeshaConfig turns the server's own caches off, since libcephfs keeps coherent ones. The scope stays the same on any
// node, or a client would not try to reclaim its locks.
func ganeshaConfig(s server, scope string, port int32) string {
	return fmt.Sprintf(`NFS_CORE_PARAM {
	Protocols = 4;
	NFS_Port = %[1]d;
	Enable_NLM = false;
	Enable_RQUOTA = false;
	allow_set_io_flusher_fail = true;
}

NFSv4 {
	Minor_Versions = 1, 2;
	RecoveryBackend = "rados_cluster";
	Delegations = false;
	Server_Scope = "%[2]s";
}

MDCACHE {
	Dir_Chunk = 0;
}

EXPORT_DEFAULTS {
	Attr_Expiration_Time = 0;
}

RADOS_KV {
	ceph_conf = "/etc/ceph/ceph.conf";
	userid = "%[3]s";
	nodeid = "%[4]s";
	pool = "%[5]s";
	namespace = "%[6]s";
}

RADOS_URLS {
	ceph_conf = "/etc/ceph/ceph.conf";
	userid = "%[3]s";
	watch_url = "%[7]s";
}

RGW {
	name = "client.%[3]s";
}

%%url %[7]s
`, port, scope, s.user(), s.member(), ceph.NFSPool, s.group, ceph.NFSIndexURL(s.group))
}

// kerberosBlock is empty without Kerberos.
func kerberosBlock(spec *cephv1.KerberosSpec) string {
	if spec == nil {
		return ""
	}
	return fmt.Sprintf("NFS_KRB5 {\n\tPrincipalName = %q;\n\tKeytabPath = %q;\n\tActive_krb5 = YES;\n}\n",
		spec.Service(), nfspod.KeytabPath)
}

// listening returns the port and the network of a server's pods, which trail the spec until the restart gate has come to
// them. The port is 0 if it is not known.
func (g group) listening(d daemon.Daemon, have *appsv1.Deployment) (port int32, hostNetwork bool) {
	if have == nil {
		return g.obj.Spec.Server.ServingPort(), d.Inputs.HostNetwork
	}
	pod := have.Spec.Template.Spec
	declared, found := sliceutil.Find(pod.Containers[0].Ports, func(p corev1.ContainerPort) bool { return p.Name == portName })
	if !found && rollout.Current(d, have) {
		return g.obj.Spec.Server.ServingPort(), pod.HostNetwork
	}
	return declared.ContainerPort, pod.HostNetwork
}

// ensureConfigAndService gives neither an owner: clients must be served while the resource's deletion is held.
func (g group) ensureConfigAndService(ctx context.Context, s server, d daemon.Daemon) error {
	have, found, err := g.Kube.Deployments.Get(ctx, g.Namespace, s.name())
	if err != nil {
		return err
	} else if !found {
		have = nil
	}
	mons, found, err := g.Kube.Secrets.Get(ctx, g.Namespace, daemon.MonHostSecret)
	if err != nil {
		return err
	} else if !found {
		return fmt.Errorf("there is no Secret %s yet to name the mons", daemon.MonHostSecret)
	}
	// Each new export connects to Ceph afresh, so a server that runs for long needs a file that follows the mons.
	config := &corev1.ConfigMap{ObjectMeta: g.Meta(s.name()), Data: map[string]string{
		keyCeph: fmt.Sprintf("[global]\nmon_host = %s\n\n[client.%s]\nkeyring = %s\n",
			mons.Data["mon_host"], s.user(), cephpod.KeyringPath),
	}}
	config.Labels = d.Selector
	port, hostNetwork := g.listening(d, have)
	if port != 0 {
		config.Data[keyGanesha] = ganeshaConfig(s, g.obj.Hostname(), port)
	}
	if _, err := g.Kube.ConfigMaps.Apply(ctx, config); err != nil || port == 0 {
		return err
	}
	return g.ensureService(ctx, d, port, hostNetwork)
}

func (g group) ensureService(ctx context.Context, d daemon.Daemon, port int32, hostNetwork bool) error {
	want := &corev1.Service{ObjectMeta: g.Meta(d.Name), Spec: corev1.ServiceSpec{
		Selector: d.Selector, Ports: []corev1.ServicePort{{Name: portName, Port: port}, {Name: "nfs-metrics", Port: metricsPort}},
	}}
	if want.Labels = d.PodLabels(g.Cluster); hostNetwork {
		want.Spec.ClusterIP = corev1.ClusterIPNone
	}
	have, err := g.Kube.Services.Apply(ctx, want)
	// A Service that has an address keeps it on any network, since clients have mounted it.
	if err != nil || hostNetwork || have.Spec.ClusterIP != corev1.ClusterIPNone || kube.Paused(have) {
		return err
	}
	if err := g.Kube.Services.Delete(ctx, have); err != nil {
		return err
	}
	_, err = g.Kube.Services.Apply(ctx, want)
	return err
}
