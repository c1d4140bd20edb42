package mgr

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/cephpod"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/mgrrole"
)

const (
	sidecarName      = "watch-active"
	sidecarResources = "mgr-sidecar"
	messengerPort    = 6800
	tokenDir         = "/var/run/secrets/kubernetes.io/serviceaccount"

	usualUnreachableSeconds = 5
	stopWithinSeconds       = 5
)

var allIDs = []string{"a", "b", "c", "d", "e"}

func wantedIDs(spec *cephv1.ClusterSpec) []string {
	return allIDs[:min(max(spec.Mgr.WantedCount(), 1), len(allIDs))]
}

func deploymentName(id string) string { return daemon.Mgr.App() + "-" + id }

func keyring(id string) daemon.Keyring {
	return daemon.Keyring{
		Secret: deploymentName(id) + "-keyring", Entity: "mgr." + id,
		Caps: ceph.Caps{"mon": "allow profile mgr", "mds": "allow *", "osd": "allow *"},
	}
}

func peers(namespace string) map[string]string { return daemon.AppLabels(namespace, daemon.Mgr) }

// Daemons lists the wanted mgrs that have a key, for the restart gate.
func Daemons(ctx context.Context, c *pass.Cluster) ([]daemon.Daemon, error) {
	dashboardPort, err := containerPort(ctx, c)
	if err != nil {
		return nil, err
	}
	var daemons []daemon.Daemon
	for _, id := range wantedIDs(c.Spec) {
		key, err := keyring(id).ID(ctx, c)
		if err != nil {
			return nil, err
		}
		if key != "" {
			daemons = append(daemons, describe(c, id, key, dashboardPort))
		}
	}
	return daemons, nil
}

// describe leaves mgr.count out of the inputs, so that scaling restarts no mgr: the scheduler
// honours the anti-affinity of a new pod against an old one that has none.
func describe(c *pass.Cluster, id, key string, dashboardPort int32) daemon.Daemon {
	d := daemon.New(c, daemon.Mgr, id)
	d.Selector["instance"] = id
	d.Inputs.Key = key
	if host := c.Spec.Mgr.HostNetwork; host != nil {
		d.Inputs.HostNetwork = *host || c.Settings.EnforceHostNetwork
	}
	d.Inputs.Add("spreadOver", zoneLabel(c.Spec))
	if c.Spec.Mgr.AllowMultiplePerNode {
		d.Inputs.Add("allowMultiplePerNode", "true")
	}
	if r := c.Spec.Resources[sidecarResources]; len(r.Limits)+len(r.Requests) > 0 {
		d.Inputs.Add("sidecarResources", kube.Hash(r))
	}
	if port := daemon.MetricsPort(c.Spec, daemon.Mgr); port != daemon.MgrMetricsPort {
		d.Inputs.Add("metricsPort", strconv.Itoa(int(port)))
	}
	if wantsRookModule(c) {
		d.Inputs.Add("rookModule", "true")
	}
	if seconds := c.Settings.UnreachableSeconds; seconds != usualUnreachableSeconds {
		d.Inputs.Add("unreachableSeconds", strconv.FormatInt(seconds, 10))
	}
	d.Shape = func(pod *daemon.Pod) {
		addMgr(c, pod, id, dashboardPort)
		addPlacement(c, pod)
		addSidecar(c, pod, id)
	}
	return d
}

func addMgr(c *pass.Cluster, pod *daemon.Pod, id string, dashboardPort int32) {
	dataDir := "/var/lib/ceph/mgr/ceph-" + id
	// CephFS subvolumes are made as root.
	args := slices.Concat([]string{"run", "--own=" + dataDir, "--", "ceph-mgr"}, pod.CephFlags(id),
		[]string{"--client-mount-uid=0", "--client-mount-gid=0"})
	if !pod.Spec.HostNetwork && daemon.Networks(c, false) == "" && c.Spec.Network.IPFamily != cephv1.IPv6 {
		// The pod's first address may be IPv4, so an IPv6 mgr picks its own.
		args = append(args, "--public-addr=$(ROOK_POD_IP)")
	}
	pod.Agent(args...)
	// A mgr stores nothing. It starts itself anew when its modules change, as in an upgrade, and then misses the kubelet's signal.
	pod.Spec.TerminationGracePeriodSeconds = new(int64(stopWithinSeconds))
	pod.MountKeyring(keyring(id).Secret)
	pod.MountEmptyDir("ceph-daemon-data", dataDir)
	pod.Env(cephpod.EnvBytecodeDir, dataDir+"/pycache")
	pod.Env("ROOK_OPERATOR_NAMESPACE", c.Operator.Namespace)
	pod.Env("ROOK_CEPH_CLUSTER_CRD_NAME", c.Object.Name)
	pod.Env("ROOK_CEPH_CLUSTER_CRD_VERSION", "v1")
	main := pod.Main()
	main.WorkingDir = cephpod.LogDir
	// Some modules run Ceph's own tools.
	main.Env = append(main.Env,
		corev1.EnvVar{Name: "CEPH_ARGS", Value: "--mon-host $(ROOK_CEPH_MON_HOST) --keyring " + cephpod.KeyringPath})
	main.Ports = []corev1.ContainerPort{
		{Name: "mgr", ContainerPort: messengerPort, Protocol: corev1.ProtocolTCP},
		{Name: "dashboard", ContainerPort: dashboardPort, Protocol: corev1.ProtocolTCP},
	}
	if !c.Spec.Monitoring.MetricsDisabled {
		pod.OfferMetrics(daemon.MetricsPort(c.Spec, daemon.Mgr))
	}
}

// zoneLabel is the node label of the mons' zones, or "" if they have none.
func zoneLabel(spec *cephv1.ClusterSpec) string {
	if len(spec.Mon.WantedZones()) == 0 {
		return ""
	}
	return spec.Mon.ZoneLabel()
}

func addPlacement(c *pass.Cluster, pod *daemon.Pod) {
	pod.LeaveUnreachableNode()
	if len(wantedIDs(c.Spec)) > 1 {
		domain := cmp.Or(zoneLabel(c.Spec), c.Settings.HostnameLabel)
		pod.Repel(&metav1.LabelSelector{MatchLabels: peers(c.Namespace)}, domain, !c.Spec.Mgr.AllowMultiplePerNode)
	}
}

// A sidecar may label its pod only once the operator has seen that pod. So a lone mgr starts as
// active, and gets behind the Services even if its pod is replaced while the operator is down.
func addSidecar(c *pass.Cluster, pod *daemon.Pod, id string) {
	pod.Labels[mgrrole.Label] = mgrrole.Reading{Active: len(wantedIDs(c.Spec)) == 1}.Role()
	pod.UseAccount(daemon.MgrAccount)
	if !wantsRookModule(c) {
		// The mgr serves HTTP, so it gets no token that it has no use for.
		pod.MountEmptyDir("no-token", tokenDir)
	}
	sidecar := pod.Container(sidecarName, c.Spec.Resources[sidecarResources], sidecarName, "--id="+id)
	sidecar.Env = []corev1.EnvVar{daemon.FieldEnv("POD_NAME", "metadata.name"), daemon.FieldEnv("POD_NAMESPACE", "metadata.namespace")}
	sidecar.VolumeMounts = append(sidecar.VolumeMounts, daemon.SocketMount())
	pod.Spec.Containers = append(pod.Spec.Containers, sidecar)
}
