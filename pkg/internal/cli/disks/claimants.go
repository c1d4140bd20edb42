package disks

import (
	"context"
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/cli/session"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/osdremoval"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
)

// diskClaimants is everybody who may still need a disk.
type diskClaimants struct {
	namespace, fsid string
	clusters        []*cephv1.CephCluster
	// osds are the OSD Deployments of all namespaces, and local those pinned to the disk's node.
	osds, local []*appsv1.Deployment
}

// checkNoOSDNeeds looks for those that need the disk and of which this cluster's Ceph knows nothing.
func checkNoOSDNeeds(ctx context.Context, s *session.Session, c *pass.Cluster, node *corev1.Node, seen disk.Sighting) (err error) {
	if !slices.ContainsFunc(seen.All(), mayHoldOSD) {
		return nil
	}
	who := diskClaimants{namespace: s.Namespace, fsid: c.FSID}
	if who.clusters, err = s.Kube.Clusters.ListLive(ctx, "", nil); err != nil {
		return fmt.Errorf("look for clusters that use the disk: %w", err)
	}
	if who.osds, err = s.Kube.Deployments.ListLive(ctx, "", labels.Set{kube.LabelApp: daemon.OSD.App()}); err != nil {
		return fmt.Errorf("look for OSDs that use the disk: %w", err)
	}
	for _, d := range who.osds {
		if d.Spec.Template.Spec.NodeSelector[c.Settings.HostnameLabel] == c.Hostname(node) {
			who.local = append(who.local, d)
		}
	}
	for _, d := range seen.All() {
		if err := who.objection(d); err != nil {
			return err
		}
	}
	return nil
}

// mayHoldOSD includes what hides a label: LVM, LUKS, and a label that is damaged.
func mayHoldOSD(d disk.Disk) bool {
	if g := d.Group; g != nil && disk.IsCephGroup(g.Name) && g.Untagged == 0 { // its volumes' tags hide nothing
		return false
	}
	return d.Label != nil ||
		slices.Contains([]string{disk.SignatureBlueStore, disk.SignatureUnknown, disk.SignatureLVM, disk.SignatureLUKS}, d.Signature)
}

func (who diskClaimants) objection(d disk.Disk) error {
	if d.Label == nil {
		for _, osd := range who.local {
			if mayHoldOSD(d) && osd.Status.ReadyReplicas == 0 && (session.WantedReplicas(osd) > 0 || kube.Paused(osd)) {
				return fmt.Errorf("%s holds %s, which may be the data of %s/%s, an OSD of this node that is down; "+
					"bring that OSD back or remove it first",
					d.Name, d.Signature, osd.Namespace, osd.Name)
			}
		}
		return nil
	}
	for _, cluster := range who.clusters {
		// A copy of this cluster, or an external client of it, shows its fsid too.
		if fsid := cluster.Status.Ceph.FSID; fsid != who.fsid && fsid != "" && fsid == d.Label.FSID {
			return fmt.Errorf("%s belongs to the cluster in namespace %s; ask that one, with -n %[2]s", d.Name, cluster.Namespace)
		}
	}
	for _, osd := range who.osds {
		if osd.Namespace != who.namespace && osdremoval.UUIDOf(osd) == d.Label.UUID {
			return fmt.Errorf("%s belongs to %s in namespace %s; ask that cluster, with -n %[3]s", d.Name, osd.Name, osd.Namespace)
		}
	}
	return nil
}
