package kinds

import (
	"cmp"
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

func suppose[T kube.Object](resource *kube.Resource[T], obj T) {
	list := resource.List
	resource.List = func(ctx context.Context, namespace string, match labels.Set) ([]T, error) {
		objects, err := list(ctx, namespace, match)
		if namespace != "" && namespace != obj.GetNamespace() || !match.AsSelector().Matches(labels.Set(obj.GetLabels())) {
			return objects, err
		}
		objects = append(slices.DeleteFunc(objects, func(other T) bool {
			return other.GetNamespace() == obj.GetNamespace() && other.GetName() == obj.GetName()
		}), obj)
		slices.SortStableFunc(objects, func(a, b T) int { return cmp.Compare(a.GetName(), b.GetName()) })
		return objects, err
	}
}
