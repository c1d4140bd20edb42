package mon

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/corvid-operator/corvid/pkg/internal/cluster/identity"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

func (r pendingMon) describeOldStores() string {
	if r.OnClaim {
		return fmt.Sprintf("the volume of claim %s holds the store of an earlier mon", ObjectName(r.ID))
	}
	return fmt.Sprintf("%s on node %s holds the store of an earlier mon", pass.Some(r.OldStores), r.Host)
}

// heldByOldStore reports whether a first mon has to stay as it was planned, whatever the spec says now,
// so that the store which it has found is not forgotten.
func (b bootstrap) heldByOldStore(ctx context.Context, m pendingMon) (bool, error) {
	if !m.onOldClaim() || b.policy.claimTemplate(m.Node.Zone) != nil {
		return len(m.OldStores) > 0 && !b.policy.moved(m), nil
	}
	// With no template, no new claim will be surveyed in this one's place.
	_, found, err := b.Kube.Claims.Live(ctx, b.Namespace, ObjectName(m.ID))
	return found, err
}

// reportOldStores is done if no first mon has found a store. It advises removal only of one that no other cluster can be using.
func (b bootstrap) reportOldStores(ctx context.Context, firstMons []pendingMon) pass.Report {
	var found []string
	onHost := false
	for _, m := range firstMons {
		if len(m.OldStores) > 0 {
			found, onHost = append(found, m.describeOldStores()), onHost || !m.OnClaim
		}
	}
	if len(found) == 0 {
		return pass.Report{}
	}
	advice := fmt.Sprintf("To bring the old cluster back, restore Secret %s and ConfigMap %s (corvid identity import). "+
		"To start afresh, remove that directory",
		identity.SecretName, identity.EndpointsName)
	if onHost {
		const keep = "Leave the directory as it is, and choose another dataDirHostPath for this cluster"
		if others, err := b.sharersOfDataDir(ctx); err != nil {
			advice = fmt.Sprintf("Another CephCluster may be using it, and they cannot be listed (%v). %s", err, keep)
		} else if len(others) > 0 {
			advice = fmt.Sprintf("CephCluster %s has the same dataDirHostPath, so its mons may be using that store. %s",
				pass.Some(others), keep)
		}
	}
	return pass.Blocked(ReasonOldMonStore, "No new cluster is made, because %s. %s", strings.Join(found, "; "), advice).
		RetryIn(surveyAgain / 3)
}

// sharersOfDataDir names the clusters of other namespaces that have this one's dataDirHostPath.
// One that is being deleted counts, since its mons run until it has gone.
func (b bootstrap) sharersOfDataDir(ctx context.Context) ([]string, error) {
	clusters, err := b.Kube.Clusters.ListLive(ctx, "", nil)
	var names []string
	for _, other := range clusters {
		if other.Namespace != b.Namespace && !other.Spec.External.Enable && path.Clean(other.Spec.DataDirHostPath) == b.policy.dataDir {
			names = append(names, other.Namespace+"/"+other.Name)
		}
	}
	slices.Sort(names)
	return names, err
}
