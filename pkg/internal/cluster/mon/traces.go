package mon

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/corvid-operator/corvid/pkg/internal/cluster/identity"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdpod"
)

// checkTraces is done only if nothing in the namespace speaks of an earlier cluster.
func (b bootstrap) checkTraces(ctx context.Context, live bool) (pass.Report, error) {
	traces, err := b.objectTraces(ctx, live)
	if err != nil {
		return pass.Report{}, err
	}
	if status := b.Object.Status.Ceph.FSID; status != "" {
		traces = append(traces, "the fsid "+status+" in status")
	}
	if s := b.stored.Value; s.NamesUsed > 0 && (s.Bootstrap == nil || len(s.Bootstrap.Joined) > 0) {
		traces = append(traces, "ConfigMap "+RecordName)
	}
	if !b.hasSecret {
		more, err := b.secretTraces(ctx, live)
		if err != nil {
			return pass.Report{}, err
		}
		traces = append(more, traces...)
	}
	switch {
	case len(traces) == 0:
		return pass.Report{}, nil
	case b.hasSecret:
		return b.reportNoEndpoints(b.endpoints.Mons != nil), nil
	}
	return pass.Blocked(ReasonIdentityLost, "Secret %s is missing, but a cluster has been here (%s), so no new fsid or key is made. "+
		"Restore the Secret from a backup (corvid identity import), or run corvid recover identity; work then resumes by itself",
		identity.SecretName, pass.Some(traces)), nil
}

func (b bootstrap) objectTraces(ctx context.Context, live bool) ([]string, error) {
	listDeployments, listClaims := b.Kube.Deployments.List, b.Kube.Claims.List
	if live {
		listDeployments, listClaims = b.Kube.Deployments.ListLive, b.Kube.Claims.ListLive
	}
	deployments, deploymentsErr := listDeployments(ctx, b.Namespace, nil)
	claims, claimsErr := listClaims(ctx, b.Namespace, nil)
	var traces []string
	for _, deployment := range deployments {
		isDaemon := slices.Contains([]string{daemon.Mon.App(), daemon.Mgr.App(), daemon.OSD.App()}, deployment.Labels[kube.LabelApp])
		if isDaemon && deployment.Labels[labelCanary] == "" {
			traces = append(traces, "Deployment "+deployment.Name)
		}
	}
	for _, claim := range claims {
		id, ofMon := strings.CutPrefix(claim.Name, ObjectName(""))
		ours := b.stored.Value.neverJoined(id) || b.stored.Value.isRetired(id)
		if ofMon && !ours || claim.Labels[osdpod.LabelSet] != "" {
			traces = append(traces, "claim "+claim.Name)
		}
	}
	return traces, errors.Join(deploymentsErr, claimsErr)
}

// secretTraces are the objects that are only ever made after the Secret.
func (b bootstrap) secretTraces(ctx context.Context, live bool) ([]string, error) {
	getConfigMap := b.Kube.ConfigMaps.Get
	if live {
		getConfigMap = b.Kube.ConfigMaps.Live
	}
	var traces []string
	_, found, err := getConfigMap(ctx, b.Namespace, identity.EndpointsName)
	if found {
		traces = append(traces, "ConfigMap "+identity.EndpointsName)
	}
	for _, name := range []string{identity.MonsKeyringName, identity.AdminKeyringName, daemon.MonHostSecret} {
		_, found, secretErr := b.Kube.Secrets.Get(ctx, b.Namespace, name)
		if err = errors.Join(err, secretErr); found {
			traces = append(traces, "Secret "+name)
		}
	}
	return traces, err
}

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

const planLostHint = ". If the cluster has never run, ConfigMap " + RecordName + " was put back or lost while it was founded"

func (r *run) reportNoEndpoints(exists bool) pass.Report {
	if exists {
		return pass.Blocked(ReasonIdentityDamaged,
			`Key "data" of ConfigMap %s lists no mon, though the cluster has had mons. Restore it from a backup`, identity.EndpointsName)
	}
	report := pass.Blocked(ReasonIdentityLost,
		"Secret %s holds the identity of cluster %s, but ConfigMap %s and the mons' Deployments are gone, and corvid will not "+
			"start an empty cluster under that fsid. Restore the ConfigMap from a backup (corvid identity import)",
		identity.SecretName, r.FSID, identity.EndpointsName)
	if r.Object.Status.Ceph.FSID == "" {
		report.Message += planLostHint
	}
	return report
}
