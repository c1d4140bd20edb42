package manager

import (
	"cmp"
	"context"
	"maps"
	"time"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/cache"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/apis/objectbucket/v1alpha1"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kinds/csivolume"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
	"github.com/corvid-operator/corvid/pkg/internal/storage/all"
)

const (
	recheckPools     = time.Minute
	selectionWorkers = 4
)

// storageQueue is one storage kind's queue.
type storageQueue struct {
	*queue[cache.ObjectName]
	loop storage.AnyLoop
	kind storage.Reconciler
	// selections turns an event that concerns many resources into their keys, away from the informer's goroutine.
	selections *queue[selection]
}

type selection struct {
	Kind      *kinds.Info
	Namespace string
	Which     storage.Which
}

func (q storageQueue) wake(namespace string, which storage.Which) {
	q.selections.soon(selection{q.kind.Info, namespace, which})
}

func (m *Manager) wireStorage() {
	env := &storage.Env{
		Kube: m.kube, Scope: m.watchedNamespaces(), Settings: m.currentSettings, Transport: m.config.Transport,
		WithCluster: m.withAnyCluster, Dial: m.config.Dial, RookRuns: m.lookout.RookRuns,
	}
	queues := map[*kinds.Info]storageQueue{}
	selections := addQueue(m, "storage-events", selectionWorkers, func(ctx context.Context, s selection) (time.Duration, error) {
		return 0, queues[s.Kind].enqueueSelected(ctx, s, m.managed(s.Namespace) != nil)
	})
	for _, kind := range all.Reconcilers {
		loop := kind.NewLoop(env)
		queues[kind.Info] = storageQueue{addQueue(m, kind.Queue, kind.Workers, loop.Sync), loop, kind, selections}
		m.wireStorageKind(kind, queues[kind.Info])
	}
	for kind, q := range queues {
		for _, referred := range kind.RefersTo {
			if source, isStorage := queues[referred]; isStorage {
				source.loop.OnChange(q.wakeForReferred)
			}
		}
	}
	// The cluster publishes their clusterIDs to the CSI driver, once their status has one.
	for _, kind := range csivolume.Kinds {
		queues[kind].loop.OnChange(func(before, after metav1.Object) { m.enqueue(cmp.Or(after, before).GetNamespace()) })
	}
	m.wireZones(queues[kinds.Zones.Info])
	m.wireClaims(queues[kinds.BucketClaims.Info])
	m.wireNotifications(queues)
}

func (q storageQueue) enqueueSelected(ctx context.Context, s selection, managed bool) error {
	keys, err := q.loop.Select(ctx, s.Namespace, s.Which)
	for _, key := range keys {
		q.Add(key)
	}
	// No event says that a pool has grown.
	if q.kind.HasPools && managed {
		q.selections.AddAfter(selection{s.Kind, s.Namespace, storage.Waiting}, recheckPools)
	}
	return err
}

func (m *Manager) wireStorageKind(kind storage.Reconciler, q storageQueue) {
	q.loop.OnChange(func(before, after metav1.Object) {
		switch {
		case after == nil:
			// The cluster's deletion may have been waiting for this.
			m.enqueue(before.GetNamespace())
		case before == nil || wantsOther(before, after):
			q.Add(cache.MetaObjectToName(after))
			if before != nil && kind.Daemons != nil {
				m.enqueue(after.GetNamespace()) // a changed spec may be the restart gate's business
			}
		}
	})
	m.kube.Secrets.OnChange(func(before, after *corev1.Secret) {
		if owner := metav1.GetControllerOf(kube.Either(before, after)); before != nil && owner != nil && owner.Kind == kind.Kind {
			q.soon(cache.NewObjectName(before.Namespace, owner.Name))
		}
	})
	if kind.Daemons != nil {
		enqueueOwner(m.kube.Deployments, kind.Daemons.OwnerLabel, q)
		enqueueOwner(m.kube.Services, kind.Daemons.OwnerLabel, q)
	}
	m.clusterHooks = append(m.clusterHooks, func(namespace string) { q.wake(namespace, m.concernedByPass(kind, namespace)) })
	m.everywhere = append(m.everywhere, q.loop)
}

// wakeForReferred handles a change in an object of a kind to which the queue's own refers.
func (q storageQueue) wakeForReferred(before, after metav1.Object) {
	which := storage.Waiting
	if before != nil && (after == nil || wantsOther(before, after)) {
		which = storage.All
	}
	q.wake(cmp.Or(after, before).GetNamespace(), which)
}

// wantsOther is false for our own writes to status and finalizers.
func wantsOther(before, after metav1.Object) bool {
	return before.GetUID() != after.GetUID() || before.GetGeneration() != after.GetGeneration() ||
		!before.GetDeletionTimestamp().Equal(after.GetDeletionTimestamp()) || kube.Paused(before) != kube.Paused(after) ||
		!maps.Equal(before.GetAnnotations(), after.GetAnnotations())
}

// withAnyCluster gives work nil if no cluster is running in the namespace.
func (m *Manager) withAnyCluster(namespace string, work func(*pass.Cluster)) {
	if mc := m.managed(namespace); mc == nil || mc.runner.With(func(c *pass.Cluster) error { work(c); return nil }) != nil {
		work(nil)
	}
}

// concernedByPass picks the resources to wake after a pass of their cluster.
func (m *Manager) concernedByPass(kind storage.Reconciler, namespace string) storage.Which {
	if kind.Daemons == nil {
		return storage.Waiting
	}
	which := storage.Unsettled
	m.withAnyCluster(namespace, func(c *pass.Cluster) {
		if mc := m.managed(namespace); mc != nil && c != nil && c.View != nil && kind.Daemons.Epoch != nil {
			epoch := kind.Daemons.Epoch(c.View)
			if last, _ := mc.wokenAtEpoch.Swap(kind.Kind, epoch); last != epoch {
				which = storage.All
			}
		}
	})
	return which
}

func enqueueOwner[T kube.Object](resource *kube.Resource[T], label string, q storageQueue) {
	resource.OnChange(func(before, after T) {
		if obj := kube.Either(before, after); obj.GetLabels()[label] != "" {
			q.soon(cache.NewObjectName(obj.GetNamespace(), obj.GetLabels()[label]))
		}
	})
}

// wireZones wakes a zone for its stores, which give it its endpoints and hold up its deletion.
func (m *Manager) wireZones(zones storageQueue) {
	kinds.ObjectStores.In(m.kube).OnChange(func(before, after *cephv1.CephObjectStore) {
		if before != nil && after != nil && !wantsOther(before, after) && before.Status.Phase == after.Status.Phase {
			return
		}
		for _, store := range []*cephv1.CephObjectStore{before, after} {
			if store != nil && store.Spec.Zone.Name != "" {
				zones.soon(cache.NewObjectName(store.Namespace, store.Spec.Zone.Name))
			}
		}
	})
}

func (m *Manager) wireClaims(claims storageQueue) {
	k := m.kube
	k.StorageClasses.OnChange(func(_, _ *storagev1.StorageClass) { claims.wake("", storage.Unsettled) })
	kinds.Buckets.In(k).OnChange(func(before, after *v1alpha1.ObjectBucket) {
		if ref := kube.Either(before, after).Spec.ClaimRef; ref != nil && before != nil && (after == nil || wantsOther(before, after)) {
			claims.soon(cache.NewObjectName(ref.Namespace, ref.Name))
		}
	})
	m.settingsHooks = append(m.settingsHooks, func() { claims.wake("", storage.Unsettled) })
}
