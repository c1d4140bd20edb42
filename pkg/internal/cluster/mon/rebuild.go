package mon

import (
	"context"
	"strings"

	"github.com/corvid-operator/corvid/pkg/internal/cluster/identity"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// rebuildEndpoints makes the lost ConfigMap from the mons' Deployments. That is enough to connect,
// and the next pass corrects it from the monmap.
func (r *run) rebuildEndpoints(ctx context.Context) (pass.Report, error) {
	endpoints := r.deployedEndpoints()
	if len(endpoints.Mons) == 0 {
		return r.reportNoEndpoints(false), nil
	}
	if err := identity.CreateEndpoints(ctx, r.Cluster, endpoints); err != nil {
		return pass.Report{}, err
	}
	r.Announce(ctx, ReasonEndpointsRebuilt,
		"ConfigMap "+identity.EndpointsName+" was lost, and has been rebuilt from mons "+strings.Join(endpoints.IDs(), ", "))
	return again, nil
}

func (r *run) deployedEndpoints() identity.Endpoints {
	s := r.stored.Value
	var mons []mon
	for id := range r.objects.deployments {
		m := r.objects.deployedMon(r.Cluster, id)
		if m.Address != "" && !s.isRetired(id) && !s.isPending(id) {
			mons = append(mons, m)
		}
	}
	return endpointsOf(mons, s.NamesUsed)
}

func (r *run) reportNoEndpoints(exists bool) pass.Report {
	if exists {
		return pass.Blocked(ReasonIdentityDamaged,
			`Key "data" of ConfigMap %s lists no mon, though the cluster has had mons. Restore it from a backup`, identity.EndpointsName)
	}
	return pass.Blocked(ReasonIdentityLost,
		"Secret %s holds the identity of cluster %s, but ConfigMap %s and the mons' Deployments are gone, and corvid will not "+
			"start an empty cluster under that fsid. Restore the ConfigMap from a backup (corvid identity import)",
		identity.SecretName, r.FSID, identity.EndpointsName)
}
