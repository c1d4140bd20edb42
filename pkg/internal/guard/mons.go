package guard

import (
	"context"
	"errors"
	"fmt"
	"net"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

const (
	monAppLabel      = "rook-ceph-mon"
	monEndpointsName = "rook-ceph-mon-endpoints"
	monRollCallKey   = "corvid/mon-roll-call"
	// monReadTimeout is short because callers hold the mutex on mon scheduling, and mons in an election answer nobody.
	monReadTimeout = 3 * time.Second
)

var errMonsSilent = errors.New("the mons do not answer")

func monObjectName(id string) string { return monAppLabel + "-" + id }

// liveMonmap reads the monmap, and fails unless it is this cluster's.
func liveMonmap(ctx context.Context, c *pass.Cluster) (ceph.Quorum, error) {
	if c.Ceph == nil {
		return ceph.Quorum{}, errMonsSilent
	}
	ctx, cancel := context.WithTimeout(ctx, monReadTimeout)
	defer cancel()
	quorum, err := c.Ceph.Quorum(ctx)
	if err == nil && !strings.EqualFold(quorum.FSID, c.FSID) {
		err = fmt.Errorf("%w: their fsid is %s, not %s", ceph.ErrWrongCluster, quorum.FSID, c.FSID)
	}
	return quorum, err
}

// publishedMons maps each mon that the endpoints list now to its host:port.
func publishedMons(ctx context.Context, c *pass.Cluster) (map[string]string, error) {
	endpoints, found, err := c.Kube.ConfigMaps.Live(ctx, c.Namespace, monEndpointsName)
	if !found {
		return nil, err
	}
	mons := map[string]string{}
	for entry := range strings.SplitSeq(endpoints.Data["data"], ",") {
		if id, address, _ := strings.Cut(strings.TrimSpace(entry), "="); id != "" {
			mons[id] = address
		}
	}
	return mons, nil
}

// RemoveMon takes a mon out of the monmap. seen is the reading from which the caller decided that.
//
// Proof: the monmap and the quorum are still as seen. If the mon is in quorum, the others there are a majority
// without it, and have just shown that they are alive.
func RemoveMon(ctx context.Context, c *pass.Cluster, id string, seen ceph.Quorum) error {
	err := prove("remove mon "+id, func() (string, error) {
		if seen.Has(id) && 2*(len(seen.In())-1) <= len(seen.Mons)-1 {
			return "the other mons in quorum are no majority; bring back mon " + pass.Some(seen.Out()), nil
		}
		return "", confirmQuorum(ctx, c, seen, seen.Has(id))
	})
	if err != nil {
		return err
	}
	return c.Ceph.MonRemove(ctx, id)
}

// SetTiebreaker makes a mon the tiebreaker of a stretch cluster, which lets the old one be removed.
//
// Proof: the monmap and the quorum are still as seen, and the mons in quorum are alive.
func SetTiebreaker(ctx context.Context, c *pass.Cluster, id string, seen ceph.Quorum) error {
	if err := prove("make mon "+id+" the tiebreaker", func() (string, error) { return "", confirmQuorum(ctx, c, seen, true) }); err != nil {
		return err
	}
	return c.Ceph.MonSetTiebreaker(ctx, id)
}

// confirmQuorum can test the quorum with a write. Ceph takes seconds to notice a dead mon, but it commits a write only
// once every member of the quorum has accepted it.
func confirmQuorum(ctx context.Context, c *pass.Cluster, seen ceph.Quorum, withWrite bool) error {
	ctx, cancel := context.WithTimeout(ctx, monReadTimeout)
	defer cancel()
	if withWrite {
		if err := c.Ceph.ConfigKeySet(ctx, monRollCallKey, time.Now().UTC().AppendFormat(nil, time.RFC3339Nano)); err != nil {
			return fmt.Errorf("make sure that the mons in quorum are alive: %w", err)
		}
	}
	now, err := liveMonmap(ctx, c)
	if err == nil && (now.Epoch != seen.Epoch || !slices.Equal(now.In(), seen.In())) {
		return errors.New("the quorum has changed since it was read")
	}
	return err
}

// notAMon holds for a name that the monmap lacks. With no Ceph to ask, it holds only before any mon has been started.
func notAMon(ctx context.Context, c *pass.Cluster, id string) check {
	return func() (string, error) {
		if c.Ceph == nil {
			return noMonStarted(ctx, c)
		}
		quorum, err := liveMonmap(ctx, c)
		if _, member := quorum.Mon(id); member {
			return "mon " + id + " is in the monmap; if ConfigMap corvid-mons was put back from a backup, delete that ConfigMap", err
		}
		return "", err
	}
}

func noMonStarted(ctx context.Context, c *pass.Cluster) (string, error) {
	published, err := publishedMons(ctx, c)
	if err != nil {
		return "", err
	}
	deployments, err := c.Kube.Deployments.ListLive(ctx, c.Namespace, labels.Set{kube.LabelApp: monAppLabel})
	for _, deployment := range deployments {
		if deployment.Name == monObjectName(deployment.Labels["mon"]) {
			return "the mons do not answer, and Deployment " + deployment.Name + " shows that they have run", err
		}
	}
	if len(published) > 0 {
		return "the mons do not answer, and ConfigMap " + monEndpointsName + " shows that they have run", err
	}
	return "", err
}

// objectOfMon finds the object that bears a mon's name, unless it is paused or going already.
func objectOfMon[T kube.Object](ctx context.Context, c *pass.Cluster, of *kube.Resource[T], id string) (T, bool, error) {
	obj, found, err := of.Get(ctx, c.Namespace, monObjectName(id))
	return obj, found && !kube.Paused(obj) && obj.GetDeletionTimestamp() == nil, err
}

// DeleteMonDeployment stops a mon for good.
//
// Proof: the monmap does not have it.
func DeleteMonDeployment(ctx context.Context, c *pass.Cluster, id string) error {
	deployment, found, err := objectOfMon(ctx, c, c.Kube.Deployments, id)
	if !found {
		return err
	}
	if err := prove("delete Deployment "+deployment.Name, notAMon(ctx, c, id)); err != nil {
		return err
	}
	return c.Kube.Deployments.Delete(ctx, deployment)
}

// DeleteMonClaim deletes a mon's claim, and with it the store.
//
// Proof: the monmap does not have the mon, and no Deployment could bring it in.
func DeleteMonClaim(ctx context.Context, c *pass.Cluster, id string) error {
	claim, found, err := objectOfMon(ctx, c, c.Kube.Claims, id)
	if !found {
		return err
	}
	undeployed := func() (string, error) {
		deployment, found, err := c.Kube.Deployments.Live(ctx, c.Namespace, monObjectName(id))
		if found && deployment.DeletionTimestamp == nil {
			return "Deployment " + deployment.Name + " mounts it", nil
		}
		return "", err
	}
	if err := prove("delete claim "+claim.Name, undeployed, notAMon(ctx, c, id)); err != nil {
		return err
	}
	return deleteClaim(ctx, c.Kube, claim)
}

// DeleteMonService gives up the IP of a mon's Service.
//
// Proof: the mon is not reached through it, by the monmap or, while the mons are silent, by the endpoints.
func DeleteMonService(ctx context.Context, c *pass.Cluster, id string) error {
	service, found, err := objectOfMon(ctx, c, c.Kube.Services, id)
	if !found {
		return err
	}
	err = prove("delete Service "+service.Name, func() (string, error) {
		address, err := monAddress(ctx, c, id)
		host, _, _ := net.SplitHostPort(address)
		// An exported Service's mon advertises an address that is not the Service's own.
		exported := c.Spec.Network.MultiClusterService.Enabled
		if host != "" && (exported || host == service.Spec.ClusterIP || slices.Contains(service.Spec.ClusterIPs, host)) {
			return "mon " + id + " is reached through it", err
		}
		return "", err
	})
	if err != nil {
		return err
	}
	return c.Kube.Services.Delete(ctx, service)
}

// monAddress is empty for a name that is no mon's.
func monAddress(ctx context.Context, c *pass.Cluster, id string) (string, error) {
	if c.Ceph == nil {
		published, err := publishedMons(ctx, c)
		return published[id], err
	}
	quorum, err := liveMonmap(ctx, c)
	mon, _ := quorum.Mon(id)
	return mon.Address(), err
}

// StoreMonHost is Apply for the Secret from which daemons learn the mons when they start.
//
// Proof: if the mons answer, the new list names one of the monmap. The Secret holds nothing that is not made again.
func StoreMonHost(ctx context.Context, c *pass.Cluster, want *corev1.Secret) error {
	_, err := applyProved(ctx, c.Kube, want, func(*corev1.Secret) error {
		return prove("replace the mons in Secret "+want.Name, func() (string, error) {
			if c.Ceph == nil {
				return "", nil
			}
			quorum, err := liveMonmap(ctx, c)
			listed := strings.Split(string(want.Data["mon_initial_members"]), ",")
			if !slices.ContainsFunc(quorum.Mons, func(m ceph.Mon) bool { return slices.Contains(listed, m.Name) }) {
				return "ConfigMap " + monEndpointsName + " lists no mon of the monmap; delete it to have it rebuilt", err
			}
			return "", err
		})
	})
	return err
}
