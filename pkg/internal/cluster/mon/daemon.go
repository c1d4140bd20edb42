package mon

import (
	"context"
	"fmt"
	"path"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/identity"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/kube/naming"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/monpod"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

const (
	labelMon        = string(daemon.Mon)
	labelMonCluster = "mon_cluster"
	labelCanary     = "mon_canary"
	labelZone       = "zone"
	// labelReplaces lets a new mon share a node with the one that it replaces.
	labelReplaces = "corvid/replaces"

	dataVolume = "ceph-daemon-data"
)

// hostDir is a mon's directory under dataDirHostPath.
func hostDir(id string) string {
	if strings.Contains(id, "mon") {
		return id
	}
	return "mon-" + id
}

func selector(namespace, id string) map[string]string {
	return map[string]string{
		kube.LabelApp: daemon.Mon.App(), kube.LabelCluster: namespace, labelMonCluster: namespace, labelMon: id, daemon.LabelID: id,
	}
}

// Daemons lists the mons for the restart gate. It writes nothing.
func Daemons(ctx context.Context, c *pass.Cluster) ([]daemon.Daemon, error) {
	r, err := read(ctx, c)
	if identity.IsAbsent(err) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	mons, _ := r.objects.mons(c, r.endpoints, r.stored.Value)
	// A pending mon whose pod cannot run may be published only after a corrected spec has reached it.
	if startedMon := r.stored.Value.startedMon(); startedMon != nil && r.endpoints.Mons[startedMon.ID] == "" {
		mons = append(mons, startedMon.mon)
	}
	return sliceutil.Map(mons, r.daemon), nil
}

// daemon keeps a mon's own kind of network and storage, whatever the spec says now: only a replacement changes those.
func (r *run) daemon(m mon) daemon.Daemon {
	d := daemon.New(r.Cluster, daemon.Mon, m.ID)
	d.Selector = selector(r.Namespace, m.ID)
	d.Labels["mon_daemon"] = "true"
	if m.Node.Zone != "" {
		d.Labels[labelZone] = m.Node.Zone
	}
	if m.OnClaim {
		d.Labels["pvc_name"] = ObjectName(m.ID)
	}
	if claim := r.objects.claims[m.ID]; m.OnClaim && claim != nil {
		d.Labels["pvc_size"] = naming.LabelValue(claim.Spec.Resources.Requests.Storage().String())
	}
	replaced := ""
	if c := r.stored.Value.Change; c != nil && c.Add != nil && c.Add.ID == m.ID && c.Remove != "" {
		replaced, d.Labels[labelReplaces] = c.Remove, c.Remove
	}
	d.Inputs.HostNetwork, d.Inputs.Key = m.HostNetwork, daemon.KeyID(r.credentials.MonKey)
	d.Inputs.Placement = placement(r.Cluster, m)
	if m.pinned() {
		d.Inputs.Placement = cephv1.Placement{Tolerations: d.Inputs.Placement.Tolerations}
	} else if r.policy.AllowMultiplePerNode {
		d.Inputs.Add("allowMultiplePerNode", "true")
	}
	d.Shape = func(pod *daemon.Pod) {
		shapeContainer(r.Cluster, pod, m)
		shapeHome(r.Cluster, pod, m, replaced)
	}
	d.MayStop = func(ctx context.Context) (string, error) {
		if why, err := changeUnderWay(ctx, r.Cluster); why != "" || err != nil {
			return why, err
		}
		return r.whyKeyIsOutdated(ctx)
	}
	return d
}

func placement(c *pass.Cluster, m mon) cephv1.Placement {
	role := string(daemon.Mon)
	if _, given := c.Spec.Placement["arbiter"]; given && policyOf(c).isArbiter(m.Node.Zone) {
		role = "arbiter"
	}
	return daemon.InputsFor(c, role).Placement
}

func shapeContainer(c *pass.Cluster, pod *daemon.Pod, m mon) {
	args := []string{"mon", "run", "--id=" + m.ID, "--fsid=" + c.FSID, "--address=" + m.Address}
	if !m.HostNetwork {
		args = append(args, "--pod-ips=$(POD_IPS)")
	}
	args = append(append(args, "--"), pod.CephFlags(m.ID)...)
	args = append(args, "--public-addr="+monpod.CephAddress(m.ip(), m.msgr2Only()))
	if m.msgr2Only() {
		args = append(args, "--ms-bind-msgr1=false")
	}
	if m.Node.Zone != "" {
		args = append(args, fmt.Sprintf("--set-crush-location=%s=%s", policyOf(c).crushType(), daemon.Literal(m.Node.Zone)))
	}
	pod.Agent(args...)
	pod.MountKeyring(identity.MonsKeyringName)
	main := pod.Main()
	main.Ports = ports(m.msgr2Only())
	main.Env = append(main.Env, daemon.FieldEnv("POD_IPS", "status.podIPs"), seedEnv(m.ID))
}

func shapeHome(c *pass.Cluster, pod *daemon.Pod, m mon, replaced string) {
	if m.OnClaim {
		mount := corev1.VolumeMount{Name: dataVolume, MountPath: monpod.DataDir(m.ID), SubPath: "data"}
		pod.Mount(mount, daemon.ClaimSource(ObjectName(m.ID)))
	} else {
		pod.MountHostPath(dataVolume, path.Join(c.Spec.DataDirHostPath, hostDir(m.ID), "data"), monpod.DataDir(m.ID))
	}
	if m.Node.Hostname != "" {
		pod.PinTo(m.Node.Hostname)
		return
	}
	pod.LeaveUnreachableNode()
	spread(c, pod, m)
	editSelectors(&pod.Spec, func(peers *metav1.LabelSelector) {
		exclude(peers, labelReplaces, m.ID)
		exclude(peers, labelMon, replaced)
	})
}

// crushType is the CRUSH level that a zone is: the part of its label after the slash.
func (p policy) crushType() string { return path.Base(p.ZoneLabel()) }

// changeUnderWay keeps the gate from stopping a mon while the majority needed is about to move.
func changeUnderWay(ctx context.Context, c *pass.Cluster) (string, error) {
	stored, err := record.Load(ctx, c.Kube, c.Namespace)
	if err != nil {
		return "", err
	}
	if change := stored.Value.Change; change != nil && (change.Add == nil || change.Add.placed()) {
		return "the mons are changing: " + change.describe(), nil
	}
	return "", nil
}
