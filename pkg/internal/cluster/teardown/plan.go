package teardown

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/corvid-operator/corvid/pkg/internal/cluster/identity"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdpod"
)

// PlanName is the ConfigMap that exists once the erasure of a cluster has begun.
const PlanName = "corvid-cleanup"

var planRecord = kube.Record[plan]{Name: PlanName, Version: 1}

// plan is the intent to erase a cluster. It is stored before the first daemon stops, since the daemons tell where the data is.
type plan struct {
	// Cluster is the CephCluster whose deletion this is. The plan binds no other.
	Cluster  types.UID `json:"cluster"`
	FSID     string    `json:"fsid"`
	MonKeyID string    `json:"monKeyID,omitempty"`
	DataDir  string    `json:"dataDir,omitempty"`
	// Left are the places that have yet to be erased.
	Left []place `json:"left,omitempty"`
}

// place is what one Job erases: a host, a mon's claim, or the claims of one OSD.
type place struct {
	Host      string   `json:"host,omitempty"`
	MonClaim  string   `json:"monClaim,omitempty"`
	OSDClaims []string `json:"osdClaims,omitempty"`
}

func (p place) claims() []string {
	if p.MonClaim != "" {
		return []string{p.MonClaim}
	}
	return p.OSDClaims
}

func (p place) name() string {
	if p.Host != "" {
		return p.Host
	}
	return p.claims()[0]
}

func (p place) String() string {
	if p.Host != "" {
		return "node " + p.Host
	}
	return "claim " + p.name()
}

// loadPlan returns nil unless the data is to be erased. It asks the server whether that is still wanted.
func loadPlan(ctx context.Context, c *pass.Cluster) (*kube.Stored[plan], error) {
	live, found, err := c.Kube.Clusters.Live(ctx, c.Namespace, c.Object.Name)
	if err != nil {
		return nil, err
	}
	if !found || live.UID != c.Object.UID || live.DeletionTimestamp == nil {
		return nil, errors.New("the deleted CephCluster has gone meanwhile")
	}
	stored, err := planRecord.LoadLive(ctx, c.Kube, c.Namespace)
	if err != nil {
		return nil, err
	}
	if !live.Spec.CleanupPolicy.DestroysData() || live.Spec.External.Enable || c.Spec.External.Enable {
		return nil, abandon(ctx, c, stored)
	}
	if stored.Value.Cluster == c.Object.UID {
		return stored, nil
	}
	if stored.Value, err = makePlan(ctx, c); err != nil {
		return nil, err
	}
	return stored, stored.Save(ctx)
}

// abandon stops an erasure whose confirmation was taken back.
func abandon(ctx context.Context, c *pass.Cluster, stored *kube.Stored[plan]) error {
	if !stored.Found() {
		return nil
	}
	if err := deleteLive(ctx, c, c.Kube.Jobs, cleanupLabels(c), func(*batchv1.Job) bool { return true }); err != nil {
		return err
	}
	return stored.Delete(ctx)
}

func makePlan(ctx context.Context, c *pass.Cluster) (plan, error) {
	credentials, err := identity.LoadCredentials(ctx, c.Kube, c.Namespace)
	if err != nil && !identity.IsAbsent(err) && !identity.IsDamaged(err) {
		return plan{}, err
	}
	p := plan{Cluster: c.Object.UID, FSID: cmp.Or(credentials.FSID, c.Object.Status.Ceph.FSID), DataDir: c.Spec.DataDirHostPath}
	if p.FSID == "" {
		return p, nil // nothing can be known as this cluster's
	}
	if credentials.MonKey != "" {
		p.MonKeyID = daemon.KeyID(credentials.MonKey)
	}
	hosts, err := hostsOf(ctx, c)
	if err != nil {
		return plan{}, err
	}
	for _, host := range hosts {
		p.Left = append(p.Left, place{Host: host})
	}
	claims, err := c.Kube.Claims.ListLive(ctx, c.Namespace, nil)
	p.Left = append(p.Left, claimPlaces(claims)...)
	return p, err
}

// IsDaemonsClaim reports whether a claim is a mon's or an OSD's.
func IsDaemonsClaim[T metav1.Object](claim T) bool {
	return claim.GetLabels()[osdpod.LabelSet] != "" || claim.GetLabels()[kube.LabelApp] == daemon.Mon.App()
}

func claimPlaces(claims []*corev1.PersistentVolumeClaim) []place {
	var places []place
	osds := map[string][]string{}
	for _, claim := range claims {
		switch {
		case !IsDaemonsClaim(claim) || claim.Spec.VolumeName == "" || claim.DeletionTimestamp != nil:
		case claim.Labels[osdpod.LabelSet] == "":
			places = append(places, place{MonClaim: claim.Name})
		case claim.Spec.VolumeMode != nil && *claim.Spec.VolumeMode == corev1.PersistentVolumeBlock:
			osd := claim.Labels[osdpod.LabelSet] + "/" + claim.Labels[osdpod.LabelSetIndex]
			osds[osd] = append(osds[osd], claim.Name)
		}
	}
	for _, osd := range slices.Sorted(maps.Keys(osds)) {
		places = append(places, place{OSDClaims: osds[osd]})
	}
	return places
}
