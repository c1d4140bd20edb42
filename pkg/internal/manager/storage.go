package manager

import (
	"context"
	"maps"
	"sync/atomic"
	"time"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/cache"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/apis/objectbucket/v1alpha1"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
	"github.com/corvid-operator/corvid/pkg/internal/storage/bucket"
	"github.com/corvid-operator/corvid/pkg/internal/storage/cephclient"
	"github.com/corvid-operator/corvid/pkg/internal/storage/filesystem"
	"github.com/corvid-operator/corvid/pkg/internal/storage/objectstore"
	"github.com/corvid-operator/corvid/pkg/internal/storage/pool"
)

// The mons commit about once a second, all that is then pending. So clients are made many at a time, though fewer
// than a connection has room for.
const (
	fewWorkers  = 8
	manyWorkers = 24
)

// storageQueue is one storage kind's queue.
type storageQueue struct {
	*queue[cache.ObjectName]
	// selections turns an event that concerns many resources into their keys, away from the informer's goroutine.
	selections *queue[selection]
}

type selection struct {
	Namespace string
	Which     storage.Which
}

func (q storageQueue) wake(namespace string, which storage.Which) {
	q.selections.soon(selection{namespace, which})
}

func addStorageKind[T kube.Object](m *Manager, env *storage.Env, name string, workers int, kind storage.Kind[T]) storageQueue {
	loop, resource := storage.NewLoop(env, kind), kind.Resource(m.kube)
	q := storageQueue{queue: addQueue(m, name, workers, loop.Sync)}
	q.selections = addQueue(m, name+"-events", 1, func(ctx context.Context, s selection) (time.Duration, error) {
		keys, err := loop.Select(ctx, s.Namespace, s.Which)
		for _, key := range keys {
			q.Add(key)
		}
		return 0, err
	})
	resource.OnChange(func(before, after T) {
		var none T
		switch {
		case after == none:
			// The cluster's deletion may have been waiting for this.
			m.enqueue(before.GetNamespace())
		case before == none || wantsOther(before, after):
			q.Add(cache.MetaObjectToName(after))
		}
	})
	m.kube.Secrets.OnChange(func(before, after *corev1.Secret) {
		if owner := metav1.GetControllerOf(kube.Either(before, after)); before != nil && owner != nil && owner.Kind == kind.Name {
			q.soon(cache.NewObjectName(before.Namespace, owner.Name))
		}
	})
	m.everywhere = append(m.everywhere, resource)
	return q
}

// wantsOther is false for our own writes to status and finalizers.
func wantsOther(before, after metav1.Object) bool {
	return before.GetUID() != after.GetUID() || before.GetGeneration() != after.GetGeneration() ||
		!before.GetDeletionTimestamp().Equal(after.GetDeletionTimestamp()) || kube.Paused(before) != kube.Paused(after) ||
		!maps.Equal(before.GetAnnotations(), after.GetAnnotations())
}

func (m *Manager) wireStorage() {
	env := &storage.Env{
		Kube: m.kube, Scope: m.watchedNamespaces(), Settings: m.currentSettings, Transport: m.config.Transport, WithCluster: m.withAnyCluster,
	}
	pools := addStorageKind(m, env, "pool", fewWorkers, pool.Kind())
	filesystems := addStorageKind(m, env, "filesystem", fewWorkers, filesystem.Kind())
	stores := addStorageKind(m, env, "objectstore", fewWorkers, objectstore.Kind())
	users := addStorageKind(m, env, "objectuser", fewWorkers, objectstore.UserKind())
	clients := addStorageKind(m, env, "client", manyWorkers, cephclient.Kind())
	claims := addStorageKind(m, env, "bucketclaim", manyWorkers, bucket.Kind())

	m.clusterHooks = append(m.clusterHooks, func(namespace string) {
		for _, q := range []storageQueue{pools, users, clients, claims} {
			q.wake(namespace, storage.Waiting)
		}
		stores.wake(namespace, storage.Unsettled)
		filesystems.wake(namespace, m.filesystemsConcerned(namespace))
	})
	m.wireStorageDaemons(filesystems, stores)
	m.kube.ObjectStores.OnChange(func(before, after *cephv1.CephObjectStore) {
		which := storage.Waiting
		if before != nil && (after == nil || wantsOther(before, after)) {
			which = storage.All
		}
		users.wake(kube.Either(before, after).Namespace, which)
		claims.wake(kube.Either(before, after).Namespace, which)
	})
	m.wireClaims(claims)
}

// withAnyCluster gives work nil if no cluster is running in the namespace.
func (m *Manager) withAnyCluster(namespace string, work func(*pass.Cluster)) {
	if mc := m.managed(namespace); mc == nil || mc.runner.With(func(c *pass.Cluster) error { work(c); return nil }) != nil {
		work(nil)
	}
}

// seenFSEpoch is the filesystem map that the filesystems were last woken for.
type seenFSEpoch struct{ atomic.Int64 }

func (m *Manager) filesystemsConcerned(namespace string) storage.Which {
	which := storage.Unsettled
	m.withAnyCluster(namespace, func(c *pass.Cluster) {
		if c != nil && c.View != nil && pass.Memo[seenFSEpoch](c.Memory).Swap(int64(c.View.FSEpoch)) != int64(c.View.FSEpoch) {
			which = storage.All
		}
	})
	return which
}

func (m *Manager) wireStorageDaemons(filesystems, stores storageQueue) {
	k := m.kube
	for label, q := range map[string]storageQueue{filesystem.LabelFilesystem: filesystems, objectstore.LabelStore: stores} {
		enqueueOwner(k.Deployments, label, q)
		enqueueOwner(k.Services, label, q)
	}
	// A changed spec may be the restart gate's business.
	enqueueOnSpec(m, k.Filesystems)
	enqueueOnSpec(m, k.ObjectStores)
}

func enqueueOwner[T kube.Object](resource *kube.Resource[T], label string, q storageQueue) {
	resource.OnChange(func(before, after T) {
		if obj := kube.Either(before, after); obj.GetLabels()[label] != "" {
			q.soon(cache.NewObjectName(obj.GetNamespace(), obj.GetLabels()[label]))
		}
	})
}

func enqueueOnSpec[T kube.Object](m *Manager, resource *kube.Resource[T]) {
	resource.OnChange(func(before, after T) {
		var none T
		if before != none && after != none && wantsOther(before, after) {
			m.enqueue(after.GetNamespace())
		}
	})
}

func (m *Manager) wireClaims(claims storageQueue) {
	k := m.kube
	k.StorageClasses.OnChange(func(_, _ *storagev1.StorageClass) { claims.wake("", storage.Unsettled) })
	k.Buckets.OnChange(func(before, after *v1alpha1.ObjectBucket) {
		if ref := kube.Either(before, after).Spec.ClaimRef; ref != nil && before != nil && (after == nil || wantsOther(before, after)) {
			claims.soon(cache.NewObjectName(ref.Namespace, ref.Name))
		}
	})
	m.settingsHooks = append(m.settingsHooks, func() { claims.wake("", storage.Unsettled) })
	k.StorageClasses.Watch(m.ctx, "")
	k.Buckets.Watch(m.ctx, "")
}
