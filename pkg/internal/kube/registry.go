package kube

import (
	"context"
	"reflect"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
)

// Register returns the client's one Resource for a custom kind, which build makes at the first call.
func Register[T Object](c *Client, build func(Clientsets) *Resource[T]) *Resource[T] {
	known, found := c.registry.Load(reflect.TypeFor[T]())
	if !found {
		known, _ = c.registry.LoadOrStore(reflect.TypeFor[T](), build(c.Clientsets))
	}
	return known.(*Resource[T])
}

// AnyObject is an object of any kind.
type AnyObject interface {
	metav1.Object
	runtime.Object
}

// Untyped is for code that treats all kinds alike. It has no cache, and takes only objects of the typed Resource's kind.
func Untyped[T Object](typed *Resource[T]) *Resource[AnyObject] {
	r := typed.Watched.(*resource[T])
	untyped := &resource[AnyObject]{
		goType: r.goType, selector: r.selector, list: r.list,
		api: func(namespace string) objectAPI[AnyObject] { return untypedAPI[T]{r.api(namespace)} },
	}
	return untyped.public()
}

type untypedAPI[T Object] struct{ objectAPI[T] }

func (u untypedAPI[T]) Get(ctx context.Context, name string, opts metav1.GetOptions) (AnyObject, error) {
	return u.objectAPI.Get(ctx, name, opts)
}

func (u untypedAPI[T]) Create(ctx context.Context, obj AnyObject, opts metav1.CreateOptions) (AnyObject, error) {
	return u.objectAPI.Create(ctx, obj.(T), opts)
}

func (u untypedAPI[T]) Update(ctx context.Context, obj AnyObject, opts metav1.UpdateOptions) (AnyObject, error) {
	return u.objectAPI.Update(ctx, obj.(T), opts)
}

func (u untypedAPI[T]) Patch(ctx context.Context, name string, format types.PatchType, patch []byte, opts metav1.PatchOptions,
	subresources ...string) (AnyObject, error) {
	return u.objectAPI.Patch(ctx, name, format, patch, opts, subresources...)
}
