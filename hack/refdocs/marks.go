package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/apis/validation"
	"github.com/corvid-operator/corvid/pkg/client/clientset/versioned/scheme"
)

// marks has, by path, the findings of a kind's validator about the fields on which corvid does not act.
type marks map[string]validation.Finding

// contexts are what a spec must say before its validator looks at some of its other fields.
var contexts = map[string]string{"CephBlockPool": `{"spec": {"mirroring": {"enabled": true}}}`}

var index = regexp.MustCompile(`\[\d+\]`)

// marksOf gives the kind's validator each field in turn, with each value of an enum.
func marksOf(crd apiextensionsv1.CustomResourceDefinition) (marks, error) {
	found, kind := marks{}, crd.Spec.Names.Kind
	for _, spec := range samples(crd.Spec.Versions[0].Schema.OpenAPIV3Schema.Properties["spec"]) {
		obj, err := newObject(crd)
		for _, text := range []string{cmp.Or(contexts[kind], "{}"), `{"spec":` + spec + `}`} {
			if err == nil {
				err = json.Unmarshal([]byte(text), obj)
			}
		}
		if err != nil {
			return nil, fmt.Errorf("%s with the spec %s: %w", kind, spec, err)
		}
		findings := validation.Storage(obj, nil)
		if cluster, is := obj.(*cephv1.CephCluster); is {
			findings = validation.Cluster(cluster)
		}
		for _, finding := range findings {
			path := index.ReplaceAllString(finding.Path, "[]")
			if finding.NotActedOn && !found[path].Unkept {
				found[path] = finding
			}
		}
	}
	return found, nil
}

func newObject(crd apiextensionsv1.CustomResourceDefinition) (runtime.Object, error) {
	return scheme.Scheme.New(schema.GroupVersionKind{Group: crd.Spec.Group, Version: crd.Spec.Versions[0].Name, Kind: crd.Spec.Names.Kind})
}

// samples returns, as JSON, values of the schema that each set one field.
func samples(s props) (values []string) {
	for _, part := range s.AllOf {
		s.Enum = append(s.Enum, part.Enum...)
	}
	within := func(format string, inner props) {
		for _, value := range samples(inner) {
			values = append(values, fmt.Sprintf(format, value))
		}
	}
	switch {
	case len(s.Enum) > 0:
		for _, choice := range s.Enum {
			values = append(values, string(choice.Raw))
		}
	case s.Items != nil:
		within("[%s]", *s.Items.Schema)
	case s.AdditionalProperties != nil:
		within(`{"all": %s}`, *s.AdditionalProperties.Schema)
	case s.Type == "object":
		var pool string // one with no layout is not looked at
		if _, isPool := s.Properties["erasureCoded"]; isPool {
			pool = `"replicated": {"size": 3}, `
		}
		for _, key := range slices.Sorted(maps.Keys(s.Properties)) {
			within(fmt.Sprintf("{%s%q: %%s}", pool, key), s.Properties[key])
		}
	case s.Format == "date-time":
		values = []string{`"2030-01-01T00:00:00Z"`}
	default:
		values = []string{map[string]string{"boolean": "true", "string": `"1"`, "integer": "1", "number": "1", "": "1"}[s.Type]}
	}
	return values
}

// note returns what a row says of its field. A row that is not expanded also speaks of the fields inside it.
func (m marks) note(path string, expanded bool) string {
	const unkept = "keeps the resource from being Ready"
	var inside []string
	for _, marked := range slices.Sorted(maps.Keys(m)) {
		switch rest, isInside := strings.CutPrefix(marked, path+"."); {
		case isWithin(path, marked) && m[marked].Unkept:
			return " **Not acted on.** Asking for it " + unkept + "."
		case isWithin(path, marked):
			return " **Not acted on.**"
		case isInside && !expanded:
			inside = append(inside, "`"+rest+"`")
		}
	}
	if len(inside) == 0 {
		return ""
	}
	return " **Not acted on:** " + strings.Join(inside, ", ") + "."
}

// isWithin reports whether a path is that of a field or of something in it.
func isWithin(path, field string) bool {
	rest, has := strings.CutPrefix(path, field)
	return has && (rest == "" || rest[0] == '.' || rest[0] == '[')
}
