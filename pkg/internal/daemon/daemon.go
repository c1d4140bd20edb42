// Package daemon builds what all of a cluster's pods share: labels, placement,
// resources, probes, network, volumes and the agent.
package daemon

import (
	"cmp"
	"context"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/kube/naming"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// Kind is a daemon's type.
type Kind = kinds.DaemonType

// The kinds of daemon.
const (
	Mon, Mgr, OSD, MDS, RGW  = kinds.Mon, kinds.Mgr, kinds.OSD, kinds.MDS, kinds.RGW
	CrashCollector, Exporter = kinds.CrashCollector, kinds.Exporter
)

// Labels that Rook gives a daemon.
const (
	LabelID          = "ceph_daemon_id"
	LabelType        = "ceph_daemon_type"
	LabelCephVersion = "ceph-version"
	// LabelPartOf names the resource that asks for the daemon.
	LabelPartOf = "app.kubernetes.io/part-of"
)

// ServiceAccounts that the operator makes in a cluster's namespace.
const (
	DefaultAccount = "rook-ceph-default"
	MgrAccount     = "rook-ceph-mgr"
	OSDAccount     = "rook-ceph-osd"
	RGWAccount     = "rook-ceph-rgw"
)

// Daemon describes one wanted Deployment. It is cheap: the Deployment is built
// only when it has to be written.
type Daemon struct {
	Kind Kind
	// ID is Ceph's: "a", "12", "myfs-a".
	ID string
	// Name is the Deployment's.
	Name string
	// Socket is the daemon's name in its admin socket and log file, such as "mon.a".
	Socket string
	// Selector must be Rook's. Labels go on the Deployment and its pods besides.
	Selector, Labels map[string]string
	// Inputs decide when the daemon restarts.
	Inputs Inputs
	// Shape adds what is the kind's own: the command, ports and volumes. If a
	// change in something that it uses must restart the daemon, put that in Inputs.Extra.
	Shape func(*Pod)
	// Replicas is 1 if nil. A daemon that sets it is updated by rolling, and
	// the number is applied without the restart gate.
	Replicas *int32
	// Owners are for a daemon that holds no state and serves no data.
	Owners []metav1.OwnerReference
	// ImageOnly keeps the pod template that Rook made: a rollout changes Ceph's image alone.
	ImageOnly bool

	// MayStop, if set, is asked when the daemon's turn to restart has come, and
	// may prepare Ceph for it. It returns why not, or "".
	MayStop func(context.Context) (string, error)
	// Serving, if set, is asked once the daemon's new pod runs.
	Serving func(context.Context) (bool, error)
}

// New describes a daemon of the CephCluster, with the inputs that its spec gives the kind.
func New(c *pass.Cluster, kind Kind, id string) Daemon {
	return Daemon{
		Kind: kind, ID: id, Name: kind.App() + "-" + id, Socket: string(kind) + "." + id,
		Selector: map[string]string{
			kube.LabelApp: kind.App(), kube.LabelCluster: c.Namespace, LabelID: id, string(kind): id,
		},
		Labels: map[string]string{},
		Inputs: daemonInputs(c, kind),
	}
}

// PodLabels returns all labels of the daemon's pods. A user's never replaces one of ours.
func (d Daemon) PodLabels(c *pass.Cluster) map[string]string {
	ours := map[string]string{
		LabelID:                        naming.LabelValue(d.ID),
		kube.LabelCluster:              c.Namespace,
		LabelType:                      string(d.Kind),
		"rook.io/operator-namespace":   c.Operator.Namespace,
		"app.kubernetes.io/name":       "ceph-" + string(d.Kind),
		"app.kubernetes.io/instance":   naming.LabelValue(d.ID),
		"app.kubernetes.io/component":  "cephclusters.ceph.rook.io",
		LabelPartOf:                    naming.LabelValue(c.Object.Name),
		"app.kubernetes.io/managed-by": "rook-ceph-operator",
		"app.kubernetes.io/created-by": "rook-ceph-operator",
	}
	if !d.Kind.IsNodeDaemon() {
		ours[string(d.Kind)] = naming.LabelValue(d.ID)
	}
	return kube.Merged(d.Inputs.Labels, ours, d.Labels, d.Selector)
}

// Deployment builds the daemon's Deployment.
func (d Daemon) Deployment(c *pass.Cluster) *appsv1.Deployment {
	pod := d.pod(c)
	deployment := &appsv1.Deployment{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: c.Namespace, Name: d.Name, OwnerReferences: d.Owners,
			Labels:      kube.Merged(d.PodLabels(c), VersionLabels(c)),
			Annotations: kube.Merged(d.Inputs.Annotations),
		},
		Spec: appsv1.DeploymentSpec{
			Replicas:             new(int32(1)),
			RevisionHistoryLimit: c.Settings.RevisionHistoryLimit,
			Selector:             &metav1.LabelSelector{MatchLabels: kube.Merged(d.Selector)},
			Strategy:             appsv1.DeploymentStrategy{Type: appsv1.RecreateDeploymentStrategyType},
			Template:             pod.Template(),
		},
	}
	if d.Replicas != nil {
		deployment.Spec.Replicas = new(*d.Replicas)
		deployment.Spec.Strategy = rollingUpdate()
	}
	return deployment
}

// Binding gives a ServiceAccount the "Role" or "ClusterRole" that has the binding's own name.
func Binding(meta metav1.ObjectMeta, roleKind, account string) *rbacv1.RoleBinding {
	return &rbacv1.RoleBinding{
		ObjectMeta: meta,
		RoleRef:    rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: roleKind, Name: meta.Name},
		Subjects:   []rbacv1.Subject{{Kind: rbacv1.ServiceAccountKind, Namespace: meta.Namespace, Name: account}},
	}
}

// TopologyLabels are the node labels that name CRUSH buckets, from the lowest level to the highest.
var TopologyLabels = []string{
	"topology.rook.io/chassis", "topology.rook.io/rack", "topology.rook.io/row", "topology.rook.io/pdu",
	"topology.rook.io/pod", "topology.rook.io/room", "topology.rook.io/datacenter",
	corev1.LabelTopologyZone, corev1.LabelTopologyRegion,
}

// AppLabels are those that all of a cluster's daemons of one kind have.
func AppLabels(namespace string, kind Kind) map[string]string {
	return map[string]string{kube.LabelApp: kind.App(), kube.LabelCluster: namespace}
}

// VersionLabels returns the labels that go on a Deployment and not on its pods.
func VersionLabels(c *pass.Cluster) map[string]string {
	return map[string]string{
		LabelCephVersion: c.Image.Version.String(),
		"rook-version":   naming.LabelValue("corvid-" + c.Operator.Version),
	}
}

func (d Daemon) pod(c *pass.Cluster) *Pod {
	pod := newPod(c, string(d.Kind), d.Inputs, d.PodLabels(c))
	pod.Spec.RestartPolicy = corev1.RestartPolicyAlways
	pod.Spec.ServiceAccountName = cmp.Or(map[Kind]string{Mgr: MgrAccount, OSD: OSDAccount, RGW: RGWAccount}[d.Kind], DefaultAccount)
	pod.MountConfig()
	pod.MountHostDirs()
	pod.addDaemonEnv()
	if !d.Kind.IsNodeDaemon() {
		pod.addProbes(d)
	}
	if slices.Contains(servers, d.Kind) {
		Grant(pod.Main(), capLowPorts)
	}
	if d.Shape != nil {
		d.Shape(pod)
	}
	pod.addLogCollector(d.Socket)
	return pod
}
