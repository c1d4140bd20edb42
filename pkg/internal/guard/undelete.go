package guard

import (
	"context"
	"encoding/json"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

const (
	// UndeleteSecret holds the copies of an undelete for as long as an object may be gone.
	UndeleteSecret = "corvid-undelete"
	// UndeleteKey is its entry: JSON with a list of objects for each kind.
	UndeleteKey = "copies"
)

type copyName struct{ list, name string }

// copiesIn returns the UID of each object that was copied.
func copiesIn(text []byte) map[copyName]types.UID {
	var lists map[string]json.RawMessage
	// What cannot be read holds no copy, and an entry that is no list holds none either.
	_ = json.Unmarshal(text, &lists)
	copies := map[copyName]types.UID{}
	for list, raw := range lists {
		var objects []metav1.PartialObjectMetadata
		_ = json.Unmarshal(raw, &objects)
		for _, object := range objects {
			copies[copyName{list, object.Name}] = object.UID
		}
	}
	return copies
}

// SaveCopies stores the copies of an undelete.
//
// Proof: they lack no object of those that are stored already, whose originals may be gone.
func SaveCopies(ctx context.Context, client *kube.Client, namespace string, copies []byte) error {
	data := map[string][]byte{UndeleteKey: copies}
	stored, found, err := client.Secrets.Live(ctx, namespace, UndeleteSecret)
	if err != nil {
		return err
	}
	if !found {
		meta := metav1.ObjectMeta{Namespace: namespace, Name: UndeleteSecret}
		_, err = client.Secrets.Create(ctx, &corev1.Secret{ObjectMeta: meta, Data: data})
		return err
	}
	err = prove("replace Secret "+UndeleteSecret, func() (string, error) {
		next := copiesIn(copies)
		for copied := range copiesIn(stored.Data[UndeleteKey]) {
			if _, kept := next[copied]; !kept {
				return "another run has meanwhile saved " + copied.name + " in it", nil
			}
		}
		return "", nil
	})
	if err == nil {
		_, err = client.Secrets.Patch(ctx, stored, func(next *corev1.Secret) { next.Data = data })
	}
	return err
}

// RemoveFinalizers removes the finalizers of a deleted object, but for the one that keeps what it owns.
//
// Proof: the Secret of the undelete holds a copy of this very object.
func RemoveFinalizers[T kube.Object](ctx context.Context, client *kube.Client, resource *kube.Resource[T], obj T) error {
	err := prove("let "+obj.GetName()+" go", func() (string, error) {
		stored, found, err := client.Secrets.Live(ctx, obj.GetNamespace(), UndeleteSecret)
		if !found || !slices.Contains(slices.Collect(maps.Values(copiesIn(stored.Data[UndeleteKey]))), obj.GetUID()) {
			return "Secret " + UndeleteSecret + " holds no copy of it", err
		}
		return "", nil
	})
	if err == nil {
		_, err = resource.Patch(ctx, obj, func(next T) {
			holds := func(finalizer string) bool { return finalizer != metav1.FinalizerOrphanDependents }
			next.SetFinalizers(slices.DeleteFunc(next.GetFinalizers(), holds))
		})
	}
	return err
}

// DropCopies ends an undelete.
//
// Proof: each Secret among the copies exists again, and is not being deleted.
func DropCopies(ctx context.Context, client *kube.Client, namespace string) error {
	stored, found, err := client.Secrets.Live(ctx, namespace, UndeleteSecret)
	if !found {
		return err
	}
	err = prove("delete Secret "+UndeleteSecret, func() (string, error) {
		for copied := range copiesIn(stored.Data[UndeleteKey]) {
			if copied.list != "secrets" {
				continue
			}
			if secret, found, err := client.Secrets.Live(ctx, namespace, copied.name); !found || secret.DeletionTimestamp != nil {
				return "it holds the only lasting copy of Secret " + copied.name, err
			}
		}
		return "", nil
	})
	if err != nil {
		return err
	}
	return client.Secrets.Delete(ctx, stored)
}
