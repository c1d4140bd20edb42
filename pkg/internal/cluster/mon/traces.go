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
func (r *run) checkTraces(ctx context.Context, hasSecret, live bool) (pass.Report, error) {
	traces, err := r.objectTraces(ctx, live)
	if err != nil {
		return pass.Report{}, err
	}
	if status := r.Object.Status.Ceph.FSID; status != "" {
		traces = append(traces, "the fsid "+status+" in status")
	}
	if s := r.stored.Value; s.NamesUsed > 0 && (s.Founding == nil || len(s.Founding.Born) > 0) {
		traces = append(traces, "ConfigMap "+RecordName)
	}
	if !hasSecret {
		more, err := r.secretTraces(ctx, live)
		if err != nil {
			return pass.Report{}, err
		}
		traces = append(more, traces...)
	}
	switch {
	case len(traces) == 0:
		return pass.Report{}, nil
	case hasSecret:
		return r.reportNoEndpoints(r.endpoints.Mons != nil), nil
	}
	return pass.Blocked(ReasonIdentityLost, "Secret %s is missing, but a cluster has been here (%s), so no new fsid or key is made. "+
		"Restore the Secret from a backup (corvid identity import), or run corvid recover identity; work then resumes by itself",
		identity.SecretName, pass.Some(traces)), nil
}

func (r *run) objectTraces(ctx context.Context, live bool) ([]string, error) {
	listDeployments, listClaims := r.Kube.Deployments.List, r.Kube.Claims.List
	if live {
		listDeployments, listClaims = r.Kube.Deployments.ListLive, r.Kube.Claims.ListLive
	}
	deployments, deploymentsErr := listDeployments(ctx, r.Namespace, nil)
	claims, claimsErr := listClaims(ctx, r.Namespace, nil)
	var traces []string
	for _, deployment := range deployments {
		isDaemon := slices.Contains([]string{daemon.Mon.App(), daemon.Mgr.App(), daemon.OSD.App()}, deployment.Labels[kube.LabelApp])
		if isDaemon && deployment.Labels[labelCanary] == "" {
			traces = append(traces, "Deployment "+deployment.Name)
		}
	}
	for _, claim := range claims {
		id, ofMon := strings.CutPrefix(claim.Name, ObjectName(""))
		ours := r.stored.Value.unborn(id) || r.stored.Value.isRetired(id)
		if ofMon && !ours || claim.Labels[osdpod.LabelSet] != "" {
			traces = append(traces, "claim "+claim.Name)
		}
	}
	return traces, errors.Join(deploymentsErr, claimsErr)
}

// secretTraces are the objects that are only ever made after the Secret.
func (r *run) secretTraces(ctx context.Context, live bool) ([]string, error) {
	getConfigMap := r.Kube.ConfigMaps.Get
	if live {
		getConfigMap = r.Kube.ConfigMaps.Live
	}
	var traces []string
	_, found, err := getConfigMap(ctx, r.Namespace, identity.EndpointsName)
	if found {
		traces = append(traces, "ConfigMap "+identity.EndpointsName)
	}
	for _, name := range []string{identity.MonsKeyringName, identity.AdminKeyringName, daemon.MonHostSecret} {
		_, found, secretErr := r.Kube.Secrets.Get(ctx, r.Namespace, name)
		if err = errors.Join(err, secretErr); found {
			traces = append(traces, "Secret "+name)
		}
	}
	return traces, err
}
