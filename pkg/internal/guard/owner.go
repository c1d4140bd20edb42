package guard

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

// Owner is the CephCluster that an fsid belongs to.
type Owner struct {
	FSID      string `json:"fsid"`
	Namespace string `json:"namespace"`
	// Name is empty if the namespace held the identity and no CephCluster.
	Name string `json:"name,omitempty"`
}

func (o Owner) String() string {
	if o.Name == "" {
		return "the identity in namespace " + o.Namespace
	}
	return "CephCluster " + o.Namespace + "/" + o.Name
}

// OwnerRecord says whose a namespace's fsid is. Copied to another namespace, it tells on the copy. A copy gets one
// too, and so stays a copy whatever becomes of the first.
var OwnerRecord = kube.Record[Owner]{Name: "corvid-owner", Version: 1}

// FSIDIn returns the fsid in an identity's Secret, however damaged its keys may be.
func FSIDIn(secret *corev1.Secret) string {
	return strings.ToLower(strings.TrimSpace(string(secret.Data["fsid"])))
}

// claimant is a namespace that shows an fsid. A restore can bring back any object, but not its time of creation.
type claimant struct {
	Owner
	recorded bool
	// These say since when it has had a mon's Deployment and the Secret, and are zero for never.
	monsSince, secretSince time.Time
}

func compareClaimants(a, b *claimant) int {
	earlier := func(a, b time.Time) int {
		if a.IsZero() || b.IsZero() {
			return b.Compare(a)
		}
		return a.Compare(b)
	}
	switch {
	case a.recorded && !b.recorded:
		return -1
	case b.recorded && !a.recorded:
		return 1
	}
	return cmp.Or(earlier(a.monsSince, b.monsSince), earlier(a.secretSince, b.secretSince), cmp.Compare(a.Namespace, b.Namespace))
}

// OwnerOf says whose an fsid is that a namespace shows. It asks the server about all namespaces, watched or not.
// The owner is the one on record, else the one that had mons first, else the one that had the Secret first.
func OwnerOf(ctx context.Context, client *kube.Client, namespace, fsid string) (Owner, error) {
	own, err := OwnerRecord.LoadLive(ctx, client, namespace)
	if err != nil {
		return Owner{}, err
	}
	if own.Value.FSID == fsid && own.Value.Namespace != namespace {
		return own.Value, nil
	}
	shown, err := claimantsOf(ctx, client, namespace, fsid)
	if err != nil {
		return Owner{}, err
	}
	first := shown[namespace]
	first.recorded = own.Value.FSID == fsid
	for _, other := range shown {
		if other.Namespace == namespace {
			continue
		}
		record, err := OwnerRecord.LoadLive(ctx, client, other.Namespace)
		if err != nil {
			return Owner{}, fmt.Errorf("namespace %s shows cluster %s too: %w", other.Namespace, fsid, err)
		}
		other.recorded = record.Value.FSID == fsid
		if isCopy := other.recorded && record.Value.Namespace != other.Namespace; !isCopy && compareClaimants(other, first) < 0 {
			first = other
		}
	}
	return first.Owner, nil
}

// claimantsOf returns the asking namespace, and each other that shows the fsid and is not just a client of that cluster.
func claimantsOf(ctx context.Context, client *kube.Client, asking, fsid string) (map[string]*claimant, error) {
	byName := metav1.ListOptions{FieldSelector: "metadata.name=" + identitySecretName}
	secrets, secretsErr := client.Core.CoreV1().Secrets("").List(ctx, byName)
	mons, monsErr := client.Deployments.ListLive(ctx, "", labels.Set{kube.LabelApp: "rook-ceph-mon"})
	clusters, clustersErr := client.Clusters.ListLive(ctx, "", nil)
	if err := errors.Join(secretsErr, monsErr, clustersErr); err != nil {
		return nil, fmt.Errorf("look for other namespaces with cluster %s: %w", fsid, err)
	}
	shown := map[string]*claimant{}
	in := func(namespace string) *claimant {
		if shown[namespace] == nil {
			shown[namespace] = &claimant{Owner: Owner{FSID: fsid, Namespace: namespace}}
		}
		return shown[namespace]
	}
	in(asking)
	for _, secret := range secrets.Items {
		// An external cluster's Secret has no key for the mons, or that key's own name in its place.
		monKey := strings.TrimSpace(string(secret.Data["mon-secret"]))
		if secret.Name == identitySecretName && FSIDIn(&secret) == fsid && monKey != "" && monKey != "mon-secret" {
			in(secret.Namespace).secretSince = secret.CreationTimestamp.Time
		}
	}
	hasFSID := func(c corev1.Container) bool { return slices.Contains(c.Args, "--fsid="+fsid) }
	for _, mon := range mons {
		if slices.ContainsFunc(mon.Spec.Template.Spec.Containers, hasFSID) {
			if c, made := in(mon.Namespace), mon.CreationTimestamp.Time; c.monsSince.IsZero() || made.Before(c.monsSince) {
				c.monsSince = made
			}
		}
	}
	for _, cluster := range clusters {
		switch known := shown[cluster.Namespace]; {
		case cluster.Spec.External.Enable:
			if known != nil && known.monsSince.IsZero() && known.Name == "" && cluster.Namespace != asking {
				delete(shown, cluster.Namespace)
			}
		case known != nil || cluster.Status.Ceph.FSID == fsid:
			if c := in(cluster.Namespace); c.Name == "" || cluster.Status.Ceph.FSID == fsid {
				c.Name = cluster.Name
			}
		}
	}
	return shown, nil
}

// ownsFSID holds if the cluster is this namespace's, and not a copy of another's.
func ownsFSID(ctx context.Context, client *kube.Client, namespace, fsid string) check {
	return func() (string, error) {
		if fsid == "" {
			return "", nil // it reaches nothing outside its namespace
		}
		owner, err := OwnerOf(ctx, client, namespace, fsid)
		if owner.Namespace != namespace {
			return fmt.Sprintf("cluster %s belongs to %s, and namespace %s holds only a copy", fsid, owner, namespace), err
		}
		return "", err
	}
}
