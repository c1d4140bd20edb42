package objectstore

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/apis/validation"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/kube/naming"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
)

// Paths inside a gateway's pod.
const (
	tlsDir    = "/etc/corvid/tls"
	bundleDir = "/etc/corvid/ca"
	mimeDir   = "/etc/corvid/mime"
	opsLogDir = "/run/ops-log"
	extraDir  = "/var/rgw"

	// podPort serves plain HTTP on the pod network, whatever the Service's port.
	podPort = 8080
)

func serviceName(obj *cephv1.CephObjectStore) string    { return daemon.RGW.App() + "-" + obj.Name }
func deploymentName(obj *cephv1.CephObjectStore) string { return serviceName(obj) + "-a" }
func mimeName(obj *cephv1.CephObjectStore) string       { return serviceName(obj) + "-mime-types" }

func entity(obj *cephv1.CephObjectStore) string {
	return "client.rgw." + strings.ReplaceAll(obj.Name, "-", ".") + ".a"
}

func keyringOf(obj *cephv1.CephObjectStore) daemon.Keyring {
	return daemon.Keyring{Secret: storage.KeyringSecret(deploymentName(obj)), Entity: entity(obj), Caps: gatewayCaps()}
}

func gatewayCaps() ceph.Caps { return ceph.Caps{"mon": "allow rw", "osd": "allow rwx"} }

// Daemons offers the cluster's gateways to the restart gate.
func Daemons(ctx context.Context, c *pass.Cluster) ([]daemon.Daemon, error) {
	stores, err := kinds.ObjectStores.In(c.Kube).List(ctx, c.Namespace, nil)
	var daemons []daemon.Daemon
	for _, obj := range stores {
		if obj.Spec.IsExternal() || kube.Paused(obj) || len(validation.ObjectStore(obj).Errors()) > 0 {
			continue
		}
		// The store's status says what is missing; a restart would only stop a gateway that works.
		d, report, err := describe(ctx, c, obj)
		if err != nil {
			return nil, err
		}
		if report.IsDone() && d.Inputs.Key != "" {
			daemons = append(daemons, d)
		}
	}
	return daemons, err
}

// gatewayDaemon is the part of describe that needs no reading.
func gatewayDaemon(c *pass.Cluster, obj *cephv1.CephObjectStore) daemon.Daemon {
	gateway := obj.Spec.Gateway
	d := storage.NewDaemon(c, daemon.RGW, obj.Name, "cephobjectstores", obj.Name, storage.PodSettings{
		Placement: gateway.Placement, Annotations: gateway.Annotations, Labels: gateway.Labels,
		Resources: gateway.Resources, PriorityClass: gateway.PriorityClassName, Startup: obj.Spec.HealthCheck.StartupProbe,
	})
	d.Name, d.Socket, d.Replicas = deploymentName(obj), entity(obj), new(max(gateway.Instances, 1))
	d.Selector[LabelStore] = obj.Name
	d.Inputs.Liveness = cephv1.ProbeSpec{}
	if gateway.HostNetwork != nil {
		d.Inputs.HostNetwork = *gateway.HostNetwork || c.Settings.EnforceHostNetwork
	}
	return d
}

func describe(ctx context.Context, c *pass.Cluster, obj *cephv1.CephObjectStore) (d daemon.Daemon, report pass.Report, err error) {
	d, gateway := gatewayDaemon(c, obj), obj.Spec.Gateway
	if d.Inputs.Key, err = keyringOf(obj).ID(ctx, c); err != nil {
		return d, report, err
	}
	at, report, err := siteOfStore(ctx, c.Kube, obj)
	if err != nil || !report.IsDone() {
		return d, report, err
	}
	cert, report, err := readCertificate(ctx, c, obj)
	if err != nil || !report.IsDone() {
		return d, report, err
	}
	if gateway.CABundleRef != "" {
		bundle, report, err := caBundle(ctx, c, obj)
		if err != nil || !report.IsDone() {
			return d, report, err
		}
		d.Inputs.Add("caBundle", naming.HashText(gateway.CABundleRef+bundle))
	}
	secure, report, err := readSecurity(ctx, c, obj)
	if err != nil || !report.IsDone() {
		return d, report, err
	}
	secure.addInputs(&d.Inputs)
	report = secure.warnOfPlainHTTP(report, c, obj)
	if gateway.ReadAffinity != nil && c.Image.Version.Major < 20 {
		report = report.Warn(storage.ReasonSpecWarning, "spec.gateway.readAffinity needs Ceph 20, and has no effect until then")
	}
	flags := gatewayFlags(c, obj, at, cert, secure, d.Inputs.HostNetwork)
	if moved, err := keepsZone(ctx, c, obj, flags); err != nil || !moved.IsDone() {
		return d, moved, err
	}
	report = warnOfHidden(report, gateway, flags)
	d.Inputs.Add("flags", kube.Hash(flags))
	d.Inputs.Add("certificate", cert.id)
	addInput(&d.Inputs, "mounts", gateway.AdditionalVolumeMounts, len(gateway.AdditionalVolumeMounts) > 0)
	addInput(&d.Inputs, "opsLog", gateway.OpsLogSidecar, gateway.OpsLogSidecar != nil)
	addInput(&d.Inputs, "readiness", obj.Spec.HealthCheck.ReadinessProbe, obj.Spec.HealthCheck.ReadinessProbe != cephv1.ProbeSpec{})
	addInput(&d.Inputs, "noSync", true, gateway.DisableMultisiteSyncTraffic)
	peers := &metav1.LabelSelector{MatchLabels: kube.Merged(d.Selector)}
	d.Shape = func(pod *daemon.Pod) {
		shape(pod, obj, secure, flags)
		pod.Repel(peers, c.Settings.HostnameLabel, pod.Spec.HostNetwork)
	}
	return d, report, nil
}

func addInput[T any](in *daemon.Inputs, name string, value T, set bool) {
	if set {
		in.Add(name, kube.Hash(value))
	}
}

func shape(pod *daemon.Pod, obj *cephv1.CephObjectStore, secure security, flags []string) {
	gateway, id := obj.Spec.Gateway, strings.TrimPrefix(entity(obj), "client.")
	dataDir := "/var/lib/ceph/radosgw/ceph-" + id
	args := []string{"rgw", "--own=" + dataDir}
	pod.MountKeyring(keyringOf(obj).Secret)
	pod.MountEmptyDir("ceph-daemon-data", dataDir)
	pod.Mount(corev1.VolumeMount{Name: "mime-types", MountPath: mimeDir, ReadOnly: true}, corev1.VolumeSource{
		ConfigMap: &corev1.ConfigMapVolumeSource{LocalObjectReference: corev1.LocalObjectReference{Name: mimeName(obj)}},
	})
	if gateway.SecurePort != 0 {
		pod.MountSecret("tls", gateway.SSLCertificateRef, tlsDir)
	}
	if gateway.CABundleRef != "" {
		pod.MountSecret("ca-bundle", gateway.CABundleRef, bundleDir)
		args = append(args, "--ca-bundle="+bundleDir+"/cabundle")
	}
	args = append(args, secure.shape(pod, dataDir)...)
	if gateway.ReadAffinity != nil && gateway.ReadAffinity.Type == "localize" {
		args = append(args, "--near=$(NODE_NAME)")
	}
	for i, extra := range gateway.AdditionalVolumeMounts {
		pod.Mount(corev1.VolumeMount{Name: "extra-" + strconv.Itoa(i), MountPath: path.Join(extraDir, extra.SubPath)},
			extra.VolumeSource.ToCore())
	}
	if gateway.OpsLogSidecar != nil {
		pod.MountEmptyDir("ops-log", opsLogDir)
		args = append(args, "--own="+opsLogDir)
		sidecar := pod.Container("ops-log", gateway.OpsLogSidecar.Resources, "rgw-ops-log", opsLogSocket)
		sidecar.VolumeMounts = append(sidecar.VolumeMounts, corev1.VolumeMount{Name: "ops-log", MountPath: opsLogDir})
		pod.Spec.Containers = append(pod.Spec.Containers, sidecar)
	}
	args = append(append(append(args, "--"), pod.CephFlags(id)...), "--host=$(POD_NAME)")
	for _, flag := range flags {
		args = append(args, daemon.Literal(flag))
	}
	pod.Agent(args...)
	pod.LeaveUnreachableNode()
	addProbes(pod, obj)
}

// A gateway listens once it has opened its zone. The kernel goes on accepting connections for one that is frozen, so readiness
// takes an answer. One that is slow must not be restarted, so there is no liveness probe.
func addProbes(pod *daemon.Pod, obj *cephv1.CephObjectStore) {
	port, scheme := httpPort(obj, pod.Spec.HostNetwork), "http"
	if port == 0 {
		port, scheme = obj.Spec.Gateway.SecurePort, "https"
	}
	main := pod.Main()
	main.LivenessProbe = nil
	main.StartupProbe = daemon.Tuned(corev1.Probe{
		ProbeHandler:  corev1.ProbeHandler{TCPSocket: &corev1.TCPSocketAction{Port: intstr.FromInt32(port)}},
		PeriodSeconds: 2, TimeoutSeconds: 5, SuccessThreshold: 1, FailureThreshold: 165,
	}, obj.Spec.HealthCheck.StartupProbe)
	main.ReadinessProbe = daemon.Tuned(corev1.Probe{
		ProbeHandler: corev1.ProbeHandler{Exec: &corev1.ExecAction{
			Command: []string{daemon.AgentPath, "agent", "probe", entity(obj), fmt.Sprintf("--gateway=%s://localhost:%d/", scheme, port)},
		}},
		PeriodSeconds: 6, TimeoutSeconds: 6, SuccessThreshold: 1, FailureThreshold: 3,
	}, obj.Spec.HealthCheck.ReadinessProbe)
}

// whySilent names a gateway that has started and no longer passes its probe, or returns "".
func whySilent(ctx context.Context, c *pass.Cluster, d daemon.Daemon) (string, error) {
	const grace = 15 * time.Second
	pods, err := c.Kube.Pods.List(ctx, c.Namespace, d.Selector)
	var names []string
	for _, pod := range pods {
		if s := kinds.MainStatus(pod); pod.DeletionTimestamp == nil && !s.Ready && s.Started != nil && *s.Started &&
			s.State.Running != nil && time.Since(s.State.Running.StartedAt.Time) > grace {
			names = append(names, pod.Name)
		}
	}
	if slices.Sort(names); len(names) == 0 {
		return "", err
	}
	return fmt.Sprintf("the gateway in pod %s does not answer, and gets no requests; see its log, and if that lasts, delete the pod",
		pass.Some(names)), err
}

// httpPort returns the port on which the pod serves plain HTTP, or 0.
func httpPort(obj *cephv1.CephObjectStore, hostNetwork bool) int32 {
	if gateway := obj.Spec.Gateway; gateway.Port == 0 || hostNetwork || gateway.SecurePort == podPort {
		return gateway.Port
	}
	return podPort
}

// service follows the network that the pods are on, which trails the spec until the restart gate has come to them.
func service(c *pass.Cluster, obj *cephv1.CephObjectStore, d daemon.Daemon, hostNetwork bool) *corev1.Service {
	gateway := obj.Spec.Gateway
	d.Inputs.Labels = gateway.Service.Labels
	svc := &corev1.Service{ObjectMeta: c.Meta(serviceName(obj)), Spec: corev1.ServiceSpec{Selector: d.Selector}}
	svc.Labels, svc.Annotations = d.PodLabels(c), gateway.Service.Annotations
	if gateway.Port != 0 {
		svc.Spec.Ports = append(svc.Spec.Ports, corev1.ServicePort{
			Name: "http", Port: gateway.Port, TargetPort: intstr.FromInt32(httpPort(obj, hostNetwork)),
		})
	}
	if gateway.SecurePort != 0 {
		svc.Spec.Ports = append(svc.Spec.Ports, corev1.ServicePort{Name: "https", Port: gateway.SecurePort})
	}
	return svc
}

// mimeTypes is what the Swift API guesses a content type from. Admins may add to it.
func mimeTypes(c *pass.Cluster, obj *cephv1.CephObjectStore) *corev1.ConfigMap {
	return &corev1.ConfigMap{ObjectMeta: c.Meta(mimeName(obj)), Data: map[string]string{"mime.types": `application/gzip gz
application/json json
application/pdf pdf
application/wasm wasm
application/x-tar tar
application/xml xml
application/zip zip
audio/mpeg mp3
image/gif gif
image/jpeg jpeg jpg
image/png png
image/svg+xml svg
image/webp webp
text/css css
text/csv csv
text/html html htm
text/javascript js mjs
text/plain txt
video/mp4 mp4
`}}
}
