package main

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"
)

type props = apiextensionsv1.JSONSchemaProps

// sharedShapes are described elsewhere, and known by one of their keys.
var sharedShapes = map[string]string{
	"claims":             "Kubernetes' ResourceRequirements",
	"accessModes":        "Kubernetes' PersistentVolumeClaimSpec",
	"httpGet":            "Kubernetes' Probe",
	"targetRef":          "Kubernetes' EndpointAddress",
	"fieldPath":          "Kubernetes' ObjectReference",
	"nodeAffinity":       "placement",
	"emptyDir":           "volume source",
	"lastTransitionTime": "condition",
}

func readCRDs() ([]apiextensionsv1.CustomResourceDefinition, error) {
	files, err := filepath.Glob("manifests/crds/*.yaml")
	crds := make([]apiextensionsv1.CustomResourceDefinition, len(files))
	for i, file := range files {
		text, err := os.ReadFile(file)
		if err == nil {
			err = yaml.Unmarshal(text, &crds[i])
		}
		if err != nil {
			return nil, err
		}
	}
	return crds, err
}

func fields(p *page) error {
	crds, err := readCRDs()
	if err != nil {
		return err
	}
	p.line("# Fields\n")
	p.line("`kubectl explain cephcluster.spec.mon` gives the same text. In a path, `*` is any key of a map and `[]` any entry of a list.\n")
	p.line("- A *placement* has a pod's `nodeAffinity`, `podAffinity`, `podAntiAffinity`, `tolerations` and `topologySpreadConstraints`.")
	p.line("- A *pool* has the fields of a [CephBlockPool](#cephblockpool)'s spec.")
	p.line("- A *volume source* is a pod's `configMap`, `secret`, `projected`, `emptyDir`, `hostPath` or `persistentVolumeClaim`.")
	p.line("- A *condition* has `type`, `status`, `reason`, `message`, `observedGeneration` and two times. See [reasons](reasons.md).")
	p.line("- A field that is **not acted on** is accepted and kept, and gives a warning in status and in `corvid validate`.")
	for _, crd := range crds {
		marked, err := marksOf(crd)
		if err != nil {
			return err
		}
		root := crd.Spec.Versions[0].Schema.OpenAPIV3Schema
		p.line("\n## %s\n\n`%s/%s`. %s", crd.Spec.Names.Kind, crd.Spec.Group, crd.Spec.Versions[0].Name,
			sentence(crd.Spec.Names.Kind, root.Description))
		p.line("\n| Field | Type | Meaning |\n|---|---|---|")
		fieldRows(p, marked, "spec", root.Properties["spec"])
		fieldRows(p, nil, "status", root.Properties["status"])
	}
	return nil
}

func fieldRows(p *page, marked marks, path string, object props) {
	for _, key := range slices.Sorted(maps.Keys(object.Properties)) {
		field := object.Properties[key]
		inner, suffix := element(field)
		name, expand := typeName(inner)
		at := path + "." + key + suffix
		p.line("| `%s` | %s | %s%s |", at, cell(name), cell(sentence(key, field.Description)), marked.note(at, expand))
		if expand {
			fieldRows(p, marked, at, inner)
		}
	}
}

// element looks through maps and lists.
func element(s props) (inner props, suffix string) {
	for {
		switch {
		case s.Items != nil:
			s, suffix = *s.Items.Schema, suffix+"[]"
		case s.AdditionalProperties != nil:
			s, suffix = *s.AdditionalProperties.Schema, suffix+".*"
		default:
			return s, suffix
		}
	}
}

func typeName(s props) (name string, expand bool) {
	for _, key := range slices.Sorted(maps.Keys(s.Properties)) {
		if shape, shared := sharedShapes[key]; shared {
			return shape, false
		}
	}
	for _, part := range s.AllOf { // holds the enum of a field that may be null
		s.Enum = append(s.Enum, part.Enum...)
	}
	_, isPool := s.Properties["erasureCoded"]
	_, hasOptional := s.Properties["optional"]
	switch {
	case isPool:
		return "pool", false
	case hasOptional:
		return "a Secret's name and key", false
	case len(s.Enum) > 0:
		var choices []string
		for _, choice := range s.Enum {
			choices = append(choices, string(choice.Raw))
		}
		return strings.Join(choices, ", "), false
	case s.XIntOrString:
		return "quantity", false
	}
	return s.Type, s.Type == "object"
}
