package main

import (
	"fmt"
	"os"
	"path/filepath"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"
)

// crdFields lists each field with its type, each value of an enum, and where unknown keys are kept.
func crdFields(root string) (promises []string, err error) {
	files, err := filepath.Glob(filepath.Join(root, "manifests/crds/*.yaml"))
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		var crd apiextensionsv1.CustomResourceDefinition
		if err := yaml.Unmarshal(text, &crd); err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		for _, version := range crd.Spec.Versions {
			promises = fieldsUnder(promises, "field "+crd.Spec.Names.Kind+"/"+version.Name+" ", version.Schema.OpenAPIV3Schema)
		}
	}
	return promises, err
}

func fieldsUnder(promises []string, path string, s *apiextensionsv1.JSONSchemaProps) []string {
	promises = append(promises, path+" "+s.Type)
	for _, part := range append(s.AllOf, *s) { // allOf holds the enum of a field that may be null
		for _, choice := range part.Enum {
			promises = append(promises, path+" = "+string(choice.Raw))
		}
	}
	if s.XPreserveUnknownFields != nil {
		promises = append(promises, path+" keeps unknown keys")
	}
	for key, field := range s.Properties {
		promises = fieldsUnder(promises, path+"."+key, &field)
	}
	if s.Items != nil {
		promises = fieldsUnder(promises, path+"[]", s.Items.Schema)
	}
	if s.AdditionalProperties != nil && s.AdditionalProperties.Schema != nil {
		promises = fieldsUnder(promises, path+".*", s.AdditionalProperties.Schema)
	}
	return promises
}
