// Package kinds is the catalogue of resources and daemons. Code that handles every kind walks it, and keeps no list of its own.
package kinds

import (
	"cmp"
	"context"
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/apis/validation"
	versioned "github.com/corvid-operator/corvid/pkg/client/clientset/versioned"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// Info is the part of an entry that needs no Go type.
type Info struct {
	Kind, Plural string
	// GroupVersion is ceph.rook.io/v1 unless it is set.
	GroupVersion  schema.GroupVersion
	ClusterScoped bool
	// ExportKey names the list of these objects in an export.
	ExportKey string
	// RefersTo are the kinds whose changes wake this one. One that refers to Clusters holds up the deletion of its namespace's.
	RefersTo []*Info
}

// GroupVersionResource names the kind to a dynamic client.
func (i *Info) GroupVersionResource() schema.GroupVersionResource {
	return i.GroupVersion.WithResource(i.Plural)
}

// NeedsCluster reports whether the kind refers to the CephCluster.
func (i *Info) NeedsCluster() bool { return slices.Contains(i.RefersTo, Clusters.Info) }

// Resource is the entry of one kind.
type Resource[T kube.Object] struct {
	*Info
	// In returns the way to the kind's objects.
	In func(*kube.Client) *kube.Resource[T]
	// Validate is nil for a kind that users do not write.
	Validate func(T) validation.Findings
	// Status returns the part of the status that all storage kinds have, and is nil for other kinds.
	// SetStatus stores it, and is nil if Status points into the object.
	Status    func(T) *cephv1.ResourceStatus
	SetStatus func(T, *cephv1.ResourceStatus)
	// RestoreStatus, if set, carries over what only status knows: keys' generations, and what in Ceph is the resource's own.
	RestoreStatus func(to, from T)
	// Lag is set for a kind that can be mirrored, and returns nil while an object is not.
	Lag func(T) *cephv1.MirroringLag
	// Lags, which an Entry has in place of Lag, returns from the cache those of a namespace's objects, by name.
	Lags func(ctx context.Context, client *kube.Client, namespace string) (map[string]cephv1.MirroringLag, error)
	// Suppose has a client's List give an object as if it had been applied, for a plan. The catalogue sets it.
	Suppose func(*kube.Client, T)

	goType reflect.Type
}

// Entry is a Resource with its type hidden. Its functions take only objects of its own kind, and In has no cache.
type Entry = Resource[kube.AnyObject]

// New returns an empty object of the kind.
func (r *Resource[T]) New() T { return reflect.New(r.goType).Interface().(T) }

var catalogue []*Entry

// Where returns the entries that pass a test. Each comes after those that it refers to.
func Where(keep func(*Entry) bool) []*Entry {
	return slices.DeleteFunc(All(), func(e *Entry) bool { return !keep(e) })
}

// All returns the entries of all of Rook's kinds.
func All() []*Entry { return slices.Clone(catalogue) }

// Storage returns the entries of the kinds that corvid serves in a cluster's own namespace.
func Storage() []*Entry { return Where(func(e *Entry) bool { return e.NeedsCluster() }) }

// Named returns the entry of a kind, or nil.
func Named(kind string) *Entry {
	entry, _ := sliceutil.Find(catalogue, func(e *Entry) bool { return e.Kind == kind })
	return entry
}

// add puts a kind in the catalogue.
func add[T kube.Object](r Resource[T]) *Resource[T] {
	r.GroupVersion = cmp.Or(r.GroupVersion, cephv1.SchemeGroupVersion)
	e := &Entry{Info: r.Info}
	r.goType = reflect.TypeFor[T]().Elem()
	e.goType, e.In = r.goType, func(c *kube.Client) *kube.Resource[kube.AnyObject] { return kube.Untyped(r.In(c)) }
	e.Suppose = func(c *kube.Client, obj kube.AnyObject) { suppose(r.In(c), obj.(T)) }
	if r.Validate != nil {
		e.Validate = func(obj kube.AnyObject) validation.Findings { return r.Validate(obj.(T)) }
	}
	if r.Status != nil {
		e.Status = func(obj kube.AnyObject) *cephv1.ResourceStatus { return r.Status(obj.(T)) }
	}
	if r.RestoreStatus != nil {
		e.RestoreStatus = func(to, from kube.AnyObject) { r.RestoreStatus(to.(T), from.(T)) }
	}
	if r.Lag != nil {
		e.Lags = r.lags
	}
	catalogue = append(catalogue, e)
	return &r
}

func (r *Resource[T]) lags(ctx context.Context, client *kube.Client, namespace string) (map[string]cephv1.MirroringLag, error) {
	objects, err := r.In(client).List(ctx, namespace, nil)
	lags := map[string]cephv1.MirroringLag{}
	for _, obj := range objects {
		if lag := r.Lag(obj); lag != nil {
			lags[obj.GetName()] = *lag
		}
	}
	return lags, err
}

// through makes an entry's In from the generated clients of its group and its kind.
func through[T kube.Object, L runtime.Object, A kube.API[T, L], G any](group func(versioned.Interface) G,
	kind func(G, string) A) func(*kube.Client) *kube.Resource[T] {
	build := func(sets kube.Clientsets) *kube.Resource[T] {
		return kube.NewResource(sets.Rook, kube.Kind[T]{}, func(namespace string) A { return kind(group(sets.Rook), namespace) })
	}
	return func(c *kube.Client) *kube.Resource[T] { return kube.Register(c, build) }
}
