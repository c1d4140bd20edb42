package kube

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// WatchOnceUsed holds one bare watch until the kind has an object, where an informer has nine goroutines and their buffers.
// Whatever goes wrong is left to the informer, which knows how to retry.
func (r *resource[T]) WatchOnceUsed(ctx context.Context, namespace string) {
	go func() {
		for r.staysUnused(ctx, namespace) {
		}
		r.unused.Delete(namespace)
		if ctx.Err() == nil {
			r.Watch(ctx, namespace)
		}
	}()
}

// staysUnused reports whether the kind had no object for as long as the server kept one watch open.
func (r *resource[T]) staysUnused(ctx context.Context, namespace string) bool {
	page, err := r.list(ctx, namespace, metav1.ListOptions{Limit: 1})
	if err != nil || meta.LenList(page) > 0 {
		return false
	}
	list, err := meta.ListAccessor(page)
	if err != nil {
		return false
	}
	began := time.Now()
	events, err := r.api(namespace).Watch(ctx, metav1.ListOptions{ResourceVersion: list.GetResourceVersion()})
	if err != nil {
		return false
	}
	defer events.Stop()
	r.unused.Store(namespace, struct{}{})
	select {
	case _, open := <-events.ResultChan():
		return !open && time.Since(began) > time.Minute
	case <-ctx.Done():
		return false
	}
}

func (r *resource[T]) isUnused(namespace string) bool {
	_, own := r.unused.Load(namespace)
	_, all := r.unused.Load("")
	return own || all
}
