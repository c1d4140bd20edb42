package nodedaemon

import (
	"cmp"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/kube/naming"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/cephpod"
)

const (
	crashKeyringDir    = "/etc/ceph/crash-collector-keyring-store"
	exporterKeyringDir = "/etc/ceph/exporter-keyring-store"
	monHostDir         = "/etc/ceph-mons"
)

// role is one kind of node daemon.
type role struct {
	kind    daemon.Kind
	keyring daemon.Keyring
	wanted  func(*pass.Cluster) bool
	// shape adds the role's own labels and inputs, and returns what builds its container.
	shape func(*pass.Cluster, *daemon.Daemon) func(*daemon.Pod)
}

var (
	crashKeyring = daemon.Keyring{
		Secret: "rook-ceph-crash-collector-keyring", Entity: "client.crash",
		Caps: ceph.Caps{"mon": "allow profile crash", "mgr": "allow rw"},
	}
	exporterKeyring = daemon.Keyring{
		Secret: "rook-ceph-exporter-keyring", Entity: "client.ceph-exporter",
		Caps: ceph.Caps{"mon": "allow profile ceph-exporter", "mgr": "allow r", "osd": "allow r", "mds": "allow r"},
	}
	roles = []role{
		{daemon.CrashCollector, crashKeyring, func(c *pass.Cluster) bool { return !c.Spec.CrashCollector.Disable }, shapeCrashCollector},
		{
			daemon.Exporter, exporterKeyring,
			func(c *pass.Cluster) bool { return c.Counters() == pass.CountersFromExporter }, shapeExporter,
		},
	}
)

// deploymentName follows Rook's rule. A label may also hold capitals and underscores, which a name may not.
func deploymentName(kind daemon.Kind, hostname string) string {
	name := naming.NameFor(kind.App()+"-%s", hostname)
	if len(validation.IsDNS1123Subdomain(name)) > 0 {
		return kind.App() + "-" + naming.HashText(hostname)
	}
	return name
}

func (r role) describe(c *pass.Cluster, node *corev1.Node, tolerations []corev1.Toleration, key string) daemon.Daemon {
	hostname := c.Hostname(node)
	d := daemon.New(c, r.kind, hostname)
	d.Name = deploymentName(r.kind, hostname)
	d.Selector = map[string]string{
		kube.LabelApp: r.kind.App(), c.Settings.HostnameLabel: naming.LabelValue(hostname), kube.LabelNode: naming.LabelValue(node.Name),
	}
	d.Owners = kube.OwnedBy("CephCluster", c.Object)
	d.Inputs.Key = key
	d.Inputs.Add("tolerations", tolerationsInput(tolerations))
	shape := r.shape(c, &d)
	d.Shape = func(pod *daemon.Pod) {
		pod.PinTo(hostname)
		pod.Spec.Tolerations = tolerations
		shape(pod)
	}
	return d
}

func shapeCrashCollector(_ *pass.Cluster, d *daemon.Daemon) func(*daemon.Pod) {
	d.Labels = map[string]string{daemon.LabelID: "crash", "crashcollector": "crash"}
	return func(pod *daemon.Pod) {
		pod.Main().Name = "ceph-crash"
		pod.Agent("collect-crashes", monHostDir+"/mon_host", crashKeyringDir+"/keyring")
		pod.MountSecret("keyring", crashKeyring.Secret, crashKeyringDir)
		// Unlike a variable, a mounted Secret follows the mons as they are replaced.
		pod.MountSecret("mon-host", daemon.MonHostSecret, monHostDir)
	}
}

func shapeExporter(c *pass.Cluster, d *daemon.Daemon) func(*daemon.Pod) {
	const defaultPriority, defaultPeriod = 5, 5
	spec, port := c.Spec.Monitoring.Exporter, daemon.MetricsPort(c.Spec, daemon.Exporter)
	priority := *cmp.Or(spec.PerfCountersPrioLimit, new(int64(defaultPriority)))
	flags := []string{
		"--port", strconv.Itoa(int(port)),
		"--prio-limit", strconv.FormatInt(priority, 10),
		"--stats-period", strconv.FormatInt(cmp.Or(spec.StatsPeriodSeconds, defaultPeriod), 10),
	}
	d.Inputs.Add("flags", strings.Join(flags, " "))
	if c.Spec.Network.DualStack || c.Spec.Network.IPFamily == cephv1.IPv6 {
		flags = append(flags, "--addrs", "::")
	}
	if spec.HostNetwork != nil {
		d.Inputs.HostNetwork = *spec.HostNetwork || c.Settings.EnforceHostNetwork
	}
	d.Labels = map[string]string{daemon.LabelID: "exporter"}
	return func(pod *daemon.Pod) {
		pod.Main().Name = "ceph-exporter"
		pod.Agent(append([]string{"run", "--", "ceph-exporter", "--sock-dir", cephpod.SocketDir}, flags...)...)
		useKeyring(pod, exporterKeyring, exporterKeyringDir)
		pod.OfferMetrics(port)
		pod.Spec.TerminationGracePeriodSeconds = new(int64(2))
	}
}

// useKeyring lets the Ceph program in a pod connect as the keyring's user.
func useKeyring(pod *daemon.Pod, keyring daemon.Keyring, dir string) {
	pod.MountSecret("keyring", keyring.Secret, dir)
	pod.Main().Env = append(pod.Main().Env, corev1.EnvVar{
		Name: "CEPH_ARGS", Value: "-m $(ROOK_CEPH_MON_HOST) -n " + keyring.Entity + " -k " + dir + "/keyring --log-to-file=false",
	})
}
