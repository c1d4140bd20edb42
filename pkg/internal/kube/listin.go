package kube

import (
	"context"

	"k8s.io/apimachinery/pkg/labels"
)

// Lister is the List or the ListLive of a Resource.
type Lister[T Object] func(ctx context.Context, namespace string, match labels.Set) ([]T, error)

// ListIn lists a kind in each of the namespaces.
func ListIn[T Object](ctx context.Context, list Lister[T], namespaces []string) (all []T, err error) {
	for _, namespace := range namespaces {
		some, err := list(ctx, namespace, nil)
		if err != nil {
			return nil, err
		}
		all = append(all, some...)
	}
	return all, nil
}
