// Package foreign reads and writes objects of other operators' kinds, whose CRDs may come and go.
// Nothing is cached, so callers pace themselves.
package foreign

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	kjson "k8s.io/apimachinery/pkg/util/json"
	"k8s.io/client-go/dynamic"

	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

// ErrNoCRD means that the API server does not serve the kind.
var ErrNoCRD = errors.New("its CRD is not installed")

// IgnoreNoCRD is for work that there is no need of without the CRD.
func IgnoreNoCRD(err error) error {
	if errors.Is(err, ErrNoCRD) {
		return nil
	}
	return err
}

// Kind is a custom resource.
type Kind struct {
	Resource schema.GroupVersionResource
	Name     string
}

// Object is what corvid wants of an object. All that it leaves out stays as it is.
type Object struct {
	metav1.ObjectMeta
	Fields []Field
}

// Field is a part of an object that corvid owns whole.
type Field struct {
	// Path is dotted: "spec.monitors".
	Path string
	// Value is JSON. If it is null, the field is removed.
	Value json.RawMessage
	// Optional marks a field that an older CRD prunes. It goes along with a write, and never causes one.
	Optional bool
}

// Set returns a field with a value. A nil map, slice or pointer removes it.
func Set[T any](path string, value T) Field {
	encoded, err := json.Marshal(value)
	if err != nil {
		panic(fmt.Sprintf("encode %s: %v", path, err))
	}
	return Field{Path: path, Value: encoded}
}

// Named finds the objects of one name in a namespace, or in all for "".
func (k Kind) Named(ctx context.Context, client dynamic.Interface, namespace, name string) ([]unstructured.Unstructured, error) {
	// Unlike a get, a list tells a missing object from a missing CRD.
	list, err := client.Resource(k.Resource).Namespace(namespace).List(ctx, metav1.ListOptions{FieldSelector: "metadata.name=" + name})
	if apierrors.IsNotFound(err) {
		err = ErrNoCRD
	}
	if err != nil {
		return nil, k.failed("list", name, err)
	}
	return slices.DeleteFunc(list.Items, func(u unstructured.Unstructured) bool { return u.GetName() != name }), nil
}

// List finds all objects of a namespace, or of all for "".
func (k Kind) List(ctx context.Context, client dynamic.Interface, namespace string) ([]unstructured.Unstructured, error) {
	list, err := client.Resource(k.Resource).Namespace(namespace).List(ctx, metav1.ListOptions{})
	if apierrors.IsNotFound(err) {
		err = ErrNoCRD
	}
	if err != nil {
		return nil, k.failed("list", "objects", err)
	}
	return list.Items, nil
}

// DropFinalizers lets an object go whose own operator does not.
func (k Kind) DropFinalizers(ctx context.Context, client dynamic.Interface, have *unstructured.Unstructured) error {
	next := have.DeepCopy()
	next.SetFinalizers(nil)
	_, err := client.Resource(k.Resource).Namespace(have.GetNamespace()).Update(ctx, next, metav1.UpdateOptions{})
	if apierrors.IsNotFound(err) {
		return nil
	}
	return k.failed("update", have.GetName(), err)
}

// Create makes the object.
func (k Kind) Create(ctx context.Context, client dynamic.Interface, want Object) error {
	fresh := &unstructured.Unstructured{}
	fresh.SetGroupVersionKind(k.Resource.GroupVersion().WithKind(k.Name))
	fresh.SetNamespace(want.Namespace)
	fresh.SetName(want.Name)
	_, err := want.mergeInto(fresh)
	if err == nil {
		_, err = client.Resource(k.Resource).Namespace(want.Namespace).Create(ctx, fresh, metav1.CreateOptions{})
	}
	return k.failed("create", want.Name, err)
}

// Update makes have as wanted, and writes nothing if it is so already or is paused.
func (k Kind) Update(ctx context.Context, client dynamic.Interface, have *unstructured.Unstructured, want Object) error {
	next := have.DeepCopy()
	changed, err := want.mergeInto(next)
	if err == nil && changed && !kube.Paused(have) {
		_, err = client.Resource(k.Resource).Namespace(have.GetNamespace()).Update(ctx, next, metav1.UpdateOptions{})
	}
	return k.failed("update", want.Name, err)
}

// Delete deletes this very object, unless it is paused.
func (k Kind) Delete(ctx context.Context, client dynamic.Interface, have *unstructured.Unstructured) error {
	if kube.Paused(have) || have.GetDeletionTimestamp() != nil {
		return nil
	}
	err := client.Resource(k.Resource).Namespace(have.GetNamespace()).Delete(ctx, have.GetName(),
		metav1.DeleteOptions{Preconditions: metav1.NewUIDPreconditions(string(have.GetUID()))})
	if apierrors.IsNotFound(err) {
		return nil
	}
	return k.failed("delete", have.GetName(), err)
}

func (k Kind) failed(verb, name string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s %s %s: %w", verb, k.Name, name, err)
}

func (o Object) mergeInto(u *unstructured.Unstructured) (changed bool, err error) {
	before := metadataHash(u)
	kube.MergeMetadata(u, &o.ObjectMeta)
	changed = metadataHash(u) != before
	for _, field := range o.Fields {
		var value any
		if err := kjson.Unmarshal(field.Value, &value); err != nil {
			return false, err
		}
		path := strings.Split(field.Path, ".")
		old, _, err := unstructured.NestedFieldNoCopy(u.Object, path...)
		if err != nil {
			return false, err
		}
		changed = changed || !field.Optional && !reflect.DeepEqual(old, value)
		if value == nil {
			unstructured.RemoveNestedField(u.Object, path...)
		} else if err := unstructured.SetNestedField(u.Object, value, path...); err != nil {
			return false, err
		}
	}
	return changed, nil
}

// metadataHash sees no difference between an empty map and none.
func metadataHash(u *unstructured.Unstructured) string {
	return kube.Hash(metav1.ObjectMeta{Labels: u.GetLabels(), Annotations: u.GetAnnotations(), OwnerReferences: u.GetOwnerReferences()})
}
