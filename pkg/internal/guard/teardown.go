package guard

import (
	"context"
	"errors"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// erasureIsConfirmed holds while this very CephCluster is deleted, and has the phrase.
func erasureIsConfirmed(ctx context.Context, c *pass.Cluster) check {
	return func() (string, error) {
		live, found, err := c.Kube.Clusters.Live(ctx, c.Namespace, c.Object.Name)
		switch {
		case !found || live.UID != c.Object.UID || live.DeletionTimestamp == nil:
			return "the CephCluster is not being deleted", err
		case !live.Spec.CleanupPolicy.DestroysData():
			return "the CephCluster has no cleanupPolicy.confirmation", nil
		case live.Spec.External.Enable || kube.Paused(live):
			return "the CephCluster is external or paused", nil
		}
		return "", nil
	}
}

// StartErasing starts the Jobs that erase a deleted cluster's nodes and claims.
//
// Proof: the CephCluster is deleted with the phrase, and the fsid is its own. Each Job proves on its node that no
// process holds what it erases.
func StartErasing(ctx context.Context, c *pass.Cluster, fsid string, jobs []*batchv1.Job) error {
	if len(jobs) == 0 {
		return nil
	}
	if err := prove("erase cluster "+fsid, erasureIsConfirmed(ctx, c), ownsFSID(ctx, c.Kube, c.Namespace, fsid)); err != nil {
		return err
	}
	for _, job := range jobs {
		if _, err := c.Kube.Jobs.Create(ctx, job); err != nil {
			return err
		}
	}
	return nil
}

// Remains are the objects of a cluster's namespace that hold its data, its keys or its identity.
type Remains struct {
	Claims     []*corev1.PersistentVolumeClaim
	Secrets    []*corev1.Secret
	ConfigMaps []*corev1.ConfigMap
}

// ForgetCluster deletes what remains of a cluster, and lets all its volumes go as their StorageClasses say.
//
// Proof: the CephCluster is deleted with the phrase, and the fsid is its own. Kubernetes keeps a claim that a pod uses.
func ForgetCluster(ctx context.Context, c *pass.Cluster, fsid string, remains Remains) error {
	err := prove("delete the volumes and keys of cluster "+fsid, erasureIsConfirmed(ctx, c), ownsFSID(ctx, c.Kube, c.Namespace, fsid))
	if err != nil {
		return err
	}
	for _, claim := range remains.Claims {
		if err := deleteClaim(ctx, c.Kube, claim); err != nil {
			return err
		}
	}
	// These have lost their claims already.
	volumes, err := c.Kube.Volumes.ListLive(ctx, "", labels.Set{LabelKeptFor: c.Namespace})
	for _, volume := range volumes {
		kept, readErr := ReadKeptVolume(volume)
		if ref := volume.Spec.ClaimRef; readErr == nil && kept.FSID == fsid && ref != nil && ref.Namespace == c.Namespace {
			err = errors.Join(err, releaseVolume(ctx, c.Kube, volume))
		}
	}
	if err == nil {
		err = deleteKeptIdentity(ctx, c, fsid)
	}
	for _, secret := range remains.Secrets {
		if err == nil {
			err = c.Kube.Secrets.Delete(ctx, secret)
		}
	}
	for _, configMap := range remains.ConfigMaps {
		if err == nil {
			err = c.Kube.ConfigMaps.Delete(ctx, configMap)
		}
	}
	return err
}

// KeptIdentityName is the Secret, in the operator's namespace, that holds the identity of a cluster that was deleted
// and not erased.
func KeptIdentityName(fsid string) string { return "corvid-kept-" + fsid }

func deleteKeptIdentity(ctx context.Context, c *pass.Cluster, fsid string, proof ...check) error {
	if fsid == "" {
		return nil
	}
	kept, found, err := c.Kube.Secrets.Live(ctx, c.Operator.Namespace, KeptIdentityName(fsid))
	if !found || kept.Labels[LabelKeptFor] != c.Namespace {
		return err
	}
	if err := prove("delete Secret "+kept.Namespace+"/"+kept.Name, proof...); err != nil {
		return err
	}
	return c.Kube.Secrets.Delete(ctx, kept)
}

// DropKeptIdentity deletes the identity that was kept at a deletion, if there is one, when the cluster is back.
//
// Proof: the namespace has the cluster's Secret again, and Ceph answers the operator, who connected with that.
func DropKeptIdentity(ctx context.Context, c *pass.Cluster) error {
	return deleteKeptIdentity(ctx, c, c.FSID, func() (string, error) {
		secret, found, err := c.Kube.Secrets.Live(ctx, c.Namespace, identitySecretName)
		if !found || secret.DeletionTimestamp != nil || FSIDIn(secret) != c.FSID {
			return "Secret " + identitySecretName + " is missing or being deleted; see corvid recover", err
		}
		_, err = c.Ceph.Quorum(ctx)
		return "", err
	})
}

// EditMonStore starts the pod that makes a mon the only one of its monmap.
//
// Proof: the fsid is this namespace's, and that mon has no pod left. The pod proves that no process holds the store, and
// keeps a copy of it.
func EditMonStore(ctx context.Context, c *pass.Cluster, pod *corev1.Pod) (*corev1.Pod, error) {
	err := prove("edit a mon's store", ownsFSID(ctx, c.Kube, c.Namespace, c.FSID), func() (string, error) {
		mons, err := c.Kube.Pods.ListLive(ctx, c.Namespace, labels.Set{kube.LabelApp: "rook-ceph-mon", "mon": pod.Labels["mon"]})
		for _, mon := range mons {
			if mon.Status.Phase == corev1.PodRunning {
				return "pod " + mon.Name + " still runs; delete it", err
			}
		}
		return "", err
	})
	if err != nil {
		return nil, err
	}
	return c.Kube.Pods.Create(ctx, pod)
}
