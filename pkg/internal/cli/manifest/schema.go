package manifest

import (
	"embed"
	"fmt"
	"path"
	"sync"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"
)

//go:embed schemas
var schemaFiles embed.FS

type props = apiextensionsv1.JSONSchemaProps

// kind is what a CRD says of one of our kinds.
type kind struct {
	apiVersion string
	schema     *props
}

// schemas are read at their first use, so that other commands do not pay for them.
var schemas = sync.OnceValue(func() map[string]kind {
	loaded, err := loadSchemas()
	if err != nil {
		panic(fmt.Sprintf("read the embedded schemas: %v", err))
	}
	return loaded
})

func loadSchemas() (map[string]kind, error) {
	files, err := schemaFiles.ReadDir("schemas")
	if err != nil {
		return nil, err
	}
	loaded := map[string]kind{}
	for _, file := range files {
		text, err := schemaFiles.ReadFile(path.Join("schemas", file.Name()))
		if err != nil {
			return nil, err
		}
		var crd apiextensionsv1.CustomResourceDefinition
		if err := yaml.Unmarshal(text, &crd); err != nil {
			return nil, err
		}
		version := crd.Spec.Versions[0]
		version.Schema.OpenAPIV3Schema.Properties["metadata"] = metadataSchema()
		loaded[crd.Spec.Names.Kind] = kind{apiVersion: crd.Spec.Group + "/" + version.Name, schema: version.Schema.OpenAPIV3Schema}
	}
	return loaded, nil
}

// metadataSchema fills in what a CRD leaves to the API server. A field with no type takes any value.
func metadataSchema() props {
	text := props{Type: "string"}
	textMap := props{Type: "object", AdditionalProperties: &apiextensionsv1.JSONSchemaPropsOrBool{Schema: &text}}
	return props{Type: "object", Properties: map[string]props{
		"name": text, "generateName": text, "namespace": text, "labels": textMap, "annotations": textMap,
		"uid": {}, "resourceVersion": {}, "generation": {}, "selfLink": {}, "finalizers": {}, "ownerReferences": {}, "managedFields": {},
		"creationTimestamp": {}, "deletionTimestamp": {}, "deletionGracePeriodSeconds": {},
	}}
}
