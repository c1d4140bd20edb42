// Package external follows a Ceph cluster that runs elsewhere. It sends that cluster no command.
package external

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/identity"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// The reasons of an external cluster.
const (
	// ReasonInputMissing means that the Secret or the ConfigMap that describes an external cluster does not exist.
	ReasonInputMissing pass.Reason = "InputMissing"
	// ReasonInputDamaged means that the Secret or the ConfigMap of an external cluster holds a value that cannot be used.
	ReasonInputDamaged pass.Reason = "InputDamaged"
	// ReasonInputDeleted means that the Secret or the ConfigMap of an external cluster has been deleted, and is kept by its finalizer.
	ReasonInputDeleted pass.Reason = "InputDeleted"
	// ReasonUnreachable means that no mon of an external cluster answers.
	ReasonUnreachable pass.Reason = "ExternalUnreachable"
	// ReasonKeyRefused means that an external cluster refuses the imported user.
	ReasonKeyRefused pass.Reason = "KeyRefused"
	// ReasonWrongCluster means that the imported addresses lead to a cluster with another fsid.
	ReasonWrongCluster pass.Reason = "WrongCluster"
)

// recheck lets status follow a failure whose cause has changed.
const recheck = 15 * time.Second

// Sync keeps the stored mon addresses, and what follows from them, as the external cluster has them.
func Sync(ctx context.Context, c *pass.Cluster) (pass.Report, error) {
	id, err := identity.Load(ctx, c.Kube, c.Namespace)
	switch {
	case identity.IsAbsent(err):
		return pass.Blocked(ReasonInputMissing, "%s in namespace %s; create it, as Rook's import script does", err, c.Namespace), nil
	case identity.IsDamaged(err):
		return pass.Blocked(ReasonInputDamaged, "The %s; correct it", err), nil
	case err != nil:
		return pass.Report{}, err
	case len(id.Endpoints.Mons) == 0:
		return pass.Blocked(ReasonInputDamaged, `The key "data" of ConfigMap %s lists no mon; give it one, as in a=10.0.0.1:6789`,
			identity.EndpointsName), nil
	}
	deleting, err := identity.Protect(ctx, c)
	if err != nil {
		return pass.Report{}, err
	}
	// A view from before the Secret was changed tells of another cluster.
	view := c.View
	if view != nil && !strings.EqualFold(view.FSID, id.FSID) {
		view = nil
	}
	report := unconnected(c, id).RetryIn(recheck)
	if view != nil {
		if id.Endpoints, err = followMons(ctx, c, id.Endpoints, view.Quorum); err != nil {
			return pass.Report{}, err
		}
		report = pass.Done("Connected as %s to the mons %s", id.User, pass.Some(id.Endpoints.IDs()))
	}
	for _, object := range deleting {
		report = report.Warn(ReasonInputDeleted,
			"%s is being deleted, and only its finalizer %s keeps it; to replace it, remove the finalizer", object, identity.Finalizer)
	}
	if c.Spec.CephVersion.Image != "" { // only then can filesystems and object stores run daemons here
		err = identity.PublishMonHost(ctx, c, id.Endpoints)
	}
	return report, errors.Join(err, publishMgrs(ctx, c, view))
}

func unconnected(c *pass.Cluster, id identity.Identity) pass.Report {
	tried := strings.Join(id.Endpoints.Addresses(), ", ")
	switch err := c.CephError; {
	case err == nil:
		return pass.Waiting(pass.ReasonWaitingForCeph, "Connecting to the mons at %s", tried)
	case errors.Is(err, ceph.ErrWrongCluster):
		return pass.Blocked(ReasonWrongCluster, "%s; correct the fsid in Secret %s, or the addresses in ConfigMap %s",
			err, identity.SecretName, identity.EndpointsName)
	case ceph.IsDenied(err):
		return pass.Blocked(ReasonKeyRefused,
			"The mons at %s refuse %s; correct its key in Secret %s, and give it at least the mon cap 'allow r'",
			tried, id.User, identity.SecretName)
	}
	return pass.Blocked(ReasonUnreachable, "No mon answers at %s, and that list is kept; check the network and the cluster's quorum, "+
		"and if every mon has moved, put a new address in ConfigMap %s", tried, identity.EndpointsName)
}

func followMons(ctx context.Context, c *pass.Cluster, stored identity.Endpoints, quorum ceph.Quorum) (identity.Endpoints, error) {
	next := endpointsOf(quorum, stored, c.Spec.Network.RequiresMsgr2())
	if len(next.Mons) == 0 || next.Equal(stored) {
		return stored, nil
	}
	return next, identity.SaveEndpoints(ctx, c, next)
}

// endpointsOf lists the monmap. Whoever imported only msgr2 addresses keeps getting those.
func endpointsOf(quorum ceph.Quorum, stored identity.Endpoints, msgr2 bool) identity.Endpoints {
	msgr2 = msgr2 || !slices.ContainsFunc(stored.Addresses(), func(address string) bool { return !strings.HasSuffix(address, ":3300") })
	next := identity.Endpoints{Mons: map[string]string{}, MaxID: stored.MaxID}
	for _, mon := range quorum.Mons {
		address := mon.Address()
		if msgr2 && mon.V2 != "" {
			address = mon.V2
		}
		// A name that the ConfigMap could not hold would cut us off from all the other mons.
		entry, err := identity.ParseEndpoints(map[string]string{"data": mon.Name + "=" + address})
		if err != nil || entry.Mons[mon.Name] != address || slices.Contains(next.Addresses(), address) {
			continue
		}
		next.Mons[mon.Name], next.MaxID = address, max(next.MaxID, entry.MaxID)
	}
	next.OutOfQuorum = slices.DeleteFunc(quorum.Out(), func(name string) bool { return next.Mons[name] == "" })
	return next
}
