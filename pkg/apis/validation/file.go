package validation

import (
	"fmt"
	"path"
	"reflect"
	"slices"
	"strings"

	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/apis/objectbucket/v1alpha1"
)

// File is the objects that are applied together. To check one against them takes the same time however many they are.
// The zero value is empty.
type File struct {
	objects map[objectID]runtime.Object
	// names has the first few of each kind in a namespace, under an id without a name.
	names map[objectID][]string
	// owners has the first two that ask for each thing, so that either finds the other.
	owners map[exclusive][]string
}

type objectID struct {
	kind            reflect.Type
	namespace, name string
}

// exclusive is something that one resource alone may have, such as a pool of some name in a namespace.
type exclusive struct{ what, scope, name string }

const namesShown = 5

// NewFile indexes the objects. Of two with one kind and name, the first counts.
func NewFile(objects []runtime.Object) *File {
	f := &File{objects: map[objectID]runtime.Object{}, names: map[objectID][]string{}, owners: map[exclusive][]string{}}
	for _, object := range objects {
		meta, named := object.(metav1.Object)
		if !named {
			continue
		}
		kind := objectID{kind: reflect.TypeOf(object), namespace: meta.GetNamespace()}
		if _, isClass := object.(*storagev1.StorageClass); isClass {
			kind.namespace = "" // Kubernetes ignores one that a manifest gives it
		}
		if id := (objectID{kind.kind, kind.namespace, meta.GetName()}); f.objects[id] == nil {
			if f.objects[id] = object; len(f.names[kind]) <= namesShown {
				f.names[kind] = append(f.names[kind], id.name)
			}
		}
		if thing, owner := exclusiveOf(object); owner != "" {
			f.add(thing, owner)
		}
		for _, pool := range declaredPools(object) {
			f.add(pool.exclusive(), pool.owner)
		}
	}
	return f
}

func (f *File) add(thing exclusive, owner string) {
	if owners := f.owners[thing]; len(owners) < 2 && !slices.Contains(owners, owner) {
		f.owners[thing] = append(owners, owner)
	}
}

// exclusiveOf returns what an object asks for besides pools, and its name as an owner. That is "" if it asks for nothing.
func exclusiveOf(object runtime.Object) (thing exclusive, owner string) {
	switch o := object.(type) {
	case *cephv1.CephClient:
		return exclusive{"user", o.Namespace, o.UserName()}, o.Name
	case *cephv1.CephObjectRealm:
		if o.Spec.DefaultRealm {
			return exclusive{"default realm", o.Namespace, ""}, o.Name
		}
	case *v1alpha1.ObjectBucketClaim:
		if o.Spec.BucketName != "" {
			return exclusive{"bucket", o.Spec.StorageClassName, o.Spec.BucketName}, path.Join(o.Namespace, o.Name)
		}
	}
	return exclusive{}, ""
}

// rival names another owner of a thing, or returns "".
func (f *File) rival(thing exclusive, owner string) string {
	for _, other := range f.owners[thing] {
		if other != owner {
			return other
		}
	}
	return ""
}

func lookUp[T metav1.Object](file *File, namespace, name string) (object T, found bool) {
	object, found = file.objects[objectID{reflect.TypeFor[T](), namespace, name}].(T)
	return object, found
}

func namesOf[T metav1.Object](file *File, namespace string) []string {
	return file.names[objectID{kind: reflect.TypeFor[T](), namespace: namespace}]
}

// refersTo warns of a likely typo: the file has resources of the kind, and the field names none of them.
func refersTo[T metav1.Object](fs *Findings, file *File, field, namespace, name string) {
	names := namesOf[T](file, namespace)
	_, found := lookUp[T](file, namespace, name)
	if _, nameless := lookUp[T](file, namespace, ""); name == "" || len(names) == 0 || found || nameless {
		return
	}
	has := strings.Join(names[:min(len(names), namesShown)], ", ")
	if len(names) > namesShown {
		has += " and others"
	}
	fs.warn(field, fmt.Sprintf("this file has %s, but no %s", has, name), "correct the name, or check that it exists")
}
