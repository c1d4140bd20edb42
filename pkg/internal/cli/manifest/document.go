package manifest

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apimachinery/pkg/runtime"
	k8svalidation "k8s.io/apimachinery/pkg/util/validation"
	k8sjson "sigs.k8s.io/json"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/apis/validation"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
)

// Document is one object of a file.
type Document struct {
	File                  string
	Kind, Namespace, Name string
	// Object is nil for a kind that corvid does not check. It lacks the status, and any value that a finding refuses.
	Object   runtime.Object
	Findings validation.Findings

	place place
	// found marks a document whose file the user has not named, but only its directory.
	found bool
	// meant are the fields that unknown keys were probably meant for.
	meant []string
}

// mostFindings is for one object. Nobody reads more, and each takes memory.
const mostFindings = 100

// Line returns the line of a field, or of its nearest parent that the file has. It is 0 in JSON, and for what kustomize built.
func (d *Document) Line(path string) int {
	_, line := d.place.find(path)
	return line
}

func documentsOf(file string, values ...value) (documents []*Document, err error) {
	for _, v := range values {
		var found []*Document
		switch content := v.content.(type) {
		case nil:
		case []any:
			found, err = itemsOf(file, content, v.place)
		case map[string]any:
			kind, _ := content["kind"].(string)
			if items, ok := content["items"].([]any); ok || strings.HasSuffix(kind, "List") && content["items"] == nil {
				at, _ := v.place.find("items")
				found, err = itemsOf(file, items, at)
			} else {
				found = []*Document{newDocument(file, content, v.place)}
			}
		default:
			where := "a value"
			if _, line := v.place.find(""); line > 0 {
				where = fmt.Sprintf("line %d", line)
			}
			err = fmt.Errorf("%s is %s, not a Kubernetes object; check that the file is a manifest", where, describe(content))
		}
		if documents = append(documents, found...); err != nil {
			return nil, err
		} else if len(documents) > MaxObjects {
			return nil, ErrTooManyObjects
		}
	}
	return documents, nil
}

func itemsOf(file string, items []any, at place) ([]*Document, error) {
	if len(items) > MaxObjects {
		return nil, ErrTooManyObjects
	}
	values := make([]value, len(items))
	for i, item := range items {
		values[i].content = item
		values[i].place, _ = at.find(fmt.Sprintf("[%d]", i))
	}
	return documentsOf(file, values...)
}

func newDocument(file string, content map[string]any, at place) *Document {
	d := &Document{File: file, place: at}
	metadata, _ := content["metadata"].(map[string]any)
	apiVersion, _ := content["apiVersion"].(string)
	d.Kind, _ = content["kind"].(string)
	d.Name, _ = metadata["name"].(string)
	d.Namespace, _ = metadata["namespace"].(string)

	known, ours := schemas()[d.Kind]
	ourGroup := strings.HasPrefix(apiVersion, cephv1.GroupName+"/")
	switch {
	case d.Kind == "":
		d.refuse("kind", "the object has no kind", "give it apiVersion and kind, or check that the file is a manifest")
	case ours:
		if apiVersion != known.apiVersion {
			d.refuse("apiVersion", fmt.Sprintf("%q is not the version of a %s", apiVersion, d.Kind), "write "+known.apiVersion)
		}
		d.decodeOurs(content, known)
	case apiVersion == "":
		d.refuse("apiVersion", "the object has no apiVersion", "add one")
	case ourGroup && kinds.Named(d.Kind) != nil:
		d.Findings = append(d.Findings, validation.Finding{
			Severity: validation.Warning, Path: "kind", Cause: "corvid does not act on a " + d.Kind, Fix: "remove it, or expect no effect",
		})
	case ourGroup:
		d.refuse("kind", fmt.Sprintf("%s has no kind %q", cephv1.GroupName, d.Kind),
			validation.UnknownKey("", d.Kind, slices.Sorted(maps.Keys(schemas()))).Fix)
	case d.Kind == "StorageClass" && apiVersion == storagev1.SchemeGroupVersion.String():
		d.decode(content, &storagev1.StorageClass{})
	default:
		d.place = place{} // it keeps all of the object's YAML in memory
	}
	return d
}

func (d *Document) decodeOurs(content map[string]any, known kind) {
	delete(content, "status")
	d.conform("", content, known.schema)
	refused := slices.ContainsFunc(d.Findings, func(f validation.Finding) bool { return within("metadata.name", f.Path) })
	if metadata, _ := content["metadata"].(map[string]any); d.Name == "" && metadata["generateName"] == nil && !refused {
		d.refuse("metadata.name", "the object has no name", "add one")
	}
	if d.Name != "" && len(k8svalidation.IsDNS1123Subdomain(d.Name)) > 0 {
		d.refuse("metadata.name", fmt.Sprintf("Kubernetes would refuse %q", d.Name), "use lower-case letters, digits, dashes and dots")
	}
	if d.Namespace != "" && len(k8svalidation.IsDNS1123Label(d.Namespace)) > 0 {
		d.refuse("metadata.namespace", fmt.Sprintf("Kubernetes would refuse %q", d.Namespace),
			"use up to 63 lower-case letters, digits and dashes")
	}
	d.decode(content, kinds.Named(d.Kind).New())
}

func (d *Document) decode(content map[string]any, object runtime.Object) {
	raw, err := json.Marshal(content)
	if err == nil {
		err = CheckObject(raw, object.DeepCopyObject)
	}
	if err == nil {
		err = k8sjson.UnmarshalCaseSensitivePreserveInts(raw, object)
	}
	if err != nil {
		d.refuse("kind", fmt.Sprintf("this cannot be read as a %s: %v", d.Kind, err),
			"correct that value; text that looks like a number or a boolean needs quotes")
		return
	}
	d.Object = object
}

func (d *Document) refuse(path, cause, fix string) {
	if len(d.Findings) < mostFindings {
		d.Findings = append(d.Findings, validation.Finding{Severity: validation.Error, Path: path, Cause: cause, Fix: fix})
	}
}
