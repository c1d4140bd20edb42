package recovery

import (
	"context"
	"reflect"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/retry"

	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// savedKind is a kind that a backup holds: one of the catalogue, or one of Kubernetes' own.
type savedKind struct {
	*kinds.Entry
	empty func() kube.AnyObject
}

var (
	volumes = coreKind("PersistentVolume", "volumes",
		func(c *kube.Client) *kube.Resource[*corev1.PersistentVolume] { return c.Volumes })
	claims      = coreKind("claim", "claims", func(c *kube.Client) *kube.Resource[*corev1.PersistentVolumeClaim] { return c.Claims })
	configMaps  = coreKind("ConfigMap", "configMaps", func(c *kube.Client) *kube.Resource[*corev1.ConfigMap] { return c.ConfigMaps })
	secrets     = coreKind("Secret", "secrets", func(c *kube.Client) *kube.Resource[*corev1.Secret] { return c.Secrets })
	deployments = coreKind("Deployment", "deployments", func(c *kube.Client) *kube.Resource[*appsv1.Deployment] { return c.Deployments })

	buckets      = savedKindOf(kinds.Named(kinds.Buckets.Kind))
	bucketClaims = savedKindOf(kinds.Named(kinds.BucketClaims.Kind))
	clusters     = savedKindOf(kinds.Named(kinds.Clusters.Kind))
	// resources are the kinds that users write in a cluster's namespace.
	resources = append(sliceutil.Map(kinds.Storage(), savedKindOf), savedKindOf(kinds.Named(kinds.COSIDrivers.Kind)), clusters)

	// savedKinds are in the order of their creation. The cluster is last, so that no claim is served before its ObjectBucket is back.
	savedKinds = append([]*savedKind{volumes, claims, configMaps, secrets, deployments, buckets, bucketClaims}, resources...)
)

func savedKindOf(entry *kinds.Entry) *savedKind { return &savedKind{entry, entry.New} }

func coreKind[T kube.Object](name, exportKey string, in func(*kube.Client) *kube.Resource[T]) *savedKind {
	entry := &kinds.Entry{
		Info: &kinds.Info{Kind: name, ExportKey: exportKey, ClusterScoped: name == "PersistentVolume"},
		In:   func(c *kube.Client) *kube.Resource[kube.AnyObject] { return kube.Untyped(in(c)) },
	}
	return &savedKind{entry, func() kube.AnyObject { return reflect.New(reflect.TypeFor[T]().Elem()).Interface().(T) }}
}

// collect adds a copy of each object of the namespace that wanted picks, unless there is one already.
func (b *backup) collect(ctx context.Context, client *kube.Client, kind *savedKind, wanted func(metav1.Object) bool) error {
	objects, err := kind.In(client).ListLive(ctx, b.Namespace, nil)
	for _, obj := range objects {
		if have := b.find(kind, obj.GetName()); wanted(obj) && (have == nil || have.GetUID() != obj.GetUID()) {
			b.put(kind, obj)
		}
	}
	return err
}

// release lets the objects that are being deleted go, and reports one that has not gone yet.
func (b *backup) release(ctx context.Context, client *kube.Client, kind *savedKind) (pending string, err error) {
	for _, saved := range b.objects[kind] {
		obj, found, err := kind.In(client).Live(ctx, saved.GetNamespace(), saved.GetName())
		if err != nil {
			return "", err
		}
		if !found || obj.GetDeletionTimestamp() == nil {
			continue
		}
		pending = kind.Kind + " " + obj.GetName()
		if err := kind.orphan(ctx, client, obj); err != nil && !kube.IsStale(err) && !apierrors.IsNotFound(err) {
			return "", err
		}
	}
	return pending, nil
}

// orphan lets an object go in spite of its finalizers, and keeps what it owns.
func (k *savedKind) orphan(ctx context.Context, client *kube.Client, obj kube.AnyObject) error {
	if slices.Equal(obj.GetFinalizers(), []string{metav1.FinalizerOrphanDependents}) {
		return nil
	}
	if slices.Contains(resources, k) {
		// A second deletion is the only way to add the garbage collector's finalizer now.
		err := client.Dynamic.Resource(k.GroupVersionResource()).Namespace(obj.GetNamespace()).
			Delete(ctx, obj.GetName(), metav1.DeleteOptions{
				Preconditions: metav1.NewUIDPreconditions(string(obj.GetUID())), PropagationPolicy: new(metav1.DeletePropagationOrphan),
			})
		if err != nil {
			return err
		}
	}
	now, found, err := k.In(client).Live(ctx, obj.GetNamespace(), obj.GetName())
	if !found || now.GetUID() != obj.GetUID() {
		return err
	}
	return guard.RemoveFinalizers(ctx, client, k.In(client), now)
}

// restore creates the objects that do not exist.
func (b *backup) restore(ctx context.Context, client *kube.Client, kind *savedKind) error {
	for _, saved := range b.objects[kind] {
		if err := retryStale(func() error { return kind.restore(ctx, kind.In(client), saved) }); err != nil {
			return err
		}
	}
	return nil
}

// annotationRestoring marks an object that is paused until its status is back.
const annotationRestoring = "corvid/restoring"

// restore gives a new object its status, and then the pause, or the lack of one, that its copy has.
func (k *savedKind) restore(ctx context.Context, resource *kube.Resource[kube.AnyObject], saved kube.AnyObject) error {
	obj, found, err := resource.Live(ctx, saved.GetNamespace(), saved.GetName())
	if err == nil && !found {
		obj, err = resource.Create(ctx, k.fresh(saved))
	}
	if err != nil || k.RestoreStatus == nil || obj.GetAnnotations()[annotationRestoring] == "" {
		return err
	}
	if obj, err = resource.PatchStatus(ctx, obj, func(next kube.AnyObject) { k.RestoreStatus(next, saved) }); err != nil {
		return err
	}
	_, err = resource.PatchAnyVersion(ctx, obj, func(next kube.AnyObject) {
		delete(next.GetAnnotations(), annotationRestoring)
		if !kube.Paused(saved) {
			delete(next.GetLabels(), kube.LabelPaused)
		}
	})
	return err
}

func (k *savedKind) fresh(saved kube.AnyObject) kube.AnyObject {
	obj := saved.DeepCopyObject().(kube.AnyObject)
	obj.SetUID("")
	obj.SetResourceVersion("")
	obj.SetGeneration(0)
	obj.SetCreationTimestamp(metav1.Time{})
	obj.SetDeletionTimestamp(nil)
	obj.SetDeletionGracePeriodSeconds(nil)
	obj.SetOwnerReferences(nil)
	obj.SetFinalizers(slices.DeleteFunc(obj.GetFinalizers(), func(name string) bool {
		return name == metav1.FinalizerOrphanDependents || name == metav1.FinalizerDeleteDependents
	}))
	if k.RestoreStatus != nil {
		obj.SetLabels(kube.Merged(obj.GetLabels(), map[string]string{kube.LabelPaused: "true"}))
		obj.SetAnnotations(kube.Merged(obj.GetAnnotations(), map[string]string{annotationRestoring: "true"}))
	}
	return obj
}

// retryStale repeats a write that lost a race with the operator, which rebuilds lost endpoints by itself.
func retryStale(write func() error) error {
	return retry.OnError(retry.DefaultRetry, kube.IsStale, write)
}
